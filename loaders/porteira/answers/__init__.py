"""Trace, screen, owners and diff, as masked records with no wording."""
