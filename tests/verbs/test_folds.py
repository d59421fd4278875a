import html
import re

import pytest


@pytest.fixture
def vitamins(site, ada):
    task = ada.task("Vitamins $date", missed="all")
    site.tick("2026-03-06T04:00Z")
    return task


def today(account):
    return [(row["todo"]["title"][-2:], row["older"]) for row in account.every("/today")]


def opened(visitor, page="/"):
    """The editor that the first row leads to."""
    link = html.unescape(
        re.search(r'class="body" href="(/todos/[^"]+)"', visitor.get(page).text)[1]
    )
    return visitor.form(link, action=link.partition("?")[0])


def test_done_all_on_a_lists_page_leaves_the_repeats_in_another(ada, visitor, vitamins):
    home = ada.post("/lists", name="Home")["id"]
    for todo in ada.todos()[2:]:
        ada.patch(f"/todos/{todo['id']}", list_id=home)
    visitor.form(visitor.opened(f"/lists/{home}"), button="Done all 2").send()
    assert today(ada) == [("04", 1)]


def test_a_stale_row_closes_only_what_it_showed(site, ada, visitor, vitamins):
    oldest = f"/todos/{ada.todos()[0]['id']}"
    ada.patch(oldest, state="done")
    stale = visitor.form(visitor.opened("/"), button="Done all 3")
    ada.patch(oldest, state="open")
    site.tick("2026-03-07T04:00Z")
    stale.send()
    assert ada.titles() == ["Vitamins 2026-03-03", "Vitamins 2026-03-07"]


@pytest.mark.parametrize("button", ["A day", "Tomorrow", "Next week", "Skip"])
def test_the_whole_row_leaves_today_and_comes_back_with_one_undo(ada, visitor, vitamins, button):
    answer = opened(visitor).send(button)
    assert today(ada) == []
    visitor.undo(answer)
    assert today(ada) == [("06", 3)]


def test_the_latest_occurrence_stands_for_the_fold_even_if_it_was_taken_first(site, ada):
    task = ada.task("$date", missed="all")
    ada.post(f"{task}/take", scheduled_for="2026-03-05T04:00Z")
    site.tick("2026-03-05T04:00Z")
    assert today(ada) == [("05", 2)]


def test_snoozing_never_brings_a_todo_forward(ada, visitor):
    todo = ada.todo(due="2026-03-23")
    before = ada.get(todo)
    visitor.post(f"{todo}/act", do="snooze")
    assert ada.patch(todo, shows_on="2026-03-10") == before
    assert ada.patch(todo, shows_on="2026-03-30")["shows_on"] == "2026-03-30"
    assert ada.patch(todo, shows_on="2026-03-10") == before


def test_a_snoozed_early_todo_keeps_its_day_in_upcoming(ada, visitor):
    ada.task("Rent", "every 10th", days_early=14)
    visitor.post(f"{ada.only_todo()}/act", do="snooze")
    days = [day["day"] for day in ada.get("/upcoming")["items"] if day["todos"]]
    assert (today(ada), days) == ([], ["2026-03-10"])


@pytest.mark.parametrize("is_next_taken", [False, True])
def test_undo_of_done_all_says_that_a_next_is_kept_only_if_one_is(ada, visitor, is_next_taken):
    task = ada.task("Fern", "3 days after done")
    ada.post(f"{task}/run")
    done = visitor.form(visitor.opened("/"), button="Done all 2").send()
    if is_next_taken:
        ada.post(f"{task}/take", scheduled_for=ada.get(task)["next_run_at"])
    said = visitor.undo(done).text
    assert ("is kept" in said, len(ada.todos())) == (is_next_taken, 2 + is_next_taken)
