"""Copies of an SQLite database: by hand, every day, and before each migration."""
