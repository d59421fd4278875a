"""Importing and exporting tasks and to-dos, and the calendar feed."""
