"""A client's changes to a file.

A PUT is a three-way merge. It finds the entry (`writing.py`) and the version that the client began
from (`versions.py`), puts back what the app cannot hold (`lost_lines.py`), and gives the fields
that still differ (`merging.py`) to the verb for a late action.
"""
