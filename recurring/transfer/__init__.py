"""Bringing tasks in and taking them out, a module for each format."""
