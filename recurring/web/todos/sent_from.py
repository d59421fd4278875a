"""Reads what a form says of the page that it was sent from: its list, its rows and the fold.

A "fold" is several open repeats of one task shown as one row.
"""

from flask import request

from recurring.todos.views import Row, all_open_rows
from recurring.web.htmx.form_values import id_in, ids_in
from recurring.web.templating.lookups import scope
from recurring.web.todos import by_person
from recurring.web.visitor import now


def older() -> list[int]:
    """Returns the ids of the repeats that the page showed as folded behind the row."""
    return ids_in(request.form.get("older", ""))


def list_id() -> int | None:
    """Returns the list whose page this was sent from, or None for Today."""
    return id_in(request.form.get("in", "")) or None


def section(overdue: bool) -> list[Row]:
    """Returns the referring page's rows: those in the Overdue section, or else all the others."""
    within = scope(list_id())
    rows = all_open_rows(within, overdue)
    if within.only_today:
        return [row for row in by_person.own(rows) if not row.is_snoozed_at(now())]
    return rows
