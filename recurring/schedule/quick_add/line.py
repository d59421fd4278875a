"""A whole quick-add line: its title, its schedule, and marks such as #Home and p1."""

import re
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from recurring.schedule.place import Place
from recurring.schedule.quick_add.names import end_of_name, named_in
from recurring.schedule.quick_add.remind_clause import clauses_in, minutes_of
from recurring.schedule.quick_add.spans import OFTEN, minutes_between
from recurring.schedule.quick_add.splitting import split
from recurring.schedule.schedule import Schedule

_FLAG = re.compile(r"(?<!\S)(?<!every )(?:!{1,3}|p1|P1$)(?![^\s,])")
_TAG = re.compile(r'(?<!\S)\+(?:"([^\W\d_][^"]*)"|([^\W\d_][^\s,]*))')
_STRAY = re.compile(r"(?<!\S)(?:[#@][^\W\d_][^\s,]*|p[2-4](?![^\s,]))", re.IGNORECASE)
_EARLY = re.compile(r"\b(\d{1,3}|a|one) (day|week)s? (?:early|in advance)\b", re.IGNORECASE)
_WITHIN = re.compile(
    r"\bdue within (\d{1,3}|a|one) (day|week|(?:work|working|business) ?day)s?\b", re.IGNORECASE
)
_NAG = re.compile(
    rf"\b(?:(?:and|then) )?nag(?: me| us)? ({OFTEN})(?: until (?:it's |it is )?done)?\b",
    re.IGNORECASE,
)
_TIME_AFTER_AT = re.compile(r"@(?:noon|midnight|midday)$", re.IGNORECASE)

Stretch = tuple[int, int]


class Line(NamedTuple):
    title: str
    phrase: str = ""
    schedule: Schedule | None = None
    doubt: str = ""
    """Why something that looks like a schedule was left in the title."""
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


def read_line(
    text: str,
    place: Place,
    now: datetime,
    lists: Mapping[str, int],
    members: Mapping[str, int] | None = None,
) -> Line:
    """`lists` gives each one's id by its name, and `members` those of the list that it goes in."""
    (listed, list_id), named = list_in(text, lists), named_in(text, members or {})
    flags = [each.span() for each in _FLAG.finditer(text)]
    marks = [*listed, *flags, *named.stretches]
    tagged, tag_names = tags_named_in(_blank(text, marks))
    marks += tagged
    # A #word or an @word that names nothing.
    strays = [
        each.span()
        for each in _STRAY.finditer(_blank(text, marks))
        if not _TIME_AFTER_AT.match(each[0])
    ]
    if not _blank(text, marks + strays).strip(" ,"):
        return Line(text)
    reminds, nag = clauses_in(text), _NAG.search(text)
    reminding = [(each.start, each.end) for each in reminds] + ([nag.span()] if nag else [])
    early, within = _EARLY.search(_blank(text, reminding)), _WITHIN.search(text)
    timing = reminding + [each.span() for each in (early, within) if each]
    found = split(_blank(text, marks + strays + timing), place, now)
    if reminding and not found.schedule:
        return Line(text, doubt=found.doubt or "A reminder needs a day or a time to count from.")
    if timing and not found.schedule:
        # With no day to count from, they are only words.
        early, within, timing = None, None, []
        found = split(_blank(text, marks + strays), place, now)
    # A stray in the middle of the schedule is no part of it, and stays in the title.
    phrase = [part for each in found.stretches for part in _around(each, strays)]
    if not (understood := sorted([*marks, *timing, *phrase])):
        return Line(text, doubt=found.doubt)
    title = " ".join(" ".join(_kept(text, understood)).split())
    return Line(
        title if marks or strays or timing else found.title,
        " ".join(found.phrase.split()),
        found.schedule,
        found.doubt,
        list_id,
        bool(flags),
        _amount(early)[0] if early else 0,
        "{} {}s".format(*_amount(within)) if within else None,
        tuple(understood),
        minutes_of(reminds, found.schedule, place, now) if reminds and found.schedule else None,
        minutes_between(nag[1]) if nag else None,
        named.ids,
        "week" if named.by_week else "each",
        tag_names,
    )


def tags_named_in(text: str) -> tuple[list[Stretch], list[str]]:
    """Returns where each +tag or +"tag of several words" stands, and their names."""
    found = list(_TAG.finditer(text))
    names = [each[1] or each[2].rstrip(".;:!?") for each in found]
    return [each.span() for each in found], names


def list_in(text: str, lists: Mapping[str, int]) -> tuple[list[Stretch], int | None]:
    """Where the first #name of a list stands, and that list's id."""
    for start in (each.start() for each in re.finditer(r"(?<!\S)#", text)):
        for name in sorted(lists, key=len, reverse=True):
            if end := end_of_name(text, start + 1, name):
                return [(start, end)], lists[name]
    return [], None


def _amount(found: re.Match[str]) -> tuple[int, str]:
    number, unit = int(found[1]) if found[1].isdigit() else 1, found[2].lower()
    return (7 * number, "day") if unit == "week" else (number, unit if unit == "day" else "workday")


def _blank(text: str, stretches: list[Stretch]) -> str:
    """Puts spaces over the stretches, so that positions in the text stay the same."""
    for start, end in stretches:
        text = text[:start] + " " * (end - start) + text[end:]
    return text


def _around(stretch: Stretch, strays: list[Stretch]) -> list[Stretch]:
    start, end = stretch
    edges = [start, *(edge for each in strays if start <= each[0] < end for edge in each), end]
    return [each for each in zip(edges[::2], edges[1::2], strict=True) if each[0] < each[1]]


def _kept(text: str, understood: list[Stretch]) -> list[str]:
    """The text between the stretches that were understood."""
    kept, at = [], 0
    for start, end in [*understood, (len(text), len(text))]:
        kept.append(text[at:start].strip(" \t,:;-–—"))
        at = max(at, end)
    return kept
