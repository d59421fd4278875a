"""A phone's changes beyond its access are accepted, ignored, and put right by its next sync."""

import pytest

from tests.support.dav import XMLNS, Dav, vtodo
from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home


@pytest.fixture
def phone(bob):
    return Dav(bob)


@pytest.fixture
def calendar(phone, shop):
    return phone.list(shop.id)


def test_only_reached_lists_are_calendars_and_hold_what_they_do_for_anyone(ada, shop):
    shop.todo(), shop.task()
    hidden = ada.post("/lists", name="Hidden")["id"]
    whole, narrow = Dav(ada), Dav(ada.with_token(access="read", list_ids=[shop.id]))
    calendar = narrow.list(shop.id)
    assert list(narrow.property(narrow.home, "d:displayname", "1")) == [narrow.home, calendar]
    for path in (narrow.inbox, narrow.list(hidden)):
        assert narrow.send("PROPFIND", path).status_code == 404
        assert narrow.put(f"{path}new.ics", vtodo("SUMMARY:Tea")).status_code == 404
    assert narrow.sync(path=calendar) == whole.sync(path=calendar)
    assert narrow.titles(calendar) == whole.titles(calendar) == ["Dishes 2026-03-03", "Milk"]


@on_sqlite
def test_apps_are_told_that_they_can_write_unless_they_only_read(ada, phone, calendar, shop):
    def privileges(dav):
        body = f"<d:propfind {XMLNS}><d:prop><d:current-user-privilege-set/></d:prop></d:propfind>"
        return dav.send("PROPFIND", dav.list(shop.id), body, {"Depth": "0"}).text

    assert "write-content" in privileges(phone)
    assert "write-content" in privileges(Dav(ada.with_token(access="tick")))
    only_to_read = privileges(Dav(ada.with_token(access="read")))
    assert "read" in only_to_read and "write" not in only_to_read


def test_a_tick_counts_and_the_rest_of_its_file_does_not(ada, shop, phone, calendar):
    todo = shop.todo()
    token, _ = phone.sync(path=calendar)
    file = phone.only(calendar)
    edits = {"SUMMARY": "Beer", "LOCATION": "Pub", "RRULE": {"FREQ": "DAILY"}}
    assert file.tick(headers={"If-Match": file.etag}, **edits) == 204
    assert [ada.get(todo)[name] for name in ("title", "closed_by")] == ["Milk", "bob"]
    assert (
        ada.every("/tasks") == [] and "LOCATION" not in Dav(ada).only(Dav(ada).list(shop.id)).todo
    )
    assert list(phone.sync(token, calendar)[1]) == [file.href]
    assert file.put(STATUS="NEEDS-ACTION") == 204 and ada.get(todo)["state"] == "open"


@on_sqlite
@pytest.mark.parametrize("is_forecast", [False, True])
@pytest.mark.parametrize("change", ["edit", "cancel", "delete", "move", "tick as a reader"])
def test_it_is_put_right(ada, bob, shop, calendar, change, is_forecast):
    phone = Dav(bob.with_token(access="read") if change == "tick as a reader" else bob)
    shop.task() if is_forecast else shop.todo()
    before = ada.todos("all"), ada.expected()
    (token, _), ctag = phone.sync(path=calendar), phone.ctag(calendar)
    file = phone.only(calendar)
    status = {
        "edit": lambda: file.put(SUMMARY="Beer"),
        "cancel": lambda: file.put(STATUS="CANCELLED"),
        "delete": file.delete,
        "move": lambda: (
            phone.send("MOVE", file.href, headers={"Destination": phone.inbox + "a"}).status_code
        ),
        "tick as a reader": file.tick,
    }[change]()
    assert status in (201, 204) and (ada.todos("all"), ada.expected()) == before
    after = phone.only(calendar)
    assert after.etag != file.etag and after["SUMMARY"] != "Beer" and phone.ctag(calendar) != ctag
    assert phone.sync(token, calendar)[1] == {file.href: after.etag}


@on_sqlite
def test_a_forecast_is_ticked_and_yesterdays_tick_stays(site, ada, shop, phone, calendar):
    shop.task()
    file = phone.only(calendar)
    assert file.tick(SUMMARY="Beer") == 204 and ada.titles("done") == ["Dishes 2026-03-03"]
    site.at("2026-03-03T07:00Z")
    file = phone.get(file.href)
    assert file.put(STATUS="NEEDS-ACTION", COMPLETED=None, PERCENT_COMPLETE=None) == 204
    assert phone.get(file.href)["STATUS"] == "COMPLETED"


def test_a_new_file_is_reported_as_gone_and_kept_in_the_inbox(ada, bob, phone, calendar):
    token, _ = phone.sync(path=calendar)
    href = f"{calendar}new.ics"
    for _retry in range(2):
        assert phone.put(href, vtodo("SUMMARY:Beer"), {"If-None-Match": "*"}).status_code == 201
    later, changes = phone.sync(token, calendar)
    assert changes == {href: None} and ada.todos("all") == []
    assert phone.sync(later, calendar)[1] == {}
    [kept] = bob.todos()
    assert (kept["title"], kept["list_id"]) == ("Beer", None)
    assert kept["notes"] == "Not added to “Shop”, where you can only check things off."
    assert phone.only().delete() == 204 and bob.todos() == []


@on_sqlite
@pytest.mark.parametrize("access", ["read", "tick"])
def test_a_token_that_may_add_nowhere_adds_nothing(bob, calendar, access):
    phone = Dav(bob.with_token(access=access))
    token, _ = phone.sync(path=calendar)
    assert phone.put(f"{calendar}new.ics", vtodo("SUMMARY:Beer")).status_code == 201
    assert phone.sync(token, calendar)[1] == {f"{calendar}new.ics": None} and bob.todos() == []


@on_sqlite
def test_a_token_with_no_inbox_shows_it_to_no_other_list(bob, shop):
    shared, private = Home(bob, names=["Leo"], name="Family").id, Home(bob, name="Own").id
    for reached in ([shared], [shared, private]):
        phone = Dav(bob.with_token(list_ids=[shop.id, *reached]))
        phone.put(f"{phone.list(shop.id)}a.ics", vtodo("SUMMARY:Beer", uid=str(reached)))
    assert [each["list_id"] for each in bob.todos()] == [None, None]
    assert phone.send("PROPFIND", "/dav/inbox/").status_code == 404


@on_sqlite
def test_a_file_that_is_kept_elsewhere_keeps_its_instant_through_an_edit(bob, phone, calendar):
    bob.patch("/me", zone="Asia/Tokyo")
    for hour, there in (("09", "18"), ("10", "19")):
        phone.put(f"{calendar}a.ics", vtodo("SUMMARY:Call", f"DUE:20260305T{hour}0000Z"))
        assert [each["due"] for each in bob.todos()] == [f"2026-03-05T{there}:00"]


def drag(phone, file, calendar, is_deleted_first, **changes):
    """Moves a file as most apps do, by a PUT and a DELETE."""
    old_href, headers = file.href, {"If-Match": file.etag}
    steps = [
        lambda: file.put(calendar + old_href.rpartition("/")[2], **changes),
        lambda: phone.send("DELETE", old_href, headers=headers).status_code,
    ]
    assert {step() for step in (steps[::-1] if is_deleted_first else steps)} == {201, 204}


@pytest.mark.parametrize("is_deleted_first", [False, True])
def test_a_private_to_do_that_is_dragged_there_is_not_lost(
    ada, bob, phone, calendar, is_deleted_first
):
    todo = bob.todo("Diary", checklist=["Write"])
    (of_inbox, _), (of_shop, _) = phone.sync(), phone.sync(path=calendar)
    file = phone.only()
    old_href = file.href
    drag(phone, file, calendar, is_deleted_first)
    assert len(bob.get(todo)["checklist"]) == len(bob.todos()) == 1 and ada.todos() == []
    assert phone.sync(of_inbox)[1] == {old_href: phone.only().etag}
    assert phone.sync(of_shop, calendar)[1] == {file.href: None}
    assert phone.only().delete() == 204 and bob.todos() == []


@pytest.mark.parametrize("is_deleted_first", [False, True])
def test_nor_is_one_whose_copy_has_nothing_in_common_with_it(
    ada, bob, phone, calendar, is_deleted_first
):
    bob.todo("Diary", notes="In ink", checklist=["Write"], due="2026-03-05")
    of_shop, _ = phone.sync(path=calendar)
    file = phone.only()
    drag(phone, file, calendar, is_deleted_first, UID="copy", SUMMARY="Log", X_RECURRING_BASE=None)
    [kept] = bob.todos()
    assert (kept["title"], kept["due"], kept["list_id"]) == ("Log", "2026-03-05", None)
    assert "In ink" in kept["notes"] and "Write" in kept["notes"] and ada.todos() == []
    assert phone.sync(of_shop, calendar)[1] == {file.href: None}
    assert phone.only().delete() == 204 and bob.todos() == []


@on_sqlite
@pytest.mark.parametrize("is_deleted_first", [False, True])
def test_nor_is_an_occurrence_or_a_repeat_that_the_app_made(bob, phone, calendar, is_deleted_first):
    bob.task("Pills")
    before = bob.expected()
    drag(phone, phone.only(), calendar, is_deleted_first)
    assert phone.only()["STATUS"] == "NEEDS-ACTION" and bob.todos("skipped") == []
    assert phone.only().delete() == 204 and bob.expected()[0] == before[1]

    href, lines = f"{phone.inbox}a.ics", ("SUMMARY:Bins", "DUE:20260303", "RRULE:FREQ=WEEKLY")
    steps = [
        lambda: phone.put(f"{calendar}a.ics", vtodo(*lines, uid="b")),
        lambda: phone.send("DELETE", href),
    ]
    phone.put(href, vtodo(*lines, uid="a"))
    for step in steps[::-1] if is_deleted_first else steps:
        step()
    tasks = [(each["title"], each["list_id"]) for each in bob.every("/tasks")]
    assert tasks == [("Pills", None), ("Bins", None)] and bob.titles() == ["Bins"]


@on_sqlite
def test_the_deletion_of_a_namesake_stands(bob, phone, calendar):
    bob.todo("Beer", notes="Old"), bob.todo("Beer", notes="Old")
    before, after = phone.files()
    before.delete()
    phone.put(f"{calendar}new.ics", vtodo("SUMMARY:Beer", "DESCRIPTION:New"))
    after.delete()
    assert [each["notes"][:3] for each in bob.todos()] == ["New"]


@on_sqlite
@pytest.mark.parametrize("by_a_move", [False, True])
def test_what_has_earned_points_goes_back(ada, shop, by_a_move):
    todo, phone = shop.todo(points=1, state="done"), Dav(ada)
    calendar = phone.list(shop.id)
    (of_inbox, _), (of_shop, _) = phone.sync(), phone.sync(path=calendar)
    file = phone.only(calendar)
    old_href, new_href = file.href, phone.inbox + file.href.rpartition("/")[2]
    if by_a_move:
        assert phone.send("MOVE", old_href, headers={"Destination": new_href}).status_code == 201
    else:
        drag(phone, file, phone.inbox, is_deleted_first=False)
    assert ada.get(todo)["list_id"] == shop.id
    assert phone.sync(of_inbox)[1] == {new_href: None}
    assert phone.sync(of_shop, calendar)[1] == {old_href: phone.only(calendar).etag}


@on_sqlite
def test_a_calendar_is_neither_renamed_nor_made(ada, bob, phone, calendar):
    renaming = "<d:set><d:prop><d:displayname>Mine</d:displayname></d:prop></d:set>"
    phone.ask("PROPPATCH", calendar, "d:propertyupdate", renaming)
    ticker = Dav(bob.with_token(access="tick"))
    assert ticker.send("MKCALENDAR", f"{phone.home}new/").status_code == 201
    assert [each["name"] for each in bob.every("/lists")] == ["Shop"]
