"""The database: its connection, locks, bulk writes, paging and migrations."""
