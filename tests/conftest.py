import gc
import os
from functools import partial

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.support")

from tests.support.examples import QUICK  # noqa: E402
from tests.support.fixtures import *  # noqa: E402, F403
from tests.support.twins.spare import spare_twins_among, twins_among  # noqa: E402

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile(
    "long", settings.get_profile("seeded"), derandomize=False, max_examples=5000
)
settings.register_profile("quick", settings.get_profile("seeded"), max_examples=QUICK)
settings.load_profile("seeded")

# Containers often set it, and then each process that a test starts compiles what it imports.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail any test that would be skipped")
    parser.addoption(
        "--quick",
        action="store_true",
        help="leave out PostgreSQL twins and thorough tests, and try fewer examples of a property",
    )
    parser.addoption(
        "--fewer-twins",
        action="store_true",
        help="leave out the PostgreSQL twins whose SQL other twins send too",
    )


def pytest_configure(config):
    config.addinivalue_line("markers", "long: takes 15 seconds or more, so it is started early")
    config.addinivalue_line("markers", "thorough: a fault run, benchmark, fuzzer, install or twin")
    if config.getoption("--quick") and not config.getoption("--hypothesis-profile"):
        settings.load_profile("quick")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    if config.getoption("--quick"):
        thorough = [item for item in items if item.get_closest_marker("thorough")]
        _leave_out(config, items, [*thorough, *twins_among(items)])
    elif config.getoption("--fewer-twins"):
        _leave_out(config, items, spare_twins_among(items))
    if hasattr(config, "workerinput"):
        _start_with_the_long(items, config.workerinput["workercount"])


def _leave_out(config, items, unwanted):
    unwanted = set(unwanted)
    config.hook.pytest_deselected(items=[item for item in items if item in unwanted])
    items[:] = [item for item in items if item not in unwanted]


def _start_with_the_long(items, workers):
    """Puts long tests first, or a run would end with one worker busy and the others idle."""
    total = len(items)
    long = [item for item in items if item.get_closest_marker("long")]
    items[:] = [item for item in items if item not in long]
    # xdist deals each worker one stretch of the list, and idle ones steal from the far end.
    start = 0
    for worker in range(workers):
        items[start:start] = long[worker::workers]
        start += (total - start) // (workers - worker)


def pytest_collection_finish():
    # What has been imported stays to the end, so the garbage collector need not search it.
    gc.collect()
    gc.freeze()


def _with_a_roomy_stack(function):
    return function()


# CPython keeps frames in blocks of 16 kB, and maps and unmaps one whenever a call crosses an edge.
# One huge frame makes it map a block with room for all the calls below it.
_with_a_roomy_stack.__code__ = _with_a_roomy_stack.__code__.replace(co_stacksize=70_000)


def pytest_itemcollected(item):
    item.setup = partial(_with_a_roomy_stack, item.setup)
    item.runtest = partial(_with_a_roomy_stack, item.runtest)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
        report.longrepr = f"Skipping is not allowed. {report.longrepr}"
    return report
