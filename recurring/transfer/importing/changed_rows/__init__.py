"""Rows that were imported before, and have changed in their file."""
