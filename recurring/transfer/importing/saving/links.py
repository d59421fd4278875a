"""Links imported followers to their leaders, once both have their real ids.

Until then a follower's schedule is as the file had it. Our JSON export names the leader by its id
there, and the reader sets `after_task_id` to the id that it has in the draft. Any other file names
it by title.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import sqlalchemy as sa

from recurring.engine.followers.lost_leaders import check_links
from recurring.engine.next_run import NextRuns
from recurring.occurrences.triggers import in_force, write_triggers
from recurring.schedule import Schedule, stored
from recurring.schedule.kinds.after_task import AfterTask
from recurring.storage.many_ids import among
from recurring.tasks.leaders import NO_LEADER, Leader, leaders_for, outcome_for
from recurring.tasks.task import Task, many_tasks
from recurring.todos import store
from recurring.transfer.importing.draft import Draft
from recurring.transfer.importing.followers import namesakes


class ImportedLinks:
    """A draft's followers. Make it while the draft still has its to-dos, and `save` after them."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._follower_ids = [
            new.id for new in draft.tasks if isinstance(stored(new.task.schedule).rule, AfterTask)
        ]
        self._todos: list[tuple[int | None, int | None]] = []
        """For each to-do, its id in the file, and that of the leader's to-do that it follows."""
        if self._follower_ids:
            self._todos = [(todo.exported_id, todo.exported_after) for todo in draft.todos]

    def save(self, task_ids: Mapping[int, int], todo_ids: Sequence[int]) -> None:
        """Gives the followers their leaders' real ids, and stops each that has none to follow."""
        if not self._follower_ids:
            return
        now = self._draft.now
        saved = list(zip(todo_ids, self._todos, strict=True))
        real_todo_ids = {exported_id: id for id, (exported_id, _) in saved if exported_id}
        store.amend_imported(
            [
                {"id": id, "after_todo_id": real_todo_ids[after]}
                for id, (_, after) in saved
                if after in real_todo_ids
            ]
        )

        leaders = leaders_for(self._draft.user)
        by_id = {each.id: each for each in leaders}
        new_ids = set(task_ids.values())
        ids = [task_ids[id] for id in self._follower_ids]
        followers = many_tasks(sa.select(Task).where(among(Task.id, ids)))
        for task in followers:
            rule = stored(task.schedule).rule
            assert isinstance(rule, AfterTask)
            if isinstance(rule.leader, str):
                found = namesakes(rule.leader, task, leaders, new_ids)
                leader = found[0] if len(found) == 1 else None
            else:
                drafted_id = task.after_task_id or NO_LEADER
                leader = by_id.get(task_ids.get(drafted_id, drafted_id))
            _link(task, rule, leader, real_todo_ids)
        by_owner = NextRuns.by_owner(followers, now)
        for task in followers:
            by_owner[task.user_id].start_from(task, now)
        check_links(ids, now)


def _link(task: Task, rule: AfterTask, leader: Leader | None, todo_ids: Mapping[int, int]) -> None:
    leader_id = NO_LEADER
    if leader:
        leader_id = leader.id
        rule = replace(rule, outcome=outcome_for(leader, rule))
    triggers = []
    for each in in_force(task.triggers, task.schedule):
        cause = each.cause._replace(leader_id=leader_id)
        triggers.append(each._replace(cause=cause, todo_id=todo_ids.get(each.todo_id or 0)))
    task.triggers = write_triggers(triggers)
    task.schedule = Schedule(replace(rule, leader=leader_id)).text
    task.after_task_id = leader_id
