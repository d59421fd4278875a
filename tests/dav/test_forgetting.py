"""What is stored for a client is forgotten once the client has no more use for it."""

from datetime import timedelta

from recurring import clock
from tests.support.dav import vtodo
from tests.support.dav_apps import alarm, in_tasks_org
from tests.support.fixtures import on_sqlite

NO_BASE = {"X_RECURRING_BASE": None}


def sync_weekly(site, dav, weeks):
    for _ in range(weeks):
        site.upkeep(clock.now() + timedelta(days=7))
        dav.sync()


def readings(site):
    return {uid for (uid,) in site.sql("SELECT uid FROM dav_readings")}


def test_a_file_is_forgotten_in_the_third_week_of_syncs_after_it_left(site, ada, dav):
    ada.todo("Open"), ada.task("Tax", "every 31 january"), ada.todo("Done", due="2026-03-02T18:00")
    chosen = alarm(";RELATED=END:-PT5M", "DESCRIPTION:Mine")
    dav.add("SUMMARY:Own", "DUE:20260302T180000Z", *chosen).tick(LOCATION="Shed")
    files = {str(each["SUMMARY"]): each for each in dav.files()}
    in_tasks_org(files["Done"]).tick()
    with_alarms = "SELECT uid FROM dav_resources WHERE CAST(alarms AS TEXT) != '{}'"
    assert len(site.sql(with_alarms)) == 2
    # They are listed for 30 days.
    sync_weekly(site, dav, 6)
    assert len(readings(site)) == 4
    sync_weekly(site, dav, 1)
    assert readings(site) == {str(files[title]["UID"]) for title in ("Open", "Tax")}
    assert site.sql("SELECT CAST(sent AS TEXT) FROM dav_resources") == [("{}",), ("{}",)]
    assert site.sql(with_alarms) == [("new@phone",)]
    [own] = [each["id"] for each in ada.todos("done") if each["title"] == "Own"]
    ada.patch(f"/todos/{own}", state="open")
    again = dav.get(files["Own"].href)
    assert again["LOCATION"] == "Shed" and "DESCRIPTION:Mine" in again.text


@on_sqlite
def test_a_phone_that_was_off_for_a_year_and_lists_first_still_undoes_nothing(site, ada, dav):
    todo, file = ada.todo("Milk"), dav.only()
    ada.patch(todo, title="Oat milk", state="done")
    sync_weekly(site, dav, 5)
    site.upkeep(clock.now() + timedelta(days=365))
    for _ in range(4):
        assert dav.files() == []
    site.upkeep(clock.now() + timedelta(hours=1))
    file.put(DESCRIPTION="Two", **NO_BASE)
    assert [ada.get(todo)[n] for n in ("title", "state", "notes")] == ["Oat milk", "done", "Two"]


@on_sqlite
def test_a_file_that_is_fetched_again_starts_its_weeks_afresh(site, ada, dav):
    task, file = ada.task("Tax", "every 31 january"), dav.only()
    ada.post(f"{task}/pause")
    sync_weekly(site, dav, 2)
    ada.post(f"{task}/resume")
    assert dav.get(file.href).etag == file.etag
    ada.post(f"{task}/pause")
    sync_weekly(site, dav, 2)
    assert readings(site) == {str(file["UID"])}


@on_sqlite
def test_that_it_has_fetched_its_own_repeat_is_not_forgotten(site, ada, dav):
    dav.add("SUMMARY:Fern", "DUE;VALUE=DATE:20260302", "RRULE:FREQ=YEARLY")
    ada.patch(ada.only_todo(), state="done")
    sync_weekly(site, dav, 8)
    # From a client that still showed the first one's rule, this would be its next instance.
    again = vtodo("SUMMARY:Fern", "DUE;VALUE=DATE:20270302", "RRULE:FREQ=YEARLY", uid="again")
    dav.put(f"{dav.inbox}again.ics", again)
    assert len(ada.every("/tasks")) == 2


def test_what_hides_a_to_do_goes_once_nothing_would_list_it(site, ada, dav):
    ada.patch(ada.todo("Cleared"), state="done"), ada.todo("Half moved")
    files = {str(each["SUMMARY"]): each for each in dav.files()}
    for each in files.values():
        each.delete()
    for days, left in ((30, 2), (3, 1)):
        site.upkeep(clock.now() + timedelta(days=days))
        assert len(site.sql("SELECT id FROM dav_hidden")) == left and dav.files() == []
    files["Half moved"].put()
    assert dav.titles() == ["Half moved"]
