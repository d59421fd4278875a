"""A sheet's columns, and what each can be read as."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from recurring.i18n import N_, _
from recurring.invalid import Invalid


class Role(StrEnum):
    """What a column holds. Its value is its name in the API, and `label` its name on a page."""

    label: str

    def __new__(cls, value: str, label: str = "") -> Self:
        member = str.__new__(cls, value)
        member._value_ = value
        member.label = label
        return member

    TITLE = "title", N_("Title")
    SCHEDULE = "schedule", N_("How often")
    UNIT = "unit", N_("Unit of how often")
    DAY = "day", N_("Day")
    TIME = "time", N_("Time of day")
    GRID = "grid", N_("On this heading’s days")
    DUE = "due", N_("Next due")
    LAST_DONE = "last_done", N_("Last done")
    START = "start", N_("Counted from")
    DUE_WITHIN = "due_within", N_("Due within")
    DAYS_EARLY = "days_early", N_("Days to appear early")
    WHO = "who", N_("Assigned to")
    LIST = "list", N_("List")
    TAGS = "tags", N_("Tags")
    NOTES = "notes", N_("Notes")
    CHECKLIST = "checklist", N_("Checklist")
    FLAGGED = "flagged", N_("Flag")
    POINTS = "points", N_("Points")
    STATE = "state", N_("Done or not")
    ACTIVE = "active", N_("Active or not")
    CLOSED = "closed", N_("When it was closed")
    ZONE = "time_zone", N_("Time zone")
    OTHER = "other", N_("Notes, with its heading")
    IGNORE = "ignore", N_("Leave out")


# Several columns can have one of these roles. Any other role is one column's.
SHARED_ROLES = frozenset((Role.GRID, Role.TAGS, Role.OTHER, Role.IGNORE))
DATE_ROLES = (Role.DUE, Role.LAST_DONE, Role.START, Role.CLOSED)


class Translated(str):
    """The English for a heading or a cell, which remembers what was typed."""

    typed: str

    def __new__(cls, english: str, typed: str = "") -> Self:
        text = super().__new__(cls, english)
        text.typed = typed
        return text


def as_typed(text: str) -> str:
    return text.typed if isinstance(text, Translated) else text


@dataclass
class Column:
    name: str
    """Its heading in lower case or, if it has none, "column 3"."""
    heading: str
    """Its heading as it is written, or "" if it has none."""
    meaning: str
    """Its heading in English."""
    values: list[str]
    """Its first cells that are not empty, in English where they say when, or yes or no."""
    role: Role = Role.OTHER
    is_chosen: bool = False
    keeps_case: bool = False
    """Whether notes and remarks have its heading as it is written, as German nouns need."""

    @property
    def noted_as(self) -> str:
        return (self.keeps_case and self.heading[:60]) or self.name

    @property
    def label(self) -> str:
        """Returns what the reader calls the column."""
        if self.heading:
            return self.heading[:60]
        return _("Column {number}", number=self.name.removeprefix("column "))

    @property
    def label_in_notes(self) -> str:
        """Returns a label that is the same for every reader, since notes are digested."""
        return self.heading[:60] or self.name.capitalize()

    @property
    def examples(self) -> list[str]:
        different = list(dict.fromkeys(map(as_typed, self.values)))
        return [value[:40] for value in different[:3]]


class ColumnsNeeded(Invalid):
    """A sheet cannot be read with these roles for its `columns`. A person can choose others."""

    def __init__(self, message: str, columns: list[Column]) -> None:
        super().__init__("file", message)
        self.columns = columns


class TitleNeeded(ColumnsNeeded):
    """No column of a sheet is known to hold the titles."""


def column_name(heading: str) -> str:
    """Returns a heading in lower case, with single spaces and no underscores."""
    return " ".join(heading.replace("_", " ").strip().strip('"\ufeff').lower().split())


def clean_role(text: str) -> Role:
    try:
        return Role("_".join(text.lower().split()))
    except ValueError:
        roles = ", ".join(Role)
        raise Invalid(
            "column",
            _("A column cannot be “{text}”. It can be {roles}.", text=text[:30], roles=roles),
        ) from None
