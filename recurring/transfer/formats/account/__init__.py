"""Our own JSON export, which holds a whole account."""
