"""What particular apps make of a file that they were served, going by their source."""

from datetime import UTC, datetime, time

import icalendar

from recurring import clock
from tests.support.dav import vtodo


def alarm(trigger, *more):
    return ("BEGIN:VALARM", f"TRIGGER{trigger}", "ACTION:DISPLAY", *more, "END:VALARM")


def add_alarm(file, lines):
    file.todo.add_component(icalendar.Alarm.from_ical("\r\n".join(lines)))


TASKS_ORG_DEFAULTS = (
    alarm(";RELATED=END:PT0S"),
    alarm(";RELATED=END:PT24H", "REPEAT:6", "DURATION:PT24H"),
)


def in_tasks_org(file):
    """It gives its default alarms to what has none, and writes some lines of its own."""
    if not file.todo.subcomponents:
        for each in TASKS_ORG_DEFAULTS:
            add_alarm(file, each)
    file.todo["CREATED"] = icalendar.vDatetime(clock.now())
    return file


def in_davx5(file):
    """Its task providers hold an alarm only as minutes from the start or the due date."""
    file.calendar["PRODID"] = "DAVx5/4.5 ical4j/3.2 (org.dmfs.tasks)"
    file.todo["SEQUENCE"] = 1
    for each in list(file.todo.subcomponents):
        each.pop("REPEAT", None)
        each.pop("DURATION", None)
        if each["TRIGGER"].params.get("VALUE") != "DATE-TIME":
            continue
        if "DTSTART" not in file.todo:
            file.todo.subcomponents.remove(each)
            continue
        start = file["DTSTART"].dt
        if not isinstance(start, datetime):
            start = datetime.combine(start, time(), UTC)
        each.add("TRIGGER", each.pop("TRIGGER").dt - start, {"RELATED": "START"})
    return file


def rename_in_planify(file, title):
    """It writes the file afresh, and a closed one as completed just now."""
    now = f"{clock.now():%Y%m%dT%H%M%SZ}"
    lines = [f"SUMMARY:{title}", f"CREATED:{now}", "PRIORITY:0", "X-APPLE-SORT-ORDER:1"]
    lines += [each for each in file.text.splitlines() if each.startswith("DUE")]
    if is_closed_in_planify(file):
        lines += ["STATUS:COMPLETED", "PERCENT-COMPLETE:100", f"COMPLETED:{now}"]
    else:
        lines += ["STATUS:NEEDS-ACTION"]
    text = vtodo(*lines, uid=file["UID"]).replace("20260302T120000Z", now)
    assert file.dav.put(file.href, text, {"If-Match": file.etag}).status_code == 204


def is_closed_in_planify(file):
    return file["STATUS"] == "COMPLETED" or file.todo.get("PERCENT-COMPLETE") == 100
