"""The pieces that `todos/declared.py` and `tasks/declared.py` declare fields with."""
