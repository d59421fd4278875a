"""A schedule, and the occurrences that it names."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from recurring.schedule import clock_changes
from recurring.schedule.clock_changes import Occurrence
from recurring.schedule.cron_line import CronLine
from recurring.schedule.cron_words import describe_line
from recurring.schedule.place import Place
from recurring.schedule.words import sentence_case


@dataclass(frozen=True)
class Schedule:
    lines: tuple[CronLine, ...]

    @property
    def text(self) -> str:
        return "; ".join(self.cron)

    @property
    def cron(self) -> list[str]:
        return [line.text for line in self.lines]

    def describe(self, place: Place, now: datetime) -> str:
        return sentence_case("; and ".join(map(describe_line, self.lines)))

    def after(self, moment: datetime, place: Place) -> Iterator[Occurrence]:
        start = clock_changes.earliest_wall(moment, place.zone)
        series = []
        for line in self.lines:
            walls = _walls(line, start)
            times = clock_changes.real_clock_times if line.real_clock else clock_changes.fixed_times
            series.append(times(walls, place.zone))
        return clock_changes.later_than(moment, heapq.merge(*series))


def _walls(line: CronLine, start: datetime) -> Iterator[datetime]:
    for day in line.days(start.date()):
        for time in line.times:
            if (wall := datetime.combine(day, time)) >= start:
                yield wall
