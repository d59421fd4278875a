import pytest

from recurring.todos.caldav.location import location_in
from tests.support.dav import Dav
from tests.support.fixtures import on_sqlite

APPLES = "X-APPLE-STRUCTURED-LOCATION;VALUE=URI"


@pytest.mark.parametrize(
    ("kept", "expected"),
    [
        ("CATEGORIES:LOCATION:no\r\nX-LOCATION:no\r\n", ""),
        ("location;LANGUAGE=de:Mühlweg 3\\, Hof\\; hin\r\n ten\r\n", "Mühlweg 3, Hof; hinten"),
        (
            f'LOCATION:Depot\\n3 Mill Lane\\, Leeds\r\n{APPLES};X-ADDRESS="3 Mill Lane, Leeds, UK"'
            ";X-TITLE=Depot:geo:53.8,-1.5\r\n",
            "Depot, 3 Mill Lane, Leeds, UK",
        ),
        (
            f"BEGIN:VALARM\r\n{APPLES};X-ADDRESS=3 Mill Lane\\\\nLeeds;X-TITLE=Shop, back door"
            ":geo:53.8,-1.5\r\nEND:VALARM\r\n",
            "Shop, back door, 3 Mill Lane, Leeds",
        ),
        (f"{APPLES};X-TITLE=:geo:53.8,-1.5\r\n", "53.8,-1.5"),
        ('LOCATION;X="never closed\r\nLOCATION:Depot\r\n', "Depot"),
    ],
)
def test_a_place_is_read_once_however_it_is_said(kept, expected):
    assert location_in(kept) == expected


def test_a_phones_place_shows_on_the_todos_page_as_text(ada, visitor):
    Dav(ada).add("SUMMARY:Parcel", "LOCATION:<b>Depot</b>\\, Leeds")
    assert "Place: <b>Depot</b>, Leeds" in visitor.read(ada.only_todo())
    assert "Place:" not in visitor.read(ada.todo("Elsewhere"))


@on_sqlite
def test_the_place_of_an_alarm_shows_too(ada, visitor):
    place = f"{APPLES};X-TITLE=Depot:geo:53.8,-1.5"
    trigger = "TRIGGER;VALUE=DATE-TIME:19760401T005545Z"
    alarm = ["ACTION:DISPLAY", "DESCRIPTION:Go", trigger, "X-APPLE-PROXIMITY:ARRIVE", place]
    Dav(ada).add("SUMMARY:Parcel", "BEGIN:VALARM", *alarm, "END:VALARM")
    assert "Place: Depot" in visitor.read(ada.only_todo())


@on_sqlite
def test_an_occurrence_shows_its_place_before_it_arrives_and_after(site, ada, visitor):
    task = ada.task("Swim", "every 5th at 6pm")
    at = int(ada.next_run(task).timestamp())
    Dav(ada).files()[0].put(LOCATION="The baths")
    assert "Place: The baths" in visitor.read(f"{task}/at/{at}")
    site.tick("2026-03-05T18:00Z")
    assert "Place: The baths" in visitor.read(ada.only_todo())
