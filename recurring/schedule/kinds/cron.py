"""The rule that is one or more lines of cron."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

from recurring.i18n import pgettext
from recurring.schedule.bounds import Bounds
from recurring.schedule.clock_changes import Occurrence, fixed_times, real_clock_times
from recurring.schedule.kinds.cron_line import ALL_MONTH, CronLine
from recurring.schedule.kinds.cron_words import describe_line
from recurring.schedule.kinds.rule import Rule, walls
from recurring.schedule.place import Place
from recurring.schedule.words import ALL_YEAR

LINE_LIMIT = 12


@dataclass(frozen=True)
class Cron(Rule):
    lines: tuple[CronLine, ...]

    def occurrences(self, moment: datetime, place: Place, bounds: Bounds) -> Iterator[Occurrence]:
        series = []
        for line in self.lines:
            local_times = walls(line.days, line.times, moment, place, bounds)
            if line.real_clock:
                series.append(real_clock_times(local_times, place.zone))
            else:
                series.append(fixed_times(local_times, place.zone))
        if len(series) == 1:
            return series[0]
        return iter(heapq.merge(*series))

    def unbroken(self) -> "Cron":
        return Cron(tuple(replace(line, months=ALL_YEAR) for line in self.lines))

    @cached_property
    def follows_real_clock(self) -> bool:
        return all(line.real_clock for line in self.lines)

    @cached_property
    def repeats_by_days(self) -> bool:
        return all(line.month_days == ALL_MONTH and not line.nth_weekdays for line in self.lines)

    def describe(self, place: Place) -> str:
        text, *others = map(describe_line, self.lines)
        for other in others:
            text = pgettext("schedule", "{first}; and {second}", first=text, second=other)
        return text

    def phrase(self) -> str:
        return "; ".join(line.text for line in self.lines)

    def cron(self, bounds: Bounds) -> list[str]:
        if bounds != Bounds():
            return []
        return [line.text for line in self.lines]
