"""A webhook channel whose messages a test can read."""

import json
from datetime import timedelta
from urllib.parse import urlsplit

from recurring import clock
from recurring.accounts.channel import EVENT_KINDS
from recurring.drivers.sender import Sender
from recurring.drivers.shutdown import Shutdown

# Each means something to a header, to HTML, to JSON or to a template.
AWKWARD_TITLES = [
    "=?utf-8?q?Pay=0D=0ABcc:_eve@example.com?=",
    """<b>Tom & "Jerry's"</b> {{ 7 * 7 }} %s \\n""",
    "Tabletten für Zoë 💊 薬",
]


def send_messages(site):
    Sender(site.app, Shutdown()).finish()


class Listener:
    """`how` is the start of a path on the receiver. The summary is off unless it is asked for."""

    def __init__(self, account, receiver, how="ok", summary_at=None, **more):
        self.site, self.receiver = account.site, receiver
        self.path = f"/{how}/{account.id}/{len(account.every('/channels'))}"
        account.patch("/me", summary_at=summary_at)
        self.made = account.post("/channels", type="webhook", url=receiver.url + self.path, **more)
        self.url, self._read = f"/channels/{self.made['id']}", 0

    @property
    def calls(self):
        return [call for call in self.receiver.calls if call.path == self.path]

    @property
    def messages(self):
        return [json.loads(call.body) for call in self.calls]

    @property
    def last(self):
        return self.messages[-1]["data"]

    def news(self):
        """The type and the to-dos' titles of each message since this was last asked."""
        new, self._read = self.messages[self._read :], len(self.calls)
        return [(each["type"], [todo["title"] for todo in each["data"]["todos"]]) for each in new]

    def at(self, when):
        """Ticks and sends at that time, and gives the news."""
        self.site.run(when)
        send_messages(self.site)
        return self.news()

    def times(self, day, *hours):
        """Those of the times, in UTC, at which anything comes."""
        return [hour for hour in hours if self.at(f"{day}T{hour}:01Z")]

    def press(self, button, message=-1, method="POST", **options):
        url = self.messages[message]["data"]["todos"][0][f"{button}_url"]
        return self.site.app.test_client().open(urlsplit(url).path, method=method, **options)


def remind_of(account, *titles):
    """Makes to-dos that are due in an hour, and sends their reminders."""
    due = (clock.now() + timedelta(hours=1)).replace(second=1)
    for title in titles:
        account.todo(title, due=f"{due:%Y-%m-%dT%H:%M}")
    account.site.tick(due)
    send_messages(account.site)


def answering(status):
    """For `receiver.raw`."""
    return lambda _: f"HTTP/1.1 {status} X\r\nContent-Length: 0\r\n\r\n".encode()


class Script(Listener):
    """A webhook that asks for events."""

    def __init__(self, account, receiver, how="ok", kinds=EVENT_KINDS):
        super().__init__(account, receiver, how, kinds=list(kinds))

    def heard(self):
        """Sends what is waiting, and returns each new event as "todo.done Bins"."""
        send_messages(self.site)
        return [" ".join([type, *titles]) for type, titles in self.news()]
