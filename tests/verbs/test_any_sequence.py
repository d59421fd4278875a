"""A person does things at random, each of them twice, while time passes.

Whatever they do: the forecast is what then arrives, Undo right after an action restores all that
they can see, and nothing is lost or doubled.
"""

import re
from collections import Counter
from datetime import date, timedelta
from itertools import takewhile

import pytest
import sqlalchemy as sa
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from recurring import clock
from recurring.accounts.user import Owner, User
from recurring.changes.revisions import revisions_seen_by
from recurring.dav.collections import collections_of
from recurring.dav.entries import entries_in
from recurring.forecast.forecast import todo_forecasts
from recurring.schedule import stored
from recurring.storage.model import Base
from recurring.tasks.task import OfTask, Task
from recurring.todos import store
from recurring.todos.todo import Todo
from tests.support.coming_and_going import ComingAndGoing
from tests.support.dav import Dav
from tests.support.earning import Earning
from tests.support.examples import is_a_long_run
from tests.support.person import OPTIONS, SCHEDULES, SOME, UNDONE, ZONES, Doer
from tests.support.phrases import pick
from tests.support.sharing import Home
from tests.support.site import instant

NEVER_SHOWN = ("answers", "dav_snapshots")
TURNS = st.fixed_dictionaries(
    {
        "turns": pick("", "bob", "ada, bob, Mia", "bob, Mia, bob"),
        "turn_by": pick("each", "week"),
        "personal": pick("", "on"),
    }
).map(lambda given: given | dict.fromkeys(("who", "turns"), re.findall(r"\w+", given["turns"])))


class Person(Doer):
    def __init__(self, site):
        super().__init__(site)
        self.watchers = [self.ada]
        self.last_seen = {}
        self.synced = {}

    @invariant()
    def a_calendar_whose_ctag_has_not_moved_has_the_same_files(self):
        dav = Dav(self.ada)
        ctags = dav.property(dav.home, "s:getctag", "1")
        with self.site.database() as session:
            for each in collections_of(session.get(User, self.ada.id)):
                etags = {name: n.etag for name, n in entries_in(each, clock.now()).items()}
                assert self.synced.setdefault((each.href, ctags[each.href]), etags) == etags

    @invariant()
    def a_write_to_what_someone_sees_raises_their_revisions(self):
        for account in self.watchers:
            rows, revisions = self.rows_and_revisions(account)
            old_rows, old_revisions = self.last_seen.get(account.id, ({}, {}))
            for owner_id in rows.keys() & old_rows.keys():
                if rows[owner_id] != old_rows[owner_id]:
                    assert revisions[owner_id] > old_revisions[owner_id]
            if old_rows and rows.keys() != old_rows.keys():
                assert revisions[account.id] > old_revisions[account.id]
            self.last_seen[account.id] = rows, revisions

    def rows_and_revisions(self, account):
        """By owner. It reads every table that has one, so a new table is checked too."""
        with self.site.database() as session:
            revisions = revisions_seen_by(session.get(User, account.id))
            rows = {owner_id: set() for owner_id in revisions}
            for mapper in Base.registry.mappers:
                model = mapper.class_
                table = model.__table__
                has_an_owner = "user_id" in table.c or issubclass(model, OfTask | Owner)
                if not has_an_owner or table.name in NEVER_SHOWN:
                    continue
                shown = [each for each in table.c if each.name not in model.bookkeeping]
                for owner_id, *row in session.execute(sa.select(model.owner_id(), *shown)):
                    if owner_id in rows:
                        rows[owner_id].add(f"{table.name} {row}")
        return rows, revisions

    @invariant()
    def today_foresees_what_upcoming_does(self):
        today = [day for day in self.ada.get("/upcoming")["items"] if day["day"] == str(self.day())]
        later = {(each["task_id"], each["at"]) for each in self.ada.get("/today")["expected"]}
        assert {(e["task_id"], e["at"]) for day in today for e in day["expected"]} <= later

    @rule(hours=pick(1, 5, 13, 30, 100))
    def time_passes(self, hours):
        upcoming, end = self.ada.expected(), clock.now() + timedelta(hours=hours)
        with self.site.database() as session:
            user, last_id = session.get(User, self.ada.id), session.scalar(sa.func.max(Todo.id))
            foreseen, owed = {}, Counter()
            for forecast in todo_forecasts(user, clock.now()):
                task, by = forecast.task, end + timedelta(days=6)
                last_day = forecast.calendar.today(end)
                for each in takewhile(lambda each, by=by: each.at <= by, forecast):
                    foreseen.setdefault(task.id, []).append(
                        (each.at, forecast.fill(task.title, each), forecast.whose(each))
                    )
                    owed[task.id] += each.at <= end and each.day < last_day
        while (wake_at := self.next_wake()) and wake_at <= end:
            self.site.tick(max(wake_at, clock.now()))
        self.site.tick(end)
        arrived = {}
        for todo in self.ada.every(f"/todos?state=all&after={last_id or 0}"):
            arrived.setdefault(todo["task_id"], []).append(
                (instant(todo["scheduled_for"]), todo["title"], todo["assignee_id"])
            )
        for id in arrived.keys() | foreseen.keys():
            came = arrived.get(id, [])
            assert came == foreseen.get(id, [])[: max(len(came), owed[id])]
        for each in upcoming:
            if instant(each["at"]) <= end + timedelta(days=6):
                assert (instant(each["at"]), each["title"], each["assignee_id"]) in foreseen[
                    each["task_id"]
                ]

    def next_wake(self):
        with self.site.database() as session:
            return session.scalar(sa.select(sa.func.min(Task.wake_at)))

    @invariant()
    def nothing_is_lost_or_doubled(self):
        made = self.site.sql("SELECT title FROM todos WHERE scheduled_for IS NOT NULL")
        titles, today = Counter(title for (title,) in made), self.day()
        first = date(2026, 3, 27)
        days = [first + timedelta(n) for n in range((today - first).days)]
        owed = {f"Pills {day}" for day in days}
        owed |= {f"Rent {day:%B %Y}" for day in days if day.day == 1}
        assert owed - titles.keys() == set()
        steady = [title for title in titles if title.startswith(("Pills", "Rent"))]
        assert [title for title in steady if titles[title] > 1] == []

    @invariant()
    def what_is_open_and_due_later_has_a_reminder_waiting(self):
        due = "due_time IS NOT NULL AND due_date > :day AND snoozed_until IS NULL AND NOT flexible"
        lacking = f"SELECT title FROM todos WHERE state = 'open' AND deleted_at IS NULL AND {due}"
        found = self.site.sql(
            f"{lacking} AND id NOT IN (SELECT id FROM reminders)", day=str(self.day(2))
        )
        closed = "SELECT id FROM reminders JOIN todos USING (id) WHERE state != 'open'"
        assert found == self.site.sql(closed) == []

    @invariant()
    def a_completion_gives_a_follower_one_to_do_at_most(self):
        made = "SELECT task_id, after_todo_id FROM todos WHERE after_todo_id IS NOT NULL"
        pairs = self.site.sql(made)
        assert len(set(pairs)) == len(pairs)

    @invariant()
    def an_after_done_task_never_dies(self):
        for task in self.ada.every("/tasks"):
            if stored(task["schedule"]).waits_for_done and task["state"] == "active":
                is_open = bool(self.ada.every(f"/todos?task_id={task['id']}"))
                is_waiting = bool(task["next_run_at"])
                if task["personal"] and not is_waiting:
                    # It has no date while its person has no day here to come, but must look again.
                    [(is_waiting,)] = self.site.sql(
                        "SELECT next_run_at IS NOT NULL AND wake_at IS NOT NULL "
                        f"FROM tasks WHERE id = {task['id']}"
                    )
                assert is_open != bool(is_waiting)


class Household(Person, Earning, ComingAndGoing):
    """The same, with most tasks in a list that is shared with someone far away, who acts too."""

    def __init__(self, site):
        super().__init__(site)
        self.bob = site.account("bob", zone="Pacific/Honolulu")
        self.shared = Home(self.ada, self.bob, names=["Mia"], name="Shared")
        self.bobs = site.visitor(self.bob)
        self.watchers.append(self.bob)

    @initialize(tasks=st.lists(st.tuples(SCHEDULES, OPTIONS, TURNS), min_size=1, max_size=2))
    def begin(self, tasks):
        for schedule, options, turns in tasks:
            self.add_task(schedule, options | turns | {"list_id": self.shared.id}, undone=False)

    @rule(number=SOME, turns=TURNS, undone=UNDONE)
    def share_a_task_or_change_its_turns(self, number, turns, undone):
        if {"bob", "Mia"} <= self.shared.members.keys():
            self.edit_task(number, None, turns | {"list_id": self.shared.id}, 0, undone)

    @rule(
        number=SOME, who=pick("ada", "Mia", None), is_shared=pick(True, True, False), undone=UNDONE
    )
    def give_or_move_a_todo(self, number, who, is_shared, undone):
        if (todo := self.a_todo(number)) and not self.is_steady(todo):
            was = self.visitor.form(todo, todo).values["was"]
            given = {"list_id": self.shared.id, "assignee_id": self.shared.members.get(who, "")}
            self.act(todo, undone, was=was, **(given if is_shared else {"list_id": ""}))

    def only_ticks(self, name):
        return any(each["name"] == name and each["access"] == "tick" for each in self.members())

    def is_steady(self, todo):
        return f"/tasks/{self.ada.get(todo)['task_id']}" in self.steady

    @rule(number=SOME, do=pick("done", "skip", "tomorrow", "delete"), undone=UNDONE)
    def bob_acts(self, number, do, undone):
        if self.only_ticks("bob"):
            return
        if shown := re.findall(
            r'name="pick" value="([^"]+)"',
            self.bobs.get("/upcoming?who=everyone").text + self.bobs.get("/").text,
        ):
            before = self.everything() if undone else None
            answer = self.bobs.post("/todos/act", do=do, pick=shown[number % len(shown)])
            if undone and "Before that" not in answer.text and "/undo/" in answer.text:
                assert "Undone." in self.bobs.undo(answer).text and self.everything() == before

    @rule(zone=ZONES, days=pick(None, 1, 6))
    def bob_travels(self, zone, days):
        before = self.ada.get("/tasks")
        self.bob.patch("/me", zone=zone)
        assert self.ada.get("/tasks") == before
        self.bob.patch("/me", away_from=None, away_until=days and str(self.day(days)))

    @rule()
    def bob_leaves_or_comes_back(self):
        if "bob" in self.shared.members:
            self.shared.remove("bob")
        else:
            self.shared.admit(self.bob)

    @invariant()
    def bob_sees_the_shared_list_and_nothing_else(self):
        for path in ("/todos?state=all", "/tasks"):
            shared = [n["id"] for n in self.ada.every(path) if n["list_id"] == self.shared.id]
            seen = [each["id"] for each in self.bob.every(path)]
            assert seen == (shared if "bob" in self.shared.members else [])

    @invariant()
    def what_is_open_is_for_a_member_of_its_list(self):
        members = {None, *self.shared.members.values()}
        for todo in self.ada.todos():
            assert todo["assignee_id"] in (members if todo["list_id"] == self.shared.id else {None})

    @invariant()
    def today_foresees_what_upcoming_does(self):
        days = self.ada.get("/upcoming")["items"]
        coming = {(each["task_id"], each["at"]) for day in days for each in day["expected"]}
        later = {}
        for each in self.ada.get("/today")["expected"]:
            later.setdefault(each["task_id"], each["at"])
        assert set(later.items()) <= coming


@pytest.mark.long
@pytest.mark.parametrize("who", [pytest.param(Person, marks=pytest.mark.thorough), Household])
def test_any_sequence(site, who, monkeypatch):
    monkeypatch.setattr(store, "PIECE_TODOS", 1)
    # Each takes seconds, where other properties' take milliseconds.
    examples = min(max(settings.default.max_examples // 20, 3), 80)
    # PostgreSQL is given the same sequences as SQLite, at twice the cost.
    if "DATABASE_URL" in site.environ and not is_a_long_run():
        examples = 3
    chosen = settings(max_examples=examples, stateful_step_count=25, phases=[Phase.generate])
    run_state_machine_as_test(lambda: who(site), settings=chosen)
