"""A twin is the PostgreSQL run of a test that also runs on SQLite."""
