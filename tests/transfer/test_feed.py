from collections import Counter, deque
from datetime import date, datetime

import icalendar
import pytest
import recurring_ical_events

from recurring.forecast import forecast
from recurring.transfer.exporting import feed_cache
from tests.support.site import instant


def events(site, url):
    calendar = icalendar.Calendar.from_ical(site.app.test_client().get(url).data)
    found = recurring_ical_events.of(calendar).between((2026, 1, 1), (2028, 1, 1))
    return sorted(found, key=lambda event: str(event.start))


@pytest.mark.parametrize(
    "schedule",
    [
        "every sunday at 2:30am",
        "every sunday at 1:30am",
        "*/30 1 1 11 *",
        "every 100 hours",
        "every last workday at 9am",
        "every other week from friday to monday at 9am",
        "every tuesday in odd weeks at 9am",
    ],
)
def test_another_library_reads_the_previews_instants(site, schedule):
    ada = site.account(zone="America/New_York")
    ada.task(schedule=schedule)
    read = [event.start for event in events(site, ada.post("/feed")["url"])]
    assert len(read) >= 4 and isinstance(read[0], datetime)
    assert read == [
        instant(when) for when in ada.post("/preview", schedule=schedule, count=len(read))["times"]
    ]


def test_an_occurrence_keeps_its_uid_as_it_becomes_a_todo(site, ada):
    ada.task("Rent $month", "every 3rd for 2 times")
    ada.todo("Undated"), ada.todo("Call,\tback; soon", due="2026-03-20")
    url = ada.post("/feed")["url"]
    listed = lambda: [(each.uid, each.start, each["SUMMARY"]) for each in events(site, url)]  # noqa: E731
    before = listed()
    site.tick("2026-03-03T09:00Z")
    assert listed() == before
    assert [each[1:] for each in before] == [
        (date(2026, 3, 3), "Rent March"),
        (date(2026, 3, 20), "Call,\tback; soon"),
        (date(2026, 4, 3), "Rent April"),
    ]


def test_it_wakes_no_inactive_account(site, ada):
    ada.task()
    url = ada.post("/feed")["url"]
    site.at("2026-03-20T12:00Z")
    assert events(site, url) and site.sql("SELECT id FROM todos") == []


def test_it_can_be_replaced_and_revoked(site, ada):
    old, new = (ada.post("/feed")["url"] for _ in range(2))
    status = lambda url: site.app.test_client().get(url).status_code  # noqa: E731
    assert (status(old), status(new)) == (404, 200)
    ada.delete("/feed")
    assert status(new) == 404


@pytest.mark.parametrize("missed", ["auto", "latest"])
@pytest.mark.parametrize("schedule", ["every 15th", "every 15th at 9am"])
def test_an_inactive_accounts_rent_shows_on_its_day(site, ada, schedule, missed):
    ada.task("Rent", schedule, missed=missed)
    url = ada.post("/feed")["url"]
    site.tick("2026-03-15T12:00Z")
    assert f"{events(site, url)[0].start:%F}" == "2026-03-15"


def test_chores_give_way_to_rare_things(site, ada, monkeypatch):
    monkeypatch.setattr("recurring.transfer.exporting.feed.EVENT_LIMIT", 30)
    ada.task("Dishes"), ada.task("Rent", "every 15th"), ada.task("Tax", "every dec 20")
    titles = [str(each["SUMMARY"]) for each in events(site, ada.post("/feed")["url"])]
    assert [titles.count(each) for each in ("Dishes", "Rent", "Tax")] == [17, 12, 1]


def test_an_unchanged_feed_is_answered_with_304(site, ada):
    task, todo = ada.task("Rent", "every 15th"), ada.todo(due="2026-03-20")
    url, get = ada.post("/feed")["url"], site.app.test_client().get
    for change in (
        lambda: ada.patch(task, title="Lease"),
        lambda: ada.post(f"{task}/skip"),
        lambda: ada.patch(todo, notes="Oat"),
        lambda: ada.patch("/me", zone="Asia/Tokyo"),
        lambda: site.at("2026-03-04T12:00Z"),
    ):
        known = {"If-None-Match": get(url).headers["ETag"]}
        assert get(url, headers=known).status_code == 304
        change()
        assert get(url, headers=known).status_code == 200


@pytest.fixture
def planned(monkeypatch):
    """The schedules that have been worked out."""
    schedules, plan = set(), forecast.plan
    monkeypatch.setattr(feed_cache, "_accounts", feed_cache._Accounts())
    monkeypatch.setattr("recurring.transfer.exporting.feed._latest", deque(maxlen=0))
    monkeypatch.setattr(
        forecast, "plan", lambda due, now: schedules.add(due.schedule) or plan(due, now)
    )
    return schedules


def test_a_change_works_out_only_its_own_task(site, ada, planned):
    rent, _ = ada.task("Rent", "every 15th"), ada.task("Tax", "every dec 20")
    url = ada.post("/feed")["url"]
    events(site, url)
    schedule = ada.patch(rent, title="Lease")["schedule"]
    planned.clear()
    assert Counter(str(each["SUMMARY"]) for each in events(site, url)) == {"Lease": 12, "Tax": 1}
    assert planned == {schedule}


def test_what_is_remembered_never_shows(site, ada, planned, monkeypatch):
    monkeypatch.setattr("recurring.transfer.exporting.feed.EVENT_LIMIT", 40)
    rent, bins = ada.task("Rent $date", "every 15th"), ada.task("Bins", "every workday at 7am")
    url = ada.post("/feed")["url"]
    for change in (
        lambda: ada.patch(rent, notes="By transfer"),
        lambda: ada.post(f"{rent}/skip"),
        lambda: ada.patch("/me", date_format="dmy_dots"),
        lambda: ada.patch("/me", holidays="DE"),
        lambda: ada.patch("/me", zone="Asia/Tokyo"),
        lambda: ada.patch("/me", away_from="2026-03-09", away_until="2026-03-13"),
        lambda: site.tick("2026-03-05T12:00Z"),
        lambda: ada.delete(rent),
        lambda: ada.patch(bins, if_open="wait"),
    ):
        site.app.test_client().get(url)
        change()
        remembered = site.app.test_client().get(url).text
        monkeypatch.setattr(feed_cache, "_accounts", feed_cache._Accounts())
        assert remembered == site.app.test_client().get(url).text


def test_the_account_fetched_longest_ago_is_forgotten(site, ada, planned, monkeypatch):
    monkeypatch.setattr(feed_cache, "MEMORY_LIMIT", 10_000)
    accounts = (ada, site.account("bob"))
    for each in accounts:
        each.task("Rent", "every 15th")
    first, second = (each.post("/feed")["url"] for each in accounts)
    for url, is_worked_out in ((first, True), (second, True), (second, False), (first, True)):
        planned.clear()
        assert len(events(site, url)) == 12 and bool(planned) == is_worked_out


def test_replacing_it_is_warned_of(ada, visitor):
    ada.post("/feed")
    assert "stops the old link" in visitor.read("/settings/apps")
