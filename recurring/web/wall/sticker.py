"""The page that a task's link opens: when it was last done, and one button for the next time."""

from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from flask import Response, make_response, redirect, render_template, request
from flask.typing import ResponseReturnValue

from recurring.accounts.calendar import Calendar
from recurring.accounts.looks import split_picture
from recurring.accounts.members import Member, members_of
from recurring.accounts.ownership import calendar_of, find_each, is_shared, lock
from recurring.accounts.people import people_seen_by
from recurring.accounts.sitters import without_absent_sitters
from recurring.forecast.forecast import Forecast
from recurring.forecast.next_up import next_up
from recurring.forecast.tiles import picks_for
from recurring.i18n import _, dates
from recurring.invalid import Invalid
from recurring.storage.db import session
from recurring.tasks.log import last_done
from recurring.tasks.placeholders import fill
from recurring.tasks.roster import is_day_off
from recurring.tasks.task import Task
from recurring.todos.closed import doer_of
from recurring.todos.fields import TodoFields
from recurring.todos.finishing import is_held_open, why_held_open
from recurring.todos.ticking import may_tick
from recurring.todos.todo import Todo, is_showing
from recurring.verbs import todos as verbs
from recurring.web.entries import entries_sent, save_entries
from recurring.web.todos.picks import Pick
from recurring.web.visitor import me, now
from recurring.web.wall.addresses import folder_of
from recurring.web.wall.holder import COOKIE_LASTS, my_link, my_list, named_member

# A dose that was given just before midnight is still fresh just after it.
_STILL_FRESH = timedelta(hours=3)
# Whose phone this is, as it was last said on any sticker. It holds a member's id, and no secret.
_WHO_COOKIE = "recurring-who"


class Offer(NamedTuple):
    """The occurrence that the button closes."""

    picks: list[str]
    """Its names for `Pick`. A page that is older than its to-do knows it by the last."""
    title: str
    due_date: date | None
    due_time: time | None
    assignee_id: int | None
    came_at: datetime | None
    """When it came due, or None if that is still to come."""


class Standing(NamedTuple):
    """How a task stands."""

    last: Todo | None
    offer: Offer | None
    is_fresh: bool
    """Whether `last` was done today, or only hours ago."""
    is_on_a_break: bool
    """Whether today's are skipped, as on vacation, so that `offer` is for a later day."""

    @property
    def needs_second_press(self) -> bool:
        """Says whether it is on a break, or has just been done and nothing has come due since."""
        if self.is_on_a_break:
            return True
        if not (self.is_fresh and self.last and self.last.closed_at and self.offer):
            return False
        return self.offer.came_at is None or self.offer.came_at <= self.last.closed_at


def page(is_refused: bool = False, errors: dict[str, str] | None = None) -> Response:
    task = _my_task()
    if task is None:
        return make_response(render_template("wall/ended.html", is_task_gone=True), 404)
    calendar = calendar_of(task)
    standing = _standing_of(task)
    last = standing.last
    offer = standing.offer
    if offer:
        text = offer.title
    elif last:
        text = last.title
    else:
        text = fill(task.title, calendar.local(now()), calendar.formats())
    picture, title = split_picture(text)
    members = members_of(task.list_id) if is_shared(task) else []
    members = without_absent_sitters(members, calendar, calendar.today(now()))
    drawn = render_template(
        "wall/sticker.html",
        picture=picture,
        title=title,
        standing=standing,
        last_at=last and last.closed_at and _in_words(calendar.local(last.closed_at), calendar),
        last_by=doer_of(last) if last and members else None,
        may_untick=last and may_tick(me(), last, now()),
        due=offer and _due_in_words(offer, calendar),
        members=members,
        people=people_seen_by(me().id),
        likely_id=offer and _likely_doer(offer, members),
        is_refused=is_refused,
        todo=_to_fill_in(standing, is_asked_for=bool(errors)),
        errors=errors,
    )
    return make_response(drawn, 409 if is_refused else 200)


def press() -> ResponseReturnValue:
    """Closes the occurrence that the button named, if that is still the one on offer."""
    # Two presses take turns at this lock, so the second sees what the first did.
    lock(me(), my_list())
    task = _my_task()
    if task is None:
        return page()
    standing = _standing_of(task)
    offer = standing.offer
    is_current = offer and request.form.get("pick") in offer.picks
    if not (offer and is_current) or (standing.needs_second_press and "sure" not in request.form):
        return page(is_refused=True)
    done = as_done()
    member_id = done.get("done_by_id")
    todo = Pick.read(offer.picks[0]).take()
    try:
        save_entries(todo)
    except Invalid as error:
        session.rollback()
        return page(errors={error.field: error.message}), 422
    if why_not := _why_not_yet(todo):
        # What was entered is kept, so that is no refusal.
        return page(errors={"state": why_not}), 200 if entries_sent() else 422
    verbs.edit(me(), todo, now(), **done)
    response = redirect(folder_of(my_link().id), 303)
    # A child's chore says nothing about whose phone was used.
    if member_id and session.get_one(Member, member_id).has_account:
        response.set_cookie(
            _WHO_COOKIE, str(member_id), COOKIE_LASTS, path="/wall/", httponly=True, samesite="Lax"
        )
    return response


def is_on_offer(pick: str) -> bool:
    """Says whether a pick names the occurrence that one press would close."""
    lock(me(), my_list())
    task = _my_task()
    standing = _standing_of(task) if task else None
    if standing is None or standing.offer is None:
        return False
    is_sure = "sure" in request.form or not standing.needs_second_press
    return is_sure and pick in standing.offer.picks


def as_done() -> TodoFields:
    """Returns the fields of a tick, for the member that the link or the form names."""
    if not (my_link().member_id or "who" in request.form):
        return {"state": "done"}
    member = named_member()
    return {"state": "done", "done_by_id": member.id if member else None}


def _to_fill_in(standing: Standing, is_asked_for: bool) -> Todo | None:
    """Returns the to-do whose checklist to show. After a fresh one, it must be asked for."""
    if standing.offer is None or not my_link().can_tick:
        return None
    todo = Pick.read(standing.offer.picks[0]).look()
    is_begun = is_asked_for or any(item.done for item in todo.items)
    return todo if is_begun or not standing.needs_second_press else None


def _why_not_yet(todo: Todo) -> str | None:
    """Returns what must be seen to before the to-do is closed. A note is asked for only once."""
    if is_held_open(todo):
        return why_held_open(todo.title, todo.checklist)
    entries = entries_sent()
    for item in todo.items:
        if item.out_of_range and not item.note and "value" in entries.get(item.id, ()):
            return _("That is saved. Say what was done about it, and then mark it done.")
    return None


def _my_task() -> Task | None:
    """Returns the link's task, unless it is deleted, in another list, or now an automation."""
    task_id = my_link().task_id or 0
    task = find_each(Task, me(), [task_id]).get(task_id)
    return task if task and not task.automation else None


def _standing_of(task: Task) -> Standing:
    calendar = calendar_of(task)
    last = last_done(me(), task)
    is_fresh = False
    if last and last.closed_at:
        is_today = calendar.today(last.closed_at) == calendar.today(now())
        is_fresh = is_today or now() - last.closed_at < _STILL_FRESH
    offer = _offer_of(task)
    today = calendar.today(now())
    is_later = bool(offer and offer.came_at is None and (offer.due_date or today) > today)
    is_on_a_break = is_later and not task.essential and is_day_off(task, calendar, today)
    return Standing(last, offer, is_fresh, is_on_a_break)


def _offer_of(task: Task) -> Offer | None:
    forecast = Forecast.of(task, now())
    [(todo, _older, expected, _who)] = next_up(me(), [forecast], now())
    if todo:
        came_at = todo.scheduled_for or todo.created_at
        has_come = came_at <= now() and is_showing(todo, forecast.today)
        due_date = None if todo.flexible else todo.due_date
        return Offer(
            picks_for(todo.id, task.id, todo.scheduled_for),
            todo.title,
            due_date,
            todo.due_time,
            todo.assignee_id,
            came_at if has_come else None,
        )
    if expected is None:
        return None
    return Offer(
        picks=picks_for(None, task.id, expected.at),
        title=forecast.fill(task.title, expected),
        due_date=expected.day,
        due_time=expected.time_of_day,
        assignee_id=forecast.whose(expected),
        came_at=expected.at if expected.at <= now() else None,
    )


def _likely_doer(offer: Offer, members: list[Member]) -> int | None:
    """Returns a child whose to-do it is, or else the owner of this phone, or else the assignee."""
    by_id: dict[int | None, Member] = {each.id: each for each in members}
    assignee = by_id.get(offer.assignee_id)
    if assignee and not assignee.has_account:
        return assignee.id
    likely = by_id.get(request.cookies.get(_WHO_COOKIE, type=int)) or assignee
    return likely.id if likely else None


def _in_words(local: datetime, calendar: Calendar) -> str:
    return dates.day_and_time(local, calendar.today(now()))


def _due_in_words(offer: Offer, calendar: Calendar) -> str | None:
    if offer.due_date is None:
        return None
    if offer.due_time is None:
        return dates.day_in_words(offer.due_date, calendar.today(now()))
    return _in_words(datetime.combine(offer.due_date, offer.due_time), calendar)
