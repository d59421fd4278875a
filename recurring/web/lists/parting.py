"""The page for removing a member or leaving a list, which offers to hand on what is theirs."""

from typing import Any

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from recurring.accounts.access import may
from recurring.accounts.members import members_of
from recurring.accounts.ownership import find
from recurring.i18n import _
from recurring.invalid import Invalid
from recurring.tasks.belongings import belongings_of
from recurring.todos.lists import TodoList
from recurring.todos.points.balances import balances_of
from recurring.verbs.lists import members as verbs
from recurring.web.htmx.replies import done, refused
from recurring.web.undo import undoable
from recurring.web.visitor import me, now
from recurring.wording import Phrase
from recurring.wording.formats import short

routes = Blueprint("parting", __name__, url_prefix="/lists/<int:id>/people/<int:member_id>")


@routes.get("/remove")
def form(id: int, member_id: int, **values: Any) -> str:
    todo_list = find(TodoList, me(), id)
    member = verbs.member_of(todo_list, member_id)
    if member.user_id != me().id:
        verbs.require_owner(me(), todo_list)
    heirs = {each.id: each.name for each in members_of(id) if each is not member}
    return render_template(
        "lists/remove_member.html",
        todo_list=todo_list,
        member=member,
        theirs=belongings_of(member),
        heirs=heirs if may(me(), "write", todo_list) else {},
        balance=balances_of([member.id])[member.id],
        **values,
    )


@routes.post("/remove")
def remove(id: int, member_id: int) -> ResponseReturnValue:
    todo_list = find(TodoList, me(), id)
    is_me = verbs.member_of(todo_list, member_id).user_id == me().id
    heir_id = request.form.get("heir_id", type=int)
    try:
        member = verbs.remove(me(), todo_list, member_id, now(), heir_id)
    except Invalid as error:
        return refused(error, form, id, member_id)
    if is_me:
        said = _("You have left “{list}”.", list=short(todo_list.name))
        return done(said, url_for("lists.index"))
    removed = Phrase("change.member_removed", name=member.name)
    if heir_id:
        heir = verbs.member_of(todo_list, heir_id)
        removed = Phrase("change.member_removed_for_heir", name=member.name, heir=heir.name)
    return undoable(removed, url_for("members.index", id=id))
