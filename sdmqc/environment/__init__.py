"""The variables that describe places: their files, their values at the records, and the background."""
