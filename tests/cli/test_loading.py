"""What each command loads, which is most of its time. Every command here starts afresh."""

import json
import subprocess
import sys

import pytest

from tests.support.fixtures import on_sqlite
from tests.support.processes import ROOT, clean_environment

_RUN_AND_LIST = """
import json, sys
from recurring.cli import main
main(sys.argv[1:])
if "recurring.todos.store" in sys.modules:
    # This raises if a foreign key names a model that is not loaded.
    sys.modules["recurring.storage.model"].Base.metadata.sorted_tables
print("\\n" + json.dumps(list(sys.modules)))
"""
SERVERS = {"recurring.site", "recurring.web", "recurring.api", "recurring.dav", "redis", "waitress"}
SELDOM_NEEDED = {"alembic", "holidays", "openpyxl", "psycopg"}
FILES = {"recurring.transfer", "icalendar"}
SENDING = {"recurring.drivers", "cryptography"}
TO_DOS = {"recurring.todos", "recurring.tasks", "recurring.engine", "marshmallow", "psutil"}


def _loaded_by(args, environ):
    done = subprocess.run(
        [sys.executable, "-c", _RUN_AND_LIST, *args],
        cwd=ROOT,
        env=clean_environment() | environ,
        input="a new long password",
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return set(json.loads(done.stdout.splitlines()[-1]))


@pytest.mark.parametrize("command", ["--help", "--version", "user --help"])
def test_help_loads_none_of_the_product(command):
    loaded = _loaded_by(command.split(), {})
    ours = {name for name in loaded if name.startswith("recurring.")}
    assert ours == {"recurring.cli", "recurring.cli.loading"}
    assert not loaded & {"sqlalchemy", "flask"}


@on_sqlite
@pytest.mark.parametrize(
    ("command", "unused"),
    [
        ("migrate", FILES | SENDING | TO_DOS),
        ("user add bob@example.com --password-stdin", FILES | SENDING | TO_DOS),
        ("token ada@example.com", FILES | SENDING | TO_DOS - {"recurring.todos"}),
        ("backup {folder}/copy", FILES | SENDING | TO_DOS | {"recurring.schedule"}),
        ("user password ada@example.com --password-stdin", FILES | {"recurring.drivers"}),
        ("next daily", FILES | SENDING | {"recurring.schedule.doubts"}),
        (
            "export ada@example.com",
            SENDING | {"recurring.transfer.importing.importer", "icalendar"},
        ),
        ("tick", FILES | {"recurring.verbs", "recurring.schedule.doubts", "cryptography"}),
    ],
    ids=lambda value: value.split()[0] if isinstance(value, str) else "",
)
def test_a_command_loads_only_what_it_uses(site, ada, tmp_path, command, unused):
    loaded = _loaded_by(command.format(folder=tmp_path).split(), site.environ)
    assert sorted(loaded & (SERVERS | SELDOM_NEEDED | unused)) == []
    # These two are never called: they listen for commits, once they are loaded.
    # `cli.common` is what opens the database.
    if "recurring.cli.common" in loaded:
        assert "recurring.changes.revisions" in loaded
        if "recurring.todos.store" in loaded:
            assert "recurring.reminders.following" in loaded
