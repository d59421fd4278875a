"""Reads schedules from text, and works out their times.

The package is pure: the time and the place are always passed in. Two words run through it. An
instant is an aware datetime, and a wall (wall-clock time) is a local one with no zone.
"""

from recurring.schedule.busiest_day import most_in_a_day
from recurring.schedule.clock_changes import Occurrence, instants_of, resolve, wall_of
from recurring.schedule.errors import ScheduleError
from recurring.schedule.latest import latest
from recurring.schedule.phase import Here
from recurring.schedule.place import ZONE_RULES, Place, zone_named, zone_names
from recurring.schedule.reading import read, stored, understand
from recurring.schedule.schedule import JUST, Schedule, start_of
from recurring.schedule.warnings import warnings_about

__all__ = [
    "JUST",
    "ZONE_RULES",
    "Here",
    "Occurrence",
    "Place",
    "Schedule",
    "ScheduleError",
    "instants_of",
    "latest",
    "most_in_a_day",
    "read",
    "resolve",
    "start_of",
    "stored",
    "understand",
    "wall_of",
    "warnings_about",
    "zone_named",
    "zone_names",
]
