"""The work that every contender does: overdue tasks over 200 schedules and 30 zones."""

import random
from datetime import timedelta
from functools import cache
from itertools import islice
from zoneinfo import ZoneInfo

import sqlalchemy as sa
from croniter import croniter

from recurring import clock
from recurring.accounts.channel import Channel
from recurring.accounts.user import User
from recurring.reminders.delivery import Delivery
from recurring.storage import bulk
from recurring.storage.db import count, db, on_sqlite, session
from recurring.tasks.run import Run
from recurring.tasks.task import Task
from recurring.todos.todo import Todo

ZONES = [
    *("UTC", "Africa/Cairo", "Africa/Lagos", "Africa/Johannesburg", "Pacific/Auckland"),
    *(f"America/{city}" for city in "Anchorage Chicago Denver Los_Angeles Mexico_City".split()),
    *(f"America/{city}" for city in "New_York Santiago Sao_Paulo St_Johns Toronto".split()),
    *(f"Asia/{city}" for city in "Bangkok Dubai Kathmandu Kolkata Seoul Shanghai Tokyo".split()),
    *(f"Europe/{city}" for city in "Athens Berlin London Moscow Paris".split()),
    *("Australia/Adelaide", "Australia/Sydney", "Pacific/Honolulu"),
]
# Weekdays by name, because APScheduler does not number them as cron does.
SCHEDULES = [
    f"{minute} {hour} {days}"
    for days in ("* * *", "* * mon-fri", "* * mon,thu", "* * sun", "1,15 * *")
    for hour in range(4, 24)
    for minute in (0, 30)
]
_AT_ONCE = 5000
_MONTH = timedelta(days=31)


@cache
def around(schedule, zone, now):
    """The last occurrence and the next, as local times, by croniter alone."""
    local = now.astimezone(ZoneInfo(zone))
    return tuple(
        step(type(now))
        for step in (croniter(schedule, local).get_prev, croniter(schedule, local).get_next)
    )


@cache
def quiet_for_an_hour(zone, now, daily):
    """The clock is real, and a task that came due again in mid-run would fail the check."""
    chosen = [each for each in SCHEDULES if each.endswith("* * *") or not daily]
    return [each for each in chosen if around(each, zone, now)[1] > now + timedelta(hours=1)]


class Workload:
    """Each task is due once, or with `due=False` not until next week.

    With `webhook`, every account has that URL as a channel, and is owed each to-do's reminder.
    """

    def __init__(self, size, due=True, daily=False, tasks_each=10, webhook=None):
        self.size, self.due, self.now = size, due, clock.now()
        self.daily, self.webhook, self.accounts = daily, webhook, max(size // tasks_each, 1)

    def tasks(self):
        rng = random.Random(1)
        for id in range(1, self.size + 1):
            user_id = rng.randint(1, self.accounts)
            zone = ZONES[user_id % len(ZONES)]
            schedule = rng.choice(quiet_for_an_hour(zone, self.now, self.daily))
            last, following = around(schedule, zone, self.now)
            yield (
                id,
                user_id,
                schedule,
                zone,
                last if self.due else following + timedelta(7),
                following,
            )

    def store(self):
        if not on_sqlite():
            session.execute(sa.text("TRUNCATE users RESTART IDENTITY CASCADE"))
        _insert(User, map(self._user, range(1, self.accounts + 1)))
        _insert(Task, (self._task(*each) for each in self.tasks()))
        if self.webhook:
            _insert(Channel, map(self._channel, range(1, self.accounts + 1)))
        settle()

    def check(self, advanced=True):
        """One to-do with the right title and one run for each task, and the right next run."""
        made = sa.select(Task.id, Task.next_run_at, Todo.title, Run.scheduled_for).order_by(Task.id)
        made = made.join(Todo, Todo.task_id == Task.id).join(Run, Run.task_id == Task.id)
        rows = session.execute(made.execution_options(yield_per=_AT_ONCE))
        for (id, _, _, _, last, following), row in zip(self.tasks(), rows, strict=True):
            assert row[:1] + row[2:] == (id, f"Task {id} for {last:%Y-%m-%d}", last), row
            assert not advanced or row.next_run_at == following, row
        reminders = count(Delivery, Delivery.status != "dropped", Delivery.todo_id.is_not(None))
        assert reminders == self.size * bool(self.webhook)
        session.commit()

    def _user(self, id):
        flags = dict.fromkeys(("admin", "disabled", "zone_fixed"), False)
        flags["has_channel"] = bool(self.webhook)
        times = dict.fromkeys(("created_at", "last_seen_at"), self.now)
        texts = {"email": f"{id}@example.com", "password_hash": "", "date_format": "iso"}
        return {"zone": ZONES[id % len(ZONES)], **flags, **times, **texts}

    def _channel(self, user_id):
        return {
            **dict.fromkeys(("created_at", "listening_since"), self.now - _MONTH),
            **dict.fromkeys(("type", "name"), "webhook"),
            "user_id": user_id,
            "url": self.webhook,
            "secrets": {"signing_secret": "whsec_"},
            "kinds": ["reminder"],
            "site": "http://127.0.0.1",
        }

    def _task(self, id, user_id, schedule, zone, last, following):
        flags = ("essential", "automation", "stop_on_fail", "next_run_owed", "dormant")
        return {
            **dict.fromkeys(flags, False),
            **dict.fromkeys(("created_at", "schedule_set_at"), self.now),
            **dict.fromkeys(("wake_at", "next_run_at"), last),
            "reminders_set_at": self.now - _MONTH,
            "user_id": user_id,
            "title": f"Task {id} for $date",
            "notes": "",
            "checklist": "",
            "schedule": schedule,
            "cron": schedule,
            "next_run_wall": last.replace(tzinfo=None),
            "missed": "auto",
            "if_open": "add",
            "days_early": 0,
            "state": "active",
            "action": {"type": "todo"},
        }


def _insert(model, rows):
    rows = iter(rows)
    while some := list(islice(rows, _AT_ONCE)):
        bulk.insert_new(model, some, model.id)


def settle():
    """As a database is once autovacuum has been by, with nothing of the setup left to flush."""
    session.commit()
    with db.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        for statement in () if on_sqlite() else ("VACUUM ANALYZE", "CHECKPOINT"):
            connection.exec_driver_sql(statement)
