"""The thread that makes the daily backup, so that no tick waits for a copy."""

import threading
import time
from datetime import datetime, timedelta

from flask import Flask

from recurring import clock
from recurring.backups.automatic import back_up_if_due
from recurring.drivers.shutdown import Shutdown
from recurring.drivers.steps import try_step

_POLL_SECONDS = 1.0
_CHECK_EVERY = timedelta(minutes=1)
_RETRY_AFTER = timedelta(minutes=10)


class DailyBackup:
    def __init__(self, app: Flask, shutdown: Shutdown) -> None:
        self._app = app
        self._shutdown = shutdown
        self._checked_at: datetime | None = None
        self._interval = _CHECK_EVERY

    def start(self) -> None:
        """Starts the thread, if the database is SQLite.

        Nothing waits for the thread at shutdown, since a copy that is cut short is only a draft.
        """
        if self._app.config["SETTINGS"].database_url.get_backend_name() == "sqlite":
            threading.Thread(target=self._run, name="backup", daemon=True).start()

    def _run(self) -> None:
        while not self._shutdown.requested():
            now = clock.now()
            if self._checked_at is None or abs(now - self._checked_at) >= self._interval:
                self._checked_at = now
                try_step(self._app, self._back_up)
            time.sleep(_POLL_SECONDS)

    def _back_up(self) -> None:
        # The long interval is set first, so that it also applies if the backup raises.
        self._interval = _RETRY_AFTER
        if back_up_if_due():
            self._interval = _CHECK_EVERY
