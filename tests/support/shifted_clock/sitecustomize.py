"""Gives a child process, and those it forks, the test's clock.

The offset is in shared memory and is read with the time, so a child never lags behind `site.at`.
"""

import gc
import mmap
import os
import sys
from pathlib import Path

# Both shorten the start: the application sets this threshold too, but only after its imports,
# and time-machine would import pytest.
gc.set_threshold(50_000)
sys.modules["pytest"] = None
import time_machine  # noqa: E402

del sys.modules["pytest"]

with Path(os.environ["TEST_CLOCK_FILE"]).open("rb") as file:
    offset = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)).cast("q")
real_ns = time_machine.escape_hatch.time.time_ns
# time-machine asks its traveller for every reading.
time_machine.travel(0).start().time_ns = lambda: real_ns() + offset[0]
