"""Builds `Bounds` from a phrase's start, end, season and exceptions."""

from dataclasses import replace
from datetime import date, datetime, time

from recurring.i18n import _, ngettext
from recurring.i18n.messages import number
from recurring.schedule.bounds import COUNT_LIMIT, END_OF_DAY, Bounds
from recurring.schedule.clock_changes import DAY, MINUTE, wall_of
from recurring.schedule.days import HORIZON, later_by
from recurring.schedule.english.exceptions import slots_from, spans_from
from recurring.schedule.english.grammar.basics import union
from recurring.schedule.english.grammar.bound_clauses import Edge
from recurring.schedule.english.grammar.facts import Facts
from recurring.schedule.english.grammar.times import as_a_deadline, time_meant
from recurring.schedule.errors import NeverHappens, ScheduleError
from recurring.schedule.kinds.elapsed import MINUTES_LIMIT
from recurring.schedule.kinds.rule import INTERVAL_LIMIT
from recurring.schedule.phase import Here
from recurring.schedule.schedule import Schedule
from recurring.schedule.weeks import ALL_WEEKS
from recurring.schedule.words import ALL_WEEK, ALL_YEAR, Amount

_LONGEST_RANGE = 365


def bounds_from(facts: Facts, here: Here) -> Bounds:
    """Takes the facts that limit a rule, and returns them as bounds."""
    origin = here.place.day_of(here.origin)
    start = facts.one("start")
    until = facts.one("until")
    first = None
    last = None
    if start:
        first = _wall(start, here, origin, is_end=False)
    if until:
        # An end with no year is the first such date after the start.
        since = first.date() if first else origin
        last = _wall(until, here, since, is_end=True)
    if first and last and last < first:
        raise ScheduleError(_("That ends before it starts."))
    count = facts.one("count")
    if count is not None and not 1 <= count <= COUNT_LIMIT:
        raise ScheduleError(
            _("The number of times must be from 1 to {most}.", most=number(COUNT_LIMIT))
        )
    months = ALL_YEAR.intersection(*facts.all("months")) - union(facts.all("except_months"))
    weekdays = ALL_WEEK.intersection(*facts.all("only")) - union(facts.all("except_weekdays"))
    weeks = ALL_WEEKS.intersection(*facts.all("weeks"))
    except_weeks = union(facts.all("except_weeks"))
    if not (months and weekdays and weeks - except_weeks):
        raise NeverHappens
    return Bounds(
        start=first,
        until=last,
        count=count,
        months=months,
        weekdays=weekdays,
        except_holidays=bool(facts.all("except_holidays")),
        except_days=frozenset(day.checked() for days in facts.all("except_days") for day in days),
        except_dates=frozenset(find(here, origin).day for find in facts.all("except_dates")),
        except_spans=spans_from(facts, here, origin),
        except_slots=slots_from(facts, here, origin),
        only_workdays=bool(facts.all("only_workdays")),
        weeks=None if weeks == ALL_WEEKS else weeks,
        except_weeks=except_weeks,
    )


def range_length(facts: Facts) -> Amount | None:
    """Takes the length of the phrase's range of days, and returns it in days or workdays."""
    length: Amount | None = facts.one("due_within")
    if length is None:
        return None
    count, unit = length
    if unit == "week":
        count *= 7
        unit = "day"
    if not 1 <= count <= _LONGEST_RANGE:
        raise ScheduleError(
            ngettext(
                "A range must end from 1 to {count} day after it begins.",
                "A range must end from 1 to {count} days after it begins.",
                _LONGEST_RANGE,
            )
        )
    return count, unit


def counted_from(facts: Facts, here: Here) -> date | None:
    """Takes a phrase's "counting from", and returns its day."""
    edge = facts.one("counted_from")
    if edge is None:
        return None
    origin = here.place.day_of(here.origin)
    return _wall(edge, here, origin, is_end=False).date()


def _wall(edge: Edge, here: Here, since: date, is_end: bool) -> datetime:
    """Returns a start or an end as a local time. One with no date is on the day `since`."""
    if len(edge.times) > 1:
        raise ScheduleError(_("A start or an end can have one time only."))
    day = since
    if edge.date:
        dated = edge.date(here, since)
        if dated.instant:
            if edge.times:
                raise ScheduleError(_("That gives the time twice. Keep one."))
            return wall_of(dated.instant, here.place.zone)
        day = dated.end if is_end else dated.day
    if day > HORIZON:
        raise ScheduleError(_("Dates can be no later than {year}.", year=HORIZON.year))
    if not edge.times:
        return datetime.combine(day, END_OF_DAY if is_end else time())
    said = edge.times[0]
    if is_end:
        said = as_a_deadline(said)
    return datetime.combine(day, time_meant(said))


def lasting(schedule: Schedule, amount: Amount, first: datetime, here: Here) -> Schedule:
    """Returns the schedule with the end that "for 3 weeks" gives it, counting from `first`.

    The end is just before the three weeks are up.
    """
    count, unit = checked_amount(amount)
    if schedule.bounds.until:
        raise ScheduleError(_("That gives an end twice. Keep one."))
    if unit == "minute":
        until = first + (count - 1) * MINUTE
    elif unit in ("workday", "weekday"):
        until = datetime.combine(later_by(first.date() - DAY, count, unit, here.place), END_OF_DAY)
    else:
        began = first.time() if schedule.rule.keeps_instant else time()
        until = datetime.combine(later_by(first.date(), count, unit, here.place), began) - MINUTE
    until = min(until, datetime.combine(HORIZON, END_OF_DAY))
    return replace(schedule, bounds=replace(schedule.bounds, until=until))


def checked_amount(amount: Amount) -> Amount:
    """Returns the amount, or raises ScheduleError if it is zero or too long for an interval."""
    count, unit = amount
    if unit == "minute" and not 1 <= count <= MINUTES_LIMIT:
        raise ScheduleError(
            ngettext(
                "An interval must be from 1 minute to {count} hour.",
                "An interval must be from 1 minute to {count} hours.",
                MINUTES_LIMIT // 60,
            )
        )
    if unit != "minute" and not 1 <= count <= INTERVAL_LIMIT:
        raise ScheduleError(
            _(
                "The number of days, weeks, months or years must be from 1 to {most}.",
                most=INTERVAL_LIMIT,
            )
        )
    return amount


def as_filters(facts: Facts) -> None:
    """Turns "on weekdays" and "on workdays" into limits, for a rule that does not name its days."""
    named = facts.all("weekdays")
    if named:
        facts.add("only", union(named))
    if facts.all("workdays"):
        facts.add("only_workdays", True)
