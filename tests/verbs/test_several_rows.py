"""What a change to several rows costs in statements, and what its Undo costs."""

import re

import pytest

from recurring import clock
from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home
from tests.support.statements import growth, kinds_of

FEW, MANY = 2, 5
WAITING = ("2 days after done", "about every 3 days", "3 times a week")


class Costs(dict):
    """The statements of each action that is sent, and of its Undo."""

    def __init__(self, site, visitor):
        self.site, self.visitor = site, visitor

    def measure(self, name, path, **form):
        self[name] = self._send(path, form)
        undo = re.search(r'action="(/undo/\d+)"', self.visitor.get("/lists").text)[1]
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


@on_sqlite
def test_a_preview_costs_the_same_for_any_number_of_lines(site, ada, bob, visitor, costs_for):
    Home(ada, bob)
    lines = "Milk #Home @bob tomorrow\nBins every monday #Home @bob @me\nCall after lunch\nEggs\n"

    def act(costs, count):
        with site.statements() as seen:
            assert "Bins" in visitor.post("/add/preview", text=lines * count).text
        costs["preview"] = kinds_of(seen)

    assert not (grown := growth(*costs_for(act))), grown


@on_sqlite
@pytest.mark.parametrize("case", [*WAITING, "leader", "to come"])
def test_what_moves_a_next_run_costs_a_few_statements_for_each_task(ada, costs_for, case):
    """Each such task's next occurrence is worked out from its own to-dos and runs."""

    def act(costs, count):
        title = f"Of {count}"
        schedule = case if case in WAITING else "every day"
        ids = [ada.task(title, schedule).removeprefix("/tasks/") for _ in range(count)]
        picks = open_ids(ada, title)
        if case == "leader":
            for id in ids:
                ada.task("Follower", f"after task {id} is done")
        if case == "to come":
            tomorrow = (int(clock.now().timestamp()) // 86400 + 1) * 86400
            picks = [f"{id}@{tomorrow}" for id in ids]
        costs.measure("close", "/todos/act", do="close", pick=picks)

    few, many = costs_for(act)
    most = 20 if case == "to come" else 10
    for name in few:
        assert (many[name].total() - few[name].total()) / (MANY - FEW) <= most, growth(few, many)
