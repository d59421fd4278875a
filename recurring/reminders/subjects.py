"""Loads the current state of each delivery's to-do (its "subject") just before sending."""

from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.orm import aliased

from recurring.accounts.members import Member
from recurring.accounts.ownership import visible_to
from recurring.accounts.user import Owner
from recurring.reminders.delivery import Delivery
from recurring.reminders.moments import ESCALATION, Timing, held_in, moments
from recurring.reminders.waiting import TIMING
from recurring.schedule import zone_named
from recurring.storage.db import session
from recurring.storage.many_ids import among
from recurring.tasks.task import Task
from recurring.todos.todo import Todo

_IS_ANOTHERS = sa.exists().where(Member.id == Todo.assignee_id, Member.user_id != Delivery.user_id)
_WHOSE = (
    sa.select(Member.name)
    .where(Member.id == Todo.assignee_id, Member.user_id.is_distinct_from(Delivery.user_id))
    .scalar_subquery()
)
_ONLY_TICKS = sa.exists().where(
    Member.list_id == Todo.list_id, Member.user_id == Delivery.user_id, Member.access == "tick"
)
_STAYS = Todo.notice & sa.exists().where(Task.id == Todo.task_id, Task.state == "stopped")
_later = aliased(Todo)
# Snoozing a fold snoozes every repeat in it, but only the latest should remind when the snooze
# ends. This matches the older repeats.
_IS_SNOOZED_BEHIND = ~(Todo.flagged | Todo.edited) & sa.exists().where(
    _later.task_id == Todo.task_id,
    _later.filled_for > Todo.filled_for,
    _later.snoozed_until == Todo.snoozed_until,
    _later.list_id.is_not_distinct_from(Todo.list_id),
    _later.assignee_id.is_not_distinct_from(Todo.assignee_id),
    _later.is_open(),
)


class Subject(NamedTuple):
    """The to-do that a delivery is about, as seen by the delivery's recipient."""

    id: int
    title: str
    is_open: bool
    task_id: int | None
    notice_about: str | None
    zone: str
    is_anothers: bool
    whose: str | None
    """The assignee's name, or None if it is unassigned or assigned to the recipient."""
    is_snoozed_behind: bool
    only_ticks: bool
    """Whether the recipient may only tick in its list."""
    stays: bool
    """Whether it is the notice of a stopped job, which cannot be closed."""
    timing: Timing

    def reason_not_to_tell(self, delivery: Delivery) -> str | None:
        """Returns why the delivery should be dropped, or None if it is still wanted."""
        if not self.is_open:
            return "closed"
        key = (delivery.occasion or "").partition(" ")[2]
        is_escalation = key.startswith(ESCALATION)
        if self.is_anothers and not is_escalation:
            return "reassigned"
        if delivery.type != "reminder":
            return None
        if self.is_snoozed_behind and not is_escalation:
            return "superseded"
        found = moments(self.timing, zone_named(self.zone), held_in(key))
        if all(each.key != key for each in found):
            return "moved"
        return None


# In the same order as the fields of `Subject`, without the final `timing`.
_COLUMNS = (
    Todo.id,
    Todo.title,
    Todo.state == "open",
    Todo.task_id,
    Todo.notice_about,
    Owner.zone,
    _IS_ANOTHERS,
    _WHOSE,
    _IS_SNOOZED_BEHIND,
    _ONLY_TICKS,
    _STAYS,
)


def subjects(deliveries: Collection[Delivery]) -> dict[int, Subject]:
    """Returns each delivery's to-do, by delivery id, unless its recipient can no longer see it."""
    query = (
        sa.select(Delivery.id, *_COLUMNS, *TIMING)
        .join_from(Delivery, Todo, Todo.id == Delivery.todo_id)
        .join(Owner, Owner.id == Todo.user_id)
        .where(among(Delivery.id, (each.id for each in deliveries)))
        .where(visible_to(Todo, Delivery.user_id), Todo.not_deleted())
    )
    found = {}
    for delivery_id, *values in session.connection().execute(query):
        timing = Timing._make(values[len(_COLUMNS) :])
        found[delivery_id] = Subject._make([*values[: len(_COLUMNS)], timing])
    return found
