"""Which controls a page draws for a member who may only tick.

Whether a list can be written comes with the sidebar's lists, so it costs no query.
"""

from flask import Flask

from recurring.accounts.access import grant_of
from recurring.accounts.calendar import Calendar
from recurring.forecast.upcoming import Coming
from recurring.todos.checklist import Item
from recurring.todos.ticking import is_theirs_to_mend, may_add_note, may_change_item
from recurring.todos.todo import Todo
from recurring.todos.views import Row
from recurring.web.templating.lookups import listed, opened_todo
from recurring.web.visitor import me, now


def install(app: Flask) -> None:
    app.jinja_env.globals.update(
        only_ticks=only_ticks,
        only_action=only_action,
        writable=writable,
        may_check=may_check,
        may_note=may_note,
    )


def only_ticks(list_id: int | None) -> bool:
    """Says whether the reader may only tick in this list."""
    lists = listed()
    return list_id in lists and lists[list_id].only_ticks


def writable(rows: list[Row]) -> list[Row]:
    """Returns the rows that the reader may do more to than tick."""
    ticked_only = set(filter(only_ticks, {row.list_id for row in rows}))
    return [row for row in rows if row.list_id not in ticked_only]


def only_action(item: Todo | Row | Coming) -> str | None:
    """Returns the one thing that the reader may do to a row: "done", "reopen" or "nothing".

    Returns None if they may do anything. "reopen" ends at the list's midnight, at which
    every page's tag ends too.
    """
    if item.list_id is None or not only_ticks(item.list_id):
        return None
    if isinstance(item, Coming) or item.state == "open" or item.has_lapsed:
        return "done"
    calendar = Calendar(listed()[item.list_id].zone or me().zone)
    return "reopen" if is_theirs_to_mend(me(), item, calendar, now()) else "nothing"


def may_check(todo: Todo | Row, item: Item) -> bool:
    """Says whether the reader may check this item of an opened to-do or, if checked, uncheck it."""
    return _may_write(todo) or may_change_item(me(), _whole(todo), item, now())


def may_note(todo: Todo | Row, item: Item) -> bool:
    """Says whether the reader may write the note on this item of an opened to-do."""
    return _may_write(todo) or may_add_note(me(), _whole(todo), item, now())


def _may_write(todo: Todo | Row) -> bool:
    # A link has no sidebar, and less access than its maker.
    return not (grant_of(me()).is_limited or only_ticks(todo.list_id))


def _whole(todo: Todo | Row) -> Todo:
    return todo if isinstance(todo, Todo) else opened_todo(todo.id)
