"""A script that uses the API, and a person who uses the pages without JavaScript."""

import html
import re
from datetime import datetime

from recurring import clock
from recurring.accounts.credentials.tokens import make_token
from recurring.accounts.user import User
from tests.support.forms import forms_in


class Account:
    def __init__(self, site, id, email, token):
        self.site, self.id, self.email, self.token = site, id, email, token

    @property
    def headers(self):
        return {"Authorization": f"Bearer {self.token}"}

    def with_token(self, **limits):
        """The same account, through a new token."""
        with self.site.database() as session:
            token = make_token(session.get_one(User, self.id), "Limited", clock.now(), **limits)
        return Account(self.site, self.id, self.email, token)

    def status(self, method, path, /, **body):
        return self.send(method, path, **body).status_code

    def send(self, method, path, /, **body):
        return self.site.app.test_client().open(
            path if "/api/v1" in path else f"/api/v1{path}",
            method=method,
            headers=self.headers,
            json=body or None,
        )

    def call(self, method, path, /, **body):
        answer = self.send(method, path, **body)
        assert answer.status_code < 300, answer.text
        return answer.get_json(silent=True)

    def refusal(self, method, path, /, **body):
        answer = self.send(method, path, **body)
        assert answer.status_code == 422, answer.text
        return answer.json["message"]

    def get(self, path):
        return self.call("GET", path)

    def post(self, path, /, **body):
        return self.call("POST", path, **body)

    def patch(self, path, /, **body):
        return self.call("PATCH", path, **body)

    def delete(self, path):
        return self.call("DELETE", path)

    def upload(self, content, name="", dry_run=False, **choices):
        return self.site.app.test_client().post(
            "/api/v1/import",
            query_string={"name": name, "dry_run": dry_run, **choices},
            data=content,
            headers=self.headers,
        )

    def imports(self, content, **options):
        answer = self.upload(content, **options)
        assert answer.status_code == 200, answer.text
        return answer.json

    def export(self, kind="json"):
        return self.send("GET", f"/export?format={kind}").text

    def every(self, path):
        items = []
        while path:
            page = self.get(path)
            items, path = items + page["items"], page["next"]
        return items

    def task(self, title="Chore $date", schedule="0 4 * * *", **more):
        """Its to-dos stay until they are closed, unless `if_open` says otherwise."""
        more.setdefault("if_open", "add")
        return f"/tasks/{self.post('/tasks', title=title, schedule=schedule, **more)['id']}"

    def automation(self, url, schedule="0 9 * * *", action=(), **more):
        return self.task(
            "Sync", schedule, action={"type": "http", "url": url, **dict(action)}, **more
        )

    def todo(self, title="Buy milk", **more):
        return f"/todos/{self.post('/todos', title=title, **more)['id']}"

    def todos(self, state="open"):
        return self.every(f"/todos?state={state}")

    def titles(self, state="open"):
        return [todo["title"] for todo in self.todos(state)]

    def only_todo(self):
        [todo] = self.todos()
        return f"/todos/{todo['id']}"

    def expected(self, query=""):
        """The occurrences to come that Upcoming lists."""
        return [each for day in self.get(f"/upcoming{query}")["items"] for each in day["expected"]]

    def next_run(self, task):
        when = self.get(task)["next_run_at"]
        return when and datetime.fromisoformat(when)

    def runs(self, task):
        return self.every(f"{task}/runs")[::-1]

    def outcomes(self, task):
        return [(run["status"], run["reason"]) for run in self.runs(task)]


class Visitor:
    def __init__(self, client):
        self.client = client

    def get(self, path, **options):
        return self.client.get(path, follow_redirects=True, **options)

    def read(self, path):
        return text_of(self.get(path))

    def titles(self, path="/"):
        return re.findall(r'<span class="title">([^<]*?) ?<', self.get(path).text)

    def csrf_token(self):
        return re.search(r'name="csrf_token" value="([^"]+)"', self.client.get("/login").text)[1]

    def post(self, path, /, headers=None, **form):
        form = {"csrf_token": self.csrf_token(), **form}
        return self.client.post(path, data=form, headers=headers, follow_redirects=True)

    def opened(self, path):
        """The page with its rows' notes, checklists and folds open."""
        ids = re.findall(r'id="(inside-\d+)"', self.get(path).text)
        return self.get(path, query_string={"open": " ".join(ids)})

    def forms(self, page):
        """`page` is a path, or an answer that is already here."""
        return forms_in(self.get(page) if isinstance(page, str) else page, self.client)

    def form(self, page, action=None, button=None):
        """The first that goes to `action` and has a button with the label `button`."""
        forms = self.forms(page)
        for form in forms:
            labels = [each.label for each in form.buttons]
            if action in (None, form.action) and button in (None, *labels):
                form.buttons.sort(key=lambda each: each.label != button)
                return form
        raise AssertionError(f"no such form among {[form.action for form in forms]}")

    def undo(self, answer):
        return self.post(re.search(r'action="(/undo/\d+)"', answer.text)[1])


def text_of(answer):
    """What a reader sees."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", answer.text)).split())
