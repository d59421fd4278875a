from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from recurring.engine.preview import preview_schedule
from recurring.invalid import Invalid
from recurring.tasks.description import describe
from recurring.tasks.task import Task
from recurring.todos.lists import calendar_for
from recurring.verbs.quick_add import likely_readings, quick_add, read_line
from recurring.web import days, lists
from recurring.web.once import only_reads
from recurring.web.replies import quoted, refused
from recurring.web.undo import undoable
from recurring.web.visitor import from_script, me, now
from recurring.web.wording import day_name

routes = Blueprint("quick_add", __name__, url_prefix="/add")


@routes.post("")
def add() -> ResponseReturnValue:
    text, list_id = (
        request.form.get("reading") or request.form.get("text", ""),
        request.form.get("list_id", type=int),
    )
    try:
        made = quick_add(me(), text, now(), "plain" in request.form, list_id)
    except Invalid as error:
        if from_script():
            return refused(
                error,
                render_template,
                "todos/_quick_preview.html",
                problem=error.message,
                readings=likely_readings(me(), text, now(), list_id),
            )
        page = partial(lists.show, list_id) if list_id and error.field != "list_id" else days.today
        return refused(Invalid("text", error.message), page)
    if isinstance(made, Task):
        said = f"Added {quoted(made.title)}: {describe(made, me())[:120]}."
        return undoable(said)
    if "plain" not in request.form and read_line(me(), text, now(), list_id).doubt:
        said = f"Added {quoted(made.title)} as plain text: it does not repeat."
        return undoable(f"No schedule was understood. {said}")
    due = f", due {day_name(made.due_date)}" if made.due_date else ""
    return undoable(f"Added {quoted(made.title)}{due}.")


@routes.post("/preview")
@only_reads
def live_preview() -> str:
    text, within = request.form.get("text", ""), request.form.get("list_id", type=int)
    values: dict[str, Any] = {"readings": likely_readings(me(), text, now(), within)}
    try:
        if text.strip():
            values["line"] = line = read_line(me(), text, now(), within)
            values["pieces"] = _pieces(text.strip(), line.understood)
            calendar = calendar_for(me(), line.list_id or within)
            values["preview"] = line.schedule and preview_schedule(
                line.schedule, calendar, now(), 3, line=line
            )
    except Invalid as error:
        values["problem"] = error.message
    return render_template("todos/_quick_preview.html", **values)


def _pieces(text: str, understood: Sequence[tuple[int, int]]) -> Iterator[tuple[str, bool]]:
    at = 0
    for start, end in understood:
        yield text[at:start], False
        yield text[max(at, start) : end], True
        at = max(at, end)
    yield text[at:], False
