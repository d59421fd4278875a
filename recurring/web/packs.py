"""The starter packs' pages: choosing one, and what of it to add."""

from typing import Any

from flask import Blueprint, Response, render_template, request, send_file
from flask.typing import ResponseReturnValue

from recurring.accounts.access import require
from recurring.accounts.members import members_of
from recurring.accounts.ownership import calendar_of, find
from recurring.i18n import _
from recurring.invalid import Invalid, Missing
from recurring.todos.lists import TodoList
from recurring.transfer.packs.adding import add_pack
from recurring.transfer.packs.catalogue import PACKS, Pack, pack_named
from recurring.transfer.packs.offer import Present, likely_list, lines_of, present_in
from recurring.verbs.lists.members import has_automations, owns
from recurring.web.htmx.replies import done, refused
from recurring.web.undo import undoable
from recurring.web.visitor import me, now
from recurring.wording import Phrase

routes = Blueprint("packs", __name__, url_prefix="/packs")
routes.record_once(lambda state: state.app.jinja_env.globals.update(PACKS=PACKS))


@routes.get("")
def index() -> str:
    return render_template("packs/index.html")


@routes.get("/<key>.csv")
def download(key: str) -> Response:
    return send_file(pack_named(key).file, "text/csv", as_attachment=True)


@routes.get("/<key>")
def show(key: str, **values: Any) -> str:
    pack = pack_named(key)
    items = pack.read(me().calendar.place(), now()).items
    present = present_in(me(), items)
    usual_name = items[0].list_name
    todo_list = _list_shown(pack, usual_name, present)
    members = members_of(todo_list.id) if todo_list else []
    here = [each for each in present if todo_list and each.list_id == todo_list.id]
    return render_template(
        "packs/show.html",
        pack=pack,
        lines=lines_of(me(), items, todo_list, now()),
        todo_list=todo_list,
        its_today=(calendar_of(todo_list) if todo_list else me().calendar).today(now()),
        usual_name=usual_name,
        members=members,
        may_add_names=not todo_list or owns(me(), members),
        has_automations=todo_list and has_automations(todo_list),
        added_titles={each.title for each in here},
        added_for={id for each in here for id in each.member_ids},
        **values,
    )


@routes.post("/<key>")
def add(key: str) -> ResponseReturnValue:
    pack = pack_named(key)
    into: TodoList | str = request.form.get("name", "")
    if list_id := request.form.get("list", 0, type=int):
        into = find(TodoList, me(), list_id)
    try:
        report = add_pack(
            me(),
            pack,
            now(),
            titles=request.form.getlist("item"),
            into=into,
            member_ids=request.form.getlist("member", type=int),
            new_name=request.form.get("child", ""),
        )
    except Invalid as error:
        return refused(error, show, key)
    if not report.tasks:
        return done(_("That list has all of these already."))
    said = Phrase("import.pack", count=len(report.tasks), list=report.tasks[0].list_name)
    return undoable(said, "/tasks")


def _list_shown(pack: Pack, usual_name: str, present: list[Present]) -> TodoList | None:
    """Returns the list that was asked for, or else a likely one. None stands for a new list."""
    if request.values.get("list") == "new":
        return None
    try:
        asked = find(TodoList, me(), request.values.get("list", 0, type=int))
    except Missing:
        return likely_list(me(), pack, usual_name, present)
    require(me(), "write", asked)
    return asked
