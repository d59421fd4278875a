"""An opened repeat says what a choice will do to the others. It is Monday 2 March."""

import pytest

from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite

pytestmark = on_sqlite


def offered(visitor, todo):
    buttons = visitor.form(todo, action=todo).buttons
    return [each.get("value") for each in buttons if each.get("name") == "later"]


@pytest.mark.parametrize(
    ("schedule", "more", "days"),
    [
        ("every day", {}, ["skip"]),
        ("every monday and thursday", {}, ["tomorrow", "skip"]),
        ("every day", {"if_open": "add"}, ["tomorrow", "next_week"]),
        ("every day", {"flagged": True}, ["tomorrow", "next_week"]),
        ("every monday", {}, ["tomorrow", "next_week"]),
    ],
)
def test_a_chore_is_not_offered_a_day_that_has_its_own(ada, visitor, schedule, more, days):
    ada.task("Dishes", schedule, **({"if_open": "auto"} | more))
    assert offered(visitor, ada.only_todo()) == ["hour", "evening", *days, "pick"]


def test_a_chore_that_is_left_for_tomorrow_does_not_pile_up(site, ada, visitor):
    ada.task("Dishes", "every day", if_open="auto")
    todo = ada.only_todo()
    answer = visitor.form(todo, action=todo).send("Skip it: tomorrow has its own", back="/")
    assert "Skipped" in text_of(answer)
    for day in ("2026-03-03", "2026-03-06"):
        site.at(f"{day}T12:00Z")
        site.tick()
        assert [each["due"] for each in ada.todos()] == [day]


@pytest.mark.parametrize("button", ["Save", "Done"])
@pytest.mark.parametrize(
    ("apply_to", "said"), [("this", "for this one only"), ("future", "for future ones too")]
)
def test_the_message_says_which_ones_were_changed(ada, visitor, button, apply_to, said):
    ada.task("Bins", "every monday")
    todo = ada.only_todo()
    form = visitor.form(todo, action=todo)
    assert said in text_of(form.send(button, back="/", tags="yard", apply_to=apply_to))
