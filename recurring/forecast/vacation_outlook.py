"""Previews a vacation, by comparing each task's forecast with the vacation and without it."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from datetime import datetime, time
from functools import partial
from typing import NamedTuple

import sqlalchemy as sa

from recurring.accounts.calendar import Calendar, DaysAway
from recurring.accounts.ownership import visible
from recurring.accounts.people import Person, people_seen_by
from recurring.accounts.user import User
from recurring.engine.claimed import Claimed
from recurring.forecast.forecast import Expected, Forecast, todo_forecasts, waking
from recurring.forecast.vacation_cover import (
    open_todos_by_task,
    title_open_by_then,
    todos_for_its_cover,
)
from recurring.forecast.vacation_owners import OwnerCalendars, days_dropped, owner_calendars
from recurring.forecast.vacation_sitter import Sitter, as_a_households
from recurring.forecast.vacation_staff import still_at_work
from recurring.i18n import _
from recurring.schedule import ScheduleError, stored
from recurring.schedule.clock_changes import DAY
from recurring.storage.db import session
from recurring.storage.many_ids import among
from recurring.tasks.description import describe
from recurring.tasks.leader_titles import load_leaders
from recurring.tasks.placeholders import fill, without_placeholders
from recurring.tasks.roster import ids_in_turns
from recurring.tasks.tally import Tally
from recurring.tasks.task import Task, many_tasks
from recurring.todos.todo import Todo

MOST_TASKS = 100
_MOST_DATES = 3
_LOOKED_AT = 16


class Outlook(NamedTuple):
    """The tasks and to-dos that a vacation affects, grouped by its effect on them."""

    dropped: list[tuple[str, DaysAway | None]]
    """Tasks whose chores are skipped: the title, and the days if only part of the vacation."""
    waiting: list[tuple[str, DaysAway | None]]
    """After-completion tasks, which are postponed rather than skipped. Same form as `dropped`."""
    lowered: list[tuple[str, DaysAway | None]]
    """Quotas, whose counts leave out the days away. Same form as `dropped`."""
    nagging: list[tuple[str, Claimed]]
    """Those of `dropped` and `waiting` that nag, as a medicine does: the title, and the task."""
    shared: list[Claimed]
    """Those of `dropped` and `waiting` that are in a shared list, and are not the person's own."""
    at_work: list[int]
    """The ids of the lists in which staff may still need those of `shared`."""
    passed: list[tuple[str, list[int | None]]]
    """Tasks whose turns go to others: the title, and those members' ids (None for unassigned)."""
    covered: list[tuple[str, str]]
    """Tasks whose to-dos go to their cover or to a new sitter: the title, and that name."""
    given: Sequence[Todo]
    """Shared to-dos already assigned to the person. A vacation reassigns only covered ones."""
    coming: list[tuple[str, list[Expected], bool]]
    """Tasks that still arrive: the title, the first occurrences, and whether there are more."""
    unhurried: list[str]
    """The titles of the flexible tasks that still arrive. They are due on no day."""
    after_jobs: list[tuple[str, str]]
    """Tasks that follow a job, and so have no dates yet: the title, and the schedule in words."""
    staying: list[str]
    """The names of those who are home on some of the days, and so keep shared chores going."""
    is_partial: bool
    """Whether there were more tasks than were looked at."""


def outlook(
    user: User, away: Calendar, days: DaysAway, now: datetime, sitter: Sitter | None = None
) -> Outlook:
    """Returns the effects of a vacation on `days`. `away` is the account's calendar with it."""
    owners = owner_calendars(user, away, days)
    kept = sitter.task_ids if sitter else ()
    # An after-done task with no cover yet sleeps until its open to-do is closed.
    asleep = [among(Task.id, kept) & (Task.state == "active")] if kept else []
    query = waking(or_else=asleep).order_by(Task.id).limit(MOST_TASKS + 1)
    forecasts = todo_forecasts(user, now, query)
    open_todos = open_todos_by_task(
        [each.task.id for each in forecasts if each.task.cover_id or each.task.id in kept]
    )
    quotas = _quotas_among([each.task for each in forecasts])
    people = people_seen_by(user.id)
    with_tasks = {each.task.user_id for each in forecasts}
    staying = {people[id] for owner_id in with_tasks for id in owners[owner_id].staying}
    passing_ids: set[int] = set()
    result = Outlook(
        dropped=[],
        waiting=[],
        lowered=[],
        nagging=[],
        shared=[],
        at_work=[],
        passed=[],
        covered=[],
        given=[],
        coming=[],
        unhurried=[],
        after_jobs=_after_jobs(user),
        staying=[person.name for person in sorted(staying)],
        is_partial=len(forecasts) > MOST_TASKS,
    )
    for forecast in forecasts[:MOST_TASKS]:
        task = forecast.task
        assert isinstance(task, Claimed)
        # A vacation that is already saved may have delayed `wake_at`, so start from the next run if
        # that is earlier.
        if task.wake_at and task.next_run_at:
            task = task._replace(wake_at=min(task.wake_at, task.next_run_at))
        # An unworkable task adds nothing, with the vacation or without it.
        with suppress(ScheduleError):
            owner = owners[task.user_id]
            cover = people.get(task.cover_id or 0)
            cover_name = cover.name if cover else ""
            if sitter:
                task = sitter.once_saved(task)
            if sitter and task.id in kept:
                cover_name = sitter.name
                if not owner.member_id:
                    owner = owner._replace(away=as_a_households(owner.away, days))
            passing = todos_for_its_cover(task, open_todos[task.id], owner, days, now, sitter)
            passing_ids.update(each.id for each in passing)
            if passing:
                open_title: str | None = str(passing[0].title)
            else:
                open_title = title_open_by_then(task, owner, days, now)
            assignee = _assignee(task, owner, people)
            if task.id in quotas:
                _add_quota(result, task, quotas[task.id], owner, days, now, assignee)
            _add_task(result, task, owner, days, now, assignee, cover_name, open_title)
    assigned = _already_assigned(user, owners.values(), days)
    staffed = [id for id, owner in owners.items() if owner.has_staff]
    return result._replace(
        given=[each for each in assigned if each.id not in passing_ids],
        at_work=still_at_work(result.shared, staffed),
    )


def _after_jobs(user: User) -> list[tuple[str, str]]:
    """Returns the to-do tasks that jobs set off, which jobs go on doing in a vacation."""
    jobs = visible(Task, user).where(Task.automation).with_only_columns(Task.id).correlate(None)
    query = visible(Task, user).where(
        Task.after_task_id.in_(jobs), Task.state == "active", ~Task.automation
    )
    followers = many_tasks(query.order_by(Task.id).limit(MOST_TASKS))
    load_leaders(followers)
    return [(without_placeholders(task.title), describe(task, user)) for task in followers]


def _assignee(task: Claimed, owner: OwnerCalendars, people: Mapping[int, Person]) -> Person | None:
    """Returns the one person who always does a task, unless that is the reader."""
    ids = set(ids_in_turns(task.turns))
    if len(ids) != 1 or owner.member_id in ids:
        return None
    return people.get(ids.pop())


def _add_task(
    result: Outlook,
    task: Claimed,
    owner: OwnerCalendars,
    days: DaysAway,
    now: datetime,
    assignee: Person | None,
    cover_name: str,
    open_title: str | None,
) -> None:
    """Adds a task to each part of the outlook that applies to it.

    `open_title` is that of its open to-do, if that will pass to its cover.
    """
    at_home = Forecast(task, owner.home, now, outstanding=None)
    when_away = Forecast(task, owner.away, now, outstanding=None)
    schedule = stored(task.schedule)
    named = partial(_with_name, assignee)
    if not schedule.is_quota:
        _add_dropped(result, task, owner, days, now, assignee)

    remaining = when_away.between(days.first, days.last, _LOOKED_AT)
    if task.cover_id:
        covered = [each for each in remaining if when_away.whose(each) == task.cover_id]
        if covered:
            result.covered.append((named(when_away.fill(task.title, covered[0])), cover_name))
        elif open_title:
            result.covered.append((named(open_title), cover_name))
        remaining = tuple(each for each in remaining if each not in covered)
    if task.turns and not task.personal:
        own_turns = [each for each in remaining if at_home.whose(each) == owner.member_id]
        if own_turns:
            stand_ins = list(dict.fromkeys(map(when_away.whose, own_turns)))
            result.passed.append((when_away.fill(task.title, own_turns[0]), stand_ins))

    coming = [each for each in remaining if when_away.whose(each) not in owner.others]
    if coming and schedule.is_flexible:
        result.unhurried.append(named(when_away.fill(task.title, coming[0])))
    elif coming:
        title = when_away.fill(task.title, coming[0])
        result.coming.append((named(title), coming[:_MOST_DATES], len(coming) > _MOST_DATES))


def _add_dropped(
    result: Outlook,
    task: Claimed,
    owner: OwnerCalendars,
    days: DaysAway,
    now: datetime,
    assignee: Person | None,
) -> None:
    """Adds a task to the outlook if the vacation skips or puts off any of its occurrences."""
    at_home = Forecast(task, owner.home, now, outstanding=None)
    when_away = Forecast(task, owner.away, now, outstanding=None)
    for all_away in days_dropped(task, owner, days):
        usual = at_home.between(all_away.first, days.last, _LOOKED_AT)
        if not usual or usual == when_away.between(all_away.first, days.last, _LOOKED_AT):
            continue
        title = _with_name(assignee, at_home.fill(task.title, usual[0]))
        fewer_days = None if all_away == days else all_away
        if stored(task.schedule).waits_for_done:
            result.waiting.append((title, fewer_days))
        else:
            result.dropped.append((title, fewer_days))
        if task.nag_every:
            result.nagging.append((title, task))
        if owner.member_id and task.turns != str(owner.member_id):
            result.shared.append(task)
        return


def _with_name(assignee: Person | None, title: str) -> str:
    # Two children often have a chore of the same title.
    if assignee:
        return _("{title} ({name})", title=title, name=assignee.name)
    return title


def _quotas_among(tasks: Sequence[Task | Claimed]) -> dict[int, Task]:
    """Returns the whole rows, by id, of those quotas that a vacation can lower."""
    ids = []
    for task in tasks:
        with suppress(ScheduleError):
            if stored(task.schedule).is_quota and not task.essential:
                ids.append(task.id)
    if not ids:
        return {}
    return {each.id: each for each in session.scalars(sa.select(Task).where(among(Task.id, ids)))}


def _add_quota(
    result: Outlook,
    task: Claimed,
    quota: Task,
    owner: OwnerCalendars,
    days: DaysAway,
    now: datetime,
    assignee: Person | None,
) -> None:
    """Adds a quota to the outlook if some period asks for less. Rounding up can leave it as is."""
    dropped = days_dropped(task, owner, days)
    at_home = Tally(quota, owner.home, now)
    when_away = Tally(quota, owner.home, now, days_off=list(dropped))
    for all_away in dropped:
        day = all_away.first
        while day <= all_away.last:
            usual = at_home.count_on(day)
            if when_away.count_on(day).wanted < usual.wanted:
                title = fill(task.title, datetime.combine(day, time()), owner.away.formats())
                fewer_days = None if all_away == days else all_away
                result.lowered.append((_with_name(assignee, title), fewer_days))
                return
            day = usual.last + DAY


def _already_assigned(
    user: User, owners: Collection[OwnerCalendars], days: DaysAway
) -> Sequence[Todo]:
    """Returns the open shared to-dos that are assigned to the person and due on these days."""
    member_ids = [owner.member_id for owner in owners if owner.member_id]
    query = visible(Todo, user).where(
        Todo.assignee_id.in_(member_ids),
        Todo.is_open(),
        Todo.due_date.between(days.first, days.last),
    )
    return session.scalars(query.order_by(Todo.due_date, Todo.id).limit(MOST_TASKS)).all()
