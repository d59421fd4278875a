"""Reading the record of changes: who did what, and how much."""
