"""Holds a repeat to the first date that its phrase gave, as in "tomorrow, then every 3 days"."""

from datetime import date, time
from typing import NamedTuple

from recurring.i18n import _
from recurring.i18n.dates import long_date
from recurring.schedule.english.grammar.bound_clauses import Edge
from recurring.schedule.english.grammar.facts import Facts
from recurring.schedule.english.grammar.finding import Dated
from recurring.schedule.english.once import one_time
from recurring.schedule.errors import NeverHappens, ScheduleError
from recurring.schedule.phase import Here
from recurring.schedule.schedule import Schedule


class First(NamedTuple):
    day: date
    at: time | None

    def check(self, schedule: Schedule, here: Here) -> None:
        """Raises ScheduleError unless the schedule begins then, since it would be lost."""
        if schedule.waits_for_done:
            return
        begins = next(schedule.all(here.place), None)
        if begins is None:
            raise NeverHappens
        if begins.wall.date() != self.day or self.at not in (None, begins.wall.time()):
            raise ScheduleError(
                _(
                    "The one on {date} does not fit the repeat. Add it as a to-do of its own.",
                    date=long_date(self.day),
                )
            )


def start_at_first(facts: Facts, here: Here) -> First | None:
    """Turns the phrase's first date, if it has one, into its start, and returns it."""
    edge: Edge | None = facts.one("first")
    if edge is None:
        return None
    # It is read as it would be alone, so "Thursday at 4pm" is next week's once that has passed.
    alone = one_time(Facts([("date", edge.date), ("times", edge.times)]), here)
    wall = next(alone.all(here.place)).wall
    if edge.times:
        edge = edge._replace(date=lambda _here, _since: Dated(wall.date()))
    facts.add("start", edge)
    return First(wall.date(), None if alone.rule.whole_day else wall.time())
