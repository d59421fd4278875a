"""`serve` with WEB_CONCURRENCY: more processes answer on the one port, and none outlives it."""

import signal

import psutil
import pytest

from tests.support.fixtures import on_sqlite
from tests.support.processes import status_of
from tests.support.servers import wait_until

pytestmark = [on_sqlite, pytest.mark.thorough]


@pytest.fixture
def server(site, processes):
    site.environ["WEB_CONCURRENCY"] = "2"
    return processes.serve()


def extras(server, processes):
    """Its children that listen on the site's port."""

    def listens(child):
        try:
            return any(each.laddr.port == processes.port for each in child.net_connections())
        except psutil.Error:
            return False

    return [each for each in psutil.Process(server.popen.pid).children() if listens(each)]


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def answers_without_its_parent(server, processes):
    parent = psutil.Process(server.popen.pid)
    parent.suspend()
    try:
        # It may still be loading.
        return bool(wait_until(lambda: status_of(f"{processes.url}/login") == 200))
    finally:
        parent.resume()


def test_another_process_answers_comes_back_and_stops_with_the_first(site, server, processes):
    wait_until(lambda: extras(server, processes))
    [first] = extras(server, processes)
    first.kill()
    server.wait_for("A web process ended with code -9")
    wait_until(lambda: extras(server, processes))
    [second] = extras(server, processes)
    assert answers_without_its_parent(server, processes)
    assert len(site.sql("SELECT id FROM clock_processes")) == 1

    # Ctrl-C goes to the whole group.
    server.signal_all(signal.SIGINT)
    assert "Traceback" not in server.finish()
    assert has_ended(second)


def test_a_killed_server_leaves_no_process_on_its_port(server, processes):
    wait_until(lambda: extras(server, processes))
    [extra] = extras(server, processes)
    psutil.Process(server.popen.pid).kill()
    wait_until(lambda: has_ended(extra))
    assert status_of(f"{processes.url}/login") is None
