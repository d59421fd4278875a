import pytest

from tests.support.site import instant


def today(account):
    return [(row["todo"]["title"], row["older"]) for row in account.every("/today")]


def upcoming(account):
    return {
        day["day"][5:]: [each["title"] for each in day["todos"] + day["expected"]]
        for day in account.get("/upcoming")["items"]
    }


def test_a_todo_can_appear_early_and_keeps_its_own_day(site):
    ada = site.account(zone="America/New_York")
    ada.task("Rent $date", "every 10th", days_early=3, missed="skip")
    assert site.tick("2026-03-06T23:59-05:00") == 0
    assert site.tick("2026-03-07T00:00-05:00") == 1  # the clocks change on the 8th
    assert (today(ada), ada.todos()[0]["due"]) == ([("Rent 2026-03-10", 0)], "2026-03-10")
    assert upcoming(ada) == {"03-10": ["Rent 2026-03-10"]}
    assert site.tick("2026-03-10T00:00-04:00") == 0


def test_appearing_early_loses_none_of_the_days_between(ada):
    ada.task("$date", "every day at 8", days_early=3)
    assert ada.titles() == ["2026-03-03", "2026-03-04", "2026-03-05"]


def test_a_task_passes_on_its_list_notes_and_a_fresh_checklist(site, ada):
    home = ada.post("/lists", name="Home")["id"]
    task = ada.task(notes="For $weekday", checklist=["Till $date", "Lock"], list_id=home)
    site.tick("2026-03-03T04:00Z")
    ada.patch(
        ada.only_todo(), checklist=[{"text": "Till 2026-03-03", "done": True}, {"text": "Lock"}]
    )
    site.tick("2026-03-04T04:00Z")
    ada.patch(task, checklist=["Till $date", "Lights"])
    found = [
        (todo["list_id"], todo["notes"], [(n["done"], n["text"]) for n in todo["checklist"]])
        for todo in ada.todos()
    ]
    assert found == [
        (home, "For Tuesday", [(True, "Till 2026-03-03"), (False, "Lights")]),
        (home, "For Wednesday", [(False, "Till 2026-03-04"), (False, "Lights")]),
    ]


def test_a_pause_ends_on_its_day_even_with_no_worker(site, ada):
    task = ada.task("$date", "every day", missed="all")
    assert "after today" in ada.refusal("POST", f"{task}/pause", until="2026-03-02")
    ada.post(f"{task}/pause", until="2026-03-05")
    assert next(iter(upcoming(ada))) == "03-05"
    site.at("2026-03-06T09:00Z")
    assert ada.titles() == ["2026-03-02", "2026-03-05", "2026-03-06"]
    assert (ada.get(task)["state"], ada.get(task)["paused_until"]) == ("active", None)


def test_a_skip_can_be_taken_back(ada):
    task = ada.task(schedule="tomorrow at 9am")
    assert ada.post(f"{task}/skip")["state"] == "finished"
    ada.post(f"{task}/unskip")
    assert (ada.next_run(task), ada.runs(task)) == (instant("2026-03-03T09:00Z"), [])


def test_today_has_overdue_first_and_leaves_out_what_can_wait(ada):
    shop = ada.post("/lists", name="Shop")["id"]
    ada.todo("Undated"), ada.todo("Later", due="2026-03-03"), ada.todo("Listed", list_id=shop)
    ada.todo("Flagged", list_id=shop, flagged=True), ada.todo("Late", due="2026-03-01")
    ada.todo("Snoozed", due="2026-03-01", shows_on="2026-03-04")
    assert [title for title, _ in today(ada)] == ["Late", "Undated", "Flagged"]
    assert upcoming(ada) == {"03-03": ["Later"], "03-04": ["Snoozed"]}


@pytest.mark.parametrize(
    ("verb", "state", "left"), [("done-all", "done", []), ("skip-older", "skipped", [("06", 0)])]
)
def test_repeats_fold_into_one_row(site, ada, verb, state, left):
    task = ada.task("${date}", missed="all")
    site.tick("2026-03-06T04:00Z")
    snoozed, *_, newest = (f"/todos/{todo['id']}" for todo in ada.todos())
    ada.patch(snoozed, shows_on="2026-03-20")
    assert today(ada) == [("2026-03-06", 2)]
    ada.post(f"{newest}/{verb}")
    assert [(title[-2:], older) for title, older in today(ada)] == left
    assert len(ada.titles(state)) == 3 - len(left) and ada.get(snoozed)["state"] == "open"
    assert ada.next_run(task) == instant("2026-03-07T04:00Z")


def test_upcoming_shows_what_the_engine_will_add_and_stores_nothing(site, ada):
    ada.task("Dishes", "every 2 hours until march 7"), ada.task("Rent $month", "every 5th")
    ada.patch("/me", away_from="2026-03-04", away_until="2026-03-06")
    expected = {day: ["Dishes"] for day in ("03-02", "03-03", "03-07")} | {"03-05": ["Rent March"]}
    assert upcoming(ada) == expected
    assert site.sql("SELECT count(*) FROM todos") == [(0,)]


def test_the_manual_order_survives_many_moves_into_one_gap(ada):
    ids = [int(ada.todo(name).rpartition("/")[2]) for name in "abc"]
    for _ in range(20):
        ada.post(f"/todos/{ids[2]}/move", after=ids[0])
        ada.post(f"/todos/{ids[1]}/move", before=ids[2])
    ada.post(f"/todos/{ids[0]}/move", after=ids[2])
    ada.todo("d")
    assert [title for title, _ in today(ada)] == list("bcad")


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("RUN oat", ["Run"]),
        ("100%25", ["100% sure"]),
        ("_", []),
        ("lace", ["Run"]),
        ("école", ["École"]),
    ],
)
def test_search(site, ada, query, found):
    if query == "école" and site.sql("SELECT lower('É')") != [("é",)]:
        found = []  # PostgreSQL folds case by the database's locale.
    ada.todo("Run", notes="Then oats", checklist=[{"text": "Laces"}])
    ada.todo("100% sure"), ada.todo("1000"), ada.todo("École")
    assert [todo["title"] for todo in ada.every(f"/todos?q={query}")] == found


def test_deleting_a_list_keeps_what_was_in_it_and_can_be_undone(site, ada, visitor):
    home = ada.post("/lists", name="Home")["id"]
    task, todo = ada.task(list_id=home), ada.todo(list_id=home)
    assert "already" in ada.refusal("POST", "/lists", name="home")
    assert "no such list" in site.account("bob").refusal("POST", "/todos", title="a", list_id=home)
    answer = visitor.post(f"/lists/{home}/delete")
    assert ada.get(task)["list_id"] is ada.get(todo)["list_id"] is None
    visitor.undo(answer)
    [again] = ada.every("/lists")
    assert ada.get(task)["list_id"] == ada.get(todo)["list_id"] == again["id"]


def test_an_early_todo_replaces_only_those_whose_day_has_passed(site, ada):
    ada.task("$date", "every day", days_early=1, if_open="replace")
    assert ada.titles() == ["2026-03-02", "2026-03-03"]
    site.tick("2026-03-03T00:00Z")
    assert (ada.titles("missed"), ada.titles()) == (["2026-03-02"], ["2026-03-03", "2026-03-04"])


def test_early_todos_do_not_hide_those_that_are_due(site, ada):
    ada.task("$date", "every day", days_early=1)
    site.tick("2026-03-03T00:00Z")
    assert today(ada) == [("2026-03-03", 1), ("2026-03-04", 0)]
    for row in ada.every("/today"):
        ada.post(f"/todos/{row['todo']['id']}/skip-older")
    assert ada.titles("skipped") == ["2026-03-02"]


def test_a_change_to_a_task_keeps_the_ticks_of_items_that_read_the_same(ada):
    task = ada.task(schedule="every day", checklist=["Sock", "Sock"])
    socks = [{"text": "Sock", "done": done} for done in (True, False)]
    socks = ada.patch(ada.only_todo(), checklist=socks)["checklist"]
    assert [each["done"] for each in socks] == [True, False]
    ada.patch(task, title="Pack")
    assert [(todo["title"], todo["checklist"]) for todo in ada.todos()] == [("Pack", socks)]
