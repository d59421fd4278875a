import pytest

from tests.support.site import instant


@pytest.fixture
def ada(site):
    site.at("2026-07-06T06:00-04:00")
    return site.account(zone="America/New_York")


def test_flying_west_does_not_repeat_the_day(site, ada):
    task = ada.task("$date", "0 8 * * *")
    site.tick("2026-07-06T08:00-04:00")
    ada.patch("/me", zone="Pacific/Honolulu")
    assert ada.next_run(task) == instant("2026-07-07T08:00-10:00")
    ada.post(f"{task}/pause")
    ada.post(f"{task}/resume")
    assert ada.next_run(task) == instant("2026-07-07T08:00-10:00")


def test_flying_east_adds_the_passed_occurrence_whatever_missed_says(site, ada):
    task = ada.task("$date $time", "0 8 * * *", missed="skip")
    ada.patch("/me", zone="Asia/Tokyo")
    assert ada.titles() == ["2026-07-06 08:00"]
    assert ada.next_run(task) == instant("2026-07-07T08:00+09:00")


def test_an_occurrence_that_lands_on_a_handled_instant_is_not_lost(site, ada):
    ada.task("$date $time", "0 8,20 * * *")
    site.tick("2026-07-06T08:00-04:00")
    site.at("2026-07-06T09:00-04:00")
    ada.patch("/me", zone="Asia/Singapore")
    assert ada.titles() == ["2026-07-06 08:00", "2026-07-06 20:00"]


def test_a_pinned_task_stays_but_is_filled_in_the_accounts_zone(site, ada):
    task = ada.task("$date $time", "0 20 * * *", zone="America/New_York")
    ada.patch("/me", zone="Asia/Tokyo")
    assert ada.next_run(task) == instant("2026-07-06T20:00-04:00")
    site.tick("2026-07-06T20:00-04:00")
    assert ada.titles() == ["2026-07-07 09:00"]


def test_pinning_keeps_the_pending_local_time(ada):
    task = ada.task(schedule="0 20 * * *")
    ada.patch(task, zone="UTC")
    assert ada.next_run(task) == instant("2026-07-06T20:00Z")


def test_two_browsers_do_not_fight(site, ada):
    desktop = site.visitor(ada, zone="America/New_York")
    phone = site.visitor(ada, zone="America/New_York")
    phone.post("/settings/zone/report", zone="Europe/Lisbon")
    desktop.post("/settings/zone/report", zone="America/New_York")
    assert ada.get("/me")["zone"] == "Europe/Lisbon"


def test_signing_in_moves_the_zone_and_offers_undo(site, ada):
    phone = site.visitor(ada, zone="Asia/Calcutta")
    assert "Your time zone is now Kolkata time" in phone.read("/")
    assert "It was New York time." in phone.read("/")
    phone.post("/settings/zone/undo")
    phone.post("/settings/zone/report", zone="Asia/Calcutta")
    assert ada.get("/me")["zone"] == "America/New_York"
    assert "Your time zone is now" not in phone.read("/")


@pytest.mark.parametrize(("fixed", "reported"), [(True, "Asia/Tokyo"), (False, "Etc/Unknown")])
def test_a_fixed_zone_or_an_unknown_report_changes_nothing(site, ada, fixed, reported):
    ada.patch("/me", zone_fixed=fixed)
    site.visitor(ada, zone=reported)
    assert ada.get("/me")["zone"] == "America/New_York"


def test_a_new_schedule_after_flying_west_loses_nothing(site, ada):
    task = ada.task(schedule="every day at 9am")
    site.tick("2026-07-06T09:00-04:00")
    ada.patch("/me", zone="Pacific/Honolulu")
    ada.patch(task, schedule="today at 8am")
    assert ada.next_run(task) == instant("2026-07-06T08:00-10:00")


def test_a_skip_survives_travel_and_a_pause(ada):
    task = ada.task(schedule="every friday at 9am")
    ada.post(f"{task}/skip")
    ada.patch("/me", zone="Europe/Berlin")
    ada.post(f"{task}/pause"), ada.post(f"{task}/resume")
    assert ada.next_run(task) == instant("2026-07-17T09:00+02:00")


def test_a_paused_one_time_todo_survives_flying_east(ada):
    task = ada.task("$date", "today at 6pm")
    ada.post(f"{task}/pause")
    ada.patch("/me", zone="Asia/Tokyo")
    ada.post(f"{task}/resume")
    assert ada.titles() == ["2026-07-06"]


def test_a_pinned_whole_day_is_due_on_its_own_day(site, ada):
    ada.task(schedule="every 8th", zone="UTC")
    site.tick("2026-07-08T00:00Z")
    assert ada.todos()[0]["due"] == "2026-07-08"


@pytest.mark.parametrize(
    "action", [{"type": "monitor"}, {"type": "http", "url": "http://127.0.0.1:9"}]
)
def test_correcting_a_new_automations_zone_acts_on_no_time_before_it_was_made(site, ada, action):
    site.tick()
    task = ada.task("Backup", "0 9 * * *", action=action)
    ada.patch(task, zone="UTC")
    assert ada.next_run(task) == instant("2026-07-07T09:00Z")
