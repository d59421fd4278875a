"""What templates look up as they draw: lists, counts, notices, and opened notes."""

from collections.abc import Mapping
from itertools import takewhile
from urllib.parse import urlsplit

from flask import Flask, g

from recurring.accounts.absences import LeftBehind, left_behind
from recurring.accounts.credentials.list_invitations import (
    WholeInvitation,
    invitations_addressed_to,
)
from recurring.accounts.members import names_of
from recurring.accounts.ownership import find_each, is_shared, visible
from recurring.accounts.people import Person, people_seen_by, stranger
from recurring.invalid import Missing
from recurring.storage.db import session
from recurring.tasks.leader_titles import leader_of
from recurring.tasks.task import IN_TROUBLE, Task
from recurring.todos import views
from recurring.todos.checklist import Item
from recurring.todos.checklist.ticks import TickReader
from recurring.todos.points.units import points_in_words
from recurring.todos.scope import Listed, Scope
from recurring.todos.scope import listed as all_listed
from recurring.todos.todo import Todo
from recurring.web.htmx.form_values import ids_in
from recurring.web.htmx.parts import opened
from recurring.web.htmx.polls import state_at_start
from recurring.web.htmx.replies import here, query_here
from recurring.web.visitor import at_a_glance, me, now


def install(app: Flask) -> None:
    app.jinja_env.filters["points"] = points_in_words
    app.jinja_env.filters["name_of"] = name_of
    app.jinja_env.globals.update(
        failing=failing,
        invitations_received=invitations_received,
        is_someone_else=is_someone_else,
        days_left_behind=days_left_behind,
        listed=listed,
        notes_of=notes_of,
        notices_among=notices_among,
        rows_today=rows_today,
        scope=scope,
        overdue=overdue,
        name_of=name_of,
        person_of=person_of,
        points_name_of=points_name_of,
        items_of=items_of,
        leader_of=leader_of,
    )


def listed() -> dict[int, Listed]:
    """Returns the current user's lists by id, cached for the request."""
    if "listed" not in g:
        g.listed = all_listed(me()) if at_a_glance().has_lists else {}
    found: dict[int, Listed] = g.listed
    return found


def points_name_of(list_id: int | None) -> str | None:
    """Returns what a list calls its points, or None if it has no name for them."""
    return listed()[list_id].points_name if list_id in listed() else None


def scope(list_id: int | None = None) -> Scope:
    """Returns the Scope that selects the to-dos for Today, or for a list's page.

    The `who` query parameter is "mine" (the default for Today) or "everyone" (the default for a
    list, and for Upcoming, where a family plans together).
    """
    scopes: dict[int | None, Scope] = g.setdefault("scopes", {})
    if list_id not in scopes:
        usual = "everyone" if list_id or urlsplit(here()).path == "/upcoming" else "mine"
        everyone = query_here().get("who", usual) == "everyone"
        found = Scope.of(me(), now(), listed())
        scopes[list_id] = found._replace(list_id=list_id, everyone=everyone, only_today=not list_id)
    return scopes[list_id]


def notices_among(rows: list[views.Row]) -> list[views.Row]:
    return [row for row in rows if row.notice]


def overdue(rows: list[views.Row]) -> list[views.Row]:
    """Returns the overdue rows, which come first on a page, after its notices."""
    within = scope()

    def is_overdue(row: views.Row) -> bool:
        if row.flexible or not row.due_date:
            return False
        return row.due_date < within.day_in(row.list_id)

    return list(takewhile(is_overdue, rows))


def people() -> Mapping[int, Person]:
    """Returns the people in the current user's lists by member id, read once a request."""
    if "people" not in g:
        g.people = people_seen_by(me().id)
    found: Mapping[int, Person] = g.people
    return found


def person_of(member_id: int, name: str) -> Person:
    return people().get(member_id) or stranger(member_id, name)


def name_of(member_id: int) -> str:
    """Returns a member's name. Access is not checked, so `member_id` must be from a visible row."""
    names: dict[int | None, str] = g.setdefault("member_names", {})
    if member_id not in names:
        names.update(names_of([member_id, *people()]))
    return names[member_id]


def items_of(row: views.Row) -> list[Item]:
    """Returns a row's checklist items, keeping `tick` (who and when) only where it is displayed.

    A shared to-do shows who made every tick. A private to-do shows only ticks made by someone else,
    and those of its readings. Items that were removed with a reading come last.
    """
    reader: TickReader = g.setdefault("tick_reader", TickReader(me()))
    items = reader.all_items_in(row.checklist)
    if not any(item.tick for item in items) or is_shared(opened_todo(row.id)):
        return items
    return [item if _says_who_in_private(item) else item._replace(tick=None) for item in items]


def _says_who_in_private(item: Item) -> bool:
    return bool(item.ask or (item.tick and is_someone_else(item.tick.by)))


def is_someone_else(name: str | None) -> bool:
    """Returns whether `name` belongs to someone other than the current user.

    A private to-do may once have been shared, so another person may have ticked it.
    """
    return name is not None and not me().has_had_name(name)


def failing() -> dict[int, Task]:
    """Returns the user's failing and stopped tasks by id, for rendering their notices."""
    if "failing" not in g:
        in_trouble = visible(Task, me()).where(IN_TROUBLE)
        g.failing = {each.id: each for each in session.scalars(in_trouble)}
    found: dict[int, Task] = g.failing
    return found


def invitations_received() -> list[WholeInvitation]:
    """Returns the invitations that await an answer. Only someone who shares a list gets any."""
    # A page has a state for its tag only if its account has no invitation.
    if state_at_start() or not scope().shares:
        return []
    return invitations_addressed_to(me().id, now())


def days_left_behind() -> LeftBehind | None:
    """Returns the vacation of others that the user has yet to join or decline, if there is one."""
    if not scope().shares:
        return None
    household_ids = [each.user_id for each in listed().values() if each.user_id != me().id]
    return left_behind(me(), household_ids, me().calendar.today(now()))


def notes_of(id: int) -> str:
    return opened_todo(id).notes


def read_together(ids: list[int]) -> None:
    """Notes more rows whose insides are about to be drawn, so that one query reads them all."""
    g.rows_to_open = ids


def opened_todo(id: int) -> Todo:
    """Returns the to-do of a row that is open. One query reads those of all the open rows."""
    todos: dict[int, Todo] = g.setdefault("opened_todos", {})
    if id not in todos:
        ids = ids_in(",".join(each.removeprefix("inside-") for each in opened()))
        ids += g.pop("rows_to_open", [])
        todos.update(find_each(Todo, me(), [id, *ids]))
    if id not in todos:
        raise Missing
    return todos[id]


def rows_today() -> int:
    """Returns the count beside Today in the sidebar, reusing the Today view's count if set."""
    if "rows_today" in g:
        return int(g.rows_today)
    return views.count_rows(scope()._replace(everyone=False))
