"""The limit on what an account's tasks would write in a day."""

from collections import Counter
from itertools import islice

import pytest

from recurring.schedule import Place, most_in_a_day, read, zone_named
from recurring.tasks import allowance
from tests.support.clients import text_of
from tests.support.dav import Dav
from tests.support.sharing import Home
from tests.support.site import START, instant

MINUTELY, TOO_MANY, TOO_MUCH = "* * * * *", "20,000 to-dos", "50 MB"


def fill_up(account, **more):
    """18,720 a day, which leaves no room for another like them."""
    return [account.task("Often", MINUTELY, **more) for _ in range(13)]


@pytest.mark.parametrize(
    ("text", "most"),
    [
        (MINUTELY, 1440),
        ("* * 25 12 *", 1440),
        ("every 7 minutes", 206),
        ("every minute for 3 times", 3),
        ("every day at 7:30am and 7pm", 2),
        ("every 30 hours", 1),
        ("tomorrow at 9am", 1),
        ("0-29 * * * 1; 30-59 * * * 2", 720),
        ("0-29 * * 5 *; 20-59 * * 6 *", 960),
        ("0-29 * 13 * *; 20-39 * * * 5", 960),
        ("RRULE:FREQ=YEARLY;BYYEARDAY=100;BYHOUR=1,2,3;BYMINUTE=0,30", 6),
    ],
)
def test_a_schedule_counts_its_busiest_day(text, most):
    place, now = Place(zone_named("UTC")), instant(START)
    schedule = read(text, place, now)
    coming = islice(schedule.after(now, place), 30_000)
    assert most_in_a_day(schedule) == most == max(Counter(n.wall.date() for n in coming).values())


def test_the_last_todo_fits_and_the_next_does_not(ada):
    fill_up(ada)
    ada.task(schedule="* 0-20 * * *"), ada.task(schedule="0-19 9 * * *")
    assert TOO_MANY in ada.refusal("POST", "/tasks", title="One more", schedule="yearly")
    assert len(ada.every("/tasks")) == 15


def test_text_is_judged_in_bytes_with_its_placeholders_filled(ada):
    for notes in ("$date " * 3333, "é" * 20_000):
        assert TOO_MUCH in ada.refusal("POST", "/tasks", title="A", schedule=MINUTELY, notes=notes)
    task = ada.task("A", MINUTELY, notes="e" * 20_000)
    assert TOO_MUCH in ada.refusal("PATCH", task, checklist=["e" * 500] * 40)
    assert ada.get(task)["checklist"] == []


def test_no_road_makes_one_too_many(ada, visitor):
    rare, todo = ada.task(schedule="yearly"), ada.todo()
    fill_up(ada)
    before = ada.every("/tasks")
    sheet, rule = f"title,schedule\nMore,{MINUTELY}", "RRULE:FREQ=MINUTELY"
    answers = [
        ada.send("PATCH", rare, schedule=MINUTELY).json["message"],
        text_of(visitor.post("/tasks/new", title="More", schedule=MINUTELY)),
        text_of(visitor.post("/add", text="More every minute")),
        text_of(visitor.post(todo, title="More", repeat="every minute")),
        ada.upload(sheet).json["message"],
        ada.upload(sheet, dry_run=True).json["message"],
        Dav(ada).add("SUMMARY:More", "DUE:20260303T090000", rule)["DESCRIPTION"],
    ]
    assert [TOO_MANY in each for each in answers] == [True] * len(answers)
    assert ada.every("/tasks") == before


@pytest.mark.parametrize(("away", "back"), [("pause", "resume"), ("delete", "restore")])
def test_a_task_comes_back_only_if_there_is_still_room(ada, visitor, away, back):
    task = fill_up(ada)[0]
    gone = visitor.post(f"{task}/{away}")
    other = ada.task(schedule=MINUTELY)
    assert TOO_MANY in ada.refusal("POST", f"{task}/{back}")
    assert TOO_MANY in text_of(visitor.undo(gone))
    ada.delete(other)
    assert ada.post(f"{task}/{back}")["state"] == "active"


def test_a_pause_that_ends_by_itself_makes_no_room(ada):
    first, second, *_ = fill_up(ada)
    ada.post(f"{first}/pause", until="2026-04-01")
    assert TOO_MANY in ada.refusal("POST", "/tasks", title="More", schedule=MINUTELY)
    ada.post(f"{second}/pause")
    ada.task(schedule=MINUTELY)
    assert TOO_MANY in ada.refusal("POST", f"{second}/pause", until="2026-04-01")


def test_an_automation_counts_only_once_it_adds_todos(ada):
    fill_up(ada)
    task = ada.automation("http://127.0.0.1:9/", MINUTELY)
    assert TOO_MANY in ada.refusal("PATCH", task, action={"type": "todo"})


def test_a_shared_list_counts_towards_its_owner(site, ada, monkeypatch):
    bob = site.account("bob")
    home, his = Home(ada, bob), Home(bob, ada, name="His")
    moved = fill_up(bob, list_id=home.id)[0]
    assert TOO_MANY in ada.refusal("POST", "/tasks", title="Mine", schedule=MINUTELY)
    own = bob.task(schedule=MINUTELY)
    assert TOO_MANY in bob.refusal("PATCH", own, list_id=home.id)
    bob.patch(own, list_id=his.id)
    handing = ("PATCH", f"{his.url}/members/{his.members['ada']}")
    assert TOO_MANY in bob.refusal(*handing, owner=True)
    ada.patch(moved, list_id=None)
    ada.post(f"{moved}/pause")
    monkeypatch.setattr(allowance, "TASK_LIMIT", 13)
    assert "13 schedules" in bob.refusal(*handing, owner=True)
    monkeypatch.undo()
    bob.call(*handing, owner=True)


def test_an_account_that_was_already_over_can_do_all_but_grow(site, ada):
    home = ada.post("/lists", name="Home")["id"]
    first, second, third, *_ = [ada.task(list_id=home) for _ in range(20)]
    site.sql(f"UPDATE tasks SET schedule = '{MINUTELY}', daily_todos = NULL, daily_bytes = NULL")
    assert TOO_MANY in ada.refusal("POST", "/tasks", title="One more", schedule="yearly")
    ada.patch(first, title="A longer title than it had", schedule="*/2 * * * *")
    assert TOO_MANY in ada.refusal("PATCH", first, schedule=MINUTELY)
    ada.post(f"{second}/pause"), ada.delete(third), ada.patch("/me", zone="Asia/Tokyo")
    ada.post(f"/lists/{home}/members", name="Kim"), ada.delete(f"/lists/{home}")
    admin = site.visitor(site.account("root", admin=True))
    for change in ("disable", "enable"):
        admin.post(f"/admin/accounts/{ada.id}/{change}")
        is_on = change == "enable"
        assert site.sql("SELECT count(*) FROM tasks WHERE wake_at IS NOT NULL") == [(18 * is_on,)]
