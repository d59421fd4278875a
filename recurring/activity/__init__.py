"""Builds a list's activity log and completion counts, showing who did what."""
