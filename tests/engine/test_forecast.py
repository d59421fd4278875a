"""Whatever names a coming date names what the engine will do."""

import re

import pytest

from tests.support.clients import text_of
from tests.support.site import instant


def upcoming(account):
    days = account.get("/upcoming")["items"]
    return [
        (day["day"][5:], each["title"]) for day in days for each in day["todos"] + day["expected"]
    ]


@pytest.mark.parametrize(
    ("schedule", "days_early", "listed"),
    [
        ("3 days after done starting march 4", 0, [("03-12", "2026-03-12")]),
        ("on march 5 at 9am", 0, [("03-12", "2026-03-05")]),
        ("every 14th", 14, [("03-14", "2026-03-14")]),
    ],
)
def test_a_task_paused_until_a_date(site, ada, schedule, days_early, listed):
    task = ada.task("$date", schedule, days_early=days_early, essential=True)
    ada.post(f"{task}/pause", until="2026-03-12")
    assert upcoming(ada) == listed
    site.tick("2026-03-12T00:00Z")
    assert ada.titles() == [title for _, title in listed]


def test_every_page_names_the_same_next_date_across_a_vacation(ada, visitor):
    task = ada.task("Lawn", "every friday at 9am")
    ada.patch("/me", away_from="2026-03-04", away_until="2026-03-15")
    for page in ("/tasks", task, f"{task}/edit", "/search?q=lawn"):
        assert re.search("Fri 20 Mar.*09:00|09:00.*Fri 20 Mar", visitor.read(page))
        assert "Fri 6 Mar" not in visitor.read(page)
    assert upcoming(ada)[0][0] == "03-20" and ada.next_run(task) == instant("2026-03-20T09:00Z")
    assert ada.post("/preview", text="Lawn every friday")["times"][0].startswith("2026-03-20")
    assert "left out" in ada.get(f"{task}/why?day=2026-03-06")["answer"]
    assert "20260306" not in visitor.get(ada.post("/feed")["url"]).text
    assert "Skipped the one for Fri 20 Mar" in text_of(visitor.post(f"{task}/skip"))


@pytest.mark.parametrize("touch", ["nothing", "pause", "edit", "restore"])
def test_a_long_vacation_keeps_both_rents(site, ada, touch):
    site.at("2026-04-27T12:00Z")
    task = ada.task("$month", "every 1st at 9am")
    ada.patch("/me", away_from="2026-04-28", away_until="2026-06-03")
    assert ada.get(f"{task}/why?day=2026-05-01")["answer"] == "It is still to come."
    site.at("2026-05-02T12:00Z")
    if touch == "pause":
        ada.post(f"{task}/pause"), ada.post(f"{task}/resume")
    elif touch == "edit":
        ada.patch(task, schedule="every 1st at 10am")
    elif touch == "restore":
        ada.delete(task), ada.post(f"{task}/restore")
    site.at("2026-06-04T12:00Z")
    assert ada.titles() == ["May", "June"]


def test_the_form_of_an_after_done_task_has_its_real_next_date(ada, visitor):
    task = ada.task(schedule="5 days after done")
    assert "counted from when you finish the one that is open" in visitor.read(f"{task}/edit")
    ada.patch(ada.only_todo(), state="done")
    form = visitor.form(f"{task}/edit", action=f"{task}/edit")
    assert "Sat 7 Mar" in visitor.read(f"{task}/edit")
    longer = visitor.client.post(f"{task}/preview", data={**form.values, "after": "8"})
    assert "Tue 10 Mar" in text_of(longer) and ada.next_run(task) == instant("2026-03-07T00:00Z")


def test_a_finished_tasks_form_opens_with_no_error(site, ada, visitor):
    task = ada.task(schedule="tomorrow")
    site.tick("2026-03-05T12:00Z")
    assert "nothing more to come" in visitor.read(f"{task}/edit")


def test_a_task_that_waits_promises_nothing_past_an_open_todo(site, ada):
    task = ada.task("$date", if_open="wait")
    assert upcoming(ada) == [("03-03", "2026-03-03")]
    site.tick("2026-03-03T04:00Z")
    assert upcoming(ada) == []
    assert "only if" in ada.get(f"{task}/why?day=2026-03-04")["answer"]


@pytest.mark.parametrize("missed", ["auto", "skip"])
@pytest.mark.parametrize("how", ["resumed", "back", "restarted", "woken"])
def test_a_whole_day_is_not_late_until_it_ends(site, ada, visitor, how, missed):
    task = ada.task("$date", "every monday starting march 16", missed=missed)
    site.at("2026-03-02T13:00Z" if how == "woken" else "2026-03-14T12:00Z")
    ada.patch("/me", away_until="2026-03-20" if how == "back" else None)
    if how == "resumed":
        ada.post(f"{task}/pause")
    if how != "restarted":
        assert site.tick("2026-03-16T00:00Z") == 0
    site.at("2026-03-16T11:00Z")
    ada.post(f"{task}/resume"), visitor.post("/settings/vacation/end")
    assert ada.titles() == ["2026-03-16"]


@pytest.mark.parametrize("viewer", ["America/New_York", "Pacific/Kiritimati"])
def test_a_pinned_whole_day_is_the_same_date_from_anywhere(site, viewer):
    ada = site.account(zone=viewer)
    task = ada.task("$weekday", "every wednesday", zone="Europe/Berlin")
    assert upcoming(ada)[0] == ("03-04", "Wednesday")
    assert "Wed 11 Mar" in site.visitor(ada).read(task)
    site.at("2026-03-05T12:00Z")
    assert [(todo["title"], todo["due"]) for todo in ada.todos()] == [("Wednesday", "2026-03-04")]


@pytest.mark.parametrize("pinned", [None, "Asia/Tokyo"])
def test_what_is_logged_keeps_its_day_through_travel(site, ada, visitor, pinned):
    hour = "11am" if pinned else "2am"
    task = ada.task(schedule=f"every wednesday at {hour}", zone=pinned, missed="skip")
    site.at("2026-03-08T12:00Z")
    ada.patch("/me", zone="America/Los_Angeles")
    assert "Wed 4 Mar, 02:00 Not added" in visitor.read(task)
    assert "was offline" in ada.get(f"{task}/why?day=2026-03-04")["answer"]


@pytest.mark.parametrize("zone", ["Pacific/Honolulu", "Asia/Tokyo"])
def test_cron_on_the_real_clock_carries_on_through_travel(site, ada, zone):
    ada.task(schedule="*/15 * * * *", missed="all")
    ada.patch("/me", zone=zone)
    assert ada.titles() == []
    assert [site.tick(f"2026-03-02T12:{minute}Z") for minute in (15, 30)] == [1, 1]


@pytest.mark.parametrize("page", ["/search?q=chore", "/done?state=missed", "/todos/1"])
def test_every_page_catches_up_with_the_clock_down(site, ada, visitor, page):
    ada.task(missed="all", if_open="replace")
    site.at("2026-03-04T09:00Z")
    assert "Chore 2026-03-03" in visitor.get(page).text
