"""Keep every version of every row as text, and know which are current."""
