"""What the pages of a task say when its schedule bends. Today is Monday 2 March 2026."""

import pytest

from tests.support.fixtures import on_sqlite

pytestmark = on_sqlite
RANGE = "between the 1st and the 5th of every month"


@pytest.mark.parametrize("schedule", ["every 2 to 3 months", "3 times a week"])
def test_a_flexible_task_offers_no_second_todo_while_one_is_open(ada, visitor, schedule):
    task = ada.task("Chore", schedule)
    page = visitor.read(task)
    assert "Next Ready now" in page and "Add now" not in page
    ada.patch(ada.only_todo(), state="done")
    page = visitor.read(task)
    assert "Next Ready now" not in page and "Add now" in page


def test_a_quotas_form_does_not_say_that_it_counts_from_the_tick(ada, visitor):
    page = visitor.read(ada.task("Gym", "3 times a week") + "/edit")
    assert "comes back until you’ve done 3" in page


def test_the_preview_of_a_range_that_has_begun_says_when_it_is_due(visitor):
    page = visitor.post("/add/preview", text=f"Rent {RANGE}").text
    assert ", due Thu 5 Mar" in page
    assert page.count("due within 4 days") == 1


def test_a_saved_range_is_described_with_its_length(ada, visitor):
    task = ada.task("Rent", RANGE)
    for path in (task, "/tasks"):
        assert "Every month on the 1st, due within 4 days" in visitor.read(path)
