import sqlite3
import stat
from contextlib import closing

import pytest

from tests.support.fixtures import on_postgresql, on_sqlite
from tests.support.processes import ROOT


@on_sqlite
def test_a_backup_of_a_running_server_restores(site, ada, command, processes, tmp_path):
    ada.todo("Before")
    server, file = processes.serve(), tmp_path / "backup.db"
    assert command("backup", file).returncode == 0
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    ada.todo("After")
    assert "Stop it first" in processes.recurring("restore", file).wait_for("recurring:").output
    server.kill()
    site.configure()
    assert "Restored" in processes.recurring("restore", file).finish()
    site.configure()
    assert ada.titles() == ["Before"]
    assert len(list((tmp_path / "data").glob("recurring.db.before-*[0-9]"))) == 1


@on_sqlite
def test_neither_command_harms_the_database(site, ada, command, tmp_path):
    ada.todo()
    (junk := tmp_path / "junk").write_text("not a database")
    assert "not a sound backup" in command("restore", junk).stderr
    assert "database itself" in command("backup", tmp_path / "data/recurring.db").stderr
    with closing(sqlite3.connect(photos := tmp_path / "photos.db")) as file:
        file.execute("CREATE TABLE photos (name)")
    for other in (junk, photos):
        assert "not an earlier backup" in command("backup", other).stderr
    assert "database itself" in command("restore", tmp_path / "data/recurring.db").stderr
    command("backup", newer := tmp_path / "newer.db")
    with closing(sqlite3.connect(newer, isolation_level=None)) as file:
        file.execute("UPDATE alembic_version SET version_num = '9999'")
    assert "newer Recurring" in command("restore", newer).stderr
    site.configure()
    assert ada.titles() == ["Buy milk"] and not list((tmp_path / "data").glob("*before*"))


@on_sqlite
@pytest.mark.parametrize("earlier", [("user", "list"), ("migrate",)])
def test_a_mistyped_data_folder_replaces_no_backup(site, ada, command, tmp_path, earlier):
    command("backup", file := tmp_path / "backup.db")
    good = file.read_bytes()
    mistyped = {"RECURRING_DATA_DIR": str(tmp_path / "daat")}
    command(*earlier, **mistyped)
    refused = command("backup", file, **mistyped)
    assert refused.returncode and "RECURRING_DATA_DIR" in refused.stderr
    assert file.read_bytes() == good


@on_postgresql
def test_the_manuals_pg_dump_steps_work(site, ada, postgres, processes):
    ada.todo("Dumped")
    manual = (ROOT / "docs/backups.md").read_text().splitlines()
    steps = [line.strip() for line in manual if line.startswith(("    pg_", "    DATABASE_URL"))]
    site.environ["NEW_DATABASE_URL"] = postgres.new_database()
    script = f'export PYTHONPATH="{ROOT}" PATH="{postgres.programs}:$PATH" && ' + " && ".join(steps)
    processes.start(["sh", "-c", script], cwd=site.folder).finish()
    site.configure(DATABASE_URL=site.environ["NEW_DATABASE_URL"])
    assert ada.todo("Added after") != "/todos/2"
    assert ada.titles() == ["Dumped", "Added after"]
