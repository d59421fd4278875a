"""Everything that is timed. To time a new feature, add its line here.

A name in braces is an attribute of `House`. A test fails for a page or an API path that has
neither a row nor a reason in `NOT_TIMED`.
"""

from benchmarks.speed.everyday.building import EMAIL
from benchmarks.speed.everyday.clients import call_api
from benchmarks.speed.everyday.kinds import (
    Row,
    action,
    api,
    command,
    copy,
    of_the_past,
    page,
    piece,
    poll,
    tool,
)
from recurring.engine.tick import tick
from recurring.engine.upkeep import upkeep

POLLED = ("/", "/lists/{home}", "/lists/{shopping}", "/lists/{home}/board", "/upcoming?month=now")
_SHOPPING = "/lists/{shopping}"


def _undo(house):
    house.tab.open("/")
    house.tab.post(f"/todos/{house.daily}/act", do="done")
    with house.meter.on():
        assert "Undone." in house.tab.post(house.tab.undo_path)


def _add_again(house):
    title = house.new_name
    house.api.post("/todos", title=title, list_id=house.shopping, state="done")
    house.tab.open(f"/lists/{house.shopping}")
    with house.meter.on():
        house.tab.post(f"/lists/{house.shopping}/again", title=title)
    house.tab.post(house.tab.undo_path)


def _tick_on_the_wall(house):
    wall = f"/wall/{house.wall}/"
    house.tab.open(wall)
    with house.meter.on():
        assert house.tab.post(f"{wall}tick/{house.daily}")
    house.tab.post(f"{wall}untick/{house.daily}")


def _first_sync(house):
    with house.meter.on():
        assert house.phone.sync(afresh=True)


def _ctags(house):
    with house.meter.on():
        assert len(house.phone.check()) == 9


def _nothing_new(house):
    house.phone.sync()
    with house.meter.on():
        assert not house.phone.sync()


def _one_change(house):
    house.phone.sync()
    house.api.patch(f"/todos/{house.daily}", title=house.new_name)
    with house.meter.on():
        assert house.phone.sync()


def _tick_on_a_phone(house):
    file = house.phone.dav.add(
        "SUMMARY:Milk", uid=house.new_name, to=house.phone.dav.list(house.shopping)
    )
    with house.meter.on():
        assert file.tick() == 204


def _metrics(house):
    with house.meter.on():
        call_api(house.api, "GET", "/metrics", None)


def _undo_lines(house):
    added = house.api.post("/quick-add", text=house.new_name)
    with house.meter.on():
        call_api(house.api, "POST", "/api/v1/quick-add/undo", {"change_id": added["change_id"]})


def _in_the_server(name, work):
    def run(house):
        with house.site.app.app_context(), house.meter.on(), house.meter.work():
            work()

    return Row(name, run)


_DAILY_PAGES = [
    *map(page, POLLED),
    page("/?who=everyone"),
    page("/lists/{money}"),
    page("/lists"),
    page("/upcoming?week=now"),
    page("/upcoming?day={today}"),
    of_the_past(page("/done")),
    of_the_past(page("/done?state=skipped")),
    of_the_past(page("/lists/{home}/activity")),
    of_the_past(page("/lists/{money}/activity")),
    of_the_past(page("/lists/{shopping}/again")),
    of_the_past(piece("/add/completions")),
    of_the_past(piece("/add/completions?list_id={shopping}")),
    piece("/todos/{daily}"),
    piece("/todos/{flexible}"),
    piece("/todos/{grocery}"),
    piece("/todos/{daily}/items"),
    piece("/tasks/{daily_task}/at/{next_run_stamp}"),
    piece("/tasks/{daily_task}/at/{next_run_stamp}/items"),
    *map(copy, ("/", "/lists/{home}", "/offline/pages", "/offline/days", "/offline/none")),
]

_WALL = "/wall/{wall}/"
_LINKS_PAGES = [
    page(_WALL),
    page("{display}")._replace(name="GET a wall that only reads", route=("GET", "/wall/1/secret")),
    page("/wall/{sticker}/"),
    page(_WALL + "manifest.webmanifest"),
    *(page(f"/lists/{{home}}/{each}") for each in ("links", "links/new", "stickers")),
]

_ACTIONS = [
    action("Tick a daily chore", "/todos/{daily}/act", do="done"),
    action("Tick an after-done one", "/todos/{after_done}/act", do="done"),
    action("Tick a flexible one", "/todos/{flexible}/act", do="done"),
    action("Tick a quota", "/todos/{quota}/act", do="done"),
    action("Tick a leader", "/todos/{leader}/act", do="done"),
    action("Tick ahead of time", "/tasks/{daily_task}/at/{next_run_stamp}/act", do="done"),
    action("Tick in the shop", "/todos/{grocery}/act", on=_SHOPPING, do="done"),
    action("Tick on the board", "/todos/{daily}/act", on="/lists/{home}/board", do="done"),
    action("Check an item", "/todos/{daily}/items", tick=1),
    action("Skip", "/todos/{daily}/act", do="skip"),
    action("Snooze", "/todos/{grocery}/act", on=_SHOPPING, do="snooze"),
    action("Move to next week", "/todos/{daily}/act", do="next_week"),
    action("Move all overdue", "/todos/overdue"),
    action("Reorder", "/todos/{grocery}/before/{daily}"),
    action("Flag", "/todos/{daily}/act", do="flag"),
    action("Delete", "/todos/{daily}/act", do="delete"),
    action("Edit", "/todos/{daily}", title="{new_name}"),
    action("Preview a line", "/add/preview", is_undone=False, text="Mop every friday at 6pm"),
    action("Add a to-do", "/add", text="Call the vet tomorrow"),
    action("Add to the shopping", "/add", on=_SHOPPING, text="Figs +produce", list_id="{shopping}"),
    action("Add a repeating to-do", "/add", text="Mop every friday at 6pm #Home"),
    action("Pause", "/tasks/{daily_task}/pause"),
    Row("Undo a tick", _undo),
    Row("Tick on the wall", _tick_on_the_wall),
    Row("Add again", _add_again, shows_past=True),
]

_OTHER_PAGES = [
    of_the_past(page("/tasks/{daily_task}/record")),
    page("/status"),
    *map(page, ("/tasks", "/tasks/deleted", "/tasks/new", "/tasks/{daily_task}/edit")),
    *(of_the_past(page(f"/tasks/{{{kind}_task}}")) for kind in ("daily", "flexible", "quota")),
    *(page(f"/lists/{{home}}/{each}") for each in ("edit", "delete", "people", "place")),
    page("/lists/{home}/members/{child}"),
    page("/lists/{home}/people/{child}/remove"),
    *map(page, ("/share", "/packs", "/packs/cleaning", "/packs/cleaning.csv", "/import")),
    *map(page, ("/import/crontab", "/vacations", "/vacations/plan", "/settings", "/healthz")),
    *(page(f"/settings/{each}") for each in ("account", "name", "password", "delete", "data")),
    *(page(f"/settings/{each}") for each in ("apps", "apps/new", "tokens", "tokens/new")),
    *(page(f"/settings/{each}") for each in ("reminders", "reminders/ntfy", "summary")),
    *(page(f"/settings/{each}") for each in ("dates", "zone", "holidays", "channels/browser")),
    page("/settings/language"),
    *(page(f"/admin/{each}") for each in ("", "queue", "runs", "stopped", "accounts")),
    *(page(f"/admin/accounts/{each}") for each in ("invite", "{me}", "{me}/delete")),
    Row("GET /metrics", _metrics, ("GET", "/metrics")),
    page("{feed}")._replace(name="GET the feed", route=("GET", "/feed/secret.ics")),
]

_SEARCHES = [
    of_the_past(page(f"/search?{each}"))
    for each in ("q=milk", "q=dentist+refund", "q=zebra", "task={daily_task}")
]

_CALDAV = [
    Row("CalDAV: first sync of nine calendars", _first_sync, shows_past=True),
    Row("CalDAV: their ctags", _ctags),
    Row("CalDAV: nine syncs with nothing new", _nothing_new),
    Row("CalDAV: nine syncs with one change", _one_change, shows_past=True),
    Row("CalDAV: a tick", _tick_on_a_phone),
]

_ASSISTANT = [
    tool("today"),
    tool("today", "in one list", list="Shopping"),
    tool("upcoming"),
    tool("search", "for a task", text="task:{daily_task}"),
    tool("why", id="task:{daily_task}"),
    tool("status"),
    tool("preview", text="Mop every friday at 6pm"),
    tool("add", text="Dust the attic every friday at 6pm #Home\nOil the gate tomorrow"),
    tool("complete", ids="todo:{daily}"),
    tool("complete", "ahead of time", ids="task:{daily_task}@{next_run_stamp}"),
    tool("skip", ids="todo:{daily}"),
    tool("move", ids="todo:{daily}", day="2099-01-01"),
    tool("edit_task", id="task:{daily_task}", title="{new_name}"),
    tool("undo"),
]

_TODO, _TASK = "/todos/{daily}", "/tasks/{daily_task}"
_REOPEN = ("PATCH", _TODO, {"state": "open"})
_VACATION = {"away_from": "2037-08-01", "away_until": "2037-08-14"}
_PLAN, _CANCEL = ("POST", "/me/vacations", _VACATION), ("DELETE", "/me/vacations/2037-08-01")
_API_READS = [
    *(api("GET", each) for each in ("/today", "/upcoming", "/todos", _TODO, "/tasks", _TASK)),
    *(api("GET", each) for each in ("/me", "/me/caught-up", "/me/vacations", "/openapi.json")),
    *(api("GET", each) for each in ("/channels", "/channels/{channel}", "/deliveries")),
    *(api("GET", each) for each in ("/push-key", "/lists", "/todos?list_id={shopping}")),
    *(api("GET", f"/lists/{{home}}{each}") for each in ("", "/members", "/invitations", "/links")),
    api("GET", "/lists/{home}/members/{child}/payouts"),
    *(of_the_past(api("GET", f"{_TASK}/{each}")) for each in ("runs", "history", "activity")),
    of_the_past(api("GET", _TASK + "/record")),
    api("GET", _TASK + "/why?day={today}"),
    api("GET", _TODO + "/activity"),
    of_the_past(api("GET", "/lists/{home}/activity")),
    *(of_the_past(api("GET", f"/todos?state={each}")) for each in ("done", "all")),
    of_the_past(api("GET", "/todos?state=all&q=milk")),
]
# An account can have only ten.
_DROP_CHANNEL = ("DELETE", "/channels/{last_channel}")
_API_WRITES = [
    api("POST", "/todos", {"title": "Milk", "list_id": "{work}"}),
    api("PATCH", _TODO, {"state": "done"}, after=_REOPEN),
    api("DELETE", _TODO, after=("POST", _TODO + "/restore")),
    api("POST", _TODO + "/restore", before=("DELETE", _TODO)),
    api(
        "POST",
        _TODO + "/tick",
        {"id": 1},
        after=("POST", _TODO + "/tick", {"id": 1, "done": False}),
    ),
    api("POST", "/todos/{new_todo}/move", {"before": "{daily}"}),
    api("POST", _TODO + "/done-all", after=_REOPEN),
    api("POST", _TODO + "/skip-older"),
    api("POST", "/preview", {"schedule": "every other friday at 6pm"}),
    api("POST", "/quick-add/preview", {"text": "Mop every friday at 6pm"}),
    api("POST", "/quick-add", {"text": "Call the vet in 2 years"}),
    Row("POST /api/v1/quick-add/undo", _undo_lines, ("POST", "/api/v1/quick-add/undo")),
    api("POST", "/tasks", {"title": "Mop", "schedule": "every year on 1 may"}),
    api("PATCH", _TASK, {"title": "{new_name}"}),
    api("DELETE", _TASK, after=("POST", _TASK + "/restore")),
    api("POST", _TASK + "/restore", before=("DELETE", _TASK)),
    api("POST", _TASK + "/pause", after=("POST", _TASK + "/resume")),
    api("POST", _TASK + "/resume", before=("POST", _TASK + "/pause")),
    api("POST", _TASK + "/skip", after=("POST", _TASK + "/unskip")),
    api("POST", _TASK + "/unskip", before=("POST", _TASK + "/skip")),
    api("POST", _TASK + "/take", {"scheduled_for": "{next_run}"}),
    api("POST", _TASK + "/run"),
    api("PATCH", "/me", {"name": "{new_name}"}),
    api(*_PLAN, after=_CANCEL),
    api(*_CANCEL, before=_PLAN),
    api("POST", "/lists", {"name": "{new_name}"}),
    api("PATCH", "/lists/{garden}", {"name": "{new_name}"}),
    api("DELETE", "/lists/{new_list}"),
    api("POST", "/lists/{garden}/members", {"name": "{new_name}"}),
    api("PATCH", "/lists/{home}/members/{child}", {"emoji": "🦊"}),
    api("DELETE", "/lists/{garden}/members/{new_member}"),
    api("POST", "/lists/{home}/members/{child}/payouts", {"points": 1}),
    api("DELETE", "/lists/{home}/members/{child}/payouts/{new_payout}"),
    api("POST", "/lists/{garden}/invitations"),
    api("DELETE", "/lists/{garden}/invitations/{new_invitation}"),
    api("POST", "/lists/{garden}/links", {"access": "tick"}),
    api("DELETE", "/lists/{garden}/links/{new_link}"),
    api("PATCH", "/channels/{channel}", {"name": "{new_name}"}),
    api("POST", "/channels", {"type": "webhook", "url": "{webhook}"}, after=_DROP_CHANNEL),
    api("DELETE", "/channels/{new_channel}"),
    api("POST", "/channels/{channel}/keep"),
    api("POST", "/feed"),
    api("DELETE", "/feed", before=("POST", "/feed")),
    api("POST", "/import?dry_run=true", b"title,due\nCall the vet,2039-01-01\n"),
]

_WHOLE_HISTORY = [
    page("/lists/{home}/activity.csv"),
    page("/tasks/{daily_task}/record?from=2000-01-01&format=csv"),
    page("/export.json"),
    api("GET", "/export?format=csv"),
]

_CLOCK = [_in_the_server("An idle tick", tick), _in_the_server("The hourly upkeep", upkeep)]

_COMMANDS = [
    command("next", "every friday at 6pm"),
    command("tick"),
    command("migrate"),
    command("user", "list"),
    command("token", EMAIL),
    command("import", EMAIL, "recurring/transfer/packs/en/cleaning.csv", "--dry-run"),
    command("export", EMAIL),
    command("backup", "{new_file}")._replace(needs_sqlite=True),
]

# In order: the API's writes leave things behind, so whatever reads comes before them.
GROUPS = {
    "Daily pages": _DAILY_PAGES,
    "Links": _LINKS_PAGES,
    "Polls that find nothing": [*map(poll, (*POLLED, _WALL))],
    "Daily actions": _ACTIONS,
    "Search": [*_SEARCHES, of_the_past(tool("search", text="milk"))],
    "Other pages": _OTHER_PAGES,
    "The API's reads": _API_READS,
    "An assistant": _ASSISTANT,
    "CalDAV": _CALDAV,
    "The API's writes": _API_WRITES,
    "The whole history": _WHOLE_HISTORY,
    "The clock": _CLOCK,
    "Commands": _COMMANDS,
}

# By the start of an endpoint's name.
NOT_TIMED = {
    "static": "It is a file.",
    "copies.worker": "It is a file.",
    "sign_in.form": "It reads no household.",
    "sign_in.code_form": "It reads no household.",
    "recovering.": "Each link is used once, and reads no household.",
    "fresh.": "It reads only the account's ways to sign in.",
    "signing_in.": "It reads only the account's ways to sign in.",
    "authenticator.": "It needs a fresh sign-in, and reads one row.",
    "joining.": "Each link is used once, and reads no household.",
    "oidc.": "It needs a provider, and waits for that.",
    "linking.": "It needs a provider.",
    "passkeys.": "It needs an authenticator, and reads no household.",
    "invited.join": "Its link is used once.",
    "api_members.join": "Its code is used once.",
    "answers.": "It needs a reminder's link, and shows one to-do or channel.",
    "api_channels.test": "An account may send only a few.",
    "api_pings.": "A household has no monitor.",
    "api_tasks.secret": "A household has no automation.",
    "api_tasks.cancel": "A household has no automation.",
    "api_dav.": "CalDAV's rows are whole syncs.",
}
