"""Starter packs: CSV files of things that repeat, in a folder for each language."""
