"""A save writes only the fields that the person changed."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.clients import text_of


def editor(visitor, path):
    return visitor.form(path, action=path)


def test_another_tabs_changes_are_kept(ada, visitor):
    todo = ada.todo(due="2026-03-09T09:00", checklist=[{"text": "One"}])
    stale = editor(visitor, todo)
    theirs = {"title": "Theirs", "checklist": [{"text": "Two", "done": True}], "flagged": True}
    theirs["checklist"] = ada.patch(todo, due="2026-03-09T18:00", **theirs)["checklist"]
    stale.send(notes="Mine", due_date="2026-03-10")
    saved = ada.get(todo)
    assert saved == saved | theirs | {"notes": "Mine", "due": "2026-03-10T18:00"}


@pytest.mark.parametrize(("choice", "kept"), [(0, "Mine"), (1, "Theirs")])
@pytest.mark.parametrize("kind", ["todo", "task"])
def test_two_changes_to_one_field_are_both_shown_to_choose_from(ada, visitor, kind, choice, kept):
    thing = getattr(ada, kind)()
    path = thing if kind == "todo" else f"{thing}/edit"
    stale = editor(visitor, path)
    ada.patch(thing, title="Theirs")
    answer = stale.send(title="Mine", notes="Mine too")
    assert "Yours Mine Saved meanwhile Theirs" in text_of(answer)
    assert (ada.get(thing)["title"], ada.get(thing)["notes"]) == ("Theirs", "")
    form = visitor.form(answer, action=path)
    options = [each.get("value") for each in form.fields if each.get("name") == "choose.title"]
    form.send(**{"choose.title": options[choice]})
    assert (ada.get(thing)["title"], ada.get(thing)["notes"]) == (kept, "Mine too")


def test_a_choice_does_not_cover_a_third_value(ada, visitor):
    todo = ada.todo()
    stale = editor(visitor, todo)
    ada.patch(todo, title="Second")
    form = visitor.form(stale.send(title="Mine"), action=todo)
    mine = next(each.get("value") for each in form.fields if each.get("name") == "choose.title")
    ada.patch(todo, title="Third")
    assert "Saved meanwhile Third" in text_of(form.send(**{"choose.title": mine}))


@pytest.mark.parametrize(
    "schedule",
    [
        *("every weekday at 4am", "every 2 hours", "3 days after done", "*/7 4 1 * 1"),
        *("every 31st or the last day", "every year on march 15 until 2030-01-01", "tomorrow"),
    ],
)
def test_a_stale_task_form_leaves_a_new_schedule_and_options(ada, visitor, schedule):
    task = ada.task(schedule=schedule, notes="a\nb", checklist=["One"])
    stale = editor(visitor, f"{task}/edit")
    theirs = ada.patch(task, schedule="every 5th", if_open="wait", essential=True, notes="c")
    assert "Saved." in text_of(stale.send(title="Mine"))
    assert ada.get(task) == theirs | {"title": "Mine"}


def test_a_stale_automation_form_leaves_a_new_url_and_its_headers(ada, visitor):
    task = ada.automation("https://one.example/", action={"headers": {"A": "1"}})
    stale = editor(visitor, f"{task}/edit")
    ada.patch(task, action={"url": "https://two.example/", "headers": {"B": "2"}})
    stale.send(**{"action.body": "Mine"})
    action = ada.get(task)["action"]
    assert (action["url"], action["body"]) == ("https://two.example/", "Mine")
    assert (action["headers"], action["missing_headers"]) == ({"B": None}, [])


def test_stale_settings_do_not_undo_a_journey(ada, visitor):
    stale = visitor.form("/settings/dates", action="/settings/dates")
    ada.patch("/me", zone="Asia/Tokyo")
    stale.send("31.12.2026 3/4 means 3 April")
    assert (ada.get("/me")["zone"], ada.get("/me")["date_format"]) == ("Asia/Tokyo", "dmy_dots")


def test_two_devices_tick_different_items_at_once(site, ada):
    texts = [f"Item {number}" for number in range(6)]
    todo = ada.todo(checklist=[{"text": text} for text in texts])
    forms = [site.visitor(ada).form("/?open=inside-1", action=f"{todo}/items") for _ in texts]
    with ThreadPoolExecutor(len(texts)) as pool:
        list(pool.map(lambda form, text: form.send(text), forms, texts))
    assert [item["done"] for item in ada.get(todo)["checklist"]] == [True] * 6


def test_a_stale_page_ticks_the_item_that_it_showed(ada, visitor):
    todo = ada.todo(checklist=[{"text": "Till"}, {"text": "Door"}])
    stale = visitor.form(visitor.opened("/"), action=f"{todo}/items")
    ada.patch(todo, checklist=[{"text": "Door"}, {"text": "Lights"}])
    stale.send("Door")
    assert "has been removed" in text_of(stale.send("Till"))
    assert [item["done"] for item in ada.get(todo)["checklist"]] == [True, False]


def test_a_tasks_change_reaches_whatever_was_not_changed_on_the_todo(site, ada):
    home, work = (ada.post("/lists", name=name)["id"] for name in ("Home", "Work"))
    task = ada.task("Old", missed="all")
    site.tick("2026-03-04T04:00Z")
    ada.patch(f"/todos/{ada.todos()[0]['id']}", notes="Mine", list_id=work)
    ada.patch(task, title="New", notes="Theirs", list_id=home)
    found = [(todo["title"], todo["notes"], todo["list_id"]) for todo in ada.todos()]
    assert found == [("New", "Mine", work), ("New", "Theirs", home)]


@pytest.mark.parametrize("kind", ["todo", "task"])
def test_a_stale_etag_is_refused_and_changes_nothing(site, ada, kind):
    path = getattr(ada, kind)()

    def send(method, etag, **body):
        headers = ada.headers | {"If-Match": etag}
        return site.app.test_client().open(
            f"/api/v1{path}", method=method, json=body, headers=headers
        )

    first = ada.send("GET", path).headers["ETag"]
    second = send("PATCH", first, title="Second").headers["ETag"]
    assert [send(method, first, title="No").status_code for method in ("PATCH", "DELETE")] == [
        412
    ] * 2
    assert send("PATCH", f"W/{second}", title="Second").headers["ETag"] == second
    assert ada.get(path)["title"] == "Second" and send("DELETE", "*").status_code == 204


def test_the_clock_changes_an_etag_too(site, ada):
    ada.task(if_open="replace")
    site.tick("2026-03-03T04:00Z")
    todo = ada.only_todo()
    before = ada.send("GET", todo).headers["ETag"]
    site.tick("2026-03-04T04:00Z")
    assert ada.send("GET", todo).headers["ETag"] != before


def test_activity_says_who_changed_what_and_when(site, ada, visitor):
    todo = ada.todo(due="2026-03-09T09:00")
    site.at("2026-03-02T15:00Z")
    visitor.undo(visitor.post(f"{todo}/act", do="tomorrow"))
    ada.patch(todo, title="Buy milk")
    undone, moved, added = ada.every(f"{todo}/activity")
    assert (moved["by"], moved["at"][:16]) == ("ada", "2026-03-02T15:00")
    assert moved["changes"] == {"due": ["2026-03-09T09:00", "2026-03-03T09:00"]}
    assert undone["changes"] == {"due": ["2026-03-03T09:00", "2026-03-09T09:00"]}
    assert added["changes"]["title"] == [None, "Buy milk"]


def test_what_the_clock_does_within_a_request_is_nobodys_change(site, ada):
    task = ada.task()
    site.at("2026-03-03T09:00Z")
    ada.post(f"{task}/pause")
    assert ada.every(f"{ada.only_todo()}/activity") == []
    assert ada.every(f"{task}/activity")[0]["changes"]["state"] == ["active", "paused"]
