"""Views for editing to-dos.

A future occurrence opens in the same editor. Changing it "takes" it: its to-do is created ahead of
time. A "fold" is several open repeats of one task shown as one row, and the form's `older` field
lists the ids of the repeats hidden behind that row.
"""

from datetime import date
from typing import Any

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from recurring.accounts.members import members_of
from recurring.accounts.ownership import calendar_of, find, is_shared, visible
from recurring.forecast.forecast import Forecast
from recurring.forecast.preview import preview_schedule
from recurring.invalid import Invalid
from recurring.storage.db import session
from recurring.tasks.task import Task
from recurring.todos.caldav.location import location_of
from recurring.todos.fields import TodoFields, clean_due
from recurring.todos.lists import lists_of
from recurring.todos.todo import Todo, due_text, is_showing
from recurring.todos.views import Row, all_open_rows
from recurring.verbs import todos as verbs
from recurring.verbs.repeating import repeat, schedule_for, with_leader_for
from recurring.web.htmx.form_values import date_in, ids_in
from recurring.web.htmx.once import only_reads
from recurring.web.htmx.replies import refused
from recurring.web.templating.lookups import scope
from recurring.web.todos import by_person, row_actions
from recurring.web.todos.form import controls_for, fields_from, merge_of, reminding_of
from recurring.web.todos.picks import Pick
from recurring.web.todos.row_actions import Outcome
from recurring.web.undo import undoable
from recurring.web.visitor import from_script, me, now
from recurring.wording import Phrase, several

routes = Blueprint("todos", __name__)


@routes.get("/todos/<int:id>")
@routes.get("/tasks/<int:id>/at/<int:at>")
def edit(id: int, at: int | None = None, **values: Any) -> str:
    """Renders the editor: as a fragment for the dialog if htmx asks, or else as a full page."""
    todo = Pick(id, at).look()
    sent = request.form if request.method == "POST" else None
    is_folded = "folded" in request.args and todo.id
    its_today = calendar_of(todo).today(now())
    return render_template(
        "todos/_editor.html" if from_script() else "todos/edit.html",
        todo=todo,
        url=Pick(id, at).url,
        task=session.scalar(visible(Task, me()).where(Task.id == todo.task_id)),
        older=verbs.older_in_its_fold(me(), todo, now()) if is_folded else _older(),
        merge=merge_of(todo, sent),
        lists=lists_of(me()),
        location=location_of(todo),
        saved=controls_for(todo),
        members=members_of(todo.list_id) if is_shared(todo) else [],
        its_today=its_today,
        is_showing=is_showing(todo, its_today),
        **reminding_of(todo, sent),
        can_snooze_to_evening=row_actions.this_evening() > now(),
        **values,
    )


@routes.post("/todos/<int:id>")
@routes.post("/tasks/<int:id>/at/<int:at>")
def update(id: int, at: int | None = None) -> ResponseReturnValue:
    """Saves the editor's fields and then runs the pressed button's action, so no edits are lost."""
    pick = Pick(id, at)
    form = request.form
    try:
        if form.get("do") == "delete":
            return _answer(row_actions.act([pick._replace(older=_older())], "delete"))
        asks_more = any(
            form.get(name, "").strip() for name in ("do", "move", "repeat", "closed_on")
        )
        if not (asks_more or _typed(pick.look())):
            return undoable(None)
        todo = pick.take()
        saved = _save(todo)
        repeated = _repeat(todo)
        pressed = _press(todo)
    except Invalid as error:
        return refused(error, edit, id, at)
    if pressed is None:
        return undoable(repeated or saved)
    if pressed.said:
        return undoable(several(pressed.said, repeated), fold_left=pressed.fold_left)
    # The button's action changed nothing, but the edited fields may still have been saved.
    return undoable(several(repeated or saved, pressed.why_not), otherwise=pressed.why_not)


@routes.post("/todos/<int:id>/repeat/preview")
@only_reads
def preview_repeat(id: int) -> str:
    values: dict[str, Any] = {}
    try:
        todo = find(Todo, me(), id)
        if text := request.form.get("repeat", "").strip():
            due = _typed(todo).get("due", todo.due)
            calendar = calendar_of(todo)
            schedule = schedule_for(text, *clean_due(calendar, due), calendar.place(), now())
            schedule = with_leader_for(me(), schedule, todo)
            values["preview"] = preview_schedule(schedule, calendar, now(), 3, todo=todo)
    except Invalid as error:
        values["problem"] = error.message
    return render_template("tasks/_preview.html", **values)


@routes.post("/todos/<int:id>/reminders/preview")
@routes.post("/tasks/<int:id>/at/<int:at>/reminders/preview")
@only_reads
def preview_reminders(id: int, at: int | None = None) -> str:
    return render_template("todos/_reminds.html", **reminding_of(Pick(id, at).look(), request.form))


@routes.post("/todos/<int:id>/act")
@routes.post("/tasks/<int:id>/at/<int:at>/act")
def act(id: int, at: int | None = None) -> ResponseReturnValue:
    return _answer(row_actions.act([Pick(id, at, _older())], request.form.get("do", "")))


@routes.post("/todos/act")
def act_on_each() -> ResponseReturnValue:
    chosen = [Pick.read(each) for each in request.form.getlist("pick")]
    return _answer(row_actions.act(chosen, request.form.get("do", "")))


@routes.post("/todos/overdue")
def move_overdue() -> ResponseReturnValue:
    """Moves every overdue row on the referring page to today."""
    rows = _section(overdue=True)
    if not rows:
        return undoable(None, otherwise="Nothing is overdue.")
    return _answer(row_actions.act([Pick(row.id, older=row.older) for row in rows], "today"))


@routes.post("/todos/<int:id>/items")
def tick_item(id: int) -> ResponseReturnValue:
    todo = find(Todo, me(), id)
    done = "tick" in request.form
    item_id = request.form.get("tick" if done else "untick", 0, type=int)
    try:
        verbs.tick_item(me(), todo, item_id, done, now())
    except Invalid as error:
        return undoable(None, otherwise=error.message)
    ticked = sum(item.done for item in todo.items)
    return undoable(Phrase("change.ticked", ticked=ticked, total=len(todo.items)))


@routes.post("/todos/<int:id>/<any(before, after):side>/<int:other>")
def move(id: int, side: str, other: int) -> ResponseReturnValue:
    todo = find(Todo, me(), id)
    verbs.move_beside(me(), todo, find(Todo, me(), other), after=side == "after", now=now())
    return undoable(Phrase("change.moved", title=todo.title))


@routes.post("/todos/<int:id>/done_all")
def done_all(id: int) -> ResponseReturnValue:
    ids = verbs.close_each(me(), [find(Todo, me(), id).id, *_older()], "done", now())
    return undoable(Phrase("change.marked_done", count=len(ids)))


@routes.post("/todos/<int:id>/skip_older")
def skip_older(id: int) -> ResponseReturnValue:
    find(Todo, me(), id)
    ids = verbs.close_each(me(), _older(), "skipped", now())
    return undoable(Phrase("change.skipped_older", count=len(ids)))


def _typed(todo: Todo) -> TodoFields:
    """Returns the fields that the person changed in the editor."""
    return fields_from(request.form, todo, calendar_of(todo).today(now()))


def _save(todo: Todo) -> Phrase | None:
    """Saves the edited fields and returns the message to show.

    A new due date or snooze also applies to the older repeats in the to-do's fold.
    """
    was_snoozed = todo.shows_on is not None and todo.shows_on > calendar_of(todo).today(now())
    verbs.lock_todo(me(), todo)
    typed = _typed(todo)
    was_due = todo.due_date
    id = todo.id

    def fields_for(each: Todo) -> TodoFields:
        return typed if each.id == id else _for_an_older(each, typed, was_due)

    older = _older() if typed.keys() & {"due", "shows_on", "snoozed_until"} else []
    verbs.edit_each(me(), [id], now(), fields_for, older)
    is_cleared = was_snoozed and not todo.shows_on and request.form.get("shows_on")
    saved = Phrase("change.saved_todo", title=todo.title)
    if is_cleared:
        return several(saved, Phrase("change.snooze_cleared"))
    return saved


def _repeat(todo: Todo) -> Phrase | None:
    """Turns the to-do into a task if a schedule was typed, and returns the message to show."""
    text = request.form.get("repeat", "").strip()
    if not text:
        return None
    task = repeat(me(), todo, text, now())
    coming = Forecast.of(task, now()).first(1)
    repeats = Phrase("change.repeats", title=todo.title, task_id=task.id)
    if coming:
        return several(repeats, Phrase("change.repeats_next", day=str(coming[0].day)))
    return repeats


def _press(todo: Todo) -> Outcome | None:
    """Runs the action of the button that submitted the editor, if it does more than save."""
    form = request.form
    name = form.get("do")
    closed_on = date_in(form, "closed_on")
    if closed_on and not name:
        if todo.state != "open":
            verbs.edit(me(), todo, now(), closed_on=closed_on)
            return None
        name = "done"
    if name:
        return row_actions.act([Pick(todo.id, older=_older())], name, closed_on)
    if "move" in form:
        return _step(todo, down=form["move"] == "down")
    return None


def _for_an_older(todo: Todo, typed: TodoFields, was_due: date | None) -> TodoFields:
    """Returns the edits for an older repeat in the fold. It keeps its own time of day."""
    fields = TodoFields()
    day = clean_due(calendar_of(todo), typed["due"])[0] if "due" in typed else was_due
    if day != was_due:
        fields["due"] = due_text(day, todo.due_time)
    if "shows_on" in typed:
        fields["shows_on"] = typed["shows_on"]
    if "snoozed_until" in typed:
        fields["snoozed_until"] = typed["snoozed_until"]
    return fields if todo.state == "open" else {}


def _step(todo: Todo, down: bool) -> Outcome:
    """Moves the to-do one row up or down on the referring page, unless it cannot go further."""
    ids = [row.id for row in _section(overdue=False)]
    if todo.id not in ids:
        return Outcome()
    place = ids.index(todo.id) + (1 if down else -1)
    if not 0 <= place < len(ids):
        return Outcome()
    verbs.move_beside(me(), todo, find(Todo, me(), ids[place]), down, now())
    return Outcome(Phrase("change.moved", title=todo.title))


def _section(overdue: bool) -> list[Row]:
    """Returns the referring page's rows: those in the Overdue section, or else all the others."""
    within = scope(_list_id())
    rows = all_open_rows(within, overdue)
    if within.only_today:
        return [row for row in by_person.own(rows) if not row.is_snoozed_at(now())]
    return rows


def _answer(outcome: Outcome) -> ResponseReturnValue:
    return undoable(outcome.said, otherwise=outcome.why_not, fold_left=outcome.fold_left)


def _older() -> list[int]:
    """Returns the ids of the repeats that the page showed as folded behind the row."""
    return ids_in(request.form.get("older", ""))


def _list_id() -> int | None:
    """Returns the list whose page this was sent from, or None for Today."""
    return next(iter(ids_in(request.form.get("in", ""))), None) or None
