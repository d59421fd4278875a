"""Builds each household once, and gives out copies of it on either database."""

import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from benchmarks.speed.everyday.building import LAST_MOMENT, build
from recurring.storage.model import Base
from tests.support.site import Site

_FILE = "recurring.db"


def kept(folder, size):
    """Returns `folder`, once it has a household's SQLite database at the present schema.

    One that is there already is reused.
    """
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        if not (folder / _FILE).exists():
            print(f"Building {size} in {folder}", file=sys.stderr, flush=True)
            with closing(Site(Path(scratch))) as site:
                site.migrate()
                build(site, size)
            # It is moved last, so that a build that was stopped is not taken for a whole one.
            (Path(scratch) / "data" / _FILE).rename(folder / _FILE)
        with closing(Site(Path(scratch), RECURRING_DATA_DIR=str(folder.resolve()))) as site:
            site.at(LAST_MOMENT)
            site.migrate()
            # What a migration leaves to the upkeep is done once here, and not in every copy.
            site.upkeep(LAST_MOMENT)
    return folder


def copy_of(household, folder, postgres=None):
    """Returns a site with a copy of a kept household, on PostgreSQL if that is given."""
    folder.mkdir()
    if not postgres:
        return Site(folder, data=household)
    site = Site(folder, DATABASE_URL=postgres.new_database())
    site.migrate()
    with closing(sqlite3.connect(household / _FILE)) as source, site.database() as session:
        _copy_rows(source, session.connection().connection.cursor())
    return site


def _copy_rows(source, cursor):
    # The rows have been checked once, and checking each foreign key again takes most of the time.
    cursor.execute("SET LOCAL session_replication_role = replica")
    for table in Base.metadata.tables.values():
        columns = ", ".join(f'"{each.name}"' for each in table.columns)
        cursor.execute(f"DELETE FROM {table.name}")
        with cursor.copy(f"COPY {table.name} ({columns}) FROM STDIN") as copy:
            for row in source.execute(f"SELECT {columns} FROM {table.name}"):
                copy.write_row(row)
        if "id" in table.columns and table.c.id is table.autoincrement_column:
            sequence = f"pg_get_serial_sequence('{table.name}', 'id')"
            cursor.execute(f"SELECT setval({sequence}, max(id)) FROM {table.name}")
