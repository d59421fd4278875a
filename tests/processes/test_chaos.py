"""The short forms of `make chaos` and `make bench`."""

import json
import subprocess
import sys

import pytest

from tests.support.processes import ROOT

pytestmark = [pytest.mark.long, pytest.mark.usefixtures("postgres", "redis")]


def last_line_of(module, *args):
    done = subprocess.run(
        [sys.executable, "-m", module, *args], cwd=ROOT, capture_output=True, text=True, timeout=400
    )
    assert done.stdout, done.stderr
    return done.returncode, json.loads(done.stdout.splitlines()[-1])


@pytest.mark.skipif(sys.platform != "linux", reason="the faults need Linux")
@pytest.mark.parametrize("database", ["postgresql", "sqlite"])
def test_nothing_is_lost_or_doubled_under_faults(database):
    status, result = last_line_of("benchmarks.chaos", "--on", database, "--rounds", "4")
    assert (status, set(result["violations"].values())) == (0, {0}), result
    assert result["occurrences"] > 2000 and result["user_requests"]["200"]


@pytest.mark.skipif(sys.platform != "linux", reason="the faults need Linux")
def test_the_audit_catches_a_broken_engine():
    status, result = last_line_of("benchmarks.chaos", "--on", "sqlite", "--rounds", "4", "--broken")
    caught = {name for name, number in result["violations"].items() if number}
    assert status == 1 and caught >= {
        "todos_lost",
        "todos_doubled",
        "runs_at_once",
        "starts_not_ended",
    }


def test_every_contender_in_the_benchmark_gets_the_right_result():
    status, ratios = last_line_of("benchmarks.speed", "--scale", "0.005", "--repeat", "1")
    assert status == 0
    assert set(ratios) == {
        "times_apscheduler",
        "times_rq_scheduler",
        "over_sql_floor",
        "page_over_floor",
        "with_reminders",
        "with_shared_lists",
    }
