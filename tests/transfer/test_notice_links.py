"""An imported notice links to its task as that is here."""

import json

import pytest

from tests.support.fixtures import on_sqlite


@pytest.fixture
def export(site, ada):
    site.at("2026-03-02T12:00Z")
    ada.task("Backup", "0 13 * * *", action={"type": "monitor", "grace": 60})
    site.tick("2026-03-02T13:00:05Z")
    site.tick("2026-03-02T13:02:05Z")
    return json.loads(ada.export("json"))


def imported_notes(account, export):
    account.imports(json.dumps(export).encode(), name="export.json")
    [notice] = account.todos()
    return notice["notes"], notice["task_id"]


def test_the_link_follows_the_task(bob, export):
    notes, task_id = imported_notes(bob, export)
    assert task_id != export["tasks"][0]["id"]
    assert notes.endswith(f"/tasks/{task_id})")
    assert json.loads(bob.export("json"))["todos"][0]["phrases"]["notes"]["task_id"] == task_id


@on_sqlite
def test_what_a_person_wrote_around_the_link_stays(bob, export):
    [notice] = export["todos"]
    notice["notes"] = f"Ask Cy. [Log](https://old.example/tasks/{notice['task_id']}) Soon."
    notes, task_id = imported_notes(bob, export)
    assert notes.startswith("Ask Cy. [Log](")
    assert notes.endswith(f"/tasks/{task_id}) Soon.")
    assert "old.example" not in notes


@on_sqlite
def test_a_notice_that_arrives_without_its_task_has_no_link(bob, export):
    how = "A ping was expected on 2 March 2026 at 13:00, and none had come 2 minutes later."
    assert imported_notes(bob, export | {"tasks": []}) == (how, None)
