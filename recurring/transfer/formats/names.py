"""The formats that can be imported."""

from enum import StrEnum
from typing import Self


class Format(StrEnum):
    """Its value is what a report calls it, and `heading` is how it begins a line on a page."""

    heading: str

    def __new__(cls, value: str, heading: str = "") -> Self:
        member = str.__new__(cls, value)
        member._value_, member.heading = value, heading or value
        return member

    CRONTAB = "crontab", "Crontab"
    ICALENDAR = "iCalendar"
    RECURRING = "Recurring"
    SPREADSHEET = "spreadsheet", "Spreadsheet"
    TASKS_ORG = "Tasks.org"
    TASKWARRIOR = "Taskwarrior"
    TICKTICK = "TickTick"
    TODOIST = "Todoist"
    TODOIST_BACKUP = "Todoist backup"
    VIKUNJA = "Vikunja"
