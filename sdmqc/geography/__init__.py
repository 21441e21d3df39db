"""Where a record lies: on the scheme's grid, and against coasts, borders and known places."""
