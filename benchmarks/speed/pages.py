"""How long pages take, measured in this process so that no web server's time is in it."""

import re
import statistics
import time
from datetime import timedelta
from itertools import cycle, product

import sqlalchemy as sa
from flask import Flask, render_template
from flask_sqlalchemy import SQLAlchemy
from jinja2 import DictLoader

from benchmarks.speed.workload import settle
from recurring import clock
from recurring.accounts.user import User
from recurring.accounts.users import add_user
from recurring.storage.db import session
from recurring.todos.todo import Todo
from recurring.verbs import tasks, todos
from recurring.verbs.lists import editing as lists
from recurring.verbs.lists import inviting
from tests.support.clients import Visitor
from tests.support.site import PASSWORD

ROWS = 50
_TITLE = re.compile(r">Item \d+ of the day")


def signed_in(app, name, shared_lists=0, language="en"):
    """An admin whose Today has 50 rows: half from tasks, a fifth overdue, a tenth with notes.

    With shared lists, the rows are spread over those.
    """
    with app.app_context():
        now = clock.now()
        user = add_user(f"{name}@example.com", PASSWORD, now, "Europe/Berlin", admin=True)
        user.language = language
        list_ids = _share_lists(user, shared_lists, now) if shared_lists else [None]
        for number, list_id in zip(range(ROWS), cycle(list_ids)):
            given = {"title": f"Item {number} of the day", "notes": "A *note*" * (number % 10 == 0)}
            given["list_id"] = list_id
            if number % 2:
                tasks.run_now(
                    user, tasks.add(user, now, schedule="every year on 29 february", **given), now
                )
            else:
                todos.add(
                    user,
                    now,
                    due=str(user.calendar.today(now) - timedelta(number % 5 < 2)),
                    **given,
                )
        settle()
    visitor = Visitor(app.test_client())
    visitor.post("/login", email=user.email, password=PASSWORD)
    return user, visitor.client


def _share_lists(user, number, now):
    """Each has 50 members, all with accounts."""
    copied = {"password_hash": "", "zone": user.zone, "created_at": now, "last_seen_at": now}
    session.add_all(others := [User(email=f"{n}.{user.email}", **copied) for n in range(49)])
    shared = [lists.add(user, f"List {n}", now) for n in range(number)]
    for todo_list, other in product(shared, others):
        inviting.join(other, inviting.invite(user, todo_list, now)[1], now)
        session.commit()
    return [each.id for each in shared]


def bare_page(app, user):
    """Flask and Flask-SQLAlchemy listing the same rows, with no login and nothing else."""
    bare = Flask("bare")
    bare.config["SQLALCHEMY_DATABASE_URI"] = app.config["SQLALCHEMY_DATABASE_URI"]
    row = "<li id={{ t.id }}><a href=/todos/{{ t.id }}>{{ t.title }}</a> {{ t.due_date }}</li>"
    bare.jinja_loader = DictLoader(
        {"list.html": "<ul>{% for t in todos %}" + row + "{% endfor %}</ul>"}
    )
    plain = SQLAlchemy(bare)

    @bare.get("/")
    def index():
        listed = (
            sa.select(Todo).where(Todo.user_id == user.id, Todo.state == "open").order_by(Todo.id)
        )
        return render_template("list.html", todos=plain.session.scalars(listed).all())

    return bare.test_client()


def medians(pages, times=300, timer=time.perf_counter):
    """Milliseconds for each of (client, path), taken in turn so that noise falls on all alike."""
    taken = [[] for _ in pages]
    for _ in range(times):
        for (client, path), each in zip(pages, taken, strict=True):
            began = timer()
            answer = client.get(path)
            each.append(1000 * (timer() - began))
            assert answer.status_code == 200 and (
                path != "/" or len(_TITLE.findall(answer.text)) == ROWS
            )
    return [round(statistics.median(each), 2) for each in taken]
