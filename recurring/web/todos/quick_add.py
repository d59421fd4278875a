"""Quick add: each typed line becomes a to-do or a task, with a preview as it is typed."""

import json
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue

from recurring.accounts.ownership import find
from recurring.forecast.preview import Preview
from recurring.i18n import _
from recurring.invalid import Invalid, WhichOne
from recurring.storage.db import session
from recurring.todos.lists import TodoList
from recurring.todos.todo import Todo
from recurring.transfer.formats.crontab.reading import is_crontab
from recurring.verbs.quick_add.answers import Answer, Answers, about_line
from recurring.verbs.quick_add.completions import completions
from recurring.verbs.quick_add.confirming import confirmation
from recurring.verbs.quick_add.entries import (
    Entry,
    NotAdded,
    Typed,
    choices_for,
    preview_of,
    quick_add,
    read_entries,
)
from recurring.verbs.quick_add.reading import Untitled
from recurring.verbs.quick_add.rewrites import rewrites_of
from recurring.verbs.quick_add.vacation import vacation_in
from recurring.web.htmx.once import only_reads
from recurring.web.htmx.replies import refused
from recurring.web.lists import pages as list_pages
from recurring.web.offline.queued import acted_at, arrival, may_be_queued
from recurring.web.templating.controls import only_ticks
from recurring.web.templating.lookups import listed
from recurring.web.todos import days, upcoming
from recurring.web.undo import undoable
from recurring.web.visitor import from_script, me, now

routes = Blueprint("quick_add", __name__, url_prefix="/add")

_PREVIEW = "todos/_quick_preview.html"


class _Shown(NamedTuple):
    """An entry, with all that the preview shows of it."""

    entry: Entry
    pieces: list[tuple[str, bool]]
    preview: Preview | None
    choices: dict[Answer, str]
    is_which_one: bool
    is_untitled: bool
    as_plain: Answer
    as_typed: Answer | None
    """Takes back how the person said to read the line. None if they have said nothing."""


@routes.post("")
@may_be_queued
def add() -> ResponseReturnValue:
    try:
        typed = _typed()
        if "look" in request.form:
            # One of several lines has been answered. The person sees the result before adding.
            return _not_added(Invalid("text", ""), typed, read_entries(me(), typed, now()))
        entries = quick_add(me(), typed, now())
    except NotAdded as error:
        # Lines before the one that failed have been written, and must not affect the preview.
        session.rollback()
        return _not_added(error, typed, error.entries)
    except Invalid as error:
        return _refused(error, problem=error.message)
    if (queued := arrival()) and isinstance(entries[0].made[0], Todo):
        queued.todo_id = entries[0].made[0].id
    return undoable(confirmation(typed, entries))


@routes.post("/preview")
@only_reads
def live_preview() -> str:
    if not request.form.get("text", "").strip():
        return ""
    try:
        typed = _typed()
        values = _previewed(typed, read_entries(me(), typed, now()))
    except Invalid as error:
        values = {"problem": error.message}
    return render_template(_PREVIEW, **values)


@routes.get("/completions")
def to_complete() -> Response:
    """Responds with all that the box can complete, so that no keystroke waits for the server."""
    list_id = request.args.get("list_id", type=int)
    in_view = None if list_id is None else find(TodoList, me(), list_id)
    # `jsonify` would write the items one by one, as it does for the API's long pages.
    text = json.dumps(completions(me(), in_view, now()), separators=(",", ":"))
    return Response(text, mimetype="application/json")


def _typed() -> Typed:
    form = request.form
    return Typed(
        form.get("text", ""),
        form.get("list_id", type=int),
        form.get("tag", ""),
        Answers([each for each in form.getlist("answer") + form.getlist("look") if each]),
        is_plain="plain" in form,
        if_unsure=form.get("if_unsure", "ask"),
        day=upcoming.day_in(form, "day"),
        at=acted_at(),
    )


def _not_added(error: Invalid, typed: Typed, entries: list[Entry]) -> Response:
    """Responds with the text still in the box, and each line's reading or question below it."""
    try:
        return _refused(error, **_previewed(typed, entries))
    except Invalid as other:
        return _refused(other, problem=other.message)


def _refused(error: Invalid, **values: Any) -> Response:
    if from_script():
        return refused(error, render_template, _PREVIEW, **values)
    list_id = request.form.get("list_id", type=int)
    beside_the_box = Invalid("text", error.message)
    if error.field != "day" and (day := upcoming.day_in(request.form, "day")):
        return refused(beside_the_box, upcoming.one_day, day, **values)
    if error.field != "list_id" and list_id:
        return refused(beside_the_box, list_pages.show, list_id, **values)
    return refused(beside_the_box, days.today, **values)


def _previewed(typed: Typed, entries: list[Entry]) -> dict[str, Any]:
    """Returns the values for the preview's template."""
    for entry in entries:
        _refuse_if_only_ticked(entry, typed)
    is_alone = len(entries) == 1
    values: dict[str, Any] = {
        "typed": typed,
        "entries": [_shown(typed, entry, is_alone) for entry in entries],
        "is_crontab": not is_alone and is_crontab(typed.text),
        "answers": typed.answers.still_about([entry.pasted.text for entry in entries]),
    }
    if is_alone and from_script():
        values["rewrites"] = rewrites_of(me(), typed, entries[0], now())
        values["vacation"] = vacation_in(me(), entries[0].wording, now())
    return values


def _refuse_if_only_ticked(entry: Entry, typed: Typed) -> None:
    """Gives a line its problem if it names a list that the reader cannot add to."""
    list_id = entry.line and (entry.line.list_id or typed.list_id)
    if list_id and only_ticks(list_id):
        said = _("You can only check things off in “{list}”.", list=listed()[list_id].name)
        entry.line = None
        entry.problem = Invalid("text", said)


def _shown(typed: Typed, entry: Entry, is_alone: bool) -> _Shown:
    text = entry.pasted.text
    is_answered = typed.answers.to_line(text) is not None
    return _Shown(
        entry,
        pieces=list(_pieces(entry.wording, entry.line.understood if entry.line else ())),
        preview=preview_of(me(), typed, entry, now(), 3 if is_alone else 1),
        choices=choices_for(me(), typed, entry, now()),
        is_which_one=isinstance(entry.problem, WhichOne),
        is_untitled=isinstance(entry.problem, Untitled),
        as_plain=about_line("plain", text),
        as_typed=about_line("worded", text) if is_answered else None,
    )


def _pieces(text: str, understood: Sequence[tuple[int, int]]) -> Iterator[tuple[str, bool]]:
    """Yields (piece, is_parsed) for highlighting. Parsed pieces are not part of the title."""
    at = 0
    for start, end in understood:
        yield text[at:start], False
        yield text[max(at, start) : end], True
        at = max(at, end)
    yield text[at:], False
