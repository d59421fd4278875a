"""So many times a week or a month. The clock starts on Monday 2 March 2026."""

import json

import pytest

from tests.support.dav import Dav
from tests.support.fixtures import on_sqlite
from tests.support.listening import Listener
from tests.support.sharing import Home
from tests.support.site import instant


@pytest.fixture
def gym(ada):
    return ada.task("Gym", "3 times a week")


def on(account, day):
    """Moves to noon on a day of March, and returns the progress of each open to-do."""
    account.site.at(f"2026-03-{day:02}T12:00Z")
    return standing(account)


def standing(account):
    return ["{done} of {of}".format(**todo["progress"]) for todo in account.todos()]


def visit(account, *days):
    for day in days:
        on(account, day)
        account.patch(account.only_todo(), state="done")


def periods(account, task):
    found = account.get(f"{task}/history")["periods"]
    return [f"{each['first'][5:]} {each['done']}/{each['of']} {each['state']}" for each in found]


def short(account, task):
    return [run["result"] for run in account.runs(task) if run["reason"] == "short"]


def why(account, task, day):
    return account.get(f"{task}/why?day=2026-03-{day:02}")["answer"]


def is_pressing(visitor):
    page = visitor.read("/")
    assert "Gym" in page
    return "When you have time" not in page


def test_one_todo_carries_on_until_the_count_is_met(ada, gym):
    [first] = ada.todos()
    assert (first["flexible"], first["due"]) == (True, "2026-03-08")
    visit(ada, 2)
    assert standing(ada) == []
    assert ada.next_run(gym) == instant("2026-03-03T00:00Z")
    assert on(ada, 3) == on(ada, 4) == ["1 of 3"]
    visit(ada, 4, 5)
    assert ada.next_run(gym) == instant("2026-03-09T00:00Z")
    assert (on(ada, 8), on(ada, 9)) == ([], ["0 of 3"])
    assert short(ada, gym) == []
    assert {todo["progress"] for todo in ada.todos("done")} == {None}


def test_the_same_todo_starts_again_when_a_period_ends_short(site, ada, gym):
    visit(ada, 2)
    on(ada, 3)
    todo = ada.only_todo()
    ada.patch(todo, notes="Bring a towel")
    for _ in range(2):
        site.tick("2026-03-09T00:00Z")
    assert ada.only_todo() == todo
    assert (standing(ada), ada.get(todo)["due"]) == (["0 of 3"], "2026-03-15")
    assert short(ada, gym) == ["1 of 3 done"]
    assert ada.titles("missed") == []


@on_sqlite
def test_it_stands_with_todays_once_no_day_can_be_spared(ada, visitor, gym):
    visit(ada, 2)
    on(ada, 6)
    assert not is_pressing(visitor)
    assert "1 of 3 this week" in visitor.read("/")
    on(ada, 7)
    assert is_pressing(visitor)
    assert "1 of 3 this week" in visitor.read("/")
    on(ada, 9)
    assert not is_pressing(visitor)


@on_sqlite
@pytest.mark.parametrize(
    ("schedule", "day", "expected"),
    [
        ("3 times a week", 5, "0 of 2"),
        ("3 times a week", 8, "0 of 1"),
        ("twice a month", 20, "0 of 1"),
        ("3 times a week on weekdays", 2, "0 of 3"),
        ("3 times a week on weekdays", 5, "0 of 2"),
        ("4 times a week until march 4", 2, "0 of 2"),
    ],
)
def test_a_part_of_a_period_asks_for_its_share(ada, schedule, day, expected):
    on(ada, day)
    ada.task("Gym", schedule)
    assert standing(ada) == [expected]


@on_sqlite
def test_it_leaves_the_list_when_its_schedule_ends(ada):
    task = ada.task("Gym", "4 times a week until march 4")
    assert on(ada, 5) == []
    assert ada.get(task)["state"] == "finished"
    assert periods(ada, task) == ["03-02 0/2 missed"]
    assert short(ada, task) == ["0 of 2 done"]


@on_sqlite
def test_a_pause_lowers_the_count(ada, gym):
    ada.post(f"{gym}/pause", until="2026-03-06")
    assert on(ada, 6) == ["0 of 2"]
    ada.post(f"{gym}/pause")
    on(ada, 19)
    ada.post(f"{gym}/resume")
    assert standing(ada) == ["0 of 2"]
    assert periods(ada, gym) == ["03-02 0/0 skipped", "03-09 0/0 skipped", "03-16 0/2 open"]


@on_sqlite
def test_a_vacation_that_is_planned_or_cancelled_changes_the_count(ada, gym):
    visit(ada, 2, 3)
    assert on(ada, 4) == ["2 of 3"]
    ada.patch("/me", away_from="2026-03-06", away_until="2026-03-08")
    assert standing(ada) == []
    ada.patch("/me", away_until=None)
    assert standing(ada) == ["2 of 3"]


@on_sqlite
def test_the_days_of_a_vacation_that_ends_early_stay_lost(ada, gym):
    ada.patch("/me", away_from="2026-03-09", away_until="2026-03-29")
    assert on(ada, 9) == on(ada, 19) == []
    ada.patch("/me", away_until=None)
    assert standing(ada) == ["0 of 2"]
    assert periods(ada, gym) == ["03-02 0/3 missed", "03-09 0/0 skipped", "03-16 0/2 open"]


@on_sqlite
def test_an_essential_one_goes_on_in_a_vacation(ada):
    ada.patch("/me", away_until="2026-03-08")
    ada.task("Physio", "3 times a week", essential=True)
    assert standing(ada) == ["0 of 3"]


def test_a_late_tick_counts_for_the_period_that_it_was_made_in(ada, gym):
    visit(ada, 2, 3)
    on(ada, 4)
    todo = ada.only_todo()
    assert (on(ada, 9), short(ada, gym)) == (["0 of 3"], ["2 of 3 done"])
    ada.patch(todo, state="done", closed_at="2026-03-08T18:00:00Z")
    assert (standing(ada), short(ada, gym)) == (["0 of 3"], [])
    assert periods(ada, gym) == ["03-02 3/3 done", "03-09 0/3 open"]
    ada.patch(todo, state="open")
    assert (ada.only_todo(), short(ada, gym)) == (todo, ["2 of 3 done"])


@on_sqlite
def test_a_day_counts_once(ada, gym):
    visit(ada, 2)
    on(ada, 4)
    ada.patch(ada.only_todo(), state="done", closed_on="2026-03-02")
    assert standing(ada) == ["1 of 3"]
    ada.post(f"{gym}/run")
    extra = ada.todos()[-1]
    ada.patch(f"/todos/{extra['id']}", state="done")
    assert (standing(ada), on(ada, 5)) == ([], ["2 of 3"])


def test_a_visit_counts_for_the_day_of_its_tick_and_uses_up_no_other(ada, gym):
    visit(ada, 2, 3, 4)
    on(ada, 7)
    mondays = ada.post(f"{gym}/take", scheduled_for="2026-03-09T00:00:00Z")
    ada.patch(f"/todos/{mondays['id']}", state="done")
    assert ada.next_run(gym).date() == instant("2026-03-09").date()
    assert on(ada, 9) == ["0 of 3"]
    ada.patch(ada.only_todo(), state="done", closed_on="2026-03-08")
    assert standing(ada) == ["0 of 3"]
    assert periods(ada, gym) == ["03-02 5/3 done", "03-09 0/3 open"]


@on_sqlite
def test_nothing_brings_tomorrows_forward(ada):
    ada.task("Gym", "3 times a week", days_early=2, remind_before=[10080])
    visit(ada, 2)
    assert (standing(ada), on(ada, 3)) == ([], ["1 of 3"])


@on_sqlite
def test_an_extra_visit_is_not_carried_over(ada, gym):
    visit(ada, 2, 3, 4)
    on(ada, 6)
    ada.post(f"{gym}/run")
    assert standing(ada) == ["3 of 3"]
    visit(ada, 6)
    assert on(ada, 9) == ["0 of 3"]
    assert periods(ada, gym)[0] == "03-02 4/3 done"


@on_sqlite
@pytest.mark.parametrize("how", ["skipped", "deleted"])
def test_a_skip_or_a_deletion_means_not_today(ada, gym, how):
    on(ada, 4)
    if how == "deleted":
        ada.delete(ada.only_todo())
    else:
        ada.patch(ada.only_todo(), state="skipped")
    assert (standing(ada), on(ada, 5)) == ([], ["0 of 3"])


@on_sqlite
def test_reopening_an_earlier_tick_leaves_one_todo(ada, gym):
    first = ada.only_todo()
    visit(ada, 2, 3)
    on(ada, 4)
    ada.patch(first, state="open")
    assert (ada.only_todo(), standing(ada)) == (first, ["1 of 3"])


@on_sqlite
def test_undo_takes_a_visit_back(ada, visitor, gym):
    visit(ada, 2, 3)
    on(ada, 4)
    todo = ada.only_todo()
    visitor.undo(visitor.post(f"{todo}/act", do="done"))
    assert (ada.only_todo(), standing(ada), ada.next_run(gym)) == (todo, ["2 of 3"], None)


@on_sqlite
def test_a_new_count_applies_to_the_whole_period_but_not_to_earlier_ones(ada, gym):
    visit(ada, 2, 3, 4, 9, 10)
    on(ada, 13)
    ada.patch(gym, schedule="twice a week")
    assert standing(ada) == []
    ada.patch(gym, schedule="4 times a week")
    assert standing(ada) == ["2 of 4"]
    assert periods(ada, gym) == ["03-02 3/3 done", "03-09 2/4 open"]


@on_sqlite
def test_its_todo_follows_a_change_to_and_from_another_kind(ada):
    task = ada.task("Gym", "every thursday")
    ada.site.at("2026-03-05T12:00Z")
    todo = ada.only_todo()
    ada.patch(task, schedule="3 times a week")
    assert (ada.only_todo(), standing(ada)) == (todo, ["0 of 2"])
    ada.patch(task, schedule="every friday")
    assert (ada.get(todo)["progress"], ada.get(todo)["flexible"]) == (None, False)


@on_sqlite
def test_a_week_starts_on_the_accounts_day(ada, visitor, gym):
    visit(ada, 2, 3, 4)
    assert "monday" in ada.refusal("PATCH", "/me", week_starts="friday")
    visitor.form("/settings/dates", "/settings/dates").send("Sunday")
    assert ada.get("/me")["week_starts"] == "sunday"
    assert (on(ada, 7), on(ada, 8)) == ([], ["0 of 3"])


@on_sqlite
def test_a_week_that_a_new_first_day_cuts_off_is_not_short(ada, visitor, gym):
    visit(ada, 2, 3)
    on(ada, 7)
    saved = visitor.form("/settings/dates", "/settings/dates").send("Saturday")
    assert periods(ada, gym) == ["03-02 2/0 skipped", "03-07 0/3 open"]
    visitor.undo(saved)
    assert (periods(ada, gym), standing(ada)) == (["03-02 2/3 open"], ["2 of 3"])


@on_sqlite
def test_a_shared_list_has_its_own_week_and_takes_turns(ada, bob):
    home = Home(ada, bob)
    ada.patch(f"/lists/{home.id}", week_starts="saturday")
    home.task("Walk", "twice a week", turns="ada bob")
    visit(bob, 2, 3)
    assert (on(ada, 6), on(ada, 7)) == ([], ["0 of 2"])
    assert home.names(ada.todos("all")) == "ada bob ada"


def test_streaks_count_periods(ada, visitor, gym):
    visit(ada, 2, 3, 4, 9, 11, 15, 16, 23, 24, 25)
    history = ada.get(f"{gym}/history")
    assert (history["streak"], history["best_streak"], history["completion"]) == (1, 2, 0.75)
    page = visitor.read(gym)
    assert all(
        words in page for words in ("Best streak 2 weeks", "Goal met 75%", "1 of 3, fell short")
    )


@on_sqlite
def test_why_tells_of_the_count(ada, gym):
    visit(ada, 2, 4, 5)
    on(ada, 9)
    on(ada, 16)
    assert why(ada, gym, 4) == "It was done that day. That week ended with 3 of 3 done."
    assert why(ada, gym, 7).startswith("The goal was met by then")
    assert why(ada, gym, 11) == (
        "It was on the list, where it had been since 9 March 2026. "
        "That week fell short, with 0 of 3 done."
    )
    assert "unless the week’s goal is met" in why(ada, gym, 18)


@on_sqlite
def test_a_long_outage_costs_no_more_than_a_shorter_one(site):
    costs = []
    for name, year in (("ann", 2028), ("ben", 2060)):
        account = site.account(name)
        task = account.task("Gym", "3 times a week")
        site.at(f"{year}-06-01T12:00Z")
        with site.statements() as statements:
            assert standing(account) == ["0 of 3"]
        assert len(periods(account, task)) <= 55
        assert 12 <= len(short(account, task)) <= 13
        costs.append(len(statements))
    assert costs[0] == costs[1]


def test_a_tick_costs_the_same_statements_for_any_number_of_quotas(site, ada):
    costs = []
    for count, monday in ((1, 9), (6, 16)):
        for _ in range(2 * count):
            ada.task("Gym", "3 times a week")
        for todo in ada.todos()[-count:]:
            ada.patch(f"/todos/{todo['id']}", state="done")
        on(ada, monday - 1)
        with site.statements() as statements:
            site.tick(f"2026-03-{monday:02}T00:00Z")
        costs.append(len(statements))
        assert set(standing(ada)) == {"0 of 3"}
    assert costs[0] == costs[1]


@on_sqlite
def test_the_summary_names_it_only_when_no_day_can_be_spared(ada, gym, receiver):
    listener = Listener(ada, receiver, summary_at="08:00")
    assert listener.at("2026-03-05T08:00Z") == []
    assert [titles for _, titles in listener.at("2026-03-06T08:00Z")] == [["Gym"]]


@on_sqlite
def test_its_page_takes_an_extra_visit(ada, visitor, gym):
    visit(ada, 2, 3, 4)
    assert 'id="main-action"' not in visitor.get(gym).text
    on(ada, 5)
    visitor.form(gym, button="Done").send("Done")
    assert periods(ada, gym) == ["03-02 4/3 done"]
    assert on(ada, 9) == ["0 of 3"]


@on_sqlite
def test_undoing_repeat_leaves_no_progress(ada, visitor):
    todo = ada.todo("Gym")
    repeated = visitor.post(todo, repeat="3 times a week")
    assert standing(ada) == ["0 of 3"]
    visitor.undo(repeated)
    assert ada.get(todo)["progress"] is None


@on_sqlite
def test_a_tick_in_another_app_counts(ada, gym):
    Dav(ada).only().tick()
    assert on(ada, 3) == ["1 of 3"]


@on_sqlite
def test_the_export_keeps_the_count_and_the_history(ada, bob, gym):
    ada.patch("/me", week_starts="sunday")
    visit(ada, 2, 8, 9)
    on(ada, 10)
    ada.patch(gym, schedule="4 times a week")
    exported = ada.export()
    bob.imports(exported)
    copy = f"/tasks/{bob.every('/tasks')[0]['id']}"
    assert bob.get("/me")["week_starts"] == "sunday"
    assert standing(bob) == ["2 of 4"]
    assert periods(bob, copy) == ["03-02 1/3 missed", "03-08 2/4 open"]
    assert short(bob, copy) == ["1 of 3 done"]
    assert on(bob, 15) == ["0 of 4"]

    damaged = json.loads(exported)
    damaged["tasks"][0]["periods"][0]["first_day"] = "1970-01-01"
    assert "31 days" in ada.site.account("cy").upload(json.dumps(damaged)).text


@on_sqlite
@pytest.mark.parametrize("planned_on", [2, 5])
def test_it_is_not_needed_today_once_a_vacation_has_begun(site, ada, visitor, gym, planned_on):
    on(ada, planned_on)
    ada.patch("/me", away_from="2026-03-06", away_until="2026-03-10")
    on(ada, 5)
    assert "When you have time" not in visitor.read("/")
    on(ada, 6)
    assert "When you have time Gym" in visitor.read("/")


def test_a_day_that_it_was_moved_to_holds_until_that_day_is_over(ada, visitor, gym):
    ada.patch(ada.only_todo(), due="2026-03-03")
    on(ada, 3)
    assert [todo["due"] for todo in ada.todos()] == ["2026-03-03"]
    on(ada, 4)
    assert [todo["due"] for todo in ada.todos()] == ["2026-03-08"]
    assert not is_pressing(visitor)
