"""Each app's own sequence of requests, replayed. The clock starts at noon on Monday 2 March."""

import tracemalloc
from datetime import date

import pytest

from recurring.transfer.formats.ical.lines import folded
from tests.support.dav import XMLNS, vtodo
from tests.support.dav_apps import (
    TASKS_ORG_DEFAULTS,
    add_alarm,
    alarm,
    in_davx5,
    in_tasks_org,
    is_closed_in_planify,
    rename_in_planify,
)
from tests.support.fixtures import on_sqlite
from tests.support.site import instant

pytestmark = on_sqlite
TIMED = "2026-03-05T15:00"
WHOLE_DAY = "2026-03-05"
DEFAULTS = [line for each in TASKS_ORG_DEFAULTS for line in each]
FERN = ("SUMMARY:Fern", "DUE;VALUE=DATE:20260302", "RRULE:FREQ=WEEKLY", *DEFAULTS)


def reminders(account):
    [todo] = account.todos("all")
    return todo["remind_before"], todo["nag_every"]


def triggers(file):
    return [each["TRIGGER"].dt for each in file.todo.subcomponents]


def states(account):
    return sorted((each["due"][5:], each["state"]) for each in account.todos("all"))


def test_a_whole_days_reminders_are_instants(ada, dav):
    ada.patch("/me", zone="Europe/Berlin")
    ada.todo(due="2026-03-29", remind_before=[1440, 0], nag_every=60)
    assert triggers(dav.only()) == [
        instant(f"2026-03-{each}Z") for each in ("28T08:00", "29T07:00", "29T08:00")
    ]


@pytest.mark.parametrize("meanwhile", [WHOLE_DAY, "2026-03-06"])
@pytest.mark.parametrize("day", [3, 9])
def test_tasks_org_moves_a_whole_day_and_leaves_its_instants_behind(ada, dav, day, meanwhile):
    todo = ada.todo(due=WHOLE_DAY, remind_before=[1440, 0], nag_every=60)
    file = in_tasks_org(dav.only())
    ada.patch(todo, due=meanwhile)
    file.put(DUE=date(2026, 3, day))
    file.put(SUMMARY="Tea")
    assert reminders(ada) == ([1440, 0], 60)
    assert triggers(dav.only()) == [
        instant(f"2026-03-0{each}Z")
        for each in (f"{day - 1}T09:00", f"{day}T09:00", f"{day}T10:00")
    ]


def test_tasks_org_moves_a_whole_day_and_adds_a_reminder_at_once(ada, dav):
    ada.todo(due=WHOLE_DAY, remind_before=[0], nag_every=60)
    file = in_tasks_org(dav.only())
    add_alarm(file, alarm(";VALUE=DATE-TIME:20260303T080000Z"))
    file.put(DUE=date(2026, 3, 3))
    assert reminders(ada) == ([60, 0], 60) and len(triggers(dav.only())) == 3


def test_our_instants_go_with_a_date_that_is_taken_away(ada, dav):
    todo = ada.todo(due=WHOLE_DAY, remind_before=[0])
    dav.only().put(DUE=None)
    assert triggers(dav.only()) == []
    ada.patch(todo, due="2026-03-09")
    assert triggers(dav.only()) == [instant("2026-03-09T09:00Z")]


@pytest.mark.parametrize("due", [TIMED, WHOLE_DAY])
@pytest.mark.parametrize(("chosen", "given_back"), [(None, 2), ([], 0)])
def test_tasks_orgs_default_alarms_are_nobodys_choice(ada, dav, due, chosen, given_back):
    ada.todo(due=due, remind_before=chosen)
    in_tasks_org(dav.only()).put(SUMMARY="Tea")
    assert reminders(ada) == (chosen, None) and len(triggers(dav.only())) == given_back
    in_davx5(dav.only()).put(SUMMARY="Green tea")
    assert reminders(ada) == (chosen, None)


@pytest.mark.parametrize("chosen", [[30], [30, 0]])
def test_tasks_org_merges_its_defaults_with_what_was_chosen_here(ada, dav, chosen):
    ada.todo(due=TIMED, remind_before=chosen)
    file = dav.only()
    for each in TASKS_ORG_DEFAULTS[len(chosen) - 1 :]:
        add_alarm(file, each)
    file.put(SUMMARY="Tea")
    assert reminders(ada) == (chosen, None)


def test_a_nag_that_is_not_the_default_is_a_choice_and_can_be_removed(ada, dav):
    nag = alarm(";RELATED=END:PT24H", "REPEAT:3", "DURATION:PT24H")
    file = dav.add("SUMMARY:Tax", "DUE:20260305T150000", *TASKS_ORG_DEFAULTS[0], *nag)
    assert reminders(ada) == ([0], 1440)
    file.todo.subcomponents.pop()
    file.put()
    assert reminders(ada) == ([0], None)


def test_a_client_gets_its_own_alarms_back_while_they_mean_the_same(ada, dav):
    own = alarm(";RELATED=END:-P1D", "DESCRIPTION:Mine", "X-WR-ALARMUID:7")
    href = dav.add("SUMMARY:Rent", "DUE;VALUE=DATE:20260305", *own).href
    ada.patch(ada.only_todo(), due="2026-03-09")
    assert "\r\n".join(own) in dav.get(href).text
    ada.patch(ada.only_todo(), remind_before=[0])
    assert triggers(dav.get(href)) == [instant("2026-03-09T09:00Z")]


@pytest.fixture
def fetched_fern(site, dav):
    """Tasks.org makes a repeat. Its next sync, an hour later, fetches it before it pushes."""
    dav.put(href := f"{dav.inbox}fern.ics", vtodo(*FERN))
    site.at("2026-03-02T13:00Z")
    return in_tasks_org(dav.get(href))


def test_tasks_org_ticks_a_new_repeat_before_its_next_sync(site, ada, dav, fetched_fern):
    for _ in range(2):
        fetched_fern.put(DUE=date(2026, 3, 9))
    assert dav.get(fetched_fern.href)["STATUS"] == "COMPLETED"
    site.tick("2026-03-09T12:00Z")
    assert states(ada) == [("03-02", "done"), ("03-09", "open")]
    assert {each["nag_every"] for each in ada.todos("all")} == {None}


@pytest.mark.parametrize("why", ["late", "second write", "another date", "if-match"])
def test_any_other_new_date_with_no_rule_is_a_move(site, ada, fetched_fern, why):
    if why == "late":
        site.at("2026-03-02T13:02:30Z")
    if why == "second write":
        fetched_fern.put(DESCRIPTION="Soak")
    day = 16 if why == "another date" else 9
    headers = {"If-Match": fetched_fern.etag} if why == "if-match" else None
    fetched_fern.put(DUE=date(2026, 3, day), headers=headers)
    assert states(ada) == [(f"03-{day:02}", "open")]


def test_tasks_org_renames_a_new_repeat_before_its_next_sync(ada, fetched_fern):
    fetched_fern.put(SUMMARY="Ivy")
    assert [each["title"] for each in ada.every("/tasks") + ada.todos()] == ["Ivy", "Ivy"]


def test_tasks_org_deletes_a_new_repeat_before_its_next_sync(ada, fetched_fern):
    fetched_fern.delete()
    assert ada.every("/tasks") + ada.todos() == []


@pytest.mark.parametrize("order", [1, -1])
def test_todoman_sends_the_next_instance_before_or_after_its_tick(site, ada, dav, order):
    def send(uid, day, line):
        text = vtodo("SUMMARY:Fern", f"DUE;VALUE=DATE:202603{day:02}", line, uid=uid)
        assert dav.put(f"{dav.inbox}{uid}.ics", text).status_code < 300

    send("a", 2, "RRULE:FREQ=WEEKLY")
    for done, day, following in (("a", 2, "b"), ("b", 9, "c")):
        puts = [(done, day, "STATUS:COMPLETED"), (following, day + 7, "RRULE:FREQ=WEEKLY")]
        for each in puts[::order] * 2:
            send(*each)
    site.tick("2026-03-16T12:00Z")
    assert states(ada) == [("03-02", "done"), ("03-09", "done"), ("03-16", "open")]
    assert len(ada.every("/tasks")) == 1


def send_weekly(dav, uid, title, day, line="RRULE:FREQ=WEEKLY", saved="20260302T120000Z"):
    """All have one DTSTAMP, as a file and todoman's later instances of it do."""
    lines = (f"SUMMARY:{title}", f"DUE;VALUE=DATE:202603{day:02}", f"LAST-MODIFIED:{saved}", line)
    assert dav.put(f"{dav.inbox}{uid}.ics", vtodo(*lines, uid=uid)).status_code < 300


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("synced_on", [2, 10])
def test_todoman_renames_and_ticks_a_new_repeat_before_one_sync(site, ada, dav, order, synced_on):
    send_weekly(dav, "a", "Fern", 2)
    site.tick(f"2026-03-{synced_on:02}T13:00Z")
    puts = [("a", "Ivy", 2, "STATUS:COMPLETED"), ("b", "Ivy", 9)]
    for each in puts[::order] * 2:
        send_weekly(dav, *each, saved="20260302T123000Z")
        assert [(task["id"], task["title"]) for task in ada.every("/tasks")] == [(1, "Ivy")]
    if synced_on < 9:
        site.tick("2026-03-09T12:00Z")
    site.tick("2026-03-16T12:00Z")
    assert set(ada.titles("all")) == {"Ivy"}
    assert states(ada) == [("03-02", "done"), ("03-09", "open"), ("03-16", "open")]


@pytest.mark.parametrize("order", ["abc", "acb", "bac", "bca", "cab", "cba"])
def test_todoman_renames_a_new_repeat_and_ticks_it_twice(site, ada, dav, order):
    send_weekly(dav, "a", "Fern", 2)
    site.at("2026-03-02T13:00Z")
    puts = {"a": (2, "STATUS:COMPLETED"), "b": (9, "STATUS:COMPLETED"), "c": (16,)}
    for uid in order:
        send_weekly(dav, uid, "Ivy", *puts[uid], saved="20260302T123000Z")
        assert len(ada.every("/tasks")) == 1
    site.tick("2026-03-16T12:00Z")
    assert states(ada) == [("03-02", "done"), ("03-09", "done"), ("03-16", "open")]
    assert set(ada.titles("all")) == {"Ivy"}


def test_another_repeat_on_the_same_days_is_not_taken_for_the_next_instance(ada, dav):
    send_weekly(dav, "a", "Fern", 2)
    send_weekly(dav, "b", "Ivy", 9)
    send_weekly(dav, "a", "Fern", 2, "STATUS:COMPLETED")
    assert [each["title"] for each in ada.every("/tasks")] == ["Fern", "Ivy"]


def test_a_repeat_that_is_typed_again_later_ticks_nothing(site, ada, dav):
    dav.add(*FERN[:3])
    site.at("2026-03-03T12:00Z")
    dav.add("SUMMARY:Fern", "DUE;VALUE=DATE:20260309", "RRULE:FREQ=WEEKLY", uid="again")
    assert len(ada.every("/tasks")) == 2 and ada.todos("done") == []


def test_a_second_file_with_a_photo_keeps_the_notes(ada, dav):
    lines = (*FERN[:2], "DESCRIPTION:Soak")
    dav.put(f"{dav.inbox}a.ics", vtodo(*lines, FERN[2], uid="a"))
    dav.put(f"{dav.inbox}b.ics", vtodo(*lines, "STATUS:COMPLETED", photo(99_000), uid="b"))
    [todo] = ada.todos("done")
    assert todo["notes"] == "Soak\n\nNot kept, for lack of room: an attachment."


def test_what_was_typed_on_the_next_instance_reaches_the_task(ada, dav):
    dav.put(f"{dav.inbox}a.ics", vtodo(*FERN[:3], uid="a"))
    following = vtodo(*FERN[:3], "DESCRIPTION:Soak", uid="b").replace("E:20260302", "E:20260309")
    dav.put(f"{dav.inbox}b.ics", following)
    assert [each["notes"] for each in ada.every("/tasks")] == ["Soak"]


@pytest.mark.parametrize("due", [TIMED, WHOLE_DAY])
@pytest.mark.parametrize("app", ["Planify", "DAVx5"])
def test_a_rename_erases_no_reminder_and_no_nag(ada, dav, app, due):
    ada.todo(due=due, remind_before=[1440, 30], nag_every=15)
    before = triggers(dav.only())
    if app == "Planify":
        rename_in_planify(dav.only(), "Tea")
    else:
        in_davx5(dav.only()).put(SUMMARY="Tea")
    assert (ada.titles(), reminders(ada)) == (["Tea"], ([1440, 30], 15))
    assert triggers(dav.only()) == before


def add_with_a_start(ada, dav, *dates):
    ada.patch("/me", zone="Europe/Berlin")
    dav.add("SUMMARY:Tax", *dates)
    ada.patch(ada.only_todo(), remind_before=[1440, 30], nag_every=15)
    return in_davx5(dav.only())


def test_davx5_keeps_an_alarm_counted_from_the_due_time_though_there_is_a_start(ada, dav):
    file = add_with_a_start(ada, dav, "DTSTART:20260303T100000", "DUE:20260305T150000")
    assert {each["TRIGGER"].params["RELATED"] for each in file.todo.subcomponents} == {"END"}
    file.put(SUMMARY="Tea", headers={"If-Match": file.etag})
    assert reminders(ada) == ([1440, 30], 15)


@pytest.mark.parametrize("days_later", [0, 2])
def test_davx5_turns_a_whole_days_instants_into_minutes_from_its_start(ada, dav, days_later):
    file = add_with_a_start(ada, dav, "DTSTART;VALUE=DATE:20260303", "DUE;VALUE=DATE:20260305")
    dates = {"DTSTART": date(2026, 3, 3 + days_later), "DUE": date(2026, 3, 5 + days_later)}
    file.put(SUMMARY="Tea", headers={"If-Match": file.etag}, **dates)
    assert reminders(ada) == ([1440, 30], 15) and len(triggers(dav.only())) == 3

    file = in_davx5(dav.only())
    del file.todo.subcomponents[0]
    file.put(headers={"If-Match": file.etag})
    assert reminders(ada) == ([30], 15)


def test_an_apps_own_instant_stays_when_it_moves_a_due_time(ada, dav):
    own = alarm(";VALUE=DATE-TIME:20260305T140000Z")
    dav.add("SUMMARY:Tax", "DUE:20260305T150000Z", *own).put(DUE=instant("2026-03-05T16:00Z"))
    assert reminders(ada) == ([120], None)


@pytest.mark.parametrize("ending", ["20261399_0_15", "00010101_999999_0", "20260305_0_0", "x"])
def test_a_base_line_with_a_damaged_ending_changes_no_reminder(ada, dav, ending):
    ada.todo(due=WHOLE_DAY, remind_before=[30], nag_every=15)
    file = dav.only()
    damaged = f"{file['X-RECURRING-BASE'].partition('/')[0]}/{ending}"
    assert file.put(SUMMARY="Tea", X_RECURRING_BASE=damaged) == 204
    assert (ada.titles(), reminders(ada)) == (["Tea"], ([30], 15))


def test_davx5_changes_a_reminder_and_keeps_the_nag(ada, dav):
    ada.todo(due=TIMED, remind_before=[30], nag_every=15)
    file = in_davx5(dav.only())
    del file.todo.subcomponents[0]
    add_alarm(file, alarm(";RELATED=END:-PT1H"))
    file.put()
    assert reminders(ada) == ([60], 15) and len(triggers(dav.only())) == 2


def test_davx5_undoes_no_nag_that_was_changed_meanwhile(ada, dav):
    todo = ada.todo(due=TIMED, nag_every=15)
    file = in_davx5(dav.only())
    ada.patch(todo, nag_every=60)
    file.put(SUMMARY="Tea")
    assert reminders(ada) == (None, 60) and len(triggers(dav.only())) == 2


def test_a_file_without_our_line_adds_a_reminder_and_removes_none(ada, dav):
    ada.todo(due=TIMED, remind_before=[30], nag_every=15)
    file = dav.only()
    file.todo.subcomponents.clear()
    add_alarm(file, alarm(";RELATED=END:-PT1H"))
    file.put(X_RECURRING_BASE=None)
    assert reminders(ada) == ([60, 30], 15)


def test_planify_erases_no_line_that_it_cannot_show(dav):
    file = dav.add("SUMMARY:Milk", "LOCATION:Shop", "URL:https://example.com", "CATEGORIES:a")
    rename_in_planify(file, "Tea")
    assert [name in dav.only().todo for name in ("LOCATION", "URL", "CATEGORIES")] == [1, 1, 0]


@pytest.mark.parametrize("state", ["done", "skipped", "missed"])
def test_planify_shows_each_closed_one_as_closed_and_leaves_it_so(site, ada, dav, state):
    before = ada.patch(todo := ada.todo(), state=state)
    site.at("2026-03-04T12:00Z")
    assert is_closed_in_planify(dav.only())
    rename_in_planify(dav.only(), "Tea")
    after = ada.get(todo)
    assert (after["title"], after["state"], after["closed_at"]) == (
        "Tea",
        state,
        before["closed_at"],
    )


def photo(size):
    line = "ATTACH;ENCODING=BASE64;VALUE=BINARY;FMTTYPE=image/jpeg:" + "QUJD" * (size // 3)
    return folded(line).strip()


@pytest.mark.parametrize("sizes", [[48_000], [30_000, 25_000], [900_000, 40_000]])
def test_jtx_boards_photos_are_left_out_and_the_rest_is_kept(ada, dav, sizes):
    lines = ("SUMMARY:Meter", *map(photo, sizes), "DESCRIPTION:Cellar", "LOCATION:Home")
    file = dav.add(*lines)
    dav.put(file.href, vtodo(*lines, "STATUS:COMPLETED"))
    [todo] = ada.todos("done")
    assert todo["notes"] == "Cellar\n\nNot kept, for lack of room: an attachment."
    assert file["LOCATION"] == "Home" and file.text.count("ATTACH") == len(sizes) - 1


def test_a_large_photo_is_never_held_in_memory(ada, dav):
    dav.add("SUMMARY:Warm up")
    body = vtodo(photo(9_000_000), "SUMMARY:Meter", uid="meter").encode()
    tracemalloc.start()
    answer = dav.put(f"{dav.inbox}meter.ics", body)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (answer.status_code, ada.titles()) == (201, ["Warm up", "Meter"]) and peak < 4_000_000


@pytest.mark.parametrize("length", [20_001, 1_500_000])
def test_a_long_note_is_cut_and_says_so(ada, dav, length):
    ada.todo()
    assert dav.only().put(DESCRIPTION=("é:," * length)[:length], SUMMARY="t" * 30_000) == 204
    [todo] = ada.todos()
    assert todo["notes"].startswith("é:,é:,") and todo["notes"].endswith("20,000 characters.")
    assert len(todo["notes"]) == 20_000


def test_thunderbirds_formatted_notes_leave_their_text(ada, dav):
    dav.add("SUMMARY:Plan", folded(f'DESCRIPTION;ALTREP="data:{"a" * 400_000}":Text').strip())
    assert ada.todos()[0]["notes"] == "Text"


def test_too_many_lines_and_a_bad_byte_lose_only_themselves(ada, dav):
    text = vtodo(*(f"X-A{n}:a" for n in range(9000)), "SUMMARY:Café ?").encode()
    text = text.replace(b"\xc3\xa9 ?", b"\xc3\r\n \xa9 \xff")
    assert dav.put(f"{dav.inbox}a.ics", text).status_code == 201
    [todo] = ada.todos()
    assert todo["title"] == "Café �" and todo["notes"].startswith("Not kept")


def test_a_line_that_is_not_icalendar_is_not_refused(ada, dav):
    dav.add("SUMMARY:Milk", "DESCRIPTION:One", "two, with no escape", "X-A;B:c")
    assert ada.titles() == ["Milk"]


def test_apple_sets_a_property_of_the_home(dav):
    alarm = "<d:set><d:prop><c:default-alarm-vtodo-date/></d:prop></d:set>"
    body = f"<d:propertyupdate {XMLNS}>{alarm}</d:propertyupdate>"
    assert dav.send("PROPPATCH", dav.home, body).status_code == 207
