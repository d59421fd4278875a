"""No query per row. It walks the URL map, so a new route is checked by itself."""

import re

import pytest

from recurring.web.htmx import parts
from tests.support.addresses import addresses
from tests.support.fixtures import on_sqlite
from tests.support.growing import Growing
from tests.support.statements import growth, kinds_of


def statements_of(world, address, opened=()):
    """Counts a request's statements, with the checklists and folds of its rows open."""
    headers = world.ada.headers | {"Recurring-Open": " ".join(opened)}
    # A row that is drawn from the cache would hide its queries.
    parts._cache.clear()
    # Or a link would note its use in one round, and not in the other.
    world.site.sql("UPDATE list_links SET last_used_at = NULL")
    with world.site.statements() as seen:
        answer = world.visitor.client.get(address, headers=headers)
    assert answer.status_code in (200, 302, 303), address
    closed = re.findall(r'id="(inside-\d+)"', answer.text)
    if closed and not opened:
        return statements_of(world, address, closed)
    return kinds_of(seen)


@pytest.mark.long
@on_sqlite
def test_no_page_or_api_path_has_a_query_for_each_row(site, receiver):
    world = Growing(site, receiver)
    found = addresses(world)
    few = {each: statements_of(world, each) for each in found}
    world.grow()
    world.grow()
    many = {each: statements_of(world, each) for each in found}
    assert not growth(few, many), growth(few, many)
