"""Brings a copy of the dbt project up to date, keeping what the user has changed."""
