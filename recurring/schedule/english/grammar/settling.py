"""Resolves the facts whose meaning depends on the rest of their phrase."""

from itertools import pairwise
from typing import Any

from recurring.i18n import N_
from recurring.schedule.english.grammar import dates, firsts
from recurring.schedule.english.grammar.bound_clauses import Edge
from recurring.schedule.english.grammar.facts import Fact
from recurring.schedule.english.grammar.narrowing import settle_only
from recurring.schedule.english.grammar.offsets import settle_offsets


def _is_several_times(said: list[Fact]) -> bool:
    """Returns whether the facts are only several times, as in "morning and night"."""
    names = [name for name, _ in said if name not in ("zone", "start", "until")]
    return names == ["times"] and len(dict(said)["times"]) > 1


def comes_once(said: list[Fact]) -> bool:
    """Returns whether clauses of dates and times add up to one occasion."""
    names = [name for name, _ in said]
    # A phrase with two dates, such as "mon, wed" or "the 1st and 15th", is a list of days.
    if names.count("date") > 1 or _is_several_times(said):
        return False
    if "needs_a_date" in names and "date" not in names:
        return False
    return "instead_of" not in names or "date" in names[: names.index("instead_of")]


def today_by_default(said: list[Fact]) -> list[Fact]:
    """Reads "by end of day" as the whole of its day, which is today unless another is given."""
    others = [(name, value) for name, value in said if name != "end_of_day"]
    if others != said and "date" not in dict(said):
        return [*others, ("date", dates.TODAY)]
    return others


def settle(said: list[Fact]) -> list[Fact]:
    """Returns the facts of a repeating phrase, each with the meaning that the others give it."""
    said = settle_offsets(said)
    said = settle_only(said)
    said = settle_times(said)
    said = firsts.settle_first(said)
    said = _within_one_day(said)
    found = dict(said)
    # "Every day before 9am" is due then, but "every hour before 9am" is not.
    if not _is_by_the_clock(said):
        said = [("times" if name == "before_time" else name, value) for name, value in said]
    # With no offset and no other start, "counting from" is simply the start.
    if "moved" not in found and "start" not in found:
        said = [("start" if name == "counted_from" else name, value) for name, value in said]

    # "Except 9 March for 2 weeks" could be a longer exception, or the end of the schedule.
    names = [name for name, _ in said if name != "loose_exception"]
    for name, following in pairwise(names):
        if name in ("except_days", "except_dates") and following == "lasting":
            unclear = N_(
                "That could be days to skip, or when it ends. "
                "Write it like “except from 9 march to 22 march”."
            )
            return [("refusal", unclear)]

    if "repeats" not in found and _repeats_with_no_every(said):
        return [*said, ("repeats", True), ("no_every", True)]
    return said


def _repeats_with_no_every(said: list[Fact]) -> bool:
    """Returns whether it is like "morning and night", "8am for 7 days" or "Tuesday for 6 weeks"."""
    found = dict(said)
    names = found.keys() - {"and", "start", "zone"}
    count, unit = found.get("lasting", (0, ""))
    if unit == "minute":
        return False
    if _is_several_times(said) or names == {"times", "lasting"}:
        return True
    if "weekdays" not in names:
        return False
    # "Friday for 3 days" is one long stay, and so is "Friday until Sunday".
    if unit:
        return unit != "day" and (count, unit) != (1, "week")
    is_timed = "times" in names or "window" in names
    ends_on_a_date = "until" in found and found["until"].date and not found["until"].times
    return "count" in names or bool(is_timed and ends_on_a_date)


def _within_one_day(said: list[Fact]) -> list[Fact]:
    """Reads the day of "every hour tomorrow" or "hourly on 12 March" as its start and its end."""
    found = dict(said)
    if not _is_by_the_clock(said) or found.keys() & {"start", "until"}:
        return said
    day = found.get("that_day") or firsts.only_date(said)
    if day is None:
        return said
    others = [each for each in said if each[0] not in ("that_day", "days", "year")]
    return [*others, ("start", Edge(day, [])), ("until", Edge(day, []))]


def _is_by_the_clock(said: list[Fact]) -> bool:
    """Returns whether the phrase has an interval, and only of minutes or hours."""
    return {value[1] for name, value in said if name == "interval"} == {"minute"}


def settle_times(said: list[Fact], is_timed: bool = False) -> list[Fact]:
    """Attaches a time that follows an exception to that exception.

    This applies only once the rule has a time of its own, or always if `is_timed`. In "every day
    except Sunday at 9am" the rule has no time yet, so 9am belongs to the rule.
    """
    settled: list[Fact] = []
    # While an "except" clause is being read, this is where its facts begin in `settled`.
    exception_start = None
    for name, value in said:
        if name == "except":
            exception_start = len(settled)
        elif name == "times" and is_timed and exception_start is not None:
            excepted = settled[exception_start:]
            del settled[exception_start:]
            settled.append(("except_times", (excepted, value)))
            exception_start = None
        else:
            settled.append((name, value))
            if "except" not in name:
                exception_start = None
            if _gives_times(name, value):
                is_timed = True
    return settled


def _gives_times(name: str, value: Any) -> bool:
    """Returns whether a fact gives the rule clock times. "Morning" alone does not count."""
    if name == "times":
        return any(said.hour is not None for said in value)
    if name == "interval":
        return bool(value[1] == "minute")
    return name == "window"
