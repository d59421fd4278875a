import icalendar
import pytest

from recurring.invalid import Invalid
from recurring.transfer.formats.ical.pieces import in_pieces, parsed

TODO = ["BEGIN:VTODO", "SUMMARY:Call ", " back  ", "END:VTODO"]


def calendar(*lines):
    return ["BEGIN:VCALENDAR", *lines, "END:VCALENDAR"]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_each_todo_has_its_line_and_its_calendar(end):
    pieces = in_pieces(
        end.join(calendar(*TODO, "BEGIN:VEVENT", "END:VEVENT") + calendar(*TODO)).encode()
    )
    text = "BEGIN:VTODO\nSUMMARY:Call \n back\nEND:VTODO\n"
    assert list(pieces.todos) == [(text.encode(), 2, 1), (text.encode(), 10, 2)]
    assert (len(pieces.events), len(pieces.calendars)) == (1, 2)


def test_a_fault_outside_the_todos_is_named_by_its_line_in_the_file():
    with pytest.raises(Invalid, match="line 6, “not a line”"):
        in_pieces("\r\n".join(calendar(*TODO, "not a line")).encode())


def test_a_fault_inside_a_todo_is_named_by_its_line_in_the_file():
    with pytest.raises(Invalid, match="line 43, “END:VTODO”"):
        parsed("BEGIN:VTODO\nBEGIN:VALARM\nEND:VTODO\n", 41)


def test_a_bad_line_is_kept_without_changing_the_library_for_others():
    text = "BEGIN:VTODO\nDUE:soon\nBEGIN:X-ODD\nEND:X-ODD\nEND:VTODO\n"
    [todo] = parsed(text, 1)
    assert [name for name, _ in todo.errors] == ["DUE"]
    assert "X-ODD" not in icalendar.Calendar._get_component_factory()
    with pytest.raises(ValueError, match="soon"):
        icalendar.Calendar.from_ical(text)
