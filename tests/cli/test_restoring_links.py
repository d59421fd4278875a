"""A restore brings back no link that had ended, even one whose row was kept for late ticks."""

from tests.cli.test_restoring import SqliteBackups
from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home


@on_sqlite
def test_a_sitters_link_stays_ended(site, ada, run):
    backups = SqliteBackups(site, run)
    cat = int(Home(ada, names=["Mia"]).task("Cat").rpartition("/")[2])
    ada.post("/me/vacations", away_until="2026-03-09", sitter={"name": "Sam", "task_ids": [cat]})
    backup = backups.make()
    ada.delete("/me/vacations/2026-03-02")
    assert len(site.sql("SELECT id FROM list_links")) == 1
    backups.restore(backup)
    assert site.sql("SELECT id FROM list_links") == []
