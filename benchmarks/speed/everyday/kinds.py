"""The kinds of row. Each function here returns one, and `rows.py` lists them."""

from collections.abc import Callable
from typing import NamedTuple

from benchmarks.speed.everyday.clients import call_api
from tests.support.assistant import answer_in, message


class Row(NamedTuple):
    name: str
    run: Callable
    """Is given a `House`, and does what is to be timed inside `with house.meter.on()`."""
    route: tuple[str, str] | None = None
    """The method and the path that it times."""
    shows_past: bool = False
    """Whether what it draws is history, so that it has nothing to draw on the first day."""
    needs_sqlite: bool = False


def of_the_past(row):
    return row._replace(shows_past=True)


def page(path):
    def run(house):
        url = path.format_map(house)
        with house.meter.on():
            house.tab.open(url)

    return Row(f"GET {path}", run, ("GET", path))


def piece(path):
    """What a script fetches into Today."""

    def run(house):
        url = path.format_map(house)
        house.tab.open("/")
        with house.meter.on():
            house.tab.fetch(url)

    return Row(f"Fetch {path}", run, ("GET", path))


def copy(path):
    """What a device fetches to keep."""

    def run(house):
        url = path.format_map(house)
        with house.meter.on():
            house.tab.keep(url)

    return Row(f"Keep {path}", run, ("GET", path))


def poll(path):
    """One that finds nothing."""

    def run(house):
        house.tab.open(path.format_map(house))
        house.tab.poll()
        with house.meter.on():
            assert not house.tab.poll()

    return Row(f"Poll {path}", run)


def action(name, path, on="/", is_undone=True, **form):
    """A button on a page, with the answer that redraws it. It is undone afterwards."""

    def run(house):
        url, sent = path.format_map(house), _filled(form, house)
        house.tab.open(on.format_map(house))
        with house.meter.on():
            house.tab.post(url, **sent)
        if is_undone:
            house.tab.post(house.tab.undo_path)

    return Row(name, run, ("POST", path))


def api(method, path, body=None, *, before=None, after=None):
    """`before` and `after` are calls that are not timed, as (method, path) or with a body too."""

    def call(house, method, path, body=None, is_timed=False):
        url = f"/api/v1{path}".format_map(house)
        sent = _filled(body, house) if isinstance(body, dict) else body
        if not is_timed:
            return call_api(house.api, method, url, sent)
        with house.meter.on():
            return call_api(house.api, method, url, sent)

    def run(house):
        if before:
            call(house, *before)
        call(house, method, path, body, is_timed=True)
        if after:
            call(house, *after)

    return Row(f"{method} /api/v1{path}", run, (method, f"/api/v1{path}"))


def tool(name, about="", **arguments):
    """An assistant's call. What it changes is undone afterwards."""

    def call(house, name, arguments):
        body = message("tools/call", name=name, arguments=arguments)
        answer = answer_in(call_api(house.api, "POST", "/mcp", body))
        assert "error" not in answer, answer
        return answer

    def run(house):
        sent = _filled(arguments, house)
        if "ids" in sent:
            sent["ids"] = [sent["ids"]]
        if name == "undo":
            call(house, "complete", {"ids": [f"todo:{house.daily}"]})
        with house.meter.on():
            answer = call(house, name, sent)
        if "change_id" in answer:
            call(house, "undo", {})

    return Row(f"MCP: {name} {about}".strip(), run, ("POST", "/mcp"))


def command(*args):
    """A whole process, with its start. Its statements are not counted."""

    def run(house):
        given = [each.format_map(house) for each in args]
        with house.meter.on(), house.meter.work():
            output = house.processes.recurring(*given).finish(600)
        house.meter.cost.bytes = len(output.encode())

    return Row(f"recurring {' '.join(args)}", run)


def _filled(values, house):
    """A value that is only a name in braces keeps its type."""

    def fill(value):
        if not isinstance(value, str):
            return value
        if value.startswith("{") and value.endswith("}") and value.count("{") == 1:
            return house[value[1:-1]]
        return value.format_map(house)

    return {name: fill(value) for name, value in values.items()}
