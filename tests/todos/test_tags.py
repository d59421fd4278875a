import json
import re
from importlib import import_module
from urllib.parse import quote

import pytest
from alembic.migration import MigrationContext
from alembic.operations import Operations
from hypothesis import given
from hypothesis import strategies as st

from recurring.dav.categories import tags_among, with_tags
from recurring.todos.tags import tags_as_text, tags_from_text, within_limits
from tests.support.dav import Dav, vtodo
from tests.support.fixtures import on_sqlite
from tests.support.transfer import by_title

MANY = [f"t{number}" for number in range(23)]


@given(st.lists(st.text(st.sampled_from('ab1 ,;:"“”+\\né\n\u2028'), max_size=6), max_size=5))
def test_any_tags_come_back_from_a_cell_and_from_a_phone(names):
    tags, _ = within_limits(names)
    stored = "\n".join(tags)
    assert tags_from_text(tags_as_text(stored)) == tags
    assert tags_among(with_tags("", stored)) == tags


@on_sqlite
def test_tags_are_tidied_and_limited(ada):
    todo = ada.todo(tags=[" corner \n shop ", "Zoe\u0308", "zoë", ""])
    assert ada.get(todo)["tags"] == ["corner shop", "Zoë"]
    assert "20 tags at most" in ada.refusal("PATCH", todo, tags=MANY)
    assert "20 tags at most" in ada.refusal("PATCH", todo, tags=MANY * 10)
    assert "60 characters at most" in ada.refusal("PATCH", todo, tags=["x" * 61])
    assert "NUL" in ada.refusal("PATCH", todo, tags=["a\0"])
    assert ada.send("PATCH", todo, tags=None).status_code == 422


@on_sqlite
@pytest.mark.parametrize(
    ("text", "title", "tags", "has_schedule"),
    [
        ("Oat milk +dairy tomorrow", "Oat milk", ["dairy"], True),
        ('+Home Bins every tuesday +"back yard", +home', "Bins", ["Home", "back yard"], True),
        ("Stretch every day +health at 7am", "Stretch", ["health"], True),
        ("Plan +monday", "Plan", ["monday"], False),
        ("Buy cheese +dairy.", "Buy cheese", ["dairy"], False),
        ("Call +44 20 about C++ and a+b", "Call +44 20 about C++ and a+b", [], False),
        ('Receipts +"2027 tax" tomorrow', "Receipts", ["2027 tax"], True),
        ("Tea +“corner shop” +„🥕“", "Tea", ["corner shop", "🥕"], False),
        ('Pay +"2 days early" tomorrow', "Pay", ["2 days early"], True),
    ],
)
def test_quick_add_reads_tags(ada, visitor, text, title, tags, has_schedule):
    line = ada.post("/preview", text=text)
    assert (line["title"], line["tags"], bool(line["schedule"])) == (title, tags, has_schedule)
    visitor.post("/add", text=text)
    assert (ada.every("/tasks") or ada.todos())[0]["tags"] == tags


def test_the_api_and_search_narrow_by_a_whole_tag_in_any_case(ada, visitor):
    ada.todo("Milk", tags=["Épicerie", "corner shop"])
    ada.todo("Bread épicerie", tags=["épiceries", "100%"])
    ada.task("Eggs", "every dec 25", tags=["épicerie"])

    def titles(path):
        return [each["title"] for each in ada.every(path)]

    assert titles("/todos?tag=Épicerie") == titles("/todos?tag=CORNER+shop") == ["Milk"]
    assert titles("/todos?tag=Épicerie&tag=100%25") == titles("/todos?tag=%25") == []
    assert titles("/tasks?tag=épicerie") == ["Eggs"]
    assert titles("/tasks?tag=shop") == []
    assert visitor.titles("/search?q=%2Bépicerie") == ["Eggs", "Milk"]
    assert visitor.titles('/search?q=mil+%2B"corner shop"') == ["Milk"]
    assert visitor.titles("/search?q=corner") == ["Milk"]


def test_search_finds_a_tag_as_pages_show_it_or_in_any_quotes(ada, visitor):
    ada.todo("Receipts", tags=["2027 tax", "🥕", "nuts, bolts", "corner shop"])
    ada.todo("Call +44 20 about 2027 tax 🥕", tags=["2027 taxi"])
    for text in ("+2027 tax", '+"2027 tax"', "+“2027 tax”", "+nuts, bolts +🥕", "+corner shop rec"):
        assert visitor.titles(f"/search?q={quote(text)}") == ["Receipts"], text
    assert visitor.titles("/search?q=%2B44 20") == ["Call +44 20 about 2027 tax 🥕"]
    assert visitor.titles("/search?q=%2Bcorner") == []


@pytest.mark.parametrize(
    ("text", "tags"),
    [
        ('+bath +hall, “a, b”, 12" pipe', ["bath", "hall", "a, b", '12" pipe']),
        ('+"corner shop" +“a, b” +🥕', ["corner shop", "a, b", "🥕"]),
        ("+2027 tax, C++, a + b", ["2027 tax", "C++", "a + b"]),
    ],
)
def test_the_field_takes_tags_as_pages_show_them_or_in_any_quotes(text, tags):
    assert tags_from_text(text) == tags


@on_sqlite
def test_a_tag_reads_the_same_in_the_bar_and_in_its_heading(ada, visitor):
    shop = ada.post("/lists", name="Shop")["id"]
    ada.todo("Cheese", tags=["shop", "Dairy"], list_id=shop)
    ada.todo("Milk", tags=["dairy"], list_id=shop)
    grouped = visitor.get(f"/lists/{shop}?group=tag").text
    assert re.findall(r">(\+[Dd]airy)</(?:a|h2)>", grouped) == ["+Dairy", "+Dairy"]


def test_a_list_is_narrowed_or_grouped_by_tag(ada, visitor):
    shop = ada.post("/lists", name="Shop")["id"]
    for title, tags in [("Bag", []), ("Milk", ["dairy"]), ("Rye", ["bakery", "dairy"])]:
        ada.todo(title, tags=tags, list_id=shop)
    ada.todo("Brie", tags=["Dairy", "<b>"], list_id=shop)

    assert visitor.titles(f"/lists/{shop}?tag=DAIRY") == ["Milk", "Rye", "Brie"]
    grouped = visitor.get(f"/lists/{shop}?group=tag").text
    found = re.findall(r'<(?:h2 class="group"|span class="title")>([^<]+)', grouped)
    assert found == ["+bakery", "Rye", "+dairy", "Milk", "Brie", "No tag", "Bag"]
    assert "+&lt;b&gt;" in grouped
    assert "+<b>" not in grouped


@on_sqlite
def test_a_narrowed_list_tags_what_is_added_and_shows_only_its_tasks(ada, visitor):
    shop = ada.post("/lists", name="Shop")["id"]
    ada.task("Bread", "every dec 25", list_id=shop)
    page = f"/lists/{shop}?tag=dairy"
    visitor.form(page, action="/add").send(text="Milk +cold")
    assert ada.todos()[0]["tags"] == ["cold", "dairy"]
    assert visitor.titles(page) == ["Milk"]


@on_sqlite
def test_the_next_page_keeps_every_tag_of_the_filter(ada):
    rows = [f'Both {number},"a, b"' for number in range(101)] + ["One,a"]
    ada.imports("\n".join(["title,tags", *rows]).encode(), name="many.csv")
    assert len(ada.every("/todos?tag=a&tag=b")) == 101


@on_sqlite
def test_a_tasks_new_tags_leave_alone_a_to_do_that_has_its_own(site, ada):
    site.at("2026-03-02T00:00Z")
    task = ada.task(tags=["old"])
    site.tick("2026-03-02T04:00Z")
    ada.patch(ada.only_todo(), tags=["own"])
    site.tick("2026-03-03T04:00Z")
    ada.patch(task, tags=["new"])
    assert [todo["tags"] for todo in ada.todos()] == [["own"], ["new"]]


@on_sqlite
def test_the_editor_takes_tags_with_commas_or_pluses(ada, visitor):
    todo = ada.todo()
    visitor.form(todo, button="Save").send(tags='corner shop, "a, b", +x +y')
    assert ada.get(todo)["tags"] == ["corner shop", "a, b", "x", "y"]
    refused = visitor.form(todo, button="Save").send(tags=", ".join(MANY))
    assert "20 tags at most" in refused.text


def categories(file):
    return re.findall(r"^CATEGORIES.*?:(.*)\r", file.text.replace("\r\n ", ""), re.MULTILINE)


@on_sqlite
def test_a_phone_changes_tags_only_when_its_person_did(ada):
    dav = Dav(ada)
    stale = dav.add("SUMMARY:Milk", "CATEGORIES:a\\, b,c", "CATEGORIES;LANGUAGE=en:d")
    todo = ada.only_todo()
    assert ada.get(todo)["tags"] == ["a, b", "c", "d"]

    ada.patch(todo, tags=["web"])
    stale.put(SUMMARY="Oat milk", COMMENT="Cold")
    assert (ada.get(todo)["title"], ada.get(todo)["tags"]) == ("Oat milk", ["web"])
    assert categories(dav.only()) == ["web"]

    dav.only().put(CATEGORIES=["web", "phone"])
    assert ada.get(todo)["tags"] == ["web", "phone"]
    dav.only().put(CATEGORIES=None)
    assert ada.get(todo)["tags"] == []
    assert categories(dav.only()) == []


@on_sqlite
def test_categories_beyond_the_limits_stay_on_the_phone(ada):
    dav = Dav(ada)
    file = dav.add("SUMMARY:Milk", f"CATEGORIES:{','.join(MANY)}")
    assert ada.todos()[0]["tags"] == MANY[:20]
    assert categories(file) == [",".join(MANY)]
    ada.patch(ada.only_todo(), tags=["web"])
    assert categories(dav.only()) == ["web,t20,t21,t22"]


@on_sqlite
def test_new_categories_on_a_phones_repeat_reach_its_task(site, ada):
    site.at("2026-03-02T12:00Z")
    dav = Dav(ada)
    lines = ["SUMMARY:Gym", "DUE:20260302T180000", "RRULE:FREQ=WEEKLY"]
    for tag in ("health", "sport"):
        dav.put(f"{dav.inbox}gym.ics", vtodo(*lines, f"CATEGORIES:{tag}"))
        assert ada.every("/tasks")[0]["tags"] == ada.todos()[0]["tags"] == [tag]


def test_the_migration_makes_tags_of_kept_categories_and_changes_no_etag(site, ada):
    dav = Dav(ada)
    alarm = ["BEGIN:X-PART", "CATEGORIES:inner", "END:X-PART"]
    line = f'CATEGORIES;X-A="b:c":Zoë,a\\, b,zoë,{"x" * 61},{",".join(MANY)}'
    file = dav.add("SUMMARY:Milk", "COMMENT:Cold", line, *alarm)
    with site.database() as session:
        for table in ("todos", "tasks"):
            session.connection().exec_driver_sql(f"ALTER TABLE {table} DROP COLUMN tags")
        with Operations.context(MigrationContext.configure(session.connection())):
            import_module("recurring.storage.migrations.versions.0022_tags").upgrade()
    assert ada.todos()[0]["tags"] == ["Zoë", "a, b", *MANY[:18]]
    assert (dav.only().etag, dav.only().text) == (file.etag, file.text)

    # The base line of 0.2.0 has no digest of the place or the tags.
    old_base = str(file["X-RECURRING-BASE"]).rsplit(".", 2)[0]
    ada.patch(ada.only_todo(), tags=["web"])
    file.put(X_RECURRING_BASE=old_base, COMMENT="Warm", SUMMARY="Oat milk")
    assert [(each["title"], each["tags"]) for each in ada.todos()] == [("Oat milk", ["web"])]


@on_sqlite
def test_todoists_sections_and_labels_become_tags(ada):
    file = "TYPE,CONTENT\nsection,Dairy\ntask,Milk @errand for a@b.example\n"
    ada.imports(file.encode(), name="Shop.csv")
    [todo] = ada.todos()
    assert (todo["title"], todo["tags"]) == ("Milk for a@b.example", ["Dairy", "errand"])
    assert [each["name"] for each in ada.every("/lists")] == ["Shop"]


@on_sqlite
def test_an_import_puts_tags_beyond_the_limits_in_the_notes(ada):
    entries = [{"uuid": "1", "description": "Milk", "status": "pending", "tags": MANY}]
    report = ada.imports(json.dumps(entries).encode(), name="tasks.json")
    [todo] = ada.todos()
    assert (todo["tags"], todo["notes"]) == (MANY[:20], "Tags: t20, t21, t22")
    assert "Some tags are kept in the notes" in str(report["remarks"])


@on_sqlite
def test_a_sheets_labels_become_tags_and_a_change_to_them_is_offered(ada):
    sheet = 'title,labels,schedule\nMilk,"dairy, cold",\nBins,outside,every dec 25\n'
    ada.imports(sheet.encode(), name="home.csv")
    things = by_title(ada.todos() + ada.every("/tasks"))
    assert (things["Milk"]["tags"], things["Bins"]["tags"]) == (["dairy", "cold"], ["outside"])

    report = ada.imports(sheet.replace("outside", "yard").encode(), name="home.csv")
    [change] = report["changes"]
    assert "tags" in str(change)
    assert len(ada.every("/tasks")) == 1
