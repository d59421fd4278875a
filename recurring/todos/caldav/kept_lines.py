"""The iCalendar lines that CalDAV clients leave with a to-do, and which account gets which.

The place is on the to-do's page, so everyone who sees the to-do gets it. No page shows the other
lines, so they go back only to the account that sent them.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

_APPLES_PLACE = "X-APPLE-STRUCTURED-LOCATION"
PLACE_NAMES = ("LOCATION", _APPLES_PLACE)
_FOLDED_LINE = re.compile(r"([A-Za-z0-9-]+)[;:].*\n(?:[ \t].*\n)*")


class Part(NamedTuple):
    """A property or a whole component, as it was written."""

    name: str
    text: str
    is_component: bool = False


class KeptLines(NamedTuple):
    """The columns of a `Resource` that hold lines."""

    kept: str
    kept_by: int | None
    kept_for_others: dict[str, str]
    alarms: dict[str, str]

    def given_to(self, user_id: int) -> str:
        """Returns the lines that an account's clients get: the place, and their own."""
        if user_id == self.kept_by:
            return self.kept
        return place_in(self.kept) + self.kept_for_others.get(str(user_id), "")

    def with_place(self, place: str) -> "KeptLines":
        return self._replace(kept=place + all_but_the_place(self.kept))

    def with_lines(self, user_id: int, lines: str) -> "KeptLines":
        """Replaces an account's own lines, and leaves the place as it is."""
        own = all_but_the_place(lines)
        by_account = self.kept_for_others | {
            str(self.kept_by): all_but_the_place(self.kept),
            str(user_id): own,
        }
        keeper = self.kept_by
        # Apple puts a place inside an alarm, and the page looks for it only in `kept`.
        if not by_account[str(keeper)] or _APPLES_PLACE in own:
            keeper = user_id
        kept = place_in(self.kept) + by_account.pop(str(keeper))
        others = {account: text for account, text in by_account.items() if text}
        return KeptLines(kept, keeper, others, self.alarms)

    def with_alarms(self, user_id: int, alarms: str) -> "KeptLines":
        by_account = self.alarms | {str(user_id): alarms}
        return self._replace(alarms={account: text for account, text in by_account.items() if text})


def parts_of(lines: str) -> Iterator[Part]:
    """Yields the top-level properties and components in these lines."""
    component = list[str]()
    depth = 0
    for line in _FOLDED_LINE.finditer(lines):
        name = line[1].upper()
        if name == "BEGIN":
            depth += 1
        if not depth:
            yield Part(name, line[0])
            continue
        component.append(line[0])
        if name == "END":
            depth -= 1
        if not depth:
            kind = component[0].partition(":")[2].strip().upper()
            yield Part(kind, "".join(component), is_component=True)
            component.clear()


def place_in(lines: str) -> str:
    """Returns those of the lines that say where the to-do is to be done."""
    # A listing asks this of every to-do, and few have a place.
    if "LOCATION" not in lines.upper():
        return ""
    return "".join(each.text for each in parts_of(lines) if each.name in PLACE_NAMES)


def all_but_the_place(lines: str) -> str:
    return "".join(each.text for each in parts_of(lines) if each.name not in PLACE_NAMES)
