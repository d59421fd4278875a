"""Undo: reversing what the record says that a change did."""
