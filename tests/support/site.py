"""An installation in this process, on a clock that tests move."""

import mmap
import shutil
import time
from contextlib import contextmanager
from datetime import datetime
from urllib.parse import urlsplit

import sqlalchemy as sa
import time_machine
from werkzeug.security import generate_password_hash

from recurring import clock
from recurring.accounts.credentials.first_admin import setup_notice
from recurring.accounts.credentials.tokens import make_token
from recurring.accounts.user import User
from recurring.config import load_settings
from recurring.drivers.attempts import take_runs
from recurring.drivers.shutdown import Shutdown
from recurring.engine.tick import tick
from recurring.engine.upkeep import upkeep
from recurring.site import create_site
from recurring.storage.db import db, session
from recurring.storage.migrations import migrate
from recurring.storage.schema_version import at_any_version
from recurring.wording import from_stored
from tests.support.clients import Account, Visitor
from tests.support.reuse import share_compiled_code

PASSWORD = "correct horse battery"
START = "2026-03-02T12:00Z"  # a Monday

instant = datetime.fromisoformat
# A hash names its own method, and the real one is slow by design.
_QUICK_HASH = generate_password_hash(PASSWORD, "pbkdf2:sha256:1")


class Site:
    def __init__(self, folder, data=None, **environ):
        """It starts with a copy of the `data` folder, if given, and does not migrate by itself."""
        if data:
            shutil.copytree(data, folder / "data")
        self.folder = folder
        self.environ = {"RECURRING_DATA_DIR": str(folder / "data"), "SECRET_KEY": "k" * 32}
        self.environ["RECURRING_ALLOWED_NETWORKS"] = "127.0.0.1/32"
        self.clock_file = folder / "clock"
        with self.clock_file.open("a+b") as file:
            file.truncate(8)
            self._offset_ns = memoryview(mmap.mmap(file.fileno(), 0)).cast("q")
        self._travel = time_machine.travel(0)
        self._traveller = self._travel.start()
        self.at(START)
        self.app = None
        self.configure(**environ)

    def migrate(self):
        with self.app.app_context():
            migrate()

    def configure(self, **environ):
        self._disconnect()
        self.environ |= environ
        self.app = create_site(load_settings(self.environ))
        self.app.testing = True
        share_compiled_code(self.app)

    def close(self):
        self._disconnect()
        self._travel.stop()

    def at(self, when):
        """Moves the clock of this process and its children. It runs on from there."""
        target = (instant(when) if isinstance(when, str) else when).timestamp()
        self._offset_ns[0] = round(target * 1e9) - time_machine.escape_hatch.time.time_ns()
        self._traveller.move_to(target)
        time.time()  # The moved clock only starts to run when it is first read.

    def stop_the_clock(self):
        """From now on only `at` moves it, in this process, so a test can aim at a second."""
        self._traveller.move_to(time.time(), tick=False)

    def tick(self, when=None):
        if when:
            self.at(when)
        with self.app.app_context():
            return tick()

    def upkeep(self, when):
        self.at(when)
        with self.app.app_context():
            upkeep()

    def take_runs(self, shutdown=None):
        take_runs(self.app, shutdown or Shutdown())

    def run(self, when=None):
        """A tick, and then the automations that it queued."""
        self.tick(when)
        self.take_runs()

    def script(self, name, body):
        folder = self.folder / "scripts"
        folder.mkdir(exist_ok=True)
        (folder / name).write_text(f"#!/bin/sh\n{body}\n")
        (folder / name).chmod(0o755)
        self.configure(RECURRING_SCRIPTS_DIR=str(folder))
        return {"type": "script", "name": name}

    @contextmanager
    def database(self):
        with self.app.app_context(), at_any_version(session):
            yield session
            session.commit()

    def sql(self, statement, **values):
        with self.database():
            result = session.execute(sa.text(statement), values)
            return [tuple(row) for row in result] if result.returns_rows else None

    def stored_titles(self):
        """Of every to-do, without the catching up that a request would cause."""
        return [from_stored(title) for (title,) in self.sql("SELECT title FROM todos ORDER BY id")]

    @contextmanager
    def statements(self):
        seen = []

        def record(connection, cursor, statement, *rest):
            seen.append(statement)

        with self.app.app_context():
            engine = db.engine
        sa.event.listen(engine, "before_cursor_execute", record)
        yield seen
        sa.event.remove(engine, "before_cursor_execute", record)

    def setup_path(self):
        with self.app.app_context():
            return urlsplit(setup_notice().split()[-1]).path

    def account(self, name="ada", zone="UTC", admin=False):
        with self.database():
            now = clock.now()
            user = User(
                email=f"{name}@example.com",
                password_hash=_QUICK_HASH,
                zone=zone,
                admin=admin,
                was_offered_formats=True,
                created_at=now,
                last_seen_at=now,
            )
            session.add(user)
            token = make_token(user, "tests", now)
        return Account(self, user.id, user.email, token)

    def visitor(self, account=None, zone=""):
        visitor = Visitor(self.app.test_client())
        if account:
            answer = visitor.post(
                "/login", email=account.email, password=PASSWORD, browser_zone=zone
            )
            assert answer.request.path == "/"
        return visitor

    def _disconnect(self):
        if self.app:
            with self.app.app_context():
                db.engine.dispose()
