"""Google Takeout's Tasks.json."""
