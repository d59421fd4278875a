"""Previews a vacation, by comparing each task's forecast with the vacation and without it."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from datetime import datetime, time
from functools import partial
from typing import NamedTuple

import sqlalchemy as sa

from recurring.accounts.absences import (
    attendance_in,
    days_in_both,
    is_away_throughout,
    residents_among,
    with_absences,
)
from recurring.accounts.calendar import Calendar, DaysAway
from recurring.accounts.members import households_of
from recurring.accounts.ownership import visible
from recurring.accounts.people import Person, people_seen_by
from recurring.accounts.user import User
from recurring.accounts.vacations import without_vacation
from recurring.engine.claimed import Claimed
from recurring.engine.covering import Covering, OpenTodo, covering_of, open_todos_query
from recurring.forecast.forecast import Expected, Forecast, todo_forecasts, waking
from recurring.forecast.vacation_sitter import Sitter, as_a_households
from recurring.forecast.vacation_staff import still_at_work
from recurring.i18n import _
from recurring.schedule import ScheduleError, stored
from recurring.schedule.clock_changes import DAY
from recurring.schedule.kinds.quota import Period
from recurring.storage.db import session
from recurring.storage.many_ids import among
from recurring.tasks.description import describe
from recurring.tasks.leader_titles import load_leaders
from recurring.tasks.placeholders import fill, without_placeholders
from recurring.tasks.roster import roster_of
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
    at_work: dict[int, list[int]]
    """By list, the ids of those of `shared` that staff may still need."""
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


class _Owner(NamedTuple):
    """The calendar of the account or a household, without the vacation (`home`) and with it."""

    home: Calendar
    away: Calendar
    member_id: int | None = None
    others: Collection[int] = ()
    """The other members who have accounts."""
    staying: Collection[int] = ()
    """Those who keep the household at home on some of the vacation's days."""
    has_staff: bool = False
    """Whether a member who can only tick is there on some of those days."""


def outlook(
    user: User, away: Calendar, days: DaysAway, now: datetime, sitter: Sitter | None = None
) -> Outlook:
    """Returns the effects of a vacation on `days`. `away` is the account's calendar with it."""
    owners = _owners(user, away, days)
    kept = sitter.task_ids if sitter else ()
    # An after-done task with no cover yet sleeps until its open to-do is closed.
    asleep = [among(Task.id, kept) & (Task.state == "active")] if kept else []
    query = waking(or_else=asleep).order_by(Task.id).limit(MOST_TASKS + 1)
    forecasts = todo_forecasts(user, now, query)
    open_todos = _open_todos(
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
        at_work={},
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
            passing = _for_its_cover(task, open_todos[task.id], owner, days, now, sitter)
            passing_ids.update(each.id for each in passing)
            open_title = str(passing[0].title) if passing else _open_by_then(task, owner, days, now)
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


def _assignee(task: Claimed, owner: _Owner, people: Mapping[int, Person]) -> Person | None:
    """Returns the one person who always does a task, unless that is the reader."""
    ids = set(map(int, (task.turns or "").split()))
    if len(ids) != 1 or owner.member_id in ids:
        return None
    return people.get(ids.pop())


def _add_task(
    result: Outlook,
    task: Claimed,
    owner: _Owner,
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

    for all_away in () if schedule.is_quota else _days_dropped(task, owner, days):
        fewer_days = None if all_away == days else all_away
        usual = at_home.between(all_away.first, days.last, _LOOKED_AT)
        if not usual or usual == when_away.between(all_away.first, days.last, _LOOKED_AT):
            continue
        title = at_home.fill(task.title, usual[0])
        if schedule.waits_for_done:
            result.waiting.append((named(title), fewer_days))
        else:
            result.dropped.append((named(title), fewer_days))
        if task.nag_every:
            result.nagging.append((named(title), task))
        if owner.member_id and task.turns != str(owner.member_id):
            result.shared.append(task)
        break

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
    owner: _Owner,
    days: DaysAway,
    now: datetime,
    assignee: Person | None,
) -> None:
    """Adds a quota to the outlook if some period asks for less. Rounding up can leave it as is."""
    dropped = _days_dropped(task, owner, days)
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


def _open_todos(task_ids: Collection[int]) -> Mapping[int, list[OpenTodo]]:
    found = defaultdict[int, list[OpenTodo]](list)
    if task_ids:
        for todo in session.execute(open_todos_query(task_ids).add_columns(Todo.title)):
            found[todo.task_id].append(todo)
    return found


def _for_its_cover(
    task: Claimed,
    todos: Sequence[OpenTodo],
    owner: _Owner,
    days: DaysAway,
    now: datetime,
    sitter: Sitter | None,
) -> list[OpenTodo]:
    """Returns the open to-dos that the task's cover has, or will get if they are left open."""
    covering = covering_of(task, owner.away, now)
    if not (covering and todos):
        return []
    coverings = [covering]
    if covering.is_held_up:
        coverings += [covering._replace(today=day) for day in Period(*days).days()]
    cover_ids = {task.cover_id, *(sitter.member_ids if sitter else ())}

    def passes(todo: OpenTodo, then: Covering) -> bool:
        day = then.day_for(todo)
        if not (day and days.covers(day)):
            return False
        return then.reaches(todo) if todo.assignee_id in cover_ids else then.takes(todo)

    in_its_list = (each for each in todos if each.list_id == task.list_id)
    return [todo for todo in in_its_list if any(passes(todo, each) for each in coverings)]


def _open_by_then(task: Claimed, owner: _Owner, days: DaysAway, now: datetime) -> str | None:
    """Returns the title of an after-done to-do that comes before a vacation that has a cover.

    The forecast cannot see past it, but the cover gets it or the one after it.
    """
    covering = covering_of(task, owner.away, now)
    if not (covering and stored(task.schedule).waits_for_done):
        return None
    if not any(map(covering.roster.is_covered, Period(*days).days())):
        return None
    forecast = Forecast(task, owner.away, now, outstanding=None)
    before = forecast.between(covering.today, days.first, 1)
    return forecast.fill(task.title, before[0]) if before else None


def _days_dropped(task: Claimed, owner: _Owner, days: DaysAway) -> Sequence[DaysAway]:
    """Returns the parts of the vacation in which the task's chores are dropped."""
    roster = roster_of(task, owner.away)
    if roster is None or not roster.has_own_days_off:
        # A shared list drops chores only on the days when all of its members have left.
        return days_in_both(owner.away.days_away, [days])
    dropped = [day for day in Period(*days).days() if roster.drops(day)]
    return [DaysAway(dropped[0], dropped[-1])] if dropped else []


def _already_assigned(user: User, owners: Collection[_Owner], days: DaysAway) -> Sequence[Todo]:
    """Returns the open shared to-dos that are assigned to the person and due on these days."""
    member_ids = [owner.member_id for owner in owners if owner.member_id]
    query = visible(Todo, user).where(
        Todo.assignee_id.in_(member_ids),
        Todo.is_open(),
        Todo.due_date.between(days.first, days.last),
    )
    return session.scalars(query.order_by(Todo.due_date, Todo.id).limit(MOST_TASKS)).all()


def _owners(user: User, away: Calendar, days: DaysAway) -> dict[int, _Owner]:
    """Returns the account and each of its households, by id."""
    staying = without_vacation(away, days.first)
    found = {user.id: _Owner(staying, away)}
    households = households_of(user)
    attendance = attendance_in([each.id for each in households])
    for household in households:
        members = attendance[household.id]
        [mine] = (each for each in members if each.user_id == user.id)
        rest = [each for each in members if each is not mine]
        at_home, gone = (
            with_absences(household.calendar, [*rest, mine._replace(vacations=each.days_away)])
            for each in (staying, away)
        )
        others = [each.member_id for each in rest if each.has_account]
        not_going = [
            each.member_id
            for each in residents_among(members)
            if each is not mine and not is_away_throughout(each.days_away, days)
        ]
        staff = (each for each in rest if each.has_account and not each.writes)
        has_staff = any(not is_away_throughout(each.days_away, days) for each in staff)
        found[household.id] = _Owner(at_home, gone, mine.member_id, others, not_going, has_staff)
    return found
