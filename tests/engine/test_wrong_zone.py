"""The diagnosis of a job that runs in another time zone than its monitor."""

from datetime import timedelta

import pytest

from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.listening import Listener
from tests.support.monitors import Monitor
from tests.support.site import instant

CAUSE = "its machine is probably in another time zone"


def watch(site, ada, schedule="0 3 * * *", zone="Europe/Berlin", grace=1200):
    monitor = Monitor(site, ada, schedule, grace)
    ada.patch(monitor.task, zone=zone)
    return monitor


def pings(monitor, first, count=2, hours=24):
    for each in range(count):
        at = instant(f"2026-{first}Z") + each * timedelta(hours=hours)
        monitor.ping(at.isoformat())


def fix(visitor, monitor, offset):
    return visitor.post(f"{monitor.task}/follow_pings", offset=offset)


def test_it_is_diagnosed_mended_and_undone(site, ada, visitor):
    monitor = watch(site, ada)
    pings(monitor, "03-03T03:04", count=1)
    assert ada.titles() == []
    pings(monitor, "03-04T03:07", count=1)
    assert ada.titles() == [f"“Backup” pings 1 hour late: {CAUSE}"]
    assert "Switch it to UTC" in visitor.read("/")
    assert "Switch it to UTC" in visitor.read(monitor.task)
    task = ada.get(monitor.task)
    assert (task["ping_offset"], task["ping_zone"]) == (60, "UTC")

    mended = fix(visitor, monitor, 60)
    assert (ada.titles(), ada.get(monitor.task)["health"]) == ([], "ok")
    assert "Nothing was changed" in text_of(fix(visitor, monitor, 60))
    visitor.undo(mended)
    assert ada.get(monitor.task)["zone"] == "Europe/Berlin" and CAUSE in ada.titles()[0]
    assert "Nothing was changed" in text_of(fix(visitor, monitor, 120))

    fix(visitor, monitor, 60)
    pings(monitor, "03-05T03:05")
    assert monitor.log[-2:] == [("03-05T03:00", "succeeded"), ("03-06T03:00", "succeeded")]


@on_sqlite
@pytest.mark.parametrize(
    ("schedule", "zone", "first", "count", "hours", "said", "button"),
    [
        ("0 3 * * *", "America/New_York", "03-03T03:01", 3, 24, "5 hours early", "to UTC"),
        ("0 9 * * *", "UTC", "03-03T03:31", 3, 24, "5.5 hours early", "to Kolkata time"),
        ("0 9 * * *", "UTC", "03-03T11:30", 2, 24, "2.5 hours late", "2.5 hours later"),
        # Los Angeles fits the first ping, but changed its clocks before the second.
        ("0 3 * * 3", "UTC", "03-04T11:00", 2, 168, "8 hours late", "8 hours later"),
        ("at 3am every day in Asia/Tokyo time", "UTC", "03-03T03:00", 2, 24, "9 hours late", "UTC"),
        # Five hours late would fit as well, but UTC is the likelier.
        ("0 0,12 * * *", "America/Phoenix", "03-02T12:01", 5, 12, "7 hours early", "to UTC"),
        ("0 * * * *", "UTC", "03-02T13:30", 2, 1, "30 minutes late", "30 minutes later"),
        # Most of these pings count, for the wrong occurrences.
        ("0 9-17 * * *", "Europe/Helsinki", "03-03T09:00", 9, 1, "2 hours late", "to UTC"),
    ],
)
def test_the_offset_and_its_fix(
    site, ada, visitor, schedule, zone, first, count, hours, said, button
):
    monitor = watch(site, ada, schedule, zone)
    pings(monitor, first, count, hours)
    assert ada.titles() == [f"“Backup” pings {said}: {CAUSE}"]
    assert button in text_of(visitor.get("/"))
    fix(visitor, monitor, ada.get(monitor.task)["ping_offset"])
    assert ada.titles() == []
    later = instant(f"2026-{first}Z") + timedelta(hours=24 if count == 9 else count * hours)
    monitor.ping(later.isoformat())
    assert (later.strftime("%m-%dT%H:%M")[:-1] + "0", "succeeded") in monitor.log


def test_across_a_clock_change(site, ada):
    site.at("2026-03-27T12:00Z")
    pings(watch(site, ada, "0 5 * * *"), "03-28T05:01")
    assert ada.titles() == [f"“Backup” pings 2 hours late: {CAUSE}"]


@on_sqlite
@pytest.mark.parametrize(
    "times",
    [
        ("03T04:17", "04T04:17"),
        ("03T04:00", "04T06:00"),
        ("03T04:00", "05T04:00"),
        ("03T04:00", "04T02:00", "04T04:00"),
    ],
)
def test_other_pings_show_nothing(site, ada, times):
    monitor = watch(site, ada)
    for each in times:
        monitor.ping(f"2026-03-{each}Z")
    assert ada.titles() == []


def test_a_slow_job_that_starts_on_time_is_in_the_right_zone(site, ada):
    monitor = watch(site, ada)
    for day in (3, 4):
        monitor.ping(f"2026-03-0{day}T02:00Z", "/start")
        monitor.ping(f"2026-03-0{day}T03:00Z")
    assert ada.titles() == []


def test_it_is_told_once_and_again_when_the_job_really_stops(site, ada, receiver):
    monitor = watch(site, ada)
    pings(monitor, "03-03T03:00")
    Listener(ada, receiver)
    for day in (5, 6, 7):
        site.tick(f"2026-03-0{day}T02:30Z")
        assert CAUSE in ada.titles()[0]
        if day < 7:
            monitor.ping(f"2026-03-0{day}T03:00Z")
    assert site.sql("SELECT count(*) FROM deliveries") == [(0,)]
    site.tick("2026-03-08T02:30Z")
    assert "has not reported in" in ada.titles()[0] and "2 times" in ada.titles()[0]
    assert site.sql("SELECT count(*) FROM deliveries") == [(1,)]


def test_a_ping_by_hand_does_not_end_it(site, ada):
    monitor = watch(site, ada)
    pings(monitor, "03-03T03:00")
    monitor.ping("2026-03-04T09:17Z")
    assert CAUSE in ada.titles()[0]


def test_the_tick_diagnoses_any_number_with_the_same_statements(site, ada):
    def statements(count, first_day):
        monitors = [watch(site, ada, zone="America/Lima") for _ in range(count)]
        for day in (first_day, first_day + 1):
            for each in monitors:
                each.ping(f"2026-03-0{day}T03:00Z")
        site.tick(f"2026-03-0{first_day + 1}T08:19Z")
        with site.statements() as seen:
            site.tick(f"2026-03-0{first_day + 1}T08:20:05Z")
        assert [CAUSE in title for title in ada.titles()] == [True] * count
        for each in monitors:
            ada.delete(each.task)
        return len(seen)

    assert statements(1, first_day=3) == statements(3, first_day=5)


def test_mending_the_machine_ends_it(site, ada):
    monitor = watch(site, ada)
    pings(monitor, "03-03T03:00")
    monitor.ping("2026-03-05T02:00Z")
    assert (ada.titles(), ada.get(monitor.task)["ping_offset"]) == ([], None)


def test_a_fix_while_it_waits_for_a_ping_that_came_early_raises_no_alarm(site, ada, visitor):
    monitor = watch(site, ada, zone="America/New_York")
    pings(monitor, "03-03T03:00", count=3)
    site.at("2026-03-05T08:10Z")
    fix(visitor, monitor, -300)
    site.tick("2026-03-05T09:00Z")
    assert ada.titles() == []


def test_a_fix_that_would_change_its_days_is_left_to_the_form(site, ada, visitor):
    pings(watch(site, ada, "0 23 * * 2", "UTC"), "03-04T00:30", hours=168)
    assert "1.5 hours late" in ada.titles()[0] and "Change its times" in visitor.read("/")


@on_sqlite
@pytest.mark.parametrize(
    ("at", "offset", "zone"), [("03:00", 60, "UTC"), ("08:00", 360, "America/New_York")]
)
def test_late_pings_are_not_taken_for_the_next_days_early_ones(site, ada, at, offset, zone):
    site.at("2026-03-02T02:30Z")
    monitor = watch(site, ada)
    pings(monitor, f"03-02T{at}")
    site.tick("2026-03-04T02:21Z")
    assert ada.get(monitor.task)["ping_offset"] is None
    pings(monitor, f"03-04T{at}", count=1)
    task = ada.get(monitor.task)
    assert (task["ping_offset"], task["ping_zone"]) == (offset, zone)
