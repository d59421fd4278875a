"""Applies a client's PUT, DELETE or MOVE of a file.

A PUT is a three-way merge of the client's file, the current entry, and the base (the version that
the client started from):

  - `writing.py` finds the entry, and `versions.py` finds the base.
  - `lost_lines.py` restores data that the app dropped because it cannot store it.
  - `merging.py` picks the fields that still differ from the base, which `verbs.late` then saves.

A file that matches no entry goes to `adding.py`.
"""
