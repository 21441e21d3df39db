"""Read the stored text as names, places, dates and the other columns of `records`."""
