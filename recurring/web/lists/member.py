"""One member's page: their balance, when they are here, and their name, colour and emoji."""

from typing import Any

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from recurring.accounts.access import may
from recurring.accounts.looks import MEMBER_COLOURS
from recurring.accounts.members import Member, members_of
from recurring.accounts.ownership import find, lock
from recurring.i18n import N_, _
from recurring.i18n.messages import with_decimal_mark
from recurring.invalid import Invalid
from recurring.todos.lists import TodoList
from recurring.todos.points import amounts
from recurring.todos.points.balances import balances_of, history_of
from recurring.todos.points.units import points_in_words
from recurring.verbs.lists import members as member_verbs
from recurring.verbs.lists import payouts, presence, profiles
from recurring.verbs.lists.members import member_ever_of, member_of, owns
from recurring.web.htmx.merging import Merge
from recurring.web.htmx.once import only_reads
from recurring.web.htmx.replies import page_number, refused
from recurring.web.lists import presence_form
from recurring.web.lists.colours import colour_name, with_colour_named
from recurring.web.templating.lookups import person_of
from recurring.web.undo import undoable
from recurring.web.visitor import me, now
from recurring.wording import Phrase

_PROFILE = {"name": N_("Name"), "colour": N_("Color"), "emoji": N_("Emoji")}
_EMOJI_OFFERED = "🦊🐼🐯🐸🦄🐙🦖🐝🐶🌻🌈🚀⚽🎸"
_LINES_ON_A_PAGE = 15

routes = Blueprint("member", __name__, url_prefix="/lists/<int:id>/members/<int:member_id>")


@routes.get("")
def show(id: int, member_id: int, **values: Any) -> str:
    todo_list = find(TodoList, me(), id)
    member = member_ever_of(todo_list, member_id)
    members = members_of(id)
    balance = balances_of([member.id])[member.id]
    can_write = may(me(), "write", todo_list)
    is_theirs = profiles.is_theirs_to_change(me(), member, members)
    return render_template(
        "lists/member.html",
        todo_list=todo_list,
        member=member,
        owns=owns(me(), members),
        balance=balance,
        all_of_it=with_decimal_mark(amounts.as_text(balance)) if balance > 0 else "",
        history=history_of(member, page_number(), _LINES_ON_A_PAGE),
        can_write=can_write,
        can_change=can_write and is_theirs and not member.left_at,
        merge=_merge(member),
        colour=_colour_of(member),
        colours={each: colour_name(each) for each in MEMBER_COLOURS},
        emoji_offered=_EMOJI_OFFERED,
        presence=presence_form.presence_form(todo_list, member),
        **values,
    )


@routes.post("")
def update(id: int, member_id: int) -> ResponseReturnValue:
    todo_list = find(TodoList, me(), id)
    try:
        lock(me(), todo_list)
        typed = _typed()
        changes = _merge(member_of(todo_list, member_id)).changes()
        changed: Any = {name: typed[name] for name in changes}
        profiles.change(me(), todo_list, member_id, now(), **changed)
    except Invalid as error:
        return refused(error, show, id, member_id)
    return undoable(Phrase("change.saved"))


@routes.post("/access")
def set_access(id: int, member_id: int) -> ResponseReturnValue:
    todo_list = find(TodoList, me(), id)
    try:
        member_verbs.set_access(me(), todo_list, member_id, request.form.get("access", ""), now())
    except Invalid as error:
        return refused(error, show, id, member_id)
    return undoable(Phrase("change.saved"))


@routes.post("/presence")
def update_presence(id: int, member_id: int) -> ResponseReturnValue:
    todo_list = find(TodoList, me(), id)
    try:
        lock(me(), todo_list)
        merge = presence_form.merge_of(todo_list, member_of(todo_list, member_id), is_sent=True)
        given = presence_form.as_given(merge.changes())
        presence.change(me(), todo_list, member_id, now(), **given)
    except Invalid as error:
        return refused(error, show, id, member_id)
    return undoable(Phrase("change.saved"))


@routes.post("/presence/preview")
@only_reads
def preview_presence(id: int, member_id: int) -> str:
    todo_list = find(TodoList, me(), id)
    preview = presence_form.preview_of(todo_list, member_of(todo_list, member_id), is_sent=True)
    return render_template("lists/_coming_days.html", preview=preview)


@routes.post("/payouts")
def pay(id: int, member_id: int) -> ResponseReturnValue:
    todo_list = find(TodoList, me(), id)
    member = member_ever_of(todo_list, member_id)
    try:
        note = request.form.get("note")
        payout = payouts.pay(me(), todo_list, member_id, _amount_typed(), note, now())
    except Invalid as error:
        return refused(error, show, id, member_id)
    amount = points_in_words(payout.points, todo_list.points_name)
    return undoable(Phrase("change.paid_out", name=member.name, amount=amount))


@routes.post("/payouts/<int:payout_id>/delete")
def take_back(id: int, member_id: int, payout_id: int) -> ResponseReturnValue:
    todo_list = find(TodoList, me(), id)
    payouts.take_back(me(), todo_list, member_ever_of(todo_list, member_id), payout_id, now())
    return undoable(Phrase("change.payout_taken_back"))


def _amount_typed() -> float:
    try:
        return amounts.from_text(request.form.get("points", ""))
    except ValueError:
        raise Invalid("points", _("Type only a number, such as 5 or 0.50.")) from None


def _colour_of(member: Member) -> str:
    """Returns the colour that the member's badge has, even if nobody chose it."""
    return MEMBER_COLOURS[person_of(member.id, member.name).hue]


def _typed() -> dict[str, str]:
    typed = {name: request.form[name] for name in _PROFILE if name in request.form}
    # Each of the emoji on offer is a button that saves the form.
    if "picked_emoji" in request.form:
        typed["emoji"] = request.form["picked_emoji"]
    return typed


def _merge(member: Member) -> Merge:
    """Compares the form for the name, colour and emoji, if it was sent, with what is saved."""
    saved = {"name": member.name, "colour": _colour_of(member), "emoji": member.emoji or ""}
    labels = {name: _(label) for name, label in _PROFILE.items()}
    typed = _typed() if request.endpoint == "member.update" else None
    return Merge(saved, typed, labels, with_colour_named)
