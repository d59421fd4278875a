"""Quick add: each typed or pasted line becomes a to-do or a task."""
