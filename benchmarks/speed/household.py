"""Whether a household's own export comes back through a server, and what that costs."""

import json
import re
import shutil
import time
from datetime import timedelta
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from benchmarks.speed.bench import Bench
from benchmarks.speed.contenders import Stopwatch
from benchmarks.speed.transfer import imported, longest_wait
from recurring import clock
from recurring.accounts.credentials.tokens import make_token
from recurring.accounts.users import add_user
from recurring.storage.db import session
from recurring.transfer.exporting.exporter import export_file
from tests.support.processes import status_of
from tests.support.servers import free_port
from tests.support.site import PASSWORD

_EMAIL = "a@example.com"
_NAMES = ["Ada", "Ben", "Mia", "Leo"]
_CHORES = 37


def household(bench):
    """Four people close 37 chores a day, for three years and for five."""
    figures = {}
    for years, closed in ((3, 40_000), (5, 70_000)):
        exports = _exports(Bench(bench.folder, None, bench.scale), bench.scaled(closed))
        its = {
            f"{kind}_mb": round(file.stat().st_size / 2**20, 1) for kind, file in exports.items()
        }
        its["api"] = _through_a_server(bench, exports["json"], _by_api)
        its["page"] = _through_a_server(bench, exports["json"], _by_page)
        if years == 3:
            for kind in ("csv", "ics"):
                its[f"{kind}_api"] = _through_a_server(bench, exports[kind], _by_api)
                its[f"{kind}_page"] = _through_a_server(bench, exports[kind], _by_page)
        figures[f"{years}_years"] = its
    return figures


def _exports(bench, closed):
    made = Path(bench.folder) / "made.json"
    made.write_text(json.dumps(_history(closed)))
    files = {kind: Path(bench.folder) / f"own.{kind}" for kind in ("json", "csv", "ics")}
    with bench.app.app_context():
        user = add_user(_EMAIL, PASSWORD, clock.now(), "UTC")
        session.commit()
        imported(bench, made)
        for kind, file in files.items():
            with export_file(user, kind, clock.now()) as export, file.open("wb") as copy:
                shutil.copyfileobj(export, copy)
    return files


def _history(closed):
    today = clock.now().replace(hour=8, minute=0, second=0, microsecond=0)
    began = today - timedelta(closed // _CHORES + 2)
    members = [{"id": n, "name": name, "me": n == 0} for n, name in enumerate(_NAMES)]
    tasks = [
        {
            "id": n + 1,
            "title": f"Tidy and wipe down room {n} 🧹",
            "list_id": 1,
            "schedule": "every day at 08:00",
            "schedule_set_at": began.isoformat(),
            "created_at": began.isoformat(),
            "missed": "auto",
            "state": "active",
            "action": {"type": "todo"},
        }
        for n in range(_CHORES)
    ]
    todos = [_closed(n, tasks[n % _CHORES], began + timedelta(n // _CHORES)) for n in range(closed)]
    return {
        "format": "recurring",
        "version": 2,
        "account": {"zone": "UTC"},
        "lists": [{"id": 1, "name": "Home", "zone": "UTC", "members": members}],
        "tasks": tasks,
        "todos": todos,
    }


def _closed(number, task, due):
    closed_at = (due + timedelta(hours=2, microseconds=number + 1)).isoformat()
    who = number % len(_NAMES)
    return {
        "id": number + 1,
        "title": task["title"],
        "notes": "The spray is under the sink. Open the window first." * (task["id"] % 3 == 0),
        "checklist": [{"text": "Shelves", "done": True}] * (3 if task["id"] % 5 == 0 else 0),
        "list_id": 1,
        "state": "done",
        "due": f"{due:%Y-%m-%dT%H:%M}",
        "task_id": task["id"],
        "scheduled_for": due.isoformat(),
        "filled_for": f"{due:%Y-%m-%dT%H:%M}",
        "created_at": (due + timedelta(microseconds=number + 1)).isoformat(),
        "touched_at": closed_at,
        "closed_at": closed_at,
        "assignee_id": who,
        "done_by_id": who,
        "closed_by": _NAMES[who],
    }


def _through_a_server(bench, file, send):
    """`grew_mb` is from the idle process to its peak."""
    other = Bench(bench.folder, None, bench.scale)
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    with other.app.app_context():
        user = add_user(_EMAIL, PASSWORD, clock.now(), "UTC")
        token = make_token(user, "Bench", clock.now())
        session.commit()
        server = other.start("serve", "--port", port)
        try:
            while status_of(f"{url}/healthz") != 200:
                assert server.poll() is None
                time.sleep(0.2)
            idle = _megabytes(server, "VmRSS")
            with longest_wait() as waits, Stopwatch() as watch:
                send(url, token, file)
            grew = _megabytes(server, "VmHWM") - idle
        finally:
            server.terminate()
            server.wait()
    return {"seconds": round(watch.seconds, 1), "lock_s": round(max(waits), 2), "grew_mb": grew}


def _by_api(url, token, file):
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/octet-stream"}
    _browser().open(Request(f"{url}/api/v1/import", file.read_bytes(), headers)).close()


def _by_page(url, _token, file):
    browser = _browser()

    def get(path):
        return browser.open(url + path).read().decode()

    def post(page, path, fields):
        fields["csrf_token"] = re.search(r'name="csrf_token" value="([^"]+)"', page)[1]
        boundary, body = encode_multipart(fields)
        headers = {"Content-Type": f'multipart/form-data; boundary="{boundary}"'}
        return browser.open(Request(url + path, body, headers)).read().decode()

    post(get("/login"), "/login", {"email": _EMAIL, "password": PASSWORD})
    with file.open("rb") as opened:
        preview = post(get("/import"), "/import", {"file": FileStorage(opened, file.name)})
    post(preview, re.search(r'action="(/import/[0-9]+)"', preview)[1], {})


def _browser():
    return build_opener(ProxyHandler({}), HTTPCookieProcessor())


def _megabytes(process, name):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.search(rf"{name}:\s+([0-9]+)", status)[1]) // 1024
