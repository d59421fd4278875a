import sqlite3
import stat
from contextlib import closing
from datetime import date, timedelta

import pytest

from recurring.backups.automatic import back_up_if_due
from recurring.backups.folder import DAILY, Folder
from recurring.storage.schema_version import OWN
from tests.support.fixtures import on_sqlite
from tests.support.listening import Listener, send_messages
from tests.support.processes import ROOT
from tests.support.site import instant


def back_up(site, when):
    site.at(when)
    with site.app.app_context():
        return back_up_if_due()


def backups_of(site):
    return sorted((site.folder / "data/backups").glob("*.db"))


def version_of(file):
    with closing(sqlite3.connect(file)) as connection:
        return connection.execute("SELECT version_num FROM alembic_version").fetchone()[0]


@on_sqlite
def test_each_day_has_one_private_backup_that_restores(site, run):
    ada = site.account(admin=True)
    assert "no backup yet" in site.visitor(ada).read("/admin/")
    ada.todo("Monday’s")
    back_up(site, "2026-03-02T12:00Z")
    ada.todo("Later")
    back_up(site, "2026-03-02T23:00Z")
    back_up(site, "2026-03-03T00:01Z")
    monday, _ = backups_of(site)
    assert [stat.S_IMODE(each.stat().st_mode) for each in (monday, monday.parent)] == [0o600, 0o700]
    assert "Last backup: today 00:01" in site.visitor(ada).read("/admin/")
    run("restore", monday)
    assert ada.titles() == ["Monday’s"]


def test_seven_daily_and_four_weekly_are_kept_and_nothing_else_is_touched(tmp_path):
    folder, start = Folder(tmp_path, "ours"), instant("2026-03-02T00:01Z")
    others = [
        tmp_path / "notes.db",
        tmp_path / "recurring-ours-20269999T000000Z-daily.db",
        Folder(tmp_path, "theirs").file_for(DAILY, start),
        folder.file_for(DAILY, instant("2036-01-01T00:00Z")),
        folder.file_for("version-0010", start),
    ]
    for file in others:
        file.touch()
    for days in range(60):
        now = start + timedelta(days)
        folder.file_for(DAILY, now).touch()
        folder.file_for("version-0011", now).touch()
        folder.prune(now)
    kept = [each.made_at.date() for each in folder.backups(now) if each.kind == DAILY]
    weekly = [date(2026, 3, 30), date(2026, 4, 6), date(2026, 4, 13), date(2026, 4, 20)]
    assert kept == weekly + [date(2026, 4, day) for day in range(24, 31)]
    assert all(file.exists() for file in others)
    assert len(list(tmp_path.glob("*version-0011*"))) == 1


@on_sqlite
def test_a_failure_opens_one_notice_for_each_admin_and_a_success_closes_it(site, bob, receiver):
    ada, cy = site.account(admin=True), site.account("cy", admin=True)
    listener = Listener(ada, receiver)
    in_the_way = site.folder / "data/backups"
    in_the_way.touch()
    assert not back_up(site, "2026-03-02T12:10Z") and not back_up(site, "2026-03-02T12:20Z")
    send_messages(site)
    assert ada.titles() == cy.titles() == ["The daily backup failed"] and bob.titles() == []
    assert [kind for kind, _ in listener.news()] == ["alert"]
    assert "File exists" in site.visitor(ada).read("/admin/")
    cy.patch(cy.only_todo(), state="done")
    back_up(site, "2026-03-02T13:00Z")
    assert cy.titles() == []
    back_up(site, "2026-03-03T13:00Z")
    assert ada.titles() == cy.titles() == ["The daily backup failed"]
    in_the_way.unlink()
    assert back_up(site, "2026-03-03T13:10Z")
    assert ada.titles() == cy.titles() == []
    assert "backup failed" not in site.visitor(ada).read("/admin/")


@on_sqlite
def test_a_migration_waits_for_its_backup(site, run):
    old = site.folder / "old.db"
    with closing(sqlite3.connect(old)) as connection:
        connection.executescript((ROOT / "tests/released/0.1.0/sqlite.sql").read_text())
    site.configure(DATABASE_URL=f"sqlite:///{old}", RECURRING_BACKUP_DIR=str(old / "impossible"))
    with pytest.raises(SystemExit, match=r"not migrated.*Not a directory"):
        run("migrate")
    assert version_of(old) == "0001"
    site.configure(RECURRING_BACKUP_DIR="")
    run("migrate")
    run("migrate")
    assert [version_of(each) for each in (old, *backups_of(site))] == [OWN, "0001"]
