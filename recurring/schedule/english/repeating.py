"""Builds the schedule for a phrase that repeats."""

from dataclasses import replace
from datetime import date, datetime, time

from recurring.i18n import _
from recurring.schedule.days import later_by
from recurring.schedule.english.by_calendar import by_calendar
from recurring.schedule.english.by_clock import elapsed, start_of_range, times_within, window_of
from recurring.schedule.english.cycles import find_cycle
from recurring.schedule.english.grammar.basics import union
from recurring.schedule.english.grammar.bound_clauses import Edge
from recurring.schedule.english.grammar.facts import DAY_FACTS, Facts
from recurring.schedule.english.grammar.finding import Dated
from recurring.schedule.english.grammar.times import Said, merged, times_meant
from recurring.schedule.english.limits import as_filters, bounds_from, checked_amount
from recurring.schedule.english.quota import is_quota, quota
from recurring.schedule.english.window import window_rule
from recurring.schedule.errors import ScheduleError
from recurring.schedule.kinds.after_completion import AfterCompletion
from recurring.schedule.kinds.after_done import AfterDone
from recurring.schedule.kinds.elapsed import with_offset
from recurring.schedule.month_day import same_day_as
from recurring.schedule.phase import Here
from recurring.schedule.schedule import Schedule
from recurring.schedule.words import Amount

_PICKS_DAYS = (*DAY_FACTS, "only", "except_weekdays", "cycle", "weeks")


def repeating(facts: Facts, here: Here) -> Schedule:
    """Returns the schedule of a phrase that repeats, with whichever kind of rule fits it."""
    find_cycle(facts)
    minutes, span = _intervals(facts)
    if span and not minutes and is_quota(facts, span):
        return quota(facts, here, unit=span[1])
    if not minutes:
        start_of_range(facts)
    if "flexible" in facts:
        as_filters(facts)
        rule = window_rule(facts, here, None if minutes else span, _one_time_of_day(facts))
        return _from_today(rule, facts, here)
    names_days = "days" in facts or "weekdays" in facts
    if span and "last_done" in facts and not names_days:
        _start_after_last_done(facts, span, here)
    if facts.all("done"):
        return _after_done(facts, here, span, minutes)
    if not minutes:
        return by_calendar(facts, here, span, _times_of_day(facts, _is_every_day(facts, span)))
    window = window_of(facts, span)
    if window:
        return by_calendar(facts, here, span, times_within(facts, window, minutes, span))
    if span not in (None, (1, "day")):
        raise ScheduleError(
            _("Say which hours of those days, as in “every 2 hours from 9am to 5pm”.")
        )
    return elapsed(facts, here, minutes)


def _intervals(facts: Facts) -> tuple[int | None, Amount | None]:
    """Takes the phrase's intervals, and returns the one in minutes and the one in days or more.

    It may have one of each, as in "every 2 hours from 9 to 5 every other day".
    """
    in_minutes = Facts([])
    longer = Facts([])
    for amount in facts.all("interval"):
        count, unit = checked_amount(amount)
        if unit == "minute":
            in_minutes.add("interval", count)
        else:
            longer.add("interval", amount)
    return in_minutes.one("interval"), longer.one("interval")


def _start_after_last_done(facts: Facts, span: Amount, here: Here) -> None:
    """Turns "last done 10 jan" into a start that is one interval after that day."""
    last_done = facts.one("last_done")
    waits_for_done = "done" in facts
    count, unit = span

    def first(here: Here, since: date) -> Dated:
        day = later_by(last_done(here, since).day, count, unit, here.place)
        if day < since and not waits_for_done:
            raise ScheduleError(
                _(
                    "That is overdue already. "
                    "To have it due now, write it like “6 months after done, last done 10 jan”."
                )
            )
        return Dated(day)

    facts.add("start", Edge(first, []))
    day = last_done(here, here.place.day_of(here.origin)).day
    if unit == "month" and day.day > 28 and not waits_for_done:
        # Name the day of the month explicitly. Otherwise a start clamped to 28 February would make
        # every later occurrence fall on the 28th.
        facts.add("days", [same_day_as(day, yearly=False)])


def _is_every_day(facts: Facts, span: Amount | None) -> bool:
    return span in (None, (1, "day")) and not any(name in facts for name in _PICKS_DAYS)


def _times_of_day(facts: Facts, is_every_day: bool = False) -> tuple[time, ...]:
    """Takes the phrase's times of day, and returns them in order, or none for whole days."""
    lists = facts.all("times")
    # If the phrase has no other time, the 9 in "every day starting tomorrow at 9" is the daily
    # time.
    for name in ("start", "until"):
        edge = facts.peek(name)
        if edge is None or not edge.times:
            continue
        if any(said.hour is not None for saids in lists for said in saids):
            continue
        # "Until 5pm", with no date, is never the time at which something happens.
        if name == "until" and not edge.date:
            continue
        lists.append(facts.one(name).times)
        if edge.date:
            facts.add(name, edge._replace(times=[]))
    until = facts.peek("until")
    if not lists and until and until.times:
        raise ScheduleError(
            _("This has no time of day, so end it on a date, as in “until march 7”.")
        )
    saids = merged(lists)
    if is_every_day:
        # "Friday night at 2am" could be on either day, but "every night at 2am" is on both.
        saids = [_without_night(said) for said in saids]
    return times_meant(saids)


def _without_night(said: Said) -> Said:
    # Nobody means the afternoon by "1:30 at night".
    if said.part == "night" and not said.meridiem and said.hour in (1, 2, 3, 4):
        said = said._replace(meridiem="am")
    is_plainly_am = said.meridiem == "am" or said.padded
    if said.part == "night" and is_plainly_am and (said.hour or 0) % 12 < 6:
        return said._replace(part=None)
    return said


def _after_done(facts: Facts, here: Here, span: Amount | None, minutes: int | None) -> Schedule:
    """Returns the schedule of a phrase that counts from when the last one was done."""
    if "days" in facts or (span and minutes):
        raise ScheduleError(
            _("To count from when it’s done, give one length of time, as in “3 days after done”.")
        )
    if minutes:
        as_filters(facts)
        rule = AfterDone(minutes, "minute")
    else:
        rule = _days_after_done(facts, span or _implied_wait(facts))
    return _from_today(rule, facts, here)


def _from_today(rule: AfterCompletion, facts: Facts, here: Here) -> Schedule:
    """Returns the rule with the phrase's limits. If those have no start, it starts at once."""
    bounds = bounds_from(facts, here)
    if bounds.start is None:
        start = with_offset(here.origin, here.place).replace(tzinfo=None)
        if not rule.keeps_instant:
            start = datetime.combine(start, time())
        bounds = replace(bounds, start=start)
    return Schedule(rule, bounds)


def _implied_wait(facts: Facts) -> Amount:
    """Returns the interval of a phrase such as "every! monday", which gives none."""
    if facts.all("workdays"):
        return 1, "workday"
    if "weekdays" in facts or "times" in facts:
        return 1, "day"
    raise ScheduleError(_("Say how long after, as in “3 days after done”."))


def _days_after_done(facts: Facts, span: Amount) -> AfterDone:
    count, unit = span
    weekdays: frozenset[int] = frozenset()
    if unit == "week":
        weekdays = union(facts.all("weekdays"))
    as_filters(facts)
    return AfterDone(count, unit, at=_one_time_of_day(facts), on=weekdays)


def _one_time_of_day(facts: Facts) -> time | None:
    times = _times_of_day(facts)
    if len(times) > 1:
        raise ScheduleError(
            _(
                "To count from when it’s done, give only one time of day, as in "
                "“3 days after done at 9am”."
            )
        )
    return times[0] if times else None
