"""A list's people, its invitations, and its zone and holidays."""

from typing import Any

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from recurring.accounts.access import require
from recurring.accounts.credentials.list_invitations import invitations_to, whole_invitations
from recurring.accounts.members import Member, everyone_ever_in, is_away
from recurring.accounts.ownership import find, is_shared, lock, owner_of
from recurring.config import full_url
from recurring.i18n import N_, _
from recurring.invalid import Invalid
from recurring.todos.lists import TodoList
from recurring.todos.points.balances import balances_of
from recurring.verbs.lists import editing, inviting, known_people
from recurring.verbs.lists import members as verbs
from recurring.web.accounts.naming import take_typed_name
from recurring.web.htmx.merging import Merge
from recurring.web.htmx.replies import done, query_here, refused
from recurring.web.settings.holiday_picker import holiday_picker, region_in
from recurring.web.visitor import hold_login, me, now

_PLACE = {
    "zone": N_("Time zone"),
    "holidays": N_("Public holidays"),
    "week_starts": N_("A week starts on"),
    "clock": N_("$time in a title is written as"),
    "language": N_("$month and $weekday in a title are written in"),
}

routes = Blueprint("members", __name__)


@routes.get("/share")
def choose_list() -> str:
    """Asks which list to share, and offers to make one."""
    return render_template("lists/share.html")


@routes.post("/share")
def share_new_list() -> ResponseReturnValue:
    try:
        todo_list = editing.add(me(), request.form.get("name", ""), now())
    except Invalid as error:
        return refused(error, render_template, "lists/share.html")
    return done(to=url_for(".index", id=todo_list.id))


@routes.get("/lists/<int:id>/people")
def index(id: int, **values: Any) -> str:
    todo_list = _list(id)
    everyone = everyone_ever_in(id)
    members = [each for each in everyone if not each.left_at]
    owns = verbs.owns(me(), members)
    invitations = invitations_to(id, now()) if owns else []
    known = known_people.known_people(me(), todo_list, now()) if owns else []
    query = query_here()
    # "link", "name", or the id of a known person.
    adding = query.get("add", "")
    invitee = next((each for each in known if each.has_account and str(each.id) == adding), None)
    is_inviting = invitee or (owns and adding == "link")
    return render_template(
        "lists/people.html",
        todo_list=todo_list,
        members=[(each, is_away(each, owner_of(todo_list), now())) for each in members],
        former=[each for each in everyone if each.left_at],
        balances=balances_of([each.id for each in everyone]),
        owns=owns,
        invitations=invitations,
        whole=whole_invitations(invitations, now()),
        known=known,
        adding=adding,
        meant_for=query.get("meant_for", ""),
        invitee=invitee,
        other_lists=_other_lists(todo_list, invitee) if is_inviting else {},
        can_invite_newcomers=inviting.can_invite_newcomers(me()),
        has_automations=verbs.has_automations(todo_list),
        **values,
    )


@routes.post("/lists/<int:id>/invitations")
def invite(id: int) -> ResponseReturnValue:
    hold_login()
    todo_list = _list(id)
    try:
        take_typed_name(me(), "own_name")
        _rows, code = inviting.invite(
            me(), todo_list, now(), request.form.get("meant_for"), *_terms()
        )
    except Invalid as error:
        return refused(error, index, id)
    # Render the link directly. A redirect would have to store the secret in the session cookie.
    return index(id, link=full_url(url_for("invited.join", code=code)))


@routes.post("/lists/<int:id>/people/<int:member_id>/invite")
def invite_known(id: int, member_id: int) -> ResponseReturnValue:
    """Invites a member of another list, whose id there is `member_id`."""
    hold_login()
    try:
        made = known_people.invite(me(), _list(id), member_id, now(), *_terms())
    except Invalid as error:
        return refused(error, index, id)
    return done(
        _("Invited. {name} will see it on Today.", name=made[0].meant_for), url_for(".index", id=id)
    )


@routes.post("/lists/<int:id>/invitations/<int:invitation_id>/withdraw")
def withdraw(id: int, invitation_id: int) -> ResponseReturnValue:
    inviting.withdraw(me(), _list(id), invitation_id, now())
    return done(_("That invitation no longer works."))


@routes.post("/lists/<int:id>/people")
def add(id: int) -> ResponseReturnValue:
    try:
        member = verbs.add_name(me(), _list(id), request.form.get("name", ""), now())
    except Invalid as error:
        return refused(error, index, id)
    return done(_("Added {name}.", name=member.name))


@routes.post("/lists/<int:id>/people/<int:member_id>/owner")
def hand_over(id: int, member_id: int) -> ResponseReturnValue:
    owner = verbs.hand_over(me(), _list(id), member_id, now())
    return done(_("{name} now owns this list.", name=owner.name))


@routes.get("/lists/<int:id>/place")
def place_form(id: int, **values: Any) -> str:
    """Shows a shared list's time zone, public holidays, first day of the week and clock."""
    todo_list = _list(id)
    if not is_shared(todo_list):
        return index(id, **values)
    require(me(), "write", todo_list)
    return render_template(
        "lists/place.html",
        todo_list=todo_list,
        place=owner_of(todo_list).calendar,
        picker=holiday_picker(_typed_place().get("holidays", owner_of(todo_list).holidays)),
        merge=_merge(todo_list),
        **values,
    )


@routes.post("/lists/<int:id>/place")
def place(id: int) -> ResponseReturnValue:
    """Saves the list's time zone, public holidays, first day of the week and clock."""
    todo_list = _list(id)
    try:
        lock(me(), todo_list)
        typed = _typed_place()
        changed: Any = {name: typed[name] for name in _merge(todo_list).changes()}
        editing.set_place(me(), todo_list, now(), **changed)
    except Invalid as error:
        return refused(error, place_form, id)
    return done(_("Saved."))


def _list(id: int) -> TodoList:
    return find(TodoList, me(), id)


def _other_lists(todo_list: TodoList, invitee: Member | None) -> dict[int, str]:
    """Returns the names, by id, of the further lists that an invitation could be for."""
    left_out = {todo_list.id, *(known_people.list_ids_of(invitee) if invitee else ())}
    return {each.id: each.name for each in inviting.lists_owned_by(me()) if each.id not in left_out}


def _terms() -> tuple[str, list[int]]:
    """Returns the access and the further lists that the form for an invitation asks for."""
    return request.form.get("access", "write"), request.form.getlist("list_ids", type=int)


def _typed_place() -> dict[str, str]:
    typed = {name: request.form[name] for name in _PLACE if name in request.form}
    if "country" in request.form:
        typed["holidays"] = region_in(request.form)
    return typed


def _merge(todo_list: TodoList) -> Merge:
    """Compares the form for the list's zone and holidays, if it was sent, with what is saved."""
    saved = {name: str(getattr(owner_of(todo_list), name) or "") for name in _PLACE}
    labels = {name: _(label) for name, label in _PLACE.items()}
    typed = _typed_place() if request.endpoint == "members.place" else None
    return Merge(saved, typed, labels)
