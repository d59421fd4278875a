"""Which to-dos each page shows, and in what order."""

from collections.abc import Collection, Sequence
from datetime import date, datetime, time
from functools import lru_cache
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.orm import aliased

from recurring.accounts.members import Member
from recurring.schedule.kinds.after_task import FAILS
from recurring.storage.db import session
from recurring.storage.expressions import unindexed
from recurring.storage.many_ids import among
from recurring.storage.paging import PAGE_SIZE, Page
from recurring.todos import folds
from recurring.todos.flexible import can_wait, can_wait_on, need_on
from recurring.todos.scope import Days, Scope, shown, today_for
from recurring.todos.tags import first_tag, has_tag, tags_in
from recurring.todos.todo import DONE_BY, PLACE, SHOWS_ON, Todo, on_today


class Row(NamedTuple):
    """The fields of a to-do that are needed to show it in a list."""

    id: int
    title: str
    state: str
    flagged: bool
    tags: str
    list_id: int | None
    task_id: int | None
    scheduled_for: datetime | None
    due_date: date | None
    due_time: time | None
    shows_on: date | None
    snoozed_until: datetime | None
    closed_at: datetime | None
    closed_by: str | None
    notice: bool
    checklist: str
    needs_every_item: bool
    assignee_id: int | None
    flexible: bool
    last_done_on: date | None
    counted_from: date | None
    progress: str | None
    pressing_on: date | None
    points: int | None
    done_by_id: int | None
    presser: str | None
    version: int
    has_notes: bool
    is_repeat: bool
    later_done_at: datetime | None
    """For one that nags, when a later repeat was last done. A missed dose must not look owed."""
    job_has_recovered: bool | None
    """For one that came of a job's failure, whether that job has succeeded since."""
    assignee: str | None
    done_by: str | None
    older: Sequence[int] = ()
    """The ids of the open repeats that are folded behind it."""

    @property
    def has_lapsed(self) -> bool:
        return self.state == "missed" and self.closed_by is None

    def is_snoozed_at(self, now: datetime) -> bool:
        """Whether it is snoozed until a time, and so waits under Later today."""
        return self.snoozed_until is not None and self.snoozed_until > now

    def is_for_after(self, today: date) -> bool:
        """Whether it is due on a later day, or snoozed to one, and so is under a list's Later."""
        due_date = None if self.flexible else self.due_date
        if due_date and due_date != today:
            return due_date > today
        return self.shows_on is not None and self.shows_on > today


_LATER = aliased(Todo)
_LATER_DONE_AT = (
    sa.select(sa.func.max(_LATER.closed_at))
    .where(_LATER.task_id == Todo.task_id, _LATER.scheduled_for > Todo.scheduled_for)
    .where(_LATER.state == "done", _LATER.list_id.is_not_distinct_from(Todo.list_id))
    # By the owner's index, SQLite would read their whole history.
    .where(unindexed(_LATER.user_id) == Todo.user_id, _LATER.deleted_at.is_(None))
    .scalar_subquery()
)
# This package is below `tasks`, so it names their table itself.
_TASKS = sa.table(
    "tasks", *map(sa.column, ("id", "user_id", "after_task_id", "schedule", "health"))
)
_FOLLOWER = _TASKS.alias("follower").c
_LEADER = _TASKS.alias("leader").c
_JOB_HAS_RECOVERED = (
    sa.exists()
    .where(_FOLLOWER.id == Todo.task_id, _FOLLOWER.schedule.contains(f" {FAILS}"))
    .where(_LEADER.id == _FOLLOWER.after_task_id, _LEADER.user_id == Todo.user_id)
    .where(_LEADER.health == "ok")
)
# The last seven of `Row`'s fields are not columns of a to-do.
_COLUMNS = (
    *(getattr(Todo, name) for name in Row._fields[:-7]),
    (Todo.notes != "").label("has_notes"),
    folds.IS_REPEAT.label("is_repeat"),
    sa.case((Todo.nag_every.is_not(None), _LATER_DONE_AT)).label("later_done_at"),
    # Only a follower's to-do has a `text_for`, so no other row pays for this.
    sa.case((Todo.text_for.is_not(None), _JOB_HAS_RECOVERED)).label("job_has_recovered"),
)
_ASSIGNEE = sa.select(Member.name).where(Member.id == Todo.assignee_id).scalar_subquery()
_ROW = (*_COLUMNS, _ASSIGNEE.label("assignee"), DONE_BY.label("done_by"))

# Upcoming lists a to-do on the day when it is due or, if it is snoozed past that, when it comes
# back. A flexible to-do is listed on the day when it joins Today.
_IS_SNOOZED = Todo.due_date.is_(None) | (Todo.shows_on > Todo.due_date)
LISTED_ON = sa.case((_IS_SNOOZED | Todo.flexible, SHOWS_ON), else_=Todo.due_date)


class _View:
    """The queries for a set of open to-dos, with each fold as one row.

    Notices come first, then the overdue by date, and then the rest in the manual order. Last are
    those that can wait, the neediest first.
    """

    def __init__(self, which: list[sa.ColumnElement[bool]], days: Days, shares: bool) -> None:
        today = today_for(days)
        fold = folds.folding(days)
        assignee = _ASSIGNEE if shares else sa.null()
        row = (*_COLUMNS, assignee.label("assignee"), sa.null().label("done_by"))
        # These only filter and sort, and are left out of the results.
        helpers = (
            fold.head.label("head"),
            PLACE.label("place"),
            ((Todo.due_date < today) & ~Todo.flexible & ~Todo.notice).label("is_overdue"),
            can_wait_on(today).label("can_wait"),
            sa.case((can_wait_on(today), need_on(today))).label("need"),
        )
        inner = sa.select(*row, fold.is_alone.label("alone"), *helpers).where(*which)
        todo = inner.subquery().c
        results = list(todo)[: -len(helpers)]
        is_head = todo.id == todo.head

        self.is_overdue = todo.is_overdue
        self.can_wait = todo.can_wait
        self.tags = todo.tags
        count = sa.select(sa.func.count()).where(is_head, ~self.can_wait)
        self.count = count.execution_options(prepare=True)
        self.order = (
            todo.notice.desc(),
            self.can_wait,
            todo.need.desc().nulls_last(),
            sa.case((self.is_overdue, todo.due_date), else_=None).nulls_last(),
            sa.case((self.is_overdue, todo.due_time), else_=None).nulls_first(),
            todo.place,
            todo.id,
        )
        self.rows = sa.select(*results).where(is_head).order_by(*self.order)
        no_checklist = [sa.literal("") if each is todo.checklist else each for each in results]
        self.bare_rows = self.rows.with_only_columns(*no_checklist)
        page = self.rows.offset(sa.bindparam("skip")).limit(PAGE_SIZE + 1)
        self.page = page.execution_options(prepare=True)


def open_rows(scope: Scope, number: int, tag: str = "", is_grouped: bool = False) -> Page[Row]:
    """Returns a page of a view, with only the rows that have `tag`, or in order of first tag."""
    view = _view_of(scope)
    query = view.page
    if tag:
        query = query.where(has_tag(view.tags, tag))
    if is_grouped:
        query = query.order_by(None).order_by(first_tag(view.tags).nulls_last(), *view.order)
    found = _run(query, scope, skip=(number - 1) * PAGE_SIZE)
    return Page(_folded(found[:PAGE_SIZE], scope), number, len(found) > PAGE_SIZE)


def tags_in_list(scope: Scope) -> dict[str, str]:
    """Returns the tags that a list's open to-dos have, by their lower case and in its order.

    Each is spelt as on the oldest to-do that has it.
    """
    which = shown(is_one_list=True, leaves_out_others=scope.leaves_out_others)
    tagged = sa.select(Todo.tags).where(*which, Todo.tags != "").group_by(Todo.tags)
    spellings: dict[str, str] = {}
    for (stored,) in _run(tagged.order_by(sa.func.min(Todo.id)), scope):
        for tag in tags_in(stored):
            spellings.setdefault(tag.lower(), tag)
    return dict(sorted(spellings.items()))


def all_open_rows(scope: Scope, overdue: bool) -> list[Row]:
    """Returns the overdue rows of a view, or the rest, from all its pages, with no checklists.

    Those that can wait are in neither.
    """
    view = _view_of(scope)
    section = view.is_overdue if overdue else view.is_overdue.is_not(True)
    return _folded(_run(view.bare_rows.where(section, ~view.can_wait), scope), scope)


def every_open_row(scope: Scope) -> list[Row]:
    """Returns the rows of all a view's pages, with no checklists."""
    return _folded(_run(_view_of(scope).bare_rows, scope), scope)


def due_and_waiting(rows: Sequence[Row], scope: Scope) -> tuple[list[Row], list[Row]]:
    """Splits rows into those that cannot wait and those that can."""
    due = []
    waiting = []
    for row in rows:
        if row.flexible and can_wait(row, scope.day_in(row.list_id)):
            waiting.append(row)
        else:
            due.append(row)
    return due, waiting


def count_rows(scope: Scope) -> int:
    """Returns the number of a view's rows, without those that can wait."""
    [(count,)] = _run(_view_of(scope).count, scope)
    return int(count)


def page_of_rows(todos: sa.Select[Todo], number: int) -> Page[Row]:
    query = todos.with_only_columns(*_ROW).offset((number - 1) * PAGE_SIZE).limit(PAGE_SIZE + 1)
    found = [Row(*each) for each in session.execute(query)]
    return Page(found[:PAGE_SIZE], number, len(found) > PAGE_SIZE)


def rows_by_id(ids: Collection[int]) -> dict[int, Row]:
    if not ids:
        return {}
    found = session.execute(sa.select(*_ROW).where(among(Todo.id, ids)))
    return {each.id: Row(*each) for each in found}


def coming_between(scope: Scope, first: date, last: date) -> Sequence[tuple[date, int]]:
    """Returns the day and the id of each open to-do that is still to come between these days."""
    which = shown(scope.list_id is not None, scope.leaves_out_others)
    query = sa.select(LISTED_ON, Todo.id).where(*which, today_for(scope.days) < LISTED_ON)
    query = query.where(LISTED_ON.between(first, last))
    return _run(query.order_by(Todo.due_time.nulls_first(), PLACE), scope)


def _view_of(scope: Scope) -> _View:
    is_one_list = scope.list_id is not None
    return _view(is_one_list, scope.leaves_out_others, scope.only_today, scope.days, scope.shares)


# Building a statement costs more than running it.
@lru_cache(maxsize=256)
def _view(is_one_list: bool, is_mine: bool, only_today: bool, days: Days, shares: bool) -> _View:
    which = shown(is_one_list, is_mine)
    if only_today:
        which.append(on_today(today_for(days)))
    return _View(which, days, shares)


def _run(query: sa.Executable, scope: Scope, **values: int) -> Sequence[Any]:
    return session.connection().execute(query, scope.values | values).all()


def _folded(found: Sequence[Any], scope: Scope) -> list[Row]:
    """Converts a view's results to `Row`s, replacing the `alone` column with the `older` ids."""
    heads = {each.id: each.task_id for each in found if not each.alone}
    older = folds.older_than(heads, scope) if heads else {}
    return [Row._make((*each[:-1], tuple(older.get(each[0], ())))) for each in found]
