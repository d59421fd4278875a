from datetime import date, datetime

import icalendar
import pytest
import recurring_ical_events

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
    monkeypatch.setattr("recurring.transfer.formats.feed.EVENT_LIMIT", 30)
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


def test_replacing_it_is_warned_of(ada, visitor):
    ada.post("/feed")
    assert "stops the old one" in visitor.read("/settings")
