"""The doubts that depend on the language in which a line was typed."""

import re
import unicodedata
from collections.abc import Sequence

from recurring.i18n import _
from recurring.schedule.doubts import patterns
from recurring.schedule.doubts.left_over import may_be_the_title
from recurring.schedule.doubts.patterns import ANY_DAY, DAY_NAMES, PART
from recurring.schedule.doubts.result import GAP, with_gaps

_ZONE_CODES = (
    r"(?-i:(?:[ECMPAB][SD]?|CES?|AE[SD]|IS|JS|GM|SG|NZ[SD]?)T)|(?-i:[ecmp][sd]t)(?=\W*$)|bst"
)
_TWO_BARE_DAYS = re.compile(
    rf"(?:on )?({ANY_DAY}) (?:and|&) (?:on )?({ANY_DAY})"
    rf"(?:,? (?:at|in|the|from|to|and|noon|{PART}|[\d:.–-]+ ?(?:[ap]m)?))*",
    re.IGNORECASE,
)
_FROM_DAY_TO_DAY = re.compile(rf"from ({ANY_DAY}) (?:to|until|till) ({ANY_DAY})", re.IGNORECASE)
_EVERY_SUCH_DAY = re.compile(rf"every {ANY_DAY}\b", re.IGNORECASE)


class Wording:
    """How a language words what the grammar would otherwise misread with no sign of it.

    `zone` names a time zone, straight after a time of day. `verb` goes on with a sentence whose
    first words were taken for the schedule, as "is" does in "Tomorrow is another day".
    `bare_days_repeat` says that "Monday and Thursday", with no word of repeating, is every week.
    """

    def __init__(self, zone: str, verb: str, bare_days_repeat: bool = True) -> None:
        self._bare_days_repeat = bare_days_repeat
        self._zone = re.compile(rf"{GAP} [,( ]*((?:{_ZONE_CODES}|{zone}))(?!\w)", re.IGNORECASE)
        self._verb = re.compile(rf"{GAP} (?-i:{verb})(?!\w)")

    def doubt_about(self, line: str, taken: Sequence[tuple[int, int]], phrase: str) -> str:
        """Returns a doubt about a line as it was typed, or "". `phrase` is its English schedule."""
        title = unicodedata.normalize("NFC", with_gaps(line, taken))
        zone = self._zone.search(title)
        if zone and patterns.gives_a_time(phrase):
            return _(
                "“{words}” wasn’t read as a time zone, so your own would be used. "
                "Name a city, as in “London time”.",
                words=zone[1],
            )
        if self._verb.match(title) and not _EVERY_SUCH_DAY.match(phrase):
            start, end = taken[0]
            return may_be_the_title(line[start:end])
        if self._may_be_one_stretch(phrase):
            words = " ".join(line[start:end] for start, end in taken)
            return _("“{words}” could mean just this once, or every week.", words=words)
        return ""

    def _may_be_one_stretch(self, phrase: str) -> bool:
        """Returns whether days that were read as every week's may be only the coming ones."""
        if days := _TWO_BARE_DAYS.fullmatch(phrase):
            return _days_apart(days[1], days[2]) == 1 or not self._bare_days_repeat
        # A range as long as a working week is nearly always a habit.
        days = _FROM_DAY_TO_DAY.fullmatch(phrase)
        return days is not None and _days_apart(days[1], days[2]) < 4


def _days_apart(first: str, second: str) -> int:
    """Returns how many days after the first the second comes."""
    names = [name[:3] for name in DAY_NAMES]
    return (names.index(second[:3].lower()) - names.index(first[:3].lower())) % 7


ENGLISH = Wording(
    zone=r"[ecmp][sd]t|ist|pacific|eastern|central|mountain|\w+ time"
    r"|(?-i:[A-Z][\w.'’]*[ -]){2,3}time",
    verb=r"is|are|was|were|isn['’]t|will be|never|always \w+s",
)
