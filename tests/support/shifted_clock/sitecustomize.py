"""Gives a child process, and those it forks, the test's clock: a file holds the offset."""

import gc
import os
import sys
import threading
import time
from pathlib import Path

# Both shorten the start: the application sets this threshold too, but only after its imports,
# and time-machine would import pytest.
gc.set_threshold(50_000)
sys.modules["pytest"] = None
import time_machine  # noqa: E402

del sys.modules["pytest"]


def catch_up():
    global offset
    wanted = float(Path(os.environ["TEST_CLOCK_FILE"]).read_text())
    if wanted != offset:
        offset = wanted
        traveller.move_to(time_machine.escape_hatch.time.time() + offset)
        time.time()  # The moved clock only starts to run when it is first read.


def watch():
    while True:
        catch_up()
        time.sleep(0.02)


def start_watching():
    threading.Thread(target=watch, daemon=True).start()


offset = None
traveller = time_machine.travel(time.time()).start()
catch_up()
start_watching()
os.register_at_fork(after_in_child=start_watching)
