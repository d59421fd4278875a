"""A database written by a release still means the same after it is migrated.

released/0.1.0 holds dumps made on 3 April 2026 at 10:00 UTC, and what that release's API answered.
They cannot be made again by later code, so do not edit them.

- Ada, an admin, has moved from London to Berlin and keeps German holidays. She has lists, to-dos
  in every state, tasks with every kind of schedule, choice and state, an import, and automations.
  Her stored undos include an edit of the host of “Moved”, which holds `old-header-value`.
- Bob, in New York, is on vacation until 12 April. It holds his rent, a daily chore and one that
  repeats after it is done.
- Cy, in Tokyo, has been inactive since February and has missed two rents. Asking wakes an account,
  so her answers were taken just after the dump, and include what was caught up.
- A fourth account had the highest id of each kind, and is deleted.
"""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg
import pytest
import time_machine

from tests.support.clients import Account
from tests.support.site import Site, instant

FOLDER = Path(__file__).parent / "released/0.1.0"
RELEASED = json.loads((FOLDER / "answers.json").read_bytes())
MOMENT = instant(RELEASED["moment"])


def read(name, receiver):
    """With the automations calling this test's receiver, since the old port may be anyone's."""
    text = (FOLDER / name).read_text(encoding="utf-8")
    return text.replace(f":{RELEASED['port']}/", f":{receiver.port}/")


def at_the_moment():
    """The clock stands still, so that what is caught up gets the same times as it did then."""
    return time_machine.travel(MOMENT, tick=False)


@pytest.fixture(params=["sqlite", "postgresql"])
def site(request, tmp_path, receiver):
    dump = read(f"{request.param}.sql", receiver)
    if request.param == "sqlite":
        url = f"sqlite:///{tmp_path / 'released.db'}"
        with closing(sqlite3.connect(tmp_path / "released.db")) as connection:
            connection.executescript(dump)
    else:
        server = request.getfixturevalue("postgres")
        url = server.new_database()
        request.addfinalizer(lambda: server.drop_database(url))
        with psycopg.connect(url) as connection:
            connection.execute(dump)
    with closing(Site(tmp_path, DATABASE_URL=url)) as site:
        site.at(MOMENT)
        with at_the_moment():
            site.migrate()
        yield site


def account(site, name):
    email, token = (RELEASED["accounts"][name][key] for key in ("email", "token"))
    [(id,)] = site.sql("SELECT id FROM users WHERE email = :email", email=email)
    return Account(site, id, email, token)


@pytest.fixture
def ada(site):
    return account(site, "ada")


def task_titled(account, title):
    [task] = [each for each in account.every("/tasks") if each["title"] == title]
    return f"/tasks/{task['id']}"


def has_ids(items):
    return isinstance(items, list) and all(
        isinstance(each, dict) and "id" in each for each in items
    )


def differences(then, now, where):
    """New fields are no difference. A day more in a history, or a header more, is one."""
    if isinstance(then, dict) and isinstance(now, dict) and where[-1] not in ("days", "headers"):
        for name, value in then.items():
            yield from differences(value, now.get(name, "(no such field)"), (*where, name))
    elif has_ids(then) and has_ids(now):
        old, new = ({each["id"]: each for each in items} for items in (then, now))
        for id in sorted(old | new):
            yield from differences(old.get(id), new.get(id), (*where, id))
        yield from differences(
            tuple(id for id in old if id in new),
            tuple(id for id in new if id in old),
            (*where, "order"),
        )
    elif then != now:
        yield where, (then, now)


@pytest.mark.parametrize("name", RELEASED["accounts"])
def test_the_api_answers_as_it_did(site, receiver, name):
    answers = json.loads(read("answers.json", receiver))["accounts"][name]["answers"]
    owner, found = account(site, name), {}
    with at_the_moment():
        for path, then in answers.items():
            now = owner.every(path) if isinstance(then, list) else owner.get(path)
            found.update(differences(then, now, (path,)))
    assert found == {}


def test_passwords_cookies_and_feeds_still_work(site):
    for name, title in (("ada", "Haircut"), ("bob", "Rent for"), ("cy", "Weekly review")):
        saved = RELEASED["accounts"][name]
        returning, new = site.visitor(), site.visitor()
        returning.client.set_cookie("recurring", saved["cookie"])
        new.post("/login", email=saved["email"], password=RELEASED["password"])
        assert title in returning.read("/tasks") and title in new.read("/tasks")
        assert title in site.visitor().get(saved["feed"]).text


def test_header_values_are_still_sent(site, ada, receiver):
    ada.post(f"{task_titled(ada, 'Moved')}/run")
    site.take_runs()
    site.run("2026-04-04T07:00Z")
    sent = {call.path: call.headers["X-Key"] for call in receiver.calls}
    assert sent["/ok/sync?day=2026-04-04"] == "released-header-value"
    assert sent["/ok/moved"] == "new-header-value"


def test_no_id_is_used_again(site, ada):
    tables = RELEASED["highest_ids"]
    kept = {table: site.sql(f"SELECT max(id) FROM {table}")[0][0] for table in tables}
    site.account("new")
    ada.post("/lists", name="New")
    ada.post(f"{ada.task()}/run")
    for table, highest in tables.items():
        [(first_new,)] = site.sql(f"SELECT min(id) FROM {table} WHERE id > {kept[table]}")
        assert first_new > highest, table
        # The migration may have added rows too.
        assert site.sql(f"SELECT id FROM {table} WHERE id = {highest}") == [], table
