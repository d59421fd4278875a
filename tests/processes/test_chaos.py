"""The short forms of `make chaos` and `make bench`."""

import json
import subprocess
import sys

import pytest

from tests.support.processes import ROOT

pytestmark = [pytest.mark.long, pytest.mark.thorough, pytest.mark.usefixtures("postgres", "redis")]


def last_line_of(module, *args):
    done = subprocess.run(
        [sys.executable, "-m", module, *args], cwd=ROOT, capture_output=True, text=True, timeout=400
    )
    assert done.stdout, done.stderr
    return done.returncode, json.loads(done.stdout.splitlines()[-1])


@pytest.mark.skipif(sys.platform != "linux", reason="the faults need Linux")
@pytest.mark.parametrize(("database", "faults"), [("postgresql", "18"), ("sqlite", "12")])
def test_nothing_is_lost_or_doubled_under_faults(database, faults):
    size = ("--faults", faults, "--occurrences", "3000", "--no-upgrade")
    status, result = last_line_of("benchmarks.chaos", "--on", database, *size)
    assert (status, set(result["violations"].values())) == (0, {0}), result
    assert result["occurrences"] >= 3000 and result["messages_owed"]["reminder"] > 100
    assert result["never_exercised"] == []


@pytest.mark.skipif(sys.platform != "linux", reason="the faults need Linux")
def test_every_check_of_the_audit_catches_a_planted_bug():
    size = ("--faults", "4", "--occurrences", "1500")
    status, result = last_line_of("benchmarks.chaos", "--on", "sqlite", *size, "--broken")
    assert status == 1 and all(result["violations"].values()), result["violations"]


def test_every_contender_in_the_benchmark_gets_the_right_result():
    tiny = ("--scale", "0.005", "--repeat", "1", "--sizes", "small")
    status, ratios = last_line_of("benchmarks.speed", *tiny)
    assert status == 0
    assert set(ratios) == {
        "times_apscheduler",
        "times_rq_scheduler",
        "over_sql_floor",
        "page_over_floor",
        "with_reminders",
        "with_shared_lists",
        "in_german",
        "with_history",
        "poll_over_page",
    }


def test_the_household_is_timed_on_postgresql_too():
    tiny = ("--scale", "0.005", "--repeat", "1", "--sizes", "large")
    only = ("--only-table", "--on", "postgresql", "--rows", "Daily pages|Polls|Tick")
    status, ratios = last_line_of("benchmarks.speed", *tiny, *only)
    assert (status, set(ratios)) == (0, {"with_history", "poll_over_page"})
