"""Sets up logging to standard output, with secrets in URLs redacted."""

import logging
import re
import sys

# Matches a path segment long enough to be a secret, and any query string, which may hold a search.
_PRIVATE = re.compile(r"(/)[\w.-]{20,}|(/[\w/]*\?)\S+")
# The loggers that print a failed request's path. "recurring" is Flask's, named after the app.
_QUOTING_PATHS = ("recurring", "waitress", "gunicorn.error")


def log_to_stdout() -> None:
    logging.basicConfig(stream=sys.stdout, format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("recurring").setLevel(logging.INFO)
    # This logger warns whenever requests outnumber threads, which one page load can cause.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    for name in _QUOTING_PATHS:
        logging.getLogger(name).addFilter(_hide_secrets)


def _hide_secrets(record: logging.LogRecord) -> bool:
    record.msg, record.args = _PRIVATE.sub(r"\1\2…", record.getMessage()), ()
    return True
