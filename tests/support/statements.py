"""Compares the SQL statements that the same work takes on few rows and on many."""

import re
from collections import Counter


def kinds_of(statements):
    return Counter(re.sub(r"\?(, \?)*", "?", " ".join(each.split())) for each in statements)


def growth(few, many):
    """Returns a line for each case that took more statements, and those that it repeated."""
    lines = []
    for case in few:
        if many[case].total() > few[case].total():
            lines.append(f"{case}: {few[case].total()}, and then {many[case].total()}")
            more = many[case] - few[case]
            lines += [f"    {count} more: {text[-200:]}" for text, count in more.items()]
    return "\n".join(lines)
