"""Lives a household's years through the product's verbs and ticks, on a moved clock."""

import random
from collections import defaultdict
from datetime import date, datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

import sqlalchemy as sa

from benchmarks.speed.everyday import contents
from benchmarks.speed.everyday.contents import ZONE
from recurring import clock
from recurring.accounts.members import Member, members_of
from recurring.accounts.user import Owner, User
from recurring.accounts.users import add_user
from recurring.changes.record import Change, Edit
from recurring.engine.catch_up import record_visit
from recurring.engine.tick import tick
from recurring.engine.upkeep import upkeep
from recurring.outages import lock_clock_state
from recurring.storage.db import session
from recurring.tasks.run import Run
from recurring.todos.todo import SHOWS_ON, Todo
from recurring.verbs import tasks, todos
from recurring.verbs.accounts.preferences import change_preferences
from recurring.verbs.lists import editing as lists
from recurring.verbs.lists import inviting, members
from tests.support.site import PASSWORD

LAST_DAY = date(2037, 4, 14)
LAST_MOMENT = datetime.combine(LAST_DAY, time(16, 20), ZoneInfo(ZONE))
EMAIL = "parent@example.com"


class Size(NamedTuple):
    tasks: int
    closed: int
    days: int = 3 * 365

    def scaled(self, scale):
        """Both the tasks and the days are scaled, so what they close is scaled twice."""
        days = max(int(self.days * scale), 3)
        return Size(int(self.tasks * scale), int(self.closed * scale**2), days)


SIZES = {"small": Size(150, 40_000), "large": Size(1500, 400_000)}


def build(site, size, each_evening=lambda day: None):
    """Fills an empty site, and leaves its clock at `LAST_MOMENT`. Days count from 1."""
    life = _Life(size)
    first_day = LAST_DAY - timedelta(size.days)
    site.at(datetime.combine(first_day, time(6), ZoneInfo(ZONE)))
    with site.app.app_context():
        life.move_in()
    for number in range(size.days):
        site.at(datetime.combine(first_day + timedelta(number), time(21), ZoneInfo(ZONE)))
        with site.app.app_context():
            _tick(upkeep if number % 60 == 59 else tick)
            life.end_the_day(number)
        each_evening(number + 1)
    site.at(LAST_MOMENT)
    with site.app.app_context():
        _tick(upkeep)
        life.plan_ahead()


def forget_the_past(site, but_for_days=0):
    """Makes a household its own twin: the same tasks and open to-dos, and less history or none.

    No verb erases history, and only erasing it leaves exactly the same things open.
    """
    before = clock.now() - timedelta(but_for_days)
    has_todo = sa.exists().where(
        Todo.task_id == Run.task_id, Todo.scheduled_for == Run.scheduled_for
    )
    is_still_needed = has_todo | Run.owes_turn | (Run.due_at > clock.now())
    with site.database():
        for statement in (
            sa.delete(Edit).where(Edit.at < before),
            sa.delete(Change).where(Change.at < before),
            sa.delete(Todo).where(sa.func.coalesce(Todo.closed_at, Todo.deleted_at) < before),
            sa.delete(Run).where(Run.created_at < before, ~is_still_needed),
        ):
            session.connection().execute(statement)


def _tick(run):
    # This stands for the day's other 1,439 ticks, without which each day would be an outage.
    lock_clock_state().last_tick_at = clock.now()
    session.commit()
    run()


class _Life:
    def __init__(self, size):
        self.size = size
        self.chance = random.Random(1)
        self.list_ids = {None: None}
        self.user_ids = []

    def move_in(self):
        now = clock.now()
        parent, *others = users = [
            add_user(f"{name.lower()}@example.com", PASSWORD, now, ZONE, admin=name == "Parent")
            for name in contents.ACCOUNTS
        ]
        for user, name in zip(users, contents.ACCOUNTS, strict=True):
            change_preferences(user, now, name=name, date_format="mdy_slashes", clock=12)
            session.commit()
            self.user_ids.append(user.id)
        for name in (*contents.SHARED_LISTS, *contents.PRIVATE_LISTS):
            todo_list = lists.add(parent, name, now)
            session.commit()
            self.list_ids[name] = todo_list.id
            if name in contents.SHARED_LISTS:
                _share(todo_list, parent, others, now)
        self._add_tasks(parent, now)

    def _add_tasks(self, parent, now):
        leaders = defaultdict(list)
        for name, has_turns, fields in contents.tasks(self.size.tasks):
            list_id = self.list_ids[name]
            if "{leader}" in fields["schedule"]:
                leader = self.chance.choice(leaders[name])
                fields["schedule"] = fields["schedule"].format(leader=leader)
            if has_turns:
                everyone = [each.id for each in members_of(list_id)]
                fields["turns"] = self.chance.sample(everyone, self.chance.randint(1, 3))
            task = tasks.add(parent, now, list_id=list_id, **fields)
            session.commit()
            if contents.is_weekly(fields):
                leaders[name].append(task.id)

    def end_the_day(self, number):
        """Adds what the tasks left of the day's share of to-dos, and closes nearly all."""
        now = clock.now()
        # While they are held here, no verb has to read an owner again.
        owners = {each.id: each for each in session.scalars(sa.select(Owner))}
        parent = owners[self.user_ids[0]]
        # Whoever stayed away for a week would be taken as absent.
        if number % 5 == 0 or number == self.size.days - 1:
            for id in self.user_ids:
                record_visit(owners[id], now)
        made = session.scalar(sa.select(sa.func.max(Todo.id))) or 0
        wanted = max(self.size.closed * (number + 1) // self.size.days - made, 1)
        todos.add_each(parent, now, [self._one_off() for _ in range(wanted)])
        session.commit()
        for (user_id, outcome), ids in self._outcomes(parent, number).items():
            user = owners[user_id]
            if outcome == "deleted":
                todos.delete_each(user, ids, now)
            else:
                todos.close_each(user, ids, outcome, now)
            session.commit()

    def _one_off(self):
        if self.chance.random() < 0.7:
            return {"list_id": self.list_ids["Shopping"], **contents.grocery(self.chance)}
        name = self.chance.choice(("Home", "Kids", *contents.PRIVATE_LISTS))
        return {"list_id": self.list_ids[name], **contents.errand(self.chance)}

    def _outcomes(self, parent, number):
        """The ids to close, by who closes them and how. Some are left, to lapse or be overdue."""
        is_due = sa.func.coalesce(SHOWS_ON, LAST_DAY) <= parent.calendar.today(clock.now())
        due = (
            sa.select(Todo.id, Todo.flexible, Member.user_id)
            .outerjoin(Member, Member.id == Todo.assignee_id)
            .where(Todo.is_open(), is_due | SHOWS_ON.is_(None))
        )
        # Skipping and deleting are kept for one day a week, which saves most days two verbs.
        other_outcomes = 0.2 if number % 7 == 1 else 0
        outcomes = defaultdict(list)
        for id, is_flexible, user_id in session.execute(due.order_by(Todo.id)):
            if self.chance.random() < (0.6 if is_flexible else 0.08):
                continue
            if self.chance.random() < other_outcomes:
                outcomes[parent.id, self.chance.choice(("skipped", "skipped", "deleted"))].append(
                    id
                )
            else:
                outcomes[user_id or parent.id, "done"].append(id)
        return outcomes

    def plan_ahead(self):
        """Adds the last day's shopping, and errands from a few days ago to a month ahead."""
        now = clock.now()
        parent = session.get_one(User, self.user_ids[0])
        for _ in range(max(self.size.tasks // 12, 2)):
            todos.add(
                parent, now, list_id=self.list_ids["Shopping"], **contents.grocery(self.chance)
            )
        for number in range(max(self.size.tasks // 6, 6)):
            due = LAST_DAY + timedelta(number % 25 - 3)
            name = ("Home", "Money", "Kids", None, "Work")[number % 5]
            errand = contents.errand(self.chance)
            todos.add(parent, now, list_id=self.list_ids[name], due=str(due), **errand)
        session.commit()


def _share(todo_list, owner, others, now):
    for other in others:
        _, code = inviting.invite(owner, todo_list, now)
        session.commit()
        inviting.join(other, code, now)
        session.commit()
    for name in contents.ONLY_NAMES:
        members.add_name(owner, todo_list, name, now)
        session.commit()
