"""Runs in the clients' environment. Each line of input calls the `caldav` library, as JSON."""

import json
import sys
from datetime import date, datetime

import caldav

url, username, password = sys.argv[1:]
# A connection that was kept open would be dropped as idle when the clock jumps.
client = caldav.DAVClient(
    url, username=username, password=password, headers={"Connection": "close"}
)
principal = client.principal()
synced = {}


def calendar(name):
    [found] = [each for each in principal.calendars() if each.get_display_name() == name]
    return found


def title_of(todo):
    return str(todo.icalendar_component["SUMMARY"])


def find(name, title):
    """By its UID, as Home Assistant does."""
    [found] = [each for each in calendar(name).todos() if title_of(each) == title]
    return calendar(name).todo_by_uid(found.id)


def calendars():
    return sorted(each.get_display_name() for each in principal.calendars())


def make_calendar(name):
    principal.make_calendar(name, supported_calendar_component_set=["VTODO"])


def titles(name):
    return sorted(map(title_of, calendar(name).todos()))


def add(name, title, due, rule=None):
    more = {"rrule": {"FREQ": rule}} if rule else {}
    calendar(name).save_todo(summary=title, due=date.fromisoformat(due), **more)


def tick(name, title):
    """It saves twice, as Home Assistant does."""
    todo = find(name, title)
    todo.complete(completion_timestamp=datetime.now())
    todo.save(no_create=True)


def add_and_tick_a_repeat(name, title, due, rule, ticks):
    """It keeps the object that it made, and so the rule."""
    todo = calendar(name).save_todo(summary=title, due=datetime.fromisoformat(due), rrule=rule)
    for _ in range(ticks):
        todo.complete(handle_rrule=True)


def delete(name, title):
    find(name, title).delete()


def sync(name):
    """How many files it now holds, going by sync tokens alone."""
    if name in synced:
        synced[name].sync()
    else:
        synced[name] = calendar(name).objects_by_sync_token(load_objects=True)
    assert synced[name].sync_token.startswith("urn:x-recurring:")
    return len(list(synced[name]))


for line in sys.stdin:
    function, *arguments = json.loads(line)
    print(json.dumps(globals()[function](*arguments)), flush=True)
