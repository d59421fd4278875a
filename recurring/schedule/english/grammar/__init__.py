"""Turns the words of a phrase into facts.

`tokens` splits the text, and the parsers build up from `basics` to `clauses`. They are made with
parsy: `a >> b` and `a << b` match both and give the value that the arrows point to, and `a | b`
and `alt` give the first choice that matches, so the order of choices matters.
"""
