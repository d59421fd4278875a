import pytest

from tests.support.site import instant


def test_a_pause_is_not_caught_up(site, ada):
    task = ada.task(missed="all")
    assert ada.post(f"{task}/pause")["state"] == "paused"
    assert site.tick("2026-03-05T09:00Z") == 0
    ada.post(f"{task}/resume")
    assert (ada.titles(), ada.next_run(task)) == ([], instant("2026-03-06T04:00Z"))


def test_pausing_does_not_lose_what_was_due_before_it(site, ada):
    task = ada.task()
    site.at("2026-03-03T09:00Z")
    ada.post(f"{task}/pause")
    assert ada.titles() == ["Chore 2026-03-03"]


def test_editing_a_paused_task_leaves_it_paused(ada):
    task = ada.task()
    ada.post(f"{task}/pause")
    changed = ada.patch(task, schedule="0 5 * * *")
    assert (changed["state"], changed["next_run_at"]) == ("paused", None)


def test_a_skipped_occurrence_stays_skipped(site, ada):
    task = ada.task()
    ada.post(f"{task}/skip")
    ada.post(f"{task}/pause")
    ada.post(f"{task}/resume")
    assert ada.next_run(task) == instant("2026-03-04T04:00Z")
    assert ada.outcomes(task) == [("skipped", "by_owner")]


def test_add_now_leaves_the_schedule_alone(ada):
    task = ada.task()
    ada.post(f"{task}/run"), ada.post(f"{task}/run")
    assert ada.titles() == ["Chore 2026-03-02"] * 2
    assert ada.next_run(task) == instant("2026-03-03T04:00Z")


def test_deleting_a_task_keeps_its_todos_and_makes_no_more(site, ada):
    task = ada.task()
    site.tick("2026-03-03T04:00Z")
    ada.delete(task)
    assert site.tick("2026-03-04T04:00Z") == 0
    assert ada.titles() == ["Chore 2026-03-03"]
    assert ada.send("POST", f"{task}/resume").status_code == 404


@pytest.mark.parametrize(
    ("missed", "days"), [("skip", []), ("auto", ["06"]), ("all", ["03", "04", "05", "06"])]
)
def test_a_restored_task_catches_up_as_after_an_outage(site, ada, missed, days):
    task = ada.task(missed=missed)
    site.tick()
    ada.delete(task)
    site.tick("2026-03-06T11:58Z"), site.tick("2026-03-06T11:59Z")
    site.sql("UPDATE pulse SET outage_ended_at = NULL")
    ada.post(f"{task}/restore")
    assert [title[-2:] for title in ada.titles()] == days
    why = ada.get(f"{task}/why?day=2026-03-04")["answer"]
    assert ("The schedule had been deleted" in why) == ("04" not in days)


@pytest.mark.parametrize(("missed", "calls"), [("skip", 0), ("latest", 1)])
def test_a_restored_automation_logs_what_it_missed_and_opens_no_notice(
    site, ada, receiver, missed, calls
):
    task = ada.automation(f"{receiver.url}/ok", missed=missed)
    ada.delete(task)
    site.tick("2026-03-06T12:00Z")
    ada.post(f"{task}/restore")
    site.run()
    assert (len(receiver.calls), ada.titles()) == (calls, [])
    assert ada.outcomes(task)[0] == ("skipped", "deleted")
