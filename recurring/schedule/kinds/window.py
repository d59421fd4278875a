"""The rule of a flexible chore, which can be done on any day of a window."""

from dataclasses import dataclass, replace
from datetime import date, datetime, time

from recurring.i18n import durations, pgettext
from recurring.schedule import words
from recurring.schedule.bounds import Bounds
from recurring.schedule.clock_changes import DAY, Occurrence
from recurring.schedule.days import each_day, later_by
from recurring.schedule.describing import times, units
from recurring.schedule.kinds.after_completion import AfterCompletion, on_first_allowed
from recurring.schedule.place import Place


@dataclass(frozen=True)
class Window(AfterCompletion):
    """Has a window of days that is counted from when the last to-do was done.

    An occurrence is the day on which a window opens. If the bounds exclude that day, it opens on
    the next that they allow.
    """

    latest: words.Amount
    """How long after completion the window's last day is, as a number and a unit."""
    earliest: words.Amount | None = None
    """How long after completion it opens. None is "about": four fifths of `latest`."""
    at: time | None = None
    last_done: date | None = None
    """The day that the first window counts from. With none, that window opens at once."""

    def first(self, not_before: datetime, place: Place, bounds: Bounds) -> Occurrence | None:
        day = place.day_of(not_before)
        if self.last_done:
            day = max(day, self._opening(self.last_done, place))
        return on_first_allowed(each_day, day, self.at, place, bounds)

    def following(self, done: datetime, place: Place, bounds: Bounds) -> Occurrence | None:
        day = self._opening(place.day_of(done), place)
        return on_first_allowed(each_day, day, self.at, place, bounds)

    def last_day(self, counted_from: date, place: Place, bounds: Bounds) -> date:
        """Returns the last day of the window that is counted from a day."""
        last = later_by(counted_from, *self.latest, place)
        # A season or an exception can put the opening off. The schedule's start does not, since a
        # chore can have been waiting since before its task was made.
        opening = self._opening(counted_from, place)
        allowed = on_first_allowed(each_day, opening, self.at, place, replace(bounds, start=None))
        if allowed is None:
            return last
        return max(last, allowed.wall.date())

    def first_window(self, opens_on: date, place: Place) -> tuple[date, date]:
        """Returns the day to count from and the last day, for a chore that was never done."""
        wait = self._opening(opens_on, place) - opens_on
        last = later_by(opens_on, *self.latest, place)
        return opens_on - wait, last - wait

    def _opening(self, counted_from: date, place: Place) -> date:
        last = later_by(counted_from, *self.latest, place)
        if self.earliest:
            # In February, "every 30 days to a month" would otherwise open after its last day.
            return min(later_by(counted_from, *self.earliest, place), last)
        count, unit = self.latest
        if unit not in ("workday", "weekday"):
            count = (last - counted_from) // DAY
            unit = "day"
        # It never opens again on the day that it was done.
        return later_by(counted_from, max(count * 4 // 5, 1), unit, place)

    def phrase(self) -> str:
        latest = words.plural(*self.latest)
        if self.earliest is None:
            text = f"about {words.every(*self.latest)}"
        elif self.earliest[1] == self.latest[1]:
            text = f"every {self.earliest[0]} to {latest}"
        else:
            text = f"every {words.plural(*self.earliest)} to {latest}"
        if self.at is not None:
            text += f" at {words.clock(self.at)}"
        if self.last_done:
            text += f" last done {self.last_done}"
        return text

    def describe(self, place: Place) -> str:
        if self.earliest is None:
            often = pgettext("schedule", "about {every}", every=durations.every(*self.latest))
        else:
            often = units.every_between(self.earliest, self.latest)
        # Translators: As in "about every 10 days after it is done".
        days = pgettext("schedule", "{every} after it is done", every=often)
        if self.at is None:
            return days
        return times.at(self.at).after(days)

    @property
    def whole_day(self) -> bool:
        return self.at is None

    @property
    def is_flexible(self) -> bool:
        return True

    @property
    def has_window(self) -> bool:
        return True
