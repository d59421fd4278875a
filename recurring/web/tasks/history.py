"""Lays out a task's history: the figures that suit its kind, its calendar and a quota's periods."""

from collections.abc import Sequence
from datetime import date, timedelta
from itertools import islice, pairwise
from statistics import median_low
from typing import NamedTuple

from recurring.accounts.ownership import calendar_of
from recurring.forecast.forecast import Forecast
from recurring.i18n import _, ngettext
from recurring.i18n.dates import start_of_week
from recurring.i18n.messages import number
from recurring.invalid import YEARS
from recurring.occurrences.chores import is_chore
from recurring.schedule import ScheduleError
from recurring.storage.paging import Page
from recurring.tasks.fields import workable
from recurring.tasks.history import History, PeriodState, times_done
from recurring.tasks.log import Completion
from recurring.tasks.task import Task
from recurring.web.tasks.words import length_of
from recurring.web.templating.messages import percent
from recurring.web.visitor import me

PERIODS_A_PAGE = 12
# More than a week of a daily rule's, so that "the 1st and the 3rd" is not taken for a habit.
_OCCURRENCES_TRIED = 8
_DAY = timedelta(days=1)


class Figure(NamedTuple):
    label: str
    value: str


class Month(NamedTuple):
    """One month of a task's calendar."""

    first: date
    blanks: int
    """How many places come before its first day, in the reader's week."""
    states: dict[date, str | None]
    """Each day's state: one of a to-do's, "coming", or None."""
    earlier: date | None
    later: date | None


def is_habit(task: Task) -> bool:
    """Says whether a streak means something: the task is a quota, or a chore on fixed days."""
    schedule = workable(task)
    if schedule is None:
        return False
    if schedule.is_quota:
        return True
    if schedule.waits_for_done or schedule.is_undated or schedule.is_once:
        return False
    place = calendar_of(task).place(task.zone)
    try:
        tried = list(islice(schedule.rhythm.after(task.created_at, place), _OCCURRENCES_TRIED))
        return bool(tried) and all(is_chore(each, schedule, place) for each in tried)
    except ScheduleError:
        return False


def streak_figures(history: History) -> list[Figure]:
    """Returns a habit's streaks, its total and its rate, leaving out any that says nothing."""
    figures = []
    if history.streak > 1:
        figures.append(Figure(_("Streak"), _in_a_row(history.streak, history.unit)))
    if history.best_streak > max(history.streak, 1):
        figures.append(Figure(_("Best streak"), _in_a_row(history.best_streak, history.unit)))
    if history.totals["done"] and not history.unit:
        figures.append(Figure(_("Times done"), number(history.totals["done"])))
    if history.completion:
        rate = percent(history.completion)
        figures.append(Figure(_("Goal met") if history.unit else _("Completed"), rate))
    return figures


def gap_figures(task: Task, completions: Sequence[Completion]) -> list[Figure]:
    """Returns how often a task has been done, and the usual gap between its latest times."""
    days = sorted({me().calendar.today(each.at) for each in completions})
    gaps = [(later - earlier).days for earlier, later in pairwise(days)]
    if not gaps:
        return []
    return [
        Figure(_("Times done"), number(times_done(me(), task))),
        Figure(_("Usual gap"), length_of(median_low(gaps))),
    ]


def month_of(day: date, history: History, forecast: Forecast, began: date) -> Month:
    """Returns the month that holds `day`. Nothing leads back beyond the day that the task began."""
    first = day.replace(day=1)
    following = (first + 31 * _DAY).replace(day=1)
    last = following - _DAY
    states: dict[date, str | None] = {first + count * _DAY: None for count in range(last.day)}
    if last >= forecast.today:
        states |= dict.fromkeys(forecast.days(max(first, forecast.today), last), "coming")
    overdue = set(history.overdue)
    for each in states:
        if each in overdue:
            states[each] = "open"
        elif each in history.days:
            states[each] = history.days[each]
    earlier = None
    if first > min([began, *history.days]):
        earlier = (first - _DAY).replace(day=1)
    later = following if following.year in YEARS else None
    return Month(first, (first - start_of_week(first)).days, states, earlier, later)


def latest_periods(history: History, page_number: int) -> Page[PeriodState]:
    """Returns one page of a quota's periods, latest first."""
    rest = history.periods[::-1][(page_number - 1) * PERIODS_A_PAGE :]
    return Page(rest[:PERIODS_A_PAGE], page_number, has_more=len(rest) > PERIODS_A_PAGE)


def _in_a_row(count: int, unit: str | None) -> str:
    if unit == "week":
        return ngettext("{count} week", "{count} weeks", count)
    if unit == "month":
        return ngettext("{count} month", "{count} months", count)
    return ngettext("{count} in a row", "{count} in a row", count)
