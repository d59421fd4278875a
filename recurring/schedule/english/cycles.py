"""Builds the rule of a phrase whose days come in a cycle, as in "21 days on 7 days off"."""

from datetime import date

from recurring.i18n import _, ngettext
from recurring.schedule.clock_changes import DAY
from recurring.schedule.english.grammar.basics import union
from recurring.schedule.english.grammar.bound_clauses import Edge
from recurring.schedule.english.grammar.facts import Facts
from recurring.schedule.english.grammar.finding import Dated
from recurring.schedule.english.limits import as_filters
from recurring.schedule.errors import ScheduleError
from recurring.schedule.kinds.calendar import CalendarRule
from recurring.schedule.kinds.rule import INTERVAL_LIMIT
from recurring.schedule.phase import Here
from recurring.schedule.words import Amount


def find_cycle(facts: Facts) -> None:
    """Gives a "cycle" fact to a phrase that says one in other words.

    "Every day every other week" is 7 days on and 7 off. So is "every other week from Friday to
    Thursday", which an interval of weeks cannot say, since those begin on Monday.
    """
    intervals = facts.all("interval")
    weeks = [count for count, unit in intervals if unit == "week" and count > 1]
    others = [each for each in intervals if each[1] != "week" and each != (1, "day")]
    first_weekday = facts.one("wraps_from")
    is_daily = (1, "day") in intervals
    names_days = "weekdays" in facts or "workdays" in facts
    can_be_cycle = len(weeks) == 1 and "cycle" not in facts and "done" not in facts
    if can_be_cycle and first_weekday is not None:
        days_on = _days_in_a_row(facts, first_weekday)
        _start_on(first_weekday, facts)
    elif can_be_cycle and is_daily and not names_days:
        days_on = 7
    else:
        # "Daily" adds nothing to "every other week, Monday to Friday".
        if is_daily and weeks and names_days:
            intervals.remove((1, "day"))
        for each in intervals:
            facts.add("interval", each)
        return
    facts.add("cycle", (days_on, 7 * weeks[0] - days_on))
    for each in others:
        facts.add("interval", each)


def _days_in_a_row(facts: Facts, first: int) -> int:
    """Takes the phrase's weekdays, and returns how many they are. They must run on from `first`."""
    weekdays = union(facts.all("weekdays"))
    if weekdays != {(first + n) % 7 for n in range(len(weekdays))}:
        raise ScheduleError(
            _("Those days fall in two different weeks. Make a schedule for each week’s days.")
        )
    return len(weekdays)


def _start_on(weekday: int, facts: Facts) -> None:
    """Counts the cycle from the first such weekday on or after the phrase's start, or today."""
    given: Edge | None = facts.one("counted_from") or facts.peek("start")

    def find(here: Here, since: date) -> Dated:
        day = since
        if given and given.date:
            day = given.date(here, since).day
        return Dated(day + (weekday - day.weekday()) % 7 * DAY)

    facts.add("counted_from", Edge(find, []))


def by_cycle(facts: Facts, span: Amount | None) -> CalendarRule:
    """Takes the phrase's cycle, and returns its rule. Days of the week only narrow it."""
    lengths: tuple[int, ...] = facts.one("cycle")
    total = sum(lengths)
    if min(lengths) < 1 or total > INTERVAL_LIMIT:
        raise ScheduleError(
            ngettext(
                "Give at least one day on and one day off, and no more than {count} day in all.",
                "Give at least one day on and one day off, and no more than {count} days in all.",
                INTERVAL_LIMIT,
            )
        )
    is_weekly = span == (1, "week") and "weekdays" in facts
    if span not in (None, (1, "day")) and not is_weekly:
        raise ScheduleError(_("That gives both an interval and days on and off. Keep one."))
    as_filters(facts)
    # One day on is a plain interval.
    if lengths == (1, total - 1):
        return CalendarRule("day", total)
    return CalendarRule("day", total, cycle=lengths)
