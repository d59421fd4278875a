"""The table in `make bench` has a row for every page and every path of the API."""

from collections import defaultdict

from benchmarks.speed.everyday.rows import GROUPS, NOT_TIMED
from tests.support.fixtures import on_sqlite

ROWS = [row for rows in GROUPS.values() for row in rows]


def routes_with_no_row(app):
    """Each is a method and an endpoint."""
    wanted = {
        (method, rule.endpoint)
        for rule in app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if method == "GET" or rule.rule.startswith("/api/")
    }
    urls = app.url_map.bind("localhost")
    for method, path in (row.route for row in ROWS if row.route):
        address = path.format_map(defaultdict(lambda: 1)).partition("?")[0]
        wanted.discard((method, urls.match(address, method)[0]))
    return wanted


@on_sqlite
def test_every_page_and_api_path_has_a_row_or_a_reason(site):
    left = routes_with_no_row(site.app)
    assert {each for each in left if not each[1].startswith(tuple(NOT_TIMED))} == set()
    for start in NOT_TIMED:
        assert any(name.startswith(start) for _, name in left), f"{start} needs no reason"


def test_no_two_rows_have_one_name():
    assert len({row.name for row in ROWS}) == len(ROWS)
