"""After a restore, what named a lost item reaches nothing, and ended access stays ended."""

import re
import sqlite3
from contextlib import closing

import pytest

from recurring.accounts.credentials.links import Invitation, ResetLink, SignInLink, make_link
from recurring.accounts.credentials.passwords import hash_password
from recurring.accounts.user import User
from recurring.clock import now
from recurring.restoring.access import CREDENTIALS
from recurring.restoring.ids import jump_ahead
from recurring.todos import store
from recurring.todos.order import place_beside
from recurring.todos.todo import Todo
from recurring.verbs.accounts.access import reset_password
from tests.support.dav import Dav
from tests.support.fixtures import on_postgresql, on_sqlite
from tests.support.listening import Listener, remind_of
from tests.support.processes import ROOT
from tests.support.second_step import PAGE, App, give_passkey_and_provider
from tests.support.sharing import Home
from tests.support.site import PASSWORD

WHAT_TO_CHECK = "Check:"


class SqliteBackups:
    def __init__(self, site, run):
        self.site, self.run = site, run
        self.live = site.folder / "data/recurring.db"

    def make(self, name="backup"):
        self.run("backup", self.site.folder / name)
        return self.site.folder / name

    def restore(self, backup, is_lost=False):
        self.site.configure()
        if is_lost:
            self.live.write_bytes(b"damaged " * 1000)
        return self.run("restore", backup)


class PostgresBackups:
    """A copy from a template holds what a dump would, sequences too, and is much quicker."""

    def __init__(self, site, run, postgres):
        self.site, self.run, self.postgres = site, run, postgres

    def make(self, name="backup"):
        self.site.configure()
        return self.postgres.new_database(self.site.environ["DATABASE_URL"])

    def restore(self, backup, is_lost=False):
        replaces = [] if is_lost else ["--replaces", self.site.environ["DATABASE_URL"]]
        self.site.configure(DATABASE_URL=self.postgres.new_database(backup))
        return self.run("after-restore", *replaces)


@pytest.fixture
def backups(site, run, request):
    if "DATABASE_URL" in site.environ:
        return PostgresBackups(site, run, request.getfixturevalue("postgres"))
    return SqliteBackups(site, run)


def can_sign_in(site, account, password):
    answer = site.visitor().post("/login", email=account.email, password=password)
    return answer.request.path == "/"


def change_password(site, account, password):
    with site.database() as session:
        session.get_one(User, account.id).password_hash = hash_password(password)


def one_of_each(account):
    return [account.todo(), account.task(), f"/lists/{account.post('/lists', name='New')['id']}"]


@pytest.mark.parametrize("is_lost", [False, True])
def test_no_id_is_given_out_again_however_often_it_is_restored(site, ada, backups, is_lost):
    backup, lost = backups.make(), []
    for _ in range(2):
        lost += one_of_each(ada)
        said = backups.restore(backup, is_lost)
        assert (WHAT_TO_CHECK in said) == is_lost
    new = one_of_each(ada)
    assert {ada.send("GET", path).status_code for path in lost} == {404}
    assert all(int(path.rpartition("/")[2]) < 2**53 for path in new)


@on_sqlite
def test_an_old_link_page_undo_or_file_reaches_nothing(site, ada, visitor, backups, receiver):
    listener = Listener(ada, receiver)
    backup = backups.make()
    milk = ada.todo("Milk", due="2026-03-02T13:00")
    listener.at("2026-03-02T13:00:05Z")
    file = Dav(ada).only()
    with_undo = visitor.post(f"{milk}/act", do="done")
    backups.restore(backup, is_lost=True)
    visitor.client.application = site.app
    visitor.post(f"{ada.todo('Done on purpose')}/act", do="done")
    ada.todo("Heart medicine")
    assert listener.press("done").status_code == 404
    assert visitor.post(f"{milk}/act", do="done").status_code == 404
    visitor.undo(with_undo)
    file.dav = Dav(ada)
    file.tick()
    assert ada.titles() == ["Heart medicine"]


def test_a_lost_version_is_not_taken_for_a_new_one(site, ada, backups):
    todo = ada.todo()
    backup = backups.make()
    etag = ada.send("PATCH", todo, title="Lost").headers["ETag"]
    ctag = Dav(ada).ctag()
    token, _ = Dav(ada).sync()
    [(lost,)] = site.sql("SELECT number FROM revisions")
    backups.restore(backup, is_lost=True)
    assert site.sql("SELECT number FROM revisions")[0][0] > lost
    assert ada.send("PATCH", todo, title="New").headers["ETag"] != etag
    assert Dav(ada).ctag() != ctag and Dav(ada).sync()[0] != token


@on_sqlite
def test_todos_with_large_ids_can_be_put_in_order(site, ada):
    site.sql("INSERT INTO sqlite_sequence VALUES ('todos', :start)", start=2**44)
    first, *others = (int(ada.todo(title).rpartition("/")[2]) for title in "ABC")
    for turn in range(20):
        with site.database() as session:
            moved, beside = (session.get_one(Todo, id) for id in (others[turn % 2], first))
            place = place_beside(session.get_one(User, ada.id), moved, beside, after=True)
            store.change(moved, {"position": place})
        assert ada.get("/today")["items"][1]["todo"]["id"] == others[turn % 2]


def test_ended_credentials_stay_ended_and_others_go_on(site, ada, bob, backups, receiver):
    site.sql("UPDATE users SET admin = true")
    for account in (ada, bob):
        Listener(account, receiver)
        site.visitor(account).post("/settings/feed")
        home = Home(account)
        account.post(f"{home.url}/invitations")
        account.post(f"{home.url}/links")
        with site.database() as session:
            for kind in (Invitation, ResetLink, SignInLink):
                make_link(kind, session.get_one(User, account.id), now())
    backup = backups.make()
    ada.delete("/channels/1")
    with site.database() as session:
        reset_password(session.get_one(User, ada.id), "a new password", now())
    said = backups.restore(backup)
    assert "tokens (1)" in said and WHAT_TO_CHECK not in said
    for table in (*CREDENTIALS, "channels"):
        assert site.sql(f"SELECT user_id FROM {table}") == [(bob.id,)], table
    assert [each.send("GET", "/me").status_code for each in (ada, bob)] == [401, 200]
    assert can_sign_in(site, ada, "a new password") and not can_sign_in(site, ada, PASSWORD)


def test_a_hold_stays_and_so_does_the_end_of_a_kept_channels_links(site, ada, backups, receiver):
    kept, held = Listener(ada, receiver), Listener(ada, receiver)
    remind_of(ada, "Pills")
    backup = backups.make()
    with site.database() as session:
        reset_password(session.get_one(User, ada.id), PASSWORD, now())
    site.visitor(ada).post(f"/settings{kept.url}/keep")
    backups.restore(backup)
    assert site.sql("SELECT suspended FROM channels ORDER BY id") == [(None,), ("held",)]
    assert kept.press("done").status_code == held.press("done").status_code == 404
    assert "on hold" in site.stored_titles()[-1]


def test_accounts_and_admins_stay_as_they_were_left(site, backups):
    first, second = (site.account(name, admin=True) for name in ("first", "second"))
    heir, deleted = site.account("heir"), site.account("deleted")
    deleted.task()
    backup = backups.make()
    site.visitor(first).post(f"/admin/accounts/{heir.id}/promote")
    admin = site.visitor(heir)
    for account, verb in ((first, "demote"), (second, "disable"), (deleted, "delete")):
        admin.post(f"/admin/accounts/{account.id}/{verb}", confirm=account.email)
    assert site.sql("SELECT count(*) FROM users") == [(3,)]
    backups.restore(backup)
    assert site.sql("SELECT admin, disabled FROM users ORDER BY id") == [
        (False, False),
        (True, True),
        (True, False),
        (False, True),
    ]
    assert site.sql("SELECT state FROM tasks") == [("stopped",)]


def test_members_who_left_stay_out(site, ada, bob, backups):
    cy = site.account("cy")
    home, deleted = Home(ada, bob, cy), Home(ada, bob, cy, name="Deleted")
    home.task(turns="ada bob cy")
    backup = backups.make()
    home.remove("cy")
    ada.patch(f"{home.url}/members/{home.members['bob']}", owner=True)
    home.remove("ada")
    deleted.remove("cy")
    ada.delete(deleted.url)
    backups.restore(backup)
    home.owner = bob
    assert [(each["name"], each["owner"]) for each in bob.every(f"{home.url}/members")] == [
        ("bob", True)
    ]
    assert home.coming(2) == "bob bob"
    assert list(deleted.members) == ["ada", "bob"] and cy.every("/lists") == []


@on_sqlite
def test_a_member_who_was_limited_to_ticking_stays_so(site, ada, bob, backups):
    cy = site.account("cy")
    home, later = Home(ada, bob, cy), Home(ada, bob, cy, name="Later")
    later.set_access("cy", "tick")
    backup = backups.make()
    home.remove("cy")
    later.set_access("bob", "tick")
    assert "members’ rights to edit (1)" in backups.restore(backup)
    assert bob.status("POST", "/todos", title="Tea", list_id=later.id) == 403


@on_sqlite
@pytest.mark.parametrize("is_lost", [False, True])
def test_the_wrong_backup_and_then_the_right_one_ends_nothing(site, ada, backups, is_lost):
    monday = backups.make("monday")
    bob = site.account("bob")
    change_password(site, ada, "the later password")
    friday = backups.make("friday")
    backups.restore(monday, is_lost)
    assert (WHAT_TO_CHECK in backups.restore(friday)) == is_lost
    assert bob.get("/me") and can_sign_in(site, ada, "the later password")
    site.sql("DELETE FROM tokens")
    backups.restore(friday)
    assert bob.send("GET", "/me").status_code == 401


@on_sqlite
def test_a_new_site_in_its_place_ends_nothing(site, ada, bob, backups):
    backup = backups.make()
    backups.live.unlink()
    site.configure()
    site.migrate()
    site.at("2026-03-09T12:00Z")
    site.account("stranger")
    assert WHAT_TO_CHECK in backups.restore(backup)
    assert ada.get("/me") and bob.get("/me")


@on_sqlite
def test_a_backup_from_the_first_release_replaces_a_database_of_that_release(site, backups):
    site.configure()
    backups.live.unlink()
    backup = site.folder / "old"
    for file in (backup, backups.live):
        with closing(sqlite3.connect(file)) as connection:
            connection.executescript((ROOT / "tests/released/0.1.0/sqlite.sql").read_text())
    with closing(sqlite3.connect(backups.live, isolation_level=None)) as connection:
        connection.execute("DELETE FROM tokens")
    said = backups.restore(backup)
    assert WHAT_TO_CHECK not in said and site.sql("SELECT id FROM tokens") == []
    assert site.account("new").id > 2**32


@on_postgresql
def test_a_wrong_replaced_database_changes_nothing(site, ada, run, postgres):
    for url, cause in (
        (site.environ["DATABASE_URL"], "that is DATABASE_URL"),
        (postgres.url("absent"), "cannot be read"),
        (postgres.new_database(), "same site"),
        ("old", "must look like"),
    ):
        with pytest.raises(SystemExit, match=cause):
            run("after-restore", "--replaces", url)
    assert ada.todo() == "/todos/1"


@on_postgresql
def test_the_largest_ids_and_versions_overflow_nothing(site):
    with site.database():
        jump_ahead({"todos": 2**50})
    bob = site.account("bob")
    bob.todo("Milk")
    with site.database():
        jump_ahead({})
    assert site.visitor(bob).titles() == ["Milk"]
    assert Dav(bob).ctag()


def test_a_bot_keeps_its_later_chat_and_output_stays_off(site, ada, backups):
    ada.post("/channels", type="telegram", token="1:leaked", chat_id=-5, with_output=True)
    backup = backups.make()
    ada.patch("/channels/1", token="1:new", chat_id=7, with_output=False)
    later = site.sql("SELECT url, secrets, with_output FROM channels")
    backups.restore(backup)
    assert site.sql("SELECT url, secrets, with_output FROM channels") == later


def test_a_channel_keeps_its_later_url_and_token(site, ada, backups, receiver):
    ada.post("/channels", type="ntfy", url=f"{receiver.url}/leaked")
    ada.post("/channels", type="ntfy", url=f"{receiver.url}/same", token="leaked")
    ada.post("/channels", type="webhook", url=f"{receiver.url}/leaked")
    backup = backups.make()
    ada.patch("/channels/1", url=f"{receiver.url}/new")
    ada.patch("/channels/2", token="new")
    ada.patch("/channels/3", url=f"{receiver.url}/new")
    later = site.sql("SELECT url, secrets FROM channels ORDER BY id")
    assert "old URLs and secrets (3)" in backups.restore(backup)
    assert site.sql("SELECT url, secrets FROM channels ORDER BY id") == later
    remind_of(ada, "Pills")
    assert len(receiver.calls) == 3 and "leaked" not in str(receiver.calls)


def test_an_automation_keeps_its_later_request_and_a_monitor_its_later_url(
    site, ada, bob, backups, receiver
):
    action = {"type": "http", "url": f"{receiver.url}/leaked", "headers": {"X-Key": "leaked"}}
    moved = ada.task("Moved", action=action)
    retired = ada.task("Retired", action=action)
    monitor = ada.task("Watch", action={"type": "monitor"})
    old_ping = ada.get(f"{monitor}/secret")["ping_url"]
    home = Home(ada, bob)
    backup = backups.make()
    ada.patch(moved, title="Lost", action={"url": receiver.url, "headers": {"X-Key": "new"}})
    ada.patch(moved, date_format="dmy_dots")
    ada.patch(retired, action={"type": "todo"})
    ada.patch(monitor, action={"type": "todo"}, list_id=home.id)
    ada.patch(monitor, action={"type": "monitor"}, list_id=None)
    new_ping = ada.get(f"{monitor}/secret")["ping_url"]
    backups.restore(backup)
    assert (ada.get(moved)["title"], ada.get(retired)["state"]) == ("Moved", "paused")
    assert ada.get(moved)["date_format"] == "dmy_dots"
    assert ada.get(f"{monitor}/secret")["ping_url"] == new_ping != old_ping
    ada.post(f"{moved}/run")
    site.run()
    [call] = receiver.calls
    assert (call.path, call.headers["X-Key"]) == ("/", "new")


def test_jobs_that_had_ended_come_back_paused_and_are_named(site, ada, bob, backups, receiver):
    action = {"type": "http", "url": f"{receiver.url}/ok"}
    deleted, paused, kept = (ada.task(title, action=action) for title in ("Gone", "Held", "Kept"))
    monitor = ada.task("Watch", action={"type": "monitor"})
    old_ping = ada.get(f"{monitor}/secret")["ping_url"]
    site.app.test_client().get(old_ping)
    home = Home(ada, bob)
    backup = backups.make()
    for each in (deleted, monitor, f"/lists/{home.id}"):
        ada.delete(each)
    ada.post(f"{paused}/pause")
    report = str(backups.restore(backup))
    states = [ada.get(each)["state"] for each in (deleted, paused, monitor, kept)]
    assert states == ["paused", "paused", "paused", "active"]
    assert re.findall("“(.*?)”", report) == ["Gone", "Held", "Watch", "Home"]
    assert report.count("a new ping URL") == 1
    assert 'id="setting-up"' not in site.visitor(ada).get(monitor).text
    client = site.app.test_client()
    assert client.get(old_ping).status_code == 404
    assert client.get(ada.get(f"{monitor}/secret")["ping_url"]).status_code == 200
    assert ada.get(monitor)["state"] == "active"


@on_sqlite
def test_a_job_that_only_an_earlier_restore_lost_comes_back_running(ada, backups, receiver):
    too_early = backups.make("too-early")
    job = ada.task("Sync", action={"type": "http", "url": f"{receiver.url}/ok"})
    backup = backups.make()
    backups.restore(too_early)
    backups.restore(backup)
    assert ada.get(job)["state"] == "active"


@on_sqlite
def test_a_phones_tick_of_a_lost_todo_changes_nothing_but_its_text_is_kept(ada, backups):
    backup = backups.make()
    ada.todo("Milk")
    file = Dav(ada).only()
    backups.restore(backup)
    ada.todo("Medicine")
    assert (file.tick(), file.tick(headers={"If-Match": file.etag})) == (201, 412)
    assert ada.titles() == ada.titles("all") == ["Medicine"]
    assert file.put(SUMMARY="Oat milk") == 201
    assert ada.titles("all") == ["Medicine", "Oat milk"]


def test_ways_to_sign_in_are_as_they_were_left(site, ada, bob, backups):
    cy, deleted = site.account("cy"), site.account("deleted")
    kept, turned_off, gone = App(ada), App(bob), App(deleted)
    give_passkey_and_provider(ada)
    backup = backups.make()
    used = kept.next_code()
    assert kept.lets_in(used) and kept.lets_in(kept.recovery_codes[0])
    for table in ("passkeys", "identities"):
        site.sql(f"DELETE FROM {table}")
    give_passkey_and_provider(ada, "later")
    site.sql("UPDATE users SET passkey_handle = 'later' WHERE id = :id", id=ada.id)
    turned_off.visitor.post(f"{PAGE}/remove")
    gone.visitor.post("/settings/delete", confirm=PASSWORD)
    added = App(cy)
    give_passkey_and_provider(site.account("newcomer"))

    said = backups.restore(backup)
    assert "links to a provider (1), passkeys (1), authenticator apps (1)" in said
    assert site.sql("SELECT credential_id FROM passkeys") == [(f"later {ada.id}",)]
    assert site.sql("SELECT subject FROM identities") == [(f"later {ada.id}",)]
    assert site.sql("SELECT passkey_handle FROM users WHERE id = :id", id=ada.id) == [("later",)]
    assert not kept.lets_in(used) and not kept.lets_in(kept.recovery_codes[0])
    assert kept.lets_in(kept.next_code()) and added.lets_in(added.code())
    with_an_app = site.sql("SELECT user_id FROM authenticators ORDER BY user_id")
    assert with_an_app == [(ada.id,), (cy.id,), (deleted.id,)]


@on_sqlite
def test_a_backup_from_another_history_leaves_no_password_without_its_code(site, ada, bob, backups):
    swapped, turned_off = App(ada), App(bob)
    earlier = backups.make("earlier")
    site.account("cy")
    latest = backups.make("latest")
    backups.restore(earlier, is_lost=True)
    for app in (swapped, turned_off):
        app.visitor.client.application = site.app
        app.visitor.post(f"{PAGE}/remove")
    App(ada)
    assert "never saw" in backups.restore(latest)
    assert site.sql("SELECT user_id FROM authenticators") == [(ada.id,)]
