"""The admin's pages of accounts and invitations."""

from typing import Any

import sqlalchemy as sa
from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from recurring.accounts.credentials.kinds import kinds_of
from recurring.accounts.credentials.links import (
    Invitation,
    ResetLink,
    clean_note,
    make_link,
    open_invitations,
)
from recurring.accounts.credentials.ways_in import can_use_password
from recurring.accounts.ownership import Owned
from recurring.accounts.user import User
from recurring.config import full_url
from recurring.i18n import N_, _
from recurring.invalid import Invalid, Missing
from recurring.reminders.delivery import Delivery
from recurring.storage.db import session
from recurring.storage.paging import page_of
from recurring.tasks.task import Task
from recurring.todos.todo import Todo
from recurring.verbs.accounts import admin, mailing
from recurring.web.accounts.fresh import ask_again, is_fresh, needs_fresh_sign_in
from recurring.web.accounts.naming import take_typed_name
from recurring.web.htmx.replies import done, page_number, refused
from recurring.web.visitor import hold_login, me, now

_CHANGED = {
    "promote": N_("{email} is now an admin."),
    "demote": N_("{email} is no longer an admin."),
    "disable": N_("{email} is disabled."),
    "enable": N_("{email} is enabled."),
    "delete": N_("{email} is deleted."),
}

routes = Blueprint("accounts", __name__, url_prefix="/accounts")


@routes.get("")
def index() -> str:
    page = page_of(sa.select(User).order_by(User.email), page_number(), size=50)
    invitations = open_invitations(now())
    mails = sa.select(Delivery).where(Delivery.id.in_(each.delivery_id for each in invitations))
    return render_template(
        "admin/accounts.html",
        page=page,
        invitations=invitations,
        mails={each.id: each for each in session.scalars(mails)},
        kinds=kinds_of(page.items),
        **_counts(page.items),
    )


@routes.get("/invite")
def invite_form(**values: Any) -> str:
    return render_template("admin/invite.html", **values)


@routes.post("/invite")
def invite() -> ResponseReturnValue:
    hold_login()
    try:
        take_typed_name(me(), "own_name")
        note = clean_note(request.form.get("meant_for"))
    except Invalid as error:
        return refused(error, invite_form)
    secret = make_link(Invitation, me(), now(), meant_for=note)
    return invite_form(link=full_url(url_for("joining.invitation", secret=secret)))


@routes.post("/invite/mail")
def invite_by_mail() -> ResponseReturnValue:
    hold_login()
    try:
        take_typed_name(me(), "own_name")
        email = mailing.invite(me(), request.form.get("email", ""), now())
    except Invalid as error:
        return refused(error, invite_form)
    return done(_("An invitation is on its way to {email}.", email=email), url_for(".index"))


@routes.post("/invitations/<key>/withdraw")
def withdraw(key: str) -> ResponseReturnValue:
    invitation = next((each for each in open_invitations(now()) if each.key == key), None)
    if invitation is None:
        return done(_("That invitation has been used, or is withdrawn already."))
    session.delete(invitation)
    if invitation.meant_for:
        return done(_("The invitation for {name} no longer works.", name=invitation.meant_for))
    return done(_("That invitation no longer works."))


@routes.get("/<int:id>")
def show(id: int, **values: Any) -> str:
    account = _account(id)
    return render_template(
        "admin/account.html",
        account=account,
        kinds=kinds_of([account]),
        **_counts([account]),
        **values,
    )


@routes.get("/<int:id>/delete")
def delete_form(id: int, **values: Any) -> str:
    return render_template("admin/delete.html", account=_account(id), **values)


@routes.post("/<int:id>/reset")
@needs_fresh_sign_in
def reset(id: int) -> ResponseReturnValue:
    account = _account(id)
    if not can_use_password(account):
        return refused(Invalid("account", _("This account has no password to reset.")), show, id)
    secret = make_link(ResetLink, account, now())
    return show(id, link=full_url(url_for("recovering.reset", secret=secret)))


@routes.post("/<int:id>/<any(promote, demote, disable, enable, delete):verb>")
def change(id: int, verb: str) -> ResponseReturnValue:
    account = _account(id)
    try:
        if verb == "promote":
            if not is_fresh():
                return ask_again()
            admin.set_admin(account, True, now())
            # Only now, because every change to an account takes the lock on all accounts first.
            hold_login()
        elif verb == "demote":
            admin.set_admin(account, False, now())
        elif verb == "disable":
            admin.disable(me(), account, now())
        elif verb == "enable":
            admin.enable(me(), account, now())
        elif request.form.get("confirm", "").strip().lower() == account.email:
            admin.delete_account(account, now())
        else:
            raise Invalid("confirm", _("That is not this account’s email."))
    except Invalid as error:
        return refused(error, delete_form if verb == "delete" else show, id)
    message = _(_CHANGED[verb], email=account.email)
    if id == me().id:
        return done(message, to="/")
    if verb == "delete":
        return done(message, to=url_for(".index"))
    return done(message, to=url_for(".show", id=id))


def _account(id: int) -> User:
    account = session.get(User, id)
    if account is None:
        raise Missing
    return account


def _counts(users: list[User]) -> dict[str, dict[int, int]]:
    """Returns how many tasks and open to-dos each of these accounts has."""

    def per_user(model: type[Owned], condition: sa.ColumnElement[bool]) -> dict[int, int]:
        query = sa.select(model.user_id, sa.func.count()).group_by(model.user_id)
        theirs = query.where(condition, model.user_id.in_(user.id for user in users))
        return dict(session.execute(theirs).all())

    return {"tasks": per_user(Task, Task.not_deleted()), "open": per_user(Todo, Todo.is_open())}
