"""Loading a release's database, and comparing its answers with today's."""

import sqlite3
from contextlib import closing

import psycopg


def load_dump(dump, request, folder):
    """Returns the URL of a new database, of the kind that is the fixture's parameter."""
    if request.param == "sqlite":
        with closing(sqlite3.connect(folder / "released.db")) as connection:
            connection.executescript(dump)
        return f"sqlite:///{folder / 'released.db'}"
    server = request.getfixturevalue("postgres")
    url = server.new_database()
    request.addfinalizer(lambda: server.drop_database(url))
    with psycopg.connect(url) as connection:
        connection.execute(dump)
    return url


def has_ids(items):
    return isinstance(items, list) and all(
        isinstance(each, dict) and "id" in each for each in items
    )


def differences(then, now, where):
    """Yields the place and both values of each difference between two answers.

    New fields are no difference. A day more in a history, or a header more, is one.
    """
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
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for index, (old, new) in enumerate(zip(then, now, strict=True)):
            yield from differences(old, new, (*where, index))
    elif then != now:
        yield where, (then, now)
