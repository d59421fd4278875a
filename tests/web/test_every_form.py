"""Sends each form as its page renders it: first properly filled in, and then with junk."""

import io
import re
from datetime import UTC, datetime, timedelta

import pytest
import sqlalchemy as sa
from flask import g, has_request_context, request
from sqlalchemy.orm import Session

from recurring.accounts.channel import Channel
from recurring.accounts.credentials.credential import Credential
from recurring.accounts.credentials.links import make_sign_in_link
from recurring.accounts.user import User
from recurring.reminders.links import link
from recurring.storage.model import Base
from recurring.web import visitor as web_visitor
from tests.support.authenticator import add_passkey
from tests.support.forms import junk_for
from tests.support.links import Link
from tests.support.sharing import Home
from tests.support.site import PASSWORD

TYPED = "Typed just now"
# The form reads only the controls of the chosen kind of schedule, so there is a task of each.
SCHEDULES = (
    "every 2 weeks on monday at 9am",
    "every month on the 1st and the last friday",
    "every year on march 15",
    "every 3 days",
    "every 2 hours",
    "3 days after done",
    "2027-04-15 at 9am",
    "*/7 4 1 * 1",
)
# A route that is not listed here must be reached by a form.
NO_FORM = (
    r"/api/.*|/ping/.*|.*/preview|/settings/zone/report|/todos/[^/]+/<any\(before.*"  # for scripts
    r"|/tasks/.*/at/.*/items"  # for scripts too: without them, an item sends the whole form
    r"|/login/proxy"  # only behind a proxy
    r"|/settings/channels/browser|/undo/queued"  # for the service worker and the queue
    r"|/todos/[^/]+/let_go"  # in the message that follows a tick, and on no page
    r"|/tasks/.*/follow_pings"  # only after days of pings at the wrong time
    r"|/login(/again)?/passkey.*|/settings/passkeys(/options)?"  # only with an authenticator
    r"|/login/code|/settings/signing-in/authenticator.*"  # only with an app's code
    r"|/settings/signing-in/provider.*"  # only with a provider
    r"|/wall/.*/wake"  # only on a list that is resting
    r"|/setup/.*"  # the invitation's form, on a site with no accounts
    r"|/mcp"  # for assistants
)


def a_file(content):
    return io.BytesIO(
        f"title,due,schedule\n{content},,\nOther,{content},{content}".encode()
    ), "a.csv"


def valid_values(form, receiver):
    """What a person would type. The rest stays as it was rendered."""
    values = {
        **dict.fromkeys(("title", "name", "text", "q", "child"), TYPED),
        **dict.fromkeys(("password", "current_password", "confirm"), PASSWORD),
        **dict.fromkeys(("until", "day", "away_until", "later_date"), "2026-03-20"),
        "email": "ada@example.com" if form.action == "/login" else "new@example.com",
        **dict.fromkeys(("action.url", "ntfy.url", "webhook.url"), f"{receiver.url}/ok"),
        **dict.fromkeys(("discord.url", "slack.url", "gotify.url"), f"{receiver.url}/ok"),
        "telegram.token": "1:secret",
        "telegram.chat_id": "2",
        "file": TYPED,
        "pasted": "30 2 * * * /opt/backup",
        "points": "2.50",
    }
    if form.action == "/todos/act":
        values |= {"pick": "1", "date": "2026-03-20"}
    if form.action.endswith("/stickers"):
        values["task_id"] = next(each.get("value") for each in form.fields if not is_hidden(each))
    if form.action.endswith("/again"):
        values["title"] = "Bought"
    if form.action.startswith("/admin"):
        values["confirm"] = "bob@example.com"
    shown = [each for each in form.fields if not is_hidden(each) and not each.has("readonly")]
    return {
        each.get("name"): values[each.get("name")] for each in shown if each.get("name") in values
    }


def is_hidden(field):
    return field.get("type") == "hidden"


@pytest.fixture
def pages(site, receiver):
    """A visitor, and answers that between them show every form."""
    site.configure(
        RECURRING_SIGNUP="open",
        RECURRING_BASE_URL="http://localhost",
        RECURRING_SMTP_URL=f"smtp://127.0.0.1:{receiver.port}",
        RECURRING_MAIL_FROM="todo@example.com",
    )
    ada, bob, eve = site.account(admin=True), site.account("bob"), site.account("eve", admin=True)
    ada.post("/lists", name="Home")
    ada.task(checklist=["One"], list_id=1, missed="all")
    sync = ada.automation(f"{receiver.url}/ok", action={"headers": {"X-Key": "secret"}})
    ada.automation(f"{receiver.url}/fail", missed="latest", stop_on_fail=True)
    ada.automation(f"{receiver.url}/ok", "every day at 8am")
    site.run("2026-03-12T09:00Z")
    site.visitor(ada)
    visitor = site.visitor(ada, zone="Europe/Berlin")
    visitor.post("/settings/zone/report", zone="UTC")
    add_passkey(visitor)
    welcome_back = visitor.get("/")
    ada.post(f"{sync}/run"), ada.post("/feed"), ada.patch("/me", away_until="2026-03-13")
    ada.post(f"{ada.task()}/pause")
    edits = [f"{ada.task('Chore', each)}/edit" for each in SCHEDULES]
    ada.todo(due="2026-03-01", notes="Late"), ada.delete(ada.task())
    monitor = ada.task("Backup", action={"type": "monitor"})
    ada.post(f"{(going := ada.automation(f'{receiver.url}/ok'))}/run")
    latest = "id = (SELECT max(id) FROM runs)"
    site.sql(
        f"UPDATE runs SET status = 'running', worker = 'a:1', started_at = due_at WHERE {latest}"
    )
    coming = re.search(r'href="(/tasks/\d+/at/\d+)"', visitor.get("/upcoming").text)[1]
    offer = visitor.get("/")
    ada.post("/channels", type="webhook", url=f"{receiver.url}/ok")
    held = ada.post("/channels", type="webhook", url=f"{receiver.url}/ok/held")["id"]
    site.sql("UPDATE channels SET suspended = 'held' WHERE id = :id", id=held)
    todo_id = ada.post("/todos", title="Medicine")["id"]
    with site.database() as session:
        channel, now = session.get_one(Channel, 1), datetime.now(UTC)
        in_messages = [link(each, channel, now, todo_id) for each in ("done", "unsubscribe")]
    team, club = Home(ada, bob, names=["Mia"], name="Team"), Home(bob, ada, name="Club")
    team.owner.post(f"{team.url}/invitations")
    invitation = f"/join/{bob.post(f'{Home(bob).url}/invitations')['code']}"
    shared = [f"{team.url}/people", f"{club.url}/people", f"{team.url}/board", invitation]
    team.todo("Bought", state="done")
    ada.task("Pills", "every day at 8pm", nag_every=15, essential=False)
    bob.post("/me/vacations", away_from="2026-05-01", away_until="2026-05-08")
    mia = f"{team.url}/members/{team.members['Mia']}"
    ada.post(f"{mia}/payouts", points=1)
    sitter = {"name": "Sam", "task_ids": [int(team.task("Cat").rpartition("/")[2])]}
    ada.post("/me/vacations", away_from="2026-06-01", away_until="2026-06-08", sitter=sitter)
    shared += [f"{team.url}/again", mia, f"{team.url}/people/{team.members['Mia']}/remove"]
    shared += [f"{team.url}/place", "/packs/child", "/admin/accounts/invite?by=link"]
    shared += [f"{team.url}/people?add={way}" for way in ("link", "name")]
    shared += [f"{team.url}/members/{team.members['bob']}"]
    unshared = f"{Home(ada, name='Not yet shared').url}/people"
    shared += [unshared, f"{unshared}?add={team.members['bob']}"]
    theirs = Home(bob, name="Offered")
    site.visitor(bob).post(f"{theirs.url}/people/{team.members['ada']}/invite")
    shared += [f"{team.task(turns='Mia bob')}/edit", team.todo(who="bob")]
    team.todo("On the wall", who="Mia", checklist=["One"])
    walls = Link(team), Link(team, task=team.task("Medicine"))
    shared += [each.path for each in walls]
    shared += [f"{team.url}/{each}" for each in ("links", "links/new", "stickers")]
    site.sql("UPDATE users SET was_offered_formats = false WHERE id = :id", id=ada.id)
    answers = [
        visitor.get("/", headers={"Accept-Language": "en-US"}),
        *map(visitor.get, shared),
        visitor.opened("/"),
        offer,
        welcome_back,
        *map(visitor.get, in_messages),
        *map(visitor.get, (coming, f"{monitor}/edit", going)),
        visitor.get(ada.todo()),
        visitor.post(f"/admin/accounts/{eve.id}/disable"),
        visitor.post(f"/admin/accounts/{site.account('max', admin=True).id}/enable"),
        visitor.post("/lists", name="With an Undo"),
        visitor.post("/import", file=a_file("Imported")),
    ]
    links = [visitor.post(f"/admin/accounts/{each}").text for each in ("invite", f"{bob.id}/reset")]
    with site.database() as session:
        sign_in_link = make_sign_in_link(session.get_one(User, bob.id), datetime.now(UTC))
    # The first of each form is the one sent, and Bob's account can take every button.
    paths = [
        *(f"/admin/accounts/{bob.id}", f"/admin/accounts/{bob.id}/delete"),
        *("/tasks/new?automation", sync, f"{sync}/edit", "/tasks/5"),
        *re.findall(r"/(?:invitation|reset)/[\w-]{20,}", "".join(links)),
        f"/login/link/{sign_in_link}",
        *(
            re.sub("<[^>]+>", "1", rule.rule)
            for rule in site.app.url_map.iter_rules()
            if "GET" in rule.methods and not rule.rule.startswith("/api/")
        ),
        *edits,
        *("/settings/reminders/ntfy", "/settings/reminders/webhook"),
        *(f"/settings/reminders/{each}" for each in ("discord", "slack", "telegram", "gotify")),
    ]
    answers = [*map(visitor.get, paths), *answers]
    return visitor, [each for each in answers if each.mimetype == "text/html"]


@pytest.fixture
def gives_access(monkeypatch):
    """By each view that makes a credential or a channel, whether it first called `hold_login`."""
    views = {}
    lock = web_visitor.lock

    def noting_lock(*things):
        g.holds_login = g.get("login") in things
        lock(*things)

    def note_new_row(_session, row):
        if isinstance(row, Credential | Channel) and has_request_context() and "login" in g:
            views[request.endpoint] = g.get("holds_login", False)

    monkeypatch.setattr(web_visitor, "lock", noting_lock)
    sa.event.listen(Session, "transient_to_pending", note_new_row)
    yield views
    sa.event.remove(Session, "transient_to_pending", note_new_row)


class Savepoint:
    """Puts the rows and the cookie back, so that every send meets the site its page showed."""

    def __init__(self, site, visitor):
        self.site, self.client = site, visitor.client
        self.cookie = self.client.get_cookie("recurring").value
        # The text index is no model, and follows its table by itself.
        self.tables = [table.name for table in Base.metadata.sorted_tables]
        for name in self.tables:
            site.sql(f"CREATE TABLE saved_{name} AS SELECT * FROM {name}")

    def restore(self):
        self.client.set_cookie("recurring", self.cookie)
        statements = [f"DELETE FROM {name}" for name in reversed(self.tables)]
        statements += [f"INSERT INTO {name} SELECT * FROM saved_{name}" for name in self.tables]
        # PostgreSQL takes them in one trip, which SQLite's driver does not allow.
        if "DATABASE_URL" in self.site.environ:
            statements = [";".join(statements)]
        with self.site.database() as session:
            for statement in statements:
                session.connection().exec_driver_sql(statement)


def is_kept(site, text):
    columns = {"tasks": "title", "todos": "title", "lists": "name", "tokens": "name"}
    columns |= {"members": "name", "users": "chosen_name", "list_links": "name", "passkeys": "name"}
    return any(
        site.sql(f"SELECT 1 FROM {table} WHERE {column} = :text", text=text)
        for table, column in columns.items()
    )


def trials(form, route):
    """Which fields to spoil together, each under a key that is the same where it would repeat."""
    kind, action = form.values.get("kind"), form.values.get("action.type")
    unit = form.values.get("every_unit") if kind == "interval" else None
    fields = [each for each in form.fields if each.get("name") != "csrf_token"]
    typed = {each.get("name") for each in fields if not is_hidden(each)}
    for field in fields:
        name = field.get("name")
        kinds = [
            each.get("data-kinds") for each in (field, *field.ancestors()) if each.has("data-kinds")
        ]
        if not kinds:
            # Buttons share one form, whose hidden fields need trying singly only once.
            yield (route if typed else None, action, name), {name}
        elif all(kind in each.split() for each in kinds):
            # Each kind does its own sums with dates. Other shared controls are read alike by all.
            alike = len(kinds[0].split()) > 1 and field.get("type") != "date"
            yield name if alike else (kind, unit, name), {name}
    pressed = form.button()
    if own := pressed and pressed.get("name"):
        yield (route, own), {own}
    everything = typed - {"kind", "action.type"} or {each.get("name") for each in fields}
    if everything:
        yield (route, action, kind, "all"), everything


@pytest.mark.long
@pytest.mark.thorough
def test_every_form_is_accepted_and_junk_in_it_is_never_a_500(site, receiver, pages, gives_access):
    visitor, answers = pages
    savepoint, routes = Savepoint(site, visitor), site.app.url_map.bind("localhost")
    tried, reached, took_junk = set(), set(), set()

    def is_new(key):
        return key not in tried and not tried.add(key)

    def send(form, label, values):
        files = {"file": a_file(values["file"])} if "file" in values else {}
        answer = form.send(label, **values | files)
        if answer.status_code != 429:
            return answer
        # Or the limits on passwords and signing up would keep the junk out.
        site.at(datetime.now(UTC) + timedelta(minutes=61))
        return form.send(label, **values)

    for form in (form for answer in answers for form in visitor.forms(answer)):
        rule, _ = routes.match(form.action.partition("?")[0], form.method, return_rule=True)
        route = form.method, re.sub(r"/\d+", "/1", form.action)
        valid = valid_values(form, receiver)
        # The selection bar is tried only on pages where it has rows to pick and a date to move to.
        if form.action == "/todos/act" and not {"pick", "date"} <= valid.keys():
            continue
        # These need an authenticator's response, so the tests of passkeys send their junk.
        if "credential" in form.values:
            continue
        # This needs an app's code, so the tests of the second step send its junk.
        if form.action.endswith("/authenticator"):
            continue
        variant = [form.values.get(name) for name in ("kind", "every_unit", "action.type")]
        for button in form.buttons or [None]:
            sends = button and (button.get("name"), button.get("value"))
            if is_new((route, *variant, *valid, sends)):
                answer = send(form, button and button.label, valid)
                assert answer.status_code == 200, (form.action, sends, answer.text)
                if answer.history and TYPED in valid.values() and sends != ("do", "delete"):
                    assert is_kept(site, TYPED), (form.action, sends)
                reached.add(rule.rule)
                savepoint.restore()
        for key, names in trials(form, route):
            for junk in junk_for(site, key) if is_new(key) else ():
                answer = send(form, None, valid | dict.fromkeys(names, junk))
                assert answer.status_code < 500, (form.action, names, junk)
                if answer.history:
                    took_junk.add((route[1], form.values.get("action.type")))
                if answer.history or answer.status_code < 400:
                    savepoint.restore()

    posted_to = {rule.rule for rule in site.app.url_map.iter_rules() if "POST" in rule.methods}
    assert {each for each in posted_to - reached if not re.fullmatch(NO_FORM, each)} == set()
    tasks = {(path, kind) for path in ("/tasks/new", "/tasks/1/edit") for kind in (None, "http")}
    with_text = {*tasks, ("/todos/1", None), ("/add", None), ("/settings/dates", None)}
    assert took_junk >= with_text
    assert "tokens.add" in gives_access
    assert [view for view, holds_login in gives_access.items() if not holds_login] == []
