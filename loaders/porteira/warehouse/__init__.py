"""Raw Parquet, the history of runs, DuckDB and BigQuery."""
