"""Values, their corrections and their alerts. It starts at noon on 2 March 2026."""

import pytest

from tests.support.cafe import FRIDGE, ITEMS
from tests.support.clients import text_of
from tests.support.dav import Dav
from tests.support.fixtures import on_sqlite
from tests.support.links import Link
from tests.support.listening import Listener, answering, send_messages
from tests.support.site import instant
from tests.web.test_queue import Device


def alerts(site, told):
    send_messages(site)
    return [(each["data"]["title"], each["data"]["body"]) for each in told.messages]


@on_sqlite
def test_a_value_ticks_its_item_and_nothing_else_does(ada, cafe):
    tick = f"{cafe.today}/tick"
    assert "“Fridge” needs a value" in ada.refusal("POST", tick, id=1)
    assert "needs a value" in ada.refusal("POST", tick, id=1, value=" ")
    ticked = [{"text": FRIDGE, "done": True}]
    assert "needs a value" in ada.refusal("PATCH", cafe.today, checklist=ticked)
    assert "needs a value" in ada.refusal("POST", "/todos", title="New", checklist=ticked)
    assert "“warm” is not a number" in ada.refusal("POST", tick, id=1, value="warm")
    assert "“toxic” is not a number" in ada.refusal("POST", tick, id=1, value="toxic")
    assert "a number or a string" in ada.refusal("POST", tick, id=1, value=True)
    assert "takes no value" in ada.refusal("POST", tick, id=3, value=1)
    item = cafe.fill("4,5")
    assert [item[n] for n in ("value", "done", "out_of_range", "by")] == [4.5, True, False, "bob"]
    assert cafe.fill("007", id=2)["value"] == "007"
    before = cafe.items
    assert ada.patch(cafe.today, checklist=before)["checklist"] == before


def test_the_owner_is_told_once(site, ada, bob, cafe, told, receiver):
    cook = Listener(bob, receiver, kinds=["alert"])
    cafe.fill(11.5)
    cafe.fill(note="Moved the cream")
    body = "Open up, taken by bob. Its range: 2 to 7.\nWhat was done: Moved the cream"
    assert alerts(site, told) == [("Fridge is out of range: 11.5 °C", body)]
    for value in ("11,5", 12, 4, 11.5, 4):
        cafe.fill(value)
    assert len(alerts(site, told)) == 1 and cook.messages == []
    cafe.fill(45)
    cafe.fill(4.5)
    assert alerts(site, told)[1][1].endswith("It now reads 4.5 °C.")


@on_sqlite
def test_a_private_to_do_tells_too_and_undo_keeps_the_reading(site, ada, told):
    todo = ada.todo(checklist=[FRIDGE])
    visitor = site.visitor(ada)
    answer = visitor.post(f"{todo}/items", **{"value.1": "9"})
    assert "Fridge is out of range" in visitor.read("/")
    visitor.undo(answer)
    [item] = ada.get(todo)["checklist"]
    assert (item["done"], [each["value"] for each in item["corrections"]]) == (False, [9])
    assert alerts(site, told)[0][1].endswith("It has since been taken back.")
    assert "out of range" not in visitor.read("/")


def test_undo_erases_no_to_do_that_a_reading_brought_early(site, ada):
    task = ada.task("Close", "every day at 6pm", checklist=[FRIDGE])
    early = f"{task}/at/{int(instant('2026-03-02T18:00Z').timestamp())}"
    visitor = site.visitor(ada)
    answer = visitor.undo(visitor.post(f"{early}/items", **{"value.1": "9"}))
    assert "is kept, with its reading as an earlier value" in text_of(answer)
    site.tick("2026-03-02T18:00:01Z")
    [item] = ada.get(ada.only_todo())["checklist"]
    assert (item["done"], item["value"]) == (False, None)
    assert [each["value"] for each in item["corrections"]] == [9]


@on_sqlite
def test_undo_of_an_early_reading_leaves_a_later_one(site, ada):
    task = ada.task("Close", "every day at 6pm", checklist=[FRIDGE])
    early = f"{task}/at/{int(instant('2026-03-02T18:00Z').timestamp())}"
    visitor = site.visitor(ada)
    answer = visitor.post(f"{early}/items", **{"value.1": "9"})
    site.at("2026-03-02T12:01Z")
    visitor.post(f"{early}/items", **{"value.1": "4"})
    visitor.undo(answer)
    site.tick("2026-03-02T18:00:01Z")
    assert ada.get(ada.only_todo())["checklist"][0]["value"] == 4


@on_sqlite
def test_an_alert_that_is_being_retried_gives_way_to_no_other(site, ada, receiver):
    receiver.raw = answering(503)
    Listener(ada, receiver, "raw", kinds=["alert"])
    todo = ada.todo(checklist=[FRIDGE, "Soup ___ (min 63)"])
    for id in (1, 2):
        ada.post(f"{todo}/tick", id=id, value=20)
        send_messages(site)
    assert [each["status"] for each in ada.every("/deliveries")] == ["pending"] * 2


@on_sqlite
def test_a_correction_keeps_what_it_replaces_and_takes_write_after_its_day(site, ada, bob, cafe):
    cafe.fill(45, note="Typo?")
    cafe.fill(4.5)
    cafe.fill(done=False)
    cafe.fill(5)
    site.at("2026-03-03T00:01Z")
    for change in ({"value": 6}, {"done": False}, {"note": "Fine"}):
        assert bob.status("POST", f"{cafe.today}/tick", id=1, **change) == 403
    item = cafe.fill(6, by=ada)
    assert cafe.earlier == [(45, "bob", "bob"), (4.5, "bob", "bob"), (5, "bob", "ada")]
    first, _, last = item["corrections"]
    assert (first["note"], first["out_of_range"]) == ("Typo?", True)
    assert (last["at"][:10], last["corrected_at"][:10]) == ("2026-03-02", "2026-03-03")
    activity = site.visitor(ada).read(f"{cafe.url}/activity")
    for said in (
        "entered 45 °C (out of range) for “Fridge”",
        "noted on “Fridge”: Typo?",
        "took back 4.5 °C for “Fridge”",
        "corrected “Fridge” from 5 °C to 6 °C",
    ):
        assert said in activity


@on_sqlite
def test_the_second_to_take_a_reading_is_told_of_the_first(ada, bob, cafe):
    cafe.fill(4, by=ada)
    answer = bob.send("POST", f"{cafe.today}/tick", id=1, value=5)
    assert answer.status_code == 403 and "“Fridge” already reads 4 °C" in answer.json["message"]


@on_sqlite
@pytest.mark.parametrize("brackets", ["(at least 82°C)", "(82 °C to 95 °C)"])
def test_a_unit_can_be_written_in_the_range(site, ada, brackets):
    todo = ada.todo(checklist=[f"Rinse: ___ {brackets}"])
    ada.post(f"{todo}/tick", id=1, value="70°C")
    assert "Rinse is out of range: 70 °C" in site.visitor(ada).read("/")


@on_sqlite
def test_anyone_may_write_the_first_note_that_day(ada, bob, cafe):
    cafe.fill(9, by=ada)
    item = cafe.fill(note="Shut its door")
    assert (item["by"], item["note_by"], item["corrections"]) == ("ada", "bob", [])
    assert bob.status("POST", f"{cafe.today}/tick", id=1, note="Nothing") == 403


@on_sqlite
def test_readings_are_never_dropped_for_room_and_bare_ticks_never_refused(ada, cafe):
    for number in range(21):
        ada.post(f"{cafe.today}/tick", id=2, value=number)
    assert "corrected 20 times" in ada.refusal("POST", f"{cafe.today}/tick", id=2, value="x")
    for done in (True, False) * 4:
        item = cafe.fill(id=3, done=done)
    assert len(item["corrections"]) == 3


@on_sqlite
def test_a_reading_keeps_its_range_when_the_tasks_changes(site, ada, cafe):
    cafe.fill(6)
    ada.patch(cafe.checks, checklist=["Fridge: ___ °C (1 to 5)", *ITEMS[1:]])
    item = cafe.items[0]
    assert (item["id"], item["value"], item["out_of_range"], item["asked"]) == (1, 6, False, FRIDGE)
    assert f"Taken as “{FRIDGE}”" in site.visitor(ada).read(cafe.today)
    assert cafe.fill(5.5)["out_of_range"]


@on_sqlite
@pytest.mark.parametrize("edited", ["checks", "today"])
def test_an_edit_neither_erases_a_reading_nor_hands_it_on(site, ada, cafe, edited):
    cafe.finish()
    before = cafe.items
    visitor = site.visitor(ada)
    page = cafe.today if edited == "today" else f"{cafe.checks}/edit"
    texts = ["Soup: ___ °C (min 63)", ITEMS[1], "Lock up: ___"]
    answer = visitor.form(page, button="Save").send("Save", checklist="\n".join(texts))
    assert [(n["id"], n["done"]) for n in cafe.items] == [(1, False), (2, True), (3, False)]
    assert [(n["text"], n["value"]) for n in cafe.items[0]["corrections"]] == [(FRIDGE, 4)]
    visitor.undo(answer)
    assert cafe.items == before

    answer = visitor.form(page, button="Save").send("Save", checklist="")
    assert [each["value"] for each in ada.get(cafe.today)["removed_items"]] == [4, "Dairy Co"]
    assert "Removed from the checklist: Fridge 4 °C" in visitor.read(cafe.today)
    visitor.undo(answer)
    assert (cafe.items, ada.get(cafe.today)["removed_items"]) == (before, [])


@on_sqlite
def test_a_queued_value_lands_once_as_of_when_it_was_typed(site, ada, bob, cafe, told):
    phone = Device(site, bob)
    site.at("2026-03-02T15:00Z")
    items = f"{cafe.today}/items"
    phone.send(items, "2026-03-02T13:00Z", **{"value.1": "5"})
    cafe.fill(4, by=ada)
    for _ in range(2):
        late = phone.send(items, "2026-03-02T14:00Z", key="k" * 16, **{"value.1": "9"})
    assert late.status_code == 200 and cafe.values[0] == 4
    assert cafe.earlier == [(5, "bob", "ada"), (9, "bob", "ada")]
    assert [each["at"][11:16] for each in cafe.items[0]["corrections"]] == ["13:00", "14:00"]
    assert len(alerts(site, told)) == 1

    ada.patch(cafe.checks, checklist=[FRIDGE, "Signed: ___", "Lock up"])
    stale = phone.send(items, **{"value.2": "Dairy Co", "text.2": ITEMS[1]})
    assert stale.status_code == 422 and cafe.values[1] is None


@on_sqlite
@pytest.mark.parametrize("noted_at", ["13:01", "14:30"])
def test_a_queued_note_stays_with_its_own_value(site, ada, bob, cafe, noted_at):
    phone = Device(site, bob)
    site.at("2026-03-02T14:00Z")
    cafe.fill(8, by=ada)
    site.at("2026-03-02T15:00Z")
    items = f"{cafe.today}/items"
    phone.send(items, "2026-03-02T13:00Z", **{"value.1": "12"})
    for note in ("Door was open", "Shut it"):
        assert phone.send(items, f"2026-03-02T{noted_at}Z", **{"note.1": note}).status_code == 200
    item = cafe.items[0]
    assert (item["value"], item["note"]) == (8, None)
    assert [(n["value"], n["note"], n["note_by"]) for n in item["corrections"]] == [
        *((12, "Door was open", "bob"), (12, "Shut it", "bob"))
    ]
    site.at("2026-03-02T15:01Z")
    bob.post(f"{cafe.today}/tick", id=1, note="Cooling")
    assert cafe.items[0]["note"] == "Cooling"


@on_sqlite
@pytest.mark.parametrize("edited", ["checks", "today"])
def test_a_new_name_with_the_same_range_keeps_the_reading(site, ada, bob, cafe, edited):
    cafe.fill(4)
    ada.patch(getattr(cafe, edited), checklist=["Dairy cabinet: ___ °C (2 to 7)", *ITEMS[1:]])
    item = cafe.items[0]
    assert (item["value"], item["by"], item["asked"], cafe.earlier) == (4, "bob", FRIDGE, [])
    Device(site, bob).send(f"{cafe.today}/items", **{"value.1": "5", "text.1": FRIDGE})
    assert cafe.values[0] == 5


@on_sqlite
def test_the_record_names_the_item_that_an_earlier_value_was_for(site, ada, cafe):
    cafe.fill(4)
    ada.patch(cafe.checks, checklist=["Soup: ___ °C (min 63)", *ITEMS[1:]])
    assert "Earlier: 4 °C, for “Fridge” (bob" in site.visitor(ada).read(f"{cafe.checks}/record")


@on_sqlite
def test_a_begun_checklist_that_is_replaced_is_missed_with_its_readings(site, ada, cafe):
    ada.patch(cafe.checks, if_open="replace")
    cafe.fill(4)
    site.tick("2026-03-03T10:00Z")
    assert (cafe.state, cafe.values[0]) == ("missed", 4)


@on_sqlite
def test_an_edit_leaves_the_readings_of_a_past_day_that_is_still_open(site, ada, cafe):
    cafe.finish()
    before = cafe.items
    site.at("2026-03-03T10:00Z")
    texts = ["Soup: ___ °C (min 63)", "Lock up", "Sweep", "Mop"]
    ada.patch(cafe.checks, title="Opening", checklist=texts)
    assert [each["text"] for each in ada.todos()[-1]["checklist"]] == texts
    assert cafe.items == before
    assert cafe.cook.patch(cafe.today, state="done")["title"] == "Opening"


@on_sqlite
def test_the_record_and_the_export_say_when_a_late_value_was_received(site, ada, bob, cafe):
    phone = Device(site, bob)
    site.at("2026-03-02T15:00Z")
    phone.send(f"{cafe.today}/items", "2026-03-02T13:00Z", **{"value.1": "5"})
    phone.send(f"{cafe.today}/items", "2026-03-02T14:00Z", **{"value.1": "4"})
    record = site.visitor(ada).read(f"{cafe.checks}/record")
    assert "Received: 15:00. Earlier: 5 °C (bob, 13:00, received 15:00)." in record

    cleo = site.account("cleo")
    cleo.imports(ada.export())
    [todo] = [each for each in cleo.todos() if each["checklist"][0]["value"] == 4]
    assert todo["checklist"][0]["arrived_at"].startswith("2026-03-02T15:00")
    cafe.fill(3, by=ada)
    assert cafe.items[0]["arrived_at"] is None


@on_sqlite
def test_a_value_typed_with_no_signal_is_kept_though_another_closed_the_to_do(site, ada, bob, cafe):
    ada.patch(cafe.checks, needs_every_item=False)
    cafe.fill("Dairy Co", by=ada, id=2)
    phone = Device(site, bob)
    site.at("2026-03-02T14:00Z")
    ada.patch(cafe.today, state="done")
    site.at("2026-03-02T15:00Z")

    def send(hour, **fields):
        return phone.send(f"{cafe.today}/items", f"2026-03-02T{hour}Z", **fields).status_code

    assert send("13:00", **{"value.2": "Another"}) < 400
    assert send("13:00", **{"value.1": "4"}) < 400
    assert send("14:30", **{"value.1": "5"}) < 400
    assert (cafe.state, cafe.values[:2]) == ("done", [5, "Dairy Co"])
    assert cafe.items[0]["arrived_at"].startswith("2026-03-02T15:00")
    [kept] = cafe.items[1]["corrections"]
    assert (kept["value"], kept["by"], kept["corrected_by"]) == ("Another", "bob", None)


@on_sqlite
@pytest.mark.parametrize("gone_by", ["a colleague", "lapsing"])
def test_the_first_value_of_a_to_do_that_has_gone_meanwhile_is_saved(site, ada, bob, cafe, gone_by):
    ada.patch(cafe.checks, needs_every_item=False, if_open="auto")
    todo = cafe.today
    phone = Device(site, bob)
    if gone_by == "a colleague":
        ada.patch(todo, state="done")
    site.tick("2026-03-03T12:00Z")
    assert ada.get(todo)["state"] != "open"
    assert phone.send(f"{todo}/items", "2026-03-02T14:00Z", **{"value.1": "5"}).status_code < 400
    assert ada.get(todo)["checklist"][0]["value"] == 5


@on_sqlite
def test_a_value_for_a_to_do_closed_on_an_earlier_day_is_refused_for_that(site, ada, bob, cafe):
    ada.patch(cafe.checks, needs_every_item=False)
    ada.patch(cafe.today, state="done")
    phone = Device(site, bob)
    site.at("2026-03-03T01:00Z")
    answer = phone.send(f"{cafe.today}/items", "2026-03-03T00:30Z", **{"value.1": "5"})
    assert answer.status_code == 403 and "had been closed already" in answer.text


@on_sqlite
def test_with_no_scripts_a_refusal_keeps_all_that_was_typed(site, ada, cafe):
    visitor = site.visitor(ada)
    typed = {"value.1": "warm", "value.2": "<Dairy>"}
    in_row = visitor.form(visitor.opened("/"), action=f"{cafe.today}/items")
    on_wall = Link(cafe).open().press("Save", **typed)
    in_editor = visitor.form(cafe.today, button="Save").send("Save", **typed)
    for answer in (on_wall, in_editor, in_row.send("Save the values", **typed)):
        assert answer.status_code == 422 and "“warm” is not a number" in text_of(answer)
        assert 'value="warm"' in answer.text and 'value="&lt;Dairy&gt;"' in answer.text
    visitor.form(answer, button="Save").send("Lock up", **{"value.1": "3,5"})
    assert cafe.values == [3.5, "<Dairy>", None] and cafe.items[2]["done"]


@on_sqlite
def test_a_box_that_was_left_alone_overwrites_nobody(site, ada, cafe):
    editor = site.visitor(ada).form(cafe.today, button="Save")
    cafe.fill(4)
    editor.send("Save", title="Open the café")
    assert cafe.values[0] == 4


@on_sqlite
@pytest.mark.parametrize("edited", ["checks", "today"])
def test_controls_build_an_item(site, ada, cafe, edited):
    visitor = site.visitor(ada)
    page = cafe.today if edited == "today" else f"{cafe.checks}/edit"
    form = visitor.form(page, button="Save")
    answer = form.send("Save", ask_label="Freezer", ask_unit="°C", ask_high="cold")
    assert answer.status_code == 422 and "“cold” is not a number" in text_of(answer)
    visitor.form(answer, button="Save").send("Save", ask_high="−18,5")
    assert [each["text"] for each in cafe.items] == [*ITEMS, "Freezer: ___ °C (max -18.5)"]


def test_deleting_the_cook_the_task_and_the_list_erases_nothing(site, ada, cafe):
    cafe.fill(45, note="Typo?")
    cafe.finish()
    ada.patch(cafe.today, state="done")
    before = cafe.items
    cafe.remove("bob")
    ada.delete(cafe.checks)
    ada.delete(cafe.url)
    site.at("2026-03-05T10:00Z")
    ada.delete(f"/lists/{ada.post('/lists', name='Other')['id']}")
    assert site.sql("SELECT count(*) FROM lists") == [(1,)]
    assert cafe.items == before and cafe.earlier == [(45, "bob", "bob")]


def test_deleting_the_list_keeps_whom_readings_were_closed_for(site, ada, cafe):
    cafe.finish()
    ada.patch(cafe.today, state="done", done_by_id=cafe.members["bob"])
    before = ada.get(cafe.today)
    visitor = site.visitor(ada)
    answer = visitor.post(f"{cafe.url}/delete")
    assert ada.get(cafe.today)["closed_by"] == "bob (ada)"
    assert "bob (ada)" in visitor.read(f"{cafe.checks}/record")
    visitor.undo(answer)
    assert ada.get(cafe.today) == before


@on_sqlite
def test_another_list_is_not_told_who_corrected(site, ada, cafe):
    cafe.fill(45, note="Typo?")
    cafe.fill(4)
    cy = site.account("cy")
    other = ada.post("/lists", name="Other")["id"]
    cy.post("/lists/join", code=ada.post(f"/lists/{other}/invitations")["code"])
    ada.patch(cafe.today, list_id=other)
    seen = (str(cy.get(cafe.today)), cy.export(), site.visitor(cy).read(cafe.today))
    assert all("Typo?" in each and "bob" not in each for each in seen)


@on_sqlite
def test_the_exports_carry_readings(site, ada, cafe, told):
    cafe.fill(45, note="Typo?")
    cafe.finish()
    cafe.fill(-1.5)
    ada.patch(cafe.checks, checklist=["Fridge: ___ °C (max 5)", "Lock up"])
    whole = ada.patch(cafe.today, state="done")
    cy = site.account("cy")
    cy.imports(ada.export())
    [copy] = cy.todos("done")
    for name in ("checklist", "removed_items", "needs_every_item"):
        assert copy[name] == whole[name] and copy[name]
    for kind in ("csv", "ics"):
        other = site.account(kind)
        other.imports(ada.export(kind))
        [copy] = other.todos("done")
        assert [(n["value"], n["done"]) for n in copy["checklist"]] == [(-1.5, True), (None, True)]


@on_sqlite
def test_a_files_mark_alone_ticks_no_item_that_asks_for_a_value(ada):
    report = ada.imports(f"title,checklist\nOpen up,[x] {FRIDGE}\n", name="a.csv")
    assert not ada.todos()[0]["checklist"][0]["done"] and "asks for a value" in str(report)


@on_sqlite
def test_a_phone_shows_values_and_its_write_back_loses_none(ada, cafe):
    dav = Dav(ada)
    cafe.fill(4)
    [stale] = [each for each in dav.files(dav.list(cafe.id)) if "→" in each["DESCRIPTION"]]
    assert f"[x] {FRIDGE} → 4\n" in stale["DESCRIPTION"]
    cafe.fill(5)
    assert stale.put(DESCRIPTION=f"Key is out\n\n{stale['DESCRIPTION']}") == 204
    assert (ada.get(cafe.today)["notes"], cafe.values[0]) == ("Key is out", 5)
