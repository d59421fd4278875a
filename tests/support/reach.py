"""An account with things in and out of a list's reach, and a walk of every route over both."""

import copy
import re
from typing import NamedTuple

from recurring import clock
from recurring.storage.model import Base
from tests.support.assistant import message
from tests.support.dav import XMLNS, Dav, vtodo
from tests.support.links import Link
from tests.support.sharing import Home
from tests.support.site import instant

CANARY = "quokka"
COMING = "2026-03-09T08:00Z"


class Things(NamedTuple):
    """The ids of one of everything in a list."""

    list: int
    task: int
    todo: int
    other: int
    member_id: int
    payout_id: int
    invitation_id: int
    link_id: int


def fill(home, word):
    """Puts the word in every text. The to-do is the latest of a fold, once the days have passed."""
    texts = {"notes": word, "checklist": [word], "tags": [word], "points": 1}
    home.owner.post(f"{home.url}/members", name=f"{word}kid")
    home.task(word, turns=f"{word}kid", missed="all", **texts)
    home.todo(word, **texts), home.todo(word, state="done", **texts)


def things_in(home, word):
    owner, member_id = home.owner, home.members[f"{word}kid"]
    todos = owner.every(f"/todos?list_id={home.id}")
    payouts = f"{home.url}/members/{member_id}/payouts"
    return Things(
        list=home.id,
        task=todos[-1]["task_id"],
        todo=todos[-1]["id"],
        other=todos[0]["id"],
        member_id=member_id,
        payout_id=owner.post(payouts, points=1, note=word)["id"],
        invitation_id=owner.post(f"{home.url}/invitations", meant_for=word)["id"],
        link_id=Link(home, name=word).made["id"],
    )


class Served(NamedTuple):
    href: str
    text: str


class World:
    """Ada shares `shop` with Bob. All else of hers, but for `errands`, says `CANARY`."""

    def __init__(self, site):
        ada, bob = site.account(), site.account("bob")
        self.site, self.ada, self.bob = site, ada, bob
        self.shop, hidden = Home(ada, bob, name="Shop"), Home(ada, name=CANARY)
        self.errands = Home(ada, name="Errands")
        fill(self.shop, "plain"), fill(hidden, CANARY)
        for list_id in (None, ada.post("/lists", name=f"{CANARY} 2")["id"]):
            ada.task(CANARY, list_id=list_id, tags=[CANARY])
            ada.todo(CANARY, list_id=list_id, tags=[CANARY], state="done")
        self.errands.task("plain", f"after task {ada.every('/tasks')[-1]['id']} is done")
        ada.task(CANARY, "0 0 1 1 *", action={"type": "monitor"})
        site.tick("2026-03-04T09:00Z")
        site.upkeep("2026-03-04T09:01Z")
        site.stop_the_clock()
        self.inside, self.outside = things_in(self.shop, "plain"), things_in(hidden, CANARY)
        self.now = clock.now()
        self.files = {}
        for each in (self.inside, self.outside):
            file = Dav(ada).files(Dav(ada).list(each.list))[0]
            self.files[each] = Served(file.href, file.text)
        [(self.household_id,)] = site.sql(f"SELECT user_id FROM lists WHERE id = {self.shop.id}")

    def on(self, site):
        """Returns the same world on another site, which has been given a copy of its database."""
        site.at(self.now)
        site.stop_the_clock()
        return copy.deepcopy(self, {id(self.site): site})

    def rows(self):
        """Returns every row that access is there to guard, with its table and its owner."""
        unguarded = {
            n.class_.__tablename__ for n in Base.registry.mappers if n.class_.needs_no_access
        }
        found = set()
        with self.site.database() as session:
            for name, table in Base.metadata.tables.items():
                if name in unguarded or name == "revisions":
                    continue
                for row in session.connection().exec_driver_sql(f"SELECT * FROM {name}").mappings():
                    owner_id = row["id"] if name == "users" else row.get("user_id")
                    values = [row[each.name] for each in table.c if each.name not in _VISITS]
                    found.add((name, row.get("household_id") or owner_id, repr(values)))
        return found


_VISITS = {"last_seen_at", "synced_at", "last_used_at"}


class Request(NamedTuple):
    name: str
    """Its endpoint, with the button or the method where one endpoint has several."""
    method: str
    path: str
    options: dict
    names_a_thing: bool


def requests_about(world, things, wanted=lambda rule: True):
    """Yields a request that would work, as far as one can, for each route and each button."""
    for rule in world.site.app.url_map.iter_rules():
        if rule.endpoint.startswith(("api_dav", "admin", "static")) or not wanted(rule):
            continue
        kind = re.search("/(list|task|todo)s/<int:id>", rule.rule)
        ids = things._asdict() | {"at": int(instant(COMING).timestamp()), "pick": things.todo}
        ids["id"] = ids[kind[1]] if kind else 1
        path = re.sub(r"<any\((\w+).*?>", r"\1", rule.rule)
        path = re.sub(r"<(?:\w+:)?(\w+)>", lambda n, ids=ids: str(ids.get(n[1], 1)), path)
        names_a_thing = bool(kind) or "pick" in rule.arguments
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):
            for button, options in _options_for(rule, method, things):
                yield Request(f"{rule.endpoint}{button}", method, path, options, names_a_thing)


def _options_for(rule, method, things):
    if method == "GET":
        yield "", {"query_string": {"day": "2026-03-04"} if "/why" in rule.rule else {}}
        if rule.endpoint in ("days.search", "api_todos.index"):
            # A page repeats what was searched for, so these are only parts of the canary.
            for text in (CANARY[1:], CANARY[1:3], "plain"):
                yield "", {"query_string": {"q": text, "state": "all"}}
    elif rule.rule.startswith("/api/"):
        for button, body in _bodies(things).get(rule.endpoint, {"": None}).items():
            yield button, {"json": body}
    elif rule.rule.endswith("/act"):
        for do in ("done", "skip", "flag", "snooze", "tomorrow", "delete"):
            yield f" {do}", {"data": {"do": do, "pick": things.todo}}
    else:
        yield "", {"data": _form(things)}


def _bodies(things):
    """What each route of the API needs. One that is not here is sent no body."""
    in_it = {"title": "New", "list_id": things.list}
    bodies = {
        "api_lists.create": {"name": "New"},
        "api_lists.update": {"name": "New"},
        "api_links.create": {"access": "read"},
        "api_members.add": {"name": "New"},
        "api_members.change": {"name": "New"},
        "api_payouts.pay": {"points": 1},
        "api_preview.show": {"schedule": f"after task {things.task} is done"},
        "api_quick_add.create": {"text": "New", "list_id": things.list},
        "api_quick_add.preview": {"text": f"New after task {things.task} is done"},
        "api_tasks.change": {"title": "New"},
        "api_tasks.create": in_it | {"schedule": "every day"},
        "api_tasks.take": {"scheduled_for": COMING},
        "api_todos.create": in_it,
        "api_todos.move": {"before": things.other},
        "api_todos.tick_item": {"id": 1},
    }
    found = {endpoint: {"": body} for endpoint, body in bodies.items()}
    found["api_todos.change"] = {" done": {"state": "done"}, " title": {"title": "New"}}
    found["api_tasks.take"][" done"] = bodies["api_tasks.take"] | {"done": True}
    return found


def _form(things):
    """Between them, these fields fill in any form."""
    fields = dict.fromkeys(("title", "name", "text", "note", "child", "own_name"), "New")
    fields |= dict.fromkeys(("list", "list_id"), things.list)
    fields |= {"schedule": "every day", "zone": "Asia/Tokyo", "colour": "teal", "points": 1}
    return fields | {"tick": 1, "older": things.todo - 1, "access": "read"}


def dav_requests_about(world, account, things):
    file = world.files[things]
    calendar = Dav(account).list(things.list)
    href = calendar + file.href.rpartition("/")[2]
    data = "<d:prop><c:calendar-data/></d:prop>"
    query = _xml("c:calendar-query", data)
    sync = _xml("d:sync-collection", f"<d:sync-token/>{data}")
    hidden = f"<d:href>{world.files[world.outside].href}</d:href>"
    multiget = _xml("c:calendar-multiget", data + hidden)
    new_name = "<d:set><d:prop><d:displayname>New</d:displayname></d:prop></d:set>"
    renaming = _xml("d:propertyupdate", new_name)
    edited = re.sub("SUMMARY:.*", "SUMMARY:New\r", file.text)
    ticked = file.text.replace("NEEDS-ACTION", "COMPLETED")
    elsewhere = {"Destination": f"{Dav(account).list(world.errands.id)}moved.ics"}
    for name, method, path, body, headers in (
        ("list", "PROPFIND", calendar, "", {}),
        ("query", "REPORT", calendar, query, {}),
        ("sync", "REPORT", calendar, sync, {}),
        ("multiget", "REPORT", calendar, multiget, {}),
        ("get", "GET", href, "", {}),
        ("rename", "PROPPATCH", calendar, renaming, {}),
        ("add", "PUT", f"{calendar}new.ics", vtodo("SUMMARY:New"), {}),
        ("edit", "PUT", href, edited, {}),
        ("tick", "PUT", href, ticked, {}),
        ("move", "MOVE", href, "", elsewhere),
        ("delete", "DELETE", href, "", {}),
    ):
        yield Request(f"dav {name}", method, path, {"data": body, "headers": headers}, True)
    yield Request("dav home", "PROPFIND", Dav(account).home, {}, False)
    yield Request("dav make", "MKCALENDAR", f"{Dav(account).home}new/", {}, False)


def tool_calls_about(world, things):
    """Yields calls that would work, as far as they can, of each of an assistant's tools."""
    todo, task = f"todo:{things.todo}", f"task:{things.task}"
    coming = f"{task}@{int(instant(COMING).timestamp())}"
    # A refusal repeats the name that it was sent, so the hidden list cannot be asked for by name.
    in_list = {"list": "Shop" if things is world.inside else "Nowhere"}
    about_it = [
        *(("search", {"text": each}) for each in (todo, task, coming)),
        *(("why", {"id": each}) for each in (todo, task)),
        *(("complete", {"ids": [each]}) for each in (todo, coming)),
        *(("skip", {"ids": [each]}) for each in (todo, coming)),
        *(("move", {"ids": [each], "day": "2026-03-20"}) for each in (todo, coming)),
        ("edit_task", {"id": task, "title": "New"}),
        ("edit_task", {"id": task, "paused": True}),
    ]
    others = [
        ("complete", {"ids": [task]}),
        *((tool, given) for tool in ("today", "upcoming", "status") for given in ({}, in_list)),
        *(("search", {"text": each}) for each in ("", CANARY[1:], "plain")),
        ("preview", {"text": f"New after task {things.task} is done"}),
        ("add", {"text": "New"} | in_list),
        ("undo", {}),
        *(("undo", {"change_id": id}) for id in (5, 10, 15, 20)),
    ]
    for call in about_it + others:
        tool, arguments = call
        body = {"json": message("tools/call", name=tool, arguments=arguments)}
        yield Request(f"mcp {tool}", "POST", "/mcp", body, names_a_thing=call in about_it)


def _xml(element, inside):
    return f"<{element} {XMLNS}>{inside}</{element}>"
