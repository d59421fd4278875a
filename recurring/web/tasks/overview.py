"""Draws a task's own page."""

from contextlib import suppress
from datetime import date
from typing import Any

import sqlalchemy as sa
from flask import render_template, request

from recurring.accounts.members import Member, members_of
from recurring.accounts.ownership import calendar_of, is_shared
from recurring.accounts.sitters import stay_of
from recurring.config import full_url
from recurring.forecast.forecast import Forecast
from recurring.forecast.next_up import NextUp, next_up
from recurring.forecast.preview import reminds
from recurring.forecast.waiting import Waits
from recurring.forecast.why import why
from recurring.i18n import _
from recurring.i18n.dates import date_range
from recurring.invalid import YEARS, Invalid
from recurring.jobs.cron_job import crontab_lines
from recurring.jobs.results import last_runs
from recurring.storage.db import session
from recurring.tasks.fields import workable
from recurring.tasks.history import History, history_of
from recurring.tasks.log import Entry, latest_completions, log_page
from recurring.tasks.run import RETRYING, RUNNING, Run, log_of
from recurring.tasks.task import Task
from recurring.web.htmx.form_values import date_in
from recurring.web.htmx.replies import page_number
from recurring.web.tasks import facts, history
from recurring.web.tasks.log_lines import line_of
from recurring.web.tasks.run_chart import MOST_BARS, bars
from recurring.web.tasks.words import moment_label
from recurring.web.templating.flexible import next_window
from recurring.web.visitor import me, now

_DATES_AHEAD = 5
# After the next one. More are shown if that gives everyone a turn.
_DATES_SHOWN = 3
_LOG_LINES = 10
# The usual gap is that between the latest few, so that it follows a change of habit.
_COMPLETIONS_MEASURED = 11


def overview(task: Task) -> str:
    members = members_of(task.list_id) if is_shared(task) else []
    names = {each.id: each.name for each in members}
    today = calendar_of(task).today(now())
    forecast = Forecast.if_kept_up(task, now())
    expected = forecast.first(_DATES_AHEAD)
    whose = list(map(forecast.whose, expected))
    later = facts.coming_dates(task, expected, [names.get(id or 0) for id in whose], today)
    [coming] = next_up(me(), [forecast], now())
    if not (coming.todo or task.is_halted):
        # The first is the page's headline.
        later = later[1:]
    log = log_page(me(), task, page_number(), MOST_BARS if task.automation else _LOG_LINES)
    if task.automation:
        values = _job_values(task, log.items, today)
    else:
        values = _todo_values(task, coming, today)
    return render_template(
        "tasks/show.html",
        task=task,
        its_today=today,
        turn_names=[names[id] for id in task.turn_ids if id in names],
        cover=_cover_in_words(task, members, today),
        next_up=coming,
        next=facts.what_is_next(task, coming, Waits([task], me(), now()), today),
        state=task.state != "active" and facts.state_in_words(task, today),
        expected=expected,
        next_date=expected and moment_label(expected[0].seen, today, expected[0].timed),
        later=later[: max(_DATES_SHOWN, len(task.turn_ids))],
        whose=whose,
        log=log,
        lines=[line_of(task, each, today) for each in log.items],
        reminds=reminds(task, expected),
        **values,
    )


def _job_values(task: Task, entries: list[Entry], today: date) -> dict[str, Any]:
    """Returns the template values that only an automation or a monitor has."""
    runs = [each.run for each in entries if each.run and not each.todo]
    ping_url = task.ping_path and full_url(task.ping_path)
    last_run = last_runs([task.id], with_output=True).get(task.id)
    return {
        "last_run": last_run,
        "last": facts.last_run(task, last_run, today),
        "bars": bars(task, runs) if page_number() == 1 else [],
        "going": _going(task),
        "ping_url": ping_url,
        "crontab": ping_url and crontab_lines(task, ping_url),
    }


def _going(task: Task) -> Run | None:
    """Returns the run that is running or waits to retry. A task has one such at most."""
    ids = (sa.select(Run.id).where(Run.task_id == task.id, each) for each in (RUNNING, RETRYING))
    return session.scalar(log_of(me(), task).where(Run.id.in_(sa.union_all(*ids))))


def _todo_values(task: Task, coming: NextUp, today: date) -> dict[str, Any]:
    """Returns the template values that only a task which adds to-dos has."""
    is_habit = history.is_habit(task)
    # A habit shows its streaks, and not the gaps between completions.
    completions = latest_completions(me(), task, 1 if is_habit else _COMPLETIONS_MEASURED)
    latest = next(iter(completions), None)
    said_day = _last_done_on(task, coming)
    day, answer = _asked_about(task)
    shown = _month_asked_for() or day
    # Only streaks and the calendar need each of its to-dos.
    past = History()
    month = None
    if shown or is_habit:
        past = history_of(me(), task, now())
        began = me().calendar.today(task.created_at)
        month = history.month_of(shown or today, past, Forecast.of(task, now()), began)
    if is_habit:
        figures = history.streak_figures(past)
    else:
        figures = history.gap_figures(task, completions)
    done_on = calendar_of(task).today(latest.at) if latest else None
    is_done_today = today in (done_on, said_day)
    return {
        "last": facts.last_done(latest, said_day, me().calendar.today(now())),
        "main_action": _main_action(task, coming, today, is_done_today, is_habit),
        "figures": figures,
        "month": month,
        "unit": past.unit,
        "periods": history.latest_periods(past, page_number("history")),
        "day": day,
        "answer": answer,
    }


def _main_action(
    task: Task, coming: NextUp, today: date, is_done_today: bool, is_habit: bool
) -> str | None:
    """Returns which button suits a task that adds to-dos: "done", "early" or "add"."""
    schedule = workable(task)
    if coming.todo:
        is_ahead = coming.day is not None and coming.day > today
        # Otherwise a second press would mark tomorrow's done too.
        if is_ahead and is_done_today:
            return None
        return "done"
    if schedule is None or task.state != "active":
        return None
    if coming.expected is None:
        return "add" if schedule.is_undated else None
    if coming.expected.day <= today and not schedule.is_flexible:
        return "done"
    if is_done_today:
        return None
    if schedule.waits_for_done:
        return "done"
    return None if is_habit else "early"


def _last_done_on(task: Task, coming: NextUp) -> date | None:
    """Returns the day that a flexible chore counts as last done, which its schedule may give."""
    if coming.todo:
        return coming.todo.last_done_on
    window = next_window(task, coming.expected) if coming.expected else None
    return window.last_done_on if window else None


def _asked_about(task: Task) -> tuple[date | None, str | None]:
    """Returns the `day` in the query string, and what happened on it or why it cannot be read."""
    try:
        day = date_in(request.args, "day")
        if day is None:
            return None, None
        return day, why(me(), task, day, now())
    except Invalid as error:
        return None, error.message


def _month_asked_for() -> date | None:
    with suppress(ValueError):
        first = date.fromisoformat(request.args.get("month", "") + "-01")
        if first.year in YEARS:
            return first
    return None


def _cover_in_words(task: Task, members: list[Member], today: date) -> str | None:
    """Says who covers the task. A sitter whose stay is over covers nothing."""
    cover = next((each for each in members if each.id == task.cover_id), None)
    if cover is None:
        return None
    if not cover.sits_for_id:
        return _("{name} covers", name=cover.name)
    stay = stay_of(cover)
    if stay.last < today:
        return None
    return _("{name} covers {days}", name=cover.name, days=date_range(*stay, today))
