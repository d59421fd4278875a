"""iCalendar lines from CalDAV clients that have no field of ours, and who gets them back.

The "place" is the lines that give a to-do's location. It is shown on the to-do's page, so everyone
who sees the to-do gets it. No page shows the other lines, so they go back only to the account that
sent them.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

APPLES_PLACE = "X-APPLE-STRUCTURED-LOCATION"
PLACE_NAMES = ("LOCATION", APPLES_PLACE)
_FOLDED_LINE = re.compile(r"([A-Za-z0-9-]+)[;:].*\n(?:[ \t].*\n)*")


class Part(NamedTuple):
    """A property or a whole component, as it was written."""

    name: str
    text: str
    is_component: bool = False


class KeptLines(NamedTuple):
    """The columns of a `Resource` that hold iCalendar lines.

    `kept` holds the place, plus the lines sent by the account `kept_by`. `kept_for_others` holds
    every other account's lines, and `alarms` each account's VALARMs, both keyed by account id.
    """

    kept: str
    kept_by: int | None
    kept_for_others: dict[str, str]
    alarms: dict[str, str]

    def given_to(self, user_id: int) -> str:
        """Returns the lines to serve to an account: the place, plus the lines that it sent."""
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
        # Apple can put a location inside an alarm. The page looks for locations only in `kept`, so
        # lines that contain one must be stored there.
        if not by_account[str(keeper)] or APPLES_PLACE in own:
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
    """Returns only the lines that give the to-do's location."""
    # Fast path: a listing calls this for every to-do, and few have a location.
    if "LOCATION" not in lines.upper():
        return ""
    return "".join(each.text for each in parts_of(lines) if each.name in PLACE_NAMES)


def all_but_the_place(lines: str) -> str:
    return "".join(each.text for each in parts_of(lines) if each.name not in PLACE_NAMES)
