"""The page of all lists, and each list's own page."""

from dataclasses import replace
from typing import Any
from urllib.parse import parse_qsl

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from recurring.accounts.members import members_of
from recurring.accounts.ownership import find, lock, visible
from recurring.forecast.forecast import forecasts
from recurring.invalid import Invalid
from recurring.schedule.words import listing
from recurring.storage.paging import page_of
from recurring.tasks.task import Task
from recurring.todos.lists import TodoList, colour_of
from recurring.todos.scope import flexible_by_list
from recurring.todos.tags import has_tag
from recurring.todos.views import due_and_waiting, open_rows, tags_in_list
from recurring.verbs.lists import deleting, editing
from recurring.verbs.lists.members import owns
from recurring.web.htmx.merging import Merge
from recurring.web.htmx.replies import here, page_number, refused
from recurring.web.templating.lookups import scope
from recurring.web.undo import undoable
from recurring.web.visitor import me, now
from recurring.wording import Phrase

_MOST_TAGS_SHOWN = 40

routes = Blueprint("lists", __name__, url_prefix="/lists")


@routes.get("")
def index(**values: Any) -> str:
    return render_template("lists/index.html", flexible=flexible_by_list(me()), **values)


@routes.post("")
def create() -> ResponseReturnValue:
    try:
        made = editing.add(me(), request.form.get("name", ""), now())
    except Invalid as error:
        return refused(error, index)
    return undoable(Phrase("change.added", title=made.name), url_for(".index"))


@routes.get("/<int:id>")
def show(id: int, **values: Any) -> str:
    todo_list = find(TodoList, me(), id)
    members = members_of(id)
    others = [each.name for each in members if each.has_account and not each.owner]
    # Use `here()` rather than `request.args`, because this page is also rendered for a rejected
    # POST.
    asked = dict(parse_qsl(here().partition("?")[2]))
    tag = asked.get("tag", "").replace("\0", "").strip()
    is_grouped = asked.get("group") == "tag"
    its_tasks = visible(Task, me()).where(Task.list_id == id)
    if tag:
        its_tasks = its_tasks.where(has_tag(Task.tags, tag))
    tasks = page_of(its_tasks.order_by(Task.id), size=20)
    spellings = tags_in_list(scope(id))
    page = open_rows(scope(id), page_number(), tag, is_grouped)
    due, can_wait = due_and_waiting(page.items, scope(id))
    return render_template(
        "lists/show.html",
        todo_list=todo_list,
        page=page if is_grouped else replace(page, items=due),
        can_wait=[] if is_grouped else can_wait,
        tag=tag,
        is_grouped=is_grouped,
        tags=list(spellings.values())[:_MOST_TAGS_SHOWN],
        spellings=spellings,
        forecasts=forecasts(tasks.items, now()),
        has_more_tasks=tasks.has_more,
        merge=_merge(todo_list),
        owns=owns(me(), members),
        others=listing(others) if others else None,
        **values,
    )


@routes.post("/<int:id>")
def update(id: int) -> ResponseReturnValue:
    found = find(TodoList, me(), id)
    try:
        lock(me(), found)
        changed = _merge(found).changes()
        if "name" in changed:
            editing.rename(me(), found, request.form["name"], now())
        if "colour" in changed:
            editing.recolour(me(), found, request.form["colour"], now())
    except Invalid as error:
        return refused(error, show, id)
    return undoable(Phrase("change.saved"), url_for(".show", id=id))


@routes.post("/<int:id>/delete")
def delete(id: int) -> ResponseReturnValue:
    found = find(TodoList, me(), id)
    deleting.delete(me(), found, now())
    return undoable(Phrase("change.deleted_list", title=found.name), url_for(".index"))


def _merge(todo_list: TodoList) -> Merge:
    """Compares the form for the list's name and colour, if it was sent, with what is saved."""
    saved = {"name": todo_list.name, "colour": colour_of(todo_list.id, todo_list.colour)}
    typed = {name: request.form[name] for name in saved if name in request.form}
    labels = {"name": "Name", "colour": "Colour"}
    return Merge(saved, typed if request.endpoint == "lists.update" else None, labels)
