"""Formatting helpers for templates.

Dates and times are shown as local and relative ("tomorrow 09:00"), with the exact instant on hover.
"""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime
from urllib.parse import urlencode, urlsplit

from flask import g
from markupsafe import Markup

from recurring.accounts.calendar import WEEK_STARTS, DaysAway
from recurring.accounts.date_formats import DATE_FORMATS, format_date
from recurring.accounts.members import members_of
from recurring.accounts.ownership import calendar_of
from recurring.forecast.forecast import Expected
from recurring.forecast.horizon import next_minute
from recurring.i18n import LANGUAGES, N_, _, dates
from recurring.i18n.languages import own_name
from recurring.occurrences.triggers import trigger_of
from recurring.schedule import stored
from recurring.tasks.declared import TASK_FIELDS
from recurring.tasks.fields import workable
from recurring.tasks.placeholders import fill, has_time
from recurring.tasks.task import Task
from recurring.todos.declared import TODO_FIELDS
from recurring.todos.declaring.kinds import FLAG
from recurring.todos.lists import lists_of
from recurring.web.htmx.form_values import time_as_typed
from recurring.web.htmx.polls import changes_at
from recurring.web.htmx.replies import here, query_here
from recurring.web.reminder_form import nag_choices
from recurring.web.visitor import me, now
from recurring.wording import Phrase

CHOICES = {
    "missed": {
        "auto": N_("Let Recurring decide"),
        "latest": N_("Add only the latest"),
        "all": N_("Add all that came due"),
        "skip": N_("Add none of them"),
    },
    "if_open": {
        "auto": N_("Let Recurring decide"),
        "add": N_("Keep it, and add another"),
        "replace": N_("Always replace it with the new one"),
        "wait": N_("Add nothing until it’s done"),
    },
    "turn_by": {"each": N_("Every time"), "week": N_("Every week")},
}
_BROWSERS = {"Edg": "Edge", "Firefox": "Firefox", "Chrom": "Chrome", "Safari": "Safari"}
_SYSTEMS = ("Android", "iPhone", "iPad", "Windows", "Mac", "Linux")

_PLAIN_FIELDS = (*TODO_FIELDS.plain, *TASK_FIELDS.plain)
_FLAGS = {"zone_fixed", *(each.name for each in _PLAIN_FIELDS if each.kind is FLAG)}


def today() -> date:
    """Returns today's date in the current user's time zone, cached for the request."""
    if "today" not in g:
        g.today = me().calendar.today(now())
    day: date = g.today
    return day


def day_name(day: date, its_today: date | None = None) -> str:
    """Returns a day as a person would say it, such as "tomorrow"."""
    return dates.day_in_words(day, its_today or today())


def days_in_words(days: DaysAway) -> str:
    if days.first == days.last:
        return day_name(days.first)
    return _("{first} to {last}", first=day_name(days.first), last=day_name(days.last))


def when(moment: datetime, timed: bool = True) -> Markup:
    """Returns a `<time>` element for an instant, in the reader's zone."""
    return local(me().calendar.local(moment), moment, timed)


def local(seen: datetime, at: datetime, timed: bool = True) -> Markup:
    """Returns a `<time>` element that shows the local time `seen`, with the instant `at` on hover.

    Use it for times that must not shift when the user changes zone, such as an all-day date or a
    logged run.
    """
    exact = at.astimezone(me().calendar.place().zone).isoformat(timespec="seconds")
    said = dates.day_and_time(seen, today()) if timed else day_name(seen.date())
    return Markup('<time datetime="{0}" title="{0} {1}">{2}</time>').format(exact, me().zone, said)


def week_start_choices() -> dict[str, str]:
    return {name: dates.weekday_name(weekday) for name, weekday in WEEK_STARTS.items()}


def language_choices() -> dict[str, str]:
    return {language: own_name(language) for language in LANGUAGES}


def shown_value(name: str, value: str) -> str:
    """Returns the value of a form's field as a person would say it."""
    if name == "list_id":
        return next((each.name for each in lists_of(me()) if str(each.id) == value), _("No list"))
    if name in _FLAGS:
        return _("Yes") if value else _("No")
    if name == "assignee_id":
        members = (each for own in lists_of(me()) for each in members_of(own.id))
        return next((each.name for each in members if str(each.id) == value), _("Anyone"))
    if name.endswith(("_time", "_at")):
        return time_as_typed(value)
    if name == "week_starts":
        return week_start_choices().get(value, value)
    if name == "language":
        return language_choices().get(value, value)
    if name == "nag_every":
        return nag_choices(value).get(value, value)
    if name == "date_format" and value in DATE_FORMATS:
        return format_date(today(), value, me().language)
    if value in CHOICES.get(name, {}):
        return _(CHOICES[name][value])
    return value


def to_the_second(moment: datetime) -> Markup:
    there = moment.astimezone(me().calendar.place().zone)
    said = dates.time_to_the_second(there)
    return Markup('<time datetime="{0}" title="{0}">{1}</time>').format(there.isoformat(), said)


def imported_value(text: str, field: str) -> str:
    """Returns an imported row's due date or schedule as the reader writes it."""
    # A value that was cut short for the report is shown as it is.
    with suppress(ValueError):
        if field == "schedule":
            return stored(text).summary(me().calendar.place())
        if field == "due" and "T" in text:
            return dates.day_and_time(datetime.fromisoformat(text), today())
        if field == "due":
            return day_name(date.fromisoformat(text))
    return text


def browser_name(user_agent: str) -> str:
    known = (name for mark, name in _BROWSERS.items() if mark in user_agent)
    browser = next(known, Phrase("browser.unknown"))
    system = next((name for name in _SYSTEMS if name in user_agent), None)
    if system is None:
        return browser
    return Phrase("browser.on_system", browser=browser, system=system)


def url_with(name: str, value: object) -> str:
    """Returns this page's address, with one parameter set."""
    query = query_here() | {name: value}
    return f"{urlsplit(here()).path}?{urlencode(query)}"


def as_it_will_read(task: Task, coming: Sequence[Expected]) -> str:
    """Returns a task's title with its placeholders filled for its next occurrence."""
    calendar = calendar_of(task)
    seen = coming[0].seen if coming else calendar.local(now())
    if coming and (trigger := trigger_of(coming[0].occurrence, task.triggers, task.schedule)):
        seen = trigger.text_for
    if not coming and has_time(task.title):
        changes_at(next_minute(now()))
    return fill(task.title, seen, calendar.formats(for_automation=task.automation))


def filled(title: str, coming: Sequence[Expected]) -> str:
    """Returns a title with its placeholders filled, for a task that is not saved."""
    return fill(title, coming[0].seen, me().calendar.formats()) if coming else title


def is_timed(task: Task) -> bool:
    schedule = workable(task)
    return schedule is None or not schedule.rule.whole_day


def waits_for_done(task: Task) -> bool:
    schedule = workable(task)
    return schedule is not None and schedule.waits_for_done


def is_flexible(task: Task) -> bool:
    schedule = workable(task)
    return schedule is not None and schedule.is_flexible


def counts_from_ping(task: Task) -> bool:
    schedule = workable(task)
    return schedule is not None and schedule.counts_from_ping


def is_quota(task: Task) -> bool:
    schedule = workable(task)
    return schedule is not None and schedule.is_quota
