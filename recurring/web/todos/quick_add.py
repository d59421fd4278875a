"""Quick add: one typed line becomes a to-do or a task, with a preview as it is typed."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue

from recurring.forecast.preview import preview_schedule
from recurring.invalid import Invalid
from recurring.tasks.task import Task
from recurring.todos.list_names import WhichList
from recurring.todos.lists import calendar_for
from recurring.verbs.quick_add import likely_readings, quick_add, read_line
from recurring.web.htmx.once import only_reads
from recurring.web.htmx.replies import refused
from recurring.web.lists import pages as list_pages
from recurring.web.todos import days
from recurring.web.undo import undoable
from recurring.web.visitor import from_script, me, now
from recurring.wording import Phrase

routes = Blueprint("quick_add", __name__, url_prefix="/add")


@routes.post("")
def add() -> ResponseReturnValue:
    form = request.form
    text = form.get("reading") or form.get("text", "")
    list_id = form.get("list_id", type=int)
    meant = form.get("meant", type=int)
    is_plain = "plain" in form
    try:
        made = quick_add(me(), text, now(), is_plain, list_id, meant, form.get("tag", ""))
    except Invalid as error:
        return _refused(error, text, list_id, meant)
    what = Phrase("what.title", title=made.title)
    if meant and made.list_id == meant:
        what = Phrase("what.title_to_list", title=made.title, list_id=meant)
    if isinstance(made, Task):
        return undoable(Phrase("change.added_task", what=what, task_id=made.id))
    if not is_plain and read_line(me(), text, now(), list_id, meant=meant).doubt:
        return undoable(Phrase("change.added_as_text", what=what))
    if made.due_date:
        return undoable(Phrase("change.added_todo_due", what=what, day=str(made.due_date)))
    return undoable(Phrase("change.added_todo", what=what))


def _refused(error: Invalid, text: str, list_id: int | None, meant: int | None) -> Response:
    """Responds to a rejected line, suggesting interpretations and lists the user may have meant."""
    offers = {
        "readings": likely_readings(me(), text, now(), list_id, meant),
        "list_choices": _list_choices(error),
        "meant": meant,
    }
    if from_script():
        template = "todos/_quick_preview.html"
        return refused(error, render_template, template, problem=error.message, **offers)
    page = partial(list_pages.show, list_id) if list_id and error.field != "list_id" else days.today
    return refused(Invalid("text", error.message), page, **offers)


def _list_choices(error: Invalid) -> dict[int, str]:
    return error.choices if isinstance(error, WhichList) else {}


@routes.post("/preview")
@only_reads
def live_preview() -> str:
    text = request.form.get("text", "")
    within = request.form.get("list_id", type=int)
    values: dict[str, Any] = {"readings": likely_readings(me(), text, now(), within)}
    try:
        if text.strip():
            line = read_line(me(), text, now(), within)
            values["line"] = line
            values["pieces"] = _pieces(text.strip(), line.understood)
            calendar = calendar_for(me(), line.list_id or within)
            values["preview"] = line.schedule and preview_schedule(
                line.schedule, calendar, now(), 3, line=line
            )
    except Invalid as error:
        values["problem"] = error.message
        values["list_choices"] = _list_choices(error)
    return render_template("todos/_quick_preview.html", **values)


def _pieces(text: str, understood: Sequence[tuple[int, int]]) -> Iterator[tuple[str, bool]]:
    """Yields (piece, is_parsed) for highlighting. Parsed pieces are not part of the title."""
    at = 0
    for start, end in understood:
        yield text[at:start], False
        yield text[max(at, start) : end], True
        at = max(at, end)
    yield text[at:], False
