"""Shows a follower's schedule with its leader's present title.

The stored schedule names the leader by id, as in `after task 12 is done`.
"""

from collections.abc import Iterable
from dataclasses import replace

import sqlalchemy as sa

from recurring.accounts.access import hides_automations, reaches
from recurring.schedule import Schedule, ScheduleError, stored
from recurring.schedule.kinds.after_task import UNNAMED, AfterTask
from recurring.storage.db import session
from recurring.storage.many_ids import among
from recurring.storage.session_state import state_of
from recurring.tasks.task import Task, many_tasks


def leader_of(task: Task) -> Task | None:
    """Returns the task's leader, even a deleted one, if whoever sees the task may see that too."""
    return _leader_in_sight(task.after_task_id, task.user_id)


def _leader_in_sight(leader_id: int | None, owner_id: int) -> Task | None:
    if leader_id is None:
        return None
    leader = session.get(Task, leader_id)
    if leader is None or leader.user_id != owner_id:
        return None
    if leader.automation and hides_automations():
        return None
    if not reaches(leader.list_id, leader.id):
        return None
    return leader


def load_leaders(tasks: Iterable[Task]) -> list[Task]:
    """Reads these tasks' leaders at once. Until the next lock, `leader_of` needs no query."""
    ids = {task.after_task_id for task in tasks if task.after_task_id}
    if not ids:
        return []
    leaders = many_tasks(sa.select(Task).where(among(Task.id, ids)))
    state_of(session).uncommitted.rows_read.extend(leaders)
    return leaders


def titled(task: Task, unsaved_leader: Task | None = None) -> Schedule:
    """Returns the task's schedule, with its leader's present title if it has one to show."""
    return _titled(stored(task.schedule), unsaved_leader or leader_of(task))


def _titled(schedule: Schedule, leader: Task | None) -> Schedule:
    if leader is None or not isinstance(schedule.rule, AfterTask):
        return schedule
    return Schedule(replace(schedule.rule, title=leader.title))


def shown_text(schedule: Schedule) -> str:
    """Returns a schedule as a person would type it, with its leader's title in place of its id."""
    rule = schedule.rule
    if not isinstance(rule, AfterTask) or isinstance(rule.leader, str):
        return schedule.text
    return rule.naming(f'"{rule.title}"' if rule.title else UNNAMED)


def schedule_text(task: Task, unsaved_leader: Task | None = None) -> str:
    """Returns the task's schedule as it is shown. Saving that text again changes nothing."""
    if task.after_task_id is None:
        return task.schedule
    try:
        return shown_text(titled(task, unsaved_leader))
    except ScheduleError:
        return task.schedule


def past_schedule(text: str, owner_id: int) -> Schedule:
    """Returns a schedule that one of this owner's tasks has had, with its leader's title."""
    schedule = stored(text)
    if schedule.leader_id is None:
        return schedule
    return _titled(schedule, _leader_in_sight(schedule.leader_id, owner_id))


def past_schedule_text(text: str, owner_id: int) -> str:
    """Returns such a schedule as a person would type it."""
    try:
        schedule = past_schedule(text, owner_id)
    except ScheduleError:
        return text
    if schedule.leader_id is None:
        return text
    return shown_text(schedule)
