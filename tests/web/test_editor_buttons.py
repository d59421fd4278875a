"""The editor saves what was typed and does what its button says, with one message and one Undo."""

import pytest

from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite


@pytest.fixture
def milk(ada, visitor):
    """A to-do with an earlier change, which no Undo here should reach."""
    todo = ada.todo("Milk")
    visitor.post(f"{todo}/act", do="flag")
    return todo


@pytest.mark.parametrize(
    ("button", "state", "said"),
    [
        ("Done", "done", "Done Fri 27 Feb: “Milk”"),
        ("Save", "done", "Done Fri 27 Feb: “Milk”"),
        ("Skip", "skipped", "Skipped Fri 27 Feb: “Milk”"),
    ],
)
def test_the_day_it_was_done_goes_with_the_button(ada, visitor, milk, button, state, said):
    before = ada.get(milk)
    answer = visitor.form(milk, action=milk).send(button, closed_on="2026-02-27", back="/")
    assert said in text_of(answer)
    assert (ada.get(milk)["state"], ada.get(milk)["closed_at"][:10]) == (state, "2026-02-27")
    visitor.undo(answer)
    assert ada.get(milk) == before


@on_sqlite
@pytest.mark.parametrize("button", ["Tomorrow", "In an hour", "Did it yesterday"])
def test_a_button_that_contradicts_that_day_is_refused(ada, visitor, milk, button):
    before = ada.get(milk)
    answer = visitor.form(milk, action=milk).send(button, closed_on="2026-02-27", notes="Oat")
    assert answer.status_code == 422
    assert "Clear this day" in text_of(answer) and "Oat" in text_of(answer)
    assert ada.get(milk) == before


@on_sqlite
def test_the_next_repeat_counts_from_that_day(site, ada, visitor):
    task = ada.task("Fern", "5 days after done")
    site.at("2026-03-05T12:00Z")
    todo = ada.only_todo()
    visitor.form(todo, action=todo).send("Done", closed_on="2026-03-03")
    assert ada.get(task)["next_run_at"][:10] == "2026-03-08"


@on_sqlite
@pytest.mark.parametrize("button", ["Done", "Skip", "Tomorrow", "Next week", "In an hour"])
def test_typing_has_its_own_undo_when_the_button_finds_nothing_to_do(ada, visitor, milk, button):
    form = visitor.form(milk, action=milk)
    before = ada.patch(milk, state="done")
    answer = form.send(button, notes="Oat", back="/")
    assert "Saved: “Milk”. “Milk” is already done." in text_of(answer)
    visitor.undo(answer)
    assert ada.get(milk) == before


@on_sqlite
def test_a_new_repeat_is_said_along_with_the_button(visitor, milk):
    answer = visitor.form(milk, action=milk).send("Done", repeat="every friday", back="/")
    assert "Done: “Milk”. “Milk” now repeats: Every Friday" in text_of(answer)
