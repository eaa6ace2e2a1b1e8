"""The limits past which a file counts as corrupt."""

LARGEST_PERMIT = 16_000_000
DEEPEST_PERMIT = 1000
LARGEST_SUMMARY = 100_000_000
