"""Walks every route with each access, over what is in its reach and what is not.

A new route is walked with no more code. If it changes anything, it must be listed here.
"""

import re
from contextlib import closing
from functools import partial
from typing import NamedTuple

import pytest

from recurring.mcp.tools import TOOLS
from recurring.storage.db import on_sqlite as is_on_sqlite
from recurring.web.wall.addresses import COOKIE
from tests.support.assistant import answer_in
from tests.support.fixtures import on_postgresql, on_sqlite
from tests.support.links import Link
from tests.support.reach import CANARY, World, dav_requests_about, requests_about, tool_calls_about
from tests.support.site import Site
from tests.web.test_every_route import PUBLIC, put_back

API_TICKS = {
    *("api_todos.change done", "api_todos.tick_item", "api_todos.done_all"),
    *("api_tasks.take done", "dav tick", "mcp complete"),
}
PAGE_TICKS = {
    *("todo_buttons.act done", "todo_buttons.act_on_each done", "todo_buttons.done_all"),
    "todos.tick_item",
}
# These need no token, and take none.
NO_TOKEN = ("api_pings", "api-docs")


@pytest.fixture(scope="module")
def built(tmp_path_factory, migrated_sqlite):
    """Building a world takes far longer than copying its database."""
    with closing(Site(tmp_path_factory.mktemp("world"), migrated_sqlite)) as site:
        return World(site), copy_of(site)


@pytest.fixture
def world(built, site):
    first, saved = built
    put_back(site, saved)
    return first.on(site)


def copy_of(site):
    with site.database() as session:
        driver = session.connection().connection.dbapi_connection
        return driver.serialize() if is_on_sqlite() else None


class Step(NamedTuple):
    name: str
    status: int
    is_inside: bool
    names_a_thing: bool
    owners_changed: set


def walk(world, send, requests, hides=CANARY):
    """Sends each request to the world as it was at first, and checks that none leaks or fails."""
    before, saved, steps = world.rows(), copy_of(world.site), []
    for things in (world.inside, world.outside):
        for request in requests(things):
            is_inside = things is world.inside
            if request.method == "GET" and not (is_inside or request.names_a_thing):
                continue
            answer = send(request)
            seen = f"{answer.headers}{answer.text}".lower()
            assert answer.status_code < 500 and not (hides and hides in seen), request
            has_acted = request.method not in ("GET", "PROPFIND", "REPORT")
            changed = world.rows() ^ before if has_acted and answer.status_code < 400 else set()
            if changed:
                put_back(world.site, saved)
            owners = {owner_id for _, owner_id, _ in changed}
            status = status_of(request, answer)
            steps.append(Step(request.name, status, is_inside, request.names_a_thing, owners))
    assert world.rows() == before
    return steps


def status_of(request, answer):
    """A tool's refusal comes with status 200. This gives it the one that the API would send."""
    if request.path != "/mcp" or answer.status_code != 200:
        return answer.status_code
    error = answer_in(answer).get("error", "")
    for words, status in (("names nothing", 404), ("Your access", 403), ("token", 403)):
        if words in error:
            return status
    return 422 if error else 200


def as_a_program(world, account):
    client = world.site.app.test_client()

    def requests(things):
        yield from requests_about(world, things, is_for_tokens)
        yield from dav_requests_about(world, account, things)
        yield from tool_calls_about(world, things)

    def send(request):
        is_dav = request.path.startswith("/dav")
        auth = {"auth": (account.email, account.token)} if is_dav else {"headers": account.headers}
        return client.open(request.path, method=request.method, **request.options, **auth)

    return send, requests


def is_for_tokens(rule):
    takes_one = rule.rule.startswith(("/api/", "/metrics"))
    return takes_one and not rule.endpoint.startswith(NO_TOKEN)


def names_of(steps, is_wanted):
    return {each.name for each in steps if is_wanted(each)}


def statuses_outside(steps):
    return {each.status for each in steps if each.names_a_thing and not each.is_inside}


@on_sqlite
def test_a_full_token_finds_the_canary_and_changes_all_that_the_others_cannot(world):
    """Or the walks below would prove nothing."""
    send, requests = as_a_program(world, world.ada)
    leaks = [n.name for n in requests(world.inside) if n.method == "GET" and CANARY in send(n).text]
    assert len(set(leaks)) >= 6
    steps = walk(world, send, requests, hides=None)
    assert not names_of(steps, lambda each: each.names_a_thing and each.status == 404)
    tools = names_of(steps, lambda each: each.name.startswith("mcp") and each.status == 200)
    # It has made no change of its own to undo.
    assert tools == {f"mcp {name}" for name in TOOLS} - {"mcp undo"}
    for is_inside in (True, False):
        changing = names_of(
            steps, lambda n, side=is_inside: n.is_inside == side and n.owners_changed
        )
        assert changing > API_TICKS and len(changing) >= 30


@on_sqlite
@pytest.mark.parametrize("access", ["read", "tick", "write"])
def test_a_token_for_some_lists(world, access):
    token = world.ada.with_token(access=access, list_ids=[world.shop.id, world.errands.id])
    steps = walk(world, *as_a_program(world, token))
    changing = names_of(steps, lambda each: each.owners_changed)
    if access == "write":
        assert len(changing) >= 20
        moves_to_errands = {"dav move"}
        shops = {world.household_id, None}
        assert names_of(steps, lambda each: each.owners_changed - shops) == moves_to_errands
    else:
        assert changing == (API_TICKS if access == "tick" else set())
    assert not names_of(steps, lambda each: each.owners_changed and not each.is_inside)
    # What only a full token may do is refused before anything is looked for.
    closed = names_of(steps, lambda each: each.is_inside and each.status == 403)
    assert statuses_outside([each for each in steps if each.name not in closed]) == {404}
    assert statuses_outside(steps) == {403, 404}
    assert not names_of(steps, lambda each: each.name.startswith("dav") and each.status == 403)


@on_postgresql
def test_a_token_that_reads_some_lists_on_postgresql(site):
    world = World(site)
    token = world.ada.with_token(access="read", list_ids=[world.shop.id, world.errands.id])
    steps = walk(world, *as_a_program(world, token))
    assert len(names_of(steps, lambda each: each.status in (200, 207))) >= 20


@on_sqlite
@pytest.mark.parametrize("access", ["read", "tick"])
def test_a_token_for_all_lists(world, access):
    steps = walk(world, *as_a_program(world, world.ada.with_token(access=access)), hides=None)
    changing = names_of(steps, lambda each: each.owners_changed)
    assert changing == (API_TICKS if access == "tick" else set())


@on_sqlite
def test_a_token_that_has_ended(site, world):
    revoked, expired = world.ada.with_token(), world.ada.with_token(days=1)
    assert revoked.get("/me") and expired.get("/me")
    site.visitor(world.ada).post("/settings/tokens/3/revoke")
    site.at("2026-03-05T09:02Z")
    for token in (revoked, expired):
        steps = walk(world, *as_a_program(world, token), hides="plain")
        assert {each.status for each in steps} == {401}


def changing_the_shop(world, steps):
    return names_of(steps, lambda each: each.owners_changed - {world.bob.id, None})


@on_sqlite
def test_a_member_who_only_ticks_through_a_full_token(world):
    world.shop.set_access("bob", "tick")
    steps = walk(world, *as_a_program(world, world.bob))
    assert changing_the_shop(world, steps) == API_TICKS
    assert statuses_outside(steps) == {404}
    assert len(names_of(steps, lambda each: each.status == 403)) >= 25


@on_sqlite
def test_a_member_who_only_ticks_on_the_pages(site, world):
    world.shop.set_access("bob", "tick")
    visitor = site.visitor(world.bob)
    csrf = {"csrf_token": visitor.csrf_token()}

    def is_a_page(rule):
        return not rule.endpoint.startswith(("api", "sign_in", "health", "wall"))

    def send(request):
        options = request.options
        if "data" in options:
            options = {"data": options["data"] | csrf}
        return visitor.client.open(request.path, method=request.method, **options)

    steps = walk(world, send, lambda things: requests_about(world, things, is_a_page))
    renames_them = {"account.name"}
    assert changing_the_shop(world, steps) == PAGE_TICKS | renames_them
    assert statuses_outside(steps) == {404}
    assert len(names_of(steps, lambda each: each.status == 403)) >= 30


def through(link, device):
    """Returns what sends a request from a device that has opened the link, with its cookie."""
    keys = re.findall(r'name="form_key" value="(\w+)"', device.page.text)

    def send(request):
        path = re.sub(r"^/wall/\d+", link.folder, request.path)
        options = request.options
        if "data" in options:
            options = {
                "data": options["data"] | {"form_key": keys[:1], "who": link.made["member_id"]}
            }
        if request.name == "wall.enter":
            path = link.path
        return device.client.open(path, method=request.method, **options)

    return send


def requests_of_the_wall(world, things):
    return requests_about(world, things, lambda rule: rule.endpoint.startswith("wall."))


@on_sqlite
def test_a_link(world):
    for access in ("read", "tick"):
        check_link(world, Link(world.shop, access), ticks_tiles=access == "tick")
    # The rest of its own list is out of a narrower link's reach too.
    world.shop.task(CANARY, "every day", turns="bob"), world.shop.todo(CANARY, due="2026-03-04")
    for access in ("read", "tick"):
        of_a_member = Link(world.shop, access, member_id=world.inside.member_id)
        check_link(world, of_a_member, ticks_tiles=access == "tick")
        check_link(world, Link(world.shop, access, task_id=world.inside.task), ticks_tiles=False)


def check_link(world, link, ticks_tiles):
    device = link.open()
    assert "plain" in device.text
    steps = walk(world, through(link, device), partial(requests_of_the_wall, world))
    changing = names_of(steps, lambda each: each.owners_changed)
    expected = {"wall.tick"} if ticks_tiles else set()
    if link.made["access"] == "tick":
        expected.add("wall.tick_item")
        changing.discard("wall.press_sticker")
    assert changing == expected
    # A sticker answers 409 to anything but its next occurrence, whether or not that exists.
    assert statuses_outside(steps) <= ({404} if ticks_tiles else {400, 403, 404, 409})


@on_sqlite
def test_a_link_opens_no_other_route(world):
    link = Link(world.shop)
    device = link.open()
    # Its cookie would not be sent elsewhere by itself, and its secret is no token.
    device.client.set_cookie(COOKIE, link.secret)
    device.client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {link.secret}"

    def requests(things):
        if things is world.inside:
            yield from requests_about(world, things, lambda rule: rule.endpoint not in PUBLIC)

    steps = walk(world, through(link, device), requests, hides="plainkid")
    assert {each.status for each in steps} == {302, 401}
    assert not names_of(steps, lambda each: each.owners_changed)


@on_sqlite
def test_a_link_that_has_ended(site, world):
    expired, revoked = Link(world.shop, until="2026-03-04"), Link(world.shop)
    of_a_former_writer = Link(world.shop, by=world.bob)
    senders = [through(each, each.open()) for each in (expired, revoked, of_a_former_writer)]
    world.ada.delete(revoked.url)
    world.shop.set_access("bob", "tick")
    site.at("2026-03-05T00:00Z")
    for send in senders:
        steps = walk(world, send, partial(requests_of_the_wall, world), hides="plain")
        assert {each.status for each in steps} == {404}
