"""A client's changes."""

from datetime import date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.dav import SPACES, XMLNS, Dav
from tests.support.fixtures import on_sqlite
from tests.support.site import instant

ALARM = ("BEGIN:VALARM", "ACTION:DISPLAY", "TRIGGER;RELATED=END:-PT30M", "END:VALARM")
ON_ARRIVAL = ("BEGIN:VALARM", "TRIGGER:-PT1M", "X-APPLE-PROXIMITY:ARRIVE", "END:VALARM")


def test_our_fields_go_both_ways_and_the_rest_is_given_back(ada, dav):
    lines = (
        "SUMMARY:Call\\, soon",
        "DESCRIPTION:One\\nTwo",
        "DUE;TZID=Europe/Berlin:20260305T180000",
    )
    file = dav.add(*lines, "PRIORITY:1", "CATEGORIES:a,b", "X-ORDER;X-P=1:7", *ALARM, *ON_ARRIVAL)
    todo = ada.get(path := ada.only_todo())
    assert [todo[n] for n in ("title", "notes", "due", "flagged", "remind_before")] == [
        *("Call, soon", "One\nTwo", "2026-03-05T17:00", True, [30])
    ]
    ada.patch(path, flagged=False, due="2026-03-06", remind_before=[1440], nag_every=60)
    text = dav.get(file.href).text
    for line in (
        "CATEGORIES:a,b",
        "X-ORDER;X-P=1:7",
        "X-APPLE-PROXIMITY:ARRIVE",
        "20260305T090000Z",
    ):
        assert f"{line}\r\n" in text
    assert "PRIORITY" not in text and "DUE;VALUE=DATE:20260306" in text
    file = dav.only()
    file.todo.subcomponents.clear()
    file.put()
    assert (ada.get(path)["remind_before"], ada.get(path)["nag_every"]) == ([], None)
    assert [each["by"] for each in ada.every(f"{path}/activity")] == ["ada"] * 3


@on_sqlite
def test_a_priority_a_start_and_progress_are_kept_while_they_agree_with_us(ada, dav):
    lines = (
        "PRIORITY:5",
        "STATUS:IN-PROCESS",
        "PERCENT-COMPLETE:40",
        "DTSTART;VALUE=DATE:20260303",
    )
    file = dav.add("SUMMARY:Paint", "DUE;VALUE=DATE:20260305", *lines)
    assert all(f"\r\n{each}\r\n" in file.text for each in lines)
    ada.patch(ada.only_todo(), flagged=True, state="done", due="2026-03-02")
    file = dav.only()
    assert [file[n] for n in ("PRIORITY", "STATUS", "PERCENT-COMPLETE")] == [1, "COMPLETED", 100]
    assert "DTSTART" not in file.todo


@on_sqlite
def test_whatever_is_sent_back_unchanged_changes_nothing(ada, dav):
    text = st.text(st.sampled_from("ab \\;,:\"'%2CnN^\n\té😀\x01\u2028<&[]x"), max_size=30)

    @settings(max_examples=40)
    @given(
        title=text.map(lambda each: f"a{each}"),
        notes=text,
        due=st.sampled_from([None, "2026-03-29", "2026-03-29T02:30", "2026-10-25T02:30"]),
        remind_before=st.sampled_from([None, [], [0], [30, 1440], [540, 1980]]),
        nag_every=st.sampled_from([None, 15]),
        checklist=st.lists(text.map(lambda each: {"text": f"a{each}"}), max_size=2),
    )
    def check(**given):
        before = ada.get(todo := ada.todo(**given))
        file = dav.only()
        assert file.put(headers={"If-Match": file.etag}) == 204
        assert ada.get(todo) == before and dav.only().etag != file.etag
        ada.delete(todo)

    ada.patch("/me", zone="Europe/Berlin")
    check()


@on_sqlite
def test_the_checklist_is_shown_and_comes_to_no_harm(ada, dav):
    steps = [{"text": "Bank", "done": True}, {"text": "VAT", "done": False}]
    todo = ada.todo("Close", notes="Careful", checklist=steps)
    steps = ada.get(todo)["checklist"]
    file = dav.only()
    assert str(file["DESCRIPTION"]).endswith("\n[x] Bank\n[ ] VAT")
    file.put(DESCRIPTION=f"Very. {file['DESCRIPTION']}\nP.S.")
    assert (ada.get(todo)["notes"], ada.get(todo)["checklist"]) == ("Very. Careful\n\nP.S.", steps)
    file = dav.only()
    file.put(DESCRIPTION=str(file["DESCRIPTION"]).replace("Bank", "Banks"))
    assert ada.get(todo)["checklist"] == steps
    dav.only().put(DESCRIPTION=None)
    assert (ada.get(todo)["notes"], ada.get(todo)["checklist"]) == ("", steps)


@on_sqlite
@pytest.mark.parametrize("kind", ["to-do", "to come", "arrived"])
def test_an_item_that_was_reworded_here_does_not_come_back_in_the_notes(site, ada, dav, kind):
    if kind == "to-do":
        path, new = ada.todo(checklist=[{"text": "Bank"}]), [{"text": "Cash"}]
    else:
        path, new = ada.task("Close", "every 3rd", checklist=["Bank $month"]), ["Cash"]
    file = dav.only()
    ada.patch(path, checklist=new)
    if kind == "arrived":
        site.tick("2026-03-03T00:00:01Z")
    file.put(DESCRIPTION=f"Careful\n\n{file['DESCRIPTION']}\n[ ] Mine")
    [todo] = ada.todos()
    assert (todo["notes"], todo["checklist"][0]["text"]) == ("Careful\n\n[ ] Mine", "Cash")


@on_sqlite
def test_an_alarm_is_served_once_after_its_date_was_removed_and_set_again(ada, dav):
    todo = ada.todo(due="2026-03-05T09:00", remind_before=[30])
    dav.only().put(DUE=None)
    ada.patch(todo, due="2026-03-06T09:00")
    assert dav.only().text.count("BEGIN:VALARM") == 1 and ada.get(todo)["remind_before"] == [30]


@on_sqlite
def test_an_alarm_when_a_whole_day_is_due_reminds_in_the_morning(ada, dav):
    alarm = ("BEGIN:VALARM", "TRIGGER;RELATED=END:PT0S", "END:VALARM")
    dav.add("SUMMARY:Rent", "DUE;VALUE=DATE:20260305", *alarm)
    assert ada.todos()[0]["remind_before"] == [0]


@pytest.mark.parametrize(
    ("said", "next_day"), [("2026-03-03T09:00Z", "06"), ("2026-04-01T09:00Z", "08")]
)
def test_the_time_of_completion_is_believed_unless_it_is_in_the_future(
    site, ada, dav, said, next_day
):
    task = ada.task("Filter", "3 days after done")
    file = dav.only()
    site.at("2026-03-05T12:00Z")
    file.tick(COMPLETED=instant(said))
    assert ada.get(task)["next_run_at"].startswith(f"2026-03-{next_day}")


@on_sqlite
def test_a_clients_own_property_takes_no_occurrence_and_stays_with_it(site, ada, dav):
    ada.task("Bins", "every tuesday at 7pm")
    dav.only().put(X_APPLE_SORT_ORDER="3")
    assert ada.todos("all") == []
    site.tick("2026-03-03T19:00:01Z")
    assert [str(each.todo.get("X-APPLE-SORT-ORDER")) for each in dav.files()] == ["3", "None"]


@on_sqlite
def test_clearing_completed_erases_no_history_and_a_reopened_one_shows_again(ada, dav):
    ada.patch(todo := ada.todo(), state="done")
    assert (dav.only().delete(), dav.titles(), ada.titles("done")) == (204, [], ["Buy milk"])
    ada.patch(todo, state="open")
    assert (dav.only().delete(), ada.titles("all")) == (204, [])


@pytest.mark.parametrize("how", ["MOVE", "put, delete", "delete, put"])
@pytest.mark.parametrize("is_to_come", [False, True])
def test_every_way_of_moving_moves_it_and_keeps_it(ada, dav, how, is_to_come):
    work = ada.post("/lists", name="Work")["id"]
    ada.task("Bins", "every tuesday") if is_to_come else ada.todo("Bins")
    file, there = dav.only(), f"{dav.list(work)}moved.ics"
    old = file.href
    if how == "MOVE":
        assert (
            dav.send("MOVE", old, headers={"Destination": f"http://localhost{there}"}).status_code
            == 201
        )
    for step in how.split(", "):
        if step == "put":
            assert file.put(there, {"If-None-Match": "*"}) == 201
        else:
            dav.send("DELETE", old)
    assert [(n["title"], n["state"], n["list_id"]) for n in ada.todos("all")] == [
        ("Bins", "open", work)
    ]
    assert (dav.titles(), dav.only(dav.list(work)).href, dav.get(there)["UID"]) == (
        [],
        there,
        file["UID"],
    )


@on_sqlite
def test_what_has_no_room_in_its_field_is_kept_in_the_notes(ada, dav):
    dav.add(f"SUMMARY:{'x' * 600}", "DUE:soon")
    dav.add("DESCRIPTION:a\0b", uid="blank")
    long, blank = ada.todos()
    assert (len(long["title"]), long["notes"]) == (500, "x" * 600 + "\n\nDue: soon")
    assert (blank["title"], blank["notes"]) == ("Untitled", "a b")


def test_making_and_renaming_a_list(ada, dav):
    def set_in(element, inside):
        return f"<{element} {XMLNS}><d:set><d:prop>{inside}</d:prop></d:set></{element}>"

    path = f"{dav.home}A1-b%20c/"
    made = set_in("c:mkcalendar", "<d:displayname>Shop</d:displayname>")
    assert [dav.send("MKCALENDAR", path, made).status_code for _ in range(2)] == [201, 405]
    dav.add("SUMMARY:Milk", to=path)
    changes = "<d:displayname>Food</d:displayname><a:calendar-color>#112233FF</a:calendar-color>"
    assert "200 OK" in dav.send("PROPPATCH", path, set_in("d:propertyupdate", changes)).text
    [food] = ada.every("/lists")
    assert (food["name"], ada.todos()[0]["list_id"]) == ("Food", food["id"])
    assert dav.property(path, "a:calendar-color") == {path: "#112233FF"}
    refused = dav.ask(
        "PROPPATCH", dav.inbox, "d:propertyupdate", f"<d:set><d:prop>{changes}</d:prop></d:set>"
    )
    assert [n.text[9:12] for n in refused.iterfind(".//d:status", SPACES)] == ["403", "424"]
    assert dav.send("DELETE", path).status_code == 403 and len(ada.every("/lists")) == 1


@on_sqlite
def test_connect_an_app_shows_what_a_client_needs_once(ada, visitor):
    values = visitor.form("/settings/apps/new", "/settings/apps").send(app_name="Phone").text
    token = values.partition('name="dav_token" type="text" value="')[2].partition('"')[0]
    assert 'value="http://localhost/dav/"' in values and Dav(ada, token).titles() == []
    page = visitor.get("/settings/apps").text
    assert token not in page and "Phone" in page


@on_sqlite
def test_a_time_can_be_given_and_taken_away(ada, dav):
    todo = ada.todo(due="2026-03-05")
    for due, saved in (
        (datetime(2026, 3, 6, 9, 30, 45), "2026-03-06T09:30"),
        (date(2026, 3, 7), "2026-03-07"),
        (None, None),
    ):
        dav.only().put(DUE=due)
        assert ada.get(todo)["due"] == saved


@on_sqlite
def test_a_tick_keeps_a_date_that_is_too_far_off_to_be_read(ada, dav):
    todo = ada.todo(due="2500-01-01")
    dav.only().tick()
    assert [ada.get(todo)[n] for n in ("due", "notes", "state")] == ["2500-01-01", "", "done"]


@on_sqlite
def test_a_skipped_one_looks_closed_to_a_client_that_knows_only_done_and_open(ada, dav):
    ada.patch(todo := ada.todo(), state="skipped")
    file = dav.only()
    assert file["STATUS"] == "CANCELLED" and file["COMPLETED"].dt.date() == date(2026, 3, 2)
    file.put(STATUS="COMPLETED", SUMMARY="Tea")
    assert (ada.get(todo)["title"], ada.get(todo)["state"]) == ("Tea", "skipped")
    dav.only().tick()
    assert ada.get(todo)["state"] == "done"


@on_sqlite
def test_mkcol_makes_a_list_if_it_asks_for_a_calendar(ada, dav):
    kind = "<d:resourcetype><d:collection/><c:calendar/></d:resourcetype>"
    asked = f"<d:set><d:prop>{kind}<d:displayname>Shop</d:displayname></d:prop></d:set>"
    bodies = ["", *[f"<d:mkcol {XMLNS}>{asked}</d:mkcol>"] * 2]
    assert [dav.send("MKCOL", f"{dav.home}7f/", n).status_code for n in bodies] == [403, 201, 405]
    assert [each["name"] for each in ada.every("/lists")] == ["Shop"]


@on_sqlite
def test_a_components_own_lines_are_not_taken_for_the_to_dos(dav):
    inside = ("BEGIN:X-PART", "STATUS:odd", "PRIORITY:3", "END:X-PART")
    file = dav.add("SUMMARY:Milk", *inside)
    assert "\r\n".join(inside) in file.text and file["STATUS"] == "NEEDS-ACTION"


@on_sqlite
def test_what_is_broken_is_not_passed_on_to_other_clients(dav):
    alarm = ("BEGIN:VALARM", "TRIGGER:-PT5M", "PRIORITY:x", "END:VALARM")
    file = dav.add("SUMMARY:Milk", "GEO:x", 'X-A;B="c:d', 'X-E;F="g:h",i:j', *alarm)
    assert [n in file.text for n in ("GEO", "X-A", "VALARM", "X-E")] == [False, False, False, True]


def test_what_was_left_with_an_occurrence_follows_its_to_do_to_another_list(site, ada, dav):
    work = ada.post("/lists", name="Work")["id"]
    ada.task("Bins", "every tuesday at 7pm")
    dav.only().put(CATEGORIES=["outside"])
    site.tick("2026-03-03T19:00:01Z")
    ada.patch(ada.only_todo(), list_id=work)
    file = dav.only(dav.list(work))
    assert "CATEGORIES:outside" in file.text
    assert file.tick(headers={"If-Match": file.etag}) == 204


def test_a_due_that_is_only_a_time_is_kept_in_the_notes(ada, dav):
    dav.add("SUMMARY:Milk", "DUE:180000")
    assert [(each["due"], each["notes"]) for each in ada.todos()] == [(None, "Due: 180000")]
