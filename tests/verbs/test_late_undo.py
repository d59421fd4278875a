"""Undo after other changes, or after the clock has moved on."""

import pytest

from tests.support.clients import text_of


def reschedule(visitor, task, schedule):
    return visitor.form(f"{task}/edit", action=f"{task}/edit").send(kind="text", schedule=schedule)


def test_a_pause_that_was_given_an_end_since_stands(site, ada, visitor):
    task = ada.task()
    paused = visitor.post(f"{task}/pause")
    visitor.post(f"{task}/pause", until="2026-03-05")
    assert "has been changed since" in text_of(visitor.undo(paused))
    site.tick("2026-03-05T12:00Z")
    assert ada.titles() == ["Chore 2026-03-05"]


@pytest.mark.parametrize("meanwhile", [{}, {"away_from": "2026-08-01", "away_until": "2026-08-09"}])
@pytest.mark.parametrize(("old", "new"), [("1pm", "9pm"), ("7pm", "1pm"), ("12:30", "1pm")])
def test_a_new_time_of_day_neither_loses_nor_doubles_the_rent(
    site, ada, visitor, old, new, meanwhile
):
    task = ada.task("Rent", f"every 2nd at {old}")
    edited = reschedule(visitor, task, f"every 2nd at {new}")
    site.tick("2026-03-02T14:00Z")
    if meanwhile:
        ada.patch("/me", **meanwhile)
    visitor.undo(edited)
    site.tick("2026-03-02T23:00Z")
    assert ada.titles("all") == ["Rent"]


def test_a_vacation_gives_back_the_chore_that_it_dropped(site, ada, visitor):
    ada.task("Dishes", "every day at 1pm")
    saved = visitor.post("/settings/vacation", away_until="2026-03-09")
    site.tick("2026-03-02T14:00Z")
    visitor.undo(saved)
    assert ada.titles() == ["Dishes"]


def test_reopening_says_that_a_taken_successor_is_kept(ada, visitor):
    task = ada.task("Plants", "3 days after done")
    done = visitor.post(f"{ada.only_todo()}/act", do="done")
    ada.post(f"{task}/take", scheduled_for="2026-03-05T00:00Z")
    assert "The next “Plants” is kept" in text_of(visitor.undo(done))


def test_a_skip_that_is_taken_back_after_a_rename_has_the_new_name(site, ada):
    task = ada.task("Old")
    ada.post(f"{task}/skip"), ada.patch(task, title="New"), ada.post(f"{task}/unskip")
    assert ada.todos("all") == []
    site.tick("2026-03-03T04:00Z")
    assert ada.titles() == ["New"]


def test_an_old_address_serves_undo_for_a_day_and_is_never_shown(site, ada):
    task = ada.automation("https://example.com/hook/Zq9", action={"method": "POST", "body": "Zq9"})
    ada.patch(task, action={"type": "http", "url": "https://example.org/", "body": ""})
    assert "example.com" in str(ada.every(f"{task}/activity"))
    assert "Zq9" not in str(ada.every(f"{task}/activity"))
    assert "Zq9" in str(site.sql("SELECT * FROM edits"))
    site.upkeep("2026-03-03T12:01Z")
    assert "Zq9" not in str(site.sql("SELECT * FROM edits"))


def test_undoing_a_schedule_leaves_alone_what_an_earlier_one_left_behind(ada, visitor):
    task = ada.task("Job", "every tuesday at 6pm", days_early=2)
    ada.patch(task, schedule="every 28th")
    form = visitor.form(f"{task}/edit", f"{task}/edit")
    visitor.undo(form.send(kind="text", schedule="10 days after done at 3pm"))
    assert [todo["due"] for todo in ada.todos()] == ["2026-03-03T18:00"]


@pytest.mark.parametrize(
    ("first", "second", "third"),
    [
        ("every day at 7am", "every 28th", "10 days after done at 3pm"),
        ("every day", "every 28th at 9am", "every 17 hours"),
    ],
)
def test_a_to_do_that_outlasts_its_schedule_stays_timed_or_whole(
    ada, visitor, first, second, third
):
    task = ada.task("Job $time", first, days_early=2)
    ada.patch(task, schedule=second)
    before = [(each["title"], each["due"]) for each in ada.todos()]
    form = visitor.form(f"{task}/edit", action=f"{task}/edit")
    visitor.undo(form.send(kind="text", schedule=third, zone="Pacific/Honolulu"))
    assert [(each["title"], each["due"]) for each in ada.todos()] == before != []
    ada.patch("/me", zone="Asia/Tokyo")
    assert [(each["title"], each["due"]) for each in ada.todos()][: len(before)] == before
