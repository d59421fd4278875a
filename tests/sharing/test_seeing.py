"""The activity, the chart and the board."""

import csv
import re

from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home


def test_a_month_end_close_shows_who_ticked_each_step_and_what_was_changed_later(
    site, ada, bob, home
):
    steps = [{"text": each} for each in ("Bank", "=Payroll", "VAT")]
    todo = home.todo("=Close", checklist=steps, due="2026-03-02")
    for account, step, hour in ((ada, "Bank", 13), (bob, "=Payroll", 14)):
        site.at(f"2026-03-02T{hour}:00Z")
        account.post(f"{todo}/tick", text=step)
    visitor = site.visitor(ada)
    assert "Bank ada, today 13:00 =Payroll bob, today 14:00 VAT" in text_of(visitor.opened("/"))
    assert "1 item on the checklist was not checked off" in text_of(
        visitor.post(f"{todo}/act", do="done")
    )
    site.at("2026-03-04T09:00Z")
    bob.patch(todo, title="February", closed_on="2026-03-01")
    rows = list(csv.reader(visitor.get(f"{home.url}/activity.csv").text.splitlines()))
    assert (rows[1][0][16:].count(":"), rows[1][-1]) == (1, "UTC")
    assert [(when[:16], *rest[:2], rest[4]) for when, *rest in rows[1:6]] == [
        (
            "2026-03-04 09:00",
            "bob",
            "changed when it was closed from 2026-03-02 14:00 to 2026-03-01 14:00",
            "February",
        ),
        ("2026-03-04 09:00", "bob", "renamed it from “=Close” to “February”", "February"),
        ("2026-03-02 14:00", "ada", "marked it done, with 1 item unchecked", "'=Close"),
        ("2026-03-02 14:00", "bob", "checked off “=Payroll”", "'=Close"),
        ("2026-03-02 13:00", "ada", "checked off “Bank”", "'=Close"),
    ]
    assert [row[1:3] for row in rows[-2:]] == [["ada", "added Mia"], ["bob", "joined"]]


@on_sqlite
def test_the_chart_counts_what_is_ticked_for_a_child_as_theirs(site, ada, bob, home):
    for who, closer in (("Mia", ada), ("Mia", bob), ("ada", bob)):
        closer.patch(home.todo(who=who), state="done")
    assert "To-dos done 7 days 30 days 365 days Mia 2 bob 1 ada 0" in site.visitor(bob).read(
        f"{home.url}/activity"
    )


@on_sqlite
def test_the_board_has_a_column_for_each_person(site, ada, home):
    home.task("Bins", "every day at 7pm", "bob")
    ada.patch(home.todo("Cat", "Mia"), state="done")
    home.todo("Milk")
    home.todo("Next week", "ada", due="2026-03-09")
    assert (
        "ada Nothing today. Bo bob 0 of 1 Bins 19:00 Mi Mia 1 of 1 Cat checked off by ada, 12:00 "
        "Anyone 0 of 1 Milk"
    ) in site.visitor(ada).read(f"{home.url}/board")


@on_sqlite
def test_the_activity_tells_two_accounts_of_one_name_apart(site, ada, home):
    (other := site.account("other")).patch("/me", name="ada")
    home.admit(other)
    other.patch(home.todo(), state="done")
    other.delete(f"{home.url}/members/{home.members['ada 2']}")
    assert [(each["by"], *each["said"]) for each in ada.every(f"{home.url}/activity")[:4]] == [
        ("ada 2", "left"),
        ("ada 2", "marked it done"),
        ("ada", "added it"),
        ("ada 2", "joined"),
    ]


def test_the_activity_has_what_is_done_to_an_occurrence_before_it_arrives(site, ada, bob, home):
    task, visitor = home.task("Payroll", turns="ada"), site.visitor(bob)
    visitor.form(f"{task}/at/1772524800", button="Save").send(
        "Save", title="Wages", due_date="2026-03-05", assignee_id=home.members["Mia"]
    )
    visitor.post(f"{task}/at/1772611200/act", do="done")
    visitor.form(f"{task}/at/1772697600", button="Save").send("Save", list_id="", title="Mine")
    assert [(n["title"], *n["said"]) for n in ada.every(f"{home.url}/activity")[:3]] == [
        ("Payroll", "moved it out of this list"),
        ("Payroll", "marked it done"),
        (
            "Wages",
            "moved it from 3 Mar 2026 at 08:00 to 5 Mar 2026 at 08:00",
            "assigned it to Mia",
            "renamed it from “Payroll” to “Wages”",
        ),
    ]


@on_sqlite
def test_the_board_counts_what_it_has_no_room_for(site, ada, visitor):
    ada.imports("\n".join(["title,list,who", *(f"Job {n},Jobs,Mia" for n in range(230))]))
    visitor.post("/todos/act", do="done", pick=[str(n["id"]) for n in ada.todos()[:120]])
    assert "120 of 230" in visitor.read(f"/lists/{ada.todos()[0]['list_id']}/board")


def test_the_tasks_filter_tells_a_shared_list_from_a_private_one(site, ada, bob):
    bob.post("/lists", name="Home")
    Home(ada, bob)
    bob.task()
    links = re.findall(r'href="/tasks\?list=\d+">(.*?)</a>', site.visitor(bob).get("/tasks").text)
    assert [("Home" in each, "Shared" in each) for each in links] == [(True, False), (True, True)]


@on_sqlite
def test_the_activity_page_is_short_and_goes_by_day(site, ada):
    home = Home(ada)
    for number in range(30):
        home.todo(f"Item {number}")
    site.at("2026-03-03T12:00Z")
    home.todo("Latest")
    visitor = site.visitor(ada)
    first = visitor.read(f"{home.url}/activity")
    assert "Today Latest ada added it. 12:00 Yesterday Item 29" in first
    assert "Item 5" not in first
    assert "Item 5" in visitor.read(f"{home.url}/activity?page=2")
