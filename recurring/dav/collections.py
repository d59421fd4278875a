"""An account's calendars: one for each list that it can see, and the Inbox."""

from datetime import datetime, timedelta
from typing import NamedTuple
from urllib.parse import quote

import sqlalchemy as sa

from recurring.accounts.calendar import Calendar
from recurring.accounts.ownership import calendars_of, visible, visible_to
from recurring.accounts.user import User
from recurring.schedule import start_of
from recurring.storage.db import session
from recurring.tasks.task import Task
from recurring.todos.caldav.synced import CalendarChoices
from recurring.todos.lists import colour_of, lists_of
from recurring.todos.todo import STATES, Todo

ROOT = "/dav/"
CLOSED_SHOWN_FOR = timedelta(days=30)
_COLOURS = {
    "blue": "#3B7DD8",
    "green": "#3F9B4B",
    "orange": "#D9772E",
    "purple": "#9A66CC",
    "teal": "#1A9E9E",
    "pink": "#D4608F",
    "yellow": "#C2A01A",
    "grey": "#858B94",
}


class Collection(NamedTuple):
    user: User
    list_id: int | None
    owner_id: int
    name: str
    colour: str
    calendar: Calendar
    slug: str
    chosen: dict[str, str]
    """The properties that the account's clients have set."""

    @property
    def href(self) -> str:
        return f"{home_of(self.user)}{quote(self.slug, safe='')}/"

    def href_of(self, name: str) -> str:
        return self.href + quote(name, safe="")

    def name_in(self, path: str) -> str | None:
        """Of a decoded path, which may leave the account out, as the root's children can."""
        starts = (f"{each}{self.slug}/" for each in (home_of(self.user), ROOT))
        return next((path.removeprefix(each) for each in starts if path.startswith(each)), None)

    def start_of_today(self, now: datetime) -> datetime:
        return start_of(self.calendar.today(now), self.calendar.place())

    def holds(self, model: type[Todo] | type[Task]) -> sa.ColumnElement[bool]:
        return visible_to(model, self.user.id) & (model.list_id == self.list_id)

    def taken_today(self, now: datetime) -> sa.ColumnElement[bool]:
        """Its tasks' to-dos that were handled today ahead of their time, wherever they now are."""
        return sa.and_(
            Todo.task_id.in_(sa.select(Task.id).where(self.holds(Task))),
            Todo.scheduled_for > self.start_of_today(now),
            Todo.created_at >= self.start_of_today(now),
            Todo.created_at < Todo.scheduled_for,
            Todo.touched_at.is_not(None),
        )

    def shown(self, now: datetime) -> list[sa.ColumnElement[bool]]:
        """The open to-dos, and those closed lately. Apart, so that each can use the index."""
        lately = Todo.closed_at >= self.start_of_today(now) - CLOSED_SHOWN_FOR
        states = (Todo.is_open(), Todo.state.in_(STATES[1:]) & lately & Todo.not_deleted())
        return [self.holds(Todo) & each for each in states]


def home_of(user: User) -> str:
    return f"{ROOT}{user.id}/"


def collections_of(user: User) -> list[Collection]:
    lists = lists_of(user)
    choices = {each.list_id: each for each in session.scalars(visible(CalendarChoices, user))}
    households = {each.user_id for each in lists} - {user.id}
    calendars = {user.id: user.calendar} | (calendars_of(households) if households else {})

    def of(id: int | None, name: str, colour: str, owner_id: int) -> Collection:
        own = choices.get(id)
        slug = (own and own.slug) or (f"list-{id}" if id else "inbox")
        chosen = own.properties if own else {}
        return Collection(
            user, id, owner_id, name, _COLOURS[colour], calendars[owner_id], slug, chosen
        )

    found = (of(n.id, n.name, colour_of(n.id, n.colour), n.user_id) for n in lists)
    return [of(None, "Inbox", "grey", user.id), *found]
