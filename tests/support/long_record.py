"""A café's daily checklist of 20 items, and a quick way to give it a long past."""

import math
from datetime import UTC, date, datetime, time, timedelta

import sqlalchemy as sa

from recurring.tasks.task import Task
from recurring.todos.checklist import Correction, Tick, as_stored, items_in
from recurring.todos.todo import Todo

ITEMS = [
    *(f"Fridge {number}: ___ °C (2 to 7)" for number in range(1, 5)),
    "Freezer: ___ °C (max -18)",
    "Soup: ___ °C (min 63)",
    "Milk batch: ___",
    "Check that every label in the walk-in has a date, and throw out what is past it",
    *("Wash hands", "Fill the soap", "Sanitise the counters", "Flush the coffee machine"),
    *("Empty the bins", "Check for pests", "Mop the floor", "Test the probe", "Clean the slicer"),
    *("Update the allergen sheet", "Count the float", "Unlock the fire exit"),
]


def fill_past(session, task_id, first: date, count: int):
    """Backdates a task that is due at 07:00 UTC, with a done to-do on each of `count` days."""
    task = session.get_one(Task, task_id)
    start = datetime.combine(first, time(7), UTC)
    task.created_at = task.schedule_set_at = start - timedelta(hours=1)
    blank = items_in(task.checklist)
    rows = []
    for number in range(count):
        at = start + timedelta(days=number)
        name = ("Barista", "Cook")[number % 2]
        tick = Tick(name, at + timedelta(minutes=5 + number % 20), task.user_id)
        rows.append(
            {
                "user_id": task.user_id,
                "list_id": task.list_id,
                "task_id": task.id,
                "title": task.title,
                "checklist": as_stored([_filled(item, number, tick) for item in blank]),
                "state": "done",
                "scheduled_for": at,
                "filled_for": at.replace(tzinfo=None),
                "due_date": at.date(),
                "due_time": at.time(),
                "created_at": at,
                "closed_at": tick.at,
                "touched_at": tick.at,
                "closed_by": name,
            }
        )
    session.connection().execute(sa.insert(Todo), rows)


def _filled(item, number, tick):
    item = item._replace(done=True, tick=tick)
    if item.ask is None:
        return item
    item = item._replace(asked=item.text)
    if not item.ask.is_number:
        return item._replace(value=f"L{4000 + number}")
    usual = item.ask.high - 2.5 if item.ask.low is None else item.ask.low + 2.5
    item = item._replace(value=round(usual + 1.5 * math.sin(number * item.id), 1))
    if (item.id, number % 30) == (1, 11):
        return item._replace(value=11.5, note="Moved the cream, and called the fitter", noted=tick)
    if (item.id, number % 30) == (5, 20):
        return item._replace(corrections=(Correction(item._replace(value=19), tick),))
    return item
