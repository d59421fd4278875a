from datetime import date
from typing import Any

from flask import Blueprint, Response, render_template, request, url_for
from flask.typing import ResponseReturnValue

from recurring.accounts.date_formats import DATE_FORMATS, format_date
from recurring.accounts.feeds import Feed, close_feed, open_feed
from recurring.accounts.logins import Login
from recurring.accounts.ownership import find, owned
from recurring.accounts.passwords import password_matches, set_password
from recurring.accounts.tokens import Token, make_token
from recurring.config import full_url
from recurring.db import session
from recurring.invalid import Invalid
from recurring.schedule.public_holidays import regions
from recurring.verbs.account import change_preferences, report_zone, undo_zone_change
from recurring.verbs.admin import delete_account
from recurring.web.replies import done, quoted, refused
from recurring.web.todo_form import date_in
from recurring.web.undo import reversal, undoable
from recurring.web.visitor import me, my_login, now

routes = Blueprint("settings", __name__, url_prefix="/settings")


@routes.get("")
def show(**values: Any) -> str:
    return render_template(
        "settings/show.html",
        date_formats={name: format_date(me().today(now()), name) for name in DATE_FORMATS},
        regions={"": "None"} | regions(),
        feed=session.scalar(owned(Feed, me())),
        tokens=session.scalars(owned(Token, me()).order_by(Token.id)).all(),
        logins=session.scalars(owned(Login, me()).order_by(Login.last_used_at.desc())).all(),
        **values,
    )


@routes.post("/dates")
def dates() -> ResponseReturnValue:
    given: dict[str, Any] = {
        "zone": request.form.get("zone", ""),
        "zone_fixed": "zone_fixed" in request.form,
        "date_format": request.form.get("date_format", ""),
        "holidays": request.form.get("holidays"),
    }
    before = {name: getattr(me(), name) for name in given}
    try:
        change_preferences(me(), now(), **given)
    except Invalid as error:
        return refused(error, show)
    return undoable("Settings saved.", set_preferences(**before), to=url_for(".show"))


@routes.post("/vacation")
def vacation() -> ResponseReturnValue:
    before = set_vacation(first=str(me().away_from or ""), last=str(me().away_until or ""))
    try:
        first, last = (date_in(request.form, name) for name in ("away_from", "away_until"))
        change_preferences(me(), now(), away_from=first, away_until=last)
    except Invalid as error:
        return refused(error, show)
    return undoable("Vacation saved." if me().away_until else "No vacation is planned.", before)


@reversal
def set_vacation(first: str, last: str) -> None:
    days = [date.fromisoformat(day) if day else None for day in (first, last)]
    change_preferences(me(), now(), away_from=days[0], away_until=days[1])


@reversal
def set_preferences(**given: Any) -> None:
    change_preferences(me(), now(), **given)


@routes.post("/password")
def password() -> ResponseReturnValue:
    try:
        if not password_matches(me(), request.form.get("current_password", "")):
            raise Invalid("current_password", "That is not your current password.")
        set_password(me(), request.form.get("password", ""), keep_login=my_login().id)
    except Invalid as error:
        return refused(error, show)
    return done("Password changed. Your other browsers are signed out.", url_for(".show"))


@routes.post("/tokens")
def add_token() -> ResponseReturnValue:
    try:
        secret = make_token(me(), request.form.get("name", ""), now())
    except Invalid as error:
        return refused(error, show)
    session.commit()
    # Shown in this answer only: a redirect would have to carry it in the cookie.
    return show(new_token=secret)


@routes.post("/tokens/<int:id>/revoke")
def revoke_token(id: int) -> ResponseReturnValue:
    token = find(Token, me(), id)
    session.delete(token)
    return done(f"Revoked {quoted(token.name)}.", url_for(".show"))


@routes.post("/feed")
def new_feed() -> str:
    path = open_feed(me(), now())
    session.commit()
    return show(feed_url=full_url(path))


@routes.post("/feed/revoke")
def revoke_feed() -> ResponseReturnValue:
    close_feed(me())
    return done("The calendar feed is off.", url_for(".show"))


@routes.post("/delete")
def leave() -> ResponseReturnValue:
    try:
        if not password_matches(me(), request.form.get("confirm", "")):
            raise Invalid("confirm", "That is not your password.")
        delete_account(me())
    except Invalid as error:
        return refused(Invalid("confirm", error.message), show)
    return done("Your account and all its data are deleted.", url_for("sign_in.form"))


@routes.post("/logins/<int:id>/end")
def end_login(id: int) -> ResponseReturnValue:
    session.delete(find(Login, me(), id))
    return done("That browser is signed out.", url_for(".show"))


@routes.post("/zone/report")
def zone_report() -> Response:
    report_zone(my_login(), request.form.get("zone", ""), now())
    session.commit()
    return Response(status=204)


@routes.post("/zone/undo")
def zone_undo() -> ResponseReturnValue:
    undo_zone_change(me(), now())
    return done(f"Your time zone is {me().zone} again.")


@routes.post("/zone/keep")
def zone_keep() -> ResponseReturnValue:
    me().previous_zone = None
    return done()
