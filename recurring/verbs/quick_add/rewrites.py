"""Offers other ways to write a line that can be added as it is, but may mean more.

"Rent on the 1st" may be meant every month, or for the whole family. An offer is only new text for
the box, so it adds nothing, and several can be taken in turn.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from babel.lists import format_list

from recurring.accounts.access import may
from recurring.accounts.members import members_by_list, members_of
from recurring.accounts.user import User
from recurring.i18n import _, ngettext, pgettext, reader
from recurring.invalid import Invalid
from recurring.schedule.languages.small_words import (
    in_both_languages,
    pattern_of,
    stretch_of,
    ways_to_type,
)
from recurring.schedule.quick_add import vocabulary
from recurring.schedule.quick_add.line import Line
from recurring.schedule.quick_add.names import IN_TURNS, named_in, names_as_typed
from recurring.schedule.words import MONTHS, WEEKDAYS
from recurring.todos.list_names import distinct_names
from recurring.todos.lists import lists_of
from recurring.verbs.quick_add.entries import Entry, Typed
from recurring.verbs.quick_add.leaders import tasks_among
from recurring.verbs.quick_add.reading import read_line

# With more shared lists than this, the rest are reached by typing #.
_MOST_LISTS = 3
_MOST_WORDS_IN_AN_ITEM = 4
MONTH_NAME = re.compile(rf"\b(?:{'|'.join(each[:3] for each in MONTHS)})[a-z]*", re.IGNORECASE)
_DAY_OF_MONTH = re.compile(r"\b\d\d?(?:st|nd|rd|th)\b", re.IGNORECASE)
# It finds the weekday of "Friday the 13th", but not of "the 2nd Friday".
_DATES_WEEKDAY = re.compile(
    rf"(?<!st |nd |rd |th )\b(?!month)(?:{'|'.join(each[:3] for each in WEEKDAYS)})", re.IGNORECASE
)


class Rewrite(NamedTuple):
    label: str
    text: str


class _Shared(NamedTuple):
    """A shared list that the line is in, or could be put in."""

    id: int
    name: str
    mark: str
    """What to add to the line to put it there. It is empty if the line is there already."""


@dataclass(frozen=True)
class _Draft:
    """The line in the box, as it reads now."""

    user: User
    typed: Typed
    text: str
    line: Line
    now: datetime

    @property
    def list_id(self) -> int | None:
        return self.line.list_id or self.typed.list_id

    @cached_property
    def without_turns(self) -> str:
        """The text without words such as "take turns"."""
        start, end = stretch_of(IN_TURNS, self.text) or (0, 0)
        return self.text[:start] + self.text[end:]

    @property
    def says_turns(self) -> bool:
        return self.without_turns != self.text

    def reading_of(self, text: str) -> Line | None:
        """Returns how other text would be read in the same box, or None if it would be refused."""
        try:
            return read_line(
                self.user, text, self.now, self.typed.list_id, answers=self.typed.answers
            )
        except Invalid:
            return None


def rewrites_of(user: User, typed: Typed, entry: Entry, now: datetime) -> list[Rewrite]:
    """Returns the offers for a line that is alone in the box."""
    if entry.line is None or entry.is_plain or entry.pasted.is_ticked:
        return []
    draft = _Draft(user, typed, entry.wording, entry.line, now)
    shared = _shared_lists(draft)
    if to_their_list := list(_to_the_list_of_its_names(draft, shared))[:_MOST_LISTS]:
        return [*to_their_list, *_repeated(draft)]
    shared = shared[:_MOST_LISTS]
    return [*_repeated(draft), *_assigned(draft, shared), *_split(draft), *_moved(draft, shared)]


def _shared_lists(draft: _Draft) -> list[_Shared]:
    """Returns the line's own list if that is shared or, for a line in no list, the shared lists."""
    lists = lists_of(draft.user)
    names = distinct_names(draft.user, lists)
    shared = [each for each in lists if each.user_id != draft.user.id]
    ids = sorted(each.id for each in shared if may(draft.user, "write", each))
    if draft.list_id:
        return [_Shared(id, names[id], "") for id in ids if id == draft.list_id]
    typed = names_as_typed(names.values())
    return [_Shared(id, names[id], f" #{typed[names[id]]}") for id in ids]


def _to_the_list_of_its_names(draft: _Draft, shared: list[_Shared]) -> Iterator[Rewrite]:
    """Offers each list that has the "@Max" of a line in no list.

    The line does not go there unasked, since "Gift for @Max" would then be on Max's wall.
    """
    if draft.list_id or "@" not in draft.line.title:
        return
    members = members_by_list([each.id for each in shared])
    for each in shared:
        names = {member.id: member.name for member in members[each.id]}
        named = named_in(draft.text, {name: id for id, name in names.items()})
        if named.ids:
            listed = format_list(
                [names[id] for id in dict.fromkeys(named.ids)], locale=reader().locale
            )
            label = _("Assign to {names} in {list}", names=listed, list=each.name)
            yield Rewrite(label, draft.text + each.mark)


def _moved(draft: _Draft, shared: list[_Shared]) -> Iterator[Rewrite]:
    for each in shared:
        if each.mark:
            yield Rewrite(_("Share in {list}", list=each.name), draft.text + each.mark)


def _repeated(draft: _Draft) -> Iterator[Rewrite]:
    """Offers to repeat "June 3" every year, and "the 1st" every month."""
    line = draft.line
    if not (line.schedule and line.schedule.is_once):
        return
    if _DATES_WEEKDAY.search(line.phrase):
        # It would repeat only when that date falls on that weekday.
        return
    if MONTH_NAME.search(line.phrase) or "/" in line.phrase:
        label = _("Repeat every year")
        # Translators: This goes into the box, and must be read as a schedule.
        texts = in_both_languages(lambda: pgettext("line", "{line} every year", line=draft.text))
    elif _DAY_OF_MONTH.search(line.phrase):
        label = _("Repeat every month")
        # Translators: This goes into the box, and must be read as a schedule.
        texts = in_both_languages(lambda: pgettext("line", "{line} every month", line=draft.text))
    else:
        return
    for text in texts:
        reading = draft.reading_of(text)
        if reading and reading.title == line.title:
            yield Rewrite(label, text)
            return


def _assigned(draft: _Draft, shared: list[_Shared]) -> Iterator[Rewrite]:
    """Offers to write "for Mia and Leo", or "take turns", with @."""
    if draft.line.turns:
        return
    for each in shared:
        offer = _with_names(draft, each)
        if offer:
            yield offer
            return
    if shared and draft.says_turns:
        # The box completes the @. Which list is a guess unless there is only one.
        mark = shared[0].mark if len(shared) == 1 else ""
        if mark or draft.list_id:
            text = f"{draft.text}{mark} @"
            yield Rewrite(_("Take turns: pick each person with @"), text)


def _with_names(draft: _Draft, shared: _Shared) -> Rewrite | None:
    """Returns the line with an @ for each member that it names as doing it, if it names any."""
    text = draft.without_turns
    for_ = rf"\b{pattern_of(vocabulary.for_someone)} "
    if not (draft.says_turns or re.search(for_, text, re.IGNORECASE)):
        return None
    typed = names_as_typed([each.name for each in members_of(shared.id)])
    spellings = {name.lower(): name for name in typed}
    name = rf"\b(?:{'|'.join(map(re.escape, sorted(typed, key=len, reverse=True)))})(?![\w'’])"
    opening = f"(?:{for_})?" if draft.says_turns else for_
    and_ = pattern_of(vocabulary.and_also)
    then = pattern_of(vocabulary.and_then)
    pattern = rf"{opening}({name}(?:(?:,|,? {and_}|,?(?: {and_})? {then}| &) {name})*)"
    found = re.search(pattern, text, re.IGNORECASE)
    if found is None:
        return None
    said = [each.lower() for each in re.findall(name, found[1], re.IGNORECASE)]
    names = [spellings[each] for each in said if each in spellings]
    take_turns = draft.says_turns or re.search(f" {then} ", found[1], re.IGNORECASE)
    joint = ways_to_type(vocabulary.and_then if take_turns else vocabulary.and_also)[0]
    marks = f" {joint} ".join(f"@{typed[each]}" for each in names)
    text = text[: found.start()] + marks + text[found.end() :] + shared.mark
    reading = draft.reading_of(text)
    if not (reading and reading.turns):
        return None
    if len(names) == 1:
        return Rewrite(_("Assign to {name}", name=names[0]), text)
    # "Gifts for Mia and Leo" is one errand, and not theirs.
    if not tasks_among([reading]):
        return None
    listed = format_list(names, locale=reader().locale)
    if take_turns:
        return Rewrite(_("{names} take turns", names=listed), text)
    return Rewrite(_("One each for {names}", names=listed), text)


def _split(draft: _Draft) -> Iterator[Rewrite]:
    """Offers a line each for "eggs, bread, apples" in a list."""
    items = _items_in(draft.line.title)
    if not draft.list_id or len(items) < 2 or draft.says_turns:
        return
    if not all(0 < len(each.split()) <= _MOST_WORDS_IN_AN_ITEM for each in items):
        return
    before, title, after = draft.text.partition(draft.line.title)
    if title:
        # The marks and the day stand around all the items, so each gets them.
        lines = [f"{before}{each}{after}" for each in items]
    else:
        # Items have their own marks. A #list would then go to only one of them.
        lines = _items_in(draft.text)
        if draft.line.list_id or len(lines) != len(items):
            return
    label = ngettext("Split into {count} to-do", "Split into {count} to-dos", len(lines))
    yield Rewrite(label, "\n".join(lines))


def _items_in(text: str) -> list[str]:
    and_ = pattern_of(vocabulary.and_also)
    return [re.sub(f"^{and_} ", "", each).strip() for each in text.split(", ")]
