"""Who recorded what, and how experienced they are."""
