"""The formats that can be imported."""

from enum import StrEnum
from typing import Self

from recurring.i18n import N_


class Format(StrEnum):
    """A file format. Its value is its name in a report, and `heading` its name on a page."""

    heading: str

    def __new__(cls, value: str, heading: str = "") -> Self:
        member = str.__new__(cls, value)
        member._value_ = value
        member.heading = heading or value
        return member

    @property
    def has_monitors(self) -> bool:
        """Whether every item in such a file is a job to be monitored."""
        return self in (Format.CRONTAB, Format.HEALTHCHECKS)

    CRONTAB = "crontab", N_("Crontab")
    DONETICK = "Donetick"
    GOOGLE_TASKS = "Google Tasks"
    HEALTHCHECKS = "Healthchecks"
    ICALENDAR = "iCalendar"
    RECURRING = "Recurring"
    SPREADSHEET = "spreadsheet", N_("Spreadsheet")
    TASKS_ORG = "Tasks.org"
    TASKWARRIOR = "Taskwarrior"
    TICKTICK = "TickTick"
    TODOIST = "Todoist"
    TODOIST_BACKUP = "Todoist backup", N_("Todoist backup")
    VIKUNJA = "Vikunja"
