"""Running one of the operator's scripts."""

import os
import selectors
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from recurring.jobs.job import Job, Outcome, Output

# In seconds: how soon a cancellation or the time limit is noticed.
_CHECK_EVERY = 0.05
_WARDEN = Path(__file__).with_name("warden.py")
# How long the warden goes on without a word from this worker. It is inside the run's lease.
_SILENCE = 120.0
# Only these reach a script, since the rest of the server's environment holds secrets.
_PASSED_ON = ("PATH", "HOME", "LANG", "LC_ALL", "TMPDIR")


def run_script(job: Job, folder: Path) -> Outcome:
    script, output, ended = folder / job.action["name"], Output(), None
    with (
        subprocess.Popen(
            [sys.executable, "-I", "-S", _WARDEN, str(job.seconds_left), str(_SILENCE), script],
            cwd=folder,
            env=_environment(job),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            # So that what kills this worker's process group spares the warden.
            start_new_session=True,
        ) as warden,
        selectors.DefaultSelector() as selector,
    ):
        assert warden.stdin and warden.stdout
        selector.register(warden.stdout, selectors.EVENT_READ)
        reassured = time.monotonic()
        while not (ended := job.must_end()):
            if time.monotonic() - reassured > _SILENCE / 10:
                reassured = time.monotonic()
                with suppress(BrokenPipeError):
                    os.write(warden.stdin.fileno(), b".")
            if selector.select(_CHECK_EVERY):
                if not (chunk := os.read(warden.stdout.fileno(), 65536)):
                    break
                output.add(chunk)
        # This tells the warden to end the script. Its last words are then still in the pipe.
        warden.stdin.close()
        if ended:
            warden.wait()
            if selector.select(0):
                output.add(os.read(warden.stdout.fileno(), 2**20))
    status = warden.returncode
    ended = ended or (job.must_end() if status else None)
    outcome = ended or Outcome("error" if status else None, f"exit status {status}")
    return outcome._replace(output=output.text())


def _environment(job: Job) -> dict[str, str]:
    return {name: os.environ[name] for name in _PASSED_ON if name in os.environ} | {
        # Or a Python script that is ended would lose what it had printed.
        "PYTHONUNBUFFERED": "1",
        "RECURRING_TASK_ID": str(job.task_id),
        "RECURRING_RUN_ID": str(job.run_id),
        "RECURRING_TITLE": job.fill(job.title),
        "RECURRING_SCHEDULED_FOR": job.occurrence.isoformat(timespec="seconds"),
        "RECURRING_DATE": job.occurrence.date().isoformat(),
        "RECURRING_TIME": f"{job.occurrence:%H:%M}",
        "RECURRING_ZONE": str(job.occurrence.tzinfo),
    }
