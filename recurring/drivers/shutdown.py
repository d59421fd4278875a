import time

PATIENCE = 20


class Shutdown:
    """A process that is asked to stop takes nothing new, and gives its runs 20 s to end."""

    def __init__(self) -> None:
        self._deadline: float | None = None

    def request(self, patience: float = PATIENCE) -> None:
        """Takes no lock, so that a signal handler can call it."""
        deadline = time.monotonic() + patience
        self._deadline = min(deadline, self._deadline or deadline)

    def requested(self) -> bool:
        return self._deadline is not None

    def cut_off(self) -> bool:
        return self._deadline is not None and time.monotonic() >= self._deadline
