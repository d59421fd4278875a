"""An address for everything that can be opened, from the URL map."""

import re

from recurring.transfer.packs.catalogue import PACKS
from tests.support.links import Link
from tests.support.site import instant

# These show no rows. A route with any other unknown argument fails until it is given a value.
NO_ROWS = re.compile(
    r"^/(static|assets|ping|answer|dav|\.well-known|setup|invitation|reset|signup|forgot)\b"
    r"|^/login/(link|oidc)\b"
)
# Queries that make a route show something else.
QUERIES = {
    "/": ["who=everyone"],
    "/upcoming": ["who=mine", "week=2026-03-09", "month=2026-03-01", "day=2026-03-09"],
    "/done": ["state=skipped"],
    "/search": ["q=n", "q=%2Bn1"],
    "/tasks": ["q=n", "state=failing"],
    "/status": ["list=none"],
    "/api/v1/tasks": ["health=failing&kind=automation"],
    "/tasks/<int:id>": ["day=2026-03-03"],
    "/vacations/plan": ["away_from=2026-03-06&away_until=2026-03-25"],
    "/add/completions": ["list_id=1"],
    "/api/v1/today": ["who=everyone"],
    "/api/v1/upcoming": ["who=everyone"],
    "/api/v1/todos": ["state=all", "state=done&q=n", "list_id=1"],
    "/api/v1/export": ["format=csv", "format=ics"],
}
NEEDED = {"/api/v1/tasks/<int:id>/why": "day=2026-03-03"}


def addresses(world):
    """Returns each GET route's addresses: one for each kind of thing that it can show."""
    ada = world.ada
    coming = ada.expected("?who=everyone")[-1]
    at = int(instant(coming["at"]).timestamp())
    code = ada.post(f"{world.home.url}/invitations")["code"]
    feed = re.search(r"/feed/[\w-]+\.ics", world.visitor.post("/settings/feed").text)[0]
    repeat = ada.every(f"/todos?task_id={world.tasks['fold'].removeprefix('/tasks/')}")[0]
    wall = Link(world.home).open(world.visitor.client)
    sticker = Link(world.home, task=world.home.task()).open(world.visitor.client)
    display = Link(world.home, "read")
    values = {
        "/passkeys/<int:id>": ["/passkeys/1"],
        "/wall/<int:link_id>/<secret>": [display.path],
        "/wall/<int:link_id>/": [wall.path, sticker.path],
        "/tasks/<int:id>/at/<int:at>": [f"/tasks/{coming['task_id']}/at/{at}"],
        "/tasks/<int:id>": world.tasks.values(),
        "/todos/<int:id>": [world.packing, f"/todos/{repeat['id']}"],
        "/lists/<int:id>/members/<int:member_id>": [world.earner],
        "/lists/<int:id>/people/<int:member_id>/remove": [
            world.earner.replace("members", "people") + "/remove"
        ],
        "/lists/<int:id>": [world.home.url, f"/lists/{world.errands}"],
        "/channels/<int:id>": ["/channels/1"],
        "/accounts/<int:id>": [f"/accounts/{ada.id}"],
        "/join/<code>": [f"/join/{code}"],
        "/feed/<secret>.ics": [feed],
        "/<key>": [f"/{PACKS[0].key}"],
    }
    found = []
    for rule in world.site.app.url_map.iter_rules():
        if "GET" not in rule.methods or NO_ROWS.match(rule.rule):
            continue
        paths = [rule.rule]
        if choice := re.search(r"<any\((.*?)\):\w+>", rule.rule):
            paths = [rule.rule.replace(choice[0], each.strip()) for each in choice[1].split(",")]
        for pattern, choices in values.items():
            if pattern in paths[0]:
                paths = [paths[0].replace(pattern, each) for each in choices]
        queries = [NEEDED.get(rule.rule, ""), *QUERIES.get(rule.rule, ())]
        found += [f"{path}?{query}" for path in paths for query in queries]
    return found
