"""The two facts that a task's page leads with: how it last went, and what is next."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import NamedTuple

from recurring.accounts.ownership import calendar_of
from recurring.forecast.forecast import Expected
from recurring.forecast.next_up import NextUp
from recurring.forecast.waiting import Waits
from recurring.i18n import _, ngettext, pgettext
from recurring.i18n.dates import clock_time, day_in_words, short_date
from recurring.i18n.durations import duration
from recurring.jobs.health import DROPPED
from recurring.tasks.log import Completion
from recurring.tasks.run import Run
from recurring.tasks.task import Task
from recurring.todos.progress import QuotaProgress
from recurring.todos.todo import Todo
from recurring.web.tasks.words import day_label, how_long_ago, how_soon, moment_label
from recurring.web.templating.flexible import last_day_of, next_window
from recurring.web.visitor import me, now
from recurring.wording import Phrase


class Fact(NamedTuple):
    """A few large words, and the smaller lines under them."""

    headline: str
    details: tuple[str, ...] = ()
    at: datetime | None = None
    """The instant that the headline names, if it names one."""


def last_done(latest: Completion | None, said_day: date | None, today: date) -> Fact:
    """Returns when a task was last done. `said_day` is the day that a flexible chore gives."""
    day = me().calendar.today(latest.at) if latest else None
    who = latest.by if latest else None
    # Its schedule can say that it was done on a day for which there is no to-do.
    if said_day and (day is None or (said_day - day).days > 1):
        day = said_day
        who = None
    if day is None:
        return Fact(_("Not yet"))
    headline = how_long_ago(day, today)
    names_the_day = (today - day).days <= 1
    if names_the_day and who:
        return Fact(headline, (_("By {name}", name=who),))
    if names_the_day:
        return Fact(headline)
    if who:
        return Fact(headline, (_("{day}, by {name}", day=short_date(day, today), name=who),))
    return Fact(headline, (short_date(day, today),))


def last_run(task: Task, run: Run | None, today: date) -> Fact:
    """Returns how an automation or a monitor last went."""
    if run is None:
        return Fact(_("No ping yet") if task.grace else _("No result yet"))
    at = me().calendar.local(moment_of(run))
    details = []
    headline = _failure_with_status(run, at, today)
    if headline is None:
        headline = _how_it_went(run, at, today)
        if run.status != "succeeded" and run.reason != "cancelled":
            details.append(_cause(run))
    details += failures_in_a_row(task)
    if run.duration is not None:
        details.append(_("Took {length}", length=duration(run.duration)))
    return Fact(headline, tuple(filter(None, details)))


def has_happened(run: Run) -> bool:
    """Says whether the job really ran, which it did not in a silence or a dropped run."""
    return run.reason != "silent" and run.reason not in DROPPED


def moment_of(run: Run) -> datetime:
    """Returns when a run ended or, for one that never happened, when it was last due."""
    if not has_happened(run):
        return run.through or run.due_at
    return run.ended_at or run.due_at


def failures_in_a_row(task: Task) -> list[str]:
    """Returns what there is to add to a failing job's last run."""
    details = []
    if task.trouble == "unheard":
        details.append(_("Recurring was offline, and may have missed the ping."))
    if task.troubles > 1:
        details.append(
            ngettext("{count} failure in a row", "{count} failures in a row", task.troubles)
        )
    return details


def what_is_next(task: Task, next_up: NextUp, waits: Waits, today: date) -> Fact:
    """Returns when a task is next due, or why it has no such time."""
    if next_up.todo:
        return _open_todo(next_up.todo, today)
    if task.paused_until:
        return Fact(_("Paused"), (_("Until {day}", day=day_in_words(task.paused_until, today)),))
    if task.state != "active":
        return Fact(state_in_words(task, today))
    expected = next_up.expected
    if expected is None:
        return Fact(waits.of(task) or _("Nothing planned"))
    details = []
    if (expected.day - today).days > 1:
        details.append(how_soon(expected.day, today))
    window = next_window(task, expected)
    last_day = expected.day
    if window:
        last_day = window.last_day
    elif task.due_within:
        last_day = last_day_of(task, expected)
    if last_day > expected.day:
        details.append(_("Any day until {day}", day=day_in_words(last_day, today)))
    return Fact(moment_label(expected.seen, today, expected.timed), tuple(details), expected.at)


def coming_dates(
    task: Task, expected: Sequence[Expected], names: Sequence[str | None], today: date
) -> list[Fact]:
    """Returns a task's next dates, each with whose turn it is if people take turns."""
    # One time for all of them has been said already, in the schedule.
    times_differ = len({each.seen.time() for each in expected}) > 1
    found = []
    for each, name in zip(expected, names, strict=True):
        shows_time = each.timed and (times_differ or len(expected) == 1)
        said = moment_label(each.seen, today, shows_time)
        if each.day > each.seen.date() and task.paused_until:
            said = _("{date}, added {day}", date=said, day=day_in_words(each.day, today))
        # An assigned task's date is for nobody, or an unassigned task's is for someone.
        is_unusual = bool(task.turns) == (name is None)
        if is_unusual or len(task.turn_ids) > 1 or (task.turns and task.cover_id):
            said = _("{date} ({name})", date=said, name=name or _("anyone"))
        found.append(Fact(said, at=each.at))
    return found


def state_in_words(task: Task, today: date) -> str:
    """Returns the state of a task that is not active."""
    if task.awaits_first_ping:
        return _("Awaiting first ping")
    if task.state == "stopped":
        return _("Stopped")
    if task.state == "finished":
        return _("Finished")
    if task.paused_until:
        return _("Paused until {day}", day=day_in_words(task.paused_until, today))
    return _("Paused")


def _open_todo(todo: Todo, today: date) -> Fact:
    details = []
    progress = QuotaProgress.read(todo.progress)
    if progress and progress.first <= today <= progress.last:
        details.append(_progress(progress))
    if todo.snoozed_until and todo.snoozed_until > now():
        until = me().calendar.local(todo.snoozed_until)
        day = day_in_words(until.date(), today)
        details.append(_("Snoozed until {day}, {time}", day=day, time=clock_time(until)))
    elif todo.shows_on and todo.shows_on > max(today, todo.due_date or today):
        details.append(_("Snoozed until {day}", day=day_in_words(todo.shows_on, today)))
    if todo.flexible and todo.shows_on and todo.shows_on > today:
        return Fact(day_label(todo.shows_on, today), (_("When you have time"),))
    if todo.flexible or todo.due_date is None:
        if todo.counted_from and todo.due_date and todo.due_date > today:
            details.append(_("Any day until {day}", day=day_in_words(todo.due_date, today)))
        elif todo.counted_from and todo.filled_for:
            since = day_in_words(todo.filled_for.date(), today)
            details.append(_("On the list since {day}", day=since))
        is_needed_today = todo.pressing_on is not None and todo.pressing_on <= today
        return Fact(_("Today") if is_needed_today else _("Ready now"), tuple(details))
    its_today = calendar_of(todo).today(now())
    days_late = (its_today - todo.due_date).days
    if days_late > 0:
        due = day_in_words(todo.due_date, its_today)
        return Fact(pgettext("to-do", "Overdue"), (_("Was due {day}", day=due), *details))
    return Fact(day_label(todo.due_date, its_today, todo.due_time), tuple(details))


def _progress(progress: QuotaProgress) -> str:
    if progress.unit == "month":
        return _("{done} of {wanted} this month", done=progress.done, wanted=progress.of)
    return _("{done} of {wanted} this week", done=progress.done, wanted=progress.of)


def _failure_with_status(run: Run, at: datetime, today: date) -> str | None:
    """Returns a failure with its exit status or its HTTP status, or None if it has neither."""
    if run.status != "failed" or not isinstance(run.result, Phrase):
        return None
    values = {**_when(at, today), "status": run.result.values.get("status")}
    is_today = at.date() == today
    if run.result.code == "run.exit_status":
        if is_today:
            return _("Failed at {time} with exit status {status}", **values)
        return _("Failed on {day} at {time} with exit status {status}", **values)
    if run.result.code == "http.status":
        if is_today:
            return _("Failed at {time} with HTTP {status}", **values)
        return _("Failed on {day} at {time} with HTTP {status}", **values)
    return None


def _how_it_went(run: Run, at: datetime, today: date) -> str:
    values = _when(at, today)
    if at.date() == today:
        if run.status == "succeeded":
            return _("Succeeded at {time}", **values)
        if run.reason == "cancelled":
            return _("Canceled at {time}", **values)
        if run.reason == "silent":
            return _("No ping came at {time}", **values)
        if run.reason in DROPPED:
            return _("Did not run at {time}", **values)
        return _("Failed at {time}", **values)
    if run.status == "succeeded":
        return _("Succeeded on {day} at {time}", **values)
    if run.reason == "cancelled":
        return _("Canceled on {day} at {time}", **values)
    if run.reason == "silent":
        return _("No ping came on {day} at {time}", **values)
    if run.reason in DROPPED:
        return _("Did not run on {day} at {time}", **values)
    return _("Failed on {day} at {time}", **values)


def _cause(run: Run) -> str:
    if run.reason == "silent":
        return ""
    if run.reason == "error" and run.result:
        return _("Cause: {result}", result=run.result)
    return run.why or ""


def _when(at: datetime, today: date) -> dict[str, str]:
    return {"day": short_date(at.date(), today), "time": clock_time(at)}
