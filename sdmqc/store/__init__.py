"""The output folder and its databases."""
