"""The order of the faults, and how the clock moves among them."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from recurring import clock

# A Friday. The clocks go forward in Berlin a day and a half later.
START = datetime(2026, 3, 27, 12, 0, 1, tzinfo=UTC)
MINUTE = timedelta(minutes=1)


class Step(NamedTuple):
    minutes: int
    """They pass first, so that the fault lands in the midst of work."""
    fault: str
    jump: int


def make_steps(faults, number, rng):
    """Each kind comes once before any comes again."""
    order = [
        each for _ in range(0, number, len(faults)) for each in rng.sample(faults, len(faults))
    ]
    return [
        Step(rng.choice([1, 1, 1, 1, 30]), each, rng.randint(-45, 90) * (each == "jump_the_clock"))
        for each in order[:number]
    ]


def minutes_in(steps):
    """At least, since the clock also runs by itself."""
    return max(0, sum(each.minutes + each.jump for each in steps))


class Timeline:
    """The clock of every process."""

    def __init__(self, site):
        self._site, self.start, self._furthest = site, START, START
        self.setbacks = []
        """Each time that the clock went back: where to, and where from."""
        self.rewind()

    @property
    def furthest(self):
        return max(self._furthest, clock.now())

    def move(self, minutes):
        self.move_to(clock.now() + minutes * MINUTE)

    def move_to(self, moment):
        self._furthest = self.furthest
        # Put back to before a task was made, the clock would rightly give it more occurrences.
        moment = max(self.start, moment)
        if moment < clock.now():
            self.setbacks.append((moment, clock.now()))
        self._site.at(moment)

    def start_again(self):
        """For tasks that are made from now on."""
        self.start = clock.minute_of(self.furthest) + MINUTE + timedelta(seconds=1)
        self.rewind()

    def rewind(self):
        """Keeps setting up, however slow, within its minute."""
        self._site.at(self.start)
