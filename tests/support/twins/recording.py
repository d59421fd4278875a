"""A pytest plugin that runs only the twins, and writes down what each asks of PostgreSQL."""

import json
import re
import threading
import time
from pathlib import Path

import pytest
import sqlalchemy as sa

from tests.support.twins.spare import is_always_run, twins_among

_VALUE = re.compile(r"%\(\w+\)s|\b\d+\b")
# A list of values, or of rows, is the same statement however long it is.
_REPEATED = re.compile(r"(\?(?:::[\w ]+)?|\([^()]*\))(?:, \1)+")
_CHANGES_THE_SCHEMA = ("CREATE", "ALTER", "DROP")


def pytest_addoption(parser):
    parser.addoption("--record-in", type=Path, help="the file that gets a line for each twin")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    items[:] = [twin for twin in twins_among(items) if not is_always_run(twin)]


class _Recorder:
    def __init__(self):
        self.statements = set()
        self.is_needed = False

    def on_statement(self, connection, _cursor, statement, values, _context, _is_many):
        if connection.dialect.name != "postgresql":
            return
        is_concurrent = threading.current_thread() is not threading.main_thread()
        if is_concurrent or statement.lstrip().startswith(_CHANGES_THE_SCHEMA):
            self.is_needed = True
        shape = _REPEATED.sub(r"\1", _VALUE.sub("?", statement))
        self.statements.add(shape)
        self.statements.update(f"{shape} with {oddity}" for oddity in _oddities(values))

    def on_error(self, _context):
        self.is_needed = True


def _oddities(value):
    """Yields each kind of value in a statement that the two databases could treat differently."""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        for each in value:
            yield from _oddities(each)
    elif isinstance(value, int) and abs(value) >= 2**31:
        yield "a large number"
    elif isinstance(value, str):
        if not value.isascii():
            yield "text beyond ASCII"
        if len(value) > 2000:
            yield "text too long for an index"


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    recorder = _Recorder()
    listeners = {"before_cursor_execute": recorder.on_statement, "handle_error": recorder.on_error}
    for event, listener in listeners.items():
        sa.event.listen(sa.Engine, event, listener)
    started = time.monotonic()
    try:
        return (yield)
    finally:
        for event, listener in listeners.items():
            sa.event.remove(sa.Engine, event, listener)
        line = {
            "test": item.nodeid,
            "seconds": time.monotonic() - started,
            "is_needed": recorder.is_needed,
            "statements": sorted(recorder.statements),
        }
        with item.config.getoption("--record-in").open("a") as file:
            file.write(json.dumps(line) + "\n")
