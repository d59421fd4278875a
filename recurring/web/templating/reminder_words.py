"""Describes upcoming reminders for display: when they will be sent, and to whom."""

from collections.abc import Iterable
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from flask import Flask

from recurring.accounts.calendar import Calendar
from recurring.accounts.channel import EVENT_KINDS, KINDS
from recurring.accounts.members import Member
from recurring.forecast.preview import Preview
from recurring.i18n import _
from recurring.i18n.dates import clock_time
from recurring.i18n.durations import span
from recurring.i18n.messages import listed
from recurring.reminders.listeners import listeners
from recurring.reminders.moments import Timing, moments
from recurring.storage.db import session
from recurring.todos.reminding import with_nagging
from recurring.web.templating.wording import day_name
from recurring.web.visitor import me, now


class Foretold(NamedTuple):
    """A description of when a to-do's reminders will be sent."""

    words: str | None
    """None if no reminder will be sent."""
    is_past: bool = False
    """True if the to-do has reminders, but their times have all passed."""


def install(app: Flask) -> None:
    app.jinja_env.globals.update(foretold_by=foretold_by, other_told=other_told, i_get=i_get)
    app.jinja_env.globals.update(message_kinds=KINDS, event_kinds=EVENT_KINDS)
    app.add_template_filter(span)


def foretold(timing: Timing, calendar: Calendar) -> Foretold:
    """Describes when a to-do's reminders will be sent, in the current user's time zone.

    It uses `moments`, as the sender does, so the description matches what is sent.
    """
    every = moments(timing._replace(escalate_after=None), calendar.place().zone)
    coming = [each for each in every if each.at > now()]
    if not coming:
        return Foretold(None, is_past=bool(every))
    named = [each for each in coming if not each.is_nag] or coming[:1]
    times = dict.fromkeys(me().calendar.local(each.at) for each in named)
    days = []
    for day, its_times in groupby(times, datetime.date):
        hours = listed(map(clock_time, its_times))
        days.append(_("{day} at {times}", day=day_name(day), times=hours))
    said = listed(days)
    if calendar.zone != me().zone:
        said = _("{times} your time", times=said)
    nags_too = len(coming) > len(named)
    return Foretold(with_nagging(said, timing.nag_every if nags_too else None))


def foretold_by(preview: Preview) -> Foretold:
    """Describes the reminders of a previewed task, with exact times if it occurs only once."""
    task = preview.task
    if not (preview.schedule.is_once and preview.expected) or task.due_within:
        return Foretold(preview.reminds)
    first = preview.expected[0]
    timing = Timing(
        due_date=first.seen.date(),
        due_time=first.time_of_day,
        shows_on=None,
        snoozed_until=None,
        remind_before=task.remind_before,
        nag_every=task.nag_every,
        escalate_after=None,
    )
    return foretold(timing, preview.calendar)


def other_told(member_ids: Iterable[int | None]) -> str:
    """Returns who is reminded of these assignees' to-dos, or "" if only the current user is."""
    members = [session.get_one(Member, id) if id else None for id in set(member_ids)]
    others = [each for each in members if each and each.user_id not in (None, me().id)]
    if not others:
        return ""
    return others[0].name if len(members) == 1 else _("whoever’s turn it is")


def i_get(kind: str) -> bool:
    """Returns whether any of the current user's channels receives this kind of message."""
    return me().has_channel and bool(listeners([me().id], kind))
