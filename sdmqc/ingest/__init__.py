"""From files to records: read them, keep their history, and interpret their columns."""
