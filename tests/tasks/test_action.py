import pytest

from tests.support.site import instant

URL = "http://127.0.0.1:9/hook"


def test_an_automation_has_its_own_defaults(site):
    ada = site.account(zone="Asia/Tokyo")
    task = ada.get(ada.automation(URL, "every day"))
    assert (task["missed"], task["zone"], task["stop_on_fail"]) == ("skip", "Asia/Tokyo", False)
    assert (task["action"]["method"], task["action"]["timeout"]) == ("POST", 60)
    assert instant(task["next_run_at"]) == instant("2026-03-03T00:00+09:00")


def test_header_values_are_write_only_and_stay_with_their_origin(site, ada, visitor, receiver):
    task = ada.automation(f"{receiver.url}/ok/1", action={"headers": {"X-Key": "hunter22"}})
    assert (
        "hunter22"
        not in str(ada.get(task)) + visitor.get(task).text + visitor.get(f"{task}/edit").text
    )
    ada.patch(task, action=ada.get(task)["action"] | {"url": f"{receiver.url}/ok/2"})
    site.run("2026-03-03T09:00Z")
    moved = ada.patch(task, action={"url": f"http://localhost:{receiver.port}/ok/3"})
    site.run("2026-03-04T09:00Z")
    assert [call.headers["X-Key"] for call in receiver.calls] == ["hunter22", None]
    assert moved["action"]["missing_headers"] == ["X-Key"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"action": {"url": "file:///etc/passwd"}}, "action.url"),
        ({"action": {"url": "http://$date.example.com/"}}, "action.url"),
        ({"action": {"url": "http://[::1/"}}, "action.url"),
        ({"action": {"url": "http://me:pw@example.com/"}}, "Authorization header"),
        ({"action": {"headers": {"X": "a\r\nHost: b"}}}, "one line"),
        ({"action": {"headers": {"Bad Name": "a"}}}, "no spaces"),
        ({"action": {"headers": {"HOST": "a"}}}, "sets HOST itself"),
        ({"action": {"timeout": 601}}, "1 to 600"),
        ({"action": {"method": "TRACE"}}, "action.method"),
        ({"action": {"name": "job"}}, "has no name"),
        ({"action": {"type": "script", "name": "job"}}, "Only admins"),
        ({"missed": "all"}, "cannot make up every run"),
        ({"schedule": "every! day"}, "Only a to-do"),
    ],
)
def test_a_bad_action_is_refused(ada, change, cause):
    task = ada.automation(URL)
    before = ada.get(task)
    assert cause in ada.refusal("PATCH", task, **change)
    assert ada.get(task) == before


def test_a_todo_task_that_becomes_an_automation_does_not_run_late(ada):
    task = ada.task(schedule="every day")
    ada.patch(task, action={"type": "http", "url": URL})
    assert ada.next_run(task) == instant("2026-03-03T00:00Z")
