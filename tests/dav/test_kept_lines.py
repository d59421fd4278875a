"""The lines that no field holds, and who is given them."""

import json

from alembic.operations import Operations
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from recurring.storage import migrations
from tests.support.dav import Dav
from tests.support.dav_apps import alarm
from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home

HERS = ("SUMMARY:Gift", "DUE:20260305T150000", "LOCATION:Shop", "COMMENT:Secret")
HER_ALARM = alarm(";RELATED=END:-PT30M", "DESCRIPTION:Secret")


def test_a_member_who_joins_later_gets_only_what_the_page_shows(site, ada, dav):
    home = Home(ada)
    hers = dav.add(*HERS, *HER_ALARM, to=dav.list(home.id))
    home.admit(bob := site.account("bob"))
    phone = Dav(bob)
    his = phone.only(phone.list(home.id))
    assert his["LOCATION"] == "Shop" and "-PT30M" in his.text and "Secret" not in his.text
    assert "Secret" not in phone.get(his.href).text + bob.export("json") + bob.export("ics")

    assert his.put(LOCATION="Market", COMMENT="Mine", headers={"If-Match": his.etag}) == 204
    hers, his = dav.get(hers.href), phone.get(his.href)
    assert (hers["LOCATION"], hers["COMMENT"], hers.text.count("Secret")) == ("Market", "Secret", 2)
    assert (his["LOCATION"], his["COMMENT"]) == ("Market", "Mine")

    bob.patch(bob.only_todo(), list_id=None)
    exported = bob.export("json")
    assert "COMMENT:Mine" in exported and "Secret" not in exported


@on_sqlite
def test_a_file_from_before_a_place_was_typed_does_not_erase_it(site, ada, dav):
    home = Home(ada, bob := site.account("bob"))
    home.todo()
    phone = Dav(bob)
    his = phone.only(phone.list(home.id))
    hers = dav.only(dav.list(home.id))
    hers.put(LOCATION="Shop")
    his.put(SEQUENCE=1)
    assert dav.get(hers.href)["LOCATION"] == "Shop"
    phone.get(his.href).put(LOCATION=None)
    assert "LOCATION" not in dav.get(hers.href).todo


@on_sqlite
def test_a_place_typed_on_an_occurrence_outlasts_a_new_time(ada, dav):
    task = ada.task("Bins", "every tuesday at 7pm")
    dav.only().put(LOCATION="Yard")
    ada.patch(task, schedule="every tuesday at 8pm")
    assert dav.only()["LOCATION"] == "Yard"


@on_sqlite
def test_what_a_phone_holds_from_the_last_release_is_understood(site, ada, dav):
    file = dav.add(*HERS, *HER_ALARM)
    [(sent,)] = site.sql("SELECT sent FROM dav_resources")
    older = {
        token: {"base": "", "digests": each["digests"][:9], "rule": "", "series": None}
        for token, each in json.loads(sent).items()
    }
    site.sql("UPDATE dav_resources SET sent = :sent, kept_by = NULL", sent=json.dumps(older))
    ada.patch(todo := ada.only_todo(), title="Present", remind_before=[60])
    file.put(X_RECURRING_BASE=file["X-RECURRING-BASE"].rpartition(".")[0], LOCATION="Market")
    assert (ada.get(todo)["title"], ada.get(todo)["remind_before"]) == ("Present", [60])
    assert (dav.only()["LOCATION"], dav.only()["COMMENT"]) == ("Market", "Secret")


def test_an_upgrade_gives_stored_lines_to_the_member_who_sent_them(site, ada, dav):
    home = Home(ada, bob := site.account("bob"))
    phone = Dav(bob)
    phone.add(*HERS, to=phone.list(home.id))
    for column in ("kept_by", "kept_for_others", "alarms"):
        site.sql(f"ALTER TABLE dav_resources DROP COLUMN {column}")
    revisions = ScriptDirectory(migrations.__path__[0]).walk_revisions()
    [step] = [each for each in revisions if each.path.endswith("_whose_lines.py")]
    with site.database() as session:
        with Operations.context(MigrationContext.configure(session.connection())):
            step.module.upgrade()
        session.commit()
    assert ["Secret" in each.only(each.list(home.id)).text for each in (phone, dav)] == [
        True,
        False,
    ]
