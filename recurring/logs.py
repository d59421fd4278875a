import logging
import sys


def log_to_stdout() -> None:
    logging.basicConfig(stream=sys.stdout, format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("recurring").setLevel(logging.INFO)
    # It warns whenever requests outnumber threads, which a browser loading one page can do.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
