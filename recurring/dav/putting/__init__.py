"""Taking in a client's change: reading its file, and telling what it changed."""
