"""From a phrase to a schedule."""

from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from itertools import islice, pairwise

from recurring.schedule.clock_changes import resolve, wall_of
from recurring.schedule.days import EARLIEST, HORIZON, later_by
from recurring.schedule.english import clauses
from recurring.schedule.english.by_country import settled_for
from recurring.schedule.english.dates import Dated
from recurring.schedule.english.facts import DAY_FACTS, Fact, Facts
from recurring.schedule.english.limits import bounds_from, lasting
from recurring.schedule.english.once import one_time
from recurring.schedule.english.repeating import repeating
from recurring.schedule.english.tokens import tokenize
from recurring.schedule.errors import NEVER, IsADuration, ScheduleError
from recurring.schedule.kinds.cron import LINE_LIMIT, Cron
from recurring.schedule.kinds.cron_line import read_line
from recurring.schedule.kinds.elapsed import Elapsed
from recurring.schedule.phase import Here, from_first_to_come
from recurring.schedule.place import zone_named
from recurring.schedule.schedule import JUST, Schedule

# The facts that each set of days has for itself, where a phrase has several.
_OWN = (*DAY_FACTS, "times", "window", "interval", "of")


@lru_cache(maxsize=4096)
def _parsed(text: str) -> tuple[bool, list[Fact]]:
    """Whether it is one time, and its facts. Parsing is most of the cost of a large import."""
    grammar, said = clauses.parse(text, tokenize(text), clauses.ONCE, clauses.REPEATING)
    return grammar is clauses.ONCE, said


def read_english(text: str, here: Here) -> Schedule:
    is_once, said = _parsed(text)
    said = settled_for(said, here.place, here.now.year)
    facts, here, zone = _prepared(said, here)
    if is_once:
        schedule = one_time(facts, here)
        facts.require_used()
        return replace(schedule, zone=zone)
    listed_days = sum(not day.month for day in facts.peek("days") or ()) > 1
    if not ("repeats" in facts or listed_days):
        return _without_every(facts, here, zone)

    groups = _groups(said)
    if len(groups) > 1 and not _is_one_list(groups):
        for name in _OWN:
            facts.all(name)
        return _bounded(_joined(groups, here), facts, here, zone)
    if _has_weeks_of_two_kinds(said):
        raise ScheduleError("Those days come at different intervals. Make a task for each.")
    start = facts.peek("start") or facts.peek("counted_from")
    schedule = replace(repeating(facts, here), zone=zone)
    # For days, "starting at 9am" only gives their time.
    has_start = bool(start and (start.date or schedule.rule.keeps_instant))
    return _finished(schedule, facts, here, has_start)


def cron_with_bounds(rule: Cron, text: str, here: Here) -> Schedule:
    _, said = clauses.parse(text, tokenize(text), clauses.BOUNDS)
    return _bounded(rule, *_prepared(settled_for(said, here.place, here.now.year), here))


def _prepared(said: list[Fact], here: Here) -> tuple[Facts, Here, str | None]:
    facts = Facts(said)
    if "refusal" in facts:
        raise ScheduleError(facts.peek("refusal"))
    if name := facts.one("zone"):
        if name.upper() in ("EST", "MST", "HST", "CET", "EET", "WET", "MET"):
            raise ScheduleError("Name the zone by a city, as in “America/New_York”.")
        zone = zone_named(name)
        return facts, here._replace(place=here.place._replace(zone=zone)), zone.key
    return facts, here, None


def _without_every(facts: Facts, here: Here, zone: str | None) -> Schedule:
    """ "The first Monday in June" is one day. Anything else lacks its "every"."""
    days = facts.all("days")
    if len(days) == 1 and len(days[0]) == 1 and days[0][0].month:
        today, day = here.place.day_of(here.now), days[0][0].checked()
        year, (count, unit) = facts.one("year"), facts.one("moved") or (0, "day")
        years = [year] if year else range(today.year, today.year + 41)
        if (
            unit == "minute"
            or abs(count) > (9 if unit == "year" else 366)
            or not EARLIEST.year < years[0] < HORIZON.year - 41
        ):
            raise ScheduleError("That cannot be worked out. Give the date, as in “9 may 2030”.")
        found = (day.on(each, month, here.place) for each in years for month in range(1, 13))
        moved = (
            later_by(each, count, unit, here.place) if count else each for each in found if each
        )
        if first := next((each for each in moved if year or each >= today), None):
            facts.add("date", lambda *_: Dated(first))
            schedule = one_time(facts, here)
            facts.require_used()
            return replace(schedule, zone=zone)
    raise ScheduleError(
        "That does not say how often. Write it like “every friday at 9am”, or for one time like "
        "“next friday at 9am”."
    )


def _groups(said: list[Fact]) -> list[list[Fact]]:
    """Splits "weekdays at 7am, weekends at 9am" where the second set of days begins."""
    groups: list[list[Fact]] = [[]]
    after_and = False
    for name, value in said:
        has = {each for each, _ in groups[-1]}
        if has & DAY_FACTS:
            complete = bool(has & {"times", "window"})
            begins = (
                complete or after_and if name in DAY_FACTS else after_and and name == "interval"
            )
            if begins or (name == "times" and complete and after_and):
                groups.append([])
        if name in _OWN:
            groups[-1].append((name, value))
        after_and = name == "and" or (after_and and name == "repeats")
    return groups


def _has_weeks_of_two_kinds(said: list[Fact]) -> bool:
    """As "every monday, every other friday" has. A comma leaves no fact to part them."""
    openings = [before for before, (name, _) in pairwise(said) if name == "weekdays"]
    is_longer = any(name == "interval" and value != (1, "week") for name, value in openings)
    return is_longer and ("repeats", True) in openings


def _is_one_list(groups: list[list[Fact]]) -> bool:
    """Whether the groups are one list of days, as in "every monday and every friday at 9"."""
    names = [{name for name, _ in group} - {"of"} for group in groups]
    names[-1] -= {"times"}
    return all(each == names[0] for each in names) and names[0] in ({"weekdays"}, {"days"})


def _joined(groups: list[list[Fact]], here: Here) -> Cron:
    timed = [[fact for fact in group if fact[0] == "times"] for group in groups]
    shared = timed[-1] if not any(timed[:-1]) else []
    lines = []
    for group in groups:
        facts = Facts(group if group is groups[-1] else group + shared)
        has_days = any(name in facts for name in DAY_FACTS)
        schedule = repeating(facts, here)
        facts.require_used()
        if not (has_days and schedule.cron) or schedule.rule.whole_day:
            raise ScheduleError(
                "Those cannot share one schedule. Make a task for each, or give each a time, as in "
                "“every monday at 9am and friday at 5pm”."
            )
        lines += schedule.cron
    if len(lines) > LINE_LIMIT:
        raise ScheduleError("That is too many different times for one schedule.")
    return Cron(tuple(map(read_line, dict.fromkeys(lines))))


def _bounded(rule: Cron, facts: Facts, here: Here, zone: str | None) -> Schedule:
    has_start = "start" in facts
    return _finished(Schedule(rule, bounds_from(facts, here), zone), facts, here, has_start)


def _finished(schedule: Schedule, facts: Facts, here: Here, has_start: bool) -> Schedule:
    amount = facts.one("lasting")
    facts.require_used()
    counted = schedule.bounds.count and not schedule.waits_for_done
    if counted and not has_start:
        schedule = from_first_to_come(schedule, here)
    if amount:
        first = _beginning(schedule, here, has_start)
        schedule = lasting(schedule, amount, first, here)
        series = schedule.after(resolve(first, here.place.zone) - JUST, here.place)
        runs_once = not schedule.waits_for_done and len(list(islice(series, 2))) < 2
        if runs_once or (amount[1] == "minute" and not schedule.rule.keeps_instant):
            raise IsADuration
    return schedule


def _beginning(schedule: Schedule, here: Here, has_start: bool) -> datetime:
    if has_start and isinstance(schedule.rule, Elapsed):
        return wall_of(schedule.rule.start, here.place.zone)
    if has_start and schedule.bounds.start:
        return schedule.bounds.start
    first = next(schedule.upcoming(here.origin, here.place, here.today_too), None)
    if first is None:
        raise ScheduleError(NEVER)
    return first.wall
