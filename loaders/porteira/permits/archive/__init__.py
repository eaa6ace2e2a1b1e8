"""Folds a store's many small files into Parquet, from which each comes back byte for byte."""
