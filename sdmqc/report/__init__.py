"""The static, offline report. It is drawn from `curated.duckdb` alone."""
