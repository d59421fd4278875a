"""The admin's pages of accounts and invitations."""

from typing import Any

import sqlalchemy as sa
from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from recurring.accounts.credentials.links import Invitation, ResetLink, make_link, open_invitations
from recurring.accounts.ownership import Owned
from recurring.accounts.user import User
from recurring.config import full_url
from recurring.invalid import Invalid, Missing
from recurring.reminders.delivery import Delivery
from recurring.storage.db import session
from recurring.storage.paging import page_of
from recurring.tasks.task import Task
from recurring.todos.todo import Todo
from recurring.verbs.accounts import admin, mailing
from recurring.web.htmx.replies import done, page_number, refused
from recurring.web.visitor import me, now

_MAILED = sa.select(Delivery).where(Delivery.channel_id.is_(None), Delivery.type == "invitation")

routes = Blueprint("accounts", __name__, url_prefix="/accounts")


@routes.get("")
def index(**values: Any) -> str:
    page = page_of(sa.select(User).order_by(User.email), page_number(), size=50)
    return render_template(
        "admin/accounts.html",
        page=page,
        invitations=open_invitations(now()),
        mailed=session.scalars(_MAILED.order_by(Delivery.id.desc()).limit(10)).all(),
        **_counts(page.items),
        **values,
    )


@routes.post("/invite")
def invite() -> str:
    secret = make_link(Invitation, me(), now())
    return index(link=full_url(url_for("joining.invitation", secret=secret)))


@routes.post("/invite/mail")
def invite_by_mail() -> ResponseReturnValue:
    try:
        email = mailing.invite(me(), request.form.get("email", ""), now())
    except Invalid as error:
        return refused(error, index)
    return done(f"An invitation is on its way to {email}.")


@routes.post("/invitations/<secret_hash>/withdraw")
def withdraw(secret_hash: str) -> ResponseReturnValue:
    """Withdraws an invitation.

    The URL has the invitation's hash rather than its id, because SQLite reuses the id of a used
    invitation for the next one.
    """
    for each in open_invitations(now()):
        if each.secret_hash == secret_hash:
            session.delete(each)
            return done("The invitation is withdrawn.")
    return done("That invitation has been used, or is withdrawn already.")


@routes.get("/<int:id>")
def show(id: int, **values: Any) -> str:
    account = _account(id)
    return render_template("admin/account.html", account=account, **_counts([account]), **values)


@routes.post("/<int:id>/reset")
def reset(id: int) -> str:
    secret = make_link(ResetLink, _account(id), now())
    return show(id, link=full_url(url_for("joining.reset", secret=secret)))


@routes.post("/<int:id>/<any(promote, demote, disable, enable, delete):verb>")
def change(id: int, verb: str) -> ResponseReturnValue:
    account = _account(id)
    try:
        if verb in ("promote", "demote"):
            admin.set_admin(account, verb == "promote", now())
        elif verb == "disable":
            admin.disable(me(), account, now())
        elif verb == "enable":
            admin.enable(me(), account, now())
        elif request.form.get("confirm", "").strip().lower() == account.email:
            admin.delete_account(account, now())
        else:
            raise Invalid("confirm", "That is not this account’s email.")
    except Invalid as error:
        return refused(error, show, id)
    message = f"{account.email} is {verb}d."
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
