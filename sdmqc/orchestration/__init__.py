"""Prefect: the flows, and serving them on a schedule."""
