"""The charts of a Record: one for each item that takes a number, with its range."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from recurring.todos.checklist import Ask, Item, ask_in
from recurring.web.tasks.record_table import Line, Table

HEIGHT = 80
_MARGIN = 8
# With more readings than this, only those that are out of range or alone have a mark.
_MOST_MARKED = 100


class Point(NamedTuple):
    place: int
    """Its row's index."""
    line: Line
    item: Item
    value: float
    ask: Ask


class Band(NamedTuple):
    """A range, for as long as it applied. `x` and `width` are percentages."""

    x: float
    width: float
    top: float
    bottom: float
    ask: Ask


@dataclass
class Chart:
    label: str
    unit: str
    points: list[Point]
    lines: Sequence[Line]

    def __post_init__(self) -> None:
        values = [point.value for point in self.points]
        self.lowest = min(values)
        self.highest = max(values)
        self.outside = [point for point in self.points if point.item.out_of_range]
        ends = {end for point in self.points for end in (point.ask.low, point.ask.high)}
        shown = [self.lowest, self.highest, *(end for end in ends if end is not None)]
        self._bottom = min(shown)
        self._top = max(shown)

    def x(self, place: float) -> float:
        """Returns how far across a row is, as a percentage."""
        return round(100 * (place + 0.5) / len(self.lines), 2)

    def y(self, value: float) -> float:
        if self._top == self._bottom:
            return HEIGHT / 2
        share = (self._top - value) / (self._top - self._bottom)
        return round(_MARGIN + share * (HEIGHT - 2 * _MARGIN), 1)

    def stretches(self) -> Iterator[list[Point]]:
        """Yields the points of rows that follow each other, so that a gap shows as one."""
        numbered = enumerate(self.points)
        for _offset, group in groupby(numbered, lambda each: each[1].place - each[0]):
            yield [point for _index, point in group]

    def marked(self) -> Iterator[Point]:
        for stretch in self.stretches():
            marks_all = len(stretch) == 1 or len(self.points) <= _MOST_MARKED
            yield from (point for point in stretch if marks_all or point.item.out_of_range)

    def bands(self) -> list[Band]:
        by_range = groupby(self.points, lambda point: point.ask.range_text)
        firsts = [next(group) for _range, group in by_range]
        edges = [0, *(self.x(point.place - 0.5) for point in firsts[1:]), 100]
        found = []
        for point, left, right in zip(firsts, edges, edges[1:], strict=False):
            ask = point.ask
            if ask.has_range:
                top = 0 if ask.high is None else self.y(ask.high)
                bottom = HEIGHT if ask.low is None else self.y(ask.low)
                found.append(Band(left, round(right - left, 2), top, bottom, ask))
        return found

    def scale(self) -> list[float]:
        """Returns the values to label: the range's ends and the extremes, where they have room."""
        ask = self.points[-1].ask
        labelled: list[float] = []
        for value in (ask.low, ask.high, self._top, self._bottom):
            if value is None:
                continue
            if all(abs(self.y(value) - self.y(other)) > 11 for other in labelled):
                labelled.append(value)
        return labelled


def charts_of(table: Table) -> list[Chart]:
    """Returns a chart for each column with numbers, or several if its unit was changed."""
    charts = []
    for id, heading in table.headings.items():
        by_unit = defaultdict[str, list[Point]](list)
        for place, line in enumerate(table.lines):
            if id not in line.cells:
                continue
            item = line.cells[id].item
            ask = item.judged_by
            if ask and isinstance(item.value, int | float):
                by_unit[ask.unit].append(Point(place, line, item, item.value, ask))
        asked = ask_in(heading)
        label = (asked and asked.label) or heading
        charts += [Chart(label, unit, points, table.lines) for unit, points in by_unit.items()]
    return charts
