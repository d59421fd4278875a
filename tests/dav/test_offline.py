"""A phone that has been away, and sends no If-Match."""

import re

import pytest

from recurring import clock
from tests.support.dav import Dav, vtodo
from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home
from tests.support.site import instant


def states(account):
    return [(each["title"], each["state"]) for each in account.todos("all")]


@pytest.fixture
def pills(ada, dav):
    """The task, and tonight's occurrence as the phone read it."""
    return ada.task("Pills $date", "every day at 8pm", if_open="replace"), dav.only()


@pytest.mark.parametrize("meanwhile", ["nothing", "done", "replaced", "moved", "deleted"])
def test_its_tick_lands_once_whatever_became_of_the_to_do(site, ada, dav, pills, meanwhile):
    site.tick("2026-03-02T20:00:01Z")
    todo, work = ada.only_todo(), ada.post("/lists", name="Work")["id"]
    if meanwhile == "replaced":
        site.tick("2026-03-03T20:00:01Z")
    elif meanwhile == "deleted":
        ada.delete(todo)
    elif meanwhile != "nothing":
        ada.patch(
            todo,
            **{"state": "done"} if meanwhile == "done" else {"list_id": work, "due": "2026-03-09"},
        )
    before = ada.send("GET", todo).json
    for _ in range(2):
        assert pills[1].tick(COMPLETED=instant("2026-03-02T19:00Z")) < 300
    its = [each for each in ada.todos("all") if each["title"] == "Pills 2026-03-02"]
    assert [each["state"] for each in its] == ["done"] * (meanwhile != "deleted")
    for name in ("list_id", "due", *["closed_at"] * (meanwhile == "done")) if its else ():
        assert its[0][name] == before[name]


@on_sqlite
def test_its_tick_lands_on_a_to_do_that_has_lapsed(site, ada, dav):
    ada.task("Bed", "every day at 8pm", if_open="auto")
    read = dav.only()
    for day in (2, 3):
        site.tick(f"2026-03-0{day}T20:00:01Z")
    assert states(ada) == [("Bed", "missed"), ("Bed", "open")]
    assert read.tick(COMPLETED=instant("2026-03-02T21:00Z")) < 300
    assert states(ada) == [("Bed", "done"), ("Bed", "open")]


def test_its_etag_is_still_good_once_the_occurrence_has_arrived(site, ada, dav, pills):
    site.tick("2026-03-02T20:00:01Z")
    assert pills[1].tick(headers={"If-Match": pills[1].etag}) == 204
    assert pills[1].put(headers={"If-Match": pills[1].etag}) == 412
    for method in ("DELETE", "MOVE"):
        headers = {"If-Match": pills[1].etag, "Destination": f"{dav.inbox}a.ics"}
        assert dav.send(method, pills[1].href, headers=headers).status_code == 412
    assert pills[1].put(headers={"If-Match": "*"}) == 204
    assert states(ada) == [("Pills 2026-03-02", "done")]


@on_sqlite
def test_a_tick_follows_its_day_to_a_new_time(site, ada, pills):
    ada.patch(pills[0], schedule="every day at 9pm")
    pills[1].tick()
    assert [(n["due"], n["state"]) for n in ada.todos("all")] == [("2026-03-02T21:00", "done")]
    assert site.tick("2026-03-02T21:00:01Z") == 0


@on_sqlite
def test_a_tick_of_a_day_that_was_never_added_is_kept(site, ada, dav, pills):
    site.tick("2026-03-05T20:00:01Z")
    for _ in range(2):
        pills[1].tick()
    assert states(ada) == [("Pills 2026-03-05", "open"), ("Pills 2026-03-02", "done")]


@on_sqlite
def test_an_occurrence_that_it_only_sends_back_does_not_outlast_its_task(ada, pills):
    ada.delete(pills[0])
    assert pills[1].put() < 300 and pills[1].put(**{"X-MOZ-LASTACK": "20260302T200000Z"}) < 300
    assert pills[1].put(**{"X-RECURRING-BASE": None}) < 300
    assert states(ada) == []


@pytest.mark.parametrize("sends", ["its etag", "our line", "neither"])
@pytest.mark.parametrize("meanwhile", ["paused", "deleted", "erased", "other days", "passed over"])
def test_an_edit_outlasts_its_occurrence_and_doubles_nothing(
    site, ada, dav, pills, meanwhile, sends
):
    task, file = pills
    {
        "paused": lambda: ada.post(f"{task}/pause"),
        "deleted": lambda: ada.delete(task),
        "erased": lambda: site.sql("DELETE FROM tasks"),
        "other days": lambda: ada.patch(task, schedule="every friday at 8pm"),
        "passed over": lambda: site.tick("2026-03-05T20:00:01Z"),
    }[meanwhile]()
    edit = {"DESCRIPTION": "Half a dose"} | (
        {"X-RECURRING-BASE": None} if sends == "neither" else {}
    )
    assert file.put(headers={"If-Match": file.etag} if sends == "its etag" else None, **edit) < 300
    assert file.put(**edit) < 300
    ada.send("POST", f"{task}/{'restore' if meanwhile == 'deleted' else 'resume'}")
    site.tick(max(clock.now(), instant("2026-03-02T20:00:01Z")))
    its = [each for each in ada.todos("all") if each["title"] == "Pills 2026-03-02"]
    assert [(each["notes"], each["due"], each["state"]) for each in its] == [
        ("Half a dose", "2026-03-02T20:00", "open")
    ]
    assert dav.titles().count("Pills 2026-03-02") == 1


@on_sqlite
@pytest.mark.parametrize("schedule", ["3 days after done starting tomorrow", "tomorrow"])
def test_an_edit_during_a_pause_is_the_one_to_do_that_the_task_owed(site, ada, dav, schedule):
    task, file = ada.task("Fern", schedule), dav.only()
    ada.post(f"{task}/pause")
    site.at("2026-03-04T12:00Z")
    file.put(SUMMARY="Fern and ivy")
    ada.send("POST", f"{task}/resume")
    site.tick("2026-03-20T12:00Z")
    assert states(ada) == [("Fern and ivy", "open")]


@pytest.mark.parametrize("sends_its_etag", [False, True])
@pytest.mark.parametrize("meanwhile", ["paused", "paused at 9pm", "deleted", "other days"])
def test_a_tick_outlasts_a_change_of_its_task_and_doubles_nothing(
    site, ada, dav, pills, meanwhile, sends_its_etag
):
    task, file = pills
    if meanwhile == "deleted":
        ada.delete(task)
    elif meanwhile == "other days":
        ada.patch(task, schedule="every friday at 8pm")
    else:
        ada.post(f"{task}/pause")
    if meanwhile == "paused at 9pm":
        ada.patch(task, schedule="every day at 9pm")
    assert file.tick(headers={"If-Match": file.etag} if sends_its_etag else None) < 300
    assert file.tick() < 300 and states(ada) == [("Pills 2026-03-02", "done")]
    if meanwhile == "other days":
        ada.patch(task, schedule="every day at 8pm")
    else:
        ada.post(f"{task}/{'restore' if meanwhile == 'deleted' else 'resume'}")
    assert dav.titles() == ["Pills 2026-03-02"]
    site.tick("2026-03-02T21:00:01Z")
    site.tick("2026-03-03T21:00:01Z")
    assert states(ada) == [("Pills 2026-03-02", "done"), ("Pills 2026-03-03", "open")]


@on_sqlite
def test_a_tick_outlasts_a_task_that_is_gone_for_good(site, ada, pills):
    site.sql("DELETE FROM tasks")
    for _ in range(2):
        pills[1].tick()
    assert states(ada) == [("Pills 2026-03-02", "done")]


@on_sqlite
@pytest.mark.parametrize("was_resumed", [False, True])
def test_a_tick_of_a_paused_after_done_task_sets_its_next(site, ada, dav, was_resumed):
    task = ada.task("Fern", "3 days after done starting tomorrow")
    file = dav.only()
    ada.post(f"{task}/pause")
    site.at("2026-03-04T12:00Z")
    if was_resumed:
        ada.post(f"{task}/resume")
    file.tick(COMPLETED=instant("2026-03-03T10:00Z"))
    ada.send("POST", f"{task}/resume")
    assert states(ada) == [("Fern", "done")]
    assert ada.get(task)["next_run_at"].startswith("2026-03-06")


@pytest.mark.parametrize("drops_what_it_does_not_know", [False, True])
def test_it_undoes_no_field_that_it_did_not_change(site, ada, dav, drops_what_it_does_not_know):
    todo = ada.todo("Milk", due="2026-03-05T09:00", remind_before=[30])
    file = dav.only()
    site.at("2026-03-03T12:00Z")
    ada.patch(todo, title="Oat milk", due="2026-03-06", remind_before=[60], state="done")
    file.put(DESCRIPTION="Two", **{"X_RECURRING_BASE": None} if drops_what_it_does_not_know else {})
    assert [ada.get(todo)[n] for n in ("title", "notes", "due", "remind_before", "state")] == [
        *("Oat milk", "Two", "2026-03-06", [60], "done")
    ]


@on_sqlite
def test_it_can_change_its_mind_before_it_has_read_again(ada, dav):
    todo = ada.todo("Milk")
    file = dav.only()
    file.tick()
    file.put(STATUS="NEEDS-ACTION")
    assert ada.get(todo)["state"] == "open"
    file.tick()
    ada.patch(todo, state="open")
    file.tick()
    assert ada.get(todo)["state"] == "open"
    dav.only().tick()
    assert ada.get(todo)["state"] == "done"


@on_sqlite
def test_a_to_do_that_it_made_stays_deleted_unless_it_did_the_deleting(site, ada, dav):
    tablet = Dav(ada, re.search(r"rec_[\w-]+", site.visitor(ada).post("/settings/apps").text)[0])
    file = dav.add("SUMMARY:Milk")
    file.delete()
    tablet.put(file.href, vtodo("SUMMARY:Milk"))
    assert states(ada) == []
    dav.add("SUMMARY:Milk")
    assert states(ada) == [("Milk", "open")]


@on_sqlite
def test_a_copy_with_a_new_uid_is_a_new_to_do(ada, dav):
    ada.todo("Milk")
    dav.only().put(f"{dav.inbox}copy.ics", UID="copy")
    assert states(ada) == [("Milk", "open")] * 2


@on_sqlite
def test_what_it_deleted_once_stays_deleted_when_someone_else_deletes_it(ada, dav):
    todo = ada.todo("Milk")
    file = dav.only()
    file.delete()
    ada.post(f"{todo}/restore")
    assert dav.titles() == ["Milk"]
    ada.delete(todo)
    assert file.tick() < 300 and states(ada) == []


@on_sqlite
def test_a_tick_of_a_day_that_a_vacation_dropped_is_kept(site, ada, pills):
    ada.patch("/me", away_until="2026-03-10")
    site.tick("2026-03-03T10:00Z")
    for _ in range(2):
        pills[1].tick()
    assert states(ada) == [("Pills 2026-03-02", "done")]


@on_sqlite
def test_one_that_drops_what_it_does_not_know_can_tick_again(site, ada, dav):
    todo = ada.todo("Milk")
    site.at("2026-03-02T15:00Z")
    for hour in (13, 14):
        ada.patch(todo, state="open")
        dav.only().tick(COMPLETED=instant(f"2026-03-02T{hour}:00Z"), X_RECURRING_BASE=None)
        assert ada.get(todo)["closed_at"].startswith(f"2026-03-02T{hour}:00")


@on_sqlite
def test_a_title_that_overflows_undoes_no_notes(ada, dav):
    todo = ada.todo("Milk", notes="Old")
    file = dav.only()
    ada.patch(todo, notes="New")
    file.put(SUMMARY="x" * 600)
    assert ada.get(todo)["notes"] == "New\n\n" + "x" * 600


DROPPED = {"X_RECURRING_BASE": None}
with_and_without_our_line = pytest.mark.parametrize(
    "line", [{}, DROPPED, DROPPED | {"LAST_MODIFIED": instant("2026-03-03T12:00Z")}]
)


@with_and_without_our_line
@pytest.mark.parametrize("moved", ["its task", "its to-do", "a plain to-do", "one that it made"])
def test_typing_outlasts_a_move_out_of_reach_and_a_tick_does_not(site, ada, moved, line):
    home = Home(ada, bob := site.account("bob"))
    phone = Dav(bob)
    if moved == "a plain to-do":
        ada.todo("Bins", list_id=home.id, checklist=[{"text": "Glass", "done": False}])
    elif moved == "one that it made":
        phone.put(f"{phone.list(home.id)}bins.ics", vtodo("SUMMARY:Bins"))
    else:
        task = home.task("Bins $date", "every tuesday", checklist=["Glass $date"])
    typed, ticked = (phone.only(phone.list(home.id)) for _ in range(2))
    if moved == "its task":
        ada.patch(task, list_id=None, title="Her bins")
        assert ticked.tick(**line) < 300 and states(bob) == []
    site.tick("2026-03-03T12:00Z")
    ada.patch(hers := ada.only_todo(), list_id=None, title="Private")
    ada.patch(hers, title="More private")
    assert ticked.tick(**line) < 300 and states(bob) == []
    for _ in range(2):
        assert typed.put(DESCRIPTION="The blue one", **line) < 300
    assert [each["notes"] for each in bob.todos("all")] == ["The blue one"]
    assert (ada.get(hers)["notes"], ada.get(hers)["state"]) == ("", "open")
    ada.patch(hers, list_id=home.id)
    assert typed.put(DESCRIPTION="The blue one", **line) < 300 and ada.get(hers)["notes"] == ""
    files = {str(n.todo.get("DESCRIPTION", "")): n for n in phone.files(phone.list(home.id))}
    assert files["The blue one"].todo["UID"] != typed.todo["UID"]
    files["The blue one"].tick()
    assert [each["notes"] for each in bob.todos("done")] == ["The blue one"]


@on_sqlite
def test_an_occurrence_that_it_kept_through_a_pause_keeps_its_turn(ada, dav):
    home = Home(ada, names=["Mia", "Leo"])
    task = home.task("Bins", "every tuesday", turns="Mia Leo")
    file = dav.only(dav.list(home.id))
    ada.post(f"{task}/pause")
    file.put(DESCRIPTION="The blue one")
    ada.post(f"{task}/resume")
    assert (home.made(), home.coming(2)) == ("Mia", "Leo Mia")


@on_sqlite
@with_and_without_our_line
def test_typing_outlasts_an_undo_and_a_tick_does_not(site, ada, dav, line):
    visitor = site.visitor(ada)
    added = visitor.post("/add", text="Milk")
    typed, ticked = dav.only(), dav.only()
    visitor.undo(added)
    assert ticked.tick(**line) < 300 and states(ada) == []
    for _ in range(2):
        assert typed.put(SUMMARY="Oat milk", **line) < 300
    assert states(ada) == [("Oat milk", "open")]


@with_and_without_our_line
@pytest.mark.parametrize("has_arrived", [False, True])
def test_a_tick_undoes_nothing_that_was_done_to_its_task(site, ada, dav, line, has_arrived):
    home = Home(ada, bob := site.account("bob"))
    task, file = home.task("Bins", "every tuesday"), dav.only(dav.list(home.id))
    ada.patch(task, list_id=None, title="Private", notes="Mine")
    if has_arrived:
        site.tick("2026-03-03T12:00Z")
    assert file.tick(**line) < 300 and bob.todos("all") == []
    assert [(n["title"], n["notes"]) for n in ada.todos("done")] == [("Private", "Mine")]


@on_sqlite
@with_and_without_our_line
def test_a_note_does_not_reopen_what_was_replaced(site, ada, pills, line):
    for day in (2, 3):
        site.tick(f"2026-03-0{day}T20:00:01Z")
    pills[1].put(DESCRIPTION="Half a dose", **line)
    assert [(n["notes"], n["state"]) for n in ada.todos("all")] == [
        *(("Half a dose", "missed"), ("", "open"))
    ]


@on_sqlite
def test_an_edit_is_of_the_version_that_it_had_then_though_it_has_read_since(site, ada, dav):
    todo, file = ada.todo("Milk"), dav.only()
    site.at("2026-03-04T12:00Z")
    ada.patch(todo, title="Oat milk")
    assert dav.titles() == ["Oat milk"]
    file.put(DESCRIPTION="Two", **DROPPED, LAST_MODIFIED=instant("2026-03-03T12:00Z"))
    assert (ada.get(todo)["title"], ada.get(todo)["notes"]) == ("Oat milk", "Two")


@with_and_without_our_line
def test_an_edit_follows_its_to_do_out_of_a_deleted_list(ada, dav, line):
    work = ada.post("/lists", name="Work")["id"]
    todo, file = ada.todo("Milk", list_id=work), dav.only(dav.list(work))
    ada.delete(f"/lists/{work}")
    assert file.put(DESCRIPTION="Two", **line) == 204
    assert (ada.get(todo)["notes"], ada.get(todo)["list_id"]) == ("Two", None)
    assert dav.only().put(file.href, DESCRIPTION="Three") == 404


@on_sqlite
def test_a_copy_of_its_own_repeating_to_do_starts_no_second_series(site, ada):
    home = Home(ada, bob := site.account("bob"))
    phone, lines = Dav(bob), ("SUMMARY:Bins", "DUE;VALUE=DATE:20260303", "RRULE:FREQ=WEEKLY")
    phone.put(href := f"{phone.list(home.id)}bins.ics", vtodo(*lines))
    ada.patch(f"/tasks/{ada.every('/tasks')[0]['id']}", list_id=None)
    ada.patch(ada.only_todo(), list_id=None)
    for _ in range(2):
        phone.put(href, vtodo(*lines, "DESCRIPTION:The blue one"))
    assert ([n["notes"] for n in bob.todos()], bob.every("/tasks")) == (["The blue one"], [])


def test_what_a_token_was_given_is_forgotten_after_two_years(site, ada, dav):
    ada.todo("Milk"), dav.only()
    for day, left in (("2028-03-01", 1), ("2028-03-05", 0)):
        site.upkeep(f"{day}T12:00Z")
        assert len(site.sql("SELECT uid FROM dav_readings")) == left


@on_sqlite
@pytest.mark.parametrize("stamp", [None, "2026-03-02T13:00Z", "2026-03-04T12:00Z"])
def test_one_that_reads_before_it_sends_undoes_no_move_or_edit(site, ada, dav, stamp):
    home = Home(ada, bob := site.account("bob"))
    task, file = home.task("Gift", "every friday"), dav.only(dav.list(home.id))
    site.at("2026-03-03T12:00Z")
    ada.patch(task, list_id=None, title="Gift for Bob")
    site.at("2026-03-05T12:00Z")
    assert dav.titles() == ["Gift for Bob"]
    assert file.tick(**DROPPED, **{"LAST_MODIFIED": instant(stamp)} if stamp else {}) < 300
    assert (ada.titles("done"), bob.todos("all")) == (["Gift for Bob"], [])


@on_sqlite
def test_a_phone_with_a_slow_clock_can_untick(site, ada, dav):
    todo = ada.todo("Milk")
    dav.only()
    site.at("2026-03-02T13:00Z")
    ada.patch(todo, state="done")
    unticked = {"STATUS": "NEEDS-ACTION", "COMPLETED": None, "PERCENT_COMPLETE": None}
    dav.only().put(**unticked, **DROPPED, LAST_MODIFIED=instant("2026-03-02T12:58Z"))
    assert ada.get(todo)["state"] == "open"


@on_sqlite
@pytest.mark.parametrize("line", [{}, DROPPED])
def test_to_move_it_and_put_it_back_before_reading_deletes_nothing(ada, dav, line):
    todo, work = ada.todo("Milk"), ada.post("/lists", name="Work")["id"]
    file, there = dav.only(), f"{dav.list(work)}milk.ics"
    assert dav.send("MOVE", file.href, headers={"Destination": there}).status_code == 201
    assert file.put(**line) == 201
    dav.send("DELETE", there)
    assert (ada.titles(), ada.get(todo)["list_id"]) == (["Milk"], None)


@on_sqlite
def test_a_file_sent_back_as_it_was_undoes_no_edit_that_was_read_just_after(site, ada, dav):
    todo, file = ada.todo("Milk"), dav.only()
    site.at("2026-03-02T13:00Z")
    ada.patch(todo, title="Oat milk")
    assert dav.titles() == ["Oat milk"]
    file.put(**DROPPED, LAST_MODIFIED=instant("2026-03-02T12:58Z"))
    assert ada.titles() == ["Oat milk"]


@on_sqlite
def test_both_ticks_of_a_day_are_kept(site, ada, dav):
    site.at("2026-03-03T06:00Z")
    ada.task("Pill $time", "every day at 8am and 8pm")
    doses = dav.files()
    site.tick("2026-03-05T12:00Z")
    for dose in doses:
        dose.tick()
    done = [title for title, state in states(ada) if state == "done"]
    assert sorted(done) == ["Pill 08:00", "Pill 20:00"]
