"""No tool makes, changes or runs an automation or a monitor, or shows what is secret about one."""

import pytest

from tests.support.assistant import Assistant, id_of

SECRET = "hush"


@pytest.fixture
def job(site, ada, receiver):
    """An automation that has failed, and so is stopped. Its notice is todo:1."""
    action = {"headers": {"X-Key": SECRET}, "body": SECRET}
    path = ada.automation(
        f"{receiver.url}/fail/{SECRET}", action=action, stop_on_fail=True, notes=SECRET
    )
    site.run("2026-03-03T09:00Z")
    assert ada.get(path)["state"] == "stopped"
    return id_of(path)


def test_a_job_and_its_notice_are_left_alone(site, ada, ask, job):
    monitor = id_of(ada.task("Backup", "0 3 * * *", action={"type": "monitor"}))

    def stored():
        return [site.sql(f"SELECT * FROM {each}") for each in ("tasks", "runs", "todos")]

    before = stored()
    for id in ("todo:1", job, f"{job}@1772614800", f"{monitor}@1772593200"):
        ask.refusal("complete", ids=[id]), ask.refusal("skip", ids=[id])
        ask.refusal("move", ids=[id], day="2026-03-09")
    for id in (job, monitor):
        for given in ({"paused": False}, {"paused": True}, {"schedule": "every minute"}):
            assert "an assistant cannot" in ask.error("edit_task", id=id, **given)
    for text in ('Look 1 hour after "Sync" fails', "Look 1 hour after task 2 succeeds"):
        assert ask.refusal("add", text=text)["questions"]
    assert stored() == before


def test_a_task_cannot_be_made_a_job_or_reached_once_it_is_one(ada, ask, receiver):
    added = ask("add", text="Sync every day")
    action = {"type": "http", "url": f"{receiver.url}/ok"}
    assert "Unknown field" in ask.error("edit_task", id="task:1", action=action)
    renamed = ask("edit_task", id="task:1", title="Synchronise")
    ada.patch("/tasks/1", action=action)
    for change in (renamed, added):
        assert "an assistant cannot" in ask.error("undo", change_id=change["change_id"])
    assert "an assistant cannot" in ask.error("complete", ids=["todo:1"])
    assert ada.get("/tasks/1")["title"] == "Synchronise"


def test_nothing_secret_is_shown(ada, ask, job, receiver):
    assert ask("today")["todos"][0]["notice"]
    assert ask("why", id=job)["answer"].startswith("Its run failed.")
    calls = [("today", {}), ("upcoming", {}), ("why", {"id": job}), ("why", {"id": "todo:1"})]
    calls += [("status", {})]
    calls += [("search", {"text": each}) for each in ("", "sync", job, "todo:1")]
    shown = "".join(ask.send(tool, **given).text for tool, given in calls)
    signing_secret = ada.get("/tasks/1/secret")["signing_secret"]
    for secret in (SECRET, "127.0.0.1", "/tasks/", signing_secret):
        assert secret not in shown


def test_status_puts_trouble_first_and_tells_only_a_failures_number(site, ada, ask, job):
    nas = ada.post("/lists", name="nas")["id"]
    ada.task("Backup", "0 3 * * *", action={"type": "monitor"}, list_id=nas)
    answer = ask("status")
    assert answer["totals"] == {"stopped": 1, "new": 1}
    sync, backup = answer["jobs"]
    assert (sync["id"], sync["kind"], sync["condition"]) == (job, "automation", "stopped")
    assert sync["trouble"] == "Failed, and is stopped"
    last = {"at": "Tue 2026-03-03 09:00", "status": "failed", "why": "It failed: HTTP 500."}
    assert sync["last_run"].items() >= last.items()
    assert (backup["list"], backup["next"]) == ("nas", "Wed 2026-03-04 03:00")
    assert ask("status", list="nas")["jobs"] == [backup]

    site.sql("UPDATE runs SET result = 'no route to hush.example.org'")
    assert ask("status")["jobs"][0]["last_run"]["why"] == "It did not succeed."


def test_a_token_that_is_not_full_learns_of_no_job(ada, job):
    limited = Assistant(ada.with_token(access="write"))
    for id in (job, "task:99"):
        assert "names nothing" in limited.error("why", id=id)
        assert "names nothing" in limited.error("edit_task", id=id, paused=False)
    assert limited("search", text="sync")["tasks"] == []
