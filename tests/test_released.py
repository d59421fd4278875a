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
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa
import time_machine

from recurring.storage.model import Base
from tests.support.clients import Account
from tests.support.released import differences, load_dump
from tests.support.site import Site, instant

FOLDER = Path(__file__).parent / "released/0.1.0"
RELEASED = json.loads((FOLDER / "answers.json").read_bytes())
MOMENT = instant(RELEASED["moment"])
# How the sentences of a run's `why` began, and how they begin now.
REWORDED = {
    '"The server was down at': '"Recurring was offline at',
    '"The last to-do was still open': '"The one before it was still open',
}


def read(name, receiver):
    """With the automations calling this test's receiver, since the old port may be anyone's."""
    text = (FOLDER / name).read_text(encoding="utf-8")
    return text.replace(f":{RELEASED['port']}/", f":{receiver.port}/")


def at_the_moment():
    """The clock stands still, so that what is caught up gets the same times as it did then."""
    return time_machine.travel(MOMENT, tick=False)


@pytest.fixture(params=["sqlite", "postgresql"])
def site(request, tmp_path, receiver):
    url = load_dump(read(f"{request.param}.sql", receiver), request, tmp_path)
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


def changed_answers(site, receiver, name):
    """But for `missed: latest` having become `auto`, which is checked for every task."""
    text = read("answers.json", receiver)
    for old, new in REWORDED.items():
        text = text.replace(old, new)
    answers = json.loads(text)["accounts"][name]["answers"]
    for task in answers["/tasks"]:
        if (task["missed"], task["action"]["type"]) == ("latest", "todo"):
            task["missed"] = "auto"
    owner, found = account(site, name), {}
    with at_the_moment():
        owner.todos()
        for path, then in answers.items():
            now = owner.every(path) if isinstance(then, list) else owner.get(path)
            found.update(differences(then, now, (path,)))
    return found


def test_the_api_answers_as_it_did_but_for_held_days_and_skips_in_history(site, receiver):
    found = changed_answers(site, receiver, "ada")
    with_skips, without_skips = found.pop(("/tasks/2/history", "completion"))
    assert with_skips < without_skips
    assert {where[0] for where in found} == {"/tasks/10/history"}
    then, now = found["/tasks/10/history", "days"]
    assert now.keys() > then.keys() and {now[day] for day in now.keys() - then.keys()} == {"missed"}


def test_what_a_vacation_was_holding_is_released(site, receiver):
    found = changed_answers(site, receiver, "bob")
    added = [now for then, now in found.values() if then is None]
    assert [each.get("title") or each["reason"] for each in added] == [
        "Rent for April",
        None,
        "vacation",
    ]
    next_runs = {where[1]: now[:10] for where, (_, now) in found.items() if where[0] == "/tasks"}
    assert next_runs == {3: "2026-05-01", 29: "2026-04-13", 30: "2026-04-13"}
    others = {where[0] for where, (then, _) in found.items() if then} - {"/tasks"}
    assert others == {"/tasks/3/history"}


def test_an_inactive_account_comes_back_to_both_rents(site):
    then = RELEASED["accounts"]["cy"]["answers"]["/todos?state=all"]
    with at_the_moment():
        now = account(site, "cy").todos("all")
    old, new = (
        Counter((each["title"], each["due"], each["state"]) for each in side)
        for side in (then, now)
    )
    assert (old - new, [title for title, *_ in new - old]) == ({}, ["家賃 March"])


def test_what_was_skipped_paused_or_early_carries_on(site, ada):
    """Everything is touched first, so that its next run is worked out again from its log."""
    site.tick()
    before = ada.get("/upcoming")["items"]
    for task in ada.every("/tasks"):
        if task["state"] == "active":
            ada.post(f"/tasks/{task['id']}/pause"), ada.post(f"/tasks/{task['id']}/resume")
    assert ada.get("/upcoming")["items"] == before
    firsts = {each["title"]: day["day"] for day in before[::-1] for each in day["expected"]}
    assert firsts["Mow the lawn"] == "2026-04-20" and "Swimming" in firsts and "Piano" not in firsts


def test_a_cleared_header_value_is_gone(site):
    tables = Base.metadata.tables
    assert "old-header-value" not in str([site.sql(f"SELECT * FROM {each}") for each in tables])
    with site.database() as session:
        assert "undos" not in sa.inspect(session.connection()).get_table_names()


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
