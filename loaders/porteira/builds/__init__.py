"""Runs dbt, reads its manifest, and says which tables are up to date."""
