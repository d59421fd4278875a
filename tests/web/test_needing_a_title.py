import pytest

from recurring.schedule.errors import NoTitle
from recurring.schedule.quick_add.any_language import read_line
from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.schedules import NEW_YORK, NOW

ONLY_WHEN = (
    *("tomorrow at 3pm", "3pm", "Friday", "in 2 hours", "tomorrow at 5", "tomorrow at 3pm."),
    *("daily", "weekdays at 9am", "3 times a week", "about every 10 days", "0 4 * * *"),
    *("remind me tomorrow at 3pm", "tomorrow at 3pm please", "tomorrow remind me 1 hour before"),
)
ONLY_JOINING = ("tomorrow at", "every day at", "and tomorrow", "for tomorrow", "to tomorrow at 3pm")
ONLY_MARKS = ("#Home", "+dairy", "#Home +dairy p1", "tomorrow #Home", "at #Home")


@pytest.mark.parametrize("text", ONLY_WHEN + ONLY_JOINING + ONLY_MARKS)
def test_a_line_that_does_not_say_what_to_do_is_refused(text):
    with pytest.raises(NoTitle):
        read_line(text, NEW_YORK, NOW, {"Home": 1})


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("IT tomorrow", "IT"),
        ("OR, tomorrow", "OR"),
        ("🎂 tomorrow", "🎂"),
        ("Check in tomorrow", "Check in"),
        *((each, each) for each in ("May", "1984", "24/7", "Black Friday", "Christmas", "#word")),
    ],
)
def test_a_short_title_is_still_a_title(text, title):
    assert read_line(text, NEW_YORK, NOW, {}).title == title


@on_sqlite
def test_the_text_is_kept_and_can_be_added_as_it_is(ada, visitor):
    refused = visitor.form("/", action="/add").send(text="tomorrow at 3pm")
    assert refused.status_code == 422 and "This needs a title" in text_of(refused)
    assert 'value="tomorrow at 3pm"' in refused.text and "readings" not in refused.text
    assert "needs a title" in ada.refusal("POST", "/quick-add", text="tomorrow at 3pm")
    assert ada.todos() == []
    visitor.form(refused, action="/add").send("Add as plain text instead")
    assert ada.titles() == ["tomorrow at 3pm"]


@on_sqlite
def test_it_is_no_error_while_the_line_is_being_typed(visitor):
    shown = visitor.post("/add/preview", text="tomorrow").text
    assert "This needs a title" in shown and 'class="error"' not in shown
