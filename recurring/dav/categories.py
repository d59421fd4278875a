"""Tags as CATEGORIES.

A client's own lines are kept, and served as it wrote them for as long as they say the to-do's
tags. So its file does not change, and categories beyond the limits on tags are not lost.
"""

import re

from recurring.todos.caldav.kept_lines import parts_of
from recurring.todos.tags import tags_in, within_limits
from recurring.transfer.formats.ical.lines import list_line, unescaped

_NAME = "CATEGORIES"
_FOLD = re.compile(r"\r\n[ \t]")
_BEFORE_THE_VALUE = re.compile(r'(?:"[^"]*+"|[^":])*+:')
_ONE_OF_A_LIST = re.compile(r"(?:\\.|[^,\r\n])+")


def tags_among(lines: str) -> list[str]:
    """Returns the tags that these iCalendar lines give a to-do."""
    return within_limits(_categories_in(lines))[0]


def with_tags(lines: str, stored: str) -> str:
    """Returns the kept lines, with their CATEGORIES replaced if those are not the stored tags."""
    theirs, beyond_limits = within_limits(_categories_in(lines))
    ours = tags_in(stored)
    if sorted(theirs) == sorted(ours):
        return lines
    others = "".join(part.text for part in parts_of(lines) if part.name != _NAME)
    return list_line(_NAME, ours + beyond_limits) + others


def _categories_in(lines: str) -> list[str]:
    # A listing asks this of every to-do, and most have none.
    if _NAME not in lines.upper():
        return []
    names = []
    for part in parts_of(lines):
        if part.name == _NAME and not part.is_component:
            value = _BEFORE_THE_VALUE.split(_FOLD.sub("", part.text), maxsplit=1)[-1]
            names += [unescaped(each) for each in _ONE_OF_A_LIST.findall(value)]
    return names
