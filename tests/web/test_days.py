"""Today, Upcoming, Done and search."""

import re

import pytest

from tests.support.clients import text_of


def picks(visitor, path="/"):
    found = re.findall(
        r'name="pick" value="([^"]+)" aria-label="Select: ([^"]+)', visitor.get(path).text
    )
    return {title: value for value, title in reversed(found)}


def link_to(visitor, title, path="/"):
    return re.search(f'href="([^"]+)"[^>]*><span class="title">{title}', visitor.get(path).text)[1]


def test_today_shows_the_later_occurrences_and_one_that_is_ticked_does_not_come(site, ada, visitor):
    ada.task("Pills $time", "every day at 1pm and 8pm"), ada.task("Bins", "every monday at 7pm")
    ada.task("Tomorrow's", "every tuesday")
    assert visitor.titles() == ["Pills 13:00", "Bins", "Pills 20:00"]
    assert [each["title"] for each in ada.get("/today")["expected"]] == visitor.titles()
    ticked = visitor.post(f"{link_to(visitor, 'Bins')}/act", do="done")
    assert "Done: “Bins”" in text_of(ticked) and "Bins" not in visitor.titles()
    site.tick("2026-03-02T21:00Z")
    assert "Bins" not in ada.titles() and ada.titles("done") == ["Bins"]


def test_a_tick_from_before_an_arrival_ticks_the_todo_that_arrived(site, ada, visitor):
    ada.task("Bins", "every monday at 7pm")
    link = link_to(visitor, "Bins")
    site.tick("2026-03-02T19:05Z")
    visitor.post(f"{link}/act", do="done")
    assert ada.titles("all") == ada.titles("done") == ["Bins"]


def test_a_whole_day_that_begins_tomorrow_here_is_still_later_today(site):
    site.at("2026-03-03T20:00Z")
    ada = site.account(zone="Pacific/Kiritimati")
    ada.task("Call", "every wednesday", zone="Pacific/Pago_Pago")
    assert [each["title"] for each in ada.get("/today")["expected"]] == ["Call"]


def test_an_occurrence_is_taken_by_a_change_and_not_by_a_look(ada, visitor):
    ada.task("Rent $month", "every 1st")
    link = link_to(visitor, "Rent April", "/upcoming")
    assert "Nothing changed" in text_of(visitor.form(link, action=link).send())
    assert visitor.form(link, action=link).send(title=" ").status_code == 422
    assert ada.todos("all") == []
    saved = visitor.form(link, action=link).send("Tomorrow", notes="New account")
    assert [(t["title"], t["notes"], t["due"]) for t in ada.todos()] == [
        ("Rent April", "New account", "2026-03-03")
    ]
    visitor.undo(saved)
    assert ada.todos("all") == [] and visitor.titles("/upcoming") == ["Rent April"]


def test_overdue_is_by_date_and_moves_to_today_with_one_undo(site, ada, visitor):
    ada.task("Weekly", "every tuesday", missed="all")
    site.at("2026-03-19T12:00Z")
    ada.todo("Newer", due="2026-03-18T09:00"), ada.todo("Oldest", due="2026-03-01")
    ada.todo("Later", due="2026-03-25")
    assert visitor.titles() == ["Oldest", "Weekly", "Newer"]
    before, moved = ada.todos(), visitor.form("/", button="Move all to today").send()
    assert "Moved to today: 5 to-dos" in text_of(moved) and "+2 older" in text_of(moved)
    assert {todo["due"] for todo in ada.todos()} == {"2026-03-19", "2026-03-19T09:00", "2026-03-25"}
    visitor.undo(moved)
    assert ada.todos() == before


@pytest.mark.parametrize("do", ["close", "skip", "tomorrow", "next_week", "date", "delete"])
def test_several_at_once_with_one_undo(site, ada, visitor, do):
    ada.task("Folded", missed="all"), ada.task("Coming", "every thursday at 7pm")
    site.at("2026-03-05T12:00Z")
    gone = ada.todo("Gone")
    ada.todo("Plain"), ada.todo("Left")
    chosen = [value for title, value in picks(visitor).items() if title != "Left"]
    ada.delete(gone)
    before, answer = (
        ada.todos("all"),
        visitor.post("/todos/act", pick=chosen, do=do, date="2026-04-01"),
    )
    assert "5 to-dos" in text_of(answer) and visitor.titles() == ["Left"]
    assert "Undone." in text_of(visitor.undo(answer))
    assert ada.todos("all") == before and "Coming" in visitor.titles()


def test_nothing_of_another_account_can_be_picked(site, ada, visitor):
    bob = site.account("bob")
    bob.todo(), bob.task("His", "every day at 7pm")
    for pick in ("1", "1@1772478000"):
        assert visitor.post("/todos/act", pick=pick, do="delete").status_code == 404
    assert bob.titles("all") == ["Buy milk"]


@pytest.mark.parametrize(
    "change",
    [{"flagged": True}, {"notes": "Half"}, {"title": "Own"}, {"due": "2026-03-05T04:00"}],
    ids=str,
)
def test_a_repeat_that_was_singled_out_never_hides_in_a_fold(site, ada, change):
    ada.task("Vitamins", missed="all")
    site.at("2026-03-05T12:00Z")
    oldest, _, latest = (todo["id"] for todo in ada.todos())
    ada.patch(f"/todos/{oldest}", **change)
    shown = {row["todo"]["id"]: row["older"] for row in ada.every("/today")}
    assert shown == {oldest: 0, latest: 1}
    ada.patch(f"/todos/{latest}", notes="Mine")
    site.at("2026-03-06T12:00Z")
    assert {oldest, latest} < {row["todo"]["id"] for row in ada.every("/today")}


def test_done_says_when_each_was_due_and_closed_and_does_not_claim_to_move_it(ada, visitor):
    todo = ada.todo(due="2026-02-27T09:00", state="done")
    assert "done 12:00 due Fri 27 Feb" in visitor.read("/done")
    for do in ("tomorrow", "snooze"):
        said = text_of(visitor.post(f"{todo}/act", do=do))
        assert "is already done" in said and "Moved" not in said and "Snoozed" not in said


def test_search_and_upcoming_name_the_list_and_search_ignores_checklist_marks(ada, visitor):
    home = ada.post("/lists", name="Garage")["id"]
    ada.todo("Oil", list_id=home, due="2026-03-09", checklist=[{"text": "Buy", "done": True}])
    ada.todo("Other", checklist=[{"text": "a [b]"}])
    assert all(
        "Oil Garage" in re.sub("due Mon 9 Mar ", "", visitor.read(path))
        for path in ("/search?q=oil", "/upcoming")
    )
    assert visitor.titles("/search?q=[") == ["Other"] and visitor.titles("/search?q=x") == []


def test_changing_due_keeps_a_later_snooze_and_says_when_it_ends_one(ada, visitor):
    todo = ada.todo(due="2026-03-02", shows_on="2026-03-09")
    visitor.form(todo, action=todo).send(due_date="2026-03-04")
    assert ada.get(todo)["shows_on"] == "2026-03-09"
    said = text_of(visitor.form(todo, action=todo).send(due_date="2026-03-20"))
    assert "no longer snoozed" in said and ada.get(todo)["shows_on"] is None


def test_adding_from_page_two_stays_there(ada, visitor):
    ada.post("/quick-add", text="\n".join(["Bread"] * 100))
    ada.todo()
    answer = visitor.form("/?page=2", action="/add").send(text="Milk")
    assert answer.request.full_path == "/?page=2"


def test_undo_after_a_refused_form_returns_to_its_page(ada, visitor):
    refused = visitor.form("/vacations/plan", action="/settings/vacation").send(
        away_until="2020-01-01"
    )
    saved = visitor.form(refused, action="/settings/vacation").send(away_until="2026-03-20")
    undone = visitor.form(saved, button="Undo").send(headers={"Referer": "/settings/vacation"})
    assert (undone.status_code, undone.request.path) == (200, "/vacations")


def test_an_error_on_a_field_that_is_no_longer_drawn_is_said(ada, visitor):
    ada.post("/lists", name="Home")
    todo = ada.todo()
    forms = [visitor.form(path, action=path) for path in (todo, "/tasks/new")]
    ada.delete("/lists/1")
    assert "no such list" in text_of(forms[0].send(list_id="1"))
    assert "no such list" in text_of(forms[1].send(list_id="1", title="Gym"))


def test_a_list_has_a_colour_that_is_exported_and_undone(site, ada, visitor):
    assert ada.post("/lists", name="Home")["colour"] == "blue"
    saved = visitor.form("/lists/1/edit", action="/lists/1").send(colour="pink")
    bob = site.account("bob")
    bob.imports(ada.export())
    assert bob.every("/lists")[0]["colour"] == "pink"
    visitor.undo(visitor.post("/lists/1/delete"))
    assert ada.get("/lists/1")["colour"] == "pink"
    visitor.undo(saved)
    assert ada.get("/lists/1")["colour"] == "blue"


@pytest.mark.parametrize(("field", "shown"), [("due_date", "due"), ("later_date", "shows_on")])
def test_a_folds_editor_moves_and_snoozes_its_older_repeats(site, ada, visitor, field, shown):
    ada.task("Walk", "every day at 8am", missed="all")
    site.tick("2026-03-05T12:00Z")
    head = f"/todos/{ada.todos()[-1]['id']}"
    form = visitor.form(f"{head}?folded", head)
    form.send("Save", notes="Far", keeps_due="on", **{field: "2026-03-20"})
    assert sorted((each[shown][:10], each["notes"]) for each in ada.todos()) == [
        ("2026-03-20", notes) for notes in ("", "", "Far")
    ]


def test_a_snooze_of_a_day_still_to_come_takes_nothing(ada, visitor):
    ada.task("Rent", "every 20th")
    answer = visitor.post("/todos/act", do="snooze", pick=picks(visitor, "/upcoming")["Rent"])
    assert "Nothing changed" in answer.text and ada.todos("all") == []
