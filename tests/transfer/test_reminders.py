"""Reminders in imports and exports. Today is Monday 2 March 2026."""

import json

import icalendar
import pytest

from recurring.transfer.formats.apps.reminders import NOT_KEPT, ONLY_ONCE
from recurring.transfer.formats.ical.alarms import alarm_lines, alarms_in
from recurring.transfer.formats.ical.values import dates_in
from tests.support.fixtures import on_sqlite
from tests.support.listening import Listener
from tests.support.transfer import KINDS

TIMED, WHOLE_DAY = "DUE:20260310T180000", "DUE;VALUE=DATE:20260310"
END = "TRIGGER;RELATED=END:"
DROPPED = NOT_KEPT.format(most=5)


def vtodo(title, dates, *alarms):
    inside = "".join(f"BEGIN:VALARM\n{each}\nEND:VALARM\n" for each in alarms)
    return f"BEGIN:VTODO\nUID:{title}\nSUMMARY:{title}\n{dates}\n{inside}END:VTODO\n"


def ical(*todos):
    return f"BEGIN:VCALENDAR\nVERSION:2.0\n{''.join(todos)}END:VCALENDAR\n"


def reminders(things):
    return {each["title"]: (each["remind_before"], each["nag_every"]) for each in things}


KEPT = {
    "none": (TIMED, [], None, None),
    "before": (TIMED, [f"{END}-PT30M", f"{END}-P1D", f"{END}-PT1800S"], [1440, 30], None),
    "no start": (TIMED, ["TRIGGER:-PT5M"], [5], None),
    "start": (f"DTSTART:20260310T170000\n{TIMED}", ["TRIGGER:-PT5M", f"{END}PT0S"], [65, 0], None),
    "instant": (TIMED, ["TRIGGER;VALUE=DATE-TIME:20260310T164500Z"], [15], None),
    "zoned": ("DUE;TZID=Asia/Tokyo:20260311T020000", [f"{END}-PT1H"], [60], None),
    "morning": (WHOLE_DAY, [f"{END}PT9H", f"{END}-PT15H"], [1440, 0], None),
    "on its day": (WHOLE_DAY, [f"{END}PT0S", f"{END}-P2D"], [2880, 0], None),
    "each day after": (WHOLE_DAY, [f"{END}P1D\nREPEAT:6\nDURATION:P1D"], [], 1440),
    "midnight": (WHOLE_DAY, ["TRIGGER;VALUE=DATE-TIME:20260309T230000Z"], [540], None),
    "nag": (TIMED, [f"{END}PT0S\nREPEAT:3\nDURATION:PT15M"], [0], 15),
    "overdue": (TIMED, [f"{END}P1D\nREPEAT:6\nDURATION:P1D"], [], 1440),
    "apple's none": (TIMED, ["ACTION:NONE\nTRIGGER;VALUE=DATE-TIME:19760401T005545Z"], None, None),
}
NO_START = "A start on the day that a to-do is due is not kept."
LOST = {
    "after": (TIMED, [f"{END}PT5M"], None, None),
    "undated": ("PRIORITY:0", ["TRIGGER;VALUE=DATE-TIME:20260310T164500Z"], None, None),
    "place": (TIMED, [f"{END}PT0S\nX-APPLE-PROXIMITY:ARRIVE"], None, None),
    "far": (TIMED, [f"{END}-P400D"], None, None),
    "broken": (TIMED, ["TRIGGER:soon", f"{END}-PT5M\nDURATION:often"], [5], None),
    "empty": (TIMED, ["ACTION:DISPLAY"], None, None),
    "a date": (TIMED, ["TRIGGER;VALUE=DATE:20260309"], None, None),
    "six": (TIMED, [f"{END}-PT{n}M" for n in range(1, 7)], [5, 4, 3, 2, 1], None),
}


@on_sqlite
@pytest.mark.parametrize(("cases", "said"), [(KEPT, [NO_START]), (LOST, [f"{DROPPED} (8 times)"])])
def test_alarms_become_reminders_or_are_named(site, cases, said):
    ada = site.account(zone="Europe/Berlin")
    report = ada.imports(ical(*(vtodo(name, n[0], *n[1]) for name, n in cases.items())))
    assert reminders(ada.todos()) == {name: each[2:] for name, each in cases.items()}
    assert report["remarks"] == said


@on_sqlite
def test_an_early_alarm_brings_a_todo_forward_and_says_that_it_does_not_repeat(ada):
    report = ada.imports(ical(vtodo("A", TIMED, f"{END}-P2D\nREPEAT:2\nDURATION:PT1H")))
    [todo] = ada.todos()
    assert (todo["shows_on"], todo["nag_every"], report["remarks"]) == (
        "2026-03-08",
        None,
        [ONLY_ONCE],
    )


@on_sqlite
def test_a_series_has_its_alarm_in_its_own_zone(ada):
    dates = "DTSTART;TZID=Asia/Tokyo:20260310T090000\nRRULE:FREQ=WEEKLY"
    ada.imports(ical(vtodo("A", dates, "TRIGGER;VALUE=DATE-TIME:20260309T234000Z")))
    assert reminders(ada.every("/tasks")) == {"A": ([20], None)}


@pytest.mark.parametrize("dates", [TIMED, WHOLE_DAY])
@pytest.mark.parametrize(
    ("before", "nag"), [("1440 30", None), ("0", 15), ("", 1440), ("90", 5), ("1980 540", 900)]
)
def test_the_alarms_that_we_write_read_back(dates, before, nag):
    lines = f"{dates}\n{alarm_lines(dates == TIMED, before, nag).strip()}"
    todo = icalendar.Todo.from_ical(vtodo("A", lines))
    read = alarms_in(todo, dates_in(todo, "DUE")[0], None)
    assert read == ([int(each) for each in before.split()], nag, [])


@on_sqlite
def test_ticktick(ada):
    report = ada.imports(
        "List Name,Title,Is Check list,Start Date,Due Date,Is All Day,Reminder\n"
        'A,Timed,N,,2026-03-10T18:00:00+0000,false,"TRIGGER:-PT30M\nPT0S"\n'
        'A,Day,N,,2026-03-10T00:00:00+0000,true,"P0DT9H0M0S,-P1DT15H0M0S"\n'
        "A,Span,N,2026-03-10T17:00:00+0000,2026-03-10T18:00:00+0000,false,-PT5M\n"
        "A,Odd,N,,2026-03-10T18:00:00+0000,false,soon\n"
    )
    assert [each["remind_before"] for each in ada.todos()] == [[30, 0], [2880, 0], [65], None]
    assert report["remarks"] == [DROPPED]


@on_sqlite
def test_tasks_org(ada):
    hour, noon = 3_600_000, 1773144000000
    usual = [
        {"type": 1},
        {"type": 2},
        {"type": 2, "time": 24 * hour, "repeat": 6, "interval": 24 * hour},
    ]
    tasks = [
        ({"title": "Day", "dueDate": noon}, usual),
        ({"title": "Undated"}, usual),
        ({"title": "Timed", "dueDate": noon + 1000}, [{"time": noon - hour}, {"type": 3}]),
        (
            {"title": "Start", "dueDate": noon + 1000, "hideUntil": noon - 2 * hour + 1000},
            usual[:1],
        ),
    ]
    data = {"tasks": [{"task": task, "alarms": alarms} for task, alarms in tasks]}
    assert ada.imports(json.dumps({"version": 1, "data": data}))["remarks"] == [DROPPED]
    assert reminders(ada.todos()) == {
        "Day": ([0], 1440),
        "Undated": (None, None),
        "Timed": ([60], None),
        "Start": ([120], None),
    }


@on_sqlite
def test_vikunja(ada):
    due = {"due_date": "2026-03-10T18:00:00Z"}
    tasks = [
        due | {"title": "New", "reminders": [{"reminder": "2026-03-10T18:30:00+01:00"}]},
        due | {"title": "Old", "reminder_dates": ["2026-03-09T18:00:00Z"]},
    ]
    ada.imports(json.dumps([{"title": "Inbox", "hex_color": "", "tasks": tasks}]))
    assert reminders(ada.todos()) == {"New": ([30], None), "Old": ([1440], None)}


@on_sqlite
@pytest.mark.parametrize("kind", KINDS)
def test_a_round_trip_keeps_reminders(site, ada, kind):
    choices = [{}, {"remind_before": []}, {"remind_before": [30, 2880]}, {"nag_every": 15}]
    for number, each in enumerate(choices):
        ada.task(f"Task {number}", "every day at 7pm", escalate_after=number or None, **each)
        ada.todo(f"To-do {number}", due="2026-03-10T18:00", **each)
    ada.patch(ada.todo("Snoozed", due="2026-03-02T09:00"), snoozed_until="2026-03-03T15:00:00Z")
    ada.patch("/me", summary_at=None)
    bob = site.account("bob")
    bob.imports(ada.export(kind).encode())

    def chosen(account):
        names = (
            "title",
            "remind_before",
            "nag_every",
            "escalate_after",
            "snoozed_until",
            "shows_on",
        )
        things = account.every("/tasks") + sorted(
            account.todos(), key=lambda n: (n["title"], n["due"])
        )
        return [[each.get(name) for name in names] for each in things]

    assert chosen(bob) == chosen(ada)
    assert (bob.get("/me")["summary_at"] is None) == (kind == "json")


@on_sqlite
def test_other_apps_get_alarms_from_what_a_vtodo_has(ada):
    ada.task("Bins", "every friday at 7pm", remind_before=[30])
    ada.todo("Call", due="2026-03-10T18:00", remind_before=[10])
    ada.todo("Undated", remind_before=[10])
    assert [line for line in ada.export("ics").split() if line.startswith("TRIGGER")] == [
        "TRIGGER;RELATED=START:-PT30M",
        "TRIGGER;RELATED=END:-PT10M",
    ]


@on_sqlite
@pytest.mark.parametrize("kind", KINDS)
def test_an_import_sends_nothing_that_is_past(site, ada, receiver, kind):
    ada.task("Pills", "every day at 1pm", missed="all", remind_before=[1440, 0])
    ada.todo("Late", due="2026-03-05T09:00", remind_before=[60, 0], nag_every=5)
    ada.todo("Soon", due="2026-03-05T15:00", remind_before=[1440, 30])
    file, bob = ada.export(kind).encode(), site.account("bob")
    listener = Listener(bob, receiver)
    assert receiver.url not in bob.export(kind)
    site.at("2026-03-05T14:00Z")
    bob.imports(file)
    assert listener.at("2026-03-05T14:01Z") == []
    assert listener.at("2026-03-05T14:30:01Z") == [("reminder", ["Soon"])]
