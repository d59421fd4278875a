"""Arranging a sitter for a vacation, and keeping their stay in step with it."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from recurring.accounts.calendar import DaysAway
from recurring.accounts.credentials.list_links import ListLink, end_links
from recurring.accounts.judging import already_judged
from recurring.accounts.members import Member, members_of
from recurring.accounts.ownership import calendar_of, find, visible_to
from recurring.accounts.sitters import (
    Stay,
    coming_stays,
    end_links_now,
    end_links_with_the_stay,
    is_link_of,
    moved_along,
    pattern_of_stay,
    sitters_of,
    stay_of,
    stays_during,
)
from recurring.accounts.user import Household, User
from recurring.accounts.vacations import Moved
from recurring.engine.covering import passing_at_once
from recurring.engine.next_run import NextRuns
from recurring.i18n import _
from recurring.i18n.dates import date_range
from recurring.invalid import Invalid, clean_line
from recurring.storage.db import session
from recurring.storage.many_ids import among
from recurring.tasks.fields import workable
from recurring.tasks.task import Task
from recurring.todos.lists import TodoList
from recurring.verbs.accounts.sitters_list import list_for_private_chores
from recurring.verbs.acting import begin, changing
from recurring.verbs.calendars import (
    copy_member_vacations,
    copy_vacation_to_lists,
    covers_of,
    follow_covers,
    reschedule_for,
)
from recurring.verbs.following import Inherited, copy_each_to_open_todos
from recurring.verbs.lists import links
from recurring.verbs.lists.members import NAME_LIMIT, add_name
from recurring.verbs.lists.moving import hand_over_tasks
from recurring.verbs.lists.parting import end_membership
from recurring.verbs.lists.strays import cut_ties

MOST_CHORES = 200


class Chore(NamedTuple):
    """A task that a sitter could cover."""

    id: int
    title: str
    list_id: int | None
    turns: str | None
    is_private: bool
    cover_id: int | None


class SitterLink(NamedTuple):
    list_name: str
    link: ListLink
    path: str


def chores_on_offer(user: User, sitter: Sequence[Member], now: datetime) -> list[Chore]:
    """Returns the tasks that the account can give to a sitter. A new one is no member yet.

    They are its own, and those of the lists that it owns, unless someone else covers them.
    """
    today = user.calendar.today(now)
    replaceable = [
        each.id for each in sitters_of(user) if each in sitter or stay_of(each).last < today
    ]
    owned = sa.select(Member.household_id).where(Member.user_id == user.id, Member.owner)
    is_private = Task.user_id == user.id
    # A private one moves to a shared list, where it could not follow or lead those left behind.
    leaders = sa.select(Task.after_task_id).where(
        is_private, Task.not_deleted(), Task.after_task_id.is_not(None)
    )
    can_move = Task.after_task_id.is_(None) & Task.id.not_in(leaders.correlate(None))
    columns = (Task.id, Task.title, Task.list_id, Task.turns)
    query = sa.select(*columns, is_private, Task.cover_id).where(
        visible_to(Task, user.id),
        Task.not_deleted(),
        Task.automation.is_(False),
        Task.state.in_(("active", "paused")),
        (is_private & can_move) | Task.user_id.in_(owned),
        Task.cover_id.is_(None) | Task.cover_id.in_(replaceable),
    )
    query = query.order_by(Task.cover_id.is_(None), Task.id).limit(MOST_CHORES)
    return list(map(Chore._make, session.execute(query)))


def add(
    user: User, days: DaysAway, name: str, task_ids: Collection[int], now: datetime
) -> list[SitterLink]:
    """Arranges a sitter beside any others. One who has some of the days gains the rest."""
    begin(user, now)
    stays = stays_during(user, days, user.calendar.today(now))
    theirs = [each for each in stays if each.name.casefold() == name.strip().casefold()]
    members = [member for each in theirs for member in each.members]
    member_ids = {each.id for each in members}
    kept = [each.id for each in chores_on_offer(user, members, now) if each.cover_id in member_ids]
    days = days.joined_to(each.days for each in theirs)
    return arrange(user, days, name, [*kept, *task_ids], now, instead_of=members)


def arrange(
    user: User,
    days: DaysAway,
    name: str,
    task_ids: Collection[int],
    now: datetime,
    instead_of: Sequence[Member],
) -> list[SitterLink]:
    """Makes `name` a sitter on these days of a planned vacation, for these tasks and no others.

    `instead_of` is the sitter as they were, who leaves if there is no name and no tasks. Returns a
    link for each list that the sitter is new to.
    """
    begin(user, now)
    name = _clean_name(name, task_ids)
    offered = {each.id: each for each in chores_on_offer(user, instead_of, now)}
    by_list: dict[int | None, list[int]] = {}
    for id in dict.fromkeys(task_ids):
        if id not in offered:
            raise Invalid("keep", _("One of those can no longer be given to a sitter."))
        by_list.setdefault(None if offered[id].is_private else offered[id].list_id, []).append(id)
    if None in by_list:
        by_list.setdefault(list_for_private_chores(user, now).id, []).extend(by_list.pop(None))

    staying = []
    leaving = []
    for sitter in instead_of:
        if sitter.name.casefold() == name.casefold() and sitter.list_id in by_list:
            staying.append(sitter.list_id)
        else:
            leaving.append(sitter)
    made = []
    for list_id, its_ids in by_list.items():
        assert list_id
        todo_list = find(TodoList, user, list_id)
        sitter = _sitter_in(user, todo_list, name, days, now, is_staying=list_id in staying)
        _give_cover(user, sitter, its_ids, now)
        if list_id not in staying:
            made.append(_new_link(user, sitter, now))
    # They leave last. A to-do that went back to the household in between would use up a turn.
    for sitter in leaving:
        _send_home(sitter, now)
    return made


def renew_links(user: User, stay: Stay, now: datetime) -> list[SitterLink]:
    """Makes new links for a sitter, in place of any that they have."""
    begin(user, now)
    return [_new_link(user, each, now) for each in stay.members]


@already_judged()
def follow_vacations(user: User, now: datetime, moved: Moved | None = None) -> None:
    """Copies an account's new vacations to its lists, and moves the stays in the `moved` one.

    Other sitters keep their days, even if their vacation has been joined to another. One who is
    left with no days is removed.
    """
    today = user.calendar.today(now)
    planned = user.calendar.planned(now)
    leaving = []
    for stay in coming_stays(user, today):
        days: DaysAway | None = stay.days
        if moved and moved.old.overlaps(stay.days):
            days = moved_along(stay.days, moved.old, moved.new)
        if days is None or not any(map(days.overlaps, planned)):
            leaving += stay.members
        elif days != stay.days:
            for sitter in stay.members:
                _stay_for(sitter, days)
    # The lists must know who is home again first, so that the sitter's to-dos can go to them.
    copy_vacation_to_lists(user, now)
    for sitter in leaving:
        _send_home(sitter, now)


def _stay_for(sitter: Member, days: DaysAway) -> None:
    sitter.here = pattern_of_stay(days)
    end_links_with_the_stay(sitter)


def _send_home(sitter: Member, now: datetime) -> None:
    end_links_now(sitter, now)
    end_membership(sitter, now)


def _clean_name(name: str, task_ids: Collection[int]) -> str:
    if not name.strip():
        if task_ids:
            raise Invalid("sitter", _("Give the sitter’s name too."))
        return ""
    if not task_ids:
        raise Invalid("keep", _("Choose at least one thing for the sitter to do."))
    return clean_line("sitter", name, NAME_LIMIT)


def _sitter_in(
    user: User, todo_list: TodoList, name: str, days: DaysAway, now: datetime, *, is_staying: bool
) -> Member:
    """Returns the list's sitter of that name, who is added if need be, and stays for `days`."""
    members = members_of(todo_list.id)
    sitter = next((each for each in members if each.name.casefold() == name.casefold()), None)
    if sitter is None:
        sitter = add_name(user, todo_list, name, now)
    elif not is_staying:
        _require_free(user, sitter, todo_list, now)
        end_links_now(sitter, now)
    sitter.sits_for_id = next(each.id for each in members if each.user_id == user.id)
    _stay_for(sitter, days)
    copy_member_vacations(session.get_one(Household, sitter.household_id), now)
    return sitter


def _require_free(user: User, member: Member, todo_list: TodoList, now: datetime) -> None:
    """Raises Invalid unless the member is a sitter with no other stay to come."""
    if not member.sits_for_id:
        message = _(
            "{name} is in “{list}” all the time. Give the sitter another name, or choose {name} "
            "as the cover on each repeating to-do’s form.",
            name=member.name,
            list=todo_list.name,
        )
        raise Invalid("sitter", message)
    stay = stay_of(member)
    today = user.calendar.today(now)
    if stay.last >= today:
        message = _(
            "{name} is the sitter for {days}. Add them to this vacation once that one is over.",
            name=member.name,
            days=date_range(stay.first, stay.last, today),
        )
        raise Invalid("sitter", message)


def _give_cover(user: User, sitter: Member, task_ids: Sequence[int], now: datetime) -> None:
    """Makes the sitter the cover of these tasks, which move to their list, and of no others."""
    covered = sa.select(Task.id).where(
        Task.list_id == sitter.list_id, Task.cover_id == sitter.id, Task.not_deleted()
    )
    covered_ids = set(session.scalars(covered))
    changed_ids = covered_ids.symmetric_difference(task_ids)
    with changing(now, among(Task.id, changed_ids)) as tasks, passing_at_once(tasks, now):
        old_covers = covers_of(tasks)
        household = session.get_one(Household, sitter.household_id)
        private = [each for each in tasks if each.user_id == user.id]
        _move(private, user, sitter.list_id, household, now)
        next_runs = NextRuns(tasks, household.calendar, now)
        with next_runs.batching():
            for task in tasks:
                task.cover_id = None if task.id in covered_ids else sitter.id
                if workable(task):
                    next_runs.carry_on(task)
    if private:
        cut_ties(household, now)
    follow_covers(old_covers, tasks, now)


def _move(tasks: list[Task], user: User, list_id: int, household: Household, now: datetime) -> None:
    """Moves an account's private tasks, with their open to-dos, to a shared list that it owns."""
    were = {task: Inherited.of(task, with_text=False) for task in tasks}
    for task in tasks:
        task.put_in(list_id)
    hand_over_tasks(tasks, household, now)
    reschedule_for(household, tasks, user.calendar, now)
    copy_each_to_open_todos(were, now)


def _new_link(user: User, sitter: Member, now: datetime) -> SitterLink:
    todo_list = find(TodoList, user, sitter.list_id)
    end_links(is_link_of(sitter))
    # It may be tomorrow already where the list is.
    until = max(stay_of(sitter).last, calendar_of(todo_list).today(now))
    made = links.make_link(
        user, todo_list, now, access="tick", name=sitter.name, until=until, member_id=sitter.id
    )
    return SitterLink(todo_list.name, made.link, made.path)
