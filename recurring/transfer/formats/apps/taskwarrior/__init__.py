"""The JSON that Taskwarrior's `task export` writes."""
