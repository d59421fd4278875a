"""Schedules. Pure: the time and the place are always passed in."""

from recurring.schedule.clock_changes import Occurrence, instants_of, resolve, wall_of
from recurring.schedule.errors import ScheduleError
from recurring.schedule.latest import latest
from recurring.schedule.place import ZONE_RULES, Place, zone_named, zone_names
from recurring.schedule.reading import read, stored
from recurring.schedule.schedule import Schedule

__all__ = [
    "ZONE_RULES",
    "Occurrence",
    "Place",
    "Schedule",
    "ScheduleError",
    "instants_of",
    "latest",
    "read",
    "resolve",
    "stored",
    "wall_of",
    "zone_named",
    "zone_names",
]
