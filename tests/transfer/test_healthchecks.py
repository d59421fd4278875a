import gzip
import hashlib
import json
import re

import pytest

from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.transfer import FILES, preview_of

CHECKS = (FILES / "healthchecks.json").read_text()


def check(**given):
    return {"name": "Job", "grace": 60, "n_pings": 0, "tz": "UTC", **given}


def test_checks_become_monitors_with_new_ping_urls(site, ada):
    report = ada.imports(CHECKS, list="Jobs")
    tasks = ada.every("/tasks")
    assert [(t["title"], t["action"]["grace"], t["zone"], t["state"]) for t in tasks] == [
        ("Laptop backup", 7200, "UTC", "paused"),
        ("Café’s $date report", 600, "Europe/Riga", "paused"),
        ("scrub", 60, "UTC", "paused"),
    ]
    assert tasks[0]["schedule"].startswith("at least every 3 days")
    assert tasks[0]["tags"] == ["backup", "home"]
    assert {each["list"] for each in report["tasks"]} == {"Jobs"}
    assert report["pings"] == [
        {"title": task["title"], "url": ada.get(f"/tasks/{task['id']}/secret")["ping_url"]}
        for task in tasks
    ]
    assert [(each["title"], each["rule"]) for each in report["unread"]] == [
        ("Launch", "2031-*-01 04:00")
    ]
    assert "“scrub” loses its keyword filters." in report["remarks"]
    for each in report["pings"]:
        site.app.test_client().get(re.search(r"/ping/\w+", each["url"])[0])
    assert [task["state"] for task in ada.every("/tasks")] == ["active", "paused", "active"]


@on_sqlite
def test_a_check_is_the_same_check_by_a_read_only_key(ada):
    first = ada.imports(CHECKS)
    checks = json.loads(CHECKS)["checks"]
    for each in checks:
        each.pop("ping_url", None)
        half = each.pop("uuid").replace("-", "")[:16]
        each["unique_key"] = hashlib.sha1(half.encode()).hexdigest()
    for file in (CHECKS, json.dumps({"checks": checks}), json.dumps(checks), CHECKS * 2):
        again = ada.imports(file)
        assert (again["tasks"], again["todos"], again["changes"]) == ([], [], [])
        assert (again["already_imported"], again["pings"]) == (4, first["pings"])


@on_sqlite
def test_an_edited_check_is_offered_as_a_change(ada):
    ada.imports(CHECKS)
    ada.patch("/tasks/3", action={"grace": 900})
    edited = CHECKS.replace("7200", "300").replace("259200", "3600").replace("Laptop b", "B")
    [change] = ada.imports(edited, change="all")["changes"]
    assert [each["field"] for each in change["differences"]] == ["title", "schedule", "grace"]
    task = ada.get("/tasks/1")
    assert (task["title"], task["action"]["grace"]) == ("Backup", 300)
    assert task["schedule"].startswith("at least every hour")
    assert ada.get("/tasks/3")["action"]["grace"] == 900


@on_sqlite
def test_their_secrets_are_neither_stored_nor_shown(site, ada, visitor):
    preview = preview_of(visitor, CHECKS, "checks.json")
    [(kept,)] = site.sql("SELECT content FROM uploads")
    page = text_of(visitor.post(visitor.form(preview, button="Import").action))
    assert ada.get("/tasks/1/secret")["ping_url"] in page
    assert ada.get("/tasks/1")["notes"].startswith("Pings https://hc-ping.com/… or")
    again = ada.imports(CHECKS)
    assert (again["already_imported"], again["changes"]) == (4, [])
    assert "5eed0" not in str((gzip.decompress(kept), preview.text, page, again, ada.export()))
    assert "PingKey" not in str((gzip.decompress(kept), ada.export()))


@on_sqlite
def test_a_period_is_never_shortened(ada):
    periods = {
        60: "minute",
        90: "2 minutes",
        5400: "90 minutes",
        129600: "36 hours",
        3600060: "60001 minutes",
        31536000: "365 days",
    }
    report = ada.imports(json.dumps([check(timeout=seconds) for seconds in periods]))
    said = [each["schedule"] for each in report["tasks"]]
    assert said == [f"at least every {each}" for each in periods.values()]


@on_sqlite
def test_schedules_keep_their_times(site, ada):
    site.at("2026-03-02T12:00Z")
    firsts = {
        "15 5 * * 5L": "03-27T05:15",
        "weekly": "03-09T00:00",
        "quarterly": "04-01T00:00",
        "*:0/20": "03-02T12:20",
        "Sat,Sunday *-*-* 8..9:05:30": "03-07T08:05",
        "Sun *-*-1..7 03:00": "04-05T03:00",
        "*-*~1 23:00": "03-31T23:00",
        "Mon *-*~7/1": "03-30T00:00",
        "Tue 06:00\nWed 07:30": "03-03T06:00",
        "daily Asia/Tokyo": "03-02T15:00",
    }
    report = ada.imports(json.dumps([check(schedule=each) for each in firsts]))
    assert report["unread"] == []
    for task, expected in zip(ada.every("/tasks"), firsts.values(), strict=True):
        ada.post(f"/tasks/{task['id']}/resume")
        first = ada.get(f"/tasks/{task['id']}")["next_run_at"]
        assert first[5:16] == expected, task["schedule"]


@on_sqlite
@pytest.mark.parametrize(
    "schedule", ["*:*:0/10", "Fri..Mon", "25:00", "*-*~1\n*-*~3", "1:00 UTC\n2:00 Asia/Tokyo"]
)
def test_what_cannot_be_converted_is_named(ada, schedule):
    report = ada.imports(json.dumps([check(schedule=schedule)]))
    assert [each["rule"] for each in report["unread"]] == [schedule] and report["tasks"] == []
