"""`recurring serve` keeps a connection after an answer with no body, while it has few."""

from contextlib import ExitStack, closing
from http.client import HTTPConnection

from recurring.cli.keep_alive import MOST_KEPT
from tests.support.fixtures import on_sqlite


@on_sqlite
def test_a_connection_outlasts_an_empty_answer_unless_many_are_open(processes):
    processes.serve()

    def hangs_up(connection, **headers):
        connection.request("GET", "/static/icon.svg", headers={"If-None-Match": "*", **headers})
        answer = connection.getresponse()
        assert (answer.status, answer.read()) == (304, b"")
        return answer.will_close

    with ExitStack() as stack:
        first, *others = (
            stack.enter_context(closing(HTTPConnection("127.0.0.1", processes.port)))
            for _ in range(MOST_KEPT + 2)
        )
        assert not hangs_up(first) and not hangs_up(first)
        assert hangs_up(first, Connection="close")
        closed = [hangs_up(each) for each in others]
        assert closed[-1] and not closed[0]
