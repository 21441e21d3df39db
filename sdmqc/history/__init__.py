"""What a night adds to the memory of the nights before it."""
