"""What an alert about a job says, and how one list's alerts share a message."""

import json
from datetime import timedelta

import pytest

from recurring import clock
from recurring.drivers.sender import record
from recurring.jobs.how import last_lines
from recurring.reminders import outbox
from recurring.reminders.transports.attempt import Result
from tests.support.fixtures import on_sqlite
from tests.support.listening import Listener, answering, send_messages

DAY = "2026-03-02"


class Job:
    def __init__(self, account, title, list_id=None):
        self.account = account
        monitor = {"type": "monitor"}
        self.url = account.task(title, "every day at 3am", action=monitor, list_id=list_id)
        self._ping_url = account.get(f"{self.url}/secret")["ping_url"]

    def ends(self, status, output=""):
        self.account.site.app.test_client().post(f"{self._ping_url}/{status}", data=output)


@pytest.fixture
def nas(ada):
    return ada.post("/lists", name="nas")["id"]


@pytest.fixture
def flaky(ada, receiver):
    receiver.status = 503
    receiver.raw = lambda headers: answering(receiver.status)(headers)
    return Listener(ada, receiver, "raw")


def said(told, time):
    """The title and the body of each message that comes at that time."""
    count = len(told.at(time if "T" in time else f"{DAY}T{time}Z"))
    new = told.messages[len(told.messages) - count :]
    return [(each["data"]["title"], each["data"]["body"]) for each in new]


def notes(account):
    return [each["notes"].partition(" [See its log]")[0] for each in account.every("/todos")]


@on_sqlite
def test_an_alert_and_its_notice_say_the_exit_status_and_the_list(ada, told):
    job = Job(ada, "Backup", ada.post("/lists", name="nas_*1*")["id"])
    job.ends(3, "disk full")
    assert said(told, "12:00:01") == [("nas_*1*: “Backup” failed", "Its result: exit status 3.")]
    assert told.last["url"].endswith(job.url)
    job.ends(4)
    assert notes(ada) == [r"Its result: exit status 4. It is in the list “nas\_\*1\*”."]
    ada.patch(ada.only_todo(), notes="Mine")
    job.ends(5)
    assert notes(ada) == ["Mine"]


def test_a_silence_says_when_it_began_and_how_long_it_is(site, ada, told):
    Job(ada, "Backup")
    site.tick("2026-03-03T02:59:00Z")
    [(_, body)] = said(told, "2026-03-03T04:01:01Z")
    expected = "A ping was expected on 3 March 2026 at 03:00, and none had come"
    assert body == f"{expected} 61 minutes later."
    site.tick("2026-03-04T04:01:01Z")
    assert notes(ada) == [f"{expected} 25 hours later."]


@on_sqlite
def test_times_are_in_the_readers_clock(site, ada, told):
    ada.patch("/me", clock=12)
    Job(ada, "Backup")
    [(_, body)] = said(told, "2026-03-03T04:01:01Z")
    assert "at 3 AM," in body


@on_sqlite
def test_a_run_that_an_outage_lost_says_when_it_was_due(site, ada, receiver, told):
    ada.automation(f"{receiver.url}/ok", "0 13 * * *", missed="skip")
    site.tick(f"{DAY}T12:00:30Z")
    assert said(told, "15:00:00")[0][1] == "It was due on 2 March 2026 at 13:00."


@on_sqlite
def test_output_goes_only_where_it_is_asked_for_and_hides_headers(site, ada, receiver, told):
    wordy = Listener(ada, receiver, with_output=True)
    assert (told.made["with_output"], wordy.made["with_output"]) == (False, True)

    def echo(headers):
        body = f"Bad key {headers['Authorization']}"
        return f"HTTP/1.1 401 X\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()

    receiver.raw = echo
    task = ada.automation(f"{receiver.url}/raw", "* * * * *")
    ada.patch(task, action={"headers": {"Authorization": "Bearer hunter2hunter2"}})
    site.tick(f"{DAY}T12:00:30Z")
    assert said(told, "12:01:01") == [("“Sync” failed", "Its result: HTTP 401.")]
    assert wordy.last["body"] == "Its result: HTTP 401.\n\nBad key [hidden]"


@on_sqlite
def test_output_is_turned_on_and_off_in_settings(ada, visitor, told):
    visitor.post("/settings/channels/1", kinds="alert", with_output="on")
    assert ada.get(told.url)["with_output"]
    visitor.post("/settings/channels/1", kinds="alert")
    assert not ada.get(told.url)["with_output"]


@on_sqlite
def test_only_a_full_token_turns_output_on(ada, told):
    assert ada.with_token(full=False).status("PATCH", told.url, with_output=True) == 403
    assert not ada.get(told.url)["with_output"]


@on_sqlite
def test_an_imported_notice_still_says_how_and_links_to_its_job(ada, bob, nas):
    Job(ada, "Backup", nas).ends(3)
    bob.imports(ada.export())
    [notice], [task] = bob.every("/todos"), bob.every("/tasks")
    assert notes(bob) == notes(ada) and notice["notes"].endswith(f"/tasks/{task['id']})")


def test_the_last_lines_are_few_short_and_printable():
    assert last_lines("\n".join(map(str, range(30))) + "\n\n").split() == [*map(str, range(20, 30))]
    assert last_lines("\x1b[31mred\x1b[0m\x07\r\n\tnext") == "red\n\tnext"
    assert last_lines("a" * 5000 + "end") == "…" + "a" * 596 + "end"


def served(site, time):
    """Sends at that time as `serve` and the worker do, and gives each message's jobs."""
    site.at(f"{DAY}T{time}Z")
    messages = []
    with site.database():
        while claims := outbox.claim(clock.now(), 10, timedelta(seconds=1)):
            messages += [[alert.notice.title for alert in each.job_alerts] for each in claims]
            record([(each, Result()) for each in claims], clock.now())
    return messages


def test_an_alert_waits_a_minute_for_the_others_of_its_list(site, ada, nas, told):
    first, second, third = (Job(ada, title, nas) for title in ("A", "B", "C"))
    elsewhere = Job(ada, "D")
    for time, job in (("12:00:50", first), ("12:01:10", second), ("12:01:30", elsewhere)):
        assert served(site, time) == []
        job.ends(1)
    # Another message on the channel does not take a waiting alert with it.
    ada.post(f"{told.url}/test")
    assert served(site, "12:01:45") == [[]]
    third.ends(1)
    assert served(site, "12:01:55") == [["“A” failed", "“B” failed", "“C” failed"]]
    assert served(site, "12:02:35") == [["“D” failed"]]


def test_a_single_tick_ends_by_sending_each_lists_alerts_as_one(ada, nas, told):
    first, second = (Job(ada, title, nas) for title in ("B", "C"))
    first.ends(2)
    Job(ada, "Elsewhere").ends(1)
    second.ends(3)
    first.ends(0)
    assert said(told, "12:00:30") == [
        (
            "nas: 1 job is failing and 1 job is working again",
            "“B” failed. Its result: exit status 2.\n“B” is working again.\n"
            "“C” failed. Its result: exit status 3.",
        ),
        ("“Elsewhere” failed", "Its result: exit status 1."),
    ]
    assert len(told.messages[0]["data"]["todos"]) == 3 and len(ada.every("/deliveries")) == 2
    second.ends(0)
    assert said(told, "12:00:40") == [("nas: “C” is working again", "Its latest run succeeded.")]


@on_sqlite
def test_a_machine_that_goes_down_is_one_message(site, ada, receiver, nas, told):
    for title in "ABCDE":
        Job(ada, title, nas)
        ada.automation(f"{receiver.url}/fail", "1 4 * * *", list_id=nas)
    site.tick("2026-03-03T04:01:01Z")
    assert [title for title, _ in said(told, "2026-03-03T04:01:05Z")] == [
        "nas: 5 jobs are failing and 5 jobs may have reported while this site was down"
    ]


def test_a_retry_keeps_its_id_and_its_jobs_later_alerts_wait_for_it(ada, receiver, nas, flaky):
    first, second, third = (Job(ada, title, nas) for title in ("A", "B", "C"))
    first.ends(1)
    second.ends(1)
    flaky.at(f"{DAY}T12:00:30Z")
    receiver.status = 200
    first.ends(0)
    third.ends(1)
    assert flaky.at(f"{DAY}T12:01:00Z") == [("alert", ["“C” failed"])]
    assert flaky.at(f"{DAY}T12:01:31Z") == [
        ("alert", ["“A” failed", "“B” failed"]),
        ("alert", ["“A” is working again"]),
    ]
    ids = [call.headers["webhook-id"] for call in flaky.calls]
    assert ids[0] == ids[2] and len(set(ids)) == 3


def test_a_crash_after_merging_loses_and_doubles_none(site, ada, nas, told):
    jobs = [Job(ada, title, nas) for title in ("A", "B")]
    for job in jobs:
        job.ends(1)
    with site.database():
        assert len(outbox.claim(clock.now(), 10, timedelta())) == 1
    jobs[0].ends(0)
    assert told.at(f"{DAY}T12:01:01Z") == [
        ("alert", ["“A” failed", "“B” failed"]),
        ("alert", ["“A” is working again"]),
    ]
    assert told.at(f"{DAY}T12:30:00Z") == []


@on_sqlite
def test_a_job_that_changes_lists_does_not_recover_before_it_fails(ada, nas, told):
    job = Job(ada, "B", nas)
    job.ends(1)
    ada.patch(job.url, list_id=None)
    job.ends(0)
    assert told.at(f"{DAY}T12:00:10Z") == [("alert", ["“B” failed", "“B” is working again"])]


def flap(site, job):
    """Fails and recovers by turns until 12:45, and returns how many messages came each time."""
    counts = []
    for turn in range(9):
        site.at(f"{DAY}T12:{5 * turn + 5:02}Z")
        job.ends(1 - turn % 2)
        counts.append(len(served(site, f"12:{5 * turn + 7:02}:00")))
    return counts


def test_a_flapping_job_is_told_of_once_an_hour(site, ada, told):
    assert flap(site, Job(ada, "A")) == [1] * 6 + [0] * 3
    assert said(told, "12:59:00") == []
    [(title, body)] = said(told, "13:00:01")
    assert title == "“A” failed" and len(body.splitlines()) == 3


@on_sqlite
def test_a_flapping_job_holds_up_no_other_and_goes_along_with_it(site, ada, nas, told):
    flap(site, Job(ada, "A", nas))
    Job(ada, "B", nas).ends(1)
    [(title, body)] = said(told, "12:49:00")
    assert title == "nas: 2 jobs are failing" and len(body.splitlines()) == 4
    assert said(told, "13:00:01") == []


@on_sqlite
def test_a_recovery_is_not_urgent(site, ada, receiver):
    ada.post("/channels", type="ntfy", url=f"{receiver.url}/lab")
    job = Job(ada, "A")
    for status in (1, 0):
        job.ends(status)
        send_messages(site)
    assert [json.loads(call.body)["priority"] for call in receiver.calls] == [4, 3]


@on_sqlite
def test_monitors_that_an_outage_hid_share_a_message_that_does_not_call_them_failing(ada, told):
    for title in ("Backup", "Scrub", "Sync"):
        Job(ada, title)
    [(title, _)] = said(told, "2026-03-03T08:00:01Z")
    assert title == "3 jobs may have reported while this site was down"


@on_sqlite
def test_a_todo_that_follows_a_job_at_once_does_not_remind_at_night(site, ada, told):
    job = Job(ada, "Renew")
    ada.task("Install it", 'after "Renew" succeeds')
    ada.task("Check it", '2 hours after "Renew" succeeds')
    site.at("2026-03-03T03:10:00Z")
    job.ends(0)
    assert said(told, "2026-03-03T03:11:01Z") == []
    assert [each["due"] for each in ada.todos()] == ["2026-03-03"]
    assert [title for title, _ in said(told, "2026-03-03T05:10:01Z")] == ["Check it"]
