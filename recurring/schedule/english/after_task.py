"""Reads `2 hours after "Laundry" is done`, and `only when I run it`.

A leader's name can be any text, so it is cut out with a pattern before the rest is parsed. The
"core" is the part from "after" to the outcome. The wait and the time stand on either side of it.
"""

import re
from typing import NamedTuple

from parsy import ParseError, alt, peek

from recurring.i18n import _
from recurring.schedule.english.grammar.basics import AMOUNT, maybe, say, vocabulary
from recurring.schedule.english.grammar.clauses import REPEATING
from recurring.schedule.english.grammar.facts import NOTHING, Fact, Facts, both, fact, flat
from recurring.schedule.english.grammar.times import PART, TIMES, merged, times_meant
from recurring.schedule.english.grammar.tokens import tokenize
from recurring.schedule.errors import NotUnderstood, ScheduleError
from recurring.schedule.kinds.after_task import FAILS, IS_DONE, SUCCEEDS, AfterTask, OnRequest
from recurring.schedule.schedule import Schedule
from recurring.schedule.words import Amount

_LONGEST_WAIT = {"minute": 999 * 60, "year": 10}
_LONGEST_OTHER_WAIT = 999
# A wait and a time are looked for in this many words on each side of the core.
_NEARBY_WORDS = 10

_OPEN = "[\"“”„«»'‘‚]"
_CLOSE = "[\"“”«»'’‘]"
_DONE = r"(?:done|completed?|finished|ticked(?:\soff)?|checked\soff)"
_OUTCOME = rf"""(?:
      (?P<fails>    fails|(?:has\s)?failed|errors )
    | (?P<succeeds> succeeds|(?:has\s)?succeeded|is\ssuccessful|passes
                  | (?:finishes|completes|runs)\ssuccessfully )
    | (?P<done>     (?:(?:is|are|gets?|ha(?:s|ve)\sbeen)\s)?(?:marked\s)?{_DONE}
                  | finishes|completes|has\s(?:finished|completed) )
    )\b"""
_AFTER = r"\b(?:after|when|whenever|once|if|as\ssoon\sas|(?:each|every)\stime)"
_FLAGS = re.IGNORECASE | re.VERBOSE
_QUOTED_NAME = rf"\s*(?:(?:the\s+)?task\s+|the\s+)?{_OPEN}(?P<name>.+?){_CLOSE}"
# In order of certainty. A quoted name may have quotes in it, so its end is known by the outcome.
_BY_ID = re.compile(rf"{_AFTER}\s+task\s+(?P<id>[0-9]{{1,18}})\s+{_OUTCOME}", _FLAGS)
_QUOTED = re.compile(rf"{_AFTER}{_QUOTED_NAME}\s*{_OUTCOME}", _FLAGS)
_QUOTED_ALONE = re.compile(rf"\bafter{_QUOTED_NAME}(?!\w)", _FLAGS)
_UNQUOTED = re.compile(rf"{_AFTER}\s+(?P<name>\S.*?)\s+{_OUTCOME}", _FLAGS)
# These speak of the task's own last to-do, or of nothing.
_NO_NAME = re.compile(
    r"(?:it|it['’]s|this|that|they|i|i['’]m|we|is|was|being|(?:it|i) (?:was|am|have)"
    r"|(?:the |its |each )?(?:last|previous|prior|each)(?: one| time| task)?|(?:the )?task)",
    re.IGNORECASE,
)
_ON_REQUEST = re.compile(
    r"\b(?:only\s+(?:when|if)\s+(?:(?:i|we)\s+(?:run|start|add|need)\s+it|run|asked|started)"
    r"|only\s+(?:on\s+demand|on\s+request|manually|by\s+hand))\b",
    re.IGNORECASE,
)
_ALSO_ON_REQUEST = ("manually", "manual", "on demand", "on request", "when i run it")

_NEXT_DAY: Amount = (1, "day")
_WAIT = alt(
    maybe("wait|in") >> AMOUNT << maybe("later"),
    vocabulary({"the day|the next day|next day": _NEXT_DAY}),
    vocabulary({"the week|the next week": (1, "week")}),
    say("the workday|the next workday|next workday|the next working day").result((1, "workday")),
    say("right|straight|immediately|just|at once").result((0, "minute")),
)
_MORNING_AFTER = both(
    fact("wait", say("the|the next|next").result(_NEXT_DAY)),
    fact("times", peek(PART) >> TIMES),
)
_COMMAS = say(",").many()
_DETAIL = alt(_MORNING_AFTER, fact("wait", _WAIT), fact("times", TIMES))
_DETAILS = both((_COMMAS >> _DETAIL).at_most(3).map(flat), _COMMAS >> NOTHING)


class Clause(NamedTuple):
    """Where a line says that it comes after another task, or only when it is run."""

    start: int
    end: int
    unquoted: tuple[int, int] | None = None
    """Where the leader's name stands, if it has no quotes. It may then be no task's name at all."""


def read_undated(text: str) -> Schedule | None:
    """Returns the schedule of a follower or of a task on request, or None for any other phrase.

    A follower's leader is left as it was typed. Raises ScheduleError if the rest does not fit.
    """
    bare = " ".join(text.split()).rstrip(".!")
    if _ON_REQUEST.fullmatch(bare) or bare.lower() in _ALSO_ON_REQUEST:
        return Schedule(OnRequest())
    core = _core_in(text)
    if core is None:
        return None
    before = _details_in(text[: core.start()])
    after = _details_in(text[core.end() :])
    if before is not None and after is not None:
        return Schedule(_rule_of(core, Facts(before + after)))
    if core.re is _UNQUOTED:
        return None
    raise NotUnderstood(
        _(
            "When it comes after something else, it can have only a wait and a time, as in "
            '“1 workday after "Reconcile" is done at 9am”.'
        )
    )


def clause_in(line: str) -> Clause | None:
    """Returns the longest stretch of a line that `read_undated` would take, if there is one."""
    on_request = _ON_REQUEST.search(line)
    if on_request:
        return Clause(*on_request.span())
    core = _core_in(line)
    if core is None:
        return None
    starts = [word.start() for word in re.finditer(r"\S+", line[: core.start()])]
    start = core.start()
    for each in starts[-_NEARBY_WORDS:]:
        if _details_in(line[each : core.start()]):
            start = each
            break
    ends = [core.end() + word.end() for word in re.finditer(r"\S+", line[core.end() :])]
    end = core.end()
    for each in reversed(ends[:_NEARBY_WORDS]):
        if _details_in(line[core.end() : each]):
            end = each
            break
    if core.re is _UNQUOTED:
        return Clause(start, end, core.span("name"))
    return Clause(start, end)


def _core_in(text: str) -> re.Match[str] | None:
    found = _QUOTED.search(text) or _BY_ID.search(text) or _QUOTED_ALONE.search(text)
    if found:
        return found
    # In "Look after the cat when Feed is done", the name begins at the last "after" or "when".
    for opening in reversed(list(re.finditer(_AFTER, text, re.IGNORECASE))):
        found = _UNQUOTED.match(text, opening.start())
        if found and not _is_about_itself(found):
            return found
    return None


def _is_about_itself(core: re.Match[str]) -> bool:
    """Returns whether unquoted words are like "after the last one is done", and so no name."""
    if _NO_NAME.fullmatch(core["name"]):
        return True
    try:
        REPEATING.parse(tokenize(f"1 day {core[0]}"))
    except (ParseError, ScheduleError):
        return False
    return True


def _details_in(text: str) -> list[Fact] | None:
    """Returns the wait and the time that the text gives, or None if it has anything else."""
    try:
        said: list[Fact] = _DETAILS.parse(tokenize(text))
    except ParseError:
        return None
    return said


def _rule_of(core: re.Match[str], facts: Facts) -> AfterTask:
    said = core.groupdict()
    leader: int | str = int(said["id"]) if "id" in said else said["name"].strip()
    outcome = IS_DONE
    if said.get("fails"):
        outcome = FAILS
    elif said.get("succeeds"):
        outcome = SUCCEEDS

    waits = facts.all("wait")
    if len(waits) > 1:
        raise ScheduleError(_("That gives the wait twice. Keep one."))
    interval, unit = waits[0] if waits else (0, "minute")
    if interval > _LONGEST_WAIT.get(unit, _LONGEST_OTHER_WAIT):
        raise ScheduleError(_("That wait is too long. Give a shorter one."))
    if not interval:
        unit = "minute"

    times = times_meant(merged(facts.all("times")))
    if len(times) > 1:
        raise ScheduleError(
            _("When it comes after something else, it can have only one time of day.")
        )
    if times and interval and unit == "minute":
        raise ScheduleError(_("Give a wait in hours or a time of day, but not both."))
    return AfterTask(leader, outcome, interval, unit, times[0] if times else None)
