"""A change of country, for an account in New York."""

import pytest

from tests.support.fixtures import on_sqlite
from tests.support.site import instant


@pytest.fixture
def ada(site):
    return site.account(zone="America/New_York")


@pytest.mark.parametrize("end", ["for 3 times", "until 2026-05-31"])
def test_another_countrys_workdays_do_not_revive_a_finished_task(site, ada, end):
    site.at("2026-03-02T12:00Z")
    task = ada.task("Payroll", f"every last workday {end}", essential=True)
    site.tick("2026-05-29T12:00Z")
    ada.patch("/me", holidays="IL")
    site.tick("2026-06-01T12:00Z")
    assert (len(ada.todos()), ada.get(task)["state"]) == (3, "finished")


def test_a_holiday_moves_the_first_occurrence_of_an_interval(site, ada):
    site.at("2027-05-10T12:00Z")
    task = ada.task("Payroll", "every 2 months on the last workday")
    ada.patch("/me", holidays="US")
    assert ada.next_run(task) == instant("2027-05-28T00:00-04:00")


PAYROLL = "every 2 months on the last workday"


def starting_on_its_first_day(site, account, ending=""):
    site.at("2027-05-10T12:00Z")
    task = account.task("$date", f"{PAYROLL} starting 2027-05-31{ending}", essential=True)
    assert "starting 2027-05-31" in account.get(task)["schedule"]
    return task


@pytest.mark.parametrize(
    ("before", "added"),
    [
        ("nothing", ["2027-05-28", "2027-07-30"]),
        ("skipped", ["2027-07-30"]),
        ("arrived", ["2027-05-31", "2027-07-30"]),
        ("paused", ["2027-05-28", "2027-07-30"]),
    ],
)
def test_a_holiday_moves_a_first_day_to_before_its_start(site, ada, before, added):
    task = starting_on_its_first_day(site, ada, " for 2 times")
    if before == "arrived":
        site.tick("2027-06-01T12:00Z")
    elif before != "nothing":
        ada.post(f"{task}/{'skip' if before == 'skipped' else 'pause'}")
    for country in ("US", None, "US"):
        ada.patch("/me", holidays=country)
    ada.send("POST", f"{task}/resume")
    for month in range(6, 13):
        site.tick(f"2027-{month:02}-01T13:00Z")
    assert sorted(ada.titles()) == added


def test_undo_of_new_holidays_gives_a_first_day_back(site, ada):
    task, visitor = starting_on_its_first_day(site, ada), site.visitor(ada)
    saved = visitor.post("/settings/dates", zone="America/New_York", holidays="US")
    assert ada.next_run(task) == instant("2027-05-28T00:00-04:00")
    visitor.undo(saved)
    assert ada.next_run(task) == instant("2027-05-31T00:00-04:00")


@pytest.mark.parametrize("kind", ["json", "csv", "ics"])
def test_an_importers_holidays_move_a_first_day_to_before_its_start(site, ada, kind):
    starting_on_its_first_day(site, ada)
    bob = site.account("bob")
    bob.patch("/me", holidays="US"), bob.todo("Milk")
    bob.imports(ada.export(kind))
    site.tick("2027-06-01T12:00Z")
    assert sorted(bob.titles()) == ["2027-05-28", "Milk"]


def test_its_own_words_keep_the_phase_of_one_that_starts_on_its_first_day(site, ada):
    task = starting_on_its_first_day(site, ada)
    site.tick("2027-06-10T12:00Z")
    ada.patch(task, schedule=PAYROLL)
    assert ada.next_run(task) == instant("2027-07-30T00:00-04:00")


@on_sqlite
@pytest.mark.parametrize("is_undone", [False, True])
@pytest.mark.parametrize(
    ("schedule", "as_it_was", "in_the_us"),
    [
        ("every first workday starting 2027-07-02 for 2 times", "08-02 09-01", "08-02 09-01"),
        ("every last workday starting 2027-05-31 for 2 times", "05-31 06-30", "05-28 06-30"),
        ("every 3rd workday starting 2027-07-06 for 2 times", "08-04 09-03", "08-04 09-03"),
        ("every 3rd workday starting 2027-06-01 until 2027-07-05", "06-03 07-05", "06-03 07-06"),
        (
            "2 workdays before every 2 months on the last workday starting 2027-05-27 for 2 times",
            *("05-27 07-28", "05-26 07-28"),
        ),
        (
            "every last workday at 9am and 5pm starting 2027-05-31 at 5pm for 2 times",
            *("05-31 06-30", "05-28 06-30"),
        ),
    ],
)
def test_a_series_keeps_its_ends(site, ada, schedule, as_it_was, in_the_us, is_undone):
    site.at("2027-05-10T12:00Z")
    ada.task("$date", schedule, essential=True, missed="all")
    visitor = site.visitor(ada)
    saved = visitor.post("/settings/dates", zone="America/New_York", holidays="US")
    if is_undone:
        visitor.undo(saved)
    site.tick("2027-10-01T12:00Z")
    days = " ".join(sorted(each[5:] for each in ada.titles()))
    assert days == (as_it_was if is_undone else in_the_us)


@on_sqlite
@pytest.mark.parametrize("early", [{"days_early": 1}, {"remind_before": [1440]}])
def test_one_that_was_taken_shows_as_early_before_its_new_day(site, ada, early):
    site.at("2027-05-10T12:00Z")
    task = ada.task("Payroll", "every last workday", **early)
    todo = f"/todos/{ada.post(f'{task}/take', scheduled_for=ada.get(task)['next_run_at'])['id']}"
    for country, dates in (
        ("US", ("2027-05-28", "2027-05-27")),
        (None, ("2027-05-31", "2027-05-30")),
    ):
        ada.patch("/me", holidays=country)
        assert (ada.get(todo)["due"], ada.get(todo)["shows_on"]) == dates


@on_sqlite
def test_undo_keeps_no_day_that_the_holidays_had_brought_inside_its_end(site, ada):
    site.at("2027-04-10T12:00Z")
    ada.task("$date", "every last workday until 2027-05-30", essential=True)
    visitor = site.visitor(ada)
    visitor.undo(visitor.post("/settings/dates", zone="America/New_York", holidays="US"))
    site.tick("2027-06-02T12:00Z")
    assert ada.titles() == ["2027-04-30"]
