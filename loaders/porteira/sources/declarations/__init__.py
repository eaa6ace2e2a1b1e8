"""Open-data sources as they are declared in the `meta` of dbt sources."""
