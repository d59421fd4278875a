"""Fits a translation's small words to the day or time that fills it.

English says "until today" and "until Mon 4 Jan" alike, but French says "jusqu’à" and "jusqu’au".
So a translation can give both, as `jusqu’{day:au|à}`. The second is for "yesterday", "today" and
"tomorrow", and for one o'clock: `a {time:las|la}`. Either can be empty: `hasta {day:el|}`.
"""

import re
from collections.abc import Mapping

from recurring.i18n.languages import ENGLISH, catalogue_of
from recurring.i18n.reader import reader

_FIELD = re.compile(
    r"\{\{|\{(?P<name>\w+)(?::(?P<usual>[^{}|]*)\|(?P<other>[^{}|]*))?\}(?P<stop>\.?)"
)
_TAG = re.compile(r"<[^<>]*>")
_ONE_O_CLOCK = re.compile(r"0?1(:\d\d|\s[ap]\.?\s?m\b)", re.IGNORECASE)
_NEAR_DAYS = ("yesterday", "today", "tomorrow")


def fitted(message: str, values: Mapping[str, object]) -> str:
    """Returns a translation that is ready for `str.format` with these values."""
    if not values or ("|" not in message and "}." not in message):
        return message
    language = reader().language
    if language == ENGLISH:
        return message

    def fit(field: re.Match[str]) -> str:
        name = field["name"]
        if name not in values:
            return field[0]
        # A page's dates come inside a <time> element.
        text = _TAG.sub("", str(values[name]))
        word = field["usual"]
        if word is not None and _takes_other_word(text, language):
            word = field["other"]
        # The full stop of "4. Jan." or "9 p. m." also ends the sentence.
        stop = "" if text.endswith(".") else field["stop"]
        before = f"{word} " if word else ""
        return f"{before}{{{name}}}{stop}"

    return _FIELD.sub(fit, message)


def _takes_other_word(text: str, language: str) -> bool:
    near_days = tuple(map(catalogue_of(language).gettext, _NEAR_DAYS))
    return text.lower().startswith(near_days) or bool(_ONE_O_CLOCK.match(text))
