"""What a page foretells of reminders: when they will come, and to whom."""

from collections.abc import Iterable
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from flask import Flask

from recurring.accounts.calendar import Calendar
from recurring.accounts.members import Member
from recurring.forecast.preview import Preview
from recurring.reminders.listeners import listeners
from recurring.reminders.moments import Timing, moments
from recurring.schedule.words import listing
from recurring.storage.db import session
from recurring.todos.reminding import span, with_nagging
from recurring.web.templating.wording import day_name
from recurring.web.visitor import me, now


class Foretold(NamedTuple):
    words: str | None
    """None if it will not remind."""
    is_past: bool = False
    """It has reminders, but their times have all passed."""


def install(app: Flask) -> None:
    app.jinja_env.globals.update(foretold_by=foretold_by, other_told=other_told, i_get=i_get)
    app.add_template_filter(span)


def foretold(timing: Timing, calendar: Calendar) -> Foretold:
    """Of one to-do, from the very moments at which it will be sent, in the reader's own time."""
    every = moments(timing._replace(escalate_after=None), calendar.place().zone)
    if not (coming := [each for each in every if each.at > now()]):
        return Foretold(None, is_past=bool(every))
    named = [each for each in coming if not each.is_nag] or coming[:1]
    times = dict.fromkeys(me().calendar.local(each.at) for each in named)
    said = listing(
        f"{day_name(day)} at {listing(f'{each:%H:%M}' for each in its)}"
        for day, its in groupby(times, datetime.date)
    )
    said += " your time" if calendar.zone != me().zone else ""
    return Foretold(with_nagging(said, timing.nag_every if len(coming) > len(named) else None))


def foretold_by(preview: Preview) -> Foretold:
    task = preview.task
    if not (preview.schedule.is_once and preview.expected) or task.due_within:
        return Foretold(preview.reminds)
    seen, timed = preview.expected[0].seen, preview.expected[0].timed
    due = (seen.date(), seen.time() if timed else None)
    timing = Timing(*due, None, None, task.remind_before, task.nag_every, None)
    return foretold(timing, preview.calendar)


def other_told(member_ids: Iterable[int | None]) -> str:
    """Who is reminded, if that is not always the reader. `member_ids` are whose the to-dos are."""
    members = [session.get_one(Member, id) if id else None for id in set(member_ids)]
    others = [each for each in members if each and each.user_id not in (None, me().id)]
    if not others:
        return ""
    return others[0].name if len(members) == 1 else "whoever has the turn"


def i_get(kind: str) -> bool:
    return me().has_channel and bool(listeners([me().id], kind))
