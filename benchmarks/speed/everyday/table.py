"""Times every row in a household and in its twins, and prints the table."""

import re
import statistics
import tempfile
from contextlib import ExitStack, closing, contextmanager
from datetime import timedelta
from pathlib import Path
from typing import NamedTuple

from benchmarks.speed.everyday.building import LAST_MOMENT, SIZES, forget_the_past
from benchmarks.speed.everyday.house import House
from benchmarks.speed.everyday.keeping import copy_of, kept
from benchmarks.speed.everyday.meter import Cost
from benchmarks.speed.everyday.rows import GROUPS, POLLED
from benchmarks.speed.workload import settle
from recurring.engine.upkeep import upkeep
from tests.support.receiver import Receiver

# A row is repeated no further once it has taken this long.
_ENOUGH_MS = 1500
_HEADINGS = ("ms", "SQL", "kB", "÷ new", "÷ month")


class Houses(NamedTuple):
    old: House
    new: House
    """With no history."""
    month_old: House


class Figures(NamedTuple):
    cost: Cost
    over_new: float
    over_month_old: float | None

    def cells(self):
        return (
            f"{self.cost.cpu_ms:.1f}",
            str(self.cost.statements or ""),
            f"{self.cost.bytes / 1000:.1f}",
            f"{self.over_new:.2f}",
            f"{self.over_month_old:.2f}" if self.over_month_old else "",
        )


def everyday(folder, sizes, scale, postgres, times, pattern=""):
    """Prints the rows whose group or name matches `pattern`, and returns the headline ratios.

    The households are kept in `folder`. Each ratio is the worst at any of the sizes.
    """
    groups = {
        group: [
            row
            for row in rows
            if re.search(pattern, f"{group}: {row.name}") and not (postgres and row.needs_sqlite)
        ]
        for group, rows in GROUPS.items()
    }
    rows = [row for each in groups.values() for row in each]
    by_size = {}
    for name in sizes:
        household = kept(folder / name, SIZES[name].scaled(scale))
        with opened(household, postgres) as houses:
            by_size[name] = {row.name: measure(row, houses, times) for row in rows}
    _print(groups, by_size)
    return _headlines(by_size.values())


@contextmanager
def opened(household, postgres=None):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        receiver = stack.enter_context(closing(Receiver()))
        sites = [
            stack.enter_context(closing(copy_of(household, folder / name, postgres)))
            for name in Houses._fields
        ]
        for site in sites:
            site.at(LAST_MOMENT + timedelta(minutes=1))
        houses = Houses(*(House(site, f"{receiver.url}/ok") for site in sites))
        forget_the_past(houses.new.site)
        forget_the_past(houses.month_old.site, but_for_days=30)
        for site in sites:
            with site.app.app_context():
                upkeep()
                settle()
        yield houses


def measure(row, houses, times):
    """Takes medians. The households take turns, so that noise falls on all alike."""
    taking_part = houses if row.shows_past else houses[:2]
    costs = [[] for _ in taking_part]
    for house in taking_part:
        # The clock runs on, and pages would soon say that it has stopped.
        house.site.tick()
    while len(costs[0]) < times and sum(each.cpu_ms for each in costs[0]) < _ENOUGH_MS:
        for house, its_costs in zip(taking_part, costs, strict=True):
            row.run(house)
            its_costs.append(house.meter.cost)
    # The first time compiles statements and templates, and fills caches.
    old, new, *month_old = (
        statistics.median(each.cpu_ms for each in its_costs[1:] or its_costs) for its_costs in costs
    )
    last = costs[0][-1]
    cost = Cost(old, last.statements, last.bytes)
    return Figures(cost, old / new, old / month_old[0] if month_old else None)


def _print(groups, by_size):
    headings = [
        f"{size}: {each}" if each == "ms" else each for size in by_size for each in _HEADINGS
    ]
    width = max(len(row.name) for rows in groups.values() for row in rows)

    def line(name, cells):
        padded = (cell.rjust(max(len(each), 6)) for cell, each in zip(cells, headings, strict=True))
        print(f"| {name:{width}} | {' | '.join(padded)} |")

    line("", headings)
    line("---", ["--:"] * len(headings))
    for group, rows in groups.items():
        if rows:
            line(f"**{group}**", [""] * len(headings))
        for row in rows:
            line(row.name, [cell for each in by_size.values() for cell in each[row.name].cells()])


def _headlines(tables):
    found = {
        "with_history": [each["GET /"].over_new for each in tables if "GET /" in each],
        "poll_over_page": [
            each[f"Poll {path}"].cost.cpu_ms / each[f"GET {path}"].cost.cpu_ms
            for each in tables
            for path in POLLED
            if {f"Poll {path}", f"GET {path}"} <= each.keys()
        ],
    }
    return {name: round(max(ratios), 2) for name, ratios in found.items() if ratios}
