"""Views for the buttons on a row, on a fold and on a selection of rows."""

from urllib.parse import urlencode

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from recurring.accounts.ownership import find
from recurring.i18n import _
from recurring.todos.todo import Todo
from recurring.verbs import todos as verbs
from recurring.web.htmx.replies import done, way_back
from recurring.web.offline.queued import may_be_queued
from recurring.web.templating.controls import only_ticks
from recurring.web.todos import row_actions, sent_from
from recurring.web.todos.later import Later
from recurring.web.todos.picks import Pick, as_they_now_are
from recurring.web.todos.repeat import repeat_of
from recurring.web.todos.row_actions import Outcome
from recurring.web.undo import undoable
from recurring.web.visitor import from_script, me, now
from recurring.wording import Phrase, several

routes = Blueprint("todo_buttons", __name__)


@routes.post("/todos/<int:id>/act")
@routes.post("/tasks/<int:id>/at/<int:at>/act")
def act(id: int, at: int | None = None) -> ResponseReturnValue:
    pick = Pick(id, at, sent_from.older())
    return answer(row_actions.act([pick], request.form.get("do", "")))


@routes.post("/todos/act")
@may_be_queued
def act_on_each() -> ResponseReturnValue:
    chosen = as_they_now_are([Pick.read(each) for each in request.form.getlist("pick")])
    if (later := request.form.get("later")) and len(chosen) == 1:
        todo = chosen[0].take()
        menu = Later(todo, repeat_of(todo).task, chosen[0].older)
        return answer(menu.choose(later, request.form))
    if chosen and (member_id := request.form.get("done_by", type=int)):
        return answer(row_actions.mark_done_by(chosen, member_id))
    return answer(row_actions.act(chosen, request.form.get("do", "")))


@routes.post("/todos/overdue")
def move_overdue() -> ResponseReturnValue:
    """Moves every overdue row on the referring page to today, but for those only to be ticked."""
    rows = [row for row in sent_from.section(overdue=True) if not only_ticks(row.list_id)]
    if not rows:
        return undoable(None, otherwise=_("Nothing is overdue."))
    return answer(row_actions.act([Pick(row.id, older=row.older) for row in rows], "today"))


@routes.post("/todos/<int:id>/done_all")
def done_all(id: int) -> ResponseReturnValue:
    left_open: dict[int, Phrase] = {}
    whole_fold = [find(Todo, me(), id).id, *sent_from.older()]
    ids = verbs.close_each(me(), whole_fold, "done", now(), left_open)
    why_not = row_actions.why_left_open(left_open)
    said = several(Phrase("change.marked_done", count=len(ids)), why_not)
    return undoable(said, otherwise=why_not)


@routes.post("/todos/<int:id>/skip_older")
def skip_older(id: int) -> ResponseReturnValue:
    find(Todo, me(), id)
    ids = verbs.close_each(me(), sent_from.older(), "skipped", now())
    return undoable(Phrase("change.skipped_older", count=len(ids)))


def answer(outcome: Outcome) -> ResponseReturnValue:
    """Says what an action did, and offers Undo."""
    if outcome.held_id and outcome.why_not and not from_script():
        return done(outcome.why_not, f"/todos/{outcome.held_id}?{urlencode({'back': way_back()})}")
    return undoable(outcome.said, otherwise=outcome.why_not, fold_left=outcome.fold_left)
