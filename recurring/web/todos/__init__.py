"""The pages that show, add and change to-dos."""
