"""Parses a quick-add line that may be in the reader's language, in English, or in both."""

import re
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from functools import partial

from recurring.i18n.alphabet import folded
from recurring.schedule import doubts
from recurring.schedule.errors import ScheduleError
from recurring.schedule.languages import table_for
from recurring.schedule.languages.either import refuse_two_meanings, requoted, with_typed_leader
from recurring.schedule.languages.gloss import Gloss
from recurring.schedule.languages.small_words import pattern_of, ways_to_type
from recurring.schedule.place import Place
from recurring.schedule.quick_add import vocabulary
from recurring.schedule.quick_add.line import Line, list_in, read_english_line
from recurring.schedule.quick_add.names import named_in
from recurring.schedule.quick_add.splitting import no_tasks
from recurring.schedule.quick_add.titles import Stretch, title_outside

_FROM_DAY_TO_DAY = re.compile(r"from \w+day to \w+day\b", re.IGNORECASE)


def read_line(
    text: str,
    place: Place,
    now: datetime,
    lists: Mapping[str, int],
    members: Mapping[str, int] | None = None,
    is_a_task: Callable[[str], bool] = no_tasks,
    taken: Sequence[Stretch] = (),
) -> Line:
    """Parses a typed line, as `read_english_line` does. Its `phrase` is always in English."""
    line = _read_either(text, place, now, lists, members, is_a_task, taken)
    if line.schedule and not line.doubt and (words := _what_a_verb_takes(text, line)):
        return line._replace(doubt=doubts.may_be_the_title(words))
    if line.schedule and line.understood[0][0] == 0:
        # "Friday is bin day" leaves "is" before the title.
        verb = rf"^{pattern_of(vocabulary.being)} "
        return line._replace(title=re.sub(verb, "", line.title))
    return line


def _what_a_verb_takes(text: str, line: Line) -> str:
    """Returns the schedule's words if they may be a film to watch, or the two days of a move."""
    said = [text[start:end] for start, end in line.understood]
    title = folded(line.title)
    last_word = title.rpartition(" ")[2]
    if last_word in ways_to_type(vocabulary.watching):
        return next((words for words in said if words[0].isupper()), "")
    if _FROM_DAY_TO_DAY.match(line.phrase):
        ends = {title.partition(" ")[0], last_word}
        if ends.intersection(ways_to_type(vocabulary.moving)):
            return said[0]
    return ""


def _read_either(
    text: str,
    place: Place,
    now: datetime,
    lists: Mapping[str, int],
    members: Mapping[str, int] | None,
    is_a_task: Callable[[str], bool],
    taken: Sequence[Stretch],
) -> Line:
    read = partial(read_english_line, place=place, now=now, lists=lists, members=members)
    table = table_for()
    if table is None:
        return read(text, is_a_task=is_a_task, taken=taken)

    marks = [*list_in(text, lists)[0], *named_in(text, members or {}).stretches, *taken]
    gloss = Gloss(text, table, marks)
    try:
        english = read(text, is_a_task=is_a_task, taken=taken)
    except ScheduleError:
        if gloss.leans_to_english:
            raise
        return _read_gloss(gloss, read, is_a_task, taken)

    in_english = [each for each in english.understood if _is_english(each, gloss)]
    if not in_english:
        line = _read_gloss(gloss, read, is_a_task, taken)
        is_plain = not (line.schedule or line.doubt)
        return english if is_plain and gloss.leans_to_english else line

    # The rest may add to what the English says, as in "Bins every friday um 19 Uhr".
    mixed = _read_gloss(Gloss(text, table, marks + in_english), read, is_a_task, taken)
    if len(mixed.title) < len(english.title):
        return mixed._replace(doubt=mixed.doubt or english.doubt)
    return english._replace(doubt=english.doubt or mixed.doubt)


def _is_english(stretch: Stretch, gloss: Gloss) -> bool:
    """Returns whether words that were understood as English, or as cron, are surely that."""
    return gloss.lacks_a_word_in(stretch) or "*" in gloss.typed[slice(*stretch)]


def _read_gloss(
    gloss: Gloss,
    read: Callable[..., Line],
    is_a_task: Callable[[str], bool],
    taken: Sequence[Stretch],
) -> Line:
    """Returns the line that the gloss is, with its title and its doubt in the typed words."""
    refuse_two_meanings(gloss)
    try:
        line = read(
            gloss.english,
            is_a_task=lambda name: is_a_task(name) or is_a_task(gloss.as_typed(name) or name),
            taken=[gloss.to_english(each) for each in taken],
        )
    except ScheduleError as refusal:
        raise requoted(refusal, gloss) from None

    doubt = gloss.requoted(line.doubt)
    unclear = gloss.cut_through(line.understood) or next(gloss.doubted_words(), "")
    if line.schedule and not doubts.gives_a_day(line.phrase):
        # Today was taken for the day, so a feast in the title is a better clue.
        unclear = unclear or next(gloss.masked_feasts(), "")
    if unclear and not doubt:
        doubt = doubts.doubt_about_words(unclear, has_a_schedule=bool(line.schedule))
    understood = tuple(sorted({gloss.to_typed(each) for each in line.understood}))
    if line.schedule and not doubt:
        doubt = gloss.table.wording.doubt_about(gloss.typed, understood, line.phrase)
    return line._replace(
        title=title_outside(gloss.typed, understood) if understood else gloss.typed,
        schedule=line.schedule and with_typed_leader(line.schedule, gloss),
        doubt=doubt,
        understood=understood,
    )
