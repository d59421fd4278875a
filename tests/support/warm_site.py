"""Prepares a fork server to serve pages at once. Compiling them was most of a browser test."""

import tempfile
import threading
from contextlib import closing
from pathlib import Path

import recurring.site
from recurring.site import create_site
from tests.support.reuse import share_compiled_code
from tests.support.servers import wait_until
from tests.support.site import Site


def warm_up():
    """Uses a site, so that its templates and its commonest statements are compiled."""
    with tempfile.TemporaryDirectory() as folder, closing(Site(Path(folder))) as site:
        site.migrate()
        for name in site.app.jinja_env.list_templates():
            site.app.jinja_env.get_template(name)
        ada = site.account()
        task = ada.task()
        todo = ada.todo(due="2026-03-02")
        site.upkeep("2026-03-03T12:00Z")
        visitor = site.visitor(ada)
        visitor.post("/add", text="Bins every tuesday at 7pm")
        for path in ("/", "/upcoming", "/tasks", "/settings", task, todo):
            visitor.get(path)
        visitor.undo(visitor.post(f"{todo}/act", do="done"))
    # A lock that another thread held would stay locked in the fork.
    wait_until(lambda: threading.active_count() == 1)
    recurring.site.create_site = _create_warm_site


def _create_warm_site(settings):
    app = create_site(settings)
    share_compiled_code(app)
    # No file changes during a test, so the browser need not ask after thirty for each page.
    app.config["SEND_FILE_MAX_AGE_DEFAULT"] = 3600
    return app
