"""A new release of the holidays package, in which 17 July 2026 is a holiday, or no longer is.

Without it the 15th workday of that month is Tuesday the 21st, and with it Wednesday the 22nd.
"""

from datetime import date

import holidays
import pytest

from recurring.schedule.public_holidays import days_off
from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home
from tests.support.site import instant

ADDED = date(2026, 7, 17)


@pytest.fixture
def install(site, monkeypatch):
    """Restarts the site on a release of the package."""
    real = holidays.country_holidays

    def install(has_it):
        def country_holidays(*args, **options):
            found = real(*args, **options)
            if has_it and options.get("years") == ADDED.year:
                found[ADDED] = "A new holiday"
            return found

        monkeypatch.setattr(holidays, "country_holidays", country_holidays)
        days_off.cache_clear()
        site.configure()

    yield install
    days_off.cache_clear()


@pytest.fixture
def ada(site):
    site.at("2026-07-10T12:00Z")
    return site.account()


def live_through_july(site, ada, first=11):
    for day in range(first, 32):
        site.run(f"2026-07-{day}T09:00:05Z")
    return sorted(int(title[-2:]) for title in ada.titles())


def payroll(ada, schedule="every 15th workday at 9am"):
    ada.patch("/me", holidays="DE")
    return ada.task("$date", schedule, essential=True)


@pytest.mark.parametrize(("has_it", "day"), [(True, 22), (False, 21)])
@pytest.mark.parametrize("was_kept", [True, False], ids=["days kept", "stored by 0.2.0"])
def test_what_is_to_come_moves_and_comes_once(site, ada, install, receiver, has_it, day, was_kept):
    install(not has_it)
    task = payroll(ada)
    ada.automation(f"{receiver.url}/ok", "every 15th workday at 9am")
    site.tick()
    if not was_kept:
        site.sql("UPDATE users SET known_days_off = NULL")
    install(has_it)
    site.tick()
    assert ada.next_run(task) == instant(f"2026-07-{day}T09:00Z")
    assert (live_through_july(site, ada), len(receiver.calls)) == ([day], 1)


@on_sqlite
@pytest.mark.parametrize(("has_it", "days"), [(True, [22, 23]), (False, [21, 22])])
def test_each_of_two_days_in_a_row_moves_to_its_own(site, ada, install, has_it, days):
    install(not has_it)
    payroll(ada, "every 15th workday and 16th workday at 9am")
    install(has_it)
    assert live_through_july(site, ada) == days


@on_sqlite
def test_one_that_has_come_does_not_come_again_even_after_a_resume(site, ada, install):
    install(False)
    task = payroll(ada)
    site.tick("2026-07-21T09:00:05Z")
    install(True)
    site.tick("2026-07-21T15:00Z")
    ada.post(f"{task}/pause"), ada.post(f"{task}/resume")
    assert live_through_july(site, ada, first=22) == [21]
    assert "before new holidays moved it" in ada.get(f"{task}/why?day=2026-07-22")["answer"]


@on_sqlite
def test_a_skip_moves_with_its_day(site, ada, install):
    install(False)
    ada.post(f"{payroll(ada)}/skip")
    install(True)
    assert live_through_july(site, ada) == []


@on_sqlite
def test_until_a_tick_has_moved_them_tasks_keep_to_the_old_days(site, ada, install):
    install(False)
    payroll(ada)
    install(True)
    for day in (21, 22):
        site.at(f"2026-07-{day}T12:00Z")
        assert ada.titles() == ["2026-07-21"]


@on_sqlite
def test_a_backlog_outlasts_the_upgrade(site, ada, install):
    install(False)
    ada.patch(payroll(ada, "every workday at 9am"), missed="all")
    install(True)
    site.tick("2026-07-20T12:00Z")
    assert sorted(int(title[-2:]) for title in ada.titles()) == [13, 14, 15, 16, 20]


@on_sqlite
def test_a_taken_one_follows_the_turn_that_a_new_holiday_frees(site, ada, install):
    install(False)
    home = Home(ada, site.account("bob"))
    ada.patch(home.url, holidays="DE")
    task = home.task(schedule="every workday at 9am", turns="ada bob")
    ada.post(f"{task}/take", scheduled_for="2026-07-20T09:00Z")
    assert home.made() == "bob"
    install(True)
    site.tick()
    assert home.made() == "ada"
