import socket
from contextlib import ExitStack

from tests.support.fixtures import on_sqlite
from tests.support.processes import status_of
from tests.support.timing import a_todo_lands_on_its_minute


def test_a_todo_lands_on_its_minute_with_nobody_reading(site, ada, processes):
    server = processes.serve()
    assert a_todo_lands_on_its_minute(site, ada)
    assert status_of(f"{processes.url}/healthz") == 200
    server.stop()
    assert site.sql("SELECT id FROM clock_processes") == []


def test_a_server_killed_across_a_due_time_catches_up_once(site, ada, processes):
    ada.task()
    processes.serve().kill()
    site.at("2026-03-03T09:00Z")
    processes.serve().wait_for("added=1").kill()
    processes.serve().stop()
    assert site.sql("SELECT title FROM todos") == [("Chore 2026-03-03",)]
    assert site.sql("SELECT count(*) FROM outages WHERE restart") == [(2,)]


@on_sqlite
def test_a_port_in_use_is_one_line(processes):
    processes.serve()
    second = processes.recurring("serve")
    assert second.popen.wait(30) == 1
    [line] = second.output.splitlines()
    assert f"Cannot listen on 127.0.0.1:{processes.port}" in line


@on_sqlite
def test_it_answers_with_hundreds_of_tabs_connected(processes):
    processes.serve()
    with ExitStack() as tabs:
        for _ in range(200):
            tabs.enter_context(socket.create_connection(("127.0.0.1", processes.port)))
        assert status_of(f"{processes.url}/login") == 200
