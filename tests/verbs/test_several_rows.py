"""What a change to several rows costs in statements, and what its Undo costs."""

import re
from datetime import timedelta

import pytest

from recurring import clock
from recurring.tasks import allowance, output
from recurring.verbs import taken
from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home
from tests.support.site import instant
from tests.support.statements import growth, kinds_of

FEW, MANY = 2, 5
EVERYONES = "?who=everyone"
WAITING = ("2 days after done", "about every 3 days", "3 times a week")


class Costs(dict):
    """The statements of each action that is sent, and of its Undo."""

    def __init__(self, site, visitor):
        self.site, self.visitor = site, visitor

    def measure(self, name, path, undone_after=None, **form):
        self[name] = self._send(path, form)
        undo = re.search(r'action="(/undo/\d+)"', self.visitor.get("/lists").text)[1]
        if undone_after:
            self.site.tick(clock.now() + undone_after)
            self.visitor.get("/")
        self[f"Undo {name}"] = self._send(undo, {})
        assert "Undone." in self.visitor.read("/lists")

    def _send(self, path, form):
        form["csrf_token"] = self.visitor.csrf_token()
        with self.site.statements() as seen:
            answer = self.visitor.client.post(path, data=form)
        assert answer.status_code == 303, answer.text
        return kinds_of(seen)


@pytest.fixture
def costs_for(site, ada, bob, visitor):
    """Runs `act(costs, count)` for few rows and for many, and returns the two costs."""
    site.stop_the_clock()

    def compare(act):
        few, many = Costs(site, visitor), Costs(site, visitor)
        act(few, FEW)
        act(many, MANY)
        return few, many

    return compare


def open_ids(ada, title):
    return [each["id"] for each in ada.todos() if each["title"] == title]


@on_sqlite
def test_the_selection_bar_costs_the_same_for_any_number_of_rows(ada, bob, costs_for):
    home = Home(ada, bob)

    def act(costs, count):
        title = f"Of {count}"
        for number in range(count):
            Home(ada, bob, name=f"List {count} {number}").todo(title, "ada", due="2026-03-01")
            home.task(title, "every day", "ada bob")
        for do in ("close", "skip", "tomorrow", "delete"):
            costs.measure(do, "/todos/act", do=do, pick=open_ids(ada, title))

    assert not (grown := growth(*costs_for(act))), grown


@on_sqlite
def test_moving_all_to_today_costs_the_same_for_any_number_of_tasks(ada, costs_for):
    def act(costs, count):
        for schedule in ("every day", *WAITING) * count:
            ada.task(f"Of {count}", schedule)
        for id in open_ids(ada, f"Of {count}"):
            ada.patch(f"/todos/{id}", due="2026-03-01")
        costs.measure("overdue", "/todos/overdue")
        costs.measure("tomorrow", "/todos/act", do="tomorrow", pick=open_ids(ada, f"Of {count}"))

    assert not (grown := growth(*costs_for(act))), grown


@on_sqlite
def test_adding_costs_the_same_for_any_number_of_todos(ada, bob, costs_for):
    home = Home(ada, bob)

    def act(costs, count):
        titles = [f"Thing {letter}" for letter in "abcde"[:count]]
        for title in titles:
            home.todo(title, state="done")
        costs.measure("again", f"{home.url}/again", title=titles)
        lines = "Milk #Home @bob tomorrow at 5pm\n[x] Eggs +dairy\nBread\n" * count
        costs.measure("paste", "/add", text=lines)

    assert not (grown := growth(*costs_for(act))), grown


def test_a_paste_keeps_the_order_of_its_lines(ada):
    home = Home(ada, names=["Mia"])
    lines = "Tea\n[x] Eggs\nMilk #Home @Mia tomorrow at 5pm\nBins every day\nJam !\nBread"
    ada.post("/quick-add", text=lines)
    made = [(each["title"], each["state"], each["due"]) for each in ada.todos("all")]
    assert made == [
        ("Tea", "open", None),
        ("Eggs", "done", None),
        ("Milk", "open", "2026-03-03T17:00"),
        ("Bins", "open", "2026-03-02"),
        ("Jam", "open", None),
        ("Bread", "open", None),
    ]
    assert home.names(ada.todos()) == "- Mia - - -"
    assert [each["title"] for each in ada.todos() if each["flagged"]] == ["Jam"]


def test_pasted_tasks_make_their_todos_in_the_order_of_the_lines(ada):
    lines = "Mop every day\nFern 2 days after done\nPills every tuesday 3 days early"
    ada.post("/quick-add", text=lines)
    assert [each["title"] for each in ada.todos()] == ["Mop", "Fern", "Pills"]


@on_sqlite
def test_a_preview_costs_the_same_for_any_number_of_lines(site, ada, bob, visitor, costs_for):
    Home(ada, bob)
    lines = (
        "Milk #Home @bob tomorrow\nBins every monday #Home @bob then @me\nCall after lunch\nEggs\n"
    )

    def act(costs, count):
        with site.statements() as seen:
            assert "Bins" in visitor.post("/add/preview", text=lines * count).text
        costs["preview"] = kinds_of(seen)

    assert not (grown := growth(*costs_for(act))), grown


def pick_of(expected):
    return f"{expected['task_id']}@{instant(expected['at']).timestamp():.0f}"


def ids_of_new(ada, title, schedules):
    return [ada.task(title, each).removeprefix("/tasks/") for each in schedules]


@on_sqlite
@pytest.mark.parametrize("case", [*WAITING, "2 days after done, 5 times", "leader"])
def test_closing_costs_the_same_for_any_number_of_next_runs(ada, costs_for, case):
    def act(costs, count):
        title = f"Of {count}"
        for id in ids_of_new(ada, title, ["every day" if case == "leader" else case] * count):
            if case == "leader":
                ada.task("Follower", f"after task {id} is done")
        for do in ("close", "skip"):
            costs.measure(do, "/todos/act", do=do, pick=open_ids(ada, title))

    assert not (grown := growth(*costs_for(act))), grown


@on_sqlite
@pytest.mark.parametrize("case", ["1 day after done", "7 times a week", "replace", "wait"])
def test_undo_costs_the_same_however_many_todos_have_come_since(site, ada, bob, costs_for, case):
    home = Home(ada, bob)
    has_followers = case in ("replace", "wait")

    def act(costs, count):
        title = f"Of {count}"
        for _ in range(count):
            schedule = "every day" if has_followers else case
            id = home.task(title, schedule, "ada bob", turn_by="week").removeprefix("/tasks/")
            if has_followers:
                home.task("Follower", f"after task {id} is done", "ada bob", if_open=case)
        # The followers then have an open to-do, to replace or to wait for.
        costs.visitor.post("/todos/act", do="close", pick=open_ids(ada, title))
        site.tick(clock.now() + timedelta(days=1))
        before = ada.todos()
        picks = open_ids(ada, title)
        assert len(picks) == count
        costs.measure("close", "/todos/act", timedelta(hours=20), do="close", pick=picks)
        title = "Follower" if has_followers else title
        assert open_ids(ada, title) == [each["id"] for each in before if each["title"] == title]

    assert not (grown := growth(*costs_for(act))), grown


def test_undo_takes_no_reopened_todo_for_the_successor_of_another(site, ada, visitor):
    task = ada.task("Fern", "every day", if_open="add")
    site.tick(clock.now() + timedelta(days=1))
    ada.patch(task, schedule="2 days after done")
    ids = open_ids(ada, "Fern")
    assert len(ids) == 2
    Costs(site, visitor).measure("close", "/todos/act", do="close", pick=ids)
    assert open_ids(ada, "Fern") == ids


def test_tasks_that_are_closed_together_each_count_from_their_own_todos(site, ada, visitor):
    site.stop_the_clock()
    tasks = []
    for schedule in ("2 days after done, 1 times", "5 days after done, 2 times", *WAITING):
        tasks.append(ada.task("Together", schedule))
        site.at(clock.now() + timedelta(minutes=1))

    def next_days():
        return [each and each.day for each in map(ada.next_run, tasks)]

    site.tick("2026-03-04T12:00Z")
    visitor.post("/todos/act", do="close", pick=open_ids(ada, "Together"))
    assert next_days() == [None, 9, 6, 6, 5]
    # One that is skipped ahead of its time counts from that time.
    visitor.post("/todos/act", do="skip", pick=[pick_of(each) for each in ada.expected()])
    assert next_days() == [None, None, 8, 8, 6]


@on_sqlite
def test_followers_cost_the_same_when_each_has_an_older_trigger(site, ada, costs_for):
    def act(costs, count):
        title = f"Of {count}"
        for id in ids_of_new(ada, title, ["every 3 days"] * count):
            ada.task("Follower", f"after task {id} is done")
        for id in open_ids(ada, title):
            ada.patch(f"/todos/{id}", state="done")
        site.tick(clock.now() + timedelta(days=3))
        costs.visitor.get("/")
        costs.measure("close", "/todos/act", do="close", pick=open_ids(ada, title))

    assert not (grown := growth(*costs_for(act))), grown


@on_sqlite
def test_what_is_to_come_costs_the_same_for_any_number_of_rows(ada, bob, costs_for):
    home = Home(ada, bob)

    def act(costs, count):
        title = f"Of {count}"
        for _ in range(count):
            home.task(title, "every day", "ada bob")
            ada.task(title, "2 days after done")
        for id in open_ids(ada, title):
            ada.patch(f"/todos/{id}", state="done")
        picks = [pick_of(each) for each in ada.expected(EVERYONES) if each["title"] == title]
        for do in ("close", "skip"):
            costs.measure(do, "/todos/act", do=do, pick=picks)

    assert not (grown := growth(*costs_for(act))), grown


def test_rows_that_are_taken_together_keep_the_turns_that_were_shown(ada, bob, visitor):
    home = Home(ada, bob, names=["Mia"])
    home.task("Bins", "every day", "ada bob Mia")
    coming = ada.expected(EVERYONES)[:6]
    picked = [coming[3], coming[0], coming[1]]
    visitor.post("/todos/act", do="flag", pick=[*map(pick_of, picked), pick_of(coming[0])])
    assert home.names([each for each in ada.todos() if each["flagged"]]) == "bob bob Mia"
    assert ada.expected(EVERYONES)[:3] == [coming[2], coming[4], coming[5]]


def test_a_selection_cannot_take_more_ahead_than_one_task_may_have(ada, visitor, monkeypatch):
    monkeypatch.setattr(taken, "TAKEN_LIMIT", 2)
    ada.task("Bins", "every day")
    picks = [pick_of(each) for each in ada.expected()]
    assert "Only 2 upcoming" in text_of(visitor.post("/todos/act", do="flag", pick=picks[:3]))
    assert len(ada.todos()) == 1
    visitor.post("/todos/act", do="flag", pick=picks[:2])
    assert len(ada.todos()) == 3


@pytest.mark.parametrize(
    ("module", "limit"),
    [(allowance, "TASK_LIMIT"), (output, "DAILY_TODOS")],
    ids=["tasks", "todos"],
)
def test_a_paste_is_refused_at_the_line_that_passes_a_limit(ada, monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 3)
    ada.task()
    said = ada.refusal("POST", "/quick-add", text="Bins every day\n" * 4)
    assert "Line 3: " in said and len(ada.every("/tasks")) == 1


@on_sqlite
def test_a_vacation_costs_the_same_for_any_number_of_tasks(ada, costs_for):
    def act(costs, count):
        for schedule in ("every day", "every monday", *WAITING) * count:
            ada.task(f"Of {count}", schedule)
        for id in open_ids(ada, f"Of {count}"):
            ada.patch(f"/todos/{id}", state="done")
        ids_of_new(ada, "Left open", WAITING * count)
        costs.measure("plan", "/settings/vacation", away_from="2026-03-03", away_until="2026-03-20")

    assert not (grown := growth(*costs_for(act))), grown


@on_sqlite
def test_a_pasted_task_costs_only_its_insert(ada, costs_for):
    def act(costs, count):
        lines = "".join(f"Thing {schedule}\n" for schedule in ("every day", *WAITING))
        costs.measure("paste", "/add", text=lines * count)

    few, many = costs_for(act)
    more = [*(many["paste"] - few["paste"]).elements()]
    assert [each[:17] for each in more] == ["INSERT INTO tasks"] * 4 * (MANY - FEW)
