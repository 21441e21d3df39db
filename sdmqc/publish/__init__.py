"""Everything that a night writes for its readers."""
