import psutil
import pytest

from tests.support.fixtures import on_sqlite
from tests.support.processes import ROOT
from tests.support.servers import wait_until

pytestmark = on_sqlite

NINE = "2026-03-03T09:00Z"
# One child stays in the script's group, and one leaves for a session of its own.
FORKS = "sleep 300 & echo $! >> pids\nsetsid sh -c 'echo $$ >> pids; exec sleep 300' &\n"
FORKS += "until [ $(wc -l < pids) = 2 ]; do sleep 0.01; done\n"


@pytest.fixture
def ada(site):
    return site.account(admin=True)


def only_run(site, ada, body, title="Job", **action):
    task = ada.task(title, "0 9 * * *", action=site.script("job", body) | action)
    site.run(NINE)
    [run] = ada.runs(task)
    return run


def children(site):
    file = site.folder / "scripts/pids"
    return [int(pid) for pid in file.read_text().split()] if file.exists() else []


def test_it_gets_the_occurrence_and_none_of_the_servers_secrets(site, ada, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "hunter2")
    title = "$date; $(touch owned) `id`"
    run = only_run(site, ada, 'echo "$# $RECURRING_SCHEDULED_FOR $RECURRING_TITLE"; env', title)
    assert run["output"].startswith("0 2026-03-03T09:00:00+00:00 2026-03-03; $(touch owned) `id`\n")
    assert "hunter2" not in run["output"]


def test_failure_keeps_the_status_and_the_errors(site, ada):
    run = only_run(site, ada, "echo out; echo err >&2; exit 3")
    assert (run["status"], run["result"], run["output"]) == (
        "failed",
        "exit status 3",
        "out\nerr\n",
    )


@pytest.mark.parametrize(("then", "reason"), [("trap '' TERM; sleep 300", "timeout"), ("", None)])
def test_its_children_end_with_it(site, ada, then, reason):
    assert only_run(site, ada, FORKS + then, timeout=2)["reason"] == reason
    assert len(children(site)) == 2 and not any(map(psutil.pid_exists, children(site)))


def test_its_children_end_when_the_worker_is_killed(site, ada, processes):
    ada.task("Job", "0 9 * * *", action=site.script("job", FORKS + "sleep 300"))
    site.at(NINE)
    worker = processes.recurring("tick")
    wait_until(lambda: len(children(site)) == 2)
    worker.kill()
    wait_until(lambda: not any(map(psutil.pid_exists, children(site))))


def test_endless_output_is_cut_as_it_is_read(site, ada):
    run = only_run(site, ada, "echo first; yes", timeout=1)
    assert run["reason"] == "timeout" and len(run["output"]) <= 64_000
    assert run["output"].startswith("first\n") and "bytes left out" in run["output"]


@pytest.mark.parametrize("size", [30_000, 200_000])
def test_output_that_is_not_text_keeps_its_last_line(site, ada, size):
    script = f"echo first; head -c {size} /dev/zero | tr '\\0' '\\377'; echo; echo no room left"
    output = only_run(site, ada, script)["output"]
    assert output.startswith("first\n\ufffd") and output.endswith("\ufffd\nno room left\n")
    assert len(output.encode()) <= 64_000


def test_a_demoted_admin_runs_no_more_scripts(site, ada):
    task = ada.task("Job", "0 9 * * *", action=site.script("job", "touch ran"))
    site.sql("UPDATE users SET admin = false")
    site.run(NINE)
    assert ada.outcomes(task) == [("failed", "not_allowed")]
    assert not (site.folder / "scripts/ran").exists()


@pytest.mark.parametrize("name", ["../scripts/job", "/bin/true", "absent", "job x", ""])
def test_only_a_name_from_the_folder_is_taken(site, ada, name):
    action = site.script("job", "") | {"name": name}
    assert "action.name" in ada.refusal(
        "POST", "/tasks", title="a", schedule="daily", action=action
    )


def test_the_example_script_works(site, ada):
    site.configure(RECURRING_SCRIPTS_DIR=str(ROOT / "examples/scripts"))
    task = ada.task("Disk", "0 9 * * *", action={"type": "script", "name": "disk-check"})
    site.run(NINE)
    assert ada.runs(task)[0]["output"].startswith("On 2026-03-03 the disk is ")
