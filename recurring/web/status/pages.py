"""The Status page."""

from flask import Blueprint, render_template, request

from recurring.accounts.ownership import find
from recurring.invalid import Missing
from recurring.tasks.task import Task
from recurring.todos.lists import TodoList
from recurring.web.htmx.form_values import id_in
from recurring.web.htmx.replies import leave_if_past_the_end, page_number
from recurring.web.status.board import board_of
from recurring.web.templating.lookups import listed
from recurring.web.visitor import me

routes = Blueprint("status", __name__)


@routes.get("/status")
def show() -> str:
    """Shows every job, or with `list` only those of one list, or of "none"."""
    asked = request.args.get("list")
    which = [Task.list_id == _list_id_in(asked)] if asked else []
    names = {id: each.name for id, each in listed().items()}
    board = board_of(names, *which, number=page_number())
    leave_if_past_the_end(board.page)
    return render_template("status/show.html", board=board, is_one_list=bool(asked))


def _list_id_in(text: str) -> int | None:
    if text == "none":
        return None
    list_id = id_in(text)
    if list_id is None:
        raise Missing
    return find(TodoList, me(), list_id).id
