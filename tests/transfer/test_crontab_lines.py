"""The lines that we write for a crontab, run by real shells with a stand-in for curl."""

import subprocess

import pytest

from recurring.jobs.cron_job import job_in
from recurring.jobs.shell_line import may_hide_failure, ping_path_in

OLD = "https://hc-ping.com/5eed0000-1111-4222-8333-444455556666"
OWN = "https://hc.example.com/ping/5eed0000-1111-4222-8333-444455556666"
NEW = "https://todo.example.com/ping/abc123"
# Each prints its last argument, which is the URL.
STAND_INS = 'curl() { for url; do :; done; echo "$url"; }; wget() { curl "$@"; }; '


def requested(line, status):
    script = f"{STAND_INS}job() {{ return {status}; }}; {line.removeprefix('@daily ')}"
    return subprocess.run(["sh", "-c", script], capture_output=True, text=True).stdout.split()


@pytest.mark.parametrize("status", [0, 3])
@pytest.mark.parametrize(
    "command",
    [
        f"job; curl -fsS -m 10 {OLD}/$?",
        f"job && curl -fsS {OLD}",
        f"job&&curl {OLD} || curl {OLD}/fail # Nightly",
        f'curl {OLD}/start ; true && job ; wget -q "{OWN}/$?" 2>&1',
        f"(job && curl {OLD})",
        f"eval 'job && curl {OLD}'",
    ],
)
def test_both_services_are_told_the_jobs_own_status(command, status):
    old_line = f"@daily {command}"
    line = job_in(old_line).pinging(NEW)
    assert sorted(requested(line, status)) == sorted(
        [*requested(old_line, status), f"{NEW}/{status}"]
    )
    assert (job_in(line), ping_path_in(line)) == (job_in(old_line), "/ping/abc123")


def test_a_request_that_is_the_job_keeps_its_place():
    line = job_in("@daily cd /tmp && curl https://example.com/cron").pinging(NEW)
    assert requested(line, 0) == ["https://example.com/cron", f"{NEW}/0"]


def run_in(shell, line, status, folder):
    """Returns the URLs that a line requests, and all else that it prints or logs."""
    (folder / "sub").mkdir(parents=True)
    script = (
        f'curl() {{ for url; do :; done; echo "$url" >> "{folder}/urls"; }}; '
        'logger() { sed "s/^/logged /"; }; '
        f"job() {{ echo out; echo err >&2; return {status}; }}; "
        f"export STATUS={status}; {line.removeprefix('@daily ')}"
    )
    (folder / "urls").touch()
    ran = subprocess.run([shell, "-c", script], capture_output=True, text=True, cwd=folder)
    logs = {each.relative_to(folder): each.read_text() for each in folder.rglob("log")}
    return (folder / "urls").read_text().split(), (ran.stdout, ran.stderr, logs)


@pytest.mark.parametrize("shell", ["sh", "bash"])
@pytest.mark.parametrize(
    "command",
    [
        "job 2>&1 | logger -t 'a | b'",
        "echo first; cd sub && job|tee log | logger # Nightly",
        "job >/dev/null && job | logger || true",
        "{ echo first; job; } | logger",
        "job || true",
        "job; echo done $? >> log; exit 0",
        'job && echo well || echo "failed; $?" | logger',
        "job || exit 0",
        "cd sub || exit 9; job",
        "(cd sub; exit $STATUS)",
        "if true; then job || exit; fi",
        "cd sub && exec sh -c 'exit $STATUS'",
    ],
)
def test_a_line_does_as_before_and_reports_the_jobs_own_status(shell, command, tmp_path):
    job = job_in(f"@daily {command}")
    line = job.pinging(NEW)
    for status in (0, 3):
        _, as_before = run_in(shell, job.line, status, tmp_path / f"old{status}")
        pings, effects = run_in(shell, line, status, tmp_path / f"new{status}")
        assert pings == [f"{NEW}/{status}"]
        assert effects == as_before
    assert (job_in(line), ping_path_in(line)) == (job, "/ping/abc123")
    assert not may_hide_failure(job.command)


@pytest.mark.parametrize("shell", ["sh", "bash"])
@pytest.mark.parametrize(
    "command",
    [
        "job | cat > log",
        "cd sub && job 2>/dev/null|sort|cat > log && echo kept # Nightly",
        "job 2>/dev/null | cat | logger",
        "job 2>/dev/null | cat > log; rm -f old",
        "job | cat > log || true",
        "echo in | job | cat > log; echo done $?",
        "(cd sub; job | cat) > log",
        "{ job | cat; } > log",
        "(job 2>/dev/null) | grep out | cat > $(echo log | cat)",
        "cd sub || exit; job | cat > log",
        "cd sub || exit; job || true",
        "cd sub || exit; job 2>/dev/null | logger; exit 0",
        "false || job 2>/dev/null | logger",
        "(set -e; job; echo went on) 2>&1 | cat > log",
        "set -e; { job; echo went on; } | cat > log",
        "{ job || exit; echo went on; } | cat > log",
        "set -e; job | logger",
        "job | cat; echo $PIPESTATUS",
        "set -e; job || true; echo went on",
        "cd sub || exit; (set -e; job; echo went on); echo done",
        "set -e; job && job; echo went on",
    ],
)
def test_a_failure_that_the_shell_would_hide_is_reported(shell, command, tmp_path):
    job = job_in(f"@daily {command}")
    line = job.pinging(NEW)
    for status in (0, 3):
        _, as_before = run_in(shell, job.line, status, tmp_path / f"old{status}")
        pings, effects = run_in(shell, line, status, tmp_path / f"new{status}")
        assert pings == [f"{NEW}/{min(status, 1)}"]
        assert effects == as_before
    assert (job_in(line), ping_path_in(line)) == (job, "/ping/abc123")
    assert not may_hide_failure(job.command)


@pytest.mark.parametrize("shell", ["sh", "bash"])
@pytest.mark.parametrize(
    ("command", "reported"),
    [
        ("cat /dev/zero | head -c 1 > /dev/null", 0),
        ("job | grep nothing | cat", 0),
        ("job | LC_ALL=C grep nothing | cat", 0),
        ("job | (exit 7)", 7),
        ("set -eu; (exit 7); job", 7),
        ("for each in 1 2; do job; done | cat", 0),
        ("both() { job | cat; }; both", 0),
        ("job | cat &", 0),
    ],
)
def test_an_ordinary_pipe_raises_no_false_alarm(shell, command, reported, tmp_path):
    line = job_in(f"@daily {command}").pinging(NEW)
    assert run_in(shell, line, 0, tmp_path)[0] == [f"{NEW}/{reported}"]
