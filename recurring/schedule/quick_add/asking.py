"""Finds the words that are neither title nor schedule, such as "remind me to" and "sharp"."""

import re
from collections.abc import Sequence

from recurring.schedule.quick_add.titles import Stretch, blank

_GREETING = (
    r"please|pls|plz|abeg|kindly|hey|hi|ok|okay|um+|uh|erm?|oh|so|also|siri|alexa|google"
    r"|(?:can|could|will|would) you"
)
_POLITE = rf"(?:(?:{_GREETING}),?\s+)*"
_REMIND = (
    r"(?:remind|remember|ping|nudge|alert|notify) (?:me|us)(?: please| again)?"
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
# Beside a schedule, these only lead into it or stress it.
_LEADS_IN = re.compile(
    r"(?<!\S)(?:always|exactly|sometime|(?<!the )latest"
    r"|(?:is|are)(?=\s+(?:(?:on|at|every|the)\b|\d|(?-i:[A-Z]))))\b",
    re.IGNORECASE,
)
_STRESSES = re.compile(
    r"\s+(sharp|exactly|sometime|latest|at the latest|without fail|please|pls)"
    r"(?=[.!]*\s*$|\s\s|,)",
    re.IGNORECASE,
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


def fillers_in(text: str, schedule: Sequence[Stretch]) -> list[Stretch]:
    """Returns where words such as "always" and "sharp" stand next to the schedule."""
    found = []
    for start, end in schedule:
        for word in _LEADS_IN.finditer(text):
            # "Is" joins the title to a schedule only if that closes the line.
            is_mid_sentence = word[0].lower() in ("is", "are") and text[end:].strip(" .!")
            if word.end() < start and text[word.end() : start].isspace() and not is_mid_sentence:
                found.append(word.span())
        stress = _STRESSES.match(text, end)
        if stress:
            found.append(stress.span(1))
    return found
