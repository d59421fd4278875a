"""The page on which things that were done in a list are picked, to be added to it again."""

from typing import Any

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from recurring.accounts.access import require
from recurring.accounts.members import members_of
from recurring.accounts.ownership import find
from recurring.i18n import _
from recurring.invalid import Invalid
from recurring.todos.fields import TodoFields
from recurring.todos.lists import TodoList
from recurring.todos.tags import tags_in
from recurring.todos.usual import Usual, usual_in
from recurring.verbs import todos
from recurring.verbs.quick_add.completions import past_of
from recurring.web.htmx.replies import refused
from recurring.web.undo import undoable
from recurring.web.visitor import me, now
from recurring.wording import Phrase

_MOST_SHOWN = 100

routes = Blueprint("again", __name__, url_prefix="/lists")


@routes.get("/<int:id>/again")
def show(id: int, **values: Any) -> str:
    todo_list = find(TodoList, me(), id)
    require(me(), "write", todo_list)
    usual = _usual(todo_list)[:_MOST_SHOWN]
    return render_template("lists/again.html", todo_list=todo_list, usual=usual, **values)


@routes.post("/<int:id>/again")
def add(id: int) -> ResponseReturnValue:
    todo_list = find(TodoList, me(), id)
    wanted = {title.casefold() for title in request.form.getlist("title")}
    # What someone else has added meanwhile is no longer among the usual, so it is not doubled.
    picked = [each for each in _usual(todo_list) if each.title.casefold() in wanted]
    try:
        if not picked:
            raise Invalid("title", _("Pick something that isn’t on the list yet."))
        given = [
            TodoFields(title=each.title, tags=tags_in(each.tags), list_id=id) for each in picked
        ]
        todos.add_each(me(), now(), given)
    except Invalid as error:
        return refused(error, show, id)
    added = Phrase("change.added_lines", what=[Phrase("what.todos", count=len(picked))])
    return undoable(added, url_for("lists.show", id=id))


def _usual(todo_list: TodoList) -> list[Usual]:
    past = past_of(me(), todo_list, members_of(todo_list.id))
    return usual_in(me(), todo_list.id, past, now())
