"""Makes a vacation's preview suppose the sitter whom its form names, who may not be saved yet."""

from collections.abc import Collection
from typing import NamedTuple

from recurring.accounts.calendar import Calendar, DaysAway
from recurring.accounts.whereabouts import Whereabouts
from recurring.engine.claimed import Claimed

# Stands for a sitter who is not a member yet.
_NEW_SITTER = -1


class Sitter(NamedTuple):
    """A sitter as the vacation form has them, which may differ from what is saved."""

    name: str
    task_ids: Collection[int]
    member_ids: Collection[int]
    """The vacation's sitter as they are saved."""

    def once_saved(self, task: Claimed) -> Claimed:
        """Returns a task with the cover that saving the form would leave it."""
        if task.id in self.task_ids:
            return task._replace(cover_id=_NEW_SITTER)
        if task.cover_id in self.member_ids:
            return task._replace(cover_id=None)
        return task


def as_a_households(calendar: Calendar, days: DaysAway) -> Calendar:
    """Returns an account's calendar with a roster, which a private task needs to have a cover."""
    return calendar._replace(absences=Whereabouts({0: [days]}).text)
