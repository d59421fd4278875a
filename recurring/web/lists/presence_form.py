"""Values for the form that says when a member is here, and for its preview of the coming days."""

from datetime import date, timedelta
from typing import Any, NamedTuple, cast

from flask import request

from recurring.accounts.absences import attendance_in, with_absences
from recurring.accounts.calendar import DaysAway
from recurring.accounts.members import Member
from recurring.accounts.ownership import calendar_of, is_shared
from recurring.accounts.sitters import stay_of
from recurring.accounts.whereabouts import is_absent
from recurring.i18n import N_, _
from recurring.i18n.dates import date_as
from recurring.invalid import Invalid
from recurring.schedule import stored
from recurring.todos.lists import TodoList
from recurring.verbs.lists import presence
from recurring.verbs.lists.presence import PresenceFields
from recurring.web.htmx.form_values import date_in
from recurring.web.htmx.merging import Merge
from recurring.web.tasks.schedule_words import in_readers_words
from recurring.web.visitor import now

_LABELS = {
    "here": N_("Here on"),
    "away_from": N_("Away from"),
    "away_until": N_("Away until"),
    "work_goes_on": N_("Work goes on during vacations"),
}
_DAYS_SHOWN = 28


class Day(NamedTuple):
    """One square of the preview."""

    date: date
    weekday: str
    is_here: bool
    is_past: bool


def presence_form(todo_list: TodoList, member: Member) -> dict[str, Any] | None:
    """Returns the section's template values, or None if the member has no such section."""
    if member.left_at or not is_shared(todo_list):
        return None
    is_sent = request.endpoint == "member.update_presence"
    return {
        "saved": _saved(todo_list, member),
        "merge": merge_of(todo_list, member, is_sent),
        "stay": stay_of(member) if member.sits_for_id else None,
        "preview": preview_of(todo_list, member, is_sent=False),
    }


def merge_of(todo_list: TodoList, member: Member, is_sent: bool) -> Merge:
    typed = {name: request.form.get(name, "").strip() for name in _LABELS} if is_sent else None
    labels = {name: _(label) for name, label in _LABELS.items()}
    return Merge(_saved(todo_list, member), typed, labels)


def as_given(names: set[str]) -> PresenceFields:
    """Returns these fields of the form that was sent. The two dates go together."""
    given: dict[str, Any] = {}
    if "here" in names:
        given["here"] = request.form.get("here")
    if names & {"away_from", "away_until"}:
        given["away_from"] = date_in(request.form, "away_from")
        given["away_until"] = date_in(request.form, "away_until")
    if "work_goes_on" in names:
        given["work_goes_on"] = bool(request.form.get("work_goes_on"))
    return cast(PresenceFields, given)


def preview_of(todo_list: TodoList, member: Member, is_sent: bool) -> dict[str, Any]:
    """Returns the member's next weeks, as they would be if the form that was sent were saved."""
    calendar = calendar_of(todo_list)
    pattern = member.here
    if is_sent:
        try:
            given = as_given(merge_of(todo_list, member, is_sent).changed)
            pattern, first, last, _work_goes_on = presence.draft(member, todo_list, now(), given)
        except Invalid as error:
            return {"problem": error.message}
        dates = DaysAway(first, last) if first and last else None
        everyone = attendance_in([todo_list.user_id])[todo_list.user_id]
        theirs = [each for each in everyone if each.member_id == member.id]
        drafted = [each._replace(pattern=pattern, dates=dates) for each in theirs]
        calendar = with_absences(calendar, drafted)

    place = calendar.place()
    today = calendar.today(now())
    week_began = today - timedelta((today.weekday() - place.week_start) % 7)
    days = []
    for number in range(_DAYS_SHOWN):
        day = week_began + timedelta(number)
        is_here = not is_absent(calendar, member.id, day)
        days.append(Day(day, date_as("E", day), is_here, is_past=day < today))
    return {"summary": pattern and stored(pattern).summary(place), "days": days}


def _saved(todo_list: TodoList, member: Member) -> dict[str, str]:
    """Returns the form's values. Days away that are over are left out."""
    calendar = calendar_of(todo_list)
    saved = dict.fromkeys(_LABELS, "")
    if member.here:
        saved["here"] = in_readers_words(member.here, calendar.place(), now())
    days = member.days_away
    if days and days.last >= calendar.today(now()):
        saved["away_from"] = str(days.first)
        saved["away_until"] = str(days.last)
    if member.work_goes_on:
        saved["work_goes_on"] = "on"
    return saved
