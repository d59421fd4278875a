"""To-dos: the items on a list."""
