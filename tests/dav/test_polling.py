"""What a poll, a fetch and a write cost, and what ctags and sync tokens must not miss."""

import sqlite3
from contextlib import contextmanager
from datetime import timedelta

import pytest
import sqlalchemy as sa

from recurring import clock
from recurring.dav.protocol import snapshots
from recurring.storage.db import db
from tests.support.dav import SPACES, Dav, vtodo
from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home


def multiget(dav, hrefs):
    asked = "<d:prop><d:getetag/></d:prop>" + "".join(f"<d:href>{n}</d:href>" for n in hrefs)
    tree = dav.ask("REPORT", dav.inbox, "c:calendar-multiget", asked)
    return {
        n.findtext("d:href", "", SPACES): n.findtext(".//d:getetag", None, SPACES) for n in tree
    }


def marks(dav, path):
    return dav.ctag(path), dav.property(path, "d:sync-token")[path]


@contextmanager
def sqlite_steps(site):
    """Yields a list that gains an item for each ten instructions that SQLite runs."""
    steps = []

    def start(connection: sqlite3.Connection, *_):
        connection.set_progress_handler(lambda: steps.append(1), 10)

    def stop(connection: sqlite3.Connection, *_):
        connection.set_progress_handler(None, 0)

    with site.app.app_context():
        engine = db.engine
    sa.event.listen(engine, "checkout", start)
    sa.event.listen(engine, "checkin", stop)
    yield steps
    sa.event.remove(engine, "checkout", start)
    sa.event.remove(engine, "checkin", stop)


def add_ticked_on_a_phone(site, task_id, closed_at, count=1000):
    site.sql(
        """WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < :count)
        INSERT INTO todos (user_id, list_id, task_id, title, state, closed_at, created_at,
            scheduled_for, occurrence_key)
        SELECT user_id, list_id, id, title, 'done', :at, :at, datetime(:at, -i || ' minutes'),
            'task-' || id || strftime('-%Y%m%dT%H%M', :at, -i || ' minutes')
        FROM tasks, n WHERE id = :id""",
        id=task_id,
        at=closed_at,
        count=count,
    )
    site.sql(
        """INSERT INTO dav_resources (key, todo_id, kept, puts, sent)
        SELECT occurrence_key, id, '', 1, '{}' FROM todos WHERE closed_at = :at""",
        at=closed_at,
    )


@on_sqlite
@pytest.mark.parametrize("is_in_a_list", [False, True])
def test_nothing_reads_the_past_and_only_a_listing_reads_the_calendar(site, ada, dav, is_in_a_list):
    site.stop_the_clock()
    list_id = ada.post("/lists", name="Work")["id"] if is_in_a_list else None
    path = dav.list(list_id) if list_id else dav.inbox
    task_id = ada.get(ada.task("Bins", "every day at 8pm", list_id=list_id))["id"]
    href = dav.only(path).href
    todo = ada.todo("Milk", list_id=list_id)
    feed = ada.post("/feed")["url"]

    def costs(name):
        def cost(action):
            with sqlite_steps(site) as steps:
                action()
            return len(steps)

        token, _ = dav.sync(path=path)
        dav.property(dav.home, "s:getctag", "1")
        asked = f"<d:prop><c:calendar-data/></d:prop><d:href>{href}</d:href>"
        copy = vtodo("SUMMARY:Tea", "STATUS:COMPLETED", uid=name)
        of_a_few = {
            "home": cost(lambda: dav.property(dav.home, "s:getctag", "1")),
            "sync": cost(lambda: dav.sync(token, path)),
            "multiget": cost(lambda: dav.ask("REPORT", path, "c:calendar-multiget", asked)),
            "get": cost(lambda: dav.get(href)),
            "put": cost(lambda: dav.get(href).put()),
            "new": cost(lambda: dav.put(f"{path}{name}.ics", copy)),
        }
        ada.patch(todo, title=name, due="2026-03-04")
        of_a_few["feed"] = cost(lambda: dav.client.get(feed))
        return of_a_few, cost(lambda: dav.sync(token, path))

    before, change_before = costs("first")
    add_ticked_on_a_phone(site, task_id, "2025-06-01 12:00:00.000000")
    # To pass over a thousand rows takes at least 300 of these steps.
    with_a_past, change = costs("second")
    assert [name for name in before if with_a_past[name] > before[name] + 150] == []
    assert change < change_before + 150
    add_ticked_on_a_phone(site, task_id, "2026-03-01 12:00:00.000000")
    with_a_full_calendar, change = costs("third")
    assert [name for name in before if with_a_full_calendar[name] > before[name] + 150] == []
    assert change > change_before + 1000


@on_sqlite
def test_a_poll_that_finds_nothing_reads_no_task(site, ada, dav):
    site.stop_the_clock()
    feed = ada.post("/feed")["url"]
    costs = []
    for count in (1, 30):
        for _ in range(count):
            ada.task("Bins", "every day at 8pm")
        token, _ = dav.sync()
        unchanged = {"If-None-Match": dav.client.get(feed).headers["ETag"]}
        with sqlite_steps(site) as steps:
            assert dav.sync(token) == (token, {})
            assert dav.client.get(feed, headers=unchanged).status_code == 304
        costs.append(len(steps))
    assert costs[1] < costs[0] + 8


def test_a_write_moves_the_marks_of_its_own_calendar_only(site, ada, bob, dav):
    work, home = ada.post("/lists", name="Work")["id"], Home(ada, bob)
    todos = {
        dav.inbox: ada.todo(),
        dav.list(work): ada.todo(list_id=work),
        dav.list(home.id): home.todo(),
    }
    for path, todo in todos.items():
        before = {each: marks(dav, each) for each in todos}
        ada.patch(todo, state="done")
        with site.statements() as statements:
            dav.property(dav.home, "s:getctag", "1")
        assert sum("todos.title" in each for each in statements) == 1
        assert [each for each in todos if marks(dav, each) != before[each]] == [path]


def test_the_marks_move_with_a_place_that_another_member_sends(ada, bob, dav):
    home = Home(ada, bob)
    home.todo(), home.task()
    phone, path = Dav(bob), dav.list(home.id)
    for file in phone.files(phone.list(home.id)):
        token, _ = dav.sync(path=path)
        file.put(LOCATION="Shed")
        assert len(dav.sync(token, path)[1]) == 1


def test_the_marks_move_after_a_put_that_changes_nothing_here(ada, dav):
    todo, file = ada.todo(), dav.only()
    ada.patch(todo, list_id=ada.post("/lists", name="Work")["id"])
    before = marks(dav, dav.inbox)
    assert file.put() < 300 and dav.files() == []
    assert not set(before) & set(marks(dav, dav.inbox))


@on_sqlite
def test_the_marks_do_not_come_back_once_a_client_has_listed_something_else(ada, dav):
    before = marks(dav, dav.inbox)
    todo = ada.todo()
    assert len(dav.files()) == 1
    ada.delete(todo)
    assert not set(before) & set(marks(dav, dav.inbox))


@on_sqlite
def test_a_new_day_that_changes_no_file_leaves_the_token(site, ada, dav):
    ada.todo()
    token, _ = dav.sync()
    site.at(clock.now() + timedelta(days=1))
    assert dav.sync(token) == (token, {})


@on_sqlite
def test_a_file_that_goes_in_the_middle_of_a_sync_and_comes_back_is_sent(
    site, ada, dav, monkeypatch
):
    token, _ = dav.sync()
    ada.todo()
    href, entries_named = dav.only().href, snapshots.entries_named

    def after_a_deletion(*arguments):
        db.session.execute(sa.text("UPDATE todos SET deleted_at = created_at"))
        return entries_named(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(snapshots, "entries_named", after_a_deletion)
        token, changed = dav.sync(token)
    assert changed == {href: None}
    site.sql("UPDATE todos SET deleted_at = NULL")
    assert dav.sync(token)[1] == {href: dav.only().etag}


def test_a_multiget_gives_what_a_listing_does(site, ada, bob, dav):
    ada.task("Pills", "every day at 1pm, 2pm and 8pm", missed="all", if_open="add")
    site.tick("2026-03-02T14:00:01Z")
    # Two to-dos with one key, of which the newer is named by its id.
    site.sql("UPDATE todos SET occurrence_key = (SELECT min(occurrence_key) FROM todos)")
    dav.add("SUMMARY:Named")
    ada.todo("Cleared"), ada.todo("Moved"), bob.todo("His")
    files = {str(each["SUMMARY"]): each for each in dav.files() + Dav(bob).files()}
    files["Cleared"].tick(), files["Cleared"].delete()
    files["Moved"].put(href=files["Moved"].href.replace("inbox", f"list-{Home(ada).id}"))
    absent = [dav.inbox + files[n].href.rpartition("/")[2] for n in ("Cleared", "Moved", "His")]
    expected = {each.href: each.etag for each in dav.files()} | dict.fromkeys(absent)
    assert len(expected) == 7 and multiget(dav, expected) == expected
    for href, etag in expected.items():
        assert multiget(dav, [href]) == {href: etag}
