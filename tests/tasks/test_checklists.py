"""A checklist item is known by its id, and keeps who ticked it and when."""

import json

import pytest

from recurring.todos.checklist import Item, as_stored, clean_checklist, items_in, reversed_edit
from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home

NINE = "2026-03-03T09:00"


@pytest.fixture
def home(ada, bob):
    return Home(ada, bob)


def items(account, todo):
    return account.get(todo)["checklist"]


def ticks(account, todo):
    done = [each for each in items(account, todo) if each["done"]]
    return {each["text"]: (each["by"], each["at"] and each["at"][:16]) for each in done}


@pytest.fixture
def close(site, ada, bob, home):
    """A task and its to-do, in which Bob ticked the first item an hour ago."""
    task = home.task("Close", "every tuesday", checklist=["Reconcile bnak", "Sign off $date"])
    site.tick(f"{NINE}Z")
    todo = ada.only_todo()
    bob.post(f"{todo}/tick", id=items(bob, todo)[0]["id"])
    site.at("2026-03-03T10:00Z")
    return task, todo


@pytest.mark.parametrize(
    ("old", "new", "ids"),
    [
        ("Mlik|Eggs", "Eggs|Bread|Milk", [2, None, 1]),
        ("Milk", "Milk, two litres", [1]),
        ("Sign off|Till", "Signoff|TILL!", [1, 2]),
        ("检查冰箱", "检查冰箱温度", [1]),
        ("Wipe tabels|Wipe tabels outside", "Wipe tables outside|Wipe tables", [2, 1]),
        ("Egs|Tae|Bred|Seperate|Cafe", "Eggs|Tea|Bread|Separate|Café", [1, 2, 3, 4, 5]),
        ("Dont lock the door", "Don’t lock doors", [1]),
        ("Lock door", "Lock front door|Lock back door", [None, None]),
        ("Lock front door|Lock back door", "Lock door", [None]),
        ("Sock|Sock", "Hat|Sock|Sock", [None, 1, 2]),
        ("Buy milk", "Buy eggs", [1]),
        ("Feed the cat", "Feed the dog|Walk", [None, None]),
        ("Room 101|Hall", "Hall|Room 102", [2, 1]),
        ("🐈|Lock", "🐕|Lights", [1, 2]),
    ],
)
def test_texts_are_matched_to_the_items_that_they_reword_and_then_in_order(old, new, ids):
    stored = clean_checklist(old.split("|"), None)
    found = items_in(clean_checklist(new.split("|"), stored))
    assert [item.id if item.id <= 5 else None for item in found] == ids


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Give Mia the pill", "Give Leo the pill"),
        ("Lock front door", "Lock the back door"),
        ("Turn heating on", "Turn heating off"),
        ("Bedroom A", "Bedroom B"),
        ("Pay Tom", "Pay Tim"),
        ("Call Paul", "Call Paula"),
        ("Rice", "Ice"),
        ("Butter", "Batter"),
        ("Lock door", "Unlock door"),
        ("Lock door", "Don’t lock door"),
        ("Tea with milk", "Tea with no milk"),
        ("Give 1.5 ml", "Give 15 ml"),
        ("Give 125mg", "Give 152mg"),
        ("Freezer at -18", "Freezer at 18"),
        ("Move savings to current", "Move current to savings"),
        ("Feed the 🐈", "Feed the 🐕"),
        ("晚上锁好前门", "晚上锁好后门"),
        ("and " * 40 + "left", "and " * 40 + "right"),
    ],
)
def test_another_word_or_number_or_a_negation_makes_another_item(one, other):
    for old, new in ((one, other), (other, one)):
        stored = clean_checklist([{"text": old, "done": True}], None)
        [item] = items_in(clean_checklist([new], stored))
        assert not item.done


def stored_as(letters):
    """A letter is an item, which a capital ticks and a ' rewords."""
    words = letters.split()
    return as_stored([Item(ord(each.lower()[0]), each.lower(), each.isupper()) for each in words])


@pytest.mark.parametrize(
    ("before", "after", "current", "undone"),
    [
        ("a b", "A b", "b' A' c", "b' a' c"),
        ("a b", "a' b", "A' B", "A B"),
        ("a B c", "a c", "d a c", "d a B c"),
        ("a", "a b", "A b c", "A c"),
        ("a b", "b a", "b c A", "A c b"),
        ("a", "a b", "a B", None),
        ("a", "a'", "a''", None),
        ("a b", "A b", "b", None),
        ("a b c", "b a c", "c b a", None),
    ],
)
def test_undo_takes_out_one_edit_and_leaves_later_ones(before, after, current, undone):
    found = reversed_edit(stored_as(before), stored_as(after), stored_as(current))
    assert found == (undone and stored_as(undone))


@on_sqlite
@pytest.mark.parametrize("road", ["id", "text", "strings", "editor", "task", "task's form"])
def test_correcting_moving_and_inserting_keep_the_tick(site, ada, close, road):
    task, todo = close
    first, second = items(ada, todo)
    texts = ["Count", "Sign off $date" if "task" in road else second["text"], "Reconcile bank"]
    if road == "id":
        fixed = {"id": first["id"], "text": "Reconcile bank"}
        ada.patch(todo, checklist=[{"text": "Count"}, second, fixed])
    elif road == "text":
        ada.patch(todo, checklist=[{"text": text, "done": text == texts[2]} for text in texts])
    elif road == "strings":
        ada.patch(todo, checklist=texts)
    elif road == "task":
        ada.patch(task, checklist=texts)
    else:
        page = todo if road == "editor" else f"{task}/edit"
        site.visitor(ada).form(page, button="Save").send("Save", checklist="\n".join(texts))
    assert ticks(ada, todo) == {"Reconcile bank": ("bob", NINE)}
    assert [each["id"] for each in items(ada, todo)][1:] == [second["id"], first["id"]]


@on_sqlite
def test_another_item_inherits_no_tick_and_no_id(ada, close):
    task, todo = close
    gone = items(ada, todo)[0]["id"]
    ada.patch(task, checklist=[])
    ada.patch(task, checklist=["Water the plants"])
    assert ticks(ada, todo) == {}
    assert "removed" in ada.refusal("POST", f"{todo}/tick", id=gone)


@on_sqlite
def test_a_tasks_item_has_one_id_in_all_its_todos(site, ada):
    todo = ada.todo(due="2026-03-02", checklist=[{"text": "One"}])
    ada.patch(todo, checklist=[{"text": "Zero"}, {"text": "One", "done": True}])
    site.visitor(ada).post(todo, repeat="every day")
    site.tick("2026-03-03T00:00:01Z")
    old, new = (each["checklist"] for each in ada.todos())
    assert new == [each | {"done": False, "by": None, "at": None} for each in old]


@on_sqlite
def test_a_tick_cannot_be_claimed_or_taken_over(ada, close):
    _, todo = close
    first, second = items(ada, todo)
    ada.post(f"{todo}/tick", text=first["text"])
    ada.patch(todo, checklist=[first | {"by": "cy"}, second | {"done": True, "by": "bob"}])
    assert [each["by"] for each in items(ada, todo)] == ["bob", "ada"]
    assert "Two items have the id" in ada.refusal("PATCH", todo, checklist=[first, first])
    assert "id must be" in ada.refusal("PATCH", todo, checklist=[first | {"id": 10**30}])
    assert "id or its text" in ada.refusal("POST", f"{todo}/tick", done=True)


@on_sqlite
def test_a_page_from_before_a_rewording_and_a_save_from_before_a_tick(site, ada, bob, close):
    _, todo = close
    first, second = items(ada, todo)
    visitor = site.visitor(bob)
    page = visitor.form(visitor.opened("/"), action=f"{todo}/items")
    ada.patch(todo, checklist=[second | {"text": "Go home"}, first])
    editor = site.visitor(ada).form(todo, button="Save")
    page.send(second["text"])
    editor.send("Save", checklist="Reconcile bank\nGo home now")
    assert [(each["id"], each["by"]) for each in items(ada, todo)] == [(1, "bob"), (2, "bob")]


@on_sqlite
def test_undo_puts_back_who_had_ticked_and_when(site, ada, home, close):
    task, todo = close
    visitor = site.visitor(ada)
    for change in (
        lambda: visitor.post(f"{todo}/items", untick=1),
        lambda: visitor.post(todo, checklist="Other"),
        lambda: visitor.form(f"{task}/edit", button="Save").send("Save", checklist="Other"),
    ):
        answer = change()
        assert ticks(ada, todo) == {}
        visitor.undo(answer)
        assert ticks(ada, todo) == {"Reconcile bnak": ("bob", NINE)}
    ada.patch(todo, checklist=[{"id": 1, "text": "Bank"}, items(ada, todo)[1]])
    activity = visitor.read(f"{home.url}/activity")
    assert "reworded the item “Reconcile bnak” to “Bank”" in activity
    assert "put back the check mark on" in activity and activity.count(" checked off “") == 1


@on_sqlite
def test_who_ticked_is_not_told_to_the_members_of_another_list(site, ada, close):
    _, todo = close
    cy = site.account("cy")
    other = ada.post("/lists", name="Other")["id"]
    cy.post("/lists/join", code=ada.post(f"/lists/{other}/invitations")["code"])
    ada.patch(todo, list_id=other)
    cy.post(f"{todo}/tick", id=2)
    assert [each["by"] for each in items(ada, todo)] == ["bob", "cy"]
    assert ticks(cy, todo)["Reconcile bnak"] == (None, None)
    seen = [
        text_of(site.visitor(cy).opened("/")),
        *(json.dumps(cy.get(f"{each}/activity")) for each in (todo, f"/lists/{other}")),
        *map(cy.export, ("json", "csv", "ics")),
    ]
    assert all("Reconcile" in each and "bob" not in each for each in seen)


@on_sqlite
def test_the_owner_keeps_who_ticked_once_a_deleted_list_is_erased(site, ada, home, close):
    ada.delete(home.url)
    site.at("2026-03-05T10:00Z")
    ada.delete(f"/lists/{ada.post('/lists', name='Other')['id']}")
    assert site.sql("SELECT count(*) FROM lists") == [(1,)]
    assert ticks(ada, close[1]) == {"Reconcile bnak": ("bob", NINE)}


def test_search_finds_an_items_text_and_nothing_else(ada, close):
    for text, found in (("bnak", 1), ("2026-03-03", 1), ("bob", 0), ("owner", 0), ("{", 0)):
        assert len(ada.every(f"/todos?q={text}")) == found, text


@on_sqlite
def test_the_export_carries_ids_and_ticks(site, ada, close):
    task, todo = close
    ada.patch(task, checklist=["Count", "Reconcile bank", "Sign off $date"])
    cy = site.account("cy")
    cy.imports(ada.export())
    assert items(cy, cy.only_todo()) == items(ada, todo)
    site.tick("2026-03-10T00:00:01Z")
    old, new = ([item["id"] for item in each["checklist"]] for each in cy.todos())
    assert old == new


@on_sqlite
def test_an_item_is_a_string_or_an_object(ada):
    todo = ada.todo(checklist=["Milk", {"text": "Eggs", "done": True}])
    assert [each["done"] for each in items(ada, todo)] == [False, True]
    assert "a string, or an object" in ada.refusal("PATCH", todo, checklist=[5])
    assert "a JSON object" in ada.refusal("POST", "/tasks", title="A", schedule="daily", action=5)
