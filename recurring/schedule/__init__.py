"""Parses schedules from text, and works out their times.

The package is pure: the current time and the place are always passed in. Terms used throughout:

- instant: an aware datetime.
- wall: a wall-clock time, which is a naive local datetime.
- place: a time zone with its holidays and date order (`Place`).
- rule, bounds: how a schedule repeats (`Rule`), and the limits on that (`Bounds`).
- season: the months to which a rule is limited.
- offset: a fixed move from the day that a rule names, as in "2 days before the 1st".
- shift: a move for a holiday or the weekend, as in "or the workday before".
- cycle: days on and days off in turn, as in "21 days on 7 days off".
- range: days within which an occurrence is to be done, as in "between the 1st and the 5th".
- phase: which weeks or months an interval such as "every 2 weeks" falls in.
- canonical text: the stored form, which parses to the same schedule at any time and place.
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
