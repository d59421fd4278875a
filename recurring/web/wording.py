"""How templates say dates and times: local and relative, with the exact instant on hover."""

from datetime import date, datetime, timedelta
from urllib.parse import urlencode

from flask import Flask, g, request
from markupsafe import Markup

from recurring.engine.outages import clock_is_down
from recurring.schedule import ScheduleError, stored, words, zone_names
from recurring.tasks.action import target_of
from recurring.tasks.preview import describe
from recurring.tasks.task import Task
from recurring.web.markdown import markdown
from recurring.web.replies import way_back
from recurring.web.visitor import from_script, in_background, me, now

_BROWSERS = {"Edg": "Edge", "Firefox": "Firefox", "Chrom": "Chrome", "Safari": "Safari"}
_SYSTEMS = ("Android", "iPhone", "iPad", "Windows", "Mac", "Linux")


def install(app: Flask) -> None:
    for each in (
        day_name,
        when,
        markdown,
        to_the_second,
        duration,
        browser_name,
        words.plural,
        words.ordinal,
        target_of,
        words.sentence_case,
    ):
        app.add_template_filter(each)
    app.add_template_filter(lambda task, now=None: describe(me(), task, now), "described")
    app.add_template_filter(zip)
    app.add_template_test(is_timed, "timed")
    app.jinja_env.globals.update(
        from_script=from_script,
        in_background=in_background,
        zone_names=zone_names,
        page_url=page_url,
        today=today,
        clock_is_down=lambda: clock_is_down(now()),
        way_back=way_back,
        WEEKDAYS=words.WEEKDAYS,
        MONTHS=words.MONTHS,
    )


def today() -> date:
    day: date = g.get("today") or g.setdefault("today", me().today(now()))
    return day


def day_name(day: date) -> str:
    if near := {-1: "yesterday", 0: "today", 1: "tomorrow"}.get((day - today()).days):
        return near
    month = words.month_name(day.month)[:3]
    numbers = f"{month} {day.day}" if me().date_format.startswith("mdy") else f"{day.day} {month}"
    year = "" if day.year == today().year else f" {day.year}"
    return f"{words.WEEKDAYS[day.weekday()][:3]} {numbers}{year}"


def when(moment: datetime, timed: bool = True) -> Markup:
    local = moment.astimezone(me().place().zone)
    exact = local.isoformat(timespec="seconds")
    said = day_name(local.date()) + (f" {local:%H:%M}" if timed else "")
    return Markup('<time datetime="{0}" title="{0} {1}">{2}</time>').format(exact, me().zone, said)


def to_the_second(moment: datetime) -> Markup:
    local = moment.astimezone(me().place().zone)
    return Markup('<time datetime="{0}" title="{0}">{1:%H:%M:%S}</time>').format(
        local.isoformat(), local
    )


def duration(span: timedelta) -> str:
    seconds = max(span.total_seconds(), 0)
    for size, unit in ((86400, "day"), (3600, "hour"), (60, "minute")):
        if seconds >= 2 * size:
            return words.plural(round(seconds / size), unit)
    if seconds < 1:
        return f"{seconds * 1000:.0f} ms"
    return f"{seconds:.1f} s" if seconds < 10 else f"{seconds:.0f} s"


def browser_name(user_agent: str) -> str:
    browser = next((name for mark, name in _BROWSERS.items() if mark in user_agent), "A browser")
    system = next((name for name in _SYSTEMS if name in user_agent), None)
    return f"{browser} on {system}" if system else browser


def page_url(number: int) -> str:
    query = request.args.copy()
    query["page"] = str(number)
    return f"{request.path}?{urlencode(list(query.items(multi=True)))}"


def is_timed(task: Task) -> bool:
    try:
        return not stored(task.schedule).rule.whole_day
    except ScheduleError:
        return True
