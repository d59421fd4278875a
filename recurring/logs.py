import logging
import re
import sys

# Whatever in a path is long enough to be a secret, and any query, which can hold a search.
_PRIVATE = re.compile(r"(/)[\w.-]{20,}|(/[\w/]*\?)\S+")
# Flask's logger has the application's name. These quote the path of a request that fails.
_QUOTING_PATHS = ("recurring", "waitress", "gunicorn.error")


def log_to_stdout() -> None:
    logging.basicConfig(stream=sys.stdout, format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("recurring").setLevel(logging.INFO)
    # It warns whenever requests outnumber threads, which a browser loading one page can do.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    for name in _QUOTING_PATHS:
        logging.getLogger(name).addFilter(_hide_secrets)


def _hide_secrets(record: logging.LogRecord) -> bool:
    record.msg, record.args = _PRIVATE.sub(r"\1\2…", record.getMessage()), ()
    return True
