"""The iCalendar feed that calendar apps subscribe to.

Each occurrence is a separate VEVENT. The feed has no RRULEs, which apps could misinterpret.
"""

import heapq
import zlib
from collections import deque
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from functools import cached_property
from itertools import chain, islice, pairwise, takewhile
from typing import Any

import sqlalchemy as sa

from recurring.accounts.calendar import Calendar
from recurring.accounts.ownership import visible_to
from recurring.accounts.user import User
from recurring.changes.revisions import revisions_seen_by
from recurring.forecast.forecast import Expected, Forecast, todo_forecasts, waking
from recurring.forecast.freshness import freshness_tag, lists_behind
from recurring.occurrences.chores import within_a_week
from recurring.occurrences.keys import occurrence_key
from recurring.occurrences.uids import uid_ending
from recurring.schedule import resolve, start_of
from recurring.schedule.clock_changes import DAY
from recurring.storage.db import session
from recurring.storage.phrases import TextOrPhrase
from recurring.tasks.due_within import due_day
from recurring.tasks.task import Task
from recurring.todos.todo import Todo, key_of
from recurring.transfer.exporting.feed_cache import Event, FeedCache
from recurring.transfer.exporting.seen_lists import lists_seen_by, own_calendars
from recurring.transfer.extras import uids
from recurring.transfer.formats.ical.lines import BEGINNING, END, text_line, time_line
from recurring.transfer.items import fingerprint

AHEAD = timedelta(days=366)
OF_EACH_TASK = 400
EVENT_LIMIT = 3000
_LENGTH = timedelta(minutes=15)
_NOTES_SHOWN = 1000
# Priorities for when there are more than EVENT_LIMIT events: each task's next occurrence first,
# then rare occurrences, then chores (those followed by another within a week).
_FIRST, _RARE, _CHORE = range(3)
_LARGEST_CACHED = 2**19
# Many calendar apps never send the ETag back, so the latest feeds are cached here, compressed.
_latest = deque[tuple[str, bytes]](maxlen=32)

# Filling in placeholders shrinks text to a fifth of its length at worst, so loading five times
# _NOTES_SHOWN characters is always enough.
_TASKS = waking(sa.func.substr(Task.notes, 1, 5 * _NOTES_SHOWN)).order_by(Task.id)
_DATED = (
    sa.select(
        Todo.id,
        Todo.title,
        sa.func.substr(Todo.notes, 1, _NOTES_SHOWN, type_=TextOrPhrase).label("notes"),
        Todo.due_date,
        Todo.due_time,
        Todo.shows_on,
        Todo.flexible,
        Todo.task_id,
        Todo.scheduled_for,
        Todo.filled_for,
        Todo.list_id,
        Todo.occurrence_key,
    )
    .where(visible_to(Todo, sa.bindparam("user")), Todo.is_open(), Todo.due_date.is_not(None))
    .order_by(Todo.due_date.desc(), Todo.id)
    .limit(EVENT_LIMIT)
)


class Feed:
    """An account's feed. `tag` (the ETag) is cheap to compute, so unchanged feeds are not built."""

    def __init__(self, user: User, now: datetime) -> None:
        self._user = user
        self._now = now
        self._calendar = user.calendar
        self._account = uids(user)()
        self._today = start_of(self._calendar.today(now), self._calendar.place())
        revisions = revisions_seen_by(user)
        is_behind = bool(lists_behind(user, now))
        freshness = freshness_tag(revisions, self._calendar, now, is_behind=is_behind)
        self.tag = fingerprint(self._account, freshness)

    @cached_property
    def _shared(self) -> dict[int | None, Calendar]:
        return own_calendars(lists_seen_by(self._user))

    @cached_property
    def _ending(self) -> str:
        return uid_ending()

    def written(self) -> bytes:
        """Returns the feed as an iCalendar file."""
        # The cache is copied first, since another thread may add to it meanwhile.
        for tag, packed in tuple(_latest):
            if tag == self.tag:
                return zlib.decompress(packed)
        body = self._text().encode()
        packed = zlib.compress(body, 1)
        if len(packed) <= _LARGEST_CACHED:
            _latest.append((self.tag, packed))
        return body

    def _text(self) -> str:
        """Builds the feed from the open to-dos that have a due date, and the tasks' forecasts."""
        todos = session.execute(_DATED, {"user": self._user.id}).all()
        forecasts = todo_forecasts(self._user, self._now, _TASKS)
        cache = FeedCache(self._account)
        ranked = heapq.merge(*(self._within_reach(each, cache) for each in forecasts))
        coming = [event.text for event in islice(ranked, EVENT_LIMIT)]
        cache.save()
        events = [self._of_todo(todo) for todo in todos] + coming
        # Events are transparent, so that a to-do does not mark its owner as busy.
        opening = f"BEGIN:VEVENT\r\nTRANSP:TRANSPARENT\r\n{time_line('DTSTAMP', self._today)}"
        head = f"{BEGINNING}X-WR-CALNAME:Recurring\r\nX-PUBLISHED-TTL:PT1H\r\n"
        return opening.join([head, *_told_apart(events)]) + END

    def _of_todo(self, todo: Any) -> str:
        uid = key_of(todo.id, todo.occurrence_key) + self._ending
        return _event(uid, todo.title, todo.notes, self._start_of(todo))

    def _within_reach(self, of: Forecast, cache: FeedCache) -> Iterator[Event]:
        """Returns a task's events of the coming year, from the cache if it has them."""
        basis = (
            of.task.id,
            fingerprint(of.task.title, of.task.notes),
            of.task.due_within,
            of.basis,
        )
        end = self._today + AHEAD + DAY
        return takewhile(lambda event: event.at < end, cache.events(basis, self._coming(of)))

    def _coming(self, forecast: Forecast) -> Iterator[Event]:
        """Yields an event for each of a task's next occurrences."""
        task = forecast.task
        with_following = pairwise(chain(forecast, [None]))
        for number, (each, following) in enumerate(islice(with_following, OF_EACH_TASK)):
            assert each
            if number == 0:
                rank = _FIRST
            elif within_a_week(each.occurrence, following and following.occurrence):
                rank = _CHORE
            else:
                rank = _RARE
            uid = occurrence_key(task.id, task.schedule, each.occurrence) + self._ending
            title = forecast.fill(task.title, each)
            notes = forecast.fill(task.notes, each)
            yield Event(
                rank, each.at, task.id, _event(uid, title, notes, _when_due(forecast, each))
            )

    def _start_of(self, todo: Any) -> date | datetime:
        """Returns when a to-do's event starts: its due date, or the instant of its time.

        A flexible to-do's is on the first day that it can be done.
        """
        day: date = todo.due_date
        if todo.flexible and todo.shows_on:
            # It stays on the day that its forecast had, unless it is snoozed.
            day = max(todo.shows_on, todo.filled_for.date() if todo.filled_for else date.min)
        if todo.due_time is None:
            return day
        wall = datetime.combine(day, todo.due_time)
        scheduled_for: datetime | None = todo.scheduled_for
        if scheduled_for and wall == todo.filled_for:
            # Nobody has moved the to-do, so it has its occurrence's own instant.
            return scheduled_for
        calendar = self._shared.get(todo.list_id, self._calendar)
        return resolve(wall, calendar.place().zone)


def _when_due(of: Forecast, each: Expected) -> date | datetime:
    """Returns when the occurrence's to-do will be due.

    Using that time keeps the event from moving when the to-do is created.
    """
    place = of.calendar.place()
    day = due_day(each.seen.date(), of.task.due_within, place)
    if not each.timed:
        return day
    if day == each.seen.date():
        return each.at
    return resolve(datetime.combine(day, each.seen.time()), place.zone)


def _told_apart(events: list[str]) -> Iterator[str]:
    """Yields the events, adding the prefix "again-" to any UID that an earlier event has.

    UIDs can collide because a to-do keeps its occurrence key when it is moved, and a new schedule
    can then produce an occurrence at the to-do's old time.
    """
    in_use = set()
    for event in events:
        while (uid_line := event[: event.index("\r")]) in in_use:
            event = event.replace("UID:", "UID:again-", 1)
        in_use.add(uid_line)
        yield event


def _event(uid: str, title: str, notes: str, start: date | datetime) -> str:
    """Returns a VEVENT without its opening lines.

    `Feed._text` adds those: they are the same for every event, and their DTSTAMP changes daily.
    """
    end = start + (_LENGTH if isinstance(start, datetime) else DAY)
    return (
        f"{text_line('UID', uid)}{time_line('DTSTART', start)}{time_line('DTEND', end)}"
        f"{text_line('SUMMARY', title)}{text_line('DESCRIPTION', notes[:_NOTES_SHOWN])}"
        "END:VEVENT\r\n"
    )
