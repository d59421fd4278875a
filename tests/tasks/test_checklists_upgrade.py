"""Checklists that were stored as bare lines get ids, and their ticks from the record."""

import json

from alembic.migration import MigrationContext
from alembic.operations import Operations
from alembic.script import ScriptDirectory

from recurring.storage import migrations
from recurring.todos.checklist import lines_in
from tests.support.sharing import Home


def strip_to_lines(site):
    """Leaves every checklist, in the record too, as 0.2.0 stored it."""
    for table in ("tasks", "todos"):
        for id, stored in site.sql(f"SELECT id, checklist FROM {table}"):
            update = f"UPDATE {table} SET checklist = :lines WHERE id = :id"
            site.sql(update, lines=lines_in(stored), id=id)
    for id, text in site.sql("SELECT id, CAST(fields AS TEXT) FROM edits"):
        fields = json.loads(text)
        if "checklist" in fields:
            fields["checklist"] = [each and lines_in(each) for each in fields["checklist"]]
            site.sql("UPDATE edits SET fields = :new WHERE id = :id", new=json.dumps(fields), id=id)


def upgrade(site):
    revisions = ScriptDirectory(migrations.__path__[0]).walk_revisions()
    [step] = [each for each in revisions if each.path.endswith("_checklist_items.py")]
    with site.database() as session:
        with Operations.context(MigrationContext.configure(session.connection())):
            step.module.upgrade()
        session.commit()


def test_ticks_ids_activity_and_undo_carry_on(site, ada, bob):
    home = Home(ada, bob)
    task = home.task("Close", "0 4 * * *", checklist=["Lock", "Till $date", "Mop"])
    site.tick("2026-03-03T04:00Z")
    tuesday = ada.only_todo()
    bob.post(f"{tuesday}/tick", text="Lock")
    site.at("2026-03-03T05:00Z")
    visitor = site.visitor(ada)
    visitor.undo(visitor.post(f"{tuesday}/items", untick=1))
    ada.patch(tuesday, state="done")
    # In two steps, since one item in place of another would keep its id, as it did not in 0.2.0.
    ada.patch(task, checklist=["Till $date", "Lock"])
    ada.patch(task, checklist=["Lights", "Till $date", "Lock"])
    site.tick("2026-03-04T04:00Z")
    wednesday = ada.only_todo()
    ada.post(f"{wednesday}/tick", text="Lights")
    removal = visitor.post(wednesday, checklist="Till 2026-03-04\nLock")
    bob.post(f"{wednesday}/tick", text="Lock")
    said = [each["said"] for each in ada.every(f"{home.url}/activity")]
    strip_to_lines(site)
    versions = site.sql("SELECT version FROM todos ORDER BY id")

    upgrade(site)

    assert site.sql("SELECT version FROM todos ORDER BY id") == versions
    lock, till, mop = ada.get(tuesday)["checklist"]
    assert (lock["by"], lock["at"][:16]) == ("bob", "2026-03-03T04:00")
    assert (lock["id"], till["id"]) == (3, 2) and mop["id"] > 100
    assert [each["said"] for each in ada.every(f"{home.url}/activity")] == said
    visitor.undo(removal)
    found = [(each["id"], each["by"]) for each in ada.get(wednesday)["checklist"]]
    assert found == [(1, "ada"), (2, None), (3, "bob")]
