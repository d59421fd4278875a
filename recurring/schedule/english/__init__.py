"""Reads schedules that are written in English.

`grammar` turns every word of a phrase into facts, or fails at a word. `meaning` and the modules
beside it build a schedule from the facts. They refuse any fact that they have no use for, so no
word is ever dropped.
"""
