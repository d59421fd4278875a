import pytest

from tests.support.site import instant


@pytest.fixture
def away(ada):
    """From Thursday 5 March through Monday 16 March."""
    ada.patch("/me", away_from="2026-03-05", away_until="2026-03-16")


@pytest.mark.parametrize("ticking", [True, False], ids=["clock up", "clock down"])
@pytest.mark.parametrize(
    ("schedule", "missed", "days"),
    [
        ("every day at 8", "all", ["03", "04", "17"]),
        ("every sunday at 8", "all", []),
        ("every 6th at 8", "latest", ["06"]),
        ("every 6th at 8", "auto", ["06"]),
        ("every 6th and 8th at 8", "all", ["08"]),
        ("every other friday at 8", "all", ["06"]),
        ("every day at 8 from mar 6 until mar 9", "all", ["09"]),
        ("on march 10 at 8", "latest", ["10"]),
        ("3 days after done starting march 7", "skip", ["17"]),
        ("30 days after done starting march 7", "skip", ["07"]),
    ],
)
def test_chores_are_dropped_and_rare_ones_come_on_their_day(
    site, ada, away, ticking, schedule, missed, days
):
    ada.task("$date", schedule, missed=missed)
    for day in range(3, 17) if ticking else ():
        ada.get("/me")
        assert site.tick(f"2026-03-{day:02}T08:00Z") == (f"{day:02}" in days)
    site.at("2026-03-17T09:00Z")
    assert [title[-2:] for title in ada.titles()] == days


def test_a_week_that_the_clocks_lengthen_is_still_a_week(site, ada):
    site.at("2026-10-20T12:00Z")
    ada.task(schedule="every saturday at 8", zone="Europe/Berlin")
    ada.patch("/me", away_until="2026-10-26")
    site.at("2026-10-27T09:00Z")
    assert ada.titles() == []


def test_what_it_dropped_is_logged_as_one_stretch(site, ada, away):
    task = ada.task(schedule="* * * * * starting march 5")
    site.at("2026-03-17T00:00:30Z")
    ada.todos()
    assert ada.outcomes(task) == [("skipped", "vacation"), ("succeeded", None)]


def test_essential_tasks_and_automations_carry_on(site, ada, away, receiver):
    ada.task(essential=True), ada.automation(f"{receiver.url}/ok")
    site.run("2026-03-06T09:00Z")
    assert (ada.titles(), len(receiver.calls)) == (["Chore 2026-03-06"], 1)


def test_coming_back_early_brings_the_rent_and_no_chores(site, ada, away, visitor):
    dishes, _ = (
        ada.task("Dishes", "every day at 8 from mar 5", missed="all"),
        ada.task("Rent", "every 6th"),
    )
    site.tick("2026-03-07T12:00Z")
    visitor.post("/settings/vacation/end")
    assert (ada.titles(), ada.next_run(dishes)) == (["Rent"], instant("2026-03-08T08:00Z"))
    assert "1 to-do came due while you were away: Rent. Repeats of 1 task" in visitor.read("/")
    visitor.post("/welcomed")
    assert "Welcome back" not in visitor.read("/")


@pytest.mark.parametrize(("last", "first_back"), [(8, 9), (18, 19)])
def test_its_end_can_move_while_it_lasts(site, ada, away, last, first_back):
    ada.task("$date", "every day at 8 from mar 5", missed="all")
    site.tick("2026-03-07T12:00Z")
    ada.patch("/me", away_until=f"2026-03-{last:02}")
    site.at(f"2026-03-{first_back:02}T09:00Z")
    assert ada.titles() == [f"2026-03-{first_back:02}"]


def test_a_new_vacation_does_not_start_when_the_last_one_did(site, ada, away):
    site.at("2026-06-01T12:00Z")
    assert ada.patch("/me", away_until="2026-06-05")["away_from"] == "2026-06-01"


@pytest.mark.parametrize(
    "given", [{"away_from": "2026-04-01"}, {"away_from": "2026-04-02", "away_until": "2026-04-01"}]
)
def test_it_needs_an_end_after_its_start(ada, given):
    assert ada.refusal("PATCH", "/me", **given).startswith("away_until: ")


def test_an_absence_ends_with_a_note(site, ada):
    ada.task()
    site.at("2026-03-20T12:00Z")
    note = ada.get("/me/caught-up")
    assert note == {"added": 1, "titles": ["Chore 2026-03-20"], "tasks_skipped": 1}


@pytest.mark.parametrize(("cancelled", "chores"), [(False, []), (True, ["Bins"])])
def test_a_chore_that_it_will_drop_does_not_appear_early(site, ada, cancelled, chores):
    ada.task("Rent", "every 9th", days_early=3)
    ada.task("Bins", "every monday at 8", days_early=3)
    ada.patch("/me", away_from="2026-03-07", away_until="2026-03-14")
    site.tick("2026-03-06T12:00Z")
    if cancelled:
        ada.patch("/me", away_from=None, away_until=None)
    assert ada.titles() == ["Rent", *chores]


def test_a_last_day_in_the_past_is_refused_and_the_vacation_stays(ada, away):
    assert "in the past" in ada.refusal("PATCH", "/me", away_until="2026-03-01")
    assert ada.get("/me")["away_until"] == "2026-03-16"


def test_settings_can_be_sent_back_whole_once_it_is_over(site, ada, away):
    site.at("2026-06-01T12:00Z")
    before = ada.get("/me")
    assert ada.patch("/me", **before) == ada.get("/me") == before
