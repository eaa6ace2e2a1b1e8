"""Reads files into rows, and writes rows into files."""
