"""A crontab whose jobs already ping Healthchecks, run by a real shell with a stand-in for curl."""

import subprocess

import pytest

from recurring.jobs.cron_job import job_in, ping_path_in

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
