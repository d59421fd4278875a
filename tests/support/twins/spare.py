"""Which twins a run can do without, because other twins send PostgreSQL the same statements."""

import inspect
import re
from pathlib import Path

LIST = Path(__file__).with_name("spare.txt")

# These find faults by their values, their order or their timing, which no statement shows.
_ALWAYS_RUN = re.compile(
    r"tests/(processes/|cli/|test_|verbs/test_any_sequence|web/test_every_)"
    r"|test_(tick|queue|revisions)\.py|search|upgrade|migration|_order|postgres.*\["
)
_TELLS_THEM_APART = re.compile(r"DATABASE_URL|dialect|postgres|psycopg|engine\.connect")


def twins_among(items):
    """Returns the tests that run on PostgreSQL, and are also to run on SQLite."""
    ids = {item.nodeid for item in items}
    return [item for item in items if _id_on_sqlite(item) in ids]


def _id_on_sqlite(item):
    if not hasattr(item, "callspec") or item.callspec.params.get("site") != "postgresql":
        return None
    name, _, parameters = item.nodeid.partition("[")
    return f"{name}[{parameters.replace('postgresql', 'sqlite', 1)}"


def is_always_run(twin):
    """Says whether a twin is run whatever its statements. A child process's are not recorded."""
    return bool(
        "fork_server" in twin.fixturenames
        or _ALWAYS_RUN.search(twin.nodeid)
        or _TELLS_THEM_APART.search(inspect.getsource(twin.function))
    )


def spare_twins_among(items):
    """Returns the listed twins. A new or renamed test is not listed, and so keeps its twin."""
    listed = set(LIST.read_text("utf-8").splitlines())
    return [twin for twin in twins_among(items) if twin.nodeid in listed]
