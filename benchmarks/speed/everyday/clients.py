"""Asks as the pages' scripts do, and as a phone does. Only this file knows their protocols."""

import gzip
import re
import secrets

from recurring import clock
from tests.support.dav import SPACES, Dav

_AT_ONCE = 50
_ALWAYS = {"Accept-Encoding": "gzip"}
_ROW_ACTION = re.compile(r"/(todos/(?P<id>\d+)|tasks/(?P<task>\d+)/at/(?P<at>\d+))/act")
_QUEUED = "done close yesterday skip reopen snooze hour evening tomorrow next_week".split()


class Tab:
    def __init__(self, visitor):
        self._client = visitor.client
        self._token = visitor.csrf_token()
        self._path = self._page = self._answer = self._tag = ""

    def open(self, path):
        self._path = path
        self._page = self._send("GET", path, {})
        found = re.search(r'data-tag="([^"]*)"', self._page)
        self._tag = found[1] if found else ""
        return self._page

    def fetch(self, path):
        """Asks for a piece of a page, such as an opened to-do."""
        return self._send("GET", path, self._as_htmx())

    def keep(self, path):
        """Asks for a copy to show when there is no connection."""
        return self._send("GET", path, {"Recurring-Copy": "true", "Recurring-Background": "true"})

    def poll(self):
        """Returns the parts that have changed."""
        return self._send("GET", self._path, self._as_htmx() | {"Recurring-Background": "true"})

    def post(self, path, **form):
        """Sends a form, through the queue if static/js/actions.js would."""
        row = _ROW_ACTION.fullmatch(path)
        if row and form["do"] in _QUEUED:
            pick = row["id"] or f"{row['task']}@{row['at']}"
            self._answer = self._send_queued("/todos/act", {**form, "pick": pick})
        elif path == "/add" or path.endswith("/items") or path.startswith("/wall/"):
            self._answer = self._send_queued(path, form)
        else:
            form = {"csrf_token": self._token, "once": secrets.token_hex(8), **form}
            self._answer = self._send("POST", path, self._as_htmx(), form)
        return self._answer

    def _send_queued(self, path, form):
        headers = self._as_htmx() | {
            "Recurring-Key": secrets.token_hex(14),
            "Recurring-Account": re.search(r'data-account="([^"]+)"', self._page)[1],
            "Recurring-Acted-At": str(int(1000 * clock.now().timestamp())),
        }
        return self._send("POST", path, headers, {**form, "back": self._path})

    @property
    def undo_path(self):
        """Where the last answer's Undo button goes. It fails if that action changed nothing."""
        assert "Before that:" not in self._answer, self._answer
        return re.search(r'action="(/undo/\d+)"', self._answer)[1]

    def _as_htmx(self):
        return {
            "HX-Request": "true",
            "Referer": f"http://localhost{self._path}",
            "Recurring-Parts": " ".join(re.findall(r'data-part="([^"]+)"', self._page)),
            "Recurring-Open": "",
            "Recurring-Tag": self._tag,
        }

    def _send(self, method, path, headers, form=None):
        answer = self._client.open(
            path, method=method, headers=_ALWAYS | headers, data=form, follow_redirects=True
        )
        assert answer.status_code < 300, (path, answer.status)
        self._tag = answer.headers.get("Recurring-Tag", self._tag)
        return text_of(answer)


def text_of(answer):
    is_packed = answer.headers.get("Content-Encoding") == "gzip"
    return (gzip.decompress(answer.data) if is_packed else answer.data).decode()


def call_api(account, method, path, body):
    content = {"data": body} if isinstance(body, bytes) else {"json": body or None}
    client = account.site.app.test_client()
    answer = client.open(path, method=method, headers=_ALWAYS | account.headers, **content)
    assert answer.status_code < 300, (path, text_of(answer))
    return answer


class Phone:
    """Syncs every calendar of an account over CalDAV."""

    def __init__(self, account):
        self.dav = Dav(account)
        self._tokens = {}

    def check(self):
        """Returns each calendar's ctag."""
        found = self.dav.property(self.dav.home, "s:getctag", depth="1")
        return {path: ctag for path, ctag in found.items() if ctag}

    def sync(self, afresh=False):
        """Asks each calendar what has changed, fetches that, and returns how many files came."""
        if afresh or not self._tokens:
            self._tokens = dict.fromkeys(self.check(), "")
        fetched = 0
        for path, token in self._tokens.items():
            self._tokens[path], changed = self.dav.sync(token, path)
            hrefs = [f"<d:href>{href}</d:href>" for href, etag in changed.items() if etag]
            for start in range(0, len(hrefs), _AT_ONCE):
                asked = "<d:prop><d:getetag/><c:calendar-data/></d:prop>"
                asked += "".join(hrefs[start : start + _AT_ONCE])
                files = self.dav.ask("REPORT", path, "c:calendar-multiget", asked)
                fetched += len(files.findall(".//c:calendar-data", SPACES))
        return fetched
