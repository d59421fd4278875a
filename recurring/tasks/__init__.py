"""Recurring tasks, and the log of their runs."""
