"""The lists that an import adds items to, and their members.

A name in a file never leads to an existing shared list, and an import adds members only to lists
that it creates. So it affects another account only if the person chose a shared list for it.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, datetime
from itertools import count
from typing import Any

import sqlalchemy as sa

from recurring.accounts.calendar import Calendar
from recurring.accounts.members import MEMBER_LIMIT, Member, distinct_from, members_of
from recurring.accounts.ownership import calendar_of, is_shared
from recurring.accounts.user import User
from recurring.accounts.whereabouts import Whereabouts
from recurring.i18n import LANGUAGES, N_, _, ngettext
from recurring.invalid import Invalid, clean_line
from recurring.storage.db import session
from recurring.todos.lists import LIST_LIMIT, NAME_LIMIT, TodoList, lists_of
from recurring.transfer.items import as_it_reads
from recurring.transfer.our_words import our_text, worded
from recurring.verbs.lists.members import NAME_LIMIT as MEMBER_NAME_LIMIT

# Translators: It follows a list's name, as in "Home (imported)".
_IMPORTED = our_text(N_("imported"))


@dataclass
class Destination:
    """A list that imported items go into. Its id is negative if the import makes it."""

    id: int
    name: str
    own_id: int
    """The importing user's member id in this list."""
    colour: str | None = None
    calendar: Calendar | None = None
    """The list's own calendar. Set only if the list belongs, or will belong, to a household."""
    present: list[str] = field(default_factory=list)
    owner_id: int | None = None
    member_ids: dict[str, int] = field(default_factory=dict)
    """These two are set only for a list that the person chose. Members are found by name."""
    points_name: str | None = None


@dataclass(slots=True)
class NewMember:
    list_id: int
    name: str
    owner: bool = False
    left_at: datetime | None = None
    colour: str | None = None
    emoji: str | None = None
    access: str = "write"
    here: str | None = None
    away_from: date | None = None
    away_until: date | None = None
    work_goes_on: bool = False
    sits_for_id: int | None = None
    balance: int | None = None
    """What it must come to, if the file gives it or has earnings without their payouts."""
    payouts: list[dict[str, Any]] = field(default_factory=list)


class NewLists:
    """The lists and members that an import makes, under the provisional ids -1, -2 and so on."""

    def __init__(self, user: User, remarks: Counter[str], into: TodoList | None = None) -> None:
        """`into` is an existing list that is to take every item."""
        self._language = user.language
        self.made: list[Destination] = []
        self.members: list[NewMember] = []
        self.own_members: dict[int, NewMember] = {}
        """What the file says of the user in each list that they already have, by member id."""
        self._own_name = user.name
        self._remarks = remarks
        lists = lists_of(user)
        own = sa.select(Member.list_id, Member.id).where(Member.user_id == user.id)
        own_ids = dict(session.execute(own).all())
        self._room = LIST_LIMIT - len(lists)
        self._had = {as_it_reads(each.name) for each in lists}
        self._names = {each.id: each.name for each in lists}
        self._taken = set(self._had)
        self._private = {
            as_it_reads(each.name): Destination(each.id, each.name, own_ids[each.id])
            for each in lists
            if each.user_id == user.id
        }
        self.chosen = _existing(into, own_ids[into.id]) if into else None

    def had(self, name: str) -> bool:
        """Returns whether the account had a list of this name before the import."""
        return as_it_reads(_clean(name)) in self._had

    def existing_private(self, name: str) -> Destination | None:
        """Returns the private list of this name that the account had, if any."""
        found = self._private.get(as_it_reads(name))
        if found and found.id > 0:
            return found
        return None

    def private(self, name: str, colour: str | None = None) -> Destination:
        """Returns the private list with this name, creating it if needed.

        If a shared list has the name, a suffix is added, as in "Home (imported)".
        """
        free = self.private_name(name)
        if (alike := as_it_reads(free)) not in self._private:
            self._private[alike] = self._make(free, name, colour)
        return self._private[alike]

    def private_name(self, name: str) -> str:
        """Returns the name of the list that `private` gives for this name, and makes none."""
        return next(
            each
            for each in _names_for(name, self._language)
            if as_it_reads(each) in self._private or as_it_reads(each) not in self._taken
        )

    def for_members(self, name: str, calendar: Calendar, colour: str | None = None) -> Destination:
        """Creates a list with its own household. `calendar` includes the importer's vacations."""
        free = next(
            each
            for each in _names_for(name, self._language)
            if as_it_reads(each) not in self._taken
        )
        made = self._make(free, name, colour)
        absences = Whereabouts({made.own_id: calendar.days_away}).text
        made.calendar = calendar._replace(absences=absences)
        return made

    def add_member(self, to: Destination, name: str, left_at: datetime | None = None) -> int | None:
        """Adds a member with no login. Returns their id, or None if the list is full."""
        name = clean_line("name", name.strip()[:MEMBER_NAME_LIMIT])
        if left_at is None:
            if len(to.present) >= MEMBER_LIMIT:
                remark = ngettext(
                    "“{list}” can have {count} member at most, so {name} is not one.",
                    "“{list}” can have {count} members at most, so {name} is not one.",
                    MEMBER_LIMIT,
                    list=to.name,
                    name=name,
                )
                self._remarks[remark] = 1
                return None
            name = distinct_from(name, to.present)
            to.present.append(name)
        self.members.append(NewMember(to.id, name, left_at=left_at))
        return -len(self.members)

    def new_member(self, id: int) -> NewMember:
        """Returns the member who has this provisional id."""
        return self.members[-id - 1]

    def name_of(self, list_id: int | None) -> str | None:
        if list_id is None:
            return None
        if list_id < 0:
            return self.made[-list_id - 1].name
        return self._names[list_id]

    def calendar_in(self, list_id: int | None) -> Calendar | None:
        """Returns the list's own calendar, if it is a new or chosen list that has one."""
        if list_id and list_id < 0:
            return self.made[-list_id - 1].calendar
        if self.chosen and self.chosen.id == list_id:
            return self.chosen.calendar
        return None

    def note_members(self) -> None:
        """Adds a remark for each new list that has members besides its owner."""
        for each in self.made:
            if others := each.present[1:]:
                remark = _(
                    "Only you can see “{list}”. These people are added to it by name, with no "
                    "login: {names}.",
                    list=each.name,
                    names=", ".join(others),
                )
                self._remarks[remark] = 1

    def _make(self, name: str, wanted: str, colour: str | None) -> Destination:
        """Adds a list and its owner. Adds a remark if `name` is not the `wanted` name."""
        if len(self.made) >= self._room:
            raise Invalid(
                "list",
                ngettext(
                    "An account can have {count} list at most.",
                    "An account can have {count} lists at most.",
                    LIST_LIMIT,
                ),
            )
        wanted = _clean(wanted)
        if name != wanted:
            remark = _(
                "“{wanted}” arrives as “{name}”, separate from the list that already has that "
                "name.",
                wanted=wanted,
                name=name,
            )
            self._remarks[remark] = 1
        id = -len(self.made) - 1
        self.members.append(NewMember(id, self._own_name, owner=True))
        own_id = -len(self.members)
        made = Destination(id, name, own_id, colour, present=[self._own_name])
        self.made.append(made)
        self._taken.add(as_it_reads(name))
        return made


def _existing(todo_list: TodoList, own_id: int) -> Destination:
    found = Destination(todo_list.id, todo_list.name, own_id, owner_id=todo_list.user_id)
    found.member_ids = {as_it_reads(each.name): each.id for each in members_of(todo_list.id)}
    if is_shared(todo_list):
        found.calendar = calendar_of(todo_list)
    return found


def as_in_its_file(name: str) -> str:
    """Returns a list's name without the "(imported)" that an import may have added."""
    name = name.strip()[:NAME_LIMIT]
    marked = re.fullmatch(r"(.*) \(([^()0-9]+?)( [0-9]+)?\)", name)
    # The account may have had another language then.
    if marked and any(marked[2] == worded(_IMPORTED, each) for each in LANGUAGES):
        return marked[1]
    return name


def _names_for(name: str, language: str) -> Iterator[str]:
    """Yields the names to try for a list: "Home", "Home (imported)", "Home (imported 2)"…"""
    name = _clean(name)
    yield name
    word = worded(_IMPORTED, language)
    for number in count(1):
        mark = f" ({word})" if number == 1 else f" ({word} {number})"
        yield name[: NAME_LIMIT - len(mark)] + mark


def _clean(name: str) -> str:
    return clean_line("list", name.strip()[:NAME_LIMIT])
