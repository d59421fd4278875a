"""A person does things at random, each of them twice, while time passes.

Whatever they do: the forecast is what then arrives, Undo right after an action restores all that
they can see, and nothing is lost or doubled. A new verb belongs here.
"""

import json
import re
import uuid
from collections import Counter
from datetime import date, timedelta
from itertools import takewhile
from zoneinfo import ZoneInfo

import pytest
import sqlalchemy as sa
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from recurring import clock
from recurring.accounts.user import User
from recurring.engine.forecast import todo_forecasts
from recurring.tasks.task import Task
from recurring.todos.todo import Todo
from tests.support.phrases import pick
from tests.support.sharing import Home
from tests.support.site import instant

# A few days before a month ends, and before the clocks change in Europe.
START = instant("2026-03-26T10:07:30Z")
ZONES = pick("UTC", "Europe/Berlin", "America/New_York", "Asia/Singapore", "Pacific/Auckland")
SCHEDULES = pick(
    *("every day", "every day at 8am", "every day at 9pm", "every day at 8am and 8pm"),
    *("every friday", "every monday and friday at 7pm", "every other sunday at 9am", "every 28th"),
    *("every 3rd or the workday before at 9am", "every day at 7am for 3 times", "0 */12 * * *"),
    *(
        "2 days after done",
        "10 days after done at 3pm",
        "every 17 hours",
        "in 30 hours",
        "in 3 days",
    ),
)
OPTIONS = st.fixed_dictionaries(
    {},
    optional={
        "missed": pick("auto", "latest", "all", "skip"),
        "if_open": pick("add", "replace", "wait"),
        "days_early": pick(0, 1, 4),
        "zone": pick("", "Europe/Berlin", "Pacific/Honolulu"),
        "essential": pick("on"),
        "remind_before": pick("", "30 minutes before, on time", "2 days before"),
        "nag_every": pick("", "60"),
    },
)
TURNS = st.fixed_dictionaries(
    {"turns": pick("", "bob", "ada, bob, Mia", "bob, Mia, bob"), "turn_by": pick("each", "week")}
)
SOME = st.integers(0, 30)
UNDONE = pick(False, False, True)
RENT, PILLS = "Rent $month", "Pills $date"
# A to-do that is taken back and arrives again is the same to a person.
NOT_SEEN = ("id", "created_at", "started_at", "ended_at", "place")


def seen(value):
    if isinstance(value, dict):
        return {name: seen(each) for name, each in value.items() if name not in NOT_SEEN}
    return sorted(map(seen, value), key=str) if isinstance(value, list) else value


class Person(RuleBasedStateMachine):
    def __init__(self, site):
        super().__init__()
        site.sql("DELETE FROM users")
        site.sql("UPDATE pulse SET last_tick_at = NULL, outage_ended_at = NULL")
        site.at(START)
        self.site, self.ada = site, site.account()
        self.visitor = site.visitor(self.ada)
        self.csrf, self.undos = self.visitor.csrf_token(), []
        self.home = self.ada.post("/lists", name="Home")["id"]
        self.ada.post("/channels", type="webhook", url="http://127.0.0.1:9/never-sent")
        # These two are never paused, deleted or given other days, so what they owe is known.
        self.steady = [
            self.ada.task(RENT, "every 1st at 9am"),
            self.ada.task(PILLS, "every day at 8am", missed="all", essential=True),
        ]

    @initialize(tasks=st.lists(st.tuples(SCHEDULES, OPTIONS), min_size=1, max_size=2))
    def begin(self, tasks):
        for schedule, options in tasks:
            self.add_task(schedule, options, undone=False)

    def everything(self):
        paths = ["/todos?state=all", "/tasks", "/today", "/upcoming", "/me", "/lists"]
        paths += [f"{task}/{part}" for task in self.tasks() for part in ("runs", "history")]
        return {path: seen(self.ada.get(path)) for path in paths}

    def stored(self):
        tables = ("todos", "tasks", "runs", "lists", "changes")
        return [self.site.sql(f"SELECT * FROM {table} ORDER BY id") for table in tables]

    def send_twice(self, path, form):
        data = {"csrf_token": self.csrf, "once": uuid.uuid4().hex, **form}
        first = self.visitor.client.post(path, data=data)
        stored = self.stored()
        second = self.visitor.client.post(path, data=data)
        assert (second.status_code, second.location) == (first.status_code, first.location)
        assert self.stored() == stored and first.status_code in (303, 422), first.text
        return self.visitor.get("/lists").text

    def act(self, path, undone, **form):
        before = self.everything() if undone else None
        page = self.send_twice(path, form)
        offered = re.search(r'action="(/undo/\d+)"', page)
        if offered and offered[1] not in self.undos and "Before that" not in page:
            if undone:
                assert "Undone." in self.send_twice(offered[1], {})
            else:
                self.undos.append(offered[1])
        for path, after in self.everything().items() if undone else ():
            assert json.dumps(after, indent=1) == json.dumps(before[path], indent=1), path

    def tasks(self):
        return [f"/tasks/{task['id']}" for task in self.ada.every("/tasks")]

    def a_task(self, number, steady_too=False):
        found = [task for task in self.tasks() if steady_too or task not in self.steady]
        return found[-1 - number % len(found)] if found else None

    def a_todo(self, number, state="open"):
        found = self.ada.todos(state)
        return f"/todos/{found[-1 - number % len(found)]['id']}" if found else None

    def day(self, ahead=0):
        return clock.now().astimezone(ZoneInfo(self.ada.get("/me")["zone"])).date() + timedelta(
            ahead
        )

    def expected(self):
        return [each for day in self.ada.get("/upcoming")["items"] for each in day["expected"]]

    @rule(schedule=SCHEDULES, options=OPTIONS, undone=UNDONE)
    def add_task(self, schedule, options, undone):
        given = {"title": "Job $date $time", "checklist": "One\nTwo", "schedule": schedule}
        self.act("/tasks/new", undone, **given, **options)

    @rule(number=SOME, schedule=st.none() | SCHEDULES, options=OPTIONS, text=SOME, undone=UNDONE)
    def edit_task(self, number, schedule, options, text, undone):
        if task := self.a_task(number):
            form = dict(self.visitor.form(f"{task}/edit", action=f"{task}/edit").values.lists())
            form |= {"kind": "text", "schedule": schedule} if schedule else {}
            form |= {"notes": f"Note {text} for $weekday"} if text % 3 else {}
            form |= {"list_id": self.home} if text % 5 == 1 else {}
            del form["once"], form["csrf_token"]
            self.act(f"{task}/edit", undone, **form | options)

    @rule(hour=pick("7am", "9am", "11pm"))
    def change_the_time_of_the_rent(self, hour):
        # On its own day, a later time would rightly be another occurrence.
        if self.day().day not in (1, 2, 28, 30, 31):
            self.ada.patch(self.steady[0], schedule=f"every 1st at {hour}")

    @rule(number=SOME, verb=pick("skip", "run"), undone=UNDONE)
    def skip_next_or_add_now(self, number, verb, undone):
        self.act(f"{self.a_task(number, steady_too=True)}/{verb}", undone)

    @rule(number=SOME, verb=pick("pause", "resume", "delete"), days=pick(0, 1, 3), undone=UNDONE)
    def pause_resume_or_delete(self, number, verb, days, undone):
        if task := self.a_task(number):
            self.act(f"{task}/{verb}", undone, until=self.day(days) if days else "")

    @rule()
    def restore_a_task(self):
        for (id,) in self.site.sql("SELECT id FROM tasks WHERE deleted_at IS NOT NULL")[:1]:
            assert self.ada.post(f"/tasks/{id}/restore") == self.ada.post(f"/tasks/{id}/restore")

    @rule(number=SOME)
    def take(self, number):
        if coming := self.expected():
            each = coming[number % len(coming)]
            path = f"/tasks/{each['task_id']}/take"
            todo = self.ada.post(path, scheduled_for=each["at"])
            assert self.ada.post(path, scheduled_for=each["at"]) == todo
            assert (todo["title"], todo["assignee_id"]) == (each["title"], each["assignee_id"])
            assert each not in self.expected()

    @rule(number=SOME)
    def unskip(self, number):
        answer = self.ada.send("POST", f"{self.a_task(number, steady_too=True)}/unskip")
        assert answer.status_code in (200, 422)

    @rule(
        number=SOME,
        do=pick(
            "done",
            "done",
            "yesterday",
            "skip",
            "flag",
            "tomorrow",
            "snooze",
            "hour",
            "delete",
            "item",
        ),
        undone=UNDONE,
    )
    def change_a_todo(self, number, do, undone):
        if todo := self.a_todo(number):
            self.act(f"{todo}/{'items' if do == 'item' else 'act'}", undone, do=do, tick="Two")

    @rule(
        page=pick("/", "/upcoming"),
        numbers=st.lists(SOME, min_size=1, max_size=3),
        do=pick("close", "skip", "today", "tomorrow", "delete"),
        undone=UNDONE,
    )
    def change_several(self, page, numbers, do, undone):
        if shown := re.findall(r'name="pick" value="([^"]+)"', self.visitor.get(page).text):
            self.act("/todos/act", undone, do=do, pick=[shown[n % len(shown)] for n in numbers])

    @rule(undone=UNDONE)
    def move_overdue_to_today(self, undone):
        self.act("/todos/overdue", undone)

    @rule(schedule=SCHEDULES, days=pick(-2, 0, 3), undone=UNDONE)
    def repeat_a_todo(self, schedule, days, undone):
        self.act(self.ada.todo("Errand", due=str(self.day(days))), undone, repeat=schedule)

    @invariant()
    def today_foresees_what_upcoming_does(self):
        today = [day for day in self.ada.get("/upcoming")["items"] if day["day"] == str(self.day())]
        later = {(each["task_id"], each["at"]) for each in self.ada.get("/today")["expected"]}
        assert {(e["task_id"], e["at"]) for day in today for e in day["expected"]} <= later

    @rule(number=SOME, state=pick("done", "skipped", "missed"), undone=UNDONE)
    def reopen(self, number, state, undone):
        if todo := self.a_todo(number, state):
            self.act(f"{todo}/act", undone, do="reopen")

    @rule(button=pick("/done_all", "/skip_older"), undone=UNDONE)
    def close_a_fold(self, button, undone):
        for form in [
            each
            for each in self.visitor.forms(self.visitor.opened("/"))
            if each.action.endswith(button)
        ][:1]:
            self.act(form.action, undone, older=form.button().get("value"))

    @rule()
    def delete_the_list_and_undo(self):
        self.act(f"/lists/{self.home}/delete", undone=True)

    @rule(first=pick(0, 1, 2), days=pick(0, 2, 9), undone=UNDONE)
    def plan_a_vacation(self, first, days, undone):
        self.act(
            "/settings/vacation",
            undone,
            away_from=self.day(first),
            away_until=self.day(first + days),
        )

    @rule(undone=UNDONE)
    def come_back(self, undone):
        self.act("/settings/vacation/end", undone)

    @rule(zone=ZONES, holidays=pick("", "", "DE-BY"), undone=UNDONE)
    def travel(self, zone, holidays, undone):
        self.act("/settings/dates", undone, zone=zone, holidays=holidays)

    @rule(number=SOME)
    def undo_something_earlier(self, number):
        if self.undos:
            self.send_twice(self.undos.pop(number % len(self.undos)), {})

    @rule(hours=pick(3, 30, 24 * 9, 24 * 40))
    def outage(self, hours):
        self.site.at(clock.now() + timedelta(hours=hours))
        self.ada.todos()

    @rule(hours=pick(1, 5, 13, 30, 100))
    def time_passes(self, hours):
        upcoming, end = self.expected(), clock.now() + timedelta(hours=hours)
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
        owed = {f"Pills {day}" for day in days} | {f"Rent {day:%B}" for day in days if day.day == 1}
        assert owed - titles.keys() == set()
        assert [each for each in titles if each.startswith("Pills") and titles[each] > 1] == []
        rents = [each for each in titles if each.startswith("Rent") and titles[each] > 1]
        assert rents == [] or len(days) > 300

    @invariant()
    def what_is_open_and_due_later_has_a_reminder_waiting(self):
        due = "due_time IS NOT NULL AND due_date > :day AND snoozed_until IS NULL"
        lacking = f"SELECT title FROM todos WHERE state = 'open' AND deleted_at IS NULL AND {due}"
        found = self.site.sql(
            f"{lacking} AND id NOT IN (SELECT id FROM reminders)", day=self.day(2)
        )
        closed = "SELECT id FROM reminders JOIN todos USING (id) WHERE state != 'open'"
        assert found == self.site.sql(closed) == []

    @invariant()
    def an_after_done_task_never_dies(self):
        for task in self.ada.every("/tasks"):
            if "after done" in task["schedule"] and task["state"] == "active":
                is_open = bool(self.ada.every(f"/todos?task_id={task['id']}"))
                assert is_open != bool(task["next_run_at"])


class Household(Person):
    """The same, with most tasks in a list that is shared with someone far away, who acts too."""

    def __init__(self, site):
        super().__init__(site)
        self.bob = site.account("bob", zone="Pacific/Honolulu")
        self.shared = Home(self.ada, self.bob, names=["Mia"], name="Shared")
        self.bobs = site.visitor(self.bob)

    @initialize(tasks=st.lists(st.tuples(SCHEDULES, OPTIONS, TURNS), min_size=1, max_size=2))
    def begin(self, tasks):
        for schedule, options, turns in tasks:
            self.add_task(schedule, options | turns | {"list_id": self.shared.id}, undone=False)

    @rule(number=SOME, turns=TURNS, undone=UNDONE)
    def share_a_task_or_change_its_turns(self, number, turns, undone):
        if "bob" in self.shared.members:
            self.edit_task(number, None, turns | {"list_id": self.shared.id}, 0, undone)

    @rule(
        number=SOME, who=pick("ada", "Mia", None), is_shared=pick(True, True, False), undone=UNDONE
    )
    def give_or_move_a_todo(self, number, who, is_shared, undone):
        if (todo := self.a_todo(number)) and not self.is_steady(todo):
            was = self.visitor.form(todo, todo).values["was"]
            given = {"list_id": self.shared.id, "assignee_id": self.shared.members.get(who, "")}
            self.act(todo, undone, was=was, **(given if is_shared else {"list_id": ""}))

    def is_steady(self, todo):
        return f"/tasks/{self.ada.get(todo)['task_id']}" in self.steady

    @rule(number=SOME, do=pick("done", "skip", "tomorrow", "delete"), undone=UNDONE)
    def bob_acts(self, number, do, undone):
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
@pytest.mark.parametrize("who", [Person, Household])
def test_any_sequence(site, who):
    examples = settings.default.max_examples // 12
    chosen = settings(max_examples=examples, stateful_step_count=25, phases=[Phase.generate])
    run_state_machine_as_test(lambda: who(site), settings=chosen)
