"""Converts a saved schedule into values for the schedule builder's form controls.

`schedule_form.py` does the reverse.
"""

from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from typing import Any

from werkzeug.datastructures import MultiDict

from recurring.invalid import Invalid
from recurring.schedule import Here, Place, Schedule, ScheduleError, stored, understand, wall_of
from recurring.schedule.bounds import END_OF_DAY, Bounds
from recurring.schedule.describing.lists import numbers
from recurring.schedule.english.since_ping import read_since_ping
from recurring.schedule.feasts import MOVABLE
from recurring.schedule.kinds.after_done import AfterDone
from recurring.schedule.kinds.after_task import AfterTask, OnRequest
from recurring.schedule.kinds.calendar import CalendarRule
from recurring.schedule.kinds.elapsed import Elapsed
from recurring.schedule.kinds.once import Once
from recurring.schedule.kinds.quota import Quota
from recurring.schedule.kinds.since_ping import SincePing
from recurring.schedule.kinds.window import Window
from recurring.schedule.phase import first_period, from_first_to_come, has_other_days
from recurring.schedule.shifts import SLIP, WORKDAY_AFTER, WORKDAY_BEFORE
from recurring.schedule.weeks import EVEN_WEEKS, ODD_WEEKS
from recurring.schedule.words import (
    ALL_WEEK,
    ALL_YEAR,
    WEEKDAYS,
    even_step,
    month_name,
    span_of_minutes,
)
from recurring.tasks.due_within import as_range
from recurring.web.htmx.form_values import Form, time_value
from recurring.web.tasks.schedule_form import schedule_text
from recurring.web.tasks.schedule_kinds import kind_of

Values = dict[str, Any]
_STARTS = ("start_date", "counted_from", "cycle_from")
_SHIFTS = {WORKDAY_BEFORE: "before", WORKDAY_AFTER: "after", SLIP: "slip"}


def blank_controls(today: date) -> Form:
    return _form({"kind": "weekly", "weekday": WEEKDAYS[today.weekday()]})


def with_other_kinds_ready(form: Form, today: date) -> Form:
    """Returns the form with a day in each kind that needs one, so that none opens on an error.

    The kind that is chosen is left as it is.
    """
    day = str(today.day)
    suggested = {
        "weekly": {"weekday": WEEKDAYS[today.weekday()]},
        "monthly": {"month_nth": day, "month_kind": "day"},
        "yearly": {"year_nth": day, "year_kind": "day", "year_month": month_name(today.month)},
        # An automation could be too late for today.
        "once": {"date": str(today + timedelta(days=1))},
    }
    ready = form.copy()
    for kind, values in suggested.items():
        needed = next(iter(values))
        if kind == kind_of(form) or any(form.getlist(needed)):
            continue
        for name, value in values.items():
            ready[name] = value
    return ready


def controls_of(text: str, place: Place, now: datetime) -> Form:
    """Returns the form values for a schedule.

    Falls back to the free-text input if the builder's controls cannot reproduce the schedule
    exactly.
    """
    with suppress(ScheduleError, Invalid):
        schedule = stored(text)
        values = {"schedule": text} | _limits(schedule.bounds, now.year) | _rule(schedule, place)
        form = _form(values)
        said = schedule_text(form)
        if (read_since_ping(said) or understand(said, Here(place, now, now))) == schedule:
            return form
    return _form({"kind": "text", "schedule": text})


def range_controls(text: str, due_within: str, place: Place, now: datetime) -> Form | None:
    """Returns the values that show a schedule and its task's `due_within` as a range of days.

    Returns None if they are not one that the controls can build. A task stores no range as such.
    """
    with suppress(ScheduleError):
        form = controls_of(as_range(stored(text), due_within).text, place, now)
        if form["kind"] == "range":
            return form
    return None


def edited_text(form: Form, place: Place, now: datetime) -> str:
    """Returns the schedule text for a submitted edit form. See `_kept_in_phase`."""
    text = schedule_text(form)
    with suppress(ScheduleError):
        return _kept_in_phase(form, text, place, now)
    return text


def _kept_in_phase(form: Form, text: str, place: Place, now: datetime) -> str:
    """Keeps a schedule's phase when an edit changes its days but not its interval.

    For example, changing "every 2 weeks on Monday" to Tuesday keeps the same alternate weeks. The
    number of remaining occurrences is kept too. If the user edited the start or the count, their
    value is used as given. The form's `drawn` field holds the schedule from before the edit.
    """
    here = Here(place, now, now, today_too=False)
    old = stored(form.get("drawn", ""))
    drawn = controls_of(form.get("drawn", ""), place, now)
    if kind_of(form) == "text" or _beginning(form) != _beginning(drawn):
        return text
    if not has_other_days(old.rule, understand(text, here).rule):
        return text

    edited = form.copy()
    edited["counted_from"] = str(first_period(old) or form.get("counted_from", ""))
    if not old.bounds.count or form.get("count") != drawn.get("count"):
        return schedule_text(edited)
    left = sum(1 for _ in old.after(now, place))
    if left in (0, old.bounds.count):
        return schedule_text(edited)
    edited["count"] = ""
    new = from_first_to_come(understand(schedule_text(edited), here), here)
    return replace(new, bounds=replace(new.bounds, count=left)).text


def _beginning(form: Form) -> list[str]:
    """Returns the values of the controls that decide where a series begins."""
    kind = kind_of(form)
    # A daily schedule is a weekly one with all seven days.
    if kind == "daily":
        kind = "weekly"
    days = [form.get(name, "") for name in _STARTS]
    return [kind, *days, time_value(form.get("start_time", ""))]


def _rule(schedule: Schedule, place: Place) -> Values:
    """Returns the values of the controls for a schedule's rule, without its bounds."""
    rule = schedule.rule
    match rule:
        case Once():
            return {"kind": "once", "date": rule.day, "time": rule.at}
        case AfterDone():
            number, unit = rule.span
            return {"kind": "after", "after": number, "after_unit": unit, "time": rule.at}
        case SincePing():
            number, unit = rule.span
            return {"kind": "at_least", "at_least": number, "at_least_unit": unit}
        case Elapsed():
            start = wall_of(rule.start, place.zone)
            return _every(*span_of_minutes(rule.minutes)) | _edge("start", start, implied=None)
        case Window():
            return _window(rule)
        case Quota():
            return {"kind": "quota", "visits": rule.times, "visits_unit": rule.unit}
        case AfterTask():
            return _follower(rule)
        case OnRequest():
            return {"kind": "request"}
        case CalendarRule():
            common = {"time": rule.times, "shift": _SHIFTS.get(rule.shift)}
            if schedule.range:
                return common | _range(rule, schedule.range[0])
            if rule.cycle:
                return common | _cycle(rule, schedule.bounds)
            count, unit = rule.offset or (0, "day")
            side = "after" if count > 0 else "before"
            offset = {"offset": abs(count) or None, "offset_unit": unit, "offset_side": side}
            return common | offset | _calendar(rule)
    return {"kind": "text"}


def _window(rule: Window) -> Values:
    latest, unit = rule.latest
    values = {"kind": "flexible", "about_unit": unit, "last_done": rule.last_done}
    if rule.earliest is None:
        return values | {"about": latest}
    return values | {"about": rule.earliest[0], "about_to": latest}


def _follower(rule: AfterTask) -> Values:
    values: Values = {"kind": "follow", "leader": f"{rule.leader} {rule.outcome}"}
    values["wait_time"] = rule.at
    if rule.interval:
        values["wait"], values["wait_unit"] = rule.span
    return values


def _range(rule: CalendarRule, length: int) -> Values:
    """Returns the values for a range that begins on the rule's day, and ends `length` days on."""
    values = {"kind": "range", f"{rule.unit}s": rule.interval, "range_unit": rule.unit}
    if rule.weekdays:
        first = min(rule.weekdays)
        last = (first + length) % 7
        return values | {
            "range_first_weekday": WEEKDAYS[first],
            "range_last_weekday": WEEKDAYS[last],
        }
    first = min((day.nth for day in rule.month_days), default=0)
    return values | {"range_first": first, "range_last": first + length}


def _cycle(rule: CalendarRule, bounds: Bounds) -> Values:
    values = {"kind": "cycle", "days_on": rule.cycle[0], "days_off": rule.cycle[1]}
    if bounds.counted_from:
        return values | {"cycle_from": bounds.counted_from, "counted_from": None}
    # The start is then the first day on, which has a control of its own.
    if bounds.start and bounds.start.time() == time():
        return values | {"cycle_from": bounds.start.date(), "start_date": None}
    return values


def _calendar(rule: CalendarRule) -> Values:
    """Returns the values of the controls for a rule that names days."""
    weekdays = [WEEKDAYS[day] for day in sorted(rule.weekdays)]
    days = sorted(rule.month_days, key=lambda day: (day.month, day))
    or_last = "on" if any(day.or_last for day in days) else None
    is_every_week = weekdays and rule.interval == 1 and not rule.shift
    step = even_step(rule.times) if is_every_week else None
    if step:
        window = {"window_from": rule.times[0], "window_to": rule.times[-1], "time": None}
        only = {} if rule.weekdays == ALL_WEEK else {"only_weekday": weekdays}
        return _every(*span_of_minutes(step)) | window | only
    if rule.weekdays == ALL_WEEK and rule.interval == 1 and not rule.offset:
        return {"kind": "daily", "weekday": weekdays}
    if weekdays:
        return {"kind": "weekly", "weeks": rule.interval, "weekday": weekdays}
    if rule.unit == "month":
        return {
            "kind": "monthly",
            "months": rule.interval,
            "month_nth": [day.nth for day in days],
            "month_kind": [day.kind for day in days],
            "or_last": or_last,
        }
    if rule.unit == "year":
        feasts = [MOVABLE[day.nth] for day in days if day.kind == "feast"]
        days = [day for day in days if day.kind != "feast"]
        return {
            "feast": feasts[:1],
            "kind": "yearly",
            "years": rule.interval,
            "year_nth": [day.nth for day in days],
            "year_kind": [day.kind for day in days],
            "year_month": [month_name(day.month) for day in days],
            "or_last": or_last,
        }
    return _every(rule.interval, rule.unit)


def _every(number: int, unit: str) -> Values:
    return {"kind": "interval", "every": number, "every_unit": unit}


def _limits(bounds: Bounds, year: int) -> Values:
    """Returns the values of the controls for a schedule's start, end and exceptions."""
    only = [] if bounds.weekdays == ALL_WEEK else sorted(bounds.weekdays)
    left_out = [each.from_year(year) for each in sorted(bounds.except_spans)]
    return {
        **_edge("start", bounds.start, implied=time()),
        **_edge("until", bounds.until, implied=END_OF_DAY),
        **_weeks(bounds.weeks),
        "counted_from": bounds.counted_from,
        "count": bounds.count,
        "only_month": [] if bounds.months == ALL_YEAR else sorted(bounds.months),
        "only_weekday": [WEEKDAYS[day] for day in only],
        "except_holidays": "on" if bounds.except_holidays else None,
        "except_date": sorted(bounds.except_dates),
        "except_from": [each.first for each in left_out],
        "except_to": [each.last for each in left_out],
        "except_yearly": "on" if any(each.yearly for each in left_out) else None,
    }


def _weeks(weeks: frozenset[int] | None) -> Values:
    if weeks is None:
        return {}
    if weeks == EVEN_WEEKS:
        return {"only_weeks": "even"}
    if weeks == ODD_WEEKS:
        return {"only_weeks": "odd"}
    return {"only_weeks": "numbered", "week_numbers": numbers(weeks)}


def _edge(name: str, wall: datetime | None, implied: time | None) -> Values:
    """Returns the date and time controls for a start or end, omitting a time equal to `implied`."""
    if wall is None:
        return {}
    return {
        f"{name}_date": wall.date(),
        f"{name}_time": None if wall.time() == implied else wall.time(),
    }


def _form(values: Values) -> Form:
    """Returns the values as a browser would submit them. A list becomes a repeated field."""
    form: Form = MultiDict()
    for name, value in values.items():
        several = value if isinstance(value, list | tuple) else [value]
        for each in several:
            if isinstance(each, time):
                form.add(name, f"{each:%H:%M}")
            elif each is not None:
                form.add(name, str(each))
    return form
