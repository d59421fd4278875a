"""The server that automations and webhooks call, which sees for itself what is sent."""

import json
import select
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from tests.support.receiver import Handler

# A worker that has been written off takes a moment to notice, and to hang up.
TO_HANG_UP = 0.5
# Long enough for faults to fall between sending and recording.
_TO_TAKE_A_MESSAGE = 0.1
# Events are never merged, so there are many more of them.
_TO_TAKE_AN_EVENT = 0.02
_REFUSES_ONE_IN = 5


def messages_to(receiver, path):
    """The id and the body of each request to a webhook, repeats included."""
    for call in receiver.calls:
        # A sender that is killed can leave half a request.
        if call.path == path and len(call.body) == int(call.headers["Content-Length"]):
            yield call.headers["webhook-id"], json.loads(call.body)


class Watcher(Handler):
    @dataclass
    class Notes:
        open: dict = field(default_factory=lambda: defaultdict(set))
        overlaps: list = field(default_factory=list)
        frozen: bool = False
        thawed_at: float = 0
        tried: Counter = field(default_factory=Counter)
        offered: set = field(default_factory=set)
        accepted: dict = field(default_factory=dict)
        """Each message's id, and its place in the order in which they were first accepted."""

    def answer_watched(self, receiver):
        self._watch(receiver.watch, TO_HANG_UP)
        self.answer_ok(receiver)

    def answer_flaky(self, receiver):
        """It refuses as many requests under each key as its path says, and repeats the key."""
        notes, key = receiver.watch, self.headers["Idempotency-Key"] or ""
        notes.tried[key] += 1
        is_refused = notes.tried[key] <= int(self.path.split("/")[2])
        # It is slow only when there is another request to tell from a late hanging up.
        self._watch(notes, TO_HANG_UP if notes.open[self.path] else _TO_TAKE_A_MESSAGE)
        self.answer_ok(receiver, 503 if is_refused else 200, key.encode())

    def _watch(self, notes, seconds):
        """Holds the request open for twice that long, and notes any other on its path."""
        began = time.monotonic()
        earlier = set(notes.open[self.path])
        notes.open[self.path].add(self)
        try:
            if not self._hangs_up_within(seconds):
                # A frozen worker's connection stays open, though it is doing nothing.
                excused = notes.frozen or notes.thawed_at > began - 2
                if earlier & notes.open[self.path] and not excused:
                    notes.overlaps.append(self.path)
                self._hangs_up_within(seconds)
        finally:
            notes.open[self.path].discard(self)

    def answer_events(self, receiver):
        self.answer_told(receiver, _TO_TAKE_AN_EVENT)

    def answer_told(self, receiver, seconds=_TO_TAKE_A_MESSAGE):
        """It refuses some messages the first time, so that they must be tried again."""
        notes, id = receiver.watch, self.headers["webhook-id"]
        is_refused = id not in notes.offered and len(notes.offered) % _REFUSES_ONE_IN == 0
        notes.offered.add(id)
        if not is_refused:
            notes.accepted.setdefault(id, len(notes.accepted))
        time.sleep(seconds)
        self.answer_ok(receiver, 503 if is_refused else 200)

    def _hangs_up_within(self, seconds):
        return bool(select.select([self.connection], [], [], seconds)[0])
