"""Groups jobs by list, and says how each list and the whole stand."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

import sqlalchemy as sa

from recurring.forecast.status import TROUBLES, JobStatus, statuses, tallies
from recurring.i18n import _, ngettext
from recurring.i18n.alphabet import folded
from recurring.i18n.messages import npgettext
from recurring.storage.paging import Page
from recurring.web.status.rows import JobRow, row_of
from recurring.web.visitor import me, now

_WARNINGS = ("retrying", "held", "late")


class Tally(NamedTuple):
    """How many of some jobs are in each condition."""

    counts: Counter[str]

    @property
    def total(self) -> int:
        return self.counts.total()

    @property
    def in_trouble(self) -> int:
        return sum(self.counts[each] for each in TROUBLES)

    @property
    def condition(self) -> str:
        """The condition that stands for them all: the worst, or else the best."""
        if self.in_trouble:
            return "failing"
        in_order = (*_WARNINGS, "ok", "new", "paused")
        return next((each for each in in_order if self.counts[each]), "finished")

    @property
    def headline(self) -> str:
        if self.in_trouble and self.total == 1:
            return _("Your job is failing")
        if self.in_trouble:
            return ngettext(
                "{count} of {total} jobs is failing",
                "{count} of {total} jobs are failing",
                self.in_trouble,
                total=self.total,
            )
        if self.counts["ok"] == self.total:
            return ngettext("Your job is well", "All {count} jobs are well", self.total)
        return _("Nothing is failing")

    @property
    def pieces(self) -> list[tuple[str, str]]:
        """Each condition that any job is in, with a label such as "2 failing"."""
        counts = self.counts
        labels = {
            "failing": ngettext("{count} failing", "{count} failing", counts["failing"]),
            "stopped": ngettext("{count} stopped", "{count} stopped", counts["stopped"]),
            "retrying": ngettext("{count} retrying", "{count} retrying", counts["retrying"]),
            "held": ngettext("{count} held up", "{count} held up", counts["held"]),
            "late": ngettext("{count} due", "{count} due", counts["late"]),
            "ok": ngettext("{count} OK", "{count} OK", counts["ok"]),
            "new": ngettext("{count} new", "{count} new", counts["new"]),
            "paused": ngettext("{count} paused", "{count} paused", counts["paused"]),
            "finished": npgettext(
                "job", "{count} finished", "{count} finished", counts["finished"]
            ),
        }
        return [(name, label) for name, label in labels.items() if counts[name]]


class Group(NamedTuple):
    """One list's jobs."""

    list_id: int | None
    name: str
    tally: Tally
    """Of all its jobs, on any page."""
    rows: list[JobRow]
    """Those on this page, if any."""

    @property
    def in_trouble(self) -> list[str]:
        """The titles of its jobs that need a person."""
        return [row.title for row in self.rows if row.condition in TROUBLES]

    @property
    def key(self) -> str:
        return str(self.list_id or "none")


class Board(NamedTuple):
    page: Page[JobStatus]
    groups: list[Group]
    """Those with a job in trouble come first."""
    tally: Tally


def board_of(names: Mapping[int, str], *which: sa.ColumnElement[bool], number: int = 1) -> Board:
    """Returns a page of the reader's jobs that meet `which`. `names` has their lists' names."""
    page = statuses(me(), now(), *which, number=number)
    by_list = tallies(me(), now(), *which) if page.items else {}
    groups = {
        id: Group(id, names.get(id or 0) or _("No list"), Tally(counts), [])
        for id, counts in by_list.items()
    }
    for job in page.items:
        # It may have been moved between the two queries.
        if job.task.list_id in groups:
            groups[job.task.list_id].rows.append(row_of(job))
    in_order = sorted(groups.values(), key=_place)
    return Board(page, in_order, Tally(sum(by_list.values(), Counter[str]())))


def _place(group: Group) -> tuple[bool, bool, str]:
    return not group.tally.in_trouble, group.list_id is None, folded(group.name)
