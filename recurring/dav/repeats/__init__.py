"""A repeat that a client makes, which becomes a task."""
