"""Transport permits: the GTA API, the archive of its files, and landing."""
