"""The output folder, its databases and the forms that tables are written in."""
