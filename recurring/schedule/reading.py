"""From text to a schedule."""

import re
from datetime import datetime
from functools import lru_cache

from recurring.schedule.cron_line import read_line
from recurring.schedule.errors import ScheduleError
from recurring.schedule.place import Place
from recurring.schedule.schedule import Schedule


def read(text: str, place: Place, now: datetime) -> Schedule:
    """What someone typed at `now`. It is refused unless it has an occurrence to come."""
    schedule = stored(text)
    if next(schedule.after(now, place), None) is None:
        raise ScheduleError("That never happens: no date matches it.")
    return schedule


@lru_cache(maxsize=4096)
def stored(text: str) -> Schedule:
    """A schedule from its canonical text, which means the same at any time and place."""
    return Schedule(tuple(read_line(line) for line in re.split("[;\n]", text.strip())))
