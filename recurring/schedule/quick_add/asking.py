"""Finds the words that only ask for a to-do, such as "remind me to", and are not its title."""

import re
from collections.abc import Sequence

from recurring.schedule.quick_add.titles import Stretch, blank

_POLITE = (
    r"(?:(?:please|pls|plz|kindly|hey|ok|siri|alexa|google|(?:can|could|will|would) you),?\s+)*"
)
_REMIND = (
    r"(?:remind|ping|nudge|alert|notify) (?:me|us)(?: please| again)?"
    r"|(?:set|add|create|make|i need|i want)(?: up| me)? (?:an? )?reminder"
    r"(?:\s+for(?=\s\s)|(?=\s+(?:to|for|about|on|at|in|every|tomorrow)\b|\s\s))"
)
_REMEMBER = r"(?:i )?(?:(?:need to|must|have to) )?remember(?=\s+to\b|:)"
_FORGET = r"(?:don['’]?t|do not|(?:i )?must(?:n['’]?t| not))(?: let me)? forget"
_LINK = r"(?:to|about|that|of|for)\b"
_ASKS = rf"{_POLITE}(?:{_REMIND}|{_REMEMBER}|{_FORGET})\b"
_OPENING = re.compile(rf"[\s,:;-]*({_ASKS})(?:[\s,:;]*({_LINK}))?", re.IGNORECASE)
_BEFORE_THE_SCHEDULE = re.compile(
    rf"(?<!\bto )\b(?:and )?{_POLITE}remind (?:me|us)(?=\s*$)", re.IGNORECASE
)
_PLEASE = re.compile(r"\b(?:please|pls|thanks)\W*$", re.IGNORECASE)


def opening_request(text: str) -> list[Stretch]:
    """Returns where a request stands that opens the text, and the "to" that follows it."""
    found = _OPENING.match(text)
    if found is None:
        return []
    return [found.span(group) for group in (1, 2) if found[group]]


def requests_in(text: str, schedule: Sequence[Stretch]) -> list[Stretch]:
    """Returns where the text asks to be reminded, given where its schedule stands.

    The schedule may come before the request, inside it ("remind me at 9 to"), or straight after
    one that follows the title. A line that has no other words keeps these as its title.
    """
    rest = blank(text, schedule)
    found = opening_request(rest)
    if not found:
        closing = (_BEFORE_THE_SCHEDULE.search(text, 0, start) for start, _ in schedule)
        found = [each.span() for each in closing if each]
    thanks = _PLEASE.search(rest)
    if found and thanks:
        found.append(thanks.span())
    if not re.search(r"[^\s,.:;!?-]", blank(rest, found)):
        return []
    return found
