"""A link's routes: its page, and the ticks that it sends."""

from collections.abc import Callable
from datetime import date
from typing import Any
from urllib.parse import urlencode

import sqlalchemy as sa
from flask import Blueprint, Response, g, jsonify, make_response, redirect, render_template, request
from flask.typing import ResponseReturnValue

from recurring.accounts.credentials.list_links import ListLink
from recurring.accounts.members import is_resting, members_of
from recurring.accounts.ownership import calendar_of, is_shared, owner_of, visible
from recurring.accounts.people import people_seen_by
from recurring.forecast.wall import Wall
from recurring.i18n import dates
from recurring.invalid import Invalid, Missing
from recurring.storage.db import session
from recurring.tasks.task import OF_KIND, Task
from recurring.todos.fields import TodoFields
from recurring.todos.finishing import Unfinished
from recurring.todos.lists import TodoList
from recurring.todos.points.balances import balances_of
from recurring.todos.points.units import points_in_words
from recurring.todos.todo import Todo
from recurring.web import assets
from recurring.web.entries import entries_sent, save_entries
from recurring.web.htmx.replies import refused
from recurring.web.offline.queued import arrival, is_queued, may_be_queued
from recurring.web.status.board import Board, board_of
from recurring.web.todos import row_actions
from recurring.web.todos.picks import Pick, as_they_now_are
from recurring.web.visitor import from_script, me, now, public
from recurring.web.wall import sticker
from recurring.web.wall.addresses import folder_of
from recurring.web.wall.holder import (
    ends_at,
    form_key,
    keep_in_cookie,
    let_in,
    my_link,
    my_list,
    my_secret,
    proof_for,
    was_shown,
)
from recurring.wording import Phrase

# A wall that can tick holds this many days, so that it can turn to the next with no connection.
DAYS_HELD = 3

routes = Blueprint("wall", __name__, url_prefix="/wall/<int:link_id>")
routes.before_request(let_in)


@routes.context_processor
def _as_nobody() -> dict[str, Any]:
    """Keeps the link's maker off every template, the error page included."""
    return {
        "user": None,
        "link": g.get("link"),
        "form_key": form_key,
        "folder_of": folder_of,
        "proof_for": proof_for,
    }


@routes.after_request
def _add_headers(response: Response) -> Response:
    # The address can hold the secret.
    response.headers["Referrer-Policy"] = "no-referrer"
    response.headers["X-Robots-Tag"] = "noindex"
    if response.status_code >= 500 and request.method == "GET":
        # Nobody is there to reload a display.
        response.headers["Refresh"] = "60"
    return response


@routes.get("/<secret>")
@public
def enter(link_id: int, secret: str) -> ResponseReturnValue:
    """Shows a link that only reads. One that can tick first moves its secret into a cookie."""
    if secret != my_secret():
        raise Missing
    if not my_link().can_tick:
        return _page()
    return keep_in_cookie(make_response(_to_its_page()))


@routes.get("/")
@public
def show(link_id: int) -> ResponseReturnValue:
    if from_script():
        return _page()
    return keep_in_cookie(make_response(_page()))


@routes.get("/manifest.webmanifest")
@public
def manifest(link_id: int) -> Response:
    """Describes the link as an app. It starts with the secret, as it may get cookies of its own."""
    icons = [
        {"src": assets.address_of(f"icon-{size}.png"), "sizes": f"{size}x{size}"}
        for size in (192, 512)
    ]
    folder = folder_of(link_id)
    start = my_link().path(my_secret())
    described = jsonify(
        name=my_link().name,
        id=folder,
        scope=folder,
        start_url=start,
        display="standalone",
        icons=icons,
    )
    described.mimetype = "application/manifest+json"
    return described


@routes.post("/tick/<pick>")
@public
@may_be_queued
def tick(link_id: int, pick: str) -> ResponseReturnValue:
    """Marks a tile done, for the member that `who` names."""
    # A sticker has rules of its own about which occurrence a press may close.
    if my_link().task_id:
        raise Missing
    # With no scripts, the button sends the boxes too.
    if entries_sent() and (refusal := _save_entries(pick)):
        return refusal
    done = sticker.as_done()
    return _act(pick, "done", lambda todo: done if todo.state in ("open", "missed") else {})


@routes.post("/untick/<pick>")
@public
@may_be_queued
def untick(link_id: int, pick: str) -> ResponseReturnValue:
    return _act(pick, "reopen", lambda todo: {"state": "open"} if todo.state == "done" else {})


@routes.post("/items/<pick>")
@public
@may_be_queued
def tick_item(link_id: int, pick: str) -> ResponseReturnValue:
    if my_link().task_id and not sticker.is_on_offer(pick):
        return sticker.page(is_refused=True)
    if refusal := _save_entries(pick):
        return refusal
    if "who" not in request.form or from_script() or is_queued():
        return _to_its_page()
    # With no scripts, the address remembers who is filling in this checklist.
    chosen = urlencode({"who": request.form["who"], "for": pick})
    return redirect(f"{folder_of(link_id)}?{chosen}", 303)


@routes.post("/sticker")
@public
def press_sticker(link_id: int) -> ResponseReturnValue:
    return sticker.press()


@routes.post("/wake")
@public
def wake(link_id: int) -> ResponseReturnValue:
    """Does nothing of its own. Like any press, it is a visit, which wakes a resting list."""
    return _to_its_page()


def _to_its_page() -> ResponseReturnValue:
    end = ends_at()
    if end and end <= now():
        return Response(status=204)
    return redirect(folder_of(my_link().id), 303)


def _picked(text: str) -> Pick:
    shown = Pick.read(text)._replace(older=())
    end = ends_at()
    if end and end <= now() and not was_shown():
        # A device can state any time, so a link that has ended reaches only what it was shown.
        raise Missing
    [pick] = as_they_now_are([shown])
    return pick


def _save_entries(pick: str) -> ResponseReturnValue | None:
    """Saves what the form enters in a checklist, or returns the refusal."""
    picked = _picked(pick)
    try:
        save_entries(picked.take())
    except Invalid as error:
        if arrival():
            raise
        return refused(error, _items_by_themselves, picked)
    return None


def _act(pick: str, name: str, changes: Callable[[Todo], TodoFields]) -> ResponseReturnValue:
    action = row_actions.Action(Phrase("action.done"), lambda todo, _today: changes(todo))
    picked = _picked(pick)
    outcome = row_actions.apply([picked], name, action)
    if outcome.held_id and outcome.why_not:
        return refused(Unfinished(outcome.why_not), _items_by_themselves, picked)
    return _to_its_page()


def _items_by_themselves(pick: Pick, **values: Any) -> str:
    """Renders a tile's checklist as a page, for a browser that cannot show a refusal in place."""
    action = request.path.replace("/tick/", "/items/")
    return render_template("wall/items.html", todo=pick.look(), action=action, **values)


def _page() -> ResponseReturnValue:
    link = my_link()
    if link.task_id:
        return sticker.page()
    todo_list = my_list()
    calendar = calendar_of(todo_list)
    members = [each for each in members_of(todo_list.id) if link.member_id in (None, each.id)]
    has_anyone = is_shared(todo_list) and not link.member_id
    wall = Wall(me(), todo_list, members, has_anyone, now())
    days = wall.days(_days_to_hold(calendar.today(now())))
    board = _jobs_of(link, todo_list)
    # Jobs go on while their owner is away, so a list with nothing else never rests.
    has_only_jobs = bool(board and board.groups) and not _adds_todos(todo_list)
    if board and board.groups and not any(each.tiles for each in days[0].columns):
        # An empty column would take the room of a machine's jobs.
        days[0].columns = []
    return render_template(
        "wall/changes.html" if from_script() else "wall/wall.html",
        todo_list=todo_list,
        members=members,
        people=people_seen_by(me().id),
        balances=balances_of([each.id for each in members]),
        in_points=lambda points: points_in_words(points, todo_list.points_name),
        days=days,
        board=board,
        days_held=DAYS_HELD if link.can_tick else 1,
        clock_face=dates.time_to_the_minute(calendar.local(now())),
        calendar=calendar,
        ends_at=ends_at(),
        is_resting=not has_only_jobs and is_resting(owner_of(todo_list), now()),
        is_ink="ink" in request.args and not link.can_tick,
        modules=assets.modules("js/wall.js"),
    )


def _jobs_of(link: ListLink, todo_list: TodoList) -> Board | None:
    """Returns the list's jobs, which only a link that reads the whole list is shown."""
    if link.can_tick or link.member_id:
        return None
    return board_of({todo_list.id: todo_list.name}, Task.list_id == todo_list.id)


def _adds_todos(todo_list: TodoList) -> bool:
    tasks = visible(Task, me()).where(Task.list_id == todo_list.id, OF_KIND["todo"])
    return bool(session.scalar(sa.select(tasks.exists())))


def _days_to_hold(today: date) -> int:
    link = my_link()
    if not link.can_tick:
        return 1
    if link.until:
        return min(DAYS_HELD, (link.until - today).days + 1)
    return DAYS_HELD
