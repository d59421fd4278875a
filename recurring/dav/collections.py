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
from recurring.todos.list_names import distinct_names
from recurring.todos.lists import colour_of, lists_of
from recurring.todos.todo import STATES, Todo

ROOT = "/dav/"
CLOSED_LISTED_FOR = timedelta(days=30)
_CLOSED_STATES = [each for each in STATES if each != "open"]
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
    """A CalDAV calendar, as one account sees it.

    The `calendar` field is something else: the time zone and date settings of the list's owner.
    """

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
        """Returns the file name in a decoded path, or None if the path is in another calendar."""
        # Some clients treat /dav/ as their calendar home, so their paths have no account id.
        for home in (home_of(self.user), ROOT):
            folder = f"{home}{self.slug}/"
            if path.startswith(folder):
                return path.removeprefix(folder)
        return None

    def start_of_today(self, now: datetime) -> datetime:
        return start_of(self.calendar.today(now), self.calendar.place())

    def holds(self, model: type[Todo] | type[Task]) -> sa.ColumnElement[bool]:
        """Returns an SQL condition for the to-dos or tasks in this calendar."""
        return visible_to(model, self.user.id) & (model.list_id == self.list_id)

    def listed(self, now: datetime) -> list[sa.ColumnElement[bool]]:
        """Returns two SQL conditions: for the open to-dos, and for the recently closed to-dos.

        They are separate because a query that joined them with OR could not use the index.
        """
        is_recent = Todo.closed_at >= self.start_of_today(now) - CLOSED_LISTED_FOR
        is_closed = Todo.state.in_(_CLOSED_STATES) & Todo.not_deleted()
        return [self.holds(Todo) & Todo.is_open(), self.holds(Todo) & is_closed & is_recent]


def home_of(user: User) -> str:
    return f"{ROOT}{user.id}/"


def collections_of(user: User) -> list[Collection]:
    """Returns the Inbox, and then the lists by name."""
    lists = lists_of(user)
    choices = {each.list_id: each for each in session.scalars(visible(CalendarChoices, user))}
    calendars = {user.id: user.calendar}
    if households := {each.user_id for each in lists} - {user.id}:
        calendars |= calendars_of(households)

    def collection(list_id: int | None, owner_id: int, name: str, colour: str) -> Collection:
        slug = f"list-{list_id}" if list_id else "inbox"
        chosen = {}
        if own := choices.get(list_id):
            slug = own.slug or slug
            chosen = own.properties
        calendar = calendars[owner_id]
        return Collection(user, list_id, owner_id, name, _COLOURS[colour], calendar, slug, chosen)

    found = [collection(None, user.id, "Inbox", "grey")]
    names = distinct_names(user, lists)
    for each in lists:
        colour = colour_of(each.id, each.colour)
        found.append(collection(each.id, each.user_id, names[each.id], colour))
    return found
