"""What CalDAV keeps for a to-do goes out in an export, and comes back."""

import json

import pytest

from tests.support.clients import text_of
from tests.support.dav import Dav
from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home
from tests.support.transfer import KINDS

PLACE = "=Mill Lane, 4; Leeds"
LINES = ("SUMMARY:Parcel", r"LOCATION:=Mill Lane\, 4\; Leeds", "X-DOOR-CODE:4711", "PRIORITY:5")


@pytest.mark.parametrize("kind", KINDS)
def test_a_place_comes_back_from_every_export(site, ada, kind):
    Dav(ada).add(*LINES)
    bob = site.account("bob")
    bob.imports(ada.export(kind).encode())
    file = Dav(bob).only()
    assert file["LOCATION"] == PLACE and bob.todos()[0]["notes"] == ""
    assert ("X-DOOR-CODE:4711" in file.text, "PRIORITY:5" in file.text) == (kind == "json",) * 2


@on_sqlite
@pytest.mark.parametrize("kind", KINDS)
def test_an_occurrence_that_was_given_a_place_before_it_arrived_has_it(site, ada, kind):
    ada.task("Swim", "every friday")
    Dav(ada).only().put(LOCATION="Baths")
    site.tick("2026-03-06T12:00Z")
    assert "Baths" in ada.export(kind)


@on_sqlite
@pytest.mark.parametrize("kind", KINDS)
def test_another_member_exports_only_what_the_page_shows(site, ada, kind):
    bob = site.account("bob")
    home = Home(ada, bob)
    phone = Dav(ada)
    phone.add(*LINES, to=phone.list(home.id))
    assert "Mill Lane" in bob.export(kind) and "4711" not in bob.export(kind)
    assert "4711" in ada.export("json")


@on_sqlite
def test_an_icalendar_import_keeps_a_place(ada, visitor):
    todos = "".join(
        f"BEGIN:VTODO\nUID:{title}\nSUMMARY:{title}\nLOCATION:Baths\n{more}END:VTODO\n"
        for title, more in (("Pay", ""), ("Swim", "DTSTART:20260306\nRRULE:FREQ=WEEKLY\n"))
    )
    ada.imports(f"BEGIN:VCALENDAR\n{todos}END:VCALENDAR\n")
    assert "Baths" in text_of(visitor.get(ada.only_todo()))
    assert ada.get("/tasks/1")["notes"] == "Place: Baths"


@on_sqlite
@pytest.mark.parametrize(
    "properties",
    [
        "END:VTODO\r\nBEGIN:VTODO\r\nUID:other\r\n",
        "X-A:1\nUID:other\r\n",
        "uid:other\r\n",
        "DTSTART:20261345\r\n",
        "PRIORITY:high\r\n",
        "BEGIN:VALARM\r\n",
        "BEGIN:A\r\nEND:B\r\n",
        "GEO:nowhere\r\n",
        "X-A:\0\r\n",
        "X-A:\ud800\r\n",
        "no colon\r\n",
    ],
    ids=ascii,
)
def test_properties_that_would_break_a_sync_are_left_out_and_named(site, ada, properties):
    ada.todo("Parcel")
    export = json.loads(ada.export())
    export["todos"][0]["properties"] = f"X-MARK:1\r\n{properties}"
    bob = site.account("bob")
    report = bob.imports(json.dumps(export))
    assert report["remarks"] == ["CalDAV properties that are not valid are left out."]
    assert "X-MARK" not in Dav(bob).only().text


@pytest.mark.parametrize("schedule", ["every friday", "every friday at 7pm", "every 30 hours"])
def test_what_was_stored_on_an_occurrence_to_come_is_in_the_json(site, ada, schedule):
    ada.task("Swim", f"{schedule} starting 2026-03-06")
    Dav(ada).only().put(X_LANE="4")
    assert ada.todos() == []
    bob = site.account("bob", zone="Europe/Berlin")
    bob.imports(ada.export())
    assert Dav(bob).only()["X-LANE"] == "4"

    site.tick("2026-03-06T20:00Z")
    for each in (ada, bob):
        assert each.export().count("X-LANE") == 1
        assert "X-LANE" in json.loads(each.export())["todos"][0]["properties"]


@on_sqlite
def test_another_member_does_not_export_what_was_stored_on_one_to_come(ada, bob):
    home = Home(ada, bob)
    home.task("Swim", "every friday")
    phone = Dav(ada)
    phone.only(phone.list(home.id)).put(X_LANE="4")
    assert "X-LANE" in ada.export() and "X-LANE" not in bob.export()


@on_sqlite
@pytest.mark.parametrize(
    "stored", [{"20260306": "UID:other\r\n"}, {"friday": "X-A:1\r\n"}, {"20261345": "X-A:1\r\n"}]
)
def test_bad_properties_of_an_occurrence_to_come_are_left_out_and_named(ada, bob, stored):
    ada.task("Swim", "every friday")
    export = json.loads(ada.export())
    export["tasks"][0]["occurrence_properties"] = stored
    report = bob.imports(json.dumps(export))
    assert report["remarks"] == ["CalDAV properties that are not valid are left out."]
    assert "occurrence_properties" not in bob.export()
