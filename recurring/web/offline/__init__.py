"""What lets the pages work with no connection: the queue of actions, and copies of pages."""
