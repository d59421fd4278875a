"""The formats that can be imported."""

from enum import StrEnum
from typing import Self


class Format(StrEnum):
    """A file format. Its value is its name in a report, and `heading` its name on a page."""

    heading: str

    def __new__(cls, value: str, heading: str = "") -> Self:
        member = str.__new__(cls, value)
        member._value_ = value
        member.heading = heading or value
        return member

    CRONTAB = "crontab", "Crontab"
    DONETICK = "Donetick"
    GOOGLE_TASKS = "Google Tasks"
    ICALENDAR = "iCalendar"
    RECURRING = "Recurring"
    SPREADSHEET = "spreadsheet", "Spreadsheet"
    TASKS_ORG = "Tasks.org"
    TASKWARRIOR = "Taskwarrior"
    TICKTICK = "TickTick"
    TODOIST = "Todoist"
    TODOIST_BACKUP = "Todoist backup"
    VIKUNJA = "Vikunja"
