"""Reads one line, with the lists and the members that the account can name."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime
from functools import cache, partial

import sqlalchemy as sa

from recurring.accounts.members import Member
from recurring.accounts.user import User
from recurring.i18n import _
from recurring.invalid import TITLE_LIMIT, Invalid, clean_line
from recurring.schedule import ScheduleError
from recurring.schedule.errors import NoTitle
from recurring.schedule.languages.small_words import ways_to_type
from recurring.schedule.quick_add import any_language, vocabulary
from recurring.schedule.quick_add.guesses import clarifications, respelled, rewordings
from recurring.schedule.quick_add.line import Line
from recurring.schedule.quick_add.names import EVERYONE
from recurring.schedule.quick_add.worth import stands_apart, worth_in
from recurring.storage.db import session
from recurring.tasks.due_within import clean_due_within
from recurring.tasks.leaders import called, leaders_for
from recurring.tasks.task import Task
from recurring.todos.list_names import ListNames
from recurring.todos.placing import Placing
from recurring.todos.reminding import clean_nag_every, clean_remind_before
from recurring.todos.tags import clean_tags, tags_in
from recurring.todos.todo import Todo
from recurring.verbs.quick_add.answers import Answers
from recurring.verbs.quick_add.leaders import with_its_leader

_MOST_READINGS = 3
_NO_ANSWERS = Answers()


class Doubted(Invalid):
    """The line has a reading, `line`, which may not be what the person meant."""

    def __init__(self, message: str, line: Line) -> None:
        super().__init__("text", message)
        self.line = line


class Untitled(Invalid):
    """The line has no title yet."""


class Known:
    """All that an account's lines can name. Each is read once, however many lines there are."""

    def __init__(self, user: User) -> None:
        self.lists = ListNames(user)
        self.placing = Placing(user)
        self.leaders = cache(partial(leaders_for, user))
        self.has_points = cache(_has_points)


def read_line(
    user: User,
    text: str,
    now: datetime,
    within: int | None = None,
    zone: str | None = None,
    answers: Answers = _NO_ANSWERS,
    above: Sequence[Line] = (),
    known: Known | None = None,
) -> Line:
    """Parses a quick-add line, using the calendar and members of the list that it is for.

    That is the list that the text names, or else `within`, the list whose page it was typed on.
    It may follow one of the tasks `above` it in the box. A question is raised as `WhichOne` or
    `Doubted`.
    """
    text = clean_line("text", text)
    known = known or Known(user)
    named = known.lists.named_in(text, preferred=(*answers.ids("list"), within))
    lists = {}
    list_id = within
    if named:
        lists[named.name] = named.id
        list_id = named.id
    place = known.placing.calendar_for(list_id).place(zone)
    its_members = known.placing.members_of(list_id) if "@" in text else []
    members = member_ids_by_name(user, its_members)

    def is_a_task(title: str) -> bool:
        return bool(called(title, above) or called(title, known.leaders()))

    read = partial(any_language.read_line, text, place, now, lists, members, is_a_task)
    try:
        found = _with_points(read, text, list_id, known) or read()
    except NoTitle as error:
        raise Untitled("text", str(error)) from None
    except ScheduleError as error:
        raise Invalid("text", str(error)) from None
    repeats = found.schedule and not found.schedule.is_once
    found = _with_everyone(found, its_members)
    if len(found.turns) > 1 and not (repeats or found.one_each):
        raise Invalid(
            "text",
            _("To take turns, it needs a schedule that repeats. For one each, use “and”."),
        )
    clean_remind_before(found.remind_before)
    clean_nag_every(found.nag_every)
    tags = tags_in(clean_tags(found.tags))
    found = found._replace(due_within=_due_within(found), tags=tags)
    found = with_its_leader(user, found, list_id, answers.ids("leader"), above)
    if found.schedule and found.doubt:
        raise Doubted(found.doubt, found._replace(doubt=""))
    return found


def _with_points(
    read: Callable[..., Line], text: str, list_id: int | None, known: Known
) -> Line | None:
    """Returns the line with what it is worth, or None unless it says so and is in a shared list."""
    if not (list_id and re.search("[0-9]", text)):
        return None
    todo_list = known.lists.shared(list_id)
    worth = worth_in(text, todo_list.points_name) if todo_list else None
    if worth:
        with suppress(ScheduleError):
            found = read(taken=[worth.stretch])
            if stands_apart(worth, text, found.understood):
                # Points that are there already must not turn into money.
                is_first = worth.currency and not known.has_points(list_id)
                name = worth.currency if is_first else None
                return found._replace(points=worth.hundredths, points_name=name)
    return None


def _has_points(list_id: int) -> bool:
    """Says whether anything in a list is worth points, or was."""
    in_a_task = sa.exists().where(Task.list_id == list_id, Task.points > 0, Task.not_deleted())
    is_counted = Todo.not_deleted() | (Todo.state == "done")
    in_a_todo = sa.exists().where(Todo.list_id == list_id, Todo.points > 0, is_counted)
    return bool(session.scalar(sa.select(in_a_task | in_a_todo)))


def _with_everyone(found: Line, members: Sequence[Member]) -> Line:
    """Returns the line with the list's members in place of @everyone. A sitter is not one."""
    ids = []
    for id in found.turns:
        if id == EVERYONE:
            ids += [each.id for each in members if not each.sits_for_id]
        else:
            ids.append(id)
    if found.one_each:
        ids = list(dict.fromkeys(ids))
    return found._replace(turns=ids) if ids else found


def _due_within(found: Line) -> str | None:
    """Returns how long the line's to-dos have, by its "due within" or its range of days."""
    typed = clean_due_within(found.due_within)
    of_its_range = found.schedule.due_within if found.schedule else None
    if typed and of_its_range and typed != of_its_range:
        raise Invalid("text", _("That has both a range of days and “due within”. Keep one."))
    return typed or of_its_range


def member_ids_by_name(user: User, of_a_list: Sequence[Member]) -> dict[str, int]:
    """Returns member ids by what can follow an @ in their list, with "me" and "everyone"."""
    members = [each for each in of_a_list if each.household_id]
    words: dict[str, int] = {}
    for each in members:
        words |= dict.fromkeys(ways_to_type(vocabulary.everyone), EVERYONE)
        if each.user_id == user.id:
            words |= dict.fromkeys(ways_to_type(vocabulary.myself), each.id)
    # A member who is called "Yo" keeps that name.
    names = {each.name.casefold() for each in members}
    ids = {word: id for word, id in words.items() if word not in names}
    return ids | {each.name: each.id for each in members}


def likely_readings(
    user: User, text: str, now: datetime, within: int | None, answers: Answers
) -> dict[str, Line]:
    """Returns "did you mean" suggestions for a mistyped, ambiguous or rejected line.

    Each key is a corrected wording that has a schedule, and its value is that wording parsed.
    """
    known = Known(user)

    def read_if_clear(wording: str) -> Line | None:
        try:
            return read_line(user, wording, now, within, answers=answers, known=known)
        except Invalid:
            return None

    if len(text) > TITLE_LIMIT:
        return {}
    as_typed = read_if_clear(text)
    corrected = respelled(text)
    wordings = [corrected]
    if as_typed is None or not as_typed.schedule:
        wordings.extend(rewordings(corrected))
    if as_typed is None or as_typed.doubt:
        wordings.extend(clarifications(corrected))
    readings = {}
    offered = {None, as_typed and as_typed.schedule}
    for wording in wordings:
        if wording == text:
            continue
        reading = read_if_clear(wording)
        if reading and reading.schedule not in offered:
            offered.add(reading.schedule)
            readings[wording] = reading
    return dict(list(readings.items())[:_MOST_READINGS])
