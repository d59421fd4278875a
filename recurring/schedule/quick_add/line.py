"""Parses a whole quick-add line that is in English.

- mark: a #list, @member, +tag, or flag (! or p1).
- stray: a word that looks like a mark but is not one, such as an unknown #word or p3. It stays in
  the title.
- stretch: the (start, end) position of a part of the text.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from itertools import islice
from typing import NamedTuple

from recurring.i18n import Reader, _, reading_as
from recurring.schedule import doubts
from recurring.schedule.clock_changes import wall_of
from recurring.schedule.errors import NoTitle, ScheduleError
from recurring.schedule.place import Place
from recurring.schedule.quick_add.asking import fillers_in, opening_request, requests_in
from recurring.schedule.quick_add.names import EVERYONE, QUOTES, end_of_name, named_in
from recurring.schedule.quick_add.remind_clause import clauses_in, minutes_of
from recurring.schedule.quick_add.spans import OFTEN, minutes_between
from recurring.schedule.quick_add.splitting import Split, no_tasks, split
from recurring.schedule.quick_add.titles import Stretch, blank, title_outside, without_joining_words
from recurring.schedule.reading import read
from recurring.schedule.schedule import Schedule

_FLAG = re.compile(r"(?<!\S)(?<!every )(?:!{1,3}|p1|P1$)(?![^\s,])")
QUOTED_TAG = re.compile(rf"(?<!\S)\+[{QUOTES}]\s*+([^{QUOTES}]+)[{QUOTES}]")
_TAG = re.compile(rf"{QUOTED_TAG.pattern}|(?<!\S)\+([^\W\d_][^\s,]*)")
_STRAY = re.compile(r"(?<!\S)(?:[#@][^\W\d_][^\s,]*|p[2-4](?![^\s,]))", re.IGNORECASE)
_EARLY = re.compile(r"\b(\d{1,3}|a|one) (day|week)s? (?:early|in advance)\b", re.IGNORECASE)
_WITHIN = re.compile(
    r"\bdue within (\d{1,3}|a|one) (day|week|(?:work|working|business) ?day)s?\b", re.IGNORECASE
)
_UNTIL_DONE = r" until (?:it['’]?s |it is )?done"
_NAG = re.compile(
    rf"\b(?:(?:and|then) )?nag(?: me| us)?(?: ({OFTEN})(?:{_UNTIL_DONE})?|{_UNTIL_DONE})\b",
    re.IGNORECASE,
)
_USUAL_NAG = "every 15 minutes"
_TIME_AFTER_AT = re.compile(r"@(?:noon|midnight|midday)$", re.IGNORECASE)
# The second check is shown this many occurrences.
_CHECKED = 3


class Line(NamedTuple):
    """All that a line says. Whatever was not understood is in its title."""

    title: str
    phrase: str = ""
    schedule: Schedule | None = None
    doubt: str = ""
    """Why the line may have been misread. With a schedule, a person must then pick a reading."""
    list_id: int | None = None
    flagged: bool = False
    days_early: int = 0
    due_within: str | None = None
    understood: tuple[Stretch, ...] = ()
    """The stretches of the text that are not in the title, in order."""
    remind_before: list[int] | None = None
    nag_every: int | None = None
    turns: Sequence[int] = ()
    turn_by: str = "each"
    tags: Sequence[str] = ()
    one_each: bool = False
    """Whether those in `turns` get one each, and so take no turns."""
    points: int | None = None
    """What it is worth, in hundredths."""
    points_name: str | None = None
    """The currency that it is worth, if its list's points are to be called that from now on."""

    def for_each_person(self) -> list["Line"]:
        """Returns a line for each thing that this one makes."""
        if not self.one_each:
            return [self]
        return [self._replace(turns=[member_id]) for member_id in self.turns]


def read_english_line(
    text: str,
    place: Place,
    now: datetime,
    lists: Mapping[str, int],
    members: Mapping[str, int] | None = None,
    is_a_task: Callable[[str], bool] = no_tasks,
    taken: Sequence[Stretch] = (),
) -> Line:
    """Parses a typed line. Raises ScheduleError if it has an impossible schedule, or no title.

    `lists` maps list names to ids. `members` maps names to ids for the members of the list that the
    line goes in. `is_a_task` says whether there is a task with some title, for the line to follow.
    `taken` are stretches that the caller has understood already.
    """
    # Each kind of mark is found and blanked out, and then the schedule is looked for in the rest.
    listed, list_id = list_in(text, lists)
    named = named_in(blank(text, listed), members or {})
    flags = _flags_in(text, names=listed + named.stretches)
    marks = [*listed, *flags, *named.stretches, *taken]
    tagged, tag_names = _tags_named_in(blank(text, marks))
    marks += tagged
    strays = _strays_in(blank(text, marks))
    rest = blank(text, marks + strays)
    if not rest.strip(" ,"):
        if marks and not strays:
            raise NoTitle
        return Line(text)

    untagged = blank(text, tagged)
    reminders = clauses_in(untagged)
    reminding = [(clause.start, clause.end) for clause in reminders]
    nag = _NAG.search(untagged)
    if nag:
        reminding.append(nag.span())
    early = _EARLY.search(blank(untagged, reminding))
    within = _WITHIN.search(untagged)
    timing = reminding + [each.span() for each in (early, within) if each]

    opening = opening_request(blank(rest, timing))
    found = split(blank(rest, timing + opening), place, now, is_a_task)
    if reminding and not found.schedule:
        return Line(
            text,
            doubt=found.doubt
            or _("A reminder needs to know when this is due. Add a day or a time."),
        )
    if timing and not found.schedule:
        # With no schedule, "2 days early" and "due within a week" are just part of the title.
        early = None
        within = None
        timing = []
        found = split(blank(rest, opening), place, now, is_a_task)

    requests = requests_in(blank(rest, timing), found.stretches)
    checked = blank(text, marks + timing + requests)
    doubt = found.doubt or _second_opinion(checked, found, place, now)

    understood = marks + timing + requests + fillers_in(rest, found.stretches)
    for stretch in found.stretches:
        # A stray in the middle of the schedule is no part of it, and stays in the title.
        understood += _around(stretch, strays)
    understood = sorted(set(understood))
    title = title_outside(text, understood)
    if understood and not without_joining_words(title):
        raise NoTitle
    if doubt and _is_only_a_schedule(blank(rest, timing + requests), place, now):
        raise NoTitle
    if not understood:
        return Line(text, doubt=doubt)

    remind_before = None
    if reminders and found.schedule:
        remind_before = minutes_of(reminders, found.schedule, place, now)
    return Line(
        title=title,
        phrase=" ".join(found.phrase.split()),
        schedule=found.schedule,
        doubt=doubt,
        list_id=list_id,
        flagged=bool(flags),
        days_early=_days_early(early),
        due_within=_due_within(within),
        understood=tuple(understood),
        remind_before=remind_before,
        nag_every=minutes_between(nag[1] or _USUAL_NAG) if nag else None,
        turns=named.ids,
        turn_by="week" if named.by_week else "each",
        tags=tag_names,
        one_each=not named.take_turns and (len(named.ids) > 1 or EVERYONE in named.ids),
    )


def _is_only_a_schedule(text: str, place: Place, now: datetime) -> bool:
    """Returns whether all of a text is a schedule, though it could be words of a title: "daily"."""
    try:
        read(without_joining_words(text), place, now)
    except ScheduleError:
        return False
    return True


def _flags_in(text: str, names: list[Stretch]) -> list[Stretch]:
    """Returns where the flags stand. The p1 of a list called "Bugs p1" is none."""
    flags = [each.span() for each in _FLAG.finditer(text)]
    return [flag for flag in flags if not any(start <= flag[0] < end for start, end in names)]


def _second_opinion(text: str, found: Split, place: Place, now: datetime) -> str:
    """Returns the independent check's doubt about how a text was split, or "" if it has none."""
    schedule = found.schedule
    if schedule is None:
        return doubts.doubt_about_plain(text)
    coming = islice(schedule.upcoming(now, place), _CHECKED)
    with reading_as(Reader()):
        description = schedule.summary(place)
    result = doubts.Result(
        line=text,
        taken=found.stretches,
        description=description,
        shown=schedule.summary(place),
        times=[each.wall for each in coming],
        now=wall_of(now, schedule.where(place).zone),
        repeats=not schedule.is_once,
        ends=bool(schedule.is_once or schedule.bounds.until or schedule.bounds.count),
    )
    return doubts.doubt_about(result)


def _tags_named_in(text: str) -> tuple[list[Stretch], list[str]]:
    """Returns where each +tag or +"tag of several words" stands, and their names."""
    found = list(_TAG.finditer(text))
    names = [each[1] or each[2].rstrip(".;:!?") for each in found]
    return [each.span() for each in found], names


def tag_as_typed(tag: str) -> str | None:
    """Returns the mark that is read as this tag, or None if it cannot be typed in a line."""
    for mark in (f"+{tag}", f'+"{tag}"'):
        if _tags_named_in(mark) == ([(0, len(mark))], [tag]):
            return mark
    return None


def list_in(text: str, lists: Mapping[str, int]) -> tuple[list[Stretch], int | None]:
    """Returns where the first #name of a list stands, and that list's id."""
    longest_first = sorted(lists, key=len, reverse=True)
    for mark in re.finditer(r"(?<!\S)#", text):
        for name in longest_first:
            end = end_of_name(text, mark.end(), name)
            if end:
                return [(mark.start(), end)], lists[name]
    return [], None


def _strays_in(text: str) -> list[Stretch]:
    """Returns the positions of words that look like marks but are not, such as #word or p3."""
    return [each.span() for each in _STRAY.finditer(text) if not _TIME_AFTER_AT.match(each[0])]


def _days_early(early: re.Match[str] | None) -> int:
    if early is None:
        return 0
    days, _unit = _amount(early)
    return days


def _due_within(within: re.Match[str] | None) -> str | None:
    if within is None:
        return None
    number, unit = _amount(within)
    return f"{number} {unit}s"


def _amount(found: re.Match[str]) -> tuple[int, str]:
    """Returns a match's number and unit, in days or in workdays."""
    number = int(found[1]) if found[1].isdigit() else 1
    unit = found[2].lower()
    if unit == "week":
        return 7 * number, "day"
    if unit == "day":
        return number, "day"
    return number, "workday"


def _around(stretch: Stretch, strays: list[Stretch]) -> list[Stretch]:
    """Returns the parts of a stretch that lie between the strays in it."""
    start, end = stretch
    parts = []
    at = start
    for stray_start, stray_end in strays:
        if start <= stray_start < end:
            parts.append((at, stray_start))
            at = stray_end
    parts.append((at, end))
    return [(first, last) for first, last in parts if first < last]
