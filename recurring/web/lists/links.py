"""The pages that make, list and revoke a list's links, and print its stickers."""

from collections import Counter
from typing import Any

import segno
from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from recurring.accounts.access import require
from recurring.accounts.looks import split_picture
from recurring.accounts.members import members_of
from recurring.accounts.ownership import calendar_of, find, visible
from recurring.config import full_url
from recurring.i18n import _
from recurring.i18n.alphabet import alphabetical
from recurring.invalid import Invalid
from recurring.storage.db import session
from recurring.tasks.placeholders import without_placeholders
from recurring.tasks.task import Task
from recurring.todos.lists import TodoList
from recurring.verbs.lists import links as verbs
from recurring.web.htmx.form_values import date_in, id_in, ids_of
from recurring.web.htmx.replies import done, refused
from recurring.web.visitor import hold_login, me, now

routes = Blueprint("links", __name__, url_prefix="/lists/<int:id>")


@routes.app_template_filter()
def qr_code(url: str) -> Markup:
    """Returns a QR code as an SVG element that fills its box, black on white in any theme."""
    code = segno.make_qr(url, error="m")
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))


@routes.get("/links")
def index(id: int) -> str:
    todo_list = _list(id)
    links = verbs.links_of(me(), todo_list, now())
    return render_template(
        "lists/links.html",
        todo_list=todo_list,
        links=links,
        members=members_of(id),
        titles=_titles_in(todo_list),
    )


@routes.get("/links/new")
def new(id: int, **values: Any) -> str:
    todo_list = _list(id)
    return render_template(
        "lists/new_link.html",
        todo_list=todo_list,
        members=members_of(id),
        its_today=calendar_of(todo_list).today(now()),
        **values,
    )


@routes.post("/links")
def make(id: int) -> ResponseReturnValue:
    hold_login()
    todo_list = _list(id)
    form = request.form
    try:
        link, path = verbs.make_link(
            me(),
            todo_list,
            now(),
            access=form.get("access", ""),
            name=form.get("name"),
            until=date_in(form, "until"),
            member_id=_member_named(form.get("member_id", "")),
        )
    except Invalid as error:
        return refused(error, new, id)
    # Render the link directly. A redirect would have to store the secret in the session cookie.
    return render_template(
        "lists/made_link.html", todo_list=todo_list, made=link, url=full_url(path)
    )


@routes.post("/links/<int:link_id>/revoke")
def revoke(id: int, link_id: int) -> ResponseReturnValue:
    link = verbs.revoke(me(), _list(id), link_id, now())
    return done(_("“{name}” no longer works.", name=link.name), url_for(".index", id=id))


@routes.get("/stickers")
def choose_stickers(id: int, **values: Any) -> str:
    todo_list = _list(id)
    return render_template(
        "lists/new_stickers.html",
        todo_list=todo_list,
        titles=_titles_in(todo_list),
        chosen=ids_of(request.values, "task_id"),
        **values,
    )


@routes.post("/stickers")
def print_stickers(id: int) -> ResponseReturnValue:
    hold_login()
    todo_list = _list(id)
    try:
        made = verbs.make_stickers(me(), todo_list, ids_of(request.values, "task_id"), now())
    except Invalid as error:
        return refused(error, choose_stickers, id)
    titles = _titles_in(todo_list)
    stickers = [(titles[link.task_id], full_url(path)) for link, path in made]
    return render_template("lists/stickers.html", todo_list=todo_list, stickers=stickers)


def _list(id: int) -> TodoList:
    todo_list = find(TodoList, me(), id)
    require(me(), "write", todo_list)
    return todo_list


def _titles_in(todo_list: TodoList) -> dict[int | None, str]:
    """Returns the titles of the tasks that add to-dos to a list, by id, as a sticker has them."""
    tasks = visible(Task, me()).where(Task.list_id == todo_list.id, Task.automation.is_(False))
    found = session.execute(
        tasks.with_only_columns(Task.id, Task.title, Task.turns).order_by(Task.id)
    )
    in_order = sorted(found, key=lambda each: alphabetical(split_picture(each.title)[1]))
    names = {str(each.id): each.name for each in members_of(todo_list.id)}
    namesakes = Counter(each.title for each in in_order)
    titles: dict[int | None, str] = {}
    for id, title, turns in in_order:
        titles[id] = without_placeholders(title)
        # Two children often have a chore of the same title.
        if namesakes[title] > 1 and turns in names:
            titles[id] = _("{title} ({name})", title=titles[id], name=names[turns])
    return titles


def _member_named(text: str) -> int | None:
    """Returns the chosen member's id, or None for the whole list. Raises Invalid for other text."""
    if not text:
        return None
    member_id = id_in(text)
    if not member_id:
        raise Invalid("member_id", _("Choose whose to-dos it shows."))
    return member_id
