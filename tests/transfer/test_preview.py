"""The page that shows what an import would do. Today is Monday 2 March 2026."""

import pytest

from tests.support.clients import text_of
from tests.support.transfer import preview_of


def preview(visitor, file):
    return text_of(preview_of(visitor, file, "Home"))


def test_a_todos_date_is_in_words(visitor):
    said = preview(visitor, "title,due\nCall,2026-03-03 00:00\nPost,2027-01-05\n")
    assert "Due tomorrow, 00:00" in said and "Due Tue, 5 Jan 2027" in said


@pytest.mark.parametrize(
    ("file", "heading"),
    [
        ("title\nCall\n", "Spreadsheet"),
        ("BEGIN:VCALENDAR\nBEGIN:VTODO\nSUMMARY:Call\nEND:VTODO\nEND:VCALENDAR\n", "iCalendar"),
    ],
)
def test_it_names_the_format(visitor, file, heading):
    assert f"({heading}). Nothing has been saved yet. 1 to-do" in preview(visitor, file)


def test_a_tasks_title_is_shown_as_it_will_read(visitor):
    file = "TYPE,CONTENT,DATE,DATE_LANG\ntask,Save $date,every friday,en\n"
    assert "Save $date In Home Every Friday" in preview(visitor, file)
