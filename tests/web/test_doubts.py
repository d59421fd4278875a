"""A doubted line is saved only once a person has picked a reading. These forms use no scripts."""

import pytest

from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite

LINE = "Weekly review Friday 4pm"


def made_by(account):
    tasks = [(each["title"], each["schedule"]) for each in account.every("/tasks")]
    return tasks or [(each["title"], each["due"]) for each in account.todos()]


@on_sqlite
@pytest.mark.parametrize(
    ("choice", "made"),
    [
        ("Weekly review: Every Friday at 16:00", ("Weekly review", "every Friday at 16:00")),
        (
            "Weekly review: Once, on Friday 6 March 2026 at 16:00",
            ("Weekly review", "2026-03-06T16:00"),
        ),
        ("Add as plain text instead", (LINE, None)),
    ],
)
def test_nothing_is_saved_until_a_reading_is_picked(ada, visitor, choice, made):
    asked = visitor.form("/", action="/add").send(text=LINE)
    assert asked.status_code == 422 and made_by(ada) == []
    assert "“Weekly” sounds like a repeat, but this would happen only once." in text_of(asked)
    visitor.form(asked, action="/add").send(choice)
    assert made_by(ada) == [made]


@on_sqlite
@pytest.mark.parametrize("path", ["/preview", "/quick-add"])
def test_the_api_refuses_with_the_cause(ada, path):
    assert "sounds like a repeat" in ada.refusal("POST", path, text=LINE)
    assert made_by(ada) == []


@on_sqlite
def test_words_of_time_with_no_schedule_are_remarked_on(ada, visitor):
    assert "“Monday” stays in the title" in ada.post("/preview", text="Slides for Monday")["doubt"]
    assert ada.post("/preview", text="Black Friday list")["doubt"] is None
    shown = text_of(visitor.post("/add/preview", text="Slides for Monday"))
    assert "added as plain text, with no date" in shown
    assert "Slides: Once, on Monday 2 March 2026" in shown
