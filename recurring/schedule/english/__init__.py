"""Schedules in English.

`tokens` splits the text. The grammar, from `clauses` down to `basics`, turns
every token into facts or fails at a word. `meaning` and its helpers build a schedule from the
facts, and refuse any that they have no use for, so no word is ever dropped.
"""
