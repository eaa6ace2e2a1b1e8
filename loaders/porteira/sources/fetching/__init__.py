"""Getting a source's newest release from its publisher."""
