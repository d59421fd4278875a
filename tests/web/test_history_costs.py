"""What a household does every day reads no more after years than after months.

It takes the benchmark's rows, so whatever is timed there as daily is held to this too.
"""

from collections import Counter
from contextlib import closing
from datetime import timedelta
from itertools import chain
from pprint import pformat

import pytest
import sqlalchemy as sa

from benchmarks.speed.everyday.building import LAST_MOMENT, Size, build
from benchmarks.speed.everyday.house import House
from benchmarks.speed.everyday.kinds import page
from benchmarks.speed.everyday.rows import GROUPS
from recurring import clock
from recurring.accounts.user import User
from recurring.storage.db import db, session
from recurring.verbs import todos
from tests.support.fixtures import on_sqlite
from tests.support.receiver import Receiver
from tests.support.sharing import Home

ALSO_DAILY = (
    "GET /api/v1/today",
    "GET /api/v1/todos",
    "GET /api/v1/todos?list_id={shopping}",
    "PATCH /api/v1/tasks/{daily_task}",
    "GET /api/v1/tasks/{daily_task}/why?day={today}",
    *(f"GET {root}/tasks/{{daily_task}}/record" for root in ("", "/api/v1")),
    *(f"GET /api/v1/{each}" for each in ("upcoming", "tasks", "tasks/{daily_task}/runs")),
    *(f"GET /api/v1/todos?state={each}" for each in ("done", "all")),
    *(f"GET /{each}" for each in ("tasks", "status", "vacations", "admin/", "admin/accounts")),
)
# Each shows a total over its task's whole past. Its log and all else must not read that.
WITH_ONE_TOTAL = ("GET /tasks/{daily_task}", "GET /tasks/{flexible_task}")
COPIES = 200
# Reading one task's new history takes three steps a row at least.
FEW_STEPS = 2 * COPIES


def add_history(site, years_ago, originals):
    """Gives each to-do so many past copies, of which some are skipped and some deleted."""
    at = f"datetime('{LAST_MOMENT - timedelta(365 * years_ago):%F}', i || ' hours') || '.000000'"
    state = "CASE i % 5 WHEN 0 THEN 'open' WHEN 1 THEN 'skipped' ELSE 'done' END"
    [(last_id,)] = site.sql("SELECT max(id) FROM todos")
    site.sql(
        f"WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {COPIES}) "
        "INSERT INTO todos (user_id, list_id, task_id, title, tags, state, created_at,"
        " scheduled_for, closed_at, deleted_at) "
        f"SELECT user_id, list_id, task_id, title, tags, {state}, {at},"
        f" datetime({at}, id || ' seconds') || '.000000',"
        f" iif(i % 5, {at}, NULL), iif(i % 5, NULL, {at}) FROM n, todos WHERE id <= {originals}"
    )
    site.sql(
        "INSERT INTO edits (id, user_id, at, by_name, table_name, row_id, kind, fields) "
        "SELECT -id, user_id, created_at, 'Parent', 'todos', id, 'added', '{}' "
        f"FROM todos WHERE id > {last_id}"
    )


def steps_of(house, rows):
    """Returns the steps of SQLite's virtual machine, by row and statement."""
    steps = Counter()
    with house.site.app.app_context():
        engine = db.engine
    for row in rows:

        def watch(connection, cursor, statement, *rest, name=row.name):
            def count():
                steps[name, statement] += 50 * house.meter.is_on

            cursor.connection.set_progress_handler(count, 50)

        sa.event.listen(engine, "before_cursor_execute", watch)
        row.run(house)
        sa.event.remove(engine, "before_cursor_execute", watch)
    return steps


@on_sqlite
def test_no_daily_page_or_action_reads_more_as_the_history_grows(site):
    rows = [
        row
        for group, its_rows in GROUPS.items()
        for row in its_rows
        if group.startswith(("Daily", "Links", "Polls", "An assistant"))
        or row.name in (*ALSO_DAILY, *WITH_ONE_TOTAL)
    ]
    rows.append(page("/lists/{short}/activity"))
    build(site, Size(tasks=0, closed=45, days=3))
    with closing(Receiver()) as receiver:
        house = House(site, receiver.url)
        [(originals,)] = site.sql("SELECT max(id) FROM todos")
        # Today then also works out its note for someone who is back.
        left, returned = (f"{LAST_MOMENT - timedelta(days):%F} 12:00:00.000000" for days in (9, 1))
        site.sql("UPDATE users SET left_at = :left, returned_at = :back", left=left, back=returned)
        house.short = house.new_list
        add_history(site, 1, originals)
        before = steps_of(house, rows)
        add_history(site, 2, originals)
        after = steps_of(house, rows)
    assert {name for name, _ in after} >= {*ALSO_DAILY, "GET /", "Tick a quota"}
    grown = {case: more for case, more in (after - before).items() if more > FEW_STEPS}
    assert sorted(name for name, _ in grown) == sorted(WITH_ONE_TOTAL), pformat(grown)


def test_done_pages_through_several_owners_in_order(site, ada):
    home = Home(ada, names=["Kid"])
    site.stop_the_clock()
    start = clock.now()
    with site.database():
        user = session.get_one(User, ada.id)
        for number in range(230):
            list_id = None if number % 5 == 0 else home.id
            # Several are closed in each minute, so that a page ends within one.
            moment = start - timedelta(minutes=(230 - number) // 7)
            todos.add(user, moment, title=f"Item {number}", list_id=list_id, state="done")
    visitor = site.visitor(ada)
    pages = [visitor.titles(f"/done?page={number}") for number in (1, 2, 3)]
    assert [len(each) for each in pages] == [100, 100, 30]
    assert [*chain(*pages)] == [f"Item {number}" for number in reversed(range(230))]


def test_the_api_pages_through_several_owners_and_states_in_order(site, ada, bob):
    home = Home(ada, names=["Kid"])
    states = ["done"] * 6 + ["skipped", "open"]
    given = [
        {"title": f"Item {number}", "list_id": home.id if number % 3 else None, "state": state}
        for number, state in enumerate(states * 40)
    ]
    with site.database():
        todos.add_each(
            session.get_one(User, bob.id), clock.now(), [{"title": "His", "state": "done"}]
        )
        todos.add_each(session.get_one(User, ada.id), clock.now(), given)
    ada.delete(f"/todos/{ada.get('/todos?state=done')['items'][0]['id']}")
    for state in ("all", "done", "skipped", "missed"):
        expected = [each["title"] for each in given[1:] if state in ("all", each["state"])]
        assert ada.titles(state) == expected
    assert len(ada.get("/todos?state=done")["items"]) == 100


@pytest.mark.parametrize("many", [0, 200])
def test_a_private_lists_activity_is_the_same_whichever_way_it_is_found(ada, monkeypatch, many):
    monkeypatch.setattr("recurring.activity.entries._MANY_TODOS", many)
    work, other = (ada.post("/lists", name=name)["id"] for name in ("Work", "Other"))
    ada.todo("Invoice", list_id=work)
    ada.todo("Elsewhere", list_id=other)
    ada.task("Report", list_id=work)
    titles = [each["title"] for each in ada.every(f"/lists/{work}/activity")]
    assert titles == ["Report", "Invoice", "Work"]
