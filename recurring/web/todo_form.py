"""From a to-do's editor, and from its one-click actions, to the changes that they mean."""

from collections.abc import Callable
from datetime import date, timedelta

from recurring.invalid import Invalid
from recurring.schedule.days import monday_of
from recurring.todos.checklist import keeping_ticks
from recurring.todos.fields import TodoFields
from recurring.todos.todo import Todo
from recurring.web.schedule_form import Form


def _due_on(todo: Todo, day: date) -> TodoFields:
    return {"due": f"{day}T{todo.due_time:%H:%M}" if todo.due_time else str(day), "shows_on": None}


# What each says when it is done, and what it changes given the to-do and today.
ACTIONS: dict[str, tuple[str, Callable[[Todo, date], TodoFields]]] = {
    "done": ("Done", lambda _, __: {"state": "done"}),
    "yesterday": (
        "Done yesterday",
        lambda _, today: {"state": "done", "closed_on": today - timedelta(1)},
    ),
    "reopen": ("Reopened", lambda _, __: {"state": "open"}),
    "skip": ("Skipped", lambda _, __: {"state": "skipped"}),
    "today": ("Moved to today", _due_on),
    "tomorrow": ("Moved to tomorrow", lambda todo, today: _due_on(todo, today + timedelta(1))),
    "next_week": (
        "Moved to Monday",
        lambda todo, today: _due_on(todo, monday_of(today) + timedelta(7)),
    ),
    "snooze": ("Snoozed until tomorrow", lambda _, today: {"shows_on": today + timedelta(1)}),
    "flag": ("Flagged", lambda _, __: {"flagged": True}),
    "unflag": ("Unflagged", lambda _, __: {"flagged": False}),
}


def fields_from(form: Form, todo: Todo, today: date) -> TodoFields:
    day, hour = form.get("due_date", ""), form.get("due_time", "")
    fields: TodoFields = {
        "title": form.get("title", ""),
        "notes": form.get("notes", ""),
        "checklist": keeping_ticks(lines_of(form, "checklist"), todo.items),
        "flagged": "flagged" in form,
        "list_id": form.get("list_id", type=int),
        "due": f"{day or today}T{hour}" if hour else day,
        "shows_on": date_in(form, "shows_on"),
    }
    if closed_on := date_in(form, "closed_on"):
        fields["closed_on"] = closed_on
        fields["state"] = "done" if todo.state == "open" else todo.state
    return fields


def lines_of(form: Form, name: str) -> list[str]:
    return [line.strip() for line in form.get(name, "").splitlines() if line.strip()]


def date_in(form: Form, name: str) -> date | None:
    try:
        return date.fromisoformat(form[name]) if form.get(name) else None
    except ValueError:
        raise Invalid(name, "The date must look like 2026-03-09.") from None
