"""Adding the missing year to an imported schedule's start or end, as in "starting 3 March"."""

import re
from datetime import date

from recurring.i18n import _
from recurring.transfer.dates import day_of, due_in
from recurring.transfer.formats.sheets.values import MONTH
from recurring.transfer.items import Source

_DAY = r"[0-9]{1,2}(?:st|nd|rd|th)?"
_BOUND_WITH_NO_YEAR = re.compile(
    r"(?i)\b(starting|starts|from|until|ending|ends)(?: on)?(?: the)? "
    rf"({MONTH} {_DAY}|{_DAY} (?:of )?{MONTH}|[0-9]{{1,2}}/[0-9]{{1,2}})(?![\w/:]|,? [0-9]{{4}})"
)


def with_years(text: str, source: Source, as_written: str = "") -> str:
    """Returns the schedule with the nearest year added to any start or end date that has none.

    The parser would choose the next such date. That is often wrong for an imported schedule, which
    was typed some time ago. The remark quotes `as_written`, if the file has other words for it.
    """
    start = date.min

    def nearest(found: re.Match[str]) -> str:
        nonlocal start
        day = day_of(due_in(found[2], source.place, source.now))
        shown = (as_written or text)[:60]
        source.remarks[_("“{text}” has no year, so the nearest is taken.", text=shown)] = 1
        if found[1].lower() in ("starting", "starts", "from"):
            start = day
            return f"starting {day}"
        if day < start:
            # Leave the end without a year: the parser picks the first such date after the start.
            return found[0]
        return f"until {day}"

    # Leave exceptions alone: after "except", "from" begins a range and not the schedule.
    rule, *exceptions = re.split(r"(?i)(\b(?:except|excluding|not|skip))", text, maxsplit=1)
    return _BOUND_WITH_NO_YEAR.sub(nearest, rule) + "".join(exceptions)
