"""From a phrase to a schedule."""

from dataclasses import replace
from datetime import date, datetime
from functools import lru_cache
from itertools import islice, pairwise

from recurring.i18n import N_, _
from recurring.schedule.clock_changes import resolve, wall_of
from recurring.schedule.days import EARLIEST, HORIZON, later_by
from recurring.schedule.english.first import start_at_first
from recurring.schedule.english.grammar import clauses
from recurring.schedule.english.grammar.by_country import settled_for
from recurring.schedule.english.grammar.facts import DAY_FACTS, Fact, Facts
from recurring.schedule.english.grammar.finding import Dated
from recurring.schedule.english.grammar.named_dates import YEARS_SEARCHED
from recurring.schedule.english.grammar.tokens import tokenize
from recurring.schedule.english.limits import bounds_from, lasting
from recurring.schedule.english.once import one_time
from recurring.schedule.english.repeating import repeating
from recurring.schedule.english.weekday_beside import settle_weekday_beside
from recurring.schedule.errors import IsADuration, NeverHappens, ScheduleError
from recurring.schedule.kinds.cron import LINE_LIMIT, Cron
from recurring.schedule.kinds.cron_reading import read_line
from recurring.schedule.kinds.elapsed import Elapsed
from recurring.schedule.month_day import MonthDay
from recurring.schedule.phase import Here, from_first_to_come
from recurring.schedule.place import zone_named
from recurring.schedule.schedule import JUST, Schedule

# The facts that belong to one group of days (see `_groups`), rather than to the whole phrase.
_OWN = (*DAY_FACTS, "times", "window", "interval", "of")
_HOW_OFTEN = N_(
    "That does not say how often. "
    "Write it like “every friday at 9am”, or for one time like “next friday at 9am”."
)


@lru_cache(maxsize=4096)
def _parsed(text: str) -> tuple[bool, list[Fact]]:
    """Returns whether the phrase names one time, and its facts.

    It is cached because parsing is most of the cost of a large import. All readers share the
    cache, so a refusal among the facts is not yet translated.
    """
    grammar, said = clauses.parse(text, tokenize(text), clauses.ONCE, clauses.REPEATING)
    return grammar is clauses.ONCE, said


def read_english(text: str, here: Here) -> Schedule:
    """Returns the schedule that a phrase means, or raises ScheduleError."""
    is_once, said = _parsed(text)
    said = settle_weekday_beside(settled_for(said, here.place, here.now.year))
    facts, here, zone = _prepared(said, here)
    if is_once:
        return _once(facts, here, zone)
    if "repeats" not in facts and not _is_a_repeating_list(facts):
        _date_from_named_day(facts, here)
        return _once(facts, here, zone)

    first = start_at_first(facts, here)
    schedule = _repeats(said, facts, here, zone)
    if first:
        first.check(schedule, here)
    # "Friday at 5pm until Sunday" is one stay, and no repeat.
    if "no_every" in facts and "weekdays" in dict(said):
        next_two = list(islice(schedule.upcoming(here.now, here.place), 2))
        if len(next_two) < 2:
            raise ScheduleError(_(_HOW_OFTEN))
    return schedule


def _is_a_repeating_list(facts: Facts) -> bool:
    """Returns whether it lists days that repeat with no "every", such as "the 1st and 15th"."""
    days = facts.peek("days") or ()
    if sum(not day.month for day in days) > 1:
        return True
    # So does "on the 28th for 6 months".
    _count, unit = facts.peek("lasting") or (0, "")
    if days and not days[0].month and unit in ("month", "year"):
        return True
    # So does one day of each quarter, as in "the 15th of March, June, September and December".
    months = {day.month for day in days}
    is_quarterly = len(days) == len(months) == 4 and len({month % 3 for month in months}) == 1
    return is_quarterly and "year" not in facts


def _repeats(said: list[Fact], facts: Facts, here: Here, zone: str | None) -> Schedule:
    """Returns the schedule of a phrase that repeats. `said` has its facts in their order."""
    groups = _groups(said)
    if len(groups) > 1 and not _is_one_list(groups):
        # The groups use these facts. The others limit the whole schedule.
        for name in _OWN:
            facts.all(name)
        return _bounded(_joined(groups, here), facts, here, zone)
    if _has_weeks_of_two_kinds(said):
        raise ScheduleError(_("Those days come at different intervals. Make a schedule for each."))
    start = facts.peek("start") or facts.peek("counted_from")
    schedule = replace(repeating(facts, here), zone=zone)
    # In a rule that counts days, "starting at 9am" gives only their time, and is no start.
    has_start = bool(start and (start.date or schedule.rule.keeps_instant))
    return _finished(schedule, facts, here, has_start)


def cron_with_bounds(rule: Cron, text: str, here: Here) -> Schedule:
    """Returns a cron rule with the limits that `text` gives in English."""
    _grammar, said = clauses.parse(text, tokenize(text), clauses.BOUNDS)
    said = settled_for(said, here.place, here.now.year)
    facts, here, zone = _prepared(said, here)
    return _bounded(rule, facts, here, zone)


def _prepared(said: list[Fact], here: Here) -> tuple[Facts, Here, str | None]:
    """Returns the facts, `here` moved to any zone that they name, and that zone's name.

    Raises ScheduleError for words that the grammar recognised only to refuse them.
    """
    facts = Facts(said)
    if "refusal" in facts:
        raise ScheduleError(_(facts.peek("refusal")))
    name = facts.one("zone")
    if not name:
        return facts, here, None
    zone = zone_named(name)
    place = here.place._replace(zone=zone)
    return facts, here._replace(place=place), zone.key


def _once(facts: Facts, here: Here, zone: str | None) -> Schedule:
    schedule = one_time(facts, here)
    facts.require_used()
    return replace(schedule, zone=zone)


def _date_from_named_day(facts: Facts, here: Here) -> None:
    """Turns a day of the year, such as "the first Monday in June", into the fact of one date.

    Raises ScheduleError for any other phrase that has no "every".
    """
    days = [day for listed in facts.all("days") for day in listed]
    found = None
    if len(days) == 1 and days[0].month:
        found = _next_date_of(days[0].checked(), facts, here)
    if found is None:
        raise ScheduleError(_(_HOW_OFTEN))
    facts.add("date", lambda _here, _since: Dated(found))


def _next_date_of(day: MonthDay, facts: Facts, here: Here) -> date | None:
    """Returns the day's date, after any offset: in the phrase's year, or else the next to come."""
    today = here.place.day_of(here.now)
    given_year = facts.one("year")
    count, unit = facts.one("moved") or (0, "day")
    years = [given_year] if given_year else range(today.year, today.year + YEARS_SEARCHED)
    longest_offset = 9 if unit == "year" else 366
    is_in_reach = EARLIEST.year < years[0] < HORIZON.year - YEARS_SEARCHED
    if unit == "minute" or abs(count) > longest_offset or not is_in_reach:
        raise ScheduleError(_("That date cannot be worked out. Write it like “9 may 2030”."))
    for found in day.dates_in(years, here.place):
        if count:
            found = later_by(found, count, unit, here.place)
        if given_year or found >= today:
            return found
    return None


def _groups(said: list[Fact]) -> list[list[Fact]]:
    """Splits the facts into groups, each a set of days with its own times.

    For example, "weekdays at 7am, weekends at 9am" has two groups.
    """
    groups: list[list[Fact]] = [[]]
    after_and = False
    for name, value in said:
        if _begins_a_group(name, groups[-1], after_and):
            groups.append([])
        if name in _OWN:
            groups[-1].append((name, value))
        # Ignore the "every" in "and every friday", so that the day still counts as following "and".
        if name != "repeats":
            after_and = name == "and"
    return groups


def _begins_a_group(name: str, group: list[Fact], after_and: bool) -> bool:
    """Returns whether a fact starts a new group, instead of continuing `group`."""
    names = {each for each, _value in group}
    if not names & DAY_FACTS:
        return False
    has_times = "times" in names or "window" in names
    if name in DAY_FACTS:
        return has_times or after_and
    if name == "times":
        return has_times and after_and
    return name == "interval" and after_and


def _has_weeks_of_two_kinds(said: list[Fact]) -> bool:
    """Returns whether the phrase mixes weekly intervals, like "every monday, every other friday".

    `_groups` does not split such a phrase, because a comma produces no fact.
    """
    # The fact just before each set of weekdays says how often those come.
    openings = [before for before, (name, _value) in pairwise(said) if name == "weekdays"]
    is_longer = any(name == "interval" and value != (1, "week") for name, value in openings)
    return is_longer and ("repeats", True) in openings


def _is_one_list(groups: list[list[Fact]]) -> bool:
    """Returns whether the groups are one list of days, as in "every monday and friday at 9"."""
    names = [{name for name, _value in group} - {"of"} for group in groups]
    names[-1].discard("times")
    if names[0] not in ({"weekdays"}, {"days"}):
        return False
    return all(each == names[0] for each in names)


def _joined(groups: list[list[Fact]], here: Here) -> Cron:
    """Returns several sets of days, each with its times, as lines of one cron rule."""
    # Times that are given only at the end are those of every group.
    *earlier, last = groups
    if not any(map(_times_in, earlier)):
        groups = [group + _times_in(last) for group in earlier] + [last]
    lines = []
    for group in groups:
        facts = Facts(group)
        has_days = any(name in facts for name in DAY_FACTS)
        schedule = repeating(facts, here)
        facts.require_used()
        if not (has_days and schedule.cron) or schedule.rule.whole_day:
            raise ScheduleError(
                _(
                    "Those cannot share one schedule. Make one for each, or give each a time, as "
                    "in “every monday at 9am and friday at 5pm”."
                )
            )
        lines += schedule.cron
    if len(lines) > LINE_LIMIT:
        raise ScheduleError(
            _("That is too many different times for one schedule. Split it in two.")
        )
    return Cron(tuple(map(read_line, dict.fromkeys(lines))))


def _times_in(group: list[Fact]) -> list[Fact]:
    return [(name, value) for name, value in group if name == "times"]


def _bounded(rule: Cron, facts: Facts, here: Here, zone: str | None) -> Schedule:
    """Returns a cron rule as a schedule, with the limits that the facts give."""
    has_start = "start" in facts
    schedule = Schedule(rule, bounds_from(facts, here), zone)
    return _finished(schedule, facts, here, has_start)


def _finished(schedule: Schedule, facts: Facts, here: Here, has_start: bool) -> Schedule:
    """Anchors a "for 5 times" or "for 3 weeks" to the schedule's beginning.

    Raises ScheduleError if any fact is left over.
    """
    amount = facts.one("lasting")
    facts.require_used()
    if schedule.bounds.count and not has_start and not schedule.waits_for_done:
        schedule = from_first_to_come(schedule, here)
    if amount is None:
        return schedule

    first = _beginning(schedule, here, has_start)
    schedule = lasting(schedule, amount, first, here)
    # In "every day at 9 for 2 hours", the hours are a duration and not the end of the series.
    series = schedule.after(resolve(first, here.place.zone) - JUST, here.place)
    runs_once = not schedule.waits_for_done and len(list(islice(series, 2))) < 2
    _count, unit = amount
    if runs_once or (unit == "minute" and not schedule.rule.keeps_instant):
        raise IsADuration
    return schedule


def _beginning(schedule: Schedule, here: Here, has_start: bool) -> datetime:
    """Returns the local time that "for 3 weeks" counts from: the start, or the first to come."""
    if has_start and isinstance(schedule.rule, Elapsed):
        return wall_of(schedule.rule.start, here.place.zone)
    if has_start and schedule.bounds.start:
        return schedule.bounds.start
    first = next(schedule.upcoming(here.origin, here.place, here.today_too), None)
    if first is None:
        raise NeverHappens
    return first.wall
