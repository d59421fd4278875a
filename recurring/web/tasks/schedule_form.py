"""Converts the schedule builder's form controls into schedule text.

The result is English, such as "every 2 weeks on Monday, at 09:00", so it goes through the same
parser and validation as a typed schedule.
"""

from collections.abc import Callable, Iterator
from datetime import date
from typing import Any

from recurring.i18n import _
from recurring.invalid import Invalid
from recurring.schedule.describing.lists import numbers_in_english
from recurring.schedule.words import listing, month_name, ordinal
from recurring.web.htmx.form_values import Form, time_from
from recurring.web.tasks.schedule_kinds import applies, kind_of


def schedule_text(form: Form) -> str:
    """Returns the schedule that the controls describe, as a person could have typed it."""
    kind = kind_of(form)
    if kind == "text":
        return form.get("schedule", "")
    parts = [_KINDS[kind](form)]
    if applies(form, "offset") and form.get("offset", "").strip("0 "):
        unit = form.get("offset_unit")
        side = form.get("offset_side")
        parts = [f"{_number(form, 'offset')} {unit}s {side} {parts[0]}"]
    if applies(form, "counted_from"):
        parts += [f"counting from {day}" for day in _filled(form, "counted_from")]
    if applies(form, "last_done"):
        parts += [f"last done {day}" for day in _filled(form, "last_done")]
    if applies(form, "time") and not _in_minutes(form) and (times := _times(form, "time")):
        parts.append(f"at {listing(times)}")
    if applies(form, "limits"):
        parts += _limits(form, kind)
    return ", ".join(parts)


def _weekly(form: Form) -> str:
    days = _filled(form, "weekday")
    if not days:
        raise Invalid("schedule", _("Choose at least one day of the week."))
    return f"every {_number(form, 'weeks')} weeks on {listing(days)}"


def _monthly(form: Form) -> str:
    days = [_day(form, nth, kind) for nth, kind in _rows(form, "month_nth", "month_kind")]
    if not days:
        raise Invalid("schedule", _("Choose at least one day of the month."))
    return f"every {_number(form, 'months')} months on {listing(days)}"


def _yearly(form: Form) -> str:
    rows = _rows(form, "year_nth", "year_kind", "year_month")
    days = _filled(form, "feast")
    days += [f"{_day(form, nth, kind)} of {month}" for nth, kind, month in rows]
    if not days:
        raise Invalid("schedule", _("Choose a day of the year."))
    return f"every {_number(form, 'years')} years on {listing(days)}"


def _interval(form: Form) -> str:
    every = f"every {_number(form, 'every')} {form.get('every_unit')}s"
    if not _in_minutes(form):
        return every
    first = _time(form, "window_from")
    last = _time(form, "window_to")
    if first or last:
        return f"{every} from {first or '00:00'} to {last or '23:59'}"
    return every


def _after(form: Form) -> str:
    return f"{_number(form, 'after')} {form.get('after_unit')}s after done"


def _at_least(form: Form) -> str:
    return f"at least every {_number(form, 'at_least')} {form.get('at_least_unit')}s"


def _flexible(form: Form) -> str:
    unit = form.get("about_unit")
    if form.get("about_to", "").strip():
        return f"every {_number(form, 'about')} to {_number(form, 'about_to')} {unit}s"
    return f"about every {_number(form, 'about')} {unit}s"


def _quota(form: Form) -> str:
    return f"{_number(form, 'visits')} times a {form.get('visits_unit')}"


def _range(form: Form) -> str:
    unit = form.get("range_unit")
    if unit == "week":
        count = _number(form, "weeks")
        first = form.get("range_first_weekday")
        last = form.get("range_last_weekday")
    else:
        count = _number(form, "months")
        first = f"the {ordinal(form.get('range_first', 1, type=int))}"
        last = f"the {ordinal(form.get('range_last', 1, type=int))}"
    return f"every {count} {unit}s between {first} and {last}"


def _cycle(form: Form) -> str:
    cycle = f"{_number(form, 'days_on')} days on {_number(form, 'days_off')} days off"
    began = form.get("cycle_from")
    if not began:
        return cycle
    if form.get("start_date"):
        return f"{cycle}, counting from {began}"
    return f"{cycle}, starting {began}"


def _follow(form: Form) -> str:
    if not form.get("leader"):
        raise Invalid("schedule", _("Choose what it comes after."))
    after = f"after task {form['leader']}"
    if not _in_minutes(form) and (hour := _time(form, "wait_time")):
        after += f" at {hour}"
    if not form.get("wait", "").strip("0 "):
        return after
    return f"{_number(form, 'wait')} {form.get('wait_unit')}s {after}"


def _once(form: Form) -> str:
    if not form.get("date"):
        raise Invalid("schedule", _("Choose a date."))
    return f"on {form['date']}"


_KINDS: dict[str, Callable[[Form], str]] = {
    "daily": lambda form: "every day",
    "weekly": _weekly,
    "monthly": _monthly,
    "yearly": _yearly,
    "interval": _interval,
    "after": _after,
    "at_least": _at_least,
    "once": _once,
    "flexible": _flexible,
    "quota": _quota,
    "range": _range,
    "cycle": _cycle,
    "follow": _follow,
    "request": lambda form: "only when I run it",
}


def _limits(form: Form, kind: str) -> Iterator[str]:
    """Yields a clause for each exception and bound that is filled in."""
    if applies(form, "shift") and not _in_minutes(form):
        if form.get("shift") == "slip":
            yield "a day later after a holiday"
        elif form.get("shift"):
            yield f"or the workday {form['shift']}"
    days = _filled(form, "only_weekday")
    if days and applies(form, "only_weekday"):
        yield f"only on {listing(days)}"
    if form.get("only_weeks") and applies(form, "only_weeks"):
        yield f"only in {_weeks(form)}"
    months = [month for month in form.getlist("only_month", type=int) if 1 <= month <= 12]
    if months:
        yield f"only in {listing(map(month_name, months))}"
    yield from _exceptions(form)
    # For an "after done" schedule, the "last done" date takes the place of a start date.
    if not (kind == "after" and form.get("last_done")):
        yield from _bound(form, "start", word="starting")
    yield from _bound(form, "until", word="until")
    if form.get("count") and applies(form, "count"):
        yield f"for {_number(form, 'count')} times"


def _weeks(form: Form) -> str:
    if form["only_weeks"] != "numbered":
        return f"{form['only_weeks']} weeks"
    numbers = form.get("week_numbers", "").strip()
    if not numbers:
        raise Invalid("schedule", _("Give the numbers of the weeks, such as “12, 30 to 33”."))
    return f"weeks {numbers_in_english(numbers)}"


def _exceptions(form: Form) -> Iterator[str]:
    if "except_holidays" in form:
        yield "except on holidays"
    if dates := _filled(form, "except_date"):
        yield f"except on {listing(dates)}"
    for first, last in zip(form.getlist("except_from"), form.getlist("except_to"), strict=False):
        if first or last:
            yield f"except from {_range_end(form, first)} to {_range_end(form, last)}"


def _bound(form: Form, name: str, word: str) -> Iterator[str]:
    day = form.get(f"{name}_date", "")
    hour = applies(form, "bound_times") and _time(form, f"{name}_time")
    if hour:
        yield f"{word} {day} at {hour}"
    elif day:
        yield f"{word} {day}"


def _range_end(form: Form, text: str) -> str:
    try:
        day = date.fromisoformat(text)
    except ValueError:
        raise Invalid("schedule", _("Give the first and the last of the days to skip.")) from None
    return f"{day.day} {month_name(day.month)}" if "except_yearly" in form else text


def _day(form: Form, nth: int, kind: str) -> str:
    if kind == "day" and nth > 28 and "or_last" in form:
        return f"the {ordinal(nth)} or the last day"
    return f"the {ordinal(nth)} {kind}"


def _in_minutes(form: Form) -> bool:
    """Returns whether the schedule counts minutes or hours, and so has no time of day."""
    units = {"interval": "every_unit", "after": "after_unit", "follow": "wait_unit"}
    return form.get(units.get(kind_of(form), "")) in ("minute", "hour")


def _filled(form: Form, name: str) -> list[str]:
    return [value for value in form.getlist(name) if value]


def _times(form: Form, name: str) -> list[str]:
    """Returns the times that are typed in the boxes of this name, as "HH:MM"."""
    times = (time_from(text, "schedule") for text in form.getlist(name))
    return [f"{each:%H:%M}" for each in times if each is not None]


def _time(form: Form, name: str) -> str | None:
    return next(iter(_times(form, name)), None)


def _rows(form: Form, *names: str) -> list[tuple[Any, ...]]:
    """Returns the rows of controls such as "the [2nd] [Friday]" whose number is filled in."""
    rows = zip(*map(form.getlist, names), strict=False)
    return [
        (int(nth), *rest)
        for nth, *rest in rows
        if len(nth) < 4 and nth.removeprefix("-").isdecimal()
    ]


def _number(form: Form, name: str) -> str:
    """Returns a field's whole number as text. A blank one is 1."""
    number = form.get(name, "").strip() or "1"
    if not number.isdecimal():
        raise Invalid("schedule", _("“{text}” is not a whole number.", text=number[:20]))
    return number
