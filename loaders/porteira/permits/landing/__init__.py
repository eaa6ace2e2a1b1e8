"""Turns files into raw Parquet."""
