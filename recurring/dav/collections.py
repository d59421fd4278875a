"""An account's calendars: one for each list that it can see, and the Inbox."""

from datetime import datetime
from typing import NamedTuple
from urllib.parse import quote

import sqlalchemy as sa

from recurring.accounts.access import is_for_some_lists
from recurring.accounts.calendar import Calendar
from recurring.accounts.ownership import visible_to
from recurring.accounts.user import Owner, User
from recurring.i18n import _
from recurring.i18n.alphabet import alphabetical
from recurring.schedule import start_of
from recurring.storage.db import session
from recurring.tasks.task import Task
from recurring.todos.caldav.synced import CLOSED_LISTED_FOR, CalendarChoices
from recurring.todos.list_names import distinct_names
from recurring.todos.lists import TodoList, colour_of
from recurring.todos.todo import STATES, Todo

ROOT = "/dav/"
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

    def closed_since(self, now: datetime) -> datetime:
        """Returns the earliest time at which a to-do that is listed can have been closed."""
        return self.start_of_today(now) - CLOSED_LISTED_FOR

    def holds(self, model: type[Todo] | type[Task]) -> sa.ColumnElement[bool]:
        """Returns an SQL condition for the to-dos or tasks in this calendar."""
        return is_held(model, self.user.id, self.list_id or 0)

    def listed(self, now: datetime) -> list[sa.ColumnElement[bool]]:
        """Returns `listed_since`'s conditions, for this calendar."""
        return [self.holds(Todo) & each for each in listed_since(self.closed_since(now))]


def is_held(
    model: type[Todo] | type[Task],
    user_id: int | sa.ColumnElement[int],
    list_id: int | sa.ColumnElement[int],
) -> sa.ColumnElement[bool]:
    """Returns the condition for the to-dos or tasks in a list of an account's. 0 is the Inbox."""
    # Naming the owner narrows the index. It is read afresh, in case the list was just shared.
    of_the_list = sa.select(TodoList.user_id).where(TodoList.id == list_id).scalar_subquery()
    is_its_owners = model.user_id == sa.func.coalesce(of_the_list, user_id)
    return visible_to(model, user_id) & is_its_owners & (list_number(model) == list_id)


def list_number(model: type[Todo] | type[Task]) -> sa.ColumnElement[int]:
    """Returns SQL for the id of a row's list, with 0 for the Inbox.

    It also keeps the database off the index of lists, by which it would read a list's whole past.
    """
    return sa.func.coalesce(model.list_id, sa.literal_column("0"))


def listed_since(start: datetime | sa.ColumnElement[datetime]) -> list[sa.ColumnElement[bool]]:
    """Returns two SQL conditions: for the open to-dos, and for those closed since `start`.

    They are separate because a query that joined them with OR could not use the index.
    """
    is_closed = Todo.state.in_(_CLOSED_STATES) & Todo.not_deleted()
    return [Todo.is_open(), is_closed & (Todo.closed_at >= start)]


def home_of(user: User) -> str:
    return f"{ROOT}{user.id}/"


# Every request runs these queries. Building them costs more than running them.
_USER = sa.bindparam("user", type_=sa.BigInteger)
_LISTS = (
    sa.select(TodoList, *(getattr(Owner, name) for name in Calendar._fields))
    .join(Owner, Owner.id == TodoList.user_id)
    .where(visible_to(TodoList, _USER))
)
_CHOICES = sa.select(
    CalendarChoices.list_id, CalendarChoices.slug, CalendarChoices.properties
).where(visible_to(CalendarChoices, _USER))


def collections_of(user: User) -> list[Collection]:
    """Returns the Inbox, if the request reaches it, and then the lists by name."""
    rows = session.execute(_LISTS, {"user": user.id}).all()
    lists = sorted((row[0] for row in rows), key=lambda each: alphabetical(each.name))
    calendars = {row[0].user_id: Calendar._make(row[1:]) for row in rows} | {user.id: user.calendar}
    choices = {row.list_id: row for row in session.execute(_CHOICES, {"user": user.id})}

    def collection(list_id: int | None, owner_id: int, name: str, colour: str) -> Collection:
        slug = f"list-{list_id}" if list_id else "inbox"
        chosen = {}
        if own := choices.get(list_id):
            slug = own.slug or slug
            chosen = own.properties
        calendar = calendars[owner_id]
        return Collection(user, list_id, owner_id, name, _COLOURS[colour], calendar, slug, chosen)

    found = []
    if not is_for_some_lists():
        found.append(collection(None, user.id, _("Inbox"), "grey"))
    names = distinct_names(user, lists)
    for each in lists:
        colour = colour_of(each.id, each.colour)
        found.append(collection(each.id, each.user_id, names[each.id], colour))
    return found
