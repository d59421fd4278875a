"""Occurrences: identifying them, recording them as handled, making their to-dos and moving them.

An `Occurrence` has an instant (`at`) and a local time in its schedule's zone (`wall`). Its `seen`
time is the local time that its owner is shown. A schedule "names" the occurrences that it
generates.
"""
