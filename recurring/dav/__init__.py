"""The CalDAV server.

Each occurrence of a task is served as a separate VTODO with no RRULE, so clients never work out
repeats themselves. Terms used throughout the package:

  - collection: a CalDAV calendar, which is one list or the Inbox (`collections.py`).
  - entry: one .ics file in a collection, for a to-do or a forecast occurrence (`entries.py`).
  - digests: a hash of each field of a file, used to detect changes (`content.py`).
  - base: the version of a file that a client started editing from. Each file we serve carries its
  digests and reminders in X-RECURRING-BASE, the "base line", which most clients send back.
  - kept lines: a client's iCalendar lines that map to no to-do field. We store them and serve them
  back (`putting/kept.py`).
  - resource: the database row with an entry's client-chosen UID, file name and kept lines.
"""

from flask import Flask

from recurring.dav.routes import answer_error, is_asked, routes

__all__ = ["answer_error", "install", "is_asked"]


def install(app: Flask) -> None:
    app.register_blueprint(routes)
