"""Runs one of the operator's scripts, supervised by a separate process (`warden.py`)."""

import os
import selectors
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from recurring.jobs.job import Job, Outcome, Output
from recurring.wording import Phrase

# In seconds: how soon a cancellation or the time limit is noticed.
_CHECK_EVERY = 0.05
_WARDEN = Path(__file__).with_name("warden.py")
# The warden kills the script after this many seconds without a heartbeat from this worker. This is
# shorter than `run_log.LEASE`.
_SILENCE = 120.0
# Only these reach a script, since the rest of the server's environment holds secrets.
_PASSED_ON = ("PATH", "HOME", "LANG", "LC_ALL", "TMPDIR")


def run_script(job: Job, folder: Path) -> Outcome:
    """Runs the job's script under a warden, until it exits or the job must end."""
    output = Output()
    with _start_warden(job, folder) as warden:
        cut_off = _supervise(warden, job, output)
    outcome = cut_off or _outcome(job, warden.returncode)
    return outcome._replace(output=output.text())


def _start_warden(job: Job, folder: Path) -> subprocess.Popen[bytes]:
    script = folder / job.action["name"]
    return subprocess.Popen(
        [sys.executable, "-I", "-S", _WARDEN, str(job.seconds_left), str(_SILENCE), script],
        cwd=folder,
        env=_environment(job),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        # Use a new session, so that the warden survives if this worker's process group is killed.
        start_new_session=True,
    )


def _supervise(warden: subprocess.Popen[bytes], job: Job, output: Output) -> Outcome | None:
    """Collects the script's output until it ends. Returns an Outcome only if it was aborted."""
    assert warden.stdin and warden.stdout
    with selectors.DefaultSelector() as selector:
        selector.register(warden.stdout, selectors.EVENT_READ)
        reassured_at = time.monotonic()
        while not (cut_off := job.must_end()):
            if time.monotonic() - reassured_at > _SILENCE / 10:
                reassured_at = time.monotonic()
                with suppress(BrokenPipeError):
                    os.write(warden.stdin.fileno(), b".")
            if not selector.select(_CHECK_EVERY):
                continue
            chunk = os.read(warden.stdout.fileno(), 65536)
            if not chunk:
                break
            output.add(chunk)
        # Closing stdin tells the warden to kill the script. The script's final output may still be
        # in the pipe.
        warden.stdin.close()
        if cut_off:
            warden.wait()
            if selector.select(0):
                output.add(os.read(warden.stdout.fileno(), 2**20))
    return cut_off


def _outcome(job: Job, status: int) -> Outcome:
    result = Phrase("run.exit_status", status=status)
    if status == 0:
        return Outcome(None, result)
    # The warden also enforces the time limit, so the script may have been killed for a timeout.
    return job.must_end() or Outcome("error", result)


def _environment(job: Job) -> dict[str, str]:
    passed_on = {name: os.environ[name] for name in _PASSED_ON if name in os.environ}
    return passed_on | {
        # Otherwise a Python script that is killed would lose its buffered output.
        "PYTHONUNBUFFERED": "1",
        "RECURRING_TASK_ID": str(job.task_id),
        "RECURRING_RUN_ID": str(job.run_id),
        "RECURRING_TITLE": job.fill(job.title),
        "RECURRING_SCHEDULED_FOR": job.occurrence.isoformat(timespec="seconds"),
        "RECURRING_DATE": job.occurrence.date().isoformat(),
        "RECURRING_TIME": f"{job.occurrence:%H:%M}",
        "RECURRING_ZONE": str(job.occurrence.tzinfo),
    }
