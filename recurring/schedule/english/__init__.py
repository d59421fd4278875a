"""Parses schedules that are written in English.

`grammar` turns every word of a phrase into facts, which are (name, value) pairs, or fails at a
word. `meaning` and the modules beside it build a schedule from the facts. In these modules, to
"take" a fact is to remove it from `Facts`. A fact that nothing takes is an error, so no word is
silently dropped.
"""
