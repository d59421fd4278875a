"""Early pings, `/start`, `/log`, and what the clients of healthchecks send."""

from uuid import UUID

import pytest

from recurring.engine import pings
from tests.support.fixtures import on_sqlite
from tests.support.monitors import Monitor


@pytest.fixture
def monitor(site, ada):
    site.stop_the_clock()
    return Monitor(site, ada)


@pytest.mark.parametrize(("when", "counts"), [("12:04:50", False), ("12:06:10", True)])
def test_an_early_ping_must_be_nearer_than_the_one_before(site, ada, when, counts):
    monitor = Monitor(site, ada, "*/4 * * * *", grace=60)
    monitor.ping("2026-03-02T12:04:00Z")
    monitor.ping(f"2026-03-02T{when}Z")
    assert (("03-02T12:08", "succeeded") in monitor.log) == counts


def test_an_earlier_one_that_waits_takes_the_ping(site, ada):
    monitor = Monitor(site, ada, "*/10 * * * *")
    monitor.ping("2026-03-02T12:18Z")
    assert monitor.log == [("03-02T12:10", "succeeded")]


def test_a_start_begins_the_grace_again_once_for_each_occurrence(site, ada, monitor):
    for day in (3, 4):
        monitor.ping(f"2026-03-0{day}T03:25Z", "/start")
        monitor.ping(f"2026-03-0{day}T03:29Z", "/start")
        monitor.ping(f"2026-03-0{day}T03:50Z", "/start")
        site.tick(f"2026-03-0{day}T03:54Z")
        assert len(ada.titles()) == 0
        site.tick(f"2026-03-0{day}T03:55Z")
        assert len(ada.titles()) == 1
        monitor.ping()


def test_a_slow_job_counts_even_after_a_change(site, ada, visitor, monitor):
    monitor.ping("2026-03-03T03:25Z", "/start")
    site.at("2026-03-03T03:40Z")
    ada.patch(monitor.task, schedule="0 3 * * 1-5")
    visitor.undo(visitor.post(f"{monitor.task}/pause"))
    monitor.ping("2026-03-03T03:54Z")
    assert monitor.log == [("03-03T03:00", "succeeded")]


@pytest.mark.parametrize("when", ["02:58", "03:30:30"])
def test_a_start_outside_the_grace_moves_nothing(site, monitor, when):
    monitor.ping(f"2026-03-03T{when}Z", "/start")
    site.tick("2026-03-03T03:30:40Z")
    assert monitor.log == [("03-03T03:00", "silent")]


def test_a_note_changes_nothing_else(site, ada, visitor, monitor):
    monitor.ping("2026-03-03T03:00Z", "/log", method="POST", data="half way")
    site.tick("2026-03-03T04:00Z")
    monitor.ping(path="/log")
    site.tick("2026-03-04T04:00Z")
    assert sorted(monitor.log) == [("", "log"), ("", "log"), ("03-03T03:00", "silent")]
    assert "half way" in [run["output"] for run in ada.runs(monitor.task)]
    assert "Note from the job" in visitor.read(monitor.task)
    assert "2 times in a row" in ada.titles()[0]
    assert "skipped" not in ada.get(f"{monitor.task}/why?day=2026-03-03")["answer"]


def test_a_flood_of_notes_crowds_out_no_ping(site, monitor, monkeypatch):
    monkeypatch.setattr(pings, "EXTRA_KEPT", 12)
    monitor.ping()
    for minute in (10, 20):
        site.at(f"2026-03-02T12:{minute}Z")
        assert [monitor.ping(path="/log").status_code for _ in range(11)][-2:] == [200, 429]
    assert monitor.ping().status_code == 200
    assert sorted(monitor.log) == [("", "log")] * 12 + [("", "succeeded")] * 2


@on_sqlite
@pytest.mark.parametrize(
    ("address", "logged"),
    [
        ("{secret}/", ["succeeded"]),
        ("/{secret}//1/", ["error"]),
        ("{uuid}?rid=123e4567-e89b-12d3-a456-426614174000", ["succeeded"]),
        ("{uuid}/fail/", ["error"]),
        ("{uuid}/start/", []),
        ("{secret}/backup?create=1", ["succeeded"]),
        ("{secret}/backup/log", ["log"]),
        ("{secret}/another?create=1", None),
        ("{secret}/backup/backup", None),
        ("{secret}/-1", None),
        ("-", None),
    ],
)
def test_the_addresses_that_clients_build(site, monitor, address, logged):
    secret = monitor.url.rpartition("/")[2]
    path = "/ping/" + address.format(secret=secret, uuid=UUID(secret))
    answer = site.app.test_client().post(path, data="output")
    assert answer.status_code == (404 if logged is None else 200)
    assert [outcome for _, outcome in monitor.log] == (logged or [])


def test_a_body_of_the_limit_that_answers_give_is_kept_whole(ada, monitor):
    limit = int(monitor.ping(path="/start", method="PUT", data="x").headers["Ping-Body-Limit"])
    assert monitor.ping(method="PUT", data="x" * limit).text == "OK"
    assert ada.runs(monitor.task)[0]["output"] == "x" * limit


def test_failures_and_silences_are_not_counted_as_each_other(site, ada, monitor):
    monitor.ping("2026-03-03T03:00Z", "/2")
    site.tick("2026-03-04T04:00Z")
    site.tick("2026-03-05T04:00Z")
    assert "(2 times in a row)" in ada.titles()[0]
    monitor.ping("2026-03-06T03:00Z", "/2")
    assert ada.titles() == ["“Backup” failed"]
