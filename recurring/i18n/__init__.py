"""Puts messages, dates and times in the language, clock and calendar of whoever reads them."""

from recurring.i18n.languages import LANGUAGES
from recurring.i18n.messages import N_, _, ngettext, pgettext
from recurring.i18n.reader import Reader, reader, reading_as, set_reader

__all__ = [
    "LANGUAGES",
    "N_",
    "Reader",
    "_",
    "ngettext",
    "pgettext",
    "reader",
    "reading_as",
    "set_reader",
]
