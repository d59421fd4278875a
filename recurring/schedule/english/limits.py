"""The meaning of a phrase's start, end, season and exceptions."""

from dataclasses import replace
from datetime import date, datetime, time

from recurring.schedule import words
from recurring.schedule.bounds import COUNT_LIMIT, END_OF_DAY, Bounds
from recurring.schedule.clock_changes import DAY, MINUTE, wall_of
from recurring.schedule.days import HORIZON, later_by
from recurring.schedule.english.basics import union
from recurring.schedule.english.bound_clauses import Edge
from recurring.schedule.english.exceptions import slots_from, spans_from
from recurring.schedule.english.facts import Facts
from recurring.schedule.english.times import as_a_deadline, time_meant
from recurring.schedule.errors import NEVER, ScheduleError
from recurring.schedule.kinds.elapsed import MINUTES_LIMIT
from recurring.schedule.kinds.rule import INTERVAL_LIMIT
from recurring.schedule.phase import Here
from recurring.schedule.schedule import Schedule
from recurring.schedule.words import ALL_WEEK, ALL_YEAR

Amount = tuple[int, str]


def bounds_from(facts: Facts, here: Here) -> Bounds:
    origin = here.place.day_of(here.origin)
    start, until = facts.one("start"), facts.one("until")
    first = start and _wall(start, here, datetime.combine(origin, time()), end=False)
    last = until and _wall(until, here, first or datetime.combine(origin, time()), end=True)
    if first and last and last < first:
        raise ScheduleError("That ends before it starts.")
    count = facts.one("count")
    if count is not None and not 1 <= count <= COUNT_LIMIT:
        raise ScheduleError(f"The number of times must be from 1 to {COUNT_LIMIT:,}.")
    months = ALL_YEAR.intersection(*facts.all("months")) - union(facts.all("except_months"))
    weekdays = ALL_WEEK.intersection(*facts.all("only")) - union(facts.all("except_weekdays"))
    if not (months and weekdays):
        raise ScheduleError(NEVER)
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
    )


def counted_from(facts: Facts, here: Here) -> date | None:
    edge, origin = facts.one("counted_from"), here.place.day_of(here.origin)
    return _wall(edge, here, datetime.combine(origin, time()), end=False).date() if edge else None


def _wall(edge: Edge, here: Here, since: datetime, end: bool) -> datetime:
    if len(edge.times) > 1:
        raise ScheduleError("A start or an end can have one time only.")
    dated = edge.date(here, since.date()) if edge.date else None
    if dated and dated.instant:
        if edge.times:
            raise ScheduleError("That gives the time twice.")
        return wall_of(dated.instant, here.place.zone)
    day = since.date() if not dated else (end and dated.last_day) or dated.day
    if day > HORIZON:
        raise ScheduleError(f"Dates can be no later than {HORIZON.year}.")
    if not edge.times:
        return datetime.combine(day, END_OF_DAY if end else time())
    return datetime.combine(day, time_meant(as_a_deadline(edge.times[0]) if end else edge.times[0]))


def lasting(schedule: Schedule, amount: Amount, first: datetime, here: Here) -> Schedule:
    """ "For 3 weeks" ends the day before they are up."""
    number, unit = checked_amount(amount)
    if schedule.bounds.until:
        raise ScheduleError("That gives an end twice. Keep one.")
    if unit == "minute":
        until = first + (number - 1) * MINUTE
    elif unit in ("workday", "weekday"):
        until = datetime.combine(later_by(first.date() - DAY, number, unit, here.place), END_OF_DAY)
    else:
        began = first.time() if schedule.rule.keeps_instant else time()
        until = datetime.combine(later_by(first.date(), number, unit, here.place), began) - MINUTE
    until = min(until, datetime.combine(HORIZON, END_OF_DAY))
    return replace(schedule, bounds=replace(schedule.bounds, until=until))


def checked_amount(amount: Amount) -> Amount:
    number, unit = amount
    most = MINUTES_LIMIT if unit == "minute" else INTERVAL_LIMIT
    if not 1 <= number <= most:
        longest = words.plural(*words.span_of_minutes(most) if unit == "minute" else (most, unit))
        raise ScheduleError(f"An interval must be from 1 {unit} to {longest}.")
    return amount


def as_filters(facts: Facts) -> None:
    """For a rule that does not name days, "on weekdays" only leaves days out."""
    if named := facts.all("weekdays"):
        facts.add("only", union(named))
    if facts.all("workdays"):
        facts.add("only_workdays", True)
