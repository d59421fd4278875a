"""An occurrence to come can be taken, and then stays so."""

import pytest

from tests.support.clients import text_of
from tests.support.site import instant


def coming(account):
    return [each["title"] for each in account.expected()]


def test_any_occurrence_can_be_taken_and_the_tick_passes_over_it(site, ada):
    task = ada.task("$date", missed="all")
    taken = ada.post(f"{task}/take", scheduled_for="2026-03-04T05:00+01:00")
    assert (taken["title"], coming(ada)[:2]) == ("2026-03-04", ["2026-03-03", "2026-03-05"])
    assert [site.tick(f"2026-03-0{day}T04:00Z") for day in (3, 4, 5)] == [1, 0, 1]
    assert ada.post(f"{task}/take", scheduled_for="2026-03-04T04:00Z") == taken


@pytest.mark.parametrize(
    ("at", "reason"),
    [
        ("2026-03-03T04:01Z", "Nothing is coming"),
        ("2026-03-02T04:00Z", "Nothing was scheduled for that time in the last 30 days"),
        ("2026-03-10T04:00Z", "Nothing is coming"),
        ("9999-12-31T23:00-10:00", "Nothing is coming"),
    ],
)
def test_only_what_the_forecast_has_can_be_taken(ada, at, reason):
    task = ada.task()
    ada.patch("/me", away_from="2026-03-10", away_until="2026-03-10")
    assert reason in ada.refusal("POST", f"{task}/take", scheduled_for=at)


@pytest.mark.parametrize("how", ["pause", "travel", "restore", "new time", "pinning", "all"])
@pytest.mark.parametrize("state", ["skipped", "done"])
def test_it_stays_taken(site, ada, how, state):
    task = ada.task("$date $time", "every tuesday and friday at 7pm")
    todo = ada.post(f"{task}/take", scheduled_for="2026-03-10T19:00Z")
    ada.patch(f"/todos/{todo['id']}", state=state)
    if how in ("pause", "all"):
        ada.post(f"{task}/pause", until="2026-03-07")
    if how in ("restore", "all"):
        ada.delete(task)
    if how in ("travel", "all"):
        ada.patch("/me", zone="Asia/Tokyo")
    ada.post(f"{task}/restore")
    if how in ("new time", "all"):
        assert "remarks" not in ada.patch(task, schedule="every tuesday and friday at 8pm")
    if how in ("pinning", "all"):
        ada.patch(task, zone="Asia/Singapore")
    assert [title[:10] for title in coming(ada) if "03-08" < title[5:] < "03-14"] == ["2026-03-13"]
    site.at("2026-03-11T12:00Z")
    [kept] = [todo for todo in ada.todos("all") if todo["title"].startswith("2026-03-10")]
    assert (kept["state"], kept["title"]) == (state, kept["due"].replace("T", " "))


@pytest.mark.parametrize(
    ("schedule", "left"),
    [
        ("every day at 9am and 9pm", ["09:00"]),
        ("every day at 8am, 1pm and 9pm", ["08:00", "13:00"]),
        ("every day at 8am", ["08:00"]),
        ("every day at 9am", ["09:00"]),
    ],
)
def test_a_skipped_evening_never_takes_the_morning(site, ada, schedule, left):
    site.at("2026-03-02T23:00Z")
    task = ada.task("$time", "every day at 8am and 8pm", missed="all")
    ada.post(f"{task}/skip", scheduled_for="2026-03-03T20:00Z")
    remarks = ada.patch(task, schedule=schedule).get("remarks")
    site.at("2026-03-03T23:00Z")
    assert (ada.titles(), bool(remarks)) == (left, "9pm" not in schedule)


def test_the_user_is_told_when_nothing_matches(ada, visitor):
    task = ada.task(schedule="every tuesday at 7pm")
    ada.post(f"{task}/skip")
    form = visitor.form(f"{task}/edit", action=f"{task}/edit")
    previewed = visitor.client.post(f"{task}/preview", data={**form.values, "weekday": "Friday"})
    for answer in (previewed, form.send(weekday="Friday")):
        assert "You had skipped 3 March 2026" in text_of(answer)


def test_an_early_todo_is_not_doubled_by_a_new_time(ada):
    task = ada.task("Rent", "every 10th at 9am", days_early=14)
    ada.patch(task, schedule="every 10th at 10am")
    assert [todo["due"] for todo in ada.todos()] == ["2026-03-10T10:00"]


def test_a_payday_that_a_holiday_moves_stays_taken(site, ada):
    site.at("2026-05-10T12:00Z")
    task = ada.task("$date", "every 25th or the workday before at 9am")
    ada.post(f"{task}/skip")
    ada.patch("/me", holidays="US")
    assert (ada.titles("all"), ada.next_run(task)) == (["2026-05-22"], instant("2026-06-25T09:00Z"))


def test_a_skip_far_ahead_outlasts_the_pruning_of_the_log(site, ada):
    task = ada.task("$date", "every day", missed="all", essential=True)
    for day in range(1, 26):
        ada.post(f"{task}/skip", scheduled_for=f"2026-09-{day:02}T00:00Z")
    site.upkeep("2026-08-01T12:00Z")
    assert ada.outcomes(task).count(("skipped", "by_owner")) == 25


def test_unskipping_keeps_what_was_written_on_it(ada):
    task = ada.task()
    todo = f"/todos/{ada.post(f'{task}/take', scheduled_for='2026-03-03T04:00Z')['id']}"
    ada.patch(todo, notes="Mine", state="skipped")
    assert ada.outcomes(task) == [("skipped", "by_owner")]
    ada.post(f"{task}/unskip")
    assert (ada.get(todo)["state"], ada.outcomes(task)) == ("open", [("succeeded", None)])


def test_an_automation_is_skipped_and_unskipped_but_not_taken(site, ada, receiver):
    task = ada.automation(f"{receiver.url}/ok/$date")
    assert "skip" in ada.refusal("POST", f"{task}/take", scheduled_for="2026-03-03T09:00Z")
    for verb in ("skip", "skip", "unskip"):
        ada.post(f"{task}/{verb}")
    ada.patch(task, schedule="0 10 * * *")
    site.run("2026-03-03T10:00Z"), site.run("2026-03-04T10:00Z")
    assert (receiver.paths, ada.todos("all")) == (["/ok/2026-03-04"], [])


def test_an_after_done_task_counts_from_an_early_tick(ada):
    task = ada.task(schedule="5 days after done starting march 4")
    todo = ada.post(f"{task}/take", scheduled_for="2026-03-04T00:00Z")
    assert ada.next_run(task) is None
    ada.patch(f"/todos/{todo['id']}", state="done")
    assert ada.next_run(task) == instant("2026-03-07T00:00Z")
