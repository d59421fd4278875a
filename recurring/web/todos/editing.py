"""Views for opening and editing a to-do.

A future occurrence opens in the same editor. Changing it "takes" it: its to-do is created ahead of
time.
"""

from typing import Any
from urllib.parse import urlencode

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from recurring.accounts.access import may
from recurring.accounts.members import members_of
from recurring.accounts.ownership import calendar_of, is_shared
from recurring.forecast.preview import Preview, preview_schedule
from recurring.i18n import _
from recurring.invalid import Invalid
from recurring.storage.db import session
from recurring.tasks.task import Task
from recurring.todos.caldav.location import location_of
from recurring.todos.fields import clean_due
from recurring.todos.todo import Todo
from recurring.verbs import todos as verbs
from recurring.verbs.repeating import schedule_for, with_leader_for
from recurring.web.entries import entries_sent, save_entries
from recurring.web.htmx.form_values import date_in
from recurring.web.htmx.once import only_reads
from recurring.web.htmx.replies import refused, way_back
from recurring.web.offline.queued import arrival, may_be_queued
from recurring.web.todos import ordering, row_actions, sent_from
from recurring.web.todos.buttons import answer
from recurring.web.todos.choices import menus_for
from recurring.web.todos.form import controls_for, fields_so_far, merge_of, reminding_of
from recurring.web.todos.later import Later
from recurring.web.todos.picks import Pick, as_they_now_are
from recurring.web.todos.repeat import PASSED_ON, preview_change, repeat_of
from recurring.web.todos.row_actions import Outcome
from recurring.web.todos.saving import Saving
from recurring.web.undo import undoable
from recurring.web.visitor import from_script, me, now
from recurring.wording import Phrase, several

_ACTS_ON_THE_TODO = (
    "do",
    "done_by",
    "move",
    "closed_on",
    "later",
    "later_date",
    "later_time",
)

# A change to one of these is rarely meant for one day, so "Future ones too" is preselected for it.
_LASTING = ("list_id", "tags", "remind_before", "nag_every", "points", "needs_every_item")

routes = Blueprint("todos", __name__)


@routes.get("/todos/<int:id>")
@routes.get("/tasks/<int:id>/at/<int:at>")
def edit(id: int, at: int | None = None, **values: Any) -> str:
    """Renders an opened to-do: as a fragment for the sheet, or else as a whole page."""
    pick = Pick(id, at)
    todo = pick.look()
    repeat = repeat_of(todo)
    sent = request.form if request.method == "POST" else None
    if "folded" in request.args and todo.id:
        older = verbs.older_in_its_fold(me(), todo, now())
    else:
        older = sent_from.older()
    in_sheet = from_script() and not _is_its_own_page_asking()
    inner = "todos/_editor.html" if may(me(), "write", todo) else "todos/_card.html"
    members = members_of(todo.list_id) if is_shared(todo) else []
    return render_template(
        inner if in_sheet else "todos/edit.html",
        inner=inner,
        todo=todo,
        url=pick.url,
        in_sheet=in_sheet,
        repeat=repeat,
        passed_on=[*sorted(PASSED_ON), "ask_label"],
        lasting=_LASTING,
        older=older,
        merge=merge_of(todo, repeat, sent),
        choices=menus_for(todo, members),
        location=location_of(todo),
        saved=controls_for(todo, repeat),
        members=members,
        its_today=calendar_of(todo).today(now()),
        later=Later(todo, repeat.task),
        **reminding_of(todo, sent),
        **values,
    )


@routes.post("/todos/<int:id>")
@routes.post("/tasks/<int:id>/at/<int:at>")
def update(id: int, at: int | None = None) -> ResponseReturnValue:
    """Saves what was typed and then does what the pressed button says, so no typing is lost."""
    pick = Pick(id, at)
    form = request.form
    try:
        if form.get("do") == "delete":
            return answer(row_actions.act([pick._replace(older=sent_from.older())], "delete"))
        is_pressed = any(form.get(name, "").strip() for name in _ACTS_ON_THE_TODO)
        needs_the_todo = is_pressed or bool(entries_sent())
        saving = Saving(pick, form, sent_from.older(), needs_the_todo)
        # These go first, since the form's own edit of the checklist could reword their items.
        entered = save_entries(saving.todo)
        saved = saving.save_fields()
        started = saving.start_repeating()
        pressed = _press(saving.todo, saving.repeat.task)
        repeated = started or saving.change_repeating()
    except Invalid as error:
        return refused(error, edit, id, at)
    if repeated and not saving.could_be_for_future_ones:
        saved = None
    if pressed.held_id:
        said = several(saved, repeated, pressed.why_not)
        return undoable(said, _own_page(pick), otherwise=pressed.why_not)
    if first := pressed.said or entered:
        said = several(first, saved if saving.could_be_for_future_ones else None, repeated)
        return undoable(said, _where_next(pick, pressed), fold_left=pressed.fold_left)
    # The button's action changed nothing, but the edited fields may still have been saved.
    said = several(saved, repeated, pressed.why_not)
    return undoable(said, _where_next(pick, pressed), otherwise=pressed.why_not)


@routes.post("/todos/<int:id>/repeat/preview")
@routes.post("/tasks/<int:id>/at/<int:at>/repeat/preview")
@only_reads
def preview_repeat(id: int, at: int | None = None) -> str:
    todo = Pick(id, at).look()
    repeat = repeat_of(todo)
    text = request.form.get("repeat", "").strip()
    values: dict[str, Any] = {}
    try:
        if text and repeat.can_change:
            values["preview"] = _preview(todo, repeat.task, text)
    except Invalid as error:
        values["problem"] = error.message
    return render_template("tasks/_preview.html", **values)


@routes.post("/todos/<int:id>/reminders/preview")
@routes.post("/tasks/<int:id>/at/<int:at>/reminders/preview")
@only_reads
def preview_reminders(id: int, at: int | None = None) -> str:
    return render_template("todos/_reminds.html", **reminding_of(Pick(id, at).look(), request.form))


@routes.get("/todos/<int:id>/items")
@routes.get("/tasks/<int:id>/at/<int:at>/items")
def items(id: int, at: int | None = None) -> str:
    """Renders an opened to-do's checklist on its own, which leaves any typing around it alone."""
    pick = Pick(id, at)
    return render_template("todos/_items.html", todo=pick.look(), url=pick.url)


@routes.post("/todos/<int:id>/items")
@routes.post("/tasks/<int:id>/at/<int:at>/items")
@may_be_queued
def tick_item(id: int, at: int | None = None) -> ResponseReturnValue:
    try:
        [pick] = as_they_now_are([Pick(id, at)])
        return undoable(save_entries(pick.take() if entries_sent() else pick.look()))
    except Invalid as error:
        if arrival():
            raise
        if "." in error.field and not from_script():
            return refused(error, _items_by_themselves, pick)
        session.rollback()
        return undoable(None, otherwise=error.message)


def _items_by_themselves(pick: Pick, **values: Any) -> str:
    return render_template("todos/items.html", todo=pick.look(), url=pick.url, **values)


def _is_its_own_page_asking() -> bool:
    """Says whether the to-do is open as a whole page, which asks for its changed parts."""
    if request.method != "GET":
        return False
    return (request.referrer or "").partition("?")[0].endswith(request.path)


def _where_next(pick: Pick, pressed: Outcome) -> str:
    """Returns the to-do's own page after an item was entered there, or else "" to go back."""
    if from_script() and not request.form.keys() & {"tick", "untick"}:
        return ""
    return _own_page(pick) if entries_sent() and not pressed.said else ""


def _own_page(pick: Pick) -> str:
    query = {"back": way_back(), "in": request.form.get("in", "")}
    return f"{pick.url}?{urlencode(query)}"


def _preview(todo: Todo, task: Task | None, text: str) -> Preview:
    if task:
        return preview_change(task, text)
    due = fields_so_far(request.form, todo).get("due", todo.due)
    calendar = calendar_of(todo)
    schedule = schedule_for(text, *clean_due(calendar, due), calendar.place(), now())
    schedule = with_leader_for(me(), schedule, todo)
    return preview_schedule(schedule, calendar, now(), 3, todo=todo)


def _press(todo: Todo, task: Task | None) -> Outcome:
    """Does what the button that sent the form says, if that is more than to save."""
    form = request.form
    name = form.get("do")
    later = form.get("later")
    closed_on = date_in(form, "closed_on")
    if closed_on and later:
        raise Invalid("closed_on", _("Clear this day, or else press Done, Skip or Save."))
    if form.get("done_by"):
        pick = Pick(todo.id, older=sent_from.older())
        return row_actions.mark_done_by([pick], form.get("done_by", 0, type=int), closed_on)
    if closed_on and not name:
        if todo.state != "open":
            verbs.edit(me(), todo, now(), closed_on=closed_on)
            return Outcome(Phrase("change.saved_todo", title=todo.title))
        name = "done"
    if name:
        return row_actions.act([Pick(todo.id, older=sent_from.older())], name, closed_on)
    if "move" in form:
        return ordering.step(todo, down=form["move"] == "down")
    if later or form.get("later_date") or form.get("later_time", "").strip():
        return Later(todo, task, sent_from.older()).choose(later or "pick", form)
    return Outcome()
