"""Crontabs, whose jobs become monitors."""
