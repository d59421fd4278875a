import re

import pytest

from tests.support.clients import text_of
from tests.support.site import instant
from tests.support.transfer import preview_of


def test_it_leaves_a_later_change_to_another_field(ada, visitor):
    todo = ada.todo()
    flagged = visitor.post(f"{todo}/act", do="flag")
    ada.patch(todo, notes="Oat")
    assert "Undone." in text_of(visitor.undo(flagged))
    assert (ada.get(todo)["flagged"], ada.get(todo)["notes"]) == (False, "Oat")


@pytest.mark.parametrize("later", [["Theirs"], ["Theirs", "Mine"]], ids=["other", "and back"])
def test_it_says_what_it_had_to_leave(ada, visitor, later):
    todo = ada.todo()
    saved = visitor.form(todo, action=todo).send(title="Mine", notes="Oat")
    for title in later:
        ada.patch(todo, title=title)
    said = text_of(visitor.undo(saved))
    assert f"“{later[-1]}” has been changed since, so “Title” was not put back" in said
    assert (ada.get(todo)["title"], ada.get(todo)["notes"]) == (later[-1], "")


def test_changes_can_be_undone_one_after_another_and_each_only_once(ada, visitor):
    added = visitor.post("/add", text="Milk")
    todo = ada.only_todo()
    answers = [visitor.post(f"{todo}/act", do=do) for do in ("flag", "unflag", "done")]
    for answer in [*reversed(answers), added]:
        assert "Undone." in text_of(visitor.undo(answer))
    assert ada.todos("all") == []
    assert "undone already" in text_of(visitor.undo(added))


def test_it_lasts_a_day(site, ada, visitor):
    done = visitor.post(f"{ada.todo()}/act", do="done")
    site.at("2026-03-03T12:01Z")
    assert "for a day" in text_of(visitor.undo(done)) and ada.titles() == []


def test_what_was_added_is_kept_if_it_has_been_written_on(ada, visitor):
    added = visitor.post("/add", text="Milk")
    ada.patch(ada.only_todo(), notes="Oat")
    assert "“Milk” is kept" in text_of(visitor.undo(added)) and ada.titles() == ["Milk"]


def test_a_checklist_tick_goes_back_alone(ada, visitor):
    todo = ada.todo(checklist=[{"text": "Till"}, {"text": "Door"}])
    ticked = visitor.post(f"{todo}/items", tick=1)
    ada.post(f"{todo}/tick", text="Door")
    visitor.undo(ticked)
    assert [item["done"] for item in ada.get(todo)["checklist"]] == [False, True]


@pytest.mark.parametrize("path", ["act", "done_all"])
def test_an_action_that_changed_nothing_leaves_the_last_undo(ada, visitor, path):
    todo = ada.todo()
    _, second = (visitor.post(f"{todo}/{path}", do="done") for _ in range(2))
    assert re.search(r"(Nothing changed|is already done)\. Before that", text_of(second))
    visitor.undo(second)
    assert ada.titles() == ["Buy milk"]


def test_add_now_gives_back_what_it_replaced(site, ada, visitor):
    task = ada.task(if_open="replace")
    site.at("2026-03-03T12:00Z")
    before = ada.todos(), ada.runs(task)
    added = visitor.post(f"{task}/run")
    assert len(ada.titles("missed")) == 1
    visitor.undo(added)
    assert (ada.todos("all"), ada.runs(task)) == before


def test_add_now_gives_back_an_after_done_date(site, ada, visitor):
    task = ada.task(schedule="5 days after done")
    ada.patch(ada.only_todo(), state="done")
    site.at("2026-03-04T12:00Z")
    visitor.undo(visitor.post(f"{task}/run"))
    assert (ada.titles(), ada.next_run(task)) == ([], instant("2026-03-07T00:00Z"))


def test_a_fold_takes_back_the_after_done_todo_that_it_led_to(site, ada, visitor):
    task = ada.task("$date", "every! 2 hours")
    ada.post(f"{task}/run")
    done = visitor.form(visitor.opened("/"), button="Mark both done").send()
    site.tick("2026-03-02T15:00Z")
    assert len(ada.titles()) == 1
    visitor.undo(done)
    assert (len(ada.titles("all")), len(ada.titles()), ada.next_run(task)) == (2, 2, None)


def test_a_skip_that_is_undone_after_its_time_arrives_late(site, ada, visitor):
    task = ada.task("$date", "every day at 1pm")
    skipped = visitor.post(f"{task}/skip")
    site.at("2026-03-02T14:00Z")
    ada.post(f"{task}/skip")
    visitor.undo(skipped)
    assert (ada.titles(), ada.titles("skipped")) == (["2026-03-02"], ["2026-03-03"])


def test_a_list_comes_back_as_itself_and_pulls_back_nothing_that_moved(ada, visitor):
    home, work = (ada.post("/lists", name=name)["id"] for name in ("Home", "Work"))
    stays, moves = ada.todo(list_id=home), ada.todo(list_id=home)
    deleted = visitor.post(f"/lists/{home}/delete")
    ada.patch(moves, list_id=work)
    visitor.undo(deleted)
    assert ada.get(f"/lists/{home}")["name"] == "Home"
    assert [ada.get(todo)["list_id"] for todo in (stays, moves)] == [home, work]


def test_a_task_whose_old_list_has_gone_stays_and_says_why(ada, visitor):
    home, work = (ada.post("/lists", name=name)["id"] for name in ("Home", "Work"))
    task = ada.task(list_id=home)
    moved = visitor.post(f"{task}/edit", title="Chore", schedule="daily at 4am", list_id=work)
    ada.delete(f"/lists/{home}")
    assert "you no longer have its old list" in text_of(visitor.undo(moved))
    assert ada.get(task)["list_id"] == work


def test_a_resumed_task_is_stopped_again_with_its_reason(site, ada, visitor, receiver):
    task = ada.automation(f"{receiver.url}/fail", stop_on_fail=True)
    site.run("2026-03-03T09:00Z")
    before = ada.get(task)
    visitor.undo(visitor.post(f"{task}/resume"))
    assert ada.get(task) == before and "HTTP 500" in before["stopped_because"]


def test_a_pause_gives_back_the_run_that_was_waiting(site, ada, visitor, receiver):
    task = ada.automation(f"{receiver.url}/ok")
    site.tick("2026-03-03T09:00Z")
    visitor.undo(visitor.post(f"{task}/pause"))
    site.take_runs()
    assert ada.outcomes(task) == [("succeeded", None)]


def test_no_header_value_outlives_a_change_of_host(site, ada, visitor):
    task = ada.automation("https://one.example/", action={"headers": {"X-Key": "hunter22"}})
    form = visitor.form(f"{task}/edit", action=f"{task}/edit")
    saved = form.send(**{"action.url": "https://two.example/"})
    rows = [
        site.sql(f"SELECT * FROM {table}") for table in ("tasks", "changes", "edits", "answers")
    ]
    assert "two.example" in str(rows) and "hunter22" not in str(rows)
    assert "Enter X-Key again" in text_of(visitor.undo(saved))
    action = ada.get(task)["action"]
    assert (action["url"], action["missing_headers"]) == ("https://one.example/", ["X-Key"])


def test_a_tasks_text_goes_back_on_todos_that_arrived_since(site, ada, visitor):
    task = ada.task("Old $date", "every day at 1pm")
    saved = visitor.form(f"{task}/edit", action=f"{task}/edit").send(title="New $date")
    site.tick("2026-03-02T13:00Z")
    visitor.undo(saved)
    assert ada.titles() == ["Old 2026-03-02"]


def test_travel_takes_back_what_it_made_due(site, ada):
    task = ada.task("$date", "every day at 1pm")
    phone = site.visitor(ada, zone="Asia/Tokyo")
    assert ada.titles() == ["2026-03-02"]
    phone.post("/settings/zone/undo")
    assert (ada.titles(), ada.next_run(task)) == ([], instant("2026-03-02T13:00Z"))


def test_an_import_takes_back_its_settings_too(site, ada, visitor):
    bob = site.account("bob")
    bob.patch("/me", holidays="US", away_until="2026-03-09")
    bob.task(schedule="every day", essential=True, list_id=bob.post("/lists", name="Home")["id"])
    before = ada.get("/me")
    for _ in range(2):
        preview = preview_of(visitor, bob.export(), "bob.json")
        imported = visitor.form(preview, button="Import").send()
        assert (ada.get("/me")["holidays"], len(ada.todos())) == ("US", 1)
        assert "Undone." in text_of(visitor.undo(imported))
        assert ada.get("/me") == before and ada.todos("all") == ada.every("/lists") == []


def test_one_that_was_wholly_overtaken_reverses_nothing_and_is_not_used_up(ada, visitor):
    todo = ada.todo()
    first = visitor.form(todo, action=todo).send(title="First")
    second = visitor.form(todo, action=todo).send(title="Second")
    assert "Nothing could be undone. “Second” has been changed" in text_of(visitor.undo(first))
    visitor.undo(second)
    assert "Undone." in text_of(visitor.undo(first))


@pytest.mark.parametrize(
    "steps", ["run resume", "resume run", "resume dismiss run", "resume delete run"]
)
def test_a_job_that_is_stopped_again_has_its_notice_again(site, ada, visitor, receiver, steps):
    task = ada.automation(f"{receiver.url}/fail", stop_on_fail=True)
    site.run("2026-03-03T09:00Z")
    ada.patch(task, action={"url": receiver.url})
    for step in steps.split():
        if step == "dismiss":
            ada.patch(ada.only_todo(), state="done")
        elif step == "delete":
            ada.delete(ada.only_todo())
        elif step == "resume":
            resumed = visitor.post(f"{task}/resume")
        else:
            ada.post(f"{task}/run")
            site.run()
    assert ada.titles() == []
    visitor.undo(resumed)
    assert ada.get(task)["state"] == "stopped"
    assert ada.titles() == ["“Sync” worked, but is still stopped"]
