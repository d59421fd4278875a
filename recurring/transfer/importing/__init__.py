"""Importing a file: parse it, build a draft of what it adds, then report on it and save it.

`importer.py` is the entry point. `transfer/items.py` defines the terms used here.
"""
