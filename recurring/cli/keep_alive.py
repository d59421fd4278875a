"""Has waitress keep a connection open after a 204 or a 304.

It hangs up after any answer that has no length, even one that can have no body. Most polls get such
an answer, and a new connection for each would cost as much as the poll.
"""

from collections.abc import Iterable
from typing import Any

from waitress.channel import HTTPChannel
from waitress.server import BaseWSGIServer
from waitress.task import WSGITask

# A proxy needs few. Beyond this, browsers that connect directly would use up the server's limit.
MOST_KEPT = 100


class _Task(WSGITask):
    def set_close_on_finish(self) -> None:
        # waitress's stubs give both of these the wrong type.
        request: Any = self.request
        channels: Any = self.channel.server.active_channels
        is_wanted = self.version == "1.1" and not request.connection_close
        has_room = len(channels) <= MOST_KEPT
        if self.has_body or not (is_wanted and has_room):
            super().set_close_on_finish()


class _Channel(HTTPChannel):
    task_class = _Task


def keep_alive(listeners: Iterable[BaseWSGIServer]) -> None:
    for each in listeners:
        each.channel_class = _Channel
