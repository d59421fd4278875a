"""Bringing tasks in and taking them out."""
