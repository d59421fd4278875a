"""A sheet's columns, and what each can be read as."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from recurring.invalid import Invalid


class Role(StrEnum):
    """What a column holds. Its value is its name in the API, and `label` its name on a page."""

    label: str

    def __new__(cls, value: str, label: str = "") -> Self:
        member = str.__new__(cls, value)
        member._value_ = value
        member.label = label
        return member

    TITLE = "title", "Title"
    SCHEDULE = "schedule", "How often"
    UNIT = "unit", "Unit of how often"
    DAY = "day", "Day"
    TIME = "time", "Time of day"
    GRID = "grid", "On this heading’s days"
    DUE = "due", "Next due"
    LAST_DONE = "last_done", "Last done"
    START = "start", "Counted from"
    DUE_WITHIN = "due_within", "Due within"
    WHO = "who", "Assigned to"
    LIST = "list", "List"
    TAGS = "tags", "Tags"
    NOTES = "notes", "Notes"
    CHECKLIST = "checklist", "Checklist"
    FLAGGED = "flagged", "Flag"
    STATE = "state", "Done or not"
    ACTIVE = "active", "Active or not"
    CLOSED = "closed", "When it was closed"
    ZONE = "time_zone", "Time zone"
    OTHER = "other", "Notes, with its heading"
    IGNORE = "ignore", "Leave out"


# Several columns can have one of these roles. Any other role is one column's.
SHARED_ROLES = frozenset((Role.GRID, Role.TAGS, Role.OTHER, Role.IGNORE))


@dataclass
class Column:
    name: str
    """Its heading in lower case or, if it has none, "column 3"."""
    heading: str
    """Its heading as it is written, or "" if it has none."""
    values: list[str]
    """Its first cells that are not empty."""
    role: Role = Role.OTHER
    is_chosen: bool = False

    @property
    def label(self) -> str:
        return self.heading[:60] or self.name.capitalize()

    @property
    def examples(self) -> list[str]:
        different = list(dict.fromkeys(self.values))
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
        raise Invalid("column", f"A column cannot be “{text[:30]}”. It can be {roles}.") from None
