"""Finds the leader that a line names: a task that exists, or one on an earlier line of the box."""

from collections.abc import Sequence
from dataclasses import replace

from recurring.accounts.user import User
from recurring.invalid import Invalid
from recurring.schedule import Schedule
from recurring.schedule.kinds.after_task import AfterTask
from recurring.schedule.quick_add.line import Line
from recurring.tasks.leaders import WhichLeader, called, with_leader
from recurring.tasks.task import Task
from recurring.todos.lists import owner_for


def tasks_among(lines: Sequence[Line | None]) -> list[Line]:
    """Returns those of the lines that will be tasks."""
    return [line for line in lines if line and line.schedule and not line.schedule.is_once]


def with_its_leader(
    user: User, line: Line, list_id: int | None, chosen_ids: Sequence[int], above: Sequence[Line]
) -> Line:
    """Returns the line with its leader looked up. One that is `above` it has no id yet, and waits.

    Raises WhichLeader if several tasks have the name, and Invalid if none may be followed.
    """
    name = _name_in(line)
    if not (line.schedule and line.schedule.is_undated) or (name and called(name, above)):
        return line
    try:
        schedule = with_leader(user, line.schedule, owner_for(user, list_id), preferred=chosen_ids)
    except WhichLeader:
        raise
    except Invalid as error:
        raise Invalid("text", error.message) from None
    return line._replace(schedule=schedule)


def following_one_of(made: Sequence[Task], line: Line) -> Line:
    """Returns the line with its leader's id, if that is a task just `made` from an earlier line."""
    name = _name_in(line)
    if name is None:
        return line
    assert line.schedule and isinstance(line.schedule.rule, AfterTask)
    namesakes = called(name, made)
    # Where each person has their own, each follows their own.
    own = [each for each in namesakes if each.turn_ids == list(line.turns)]
    if line.one_each and own:
        namesakes = own
    leader = namesakes[-1]
    return line._replace(schedule=Schedule(replace(line.schedule.rule, leader=leader.id)))


def _name_in(line: Line) -> str | None:
    """Returns the name of the line's leader, if it has one that has not been looked up."""
    rule = line.schedule.rule if line.schedule else None
    if isinstance(rule, AfterTask) and isinstance(rule.leader, str):
        return rule.leader
    return None
