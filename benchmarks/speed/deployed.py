"""Both ways of running Recurring, as real processes, and a cheap client for them."""

import os
import re
import tempfile
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

import psutil

from tests.support.processes import Processes
from tests.support.servers import Redis
from tests.support.site import Site

DEPLOYMENTS = ("sqlite", "postgresql")


def chosen(names):
    """Those that the variable ONLY names, or all if it names none of them."""
    return [each for each in names if each in os.environ.get("ONLY", "").split(",")] or list(names)


@contextmanager
def installed(bench, deployment):
    """Gives its processes, none of which is started yet."""
    with ExitStack() as stack:
        environ = {}
        if deployment == "postgresql":
            environ["DATABASE_URL"] = bench.postgres.new_database()
            stack.callback(bench.postgres.drop_database, environ["DATABASE_URL"])
            environ["REDIS_URL"] = stack.enter_context(closing(Redis())).url
        folder = stack.enter_context(tempfile.TemporaryDirectory(dir=bench.folder))
        site = stack.enter_context(closing(Site(Path(folder), **environ)))
        site.migrate()
        yield stack.enter_context(closing(Processes(site)))


def start(processes):
    if "REDIS_URL" in processes.site.environ:
        processes.web(), processes.worker()
    else:
        processes.serve()


def family(processes):
    parents = [psutil.Process(each.popen.pid) for each in processes.started]
    return [each for parent in parents for each in (parent, *parent.children(recursive=True))]


def cpu_seconds(processes):
    """Of Recurring's own processes, without PostgreSQL or Redis."""
    return sum(sum(each.cpu_times()[:2]) for each in family(processes))


def peak_megabytes(processes):
    statuses = (Path(f"/proc/{each.pid}/status").read_text() for each in family(processes))
    return max(int(re.search(r"VmHWM:\s*(\d+)", each)[1]) for each in statuses) // 1024


def status_of(port, method, path, headers, body=None):
    """Reads the whole answer, on a connection of its own."""
    with closing(HTTPConnection("127.0.0.1", port, timeout=300)) as connection:
        connection.request(method, path, body, headers)
        answer = connection.getresponse()
        while answer.read(2**20):
            pass
        return answer.status
