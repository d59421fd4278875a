"""Requests to a site that may be down, frozen or killed halfway through."""

import json
import time
from collections import Counter
from http.client import HTTPConnection, HTTPException
from typing import NamedTuple
from urllib.parse import urlsplit


class Answer(NamedTuple):
    status: int | None
    body: bytes = b""
    cookie: str = ""

    @property
    def worked(self):
        return self.status is not None and self.status < 300

    @property
    def json(self):
        return json.loads(self.body) if self.worked and self.body else None


class Client:
    def __init__(self, url):
        self._address = urlsplit(url).netloc
        self.statuses = Counter()

    def send(self, method, path, body=None, headers=(), patience=5):
        connection = HTTPConnection(self._address, timeout=patience)
        try:
            connection.request(method, path, body, dict(headers))
            response = connection.getresponse()
            cookies = response.headers.get_all("Set-Cookie", [])
            cookie = "; ".join(each.partition(";")[0] for each in cookies)
            answer = Answer(response.status, response.read(), cookie)
            # A process that is killed between its status line and its headers has not answered.
            if not response.headers:
                answer = Answer(None)
        except (OSError, HTTPException):
            answer = Answer(None)
        finally:
            connection.close()
        self.statuses[answer.status or "no answer"] += 1
        return answer

    def insist(self, *request):
        """Sends the same again until the site can answer."""
        deadline = time.monotonic() + 120
        while (answer := self.send(*request)).status in (None, 503):
            assert time.monotonic() < deadline, f"{request[:2]} still gets {answer}"
            time.sleep(0.1)
        return answer

    def call(self, person, method, path, /, **body):
        """For setting up, before any fault."""
        answer = self.send(*api(person, method, path, **body), patience=60)
        assert answer.worked, answer
        return answer.json


def api(person, method, path, /, key=None, **body):
    """A request, for `send` or `insist`."""
    headers = {"Authorization": f"Bearer {person.token}", "Content-Type": "application/json"}
    headers |= {"Idempotency-Key": key} if key else {}
    return method, f"/api/v1{path}", json.dumps(body) if body else None, headers
