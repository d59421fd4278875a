"""Undo: reverses a change, using the edits that were recorded for it."""
