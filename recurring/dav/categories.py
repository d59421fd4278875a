"""Converts between a to-do's tags and iCalendar CATEGORIES.

A client's CATEGORIES lines are stored, and served unchanged while they still match the to-do's
tags. This keeps the client's file stable, and preserves categories that exceed the limits on tags.
"""

import re

from recurring.todos.caldav.kept_lines import parts_of
from recurring.todos.tags import tags_in, within_limits
from recurring.transfer.formats.ical.lines import list_line, unescaped, unfolded

_NAME = "CATEGORIES"
_BEFORE_THE_VALUE = re.compile(r'(?:"[^"]*+"|[^":])*+:')
_ONE_OF_A_LIST = re.compile(r"(?:\\.|[^,\r\n])+")


def tags_among(lines: str) -> list[str]:
    """Returns the tags that these iCalendar lines give a to-do."""
    return within_limits(_categories_in(lines))[0]


def with_tags(lines: str, stored: str) -> str:
    """Returns the kept `lines`, with CATEGORIES rewritten if they differ from the `stored` tags."""
    theirs, beyond_limits = within_limits(_categories_in(lines))
    ours = tags_in(stored)
    if sorted(theirs) == sorted(ours):
        return lines
    others = "".join(part.text for part in parts_of(lines) if part.name != _NAME)
    return list_line(_NAME, ours + beyond_limits) + others


def _categories_in(lines: str) -> list[str]:
    # Fast path: a listing calls this for every to-do, and most have no categories.
    if _NAME not in lines.upper():
        return []
    names = []
    for part in parts_of(lines):
        if part.name == _NAME and not part.is_component:
            value = _BEFORE_THE_VALUE.split(unfolded(part.text), maxsplit=1)[-1]
            names += [unescaped(each) for each in _ONE_OF_A_LIST.findall(value)]
    return names
