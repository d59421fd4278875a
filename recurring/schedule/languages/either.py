"""Reads a whole phrase in the reader's language or in English, whichever it is in."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from recurring.i18n import _
from recurring.i18n.messages import one_or_another
from recurring.schedule.errors import ScheduleError
from recurring.schedule.kinds.after_task import AfterTask
from recurring.schedule.languages import table_for
from recurring.schedule.languages.gloss import Gloss
from recurring.schedule.schedule import Schedule


def in_either_language(
    text: str, read_english: Callable[[str], Schedule], language: str | None = None
) -> Schedule:
    """Returns what `read_english` makes of the text or of its gloss.

    If it refuses both, the refusal is that of the language that the text seems to be in.
    """
    table = table_for(language)
    if table is None:
        return read_english(text)
    gloss = Gloss(text, table)
    as_english = partial(read_english, text)
    as_glossed = partial(_read_gloss, gloss, read_english)
    # Some phrases can be read both ways. They are English only if some word is not the table's.
    attempts = [as_glossed, as_english]
    if gloss.lacks_a_word_in((0, len(text))):
        attempts.reverse()
    refusals = {}
    for attempt in attempts:
        try:
            return attempt()
        except ScheduleError as refusal:
            refusals[attempt] = refusal
    raise refusals[as_english if gloss.leans_to_english else as_glossed]


def _read_gloss(gloss: Gloss, read_english: Callable[[str], Schedule]) -> Schedule:
    refuse_two_meanings(gloss)
    try:
        return with_typed_leader(read_english(gloss.english), gloss)
    except ScheduleError as refusal:
        raise requoted(refusal, gloss) from None


def refuse_two_meanings(gloss: Gloss) -> None:
    """Raises ScheduleError for words such as "werktags", by which people mean different things."""
    if question := gloss.question():
        words, wordings = question
        raise ScheduleError(
            _(
                "“{words}” can mean different things. Write {choices}.",
                words=words,
                choices=one_or_another(_("“{text}”", text=each) for each in wordings),
            )
        )


def requoted(refusal: ScheduleError, gloss: Gloss) -> ScheduleError:
    """Returns the same refusal, quoting what was typed and not its English."""
    refusal.args = (gloss.requoted(str(refusal)),)
    return refusal


def with_typed_leader(schedule: Schedule, gloss: Gloss) -> Schedule:
    """Returns a follower's schedule with its leader's name as it was typed."""
    rule = schedule.rule
    if not (isinstance(rule, AfterTask) and isinstance(rule.leader, str)):
        return schedule
    if rule.leader in gloss.typed:
        return schedule
    return replace(schedule, rule=replace(rule, leader=gloss.as_typed(rule.leader) or rule.leader))
