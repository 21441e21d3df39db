"""Run a night, and tell its caller what came of it."""
