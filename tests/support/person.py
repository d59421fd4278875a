"""A person who does things at random, each of them twice. A new verb belongs here."""

import json
import re
import uuid
from datetime import timedelta
from zoneinfo import ZoneInfo

from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
)

from recurring import clock
from recurring.forecast.forecast import Forecast
from recurring.schedule import stored as stored_schedule
from recurring.tasks.task import Task
from tests.support.phrases import pick
from tests.support.site import instant

# A few days before a month ends, and before the clocks change in Europe.
START = instant("2026-03-26T10:07:30Z")
ZONES = pick("UTC", "Europe/Berlin", "America/New_York", "Asia/Singapore", "Pacific/Auckland")
SINGLE_DATES = ("in 30 hours", "in 3 days")
SCHEDULES = pick(
    *("every day", "every day at 8am", "every day at 9pm", "every day at 8am and 8pm"),
    *("every friday", "every monday and friday at 7pm", "every other sunday at 9am", "every 28th"),
    *("every 3rd or the workday before at 9am", "every day at 7am for 3 times", "0 */12 * * *"),
    *("2 days after done", "10 days after done at 3pm", "every 17 hours"),
    *("3 times a week", "twice a month"),
    "only when I run it",
    *("2 on 3 off at 8am", "every tuesday in even weeks", "between friday and monday every week"),
    "every thursday and friday, a day later after a holiday",
    *("about every 3 days", "every 2 to 9 days at 3pm, last done yesterday"),
    *SINGLE_DATES,
)
WAITS = pick("", "3 hours", "1 workday", "2 days at 9am")
OPTIONS = st.fixed_dictionaries(
    {},
    optional={
        "missed": pick("auto", "latest", "all", "skip"),
        "if_open": pick("auto", "add", "replace", "wait"),
        "days_early": pick(0, 1, 4),
        "zone": pick("", "Europe/Berlin", "Pacific/Honolulu"),
        "essential": pick("on"),
        "remind_before": pick("", "30 minutes before, on time", "2 days before"),
        "nag_every": pick("", "60"),
        "points": pick("", "2", "0.70"),
    },
)
SOME = st.integers(0, 30)
UNDONE = pick(False, False, True)
# No Undo brings back a link, so a sitter comes back without theirs.
UNDONE_IN_FULL = re.compile(r"Undone\.|undone\.( [^.]+ link has ended\. [^.]+\.)+\s*<")
RENT = "Rent $month $year"
PILLS = "Pills $date"
# A to-do that is taken back and arrives again is the same to a person.
NOT_SEEN = ("id", "created_at", "started_at", "ended_at", "place")


def seen(value):
    if isinstance(value, dict):
        return {name: seen(each) for name, each in value.items() if name not in NOT_SEEN}
    if isinstance(value, list):
        return sorted((seen(each) for each in value if not is_a_day_away(each)), key=str)
    return value


def is_a_day_away(item):
    # Any change logs the days that a vacation has dropped so far, which stay true after Undo.
    return isinstance(item, dict) and item.get("reason") in ("vacation", "away")


class Doer(RuleBasedStateMachine):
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

    @rule(number=SOME, wait=WAITS, options=OPTIONS, undone=UNDONE)
    def add_a_follower_and_tick_its_leader(self, number, wait, options, undone):
        leader = self.a_task(number, steady_too=True)
        shown = self.ada.get(leader)
        schedule = f"{wait} after task {shown['id']} is done"
        self.add_task(schedule, options | {"list_id": shown["list_id"] or ""}, undone=False)
        self.ada.post(f"{leader}/run")
        todo = self.ada.every(f"/todos?task_id={shown['id']}")[-1]
        self.act(f"/todos/{todo['id']}/act", undone, do="done")

    @invariant()
    def a_browser_that_is_used_stays_signed_in(self):
        assert self.visitor.client.get("/lists").status_code == 200

    def everything(self):
        paths = ["/todos?state=all", "/tasks", "/today", "/upcoming", "/me", "/lists"]
        paths += [f"{task}/{part}" for task in self.tasks() for part in ("runs", "history")]
        return {path: seen(self.ada.get(path)) for path in paths}

    def stored(self):
        tables = ("todos", "tasks", "runs", "lists", "changes", "payouts")
        return [self.site.sql(f"SELECT * FROM {table} ORDER BY id") for table in tables]

    def send_twice(self, path, form, status=303):
        data = {"csrf_token": self.csrf, "once": uuid.uuid4().hex, **form}
        first = self.visitor.client.post(path, data=data)
        stored = self.stored()
        second = self.visitor.client.post(path, data=data)
        assert (second.status_code, second.location) == (first.status_code, first.location)
        assert first.status_code == status, first.text
        assert self.stored() == stored
        return self.visitor.get("/lists").text

    def try_in_vain(self, path, **form):
        before = self.stored()
        self.send_twice(path, form, status=422)
        assert self.stored() == before

    def act(self, path, undone, **form):
        before = self.everything() if undone else None
        page = self.send_twice(path, form)
        offered = re.search(r'action="(/undo/\d+)"', page)
        if offered and offered[1] not in self.undos and "Before that" not in page:
            if undone:
                assert UNDONE_IN_FULL.search(self.send_twice(offered[1], {}))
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
            form |= {"list_id": self.home, "turns": [], "who": []} if text % 5 == 1 else {}
            del form["once"], form["csrf_token"]
            form |= options
            if not schedule and self.would_leave_its_leader(task, form["list_id"]):
                self.try_in_vain(f"{task}/edit", **form)
            else:
                self.act(f"{task}/edit", undone, **form)

    def leader_of(self, path):
        """Returns a task's leader, if it has one that is in reach and is not deleted."""
        leader = self.ada.send("GET", f"/tasks/{self.ada.get(path)['after_task_id'] or 0}")
        return leader.json if leader.status_code == 200 else None

    def would_leave_its_leader(self, path, list_id):
        leader = self.leader_of(path)
        if leader is None or isinstance(list_id, list):
            return False
        owners = dict(self.site.sql("SELECT id, user_id FROM lists"))
        return owners[list_id] != owners.get(leader["list_id"], self.ada.id)

    @rule(hour=pick("7am", "9am", "11pm"))
    def change_the_time_of_the_rent(self, hour):
        # On its own day, a later time is another occurrence, and the form says so.
        if self.day().day != 1:
            self.ada.patch(self.steady[0], schedule=f"every 1st at {hour}")

    @rule(number=SOME, verb=pick("skip", "run"), undone=UNDONE)
    def skip_next_or_add_now(self, number, verb, undone):
        task = self.a_task(number, steady_too=True)
        if verb == "skip" and not self.has_one_to_come(task):
            self.try_in_vain(f"{task}/skip")
        else:
            self.act(f"{task}/{verb}", undone)

    def has_one_to_come(self, path):
        with self.site.database() as session:
            task = session.get_one(Task, int(path.removeprefix("/tasks/")))
            return bool(Forecast.if_kept_up(task, clock.now()).first(1))

    @rule(number=SOME, verb=pick("pause", "resume", "delete"), days=pick(0, 1, 3), undone=UNDONE)
    def pause_resume_or_delete(self, number, verb, days, undone):
        task = self.a_task(number)
        if task is None:
            return
        shown = self.ada.get(task)
        follows_nothing = "is done" in shown["schedule"] and not self.leader_of(task)
        if verb == "resume" and follows_nothing and shown["state"] != "active":
            self.try_in_vain(f"{task}/resume")
        else:
            self.act(f"{task}/{verb}", undone, until=self.day(days) if days else "")

    @rule()
    def restore_a_task(self):
        for (id,) in self.site.sql("SELECT id FROM tasks WHERE deleted_at IS NOT NULL")[:1]:
            assert self.ada.post(f"/tasks/{id}/restore") == self.ada.post(f"/tasks/{id}/restore")

    @rule(number=SOME)
    def take(self, number):
        if coming := self.ada.expected():
            each = coming[number % len(coming)]
            path = f"/tasks/{each['task_id']}/take"
            todo = self.ada.post(path, scheduled_for=each["at"])
            assert self.ada.post(path, scheduled_for=each["at"]) == todo
            assert (todo["title"], todo["assignee_id"]) == (each["title"], each["assignee_id"])
            assert each not in self.ada.expected()

    @rule(number=SOME)
    def unskip(self, number):
        task = self.a_task(number, steady_too=True)
        skips = self.skips_to_come(task)
        answer = self.ada.send("POST", f"{task}/unskip")
        assert answer.status_code == (200 if skips else 422), answer.text
        assert self.skips_to_come(task) == skips[:-1]

    def skips_to_come(self, path):
        """Returns the times of the task's skipped occurrences that are not past, earliest first."""
        task = self.ada.get(path)
        of_its_list = task["list_id"] and self.ada.get(f"/lists/{task['list_id']}")["zone"]
        zone = ZoneInfo(task["zone"] or of_its_list or self.ada.get("/me")["zone"])
        now = clock.now().astimezone(zone)
        is_whole_day = stored_schedule(task["schedule"]).rule.whole_day
        times = []
        for run in self.ada.runs(path):
            if run["reason"] != "by_owner":
                continue
            at = instant(run["scheduled_for"]).astimezone(zone)
            # A whole day is not past until it is over.
            if at > now or (is_whole_day and at.date() == now.date()):
                times.append(at)
        return sorted(times)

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
        todo = self.ada.todo("Errand", due=str(self.day(days)))
        if schedule in SINGLE_DATES:
            self.try_in_vain(todo, repeat=schedule)
        else:
            self.act(todo, undone, repeat=schedule)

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

    @rule(from_now_on=pick(False, True), undone=UNDONE)
    def let_a_fold_go(self, from_now_on, undone):
        for form in self.visitor.forms(self.visitor.opened("/")):
            if form.action.endswith("/skip_older"):
                more = {"from_now_on": "on"} if from_now_on else {}
                action = form.action.replace("/skip_older", "/let_go")
                self.act(action, undone, older=form.button().get("value"), **more)
                return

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
