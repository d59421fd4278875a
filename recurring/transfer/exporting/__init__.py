"""Exports, and the calendar feed."""
