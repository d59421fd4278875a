"""The page of all lists, and each list's own page."""

from dataclasses import replace
from typing import Any

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from recurring.accounts.access import require
from recurring.accounts.members import Member, everyone_ever_in, members_by_list, members_of
from recurring.accounts.ownership import find, lock
from recurring.i18n import _, messages
from recurring.invalid import Invalid
from recurring.todos.done_today import done_today, has_done_any
from recurring.todos.lists import COLOURS, TodoList, colour_of
from recurring.todos.points.balances import balances_of
from recurring.todos.usual import has_any_usual
from recurring.todos.views import due_and_waiting, open_rows, tags_in_list
from recurring.verbs.lists import deleting, editing
from recurring.verbs.lists.members import owns, require_owner
from recurring.verbs.quick_add.completions import past_starts_at
from recurring.web.htmx.form_values import id_in
from recurring.web.htmx.merging import Merge
from recurring.web.htmx.replies import page_number, query_here, refused
from recurring.web.lists.colours import colour_name, with_colour_named
from recurring.web.lists.coming import NOTHING_COMING, coming_to
from recurring.web.templating.lookups import listed, scope
from recurring.web.undo import undoable
from recurring.web.visitor import me, now
from recurring.wording import Phrase

_MOST_TAGS_SHOWN = 40
_DONE_AT_FIRST = 30
_MOST_DONE = 1000

routes = Blueprint("lists", __name__, url_prefix="/lists")


@routes.get("")
def index(**values: Any) -> str:
    shared_ids = [id for id, each in listed().items() if each.zone]
    companions = {
        id: _names_of([each for each in members if each.user_id != me().id])
        for id, members in members_by_list(shared_ids).items()
    }
    return render_template("lists/index.html", companions=companions, **values)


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
    within = scope(id)
    asked = query_here()
    tag = asked.get("tag", "").replace("\0", "").strip()
    is_grouped = asked.get("group") == "tag"
    spellings = tags_in_list(within)
    page = open_rows(within, page_number(), tag, is_grouped)
    due, can_wait = due_and_waiting(page.items, within)
    later = []
    if is_grouped:
        due = page.items
        can_wait = []
    elif not tag:
        later = [row for row in due if row.is_for_after(within.day_in(id))]
        due = [row for row in due if not row.is_for_after(within.day_in(id))]
    done = done_today(todo_list, within, tag, most=_done_wanted(asked))
    has_past = has_done_any(todo_list)
    coming = NOTHING_COMING
    if not page.has_more:
        coming = coming_to(todo_list, members, within, tag)
    return render_template(
        "lists/show.html",
        todo_list=todo_list,
        page=replace(page, items=due),
        due_later=later,
        can_wait=can_wait,
        tag=tag,
        is_grouped=is_grouped,
        tags=list(spellings.values())[:_MOST_TAGS_SHOWN],
        spellings=spellings,
        coming=coming,
        done=done,
        has_past=has_past,
        can_add_again=has_past and _can_add_again(todo_list, members),
        most_done=_MOST_DONE,
        owns=owns(me(), members),
        **values,
    )


def _can_add_again(todo_list: TodoList, members: list[Member]) -> bool:
    return has_any_usual(me(), todo_list, past_starts_at(me(), todo_list, members))


def _done_wanted(asked: dict[str, str]) -> int:
    """Returns how many of the day's done to-dos to show. "Show more" asks for a larger number."""
    wanted = id_in(asked.get("done", "")) or 0
    return min(max(wanted, _DONE_AT_FIRST), _MOST_DONE)


@routes.get("/<int:id>/edit")
def edit(id: int, **values: Any) -> str:
    todo_list = find(TodoList, me(), id)
    require(me(), "write", todo_list)
    return render_template(
        "lists/edit.html",
        todo_list=todo_list,
        merge=_merge(todo_list),
        colours={each: colour_name(each) for each in COLOURS},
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
        if "points_name" in changed:
            editing.name_points(me(), found, request.form["points_name"], now())
    except Invalid as error:
        return refused(error, edit, id)
    return undoable(Phrase("change.saved"), url_for(".show", id=id))


@routes.get("/<int:id>/delete")
def ask_to_delete(id: int) -> str:
    todo_list = find(TodoList, me(), id)
    require_owner(me(), todo_list)
    everyone = everyone_ever_in(id)
    others = [each for each in everyone if each.has_account and not each.owner]
    balances = balances_of([each.id for each in everyone])
    return render_template(
        "lists/delete.html",
        todo_list=todo_list,
        others=_names_of(others),
        unpaid=[(each, balances[each.id]) for each in everyone if balances[each.id] > 0],
    )


@routes.post("/<int:id>/delete")
def delete(id: int) -> ResponseReturnValue:
    found = find(TodoList, me(), id)
    deleting.delete(me(), found, now())
    return undoable(Phrase("change.deleted_list", title=found.name), url_for(".index"))


def _merge(todo_list: TodoList) -> Merge:
    """Compares the form that edits the list, if it was sent, with what is saved."""
    saved = {
        "name": todo_list.name,
        "colour": colour_of(todo_list.id, todo_list.colour),
        "points_name": todo_list.points_name or "",
    }
    typed = {name: request.form[name] for name in saved if name in request.form}
    labels = {"name": _("Name"), "colour": _("Appearance"), "points_name": _("Points are called")}
    is_sent = request.endpoint == "lists.update"
    return Merge(saved, typed if is_sent else None, labels, with_colour_named)


def _names_of(members: list[Member]) -> str:
    return messages.listed(each.name for each in members)
