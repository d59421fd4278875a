"""The words that sheets have and schedules lack. Each language's catalogue lists its own."""

from functools import cache

from babel.dates import get_day_names

from recurring.i18n import Reader, deferred, pgettext, reading_as
from recurring.schedule.languages.table import plain
from recurring.schedule.words import WEEKDAYS

Messages = tuple[tuple[str, str], ...]

HEADINGS: Messages = (
    # Translators: Messages whose context begins with "sheet" are never shown. For each, list all
    # that people write for it in a spreadsheet, with commas between. Case and accents are ignored.
    deferred.pgettext("sheet headings", "title"),
    deferred.pgettext("sheet headings", "task"),
    # Translators: Headings that hold the titles only if no column is headed "task".
    deferred.pgettext("sheet headings", "item"),
    deferred.pgettext("sheet headings", "name"),
    deferred.pgettext("sheet headings", "how often"),
    # Translators: Headings under which an empty cell means that the row does not repeat.
    deferred.pgettext("sheet headings", "repeat"),
    deferred.pgettext("sheet headings", "interval"),
    deferred.pgettext("sheet headings", "when"),
    deferred.pgettext("sheet headings", "unit"),
    deferred.pgettext("sheet headings", "day"),
    deferred.pgettext("sheet headings", "days"),
    # Translators: The time of day. Leave out words for how long something takes.
    deferred.pgettext("sheet headings", "time"),
    deferred.pgettext("sheet headings", "due"),
    deferred.pgettext("sheet headings", "date"),
    deferred.pgettext("sheet headings", "next due"),
    deferred.pgettext("sheet headings", "last done"),
    deferred.pgettext("sheet headings", "start"),
    deferred.pgettext("sheet headings", "due within"),
    deferred.pgettext("sheet headings", "days early"),
    deferred.pgettext("sheet headings", "who"),
    deferred.pgettext("sheet headings", "list"),
    deferred.pgettext("sheet headings", "category"),
    deferred.pgettext("sheet headings", "room"),
    deferred.pgettext("sheet headings", "area"),
    deferred.pgettext("sheet headings", "notes"),
    deferred.pgettext("sheet headings", "description"),
    deferred.pgettext("sheet headings", "checklist"),
    deferred.pgettext("sheet headings", "important"),
    deferred.pgettext("sheet headings", "priority"),
    deferred.pgettext("sheet headings", "points"),
    deferred.pgettext("sheet headings", "status"),
    deferred.pgettext("sheet headings", "done"),
    deferred.pgettext("sheet headings", "done on"),
    deferred.pgettext("sheet headings", "active"),
    deferred.pgettext("sheet headings", "time zone"),
    deferred.pgettext("sheet headings", "daily chores"),
    deferred.pgettext("sheet headings", "weekly chores"),
    deferred.pgettext("sheet headings", "monthly chores"),
    deferred.pgettext("sheet headings", "yearly chores"),
    # Translators: The first word of a heading such as "Next service".
    deferred.pgettext("sheet headings", "next"),
    # Translators: The first word of a heading such as "Last service".
    deferred.pgettext("sheet headings", "last"),
    # Translators: When the row was last edited.
    deferred.pgettext("sheet headings", "last modified"),
    # Translators: As in "Every (days)".
    deferred.pgettext("sheet headings", "every"),
    # Translators: As in "Times per week".
    deferred.pgettext("sheet headings", "times"),
    # Translators: As in "Times per week".
    deferred.pgettext("sheet headings", "per"),
)
ANSWERS: Messages = (
    # Translators: Include what a spreadsheet writes for TRUE.
    deferred.pgettext("sheet cells", "yes"),
    # Translators: Include what a spreadsheet writes for FALSE, and "none" and "never".
    deferred.pgettext("sheet cells", "no"),
    deferred.pgettext("sheet cells", "done"),
    deferred.pgettext("sheet cells", "open"),
    deferred.pgettext("sheet cells", "paused"),
    deferred.pgettext("sheet cells", "skipped"),
    deferred.pgettext("sheet cells", "cancelled"),
    # Translators: A priority.
    deferred.pgettext("sheet cells", "high"),
)
TIMES: Messages = (
    # Translators: The row does not repeat.
    deferred.pgettext("sheet cells", "one-off"),
    deferred.pgettext("sheet cells", "any day"),
    deferred.pgettext("sheet cells", "as needed"),
    deferred.pgettext("sheet cells", "daily"),
    deferred.pgettext("sheet cells", "weekly"),
    # Translators: Words for every 2 weeks that some use for twice a month. The report says which
    # was taken.
    deferred.pgettext("sheet cells", "fortnightly"),
    deferred.pgettext("sheet cells", "monthly"),
    deferred.pgettext("sheet cells", "every 2 months"),
    deferred.pgettext("sheet cells", "quarterly"),
    deferred.pgettext("sheet cells", "every 6 months"),
    deferred.pgettext("sheet cells", "yearly"),
    deferred.pgettext("sheet cells", "weekend"),
    deferred.pgettext("sheet cells", "morning"),
    deferred.pgettext("sheet cells", "noon"),
    deferred.pgettext("sheet cells", "afternoon"),
    deferred.pgettext("sheet cells", "evening"),
)
PEOPLE: Messages = (
    # Translators: Whoever imports the sheet.
    deferred.pgettext("sheet names", "me"),
    # Translators: Include "everyone" and "nobody".
    deferred.pgettext("sheet names", "anyone"),
    # Translators: What stands for several people with no names: "both", "the team", "in turns".
    deferred.pgettext("sheet names", "shared"),
    # Translators: Any word that joins two names: "and", "or", "then".
    deferred.pgettext("sheet names", "and"),
)


def as_listed(text: str) -> str:
    """Returns text as it is looked up: with no capitals, accents, or dot at its end."""
    return " ".join(plain(text).replace("’", "'").split()).removesuffix(".")


@cache
def words_in(language: str, messages: Messages) -> dict[str, str]:
    """Returns the English for each word that a language's catalogue lists under the messages."""
    with reading_as(Reader(language)):
        return {
            as_listed(word): message[1]
            for message in messages
            for word in pgettext(*message).split(",")
            if word != message[1]
        }


@cache
def weekdays_in(language: str) -> dict[str, str]:
    """Returns the English for each day's name, and for each start of one that fits no other."""
    names = [as_listed(get_day_names("wide", locale=language)[day]) for day in range(7)]
    found = {}
    for name, initials, english in zip(names, initials_in(language), WEEKDAYS, strict=True):
        for start in (*initials, *(name[:length] for length in range(2, len(name) + 1))):
            if not any(other.startswith(start) for other in names if other != name):
                found[start] = english
    return found


@cache
def initials_in(language: str) -> list[str]:
    """Returns the letters that can stand for each day, from Monday. Miércoles has M and X."""
    wide = get_day_names("wide", locale=language)
    narrow = get_day_names("narrow", locale=language)
    return [plain(wide[day][0] + narrow[day][0]) for day in range(7)]
