"""The web server of `recurring serve`, and the extra processes that can share its sockets."""

import logging
import multiprocessing
import os
import signal
import socket
import threading
from multiprocessing.process import BaseProcess
from typing import Any

from flask import Flask
from waitress.server import BaseWSGIServer, create_server

from recurring.admission import THREADS
from recurring.cli.keep_alive import keep_alive
from recurring.config import load_settings
from recurring.drivers.shutdown import Shutdown
from recurring.site import UPLOAD_LIMIT, create_site

_SECONDS_BEFORE_A_RESTART = 1.0

log = logging.getLogger(__name__)


class WebServer:
    """waitress, listening on a `host` and `port`, or on `sockets` that are already bound."""

    def __init__(self, app: Flask, **where: Any) -> None:
        dispatchers: dict[int, Any] = {}
        self._server = create_server(
            app,
            map=dispatchers,
            threads=THREADS,
            # Each open tab keeps a connection, and by default the 101st would not be answered.
            connection_limit=800,
            asyncore_use_poll=True,
            # ProxyFix decides which forwarding headers to believe, as it does under gunicorn.
            clear_untrusted_proxy_headers=False,
            max_request_body_size=4 * UPLOAD_LIMIT,
            **where,
        )
        # There is a listener for each address of the host.
        listeners: list[Any] = [
            each for each in dispatchers.values() if isinstance(each, BaseWSGIServer)
        ]
        keep_alive(listeners)
        self.sockets: list[socket.socket] = [each.socket for each in listeners]

    def run(self) -> None:
        """Answers requests until a KeyboardInterrupt, and then finishes those that have begun."""
        self._server.run()


class ExtraProcess:
    """Another process that answers on a server's sockets, so that the site can use another core.

    It has no clock. It is started again if it dies, and ends when its parent does.
    """

    def __init__(self, server: WebServer, shutdown: Shutdown) -> None:
        self._sockets = server.sockets
        self._shutdown = shutdown
        self._is_stopping = threading.Event()
        self._process = self._start()
        self._keeper = threading.Thread(target=self._keep_running, daemon=True)
        self._keeper.start()

    def stop(self) -> None:
        """Asks the process to stop, and waits for the requests that it has begun."""
        self._is_stopping.set()
        while self._keeper.is_alive():
            self._process.terminate()
            self._keeper.join(0.1)

    def _start(self) -> BaseProcess:
        # A fork would inherit this process's connections, and any lock that a thread was holding.
        context = multiprocessing.get_context("spawn")
        process = context.Process(target=_answer_on, args=(self._sockets,), daemon=True)
        process.start()
        return process

    def _keep_running(self) -> None:
        while True:
            self._process.join()
            if self._is_stopping.wait(_SECONDS_BEFORE_A_RESTART) or self._shutdown.requested():
                return
            log.error("A web process ended with code %s. Starting another.", self._process.exitcode)
            self._process = self._start()


def _answer_on(sockets: list[socket.socket]) -> None:
    """Runs in an extra process, until SIGTERM or the end of its parent."""
    # Ctrl-C reaches every process of the group, and it is the parent that decides what follows.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    server = WebServer(create_site(load_settings()), sockets=sockets)
    signal.signal(signal.SIGTERM, _interrupt_once)
    threading.Thread(target=_end_with_the_parent, daemon=True).start()
    server.run()


def _interrupt_once(*_: object) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    raise KeyboardInterrupt


def _end_with_the_parent() -> None:
    """Exits once the parent has. An orphan would hold the port, and serve a site with no clock."""
    parent = multiprocessing.parent_process()
    assert parent is not None, "this runs in a child"
    parent.join()
    os._exit(1)
