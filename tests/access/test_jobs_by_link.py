"""What a link shows of its list's jobs."""

import pytest

from tests.support.fixtures import on_sqlite
from tests.support.lab import Lab, rows_in
from tests.support.links import Link


@pytest.fixture
def lab(site, ada, receiver):
    site.stop_the_clock()
    return Lab(ada, receiver)


def test_a_link_that_reads_shows_how_they_stand_and_nothing_secret(site, lab, ada, visitor):
    elsewhere = ada.get(lab.automation("canary elsewhere", "/fail", lab.pi))["id"]
    request = {"headers": {"X-Key": "canary-key"}, "body": "canary body"}
    sync = lab.automation("Sync", "/fail/canary", lab.nas, action=request, notes="canary notes")
    lab.automation("After", on=lab.nas, schedule=f"after task {elsewhere} succeeds")
    lab.automation("Careful", "/fail", lab.nas, stop_on_fail=True)
    backup = lab.monitor("Backup", lab.nas)
    site.run("2026-03-03T09:00:05Z")
    lab.ping(backup, "/2", output="canary output")
    # An error's own words can name a host.
    site.sql("UPDATE runs SET result = 'no canary.example' WHERE task_id = 4")
    site.sql("UPDATE tasks SET stopped_because = 'no canary.example' WHERE id = 4")
    assert "no canary.example" in rows_in(visitor.get("/status"))["Careful"]

    display = Link(lab.nas, "read").open()
    rows = rows_in(display.page)
    assert list(rows) == ["Backup", "Sync", "Careful", "After"]
    assert rows["Backup"] == rows_in(visitor.get("/status"))["Backup"]
    assert "exit status 2" in rows["Backup"] and "HTTP 500" in rows["Sync"]
    secrets = [
        ada.get(f"{sync}/secret")["signing_secret"],
        ada.get(f"{backup}/secret")["ping_url"].rpartition("/")[2],
    ]
    for secret in ("canary", "127.0.0.1", "/tasks/", ada.email, *secrets):
        assert secret not in display.page.text


@on_sqlite
def test_any_other_link_shows_none(lab, ada):
    lab.monitor("canary", lab.nas)
    bins = ada.task("Bins", list_id=lab.nas.id)
    [member] = ada.every(f"{lab.nas.url}/members")
    for link in (
        Link(lab.nas, "tick"),
        Link(lab.nas, "read", task=bins),
        Link(lab.nas, "read", member_id=member["id"]),
        Link(lab.pi, "read"),
    ):
        page = link.open().page
        assert page.status_code == 200 and "canary" not in page.text


@on_sqlite
def test_a_display_follows_its_list_as_jobs_and_to_dos_come_and_go(lab, ada):
    display = Link(lab.nas, "read").open()
    assert display.columns()
    backup = lab.monitor("Backup", lab.nas)
    assert list(rows_in(display.poll())) == ["Backup"]
    assert display.reload().columns() == {}
    ada.todo("Swap the disk", list_id=lab.nas.id, due="2026-03-02")
    assert list(display.reload().columns().values()) == [["Swap the disk"]]
    assert display.poll().status_code == 204
    lab.ping(backup, "/fail")
    assert rows_in(display.poll())["Backup"].startswith("Failing")


@on_sqlite
def test_a_machines_display_never_rests_but_says_when_nothing_is_watching(site, lab):
    lab.monitor("Backup", lab.nas)
    link = Link(lab.nas, "read")
    site.tick("2026-03-20T12:00Z")
    text = link.open().text
    assert "resting" not in text and "scheduler has stopped" not in text
    site.at("2026-03-20T12:10Z")
    assert "scheduler has stopped" in link.open().text
