"""The state that a process's threads share while it stops."""

import signal
import time

_SECONDS_TO_FINISH = 20


class Shutdown:
    """A request to stop: the process starts no new work, and gives runs 20 s to finish."""

    def __init__(self) -> None:
        self._deadline: float | None = None

    def request(self, within: float = _SECONDS_TO_FINISH) -> None:
        """Asks the process to stop `within` so many seconds. An earlier deadline stands.

        It takes no lock, so that a signal handler can call it.
        """
        deadline = time.monotonic() + within
        if self._deadline is None or deadline < self._deadline:
            self._deadline = deadline

    def requested(self) -> bool:
        return self._deadline is not None

    def cut_off(self) -> bool:
        """Returns whether the deadline has passed, so that unfinished work must be abandoned."""
        return self._deadline is not None and time.monotonic() >= self._deadline


def shutdown_on_signal(interrupt: bool) -> Shutdown:
    """Returns a `Shutdown` that SIGTERM or SIGINT requests. A second signal ends the 20 s wait.

    With `interrupt`, the first signal also raises KeyboardInterrupt, which stops the web server.
    """
    shutdown = Shutdown()

    def handle(*_: object) -> None:
        if shutdown.requested():
            shutdown.request(within=0)
            return
        shutdown.request()
        if interrupt:
            raise KeyboardInterrupt

    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, handle)
    return shutdown
