"""A to-do that needs every item is done by no road while one is missing."""

import json
from urllib.parse import unquote

from tests.support.cafe import ITEMS
from tests.support.clients import text_of
from tests.support.dav import Dav
from tests.support.fixtures import on_sqlite
from tests.support.links import Link
from tests.support.listening import Listener
from tests.web.test_queue import Device

WHY = "“Open up” is not done, as it needs 3 more items: Fridge, Supplier, Lock up."


def id_of(path):
    return path.rpartition("/")[2]


def test_the_api_refuses_and_it_can_still_be_skipped(ada, cafe):
    assert WHY in ada.refusal("PATCH", cafe.today, state="done")
    assert WHY in ada.refusal("POST", f"{cafe.today}/done-all")
    new = {"title": "New", "checklist": ["One"], "needs_every_item": True, "state": "done"}
    assert "needs 1 more item: One" in ada.refusal("POST", "/todos", **new)
    ada.patch(cafe.today, state="skipped")
    assert WHY in ada.refusal("PATCH", cafe.today, state="done")


@on_sqlite
def test_once_done_it_can_be_corrected_but_not_left_with_an_item_missing(ada, cafe):
    cafe.finish()
    cafe.cook.patch(cafe.today, state="done")
    assert cafe.fill(5)["value"] == 5
    assert "Reopen it first" in ada.refusal("POST", f"{cafe.today}/tick", id=3, done=False)
    assert "Reopen it first" in ada.refusal("PATCH", cafe.today, checklist=[*ITEMS, "More"])


@on_sqlite
def test_a_page_opens_the_checklist_and_keeps_what_was_typed(site, ada, cafe):
    visitor = site.visitor(ada)
    answer = visitor.post(f"{cafe.today}/act", do="done")
    assert answer.request.path == cafe.today and WHY in text_of(answer)
    answer = visitor.form(answer, button="Done").send("Done", **{"value.1": "4", "value.2": "Al"})
    assert "needs 1 more item: Lock up" in text_of(answer) and cafe.values == [4, "Al", None]
    answer = visitor.form(answer, button="Done").send("Lock up")
    visitor.form(answer, button="Done").send("Done")
    assert cafe.state == "done"


@on_sqlite
def test_several_at_once_close_the_rest_and_say_why(site, ada, cafe):
    milk = ada.todo("Milk")
    visitor = site.visitor(ada)
    said = text_of(visitor.post("/todos/act", do="close", pick=[id_of(milk), id_of(cafe.today)]))
    assert "Done: “Milk”" in said and WHY in said
    cafe.finish()
    ada.patch(cafe.checks, if_open="add")
    site.tick("2026-03-03T00:00:01Z")
    site.tick("2026-03-04T00:00:01Z")
    first, second, third = (str(each["id"]) for each in ada.todos())
    answer = visitor.post(f"/todos/{third}/done_all", older=f"{second},{first}")
    assert f"{WHY} 1 more is not done" in text_of(answer)
    assert (cafe.state, len(ada.todos())) == ("done", 2)


@on_sqlite
def test_the_queue_is_told_why(site, bob, cafe):
    answer = Device(site, bob).act("done", cafe.today)
    assert answer.status_code == 422 and cafe.state == "open"
    assert WHY in unquote(answer.headers.get("Recurring-Reason", answer.text))


@on_sqlite
def test_the_wall_refuses_and_a_sticker_asks(cafe):
    wall = Link(cafe).open()
    assert WHY in text_of(wall.press("I did it!", who="")) and cafe.state == "open"
    sticker = Link(cafe, task=cafe.checks).open()
    typed = {"who": str(cafe.members["bob"]), "value.2": "Al"}
    answer = sticker.press("today", **typed, **{"value.1": "cold"})
    assert answer.status_code == 422 and 'value="cold"' in answer.text
    assert "needs 2 more items" in text_of(sticker.press("today", **{"value.1": ""}))
    sticker.press("Lock up")
    assert "Say what was done" in text_of(
        sticker.press("today", who=typed["who"], **{"value.1": "9"})
    )
    sticker.press("today", **{"note.1": "Shut its door"})
    assert (cafe.state, cafe.values) == ("done", [9, "Al", None])
    assert cafe.items[0]["note"] == "Shut its door"


@on_sqlite
def test_caldav_leaves_it_open_says_why_and_takes_the_rest(ada, cafe):
    dav = Dav(ada)

    def its_file():
        return min(dav.files(dav.list(cafe.id)), key=lambda each: each["DUE"].dt)

    file = its_file()
    assert "stays open until every item is done" in file["DESCRIPTION"]
    assert file.tick(SUMMARY="Open the café") == 204
    assert (cafe.state, ada.get(cafe.today)["title"]) == ("open", "Open the café")
    assert its_file().etag != file.etag and its_file()["STATUS"] == "NEEDS-ACTION"
    file = its_file()
    assert file.tick() == 204 and its_file().etag != file.etag
    cafe.finish()
    its_file().tick()
    assert cafe.state == "done"


@on_sqlite
def test_a_messages_done_leaves_it_open_and_says_why(ada, cafe, receiver):
    told = Listener(ada, receiver)
    ada.patch(cafe.today, due="2026-03-02T13:00")
    told.at("2026-03-02T13:00:01Z")
    answer = told.press("done")
    assert (answer.status_code, cafe.state) == (422, "open") and WHY in text_of(answer)
    cafe.finish()
    assert told.press("done").status_code == 200 and cafe.state == "done"


@on_sqlite
def test_undo_neither_unticks_a_done_one_nor_closes_an_unfinished_one(site, ada, cafe):
    cafe.fill(4)
    cafe.fill("Al", id=2)
    visitor = site.visitor(ada)
    ticked = visitor.post(f"{cafe.today}/items", tick=3)
    ada.patch(cafe.today, state="done")
    assert "Nothing could be undone" in text_of(visitor.undo(ticked)) and cafe.items[2]["done"]
    reopened = visitor.post(f"{cafe.today}/act", do="reopen")
    cafe.fill(id=3, done=False, by=ada)
    assert "Nothing could be undone" in text_of(visitor.undo(reopened)) and cafe.state == "open"


@on_sqlite
def test_an_import_leaves_it_open_and_says_so(site, ada, cafe):
    exported = json.loads(ada.export())
    exported["todos"][0] |= {"state": "done", "closed_at": "2026-03-02T12:00:00+00:00"}
    cy = site.account("cy")
    assert "needs every item" in str(cy.imports(json.dumps(exported)))
    assert cy.todos("done") == [] and len(cy.todos()) == 1
