"""Putting a sheet's headings and cells into English, in which all the rest reads them.

Titles, notes and names are never translated, and keys are made from the cells as they were typed.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Self

from recurring.i18n import LANGUAGES, _
from recurring.i18n.languages import ENGLISH
from recurring.schedule import ScheduleError
from recurring.schedule.languages import table_for
from recurring.schedule.languages.either import refuse_two_meanings
from recurring.schedule.languages.gloss import Gloss
from recurring.schedule.languages.table import LETTERS
from recurring.schedule.reading import TEXT_LIMIT
from recurring.transfer.columns import DATE_ROLES, Role, Translated
from recurring.transfer.formats.sheets import frequencies, values, vocabulary
from recurring.transfer.formats.sheets.header import WIDEST, Rows, Week
from recurring.transfer.formats.sheets.headings import says_when, usual_role
from recurring.transfer.formats.sheets.vocabulary import as_listed, words_in

_SAY_WHEN = (Role.SCHEDULE, Role.UNIT, Role.TIME, Role.DUE_WITHIN, *DATE_ROLES)
_ANSWER = (Role.STATE, Role.ACTIVE, Role.FLAGGED, Role.POINTS, Role.DAYS_EARLY)
_DATE_WITH_A_NAME = re.compile(
    rf"([0-9]{{1,2}})[-/. ]+({LETTERS})\.?(?:[-/ ]+((?:20)?[0-9]{{2}}))?"
)
_ONLY_FIGURES = re.compile(r"[\W0-9]*[0-9]")
_LONGEST_HEADING = 80


@dataclass(frozen=True)
class Translator:
    """Reads one language besides English. What it cannot read whole, it leaves as it is."""

    language: str = ENGLISH
    is_sure: bool = False
    """Whether the file is known to be in the language, so that "M" need not be Monday."""

    @classmethod
    def for_sheet(cls, top: Rows, language: str) -> Self:
        """Returns the translator for a sheet that begins with these rows.

        That is the account's `language`, unless only another can find its titles. A sheet is
        therefore read as before once the account's language has changed.
        """
        own = cls(language)
        rows = [[_bare(cell) for cell in row[:WIDEST]] for row in top]
        if any(usual_role(own._listed(cell)) is Role.TITLE for row in rows for cell in row):
            return own
        best = max(map(cls, (language, *LANGUAGES)), key=lambda each: each._likeness(rows))
        is_one_column = max(map(len, rows), default=0) == 1
        if best._likeness(rows) > 1 or (is_one_column and best._likeness(rows[:1])):
            return best
        return own

    def _likeness(self, rows: Rows) -> int:
        """Returns the most headings that any one row has in this language or in English."""

        def headings_in(row: Sequence[str]) -> int:
            headings = [self._listed(cell) for cell in row]
            days = len(set(filter(values.is_weekdays, headings)))
            # A row of values can have a day or two.
            has_a_week = days > 3 or self.week_in(row)
            roles = set(map(usual_role, headings)) - {None}
            # These two can be values too, so `usual_role` leaves them out.
            others = {"due", "done"}.intersection(headings)
            return len(roles) + len(others) + (2 if has_a_week else 0)

        return max(map(headings_in, rows), default=0)

    def _listed(self, cell: str) -> str:
        """Returns the English for a usual heading or a day. This needs no table."""
        if self.language == ENGLISH:
            return cell
        word = as_listed(cell[:_LONGEST_HEADING]).rstrip("?: ").lstrip("¿")
        headings = words_in(self.language, vocabulary.HEADINGS)
        return headings.get(word) or vocabulary.weekdays_in(self.language).get(word, cell)

    def week_in(self, headings: Sequence[str]) -> Week | None:
        """Returns the run of headings such as "L M M J V", if there is one."""
        if self.language == ENGLISH:
            return None
        letters = "".join(each.lower()[0] if len(each) == 1 else "-" for each in headings)
        *workdays, saturday, sunday = (f"[{x}]" for x in vocabulary.initials_in(self.language))
        week = "".join(workdays)
        found = re.search(f"({sunday}){week}{saturday}|{week}(?:{saturday}{sunday}?)?", letters)
        if found is None:
            return None
        return Week(found.start(), found.end(), from_sunday=bool(found[1]))

    def rows(self, top: Rows) -> Rows:
        """Returns a sheet's first rows in English, so that its header can be found."""
        if self.language == ENGLISH:
            return top
        return [[*map(self.heading, row[:WIDEST]), *row[WIDEST:]] for row in top]

    def heading(self, cell: str) -> str:
        if self.language == ENGLISH or len(cell) > _LONGEST_HEADING:
            return cell
        return _heading(self, cell)

    def column_heading(self, heading: str, cells: Sequence[str]) -> str:
        """Returns a heading in English. "Tag" is a day in a German sheet, or above days."""
        english = self.heading(heading)
        role = usual_role(heading)
        if role is None:
            return english
        of_days = (values.is_weekdays, values.is_number, values.is_date, values.is_frequency)
        is_another = usual_role(english) is not role
        if is_another and (self.is_sure or values.mostly(cells, _is_an_ordinal, *of_days)):
            return english
        return heading

    def cell(self, role: Role, cell: str) -> str:
        """Returns a cell in English, if its column has words of ours and not a person's own."""
        if self.language == ENGLISH or not cell:
            return cell
        if role in _ANSWER:
            return self._answer(cell)
        if role is Role.DAY and len(cell) == 1 and self.is_sure:
            return _translated(cell, vocabulary.weekdays_in(self.language).get(as_listed(cell)))
        if role in (Role.DAY, Role.GRID, *_SAY_WHEN):
            english = self._answer(cell)
            return english if values.is_yes_or_no(english) else self.when(cell)
        return cell

    def any_cell(self, cell: str) -> str:
        """Returns in English a cell whose column has no role yet."""
        if len(cell) > _LONGEST_HEADING:
            return cell
        answer = self.cell(Role.STATE, cell)
        return answer if isinstance(answer, Translated) else self.when(cell)

    def _answer(self, cell: str) -> str:
        return _translated(cell, words_in(self.language, vocabulary.ANSWERS).get(as_listed(cell)))

    def when(self, cell: str) -> str:
        """Returns a frequency, a day, a date or a time in English."""
        if self.language == ENGLISH or len(cell) > TEXT_LIMIT or _ONLY_FIGURES.fullmatch(cell):
            return cell
        # "Once" is eleven in Spanish, and "WE" a weekend in French.
        if frequencies.is_once(cell):
            return cell
        if frequencies.is_initials(cell) and not self.is_sure:
            return _translated(cell, _weekdays(self.language, cell))
        return _when(self.language, cell)

    def date_order_of(self, dates: Sequence[str]) -> str | None:
        """Returns "dmy" for dates such as 03.04.2026. Only in English can those be month first."""
        marks = {found[1] for each in dates if (found := re.match(r"[0-9]{1,2}([/.-])[0-9]", each))}
        return "dmy" if self.is_sure and marks == {"."} else None

    def require_one_meaning(self, cell: str) -> None:
        """Raises ScheduleError for a cell such as "werktags", or "M" in a French sheet."""
        table = table_for(self.language)
        if table is None or isinstance(cell, Translated) or len(cell) > TEXT_LIMIT:
            return
        refuse_two_meanings(Gloss(cell, table))
        is_a_code = frequencies.is_initials(cell) or cell.lower() in frequencies.PERIOD_CODES
        if self.is_sure and is_a_code:
            raise ScheduleError(_("“{cell}” can mean different things. Write it out.", cell=cell))

    def person(self, name: str) -> str:
        """Returns "me", "anyone" or "shared" for a word that is nobody's name."""
        if self.language == ENGLISH:
            return name
        english = words_in(self.language, vocabulary.PEOPLE).get(as_listed(name))
        return name if english == "and" else _translated(name, english)

    def with_english_ands(self, names: str) -> str:
        """Returns "Mia and Leo" for "Mia und Leo"."""
        if self.language == ENGLISH:
            return names
        words = words_in(self.language, vocabulary.PEOPLE)
        return re.sub(
            r"(?<=\w )\w+(?= \w)",
            lambda word: "and" if words.get(word[0]) == "and" else word[0],
            names,
        )


def _translated(typed: str, english: str | None) -> str:
    if not english:
        return typed
    return Translated(english, typed)


def _bare(cell: str) -> str:
    return cell.strip(' "\ufeff\r\n')


def _is_an_ordinal(cell: str) -> bool:
    return bool(re.match(r"[0-9]+(st|nd|rd|th)\b|last\b|weekdays", cell))


@lru_cache(maxsize=4096)
def _heading(translator: Translator, cell: str) -> str:
    typed = as_listed(_bare(cell))
    headings = words_in(translator.language, vocabulary.HEADINGS)
    if typed in headings:
        return _translated(cell, headings[typed])
    when = translator.when(_bare(cell))
    if isinstance(when, Translated) and (says_when(when) or re.search("[0-9]", when)):
        return _translated(cell, when)
    table = table_for(translator.language)

    def in_english(found: re.Match[str]) -> str:
        unit = (table and table.english_for([found[0]])) or ""
        return headings.get(found[0]) or (unit if values.is_unit(unit) else found[0])

    english = _heading_words(translator.language).sub(in_english, typed)
    return cell if english == typed else _translated(cell, english)


@cache
def _heading_words(language: str) -> re.Pattern[str]:
    """Returns a pattern for the longest listed heading at a place, or else for any one word."""
    listed = sorted(words_in(language, vocabulary.HEADINGS), key=len, reverse=True)
    phrases = [*map(re.escape, listed), r"\w+"]
    return re.compile(rf"(?:{'|'.join(phrases)})(?!\w)")


@lru_cache(maxsize=4096)
def _when(language: str, cell: str) -> str:
    english = (
        words_in(language, vocabulary.TIMES).get(as_listed(cell))
        or _weekdays(language, cell)
        or _date(language, cell)
        or _frequency_with_days(language, cell)
        or _glossed(language, cell)
        or _numbered_day(language, cell)
    )
    if english == "afternoon" and (table := table_for(language)):
        english = table.afternoon
    return _translated(cell, english)


def _glossed(language: str, text: str) -> str | None:
    """Returns the English for a text, if the language's table has all of it and no question."""
    table = table_for(language)
    if table is None:
        return None
    gloss = Gloss(text, table)
    if not gloss.is_whole or gloss.question():
        return None
    return re.sub("^on (the )?(?=[0-9]|last|first|[a-z]+day)", "", " ".join(gloss.english.split()))


def _weekdays(language: str, cell: str) -> str | None:
    """Returns the English for "Mo, Do" or "L-V". In a sentence, such short names could be words."""
    days = vocabulary.weekdays_in(language)
    names = re.split(r"\.? ?([-–]) ?|\.? ?[,;/+&] ?|\.? ", as_listed(cell))
    english = [days.get(name) for name in names[::2]]
    # One letter could as well be a mark, or stand for a period.
    if len(cell) < 2 or not all(english):
        return None
    joints = ["-" if dash else ", " for dash in names[1::2]]
    return "".join(f"{day}{joint}" for day, joint in zip(english, [*joints, ""], strict=True))


def _date(language: str, cell: str) -> str | None:
    """Returns the English for a date as a spreadsheet writes it: "10-févr.-27"."""
    found = _DATE_WITH_A_NAME.fullmatch(cell)
    if found is None:
        return None
    year = f" 20{found[3][-2:]}" if found[3] else ""
    english = _glossed(language, f"{found[1]} {found[2]}{year}")
    return english if english and values.is_date(english) else None


def _numbered_day(language: str, cell: str) -> str | None:
    """Returns the English for "día 17", which in a sentence would need an article."""
    word, _space, numbers = as_listed(cell).partition(" ")
    if words_in(language, vocabulary.HEADINGS).get(word) not in ("day", "days"):
        return None
    english = f"day {_glossed(language, numbers)}"
    return english if frequencies.is_days_of_month(english) else None


def _frequency_with_days(language: str, cell: str) -> str | None:
    """Returns the English for "wöchentlich (Mo)"."""
    found = re.fullmatch(r"([^():]+?) ?(?:- |: |\()([^()]+)\)?", cell)
    if found is None:
        return None
    frequency, days = (_when(language, each) for each in found.groups())
    is_a_frequency = isinstance(frequency, Translated) and values.is_frequency(frequency)
    if is_a_frequency and (values.is_weekdays(days) or _is_an_ordinal(days)):
        return frequencies.on_days(frequencies.how_often(frequency, "", ""), days)
    return None
