"""Puts answers into words: terminal text, HTML, charts and maps."""
