"""Methods on arrays. Nothing here knows of DuckDB, Prefect, settings or files."""
