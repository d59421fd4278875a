import pytest

from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home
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
        ("every day at 8 from mar 6 until mar 9", "all", []),
        ("every day at 8 from mar 6 for 4 times", "auto", []),
        ("every day at 8 except mar 10 to apr 10", "all", ["03", "04"]),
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


def test_the_welcome_names_a_repeated_title_once(site, ada, away, visitor):
    ada.task("Pills", "every day at 8 from mar 5", essential=True, missed="all", if_open="add")
    site.tick("2026-03-07T12:00Z")
    visitor.post("/settings/vacation/end")
    assert "3 to-dos came due while you were away: Pills." in visitor.read("/")


def test_coming_back_early_brings_the_rent_and_no_chores(site, ada, away, visitor):
    dishes, _ = (
        ada.task("Dishes", "every day at 8 from mar 5", missed="all"),
        ada.task("Rent", "every 6th"),
    )
    site.tick("2026-03-07T12:00Z")
    visitor.post("/settings/vacation/end")
    assert (ada.titles(), ada.next_run(dishes)) == (["Rent"], instant("2026-03-08T08:00Z"))
    said = "1 to-do came due while you were away: Rent. So that it doesn’t pile up, 1 repeating"
    assert said in visitor.read("/")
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


@on_sqlite
@pytest.mark.parametrize(
    "schedule",
    [
        "every day at 8 in march",
        "0 8 * 3 *",
        "RRULE:FREQ=DAILY;BYMONTH=3;BYHOUR=8;BYMINUTE=0",
        "every day at 8 until march 31",
    ],
)
def test_the_last_day_of_a_season_is_a_chore_too(site, ada, schedule):
    site.at("2026-03-29T12:00Z")
    ada.task(schedule=schedule)
    ada.patch("/me", away_until="2026-04-03")
    site.at("2026-04-04T12:00Z")
    assert ada.titles() == []


@pytest.mark.parametrize("missed", ["latest", "skip"])
@pytest.mark.parametrize("is_shared", [False, True])
def test_days_away_do_not_count_towards_inactivity(site, ada, missed, is_shared):
    site.at("2026-05-29T12:00Z")
    home = ada.post("/lists", name="Home")["id"]
    if is_shared:
        ada.post(f"/lists/{home}/members", name="Mia")
    ada.task("Rent $month", "every 1st at 9am", missed=missed, list_id=home)
    ada.patch("/me", away_from="2026-05-30", away_until="2026-08-10")
    added = [site.tick(f"2026-{month:02}-01T09:00:05Z") for month in (6, 7, 8, 9)]
    assert added == [1, 1, 1, 0]


@on_sqlite
def test_the_days_on_both_sides_of_a_vacation_add_up_to_inactivity(site, ada, away):
    """Two and a half days pass before it, so four and a half are left."""
    ada.task(schedule="every day at 8 from mar 17")
    added = [site.tick(f"2026-03-{day}T08:00:05Z") for day in range(17, 24)]
    assert added == [1, 1, 1, 1, 1, 0, 0]


def planned(account):
    found = account.every("/me/vacations")
    return [f"{each['away_from'][5:]} {each['away_until'][5:]}" for each in found]


@on_sqlite
@pytest.mark.parametrize(
    ("given", "then"),
    [
        ({"away_from": "2026-07-01", "away_until": "2026-07-14"}, ["03-05 03-16", "07-01 07-14"]),
        ({"away_from": "2026-03-10", "away_until": "2026-03-20"}, ["03-10 03-20"]),
        ({"away_until": "2026-03-20"}, ["03-05 03-20"]),
        ({"away_from": "2026-03-04"}, ["03-04 03-16"]),
        ({"away_until": "2026-03-03"}, ["03-02 03-03", "03-05 03-16"]),
        ({"away_until": None}, []),
    ],
)
def test_days_that_overlap_it_replace_it_and_others_add_one(ada, away, given, then):
    for _ in range(2):
        ada.patch("/me", **given)
        assert planned(ada) == then


@on_sqlite
@pytest.mark.parametrize(
    ("first", "last", "then"),
    [
        ("03-10", "03-12", ["03-05 03-16", "04-01 04-09"]),
        ("03-03", "03-05", ["03-03 03-16", "04-01 04-09"]),
        ("03-16", "04-02", ["03-05 04-09"]),
    ],
)
def test_a_new_vacation_loses_no_day_of_those_that_it_overlaps(ada, away, first, last, then):
    ada.post("/me/vacations", away_from="2026-04-01", away_until="2026-04-09")
    made = ada.post("/me/vacations", away_from=f"2026-{first}", away_until=f"2026-{last}")
    assert planned(ada) == then
    assert f"{made['away_from'][5:]} {made['away_until'][5:]}" == then[0]


@on_sqlite
def test_the_settings_replace_only_the_vacation_that_they_describe(ada, away):
    ada.post("/me/vacations", away_from="2026-04-01", away_until="2026-04-09")
    ada.patch("/me", away_from="2026-04-03", away_until="2026-04-04")
    assert planned(ada) == ["03-05 03-16", "04-01 04-09"]
    ada.patch("/me", away_from="2026-03-10", away_until="2026-04-02")
    assert planned(ada) == ["03-10 04-09"]


def test_each_of_several_drops_its_own_days(site, ada, away):
    ada.task("$date", "every day at 8 from mar 4 until mar 23", missed="all")
    ada.task("Rent", "every 20th")
    site.tick("2026-03-07T12:00Z")
    ada.post("/me/vacations", away_from="2026-03-19", away_until="2026-03-21")
    ada.post("/me/vacations", away_from="2026-03-22", away_until="2026-03-22")
    assert ada.get("/me")["away_until"] == "2026-03-16"
    foreseen = [each["title"] for each in ada.expected() if each["at"] < "2026-04"]
    assert foreseen == ["2026-03-17", "2026-03-18", "Rent", "2026-03-23"]
    site.at("2026-03-24T09:00Z")
    assert sorted(ada.titles()) == sorted(["2026-03-04", *foreseen])
    assert (ada.get("/me")["away_until"], planned(ada)) == (None, [])


@on_sqlite
def test_an_after_done_chore_waits_out_one_vacation_after_another(site, ada):
    ada.task("$date", "every week on thursday when done starting march 5")
    for first, last in (("04", "08"), ("11", "15")):
        ada.post("/me/vacations", away_from=f"2026-03-{first}", away_until=f"2026-03-{last}")
    [foreseen] = ada.expected()
    site.at("2026-03-20T12:00Z")
    assert ada.titles() == [foreseen["title"]]
    assert not ("04" <= foreseen["title"][-2:] <= "08" or "11" <= foreseen["title"][-2:] <= "15")


@on_sqlite
def test_a_shared_list_is_empty_only_where_all_its_members_vacations_meet(site, ada, bob):
    home = ada.post("/lists", name="Home")["id"]
    bob.post("/lists/join", code=ada.post(f"/lists/{home}/invitations")["code"])
    ada.task("$date", "every day at 8 until mar 10", list_id=home)
    for account, first, last in ((ada, 3, 4), (ada, 7, 9), (bob, 4, 7)):
        account.post("/me/vacations", away_from=f"2026-03-0{first}", away_until=f"2026-03-0{last}")
    assert [int(each["title"][-2:]) for each in bob.expected()] == [3, 5, 6, 8, 9, 10]


@on_sqlite
def test_the_page_plans_changes_and_cancels_each_by_itself(site, ada, away, visitor):
    def save(page, first, last):
        form = visitor.form(page, button="Save vacation")
        return form.send(away_from=f"2026-{first}", away_until=f"2026-{last}")

    site.at("2026-03-07T12:00Z")
    july = save("/vacations/plan", "07-01", "07-14")
    save("/vacations/plan", "09-01", "09-05")
    assert planned(ada) == ["03-05 03-16", "07-01 07-14", "09-01 09-05"]
    assert "Undone." in text_of(visitor.undo(july))
    save("/vacations/plan?changing=2026-09-01", "10-01", "10-05")
    assert planned(ada) == ["03-05 03-16", "10-01 10-05"]
    assert "It includes another vacation (Thu 1 Oct to Mon 5 Oct)." in text_of(
        save("/vacations/plan", "10-04", "10-09")
    )
    for said in ("Your vacation has ended.", "That vacation is over"):
        assert said in text_of(visitor.post("/settings/vacation/end"))
    assert planned(ada) == ["10-01 10-09"]


@on_sqlite
def test_one_is_cancelled_by_its_first_day_and_all_go_through_an_export(site, ada, bob, away):
    for month in ("05", "07"):
        ada.post("/me/vacations", away_from=f"2026-{month}-01", away_until=f"2026-{month}-02")
    ada.delete("/me/vacations/2026-05-01")
    for gone in ("2026-05-01", "may"):
        assert ada.send("DELETE", f"/me/vacations/{gone}").status_code == 404
    ada.todo()
    bob.imports(ada.export())
    assert planned(bob) == planned(ada) == ["03-05 03-16", "07-01 07-02"]


@on_sqlite
def test_the_note_counts_all_that_came_during_two_vacations_and_between_them(site, ada, bob):
    ada.task("Gym", "every day at 6pm from march 5")
    ada.task("Rent", "every 5th")
    home = Home(ada, bob)
    home.task("Boiler", "every 10th")
    home.task("Meter", "every 10th", turns="bob")
    ada.post("/me/vacations", away_from="2026-03-04", away_until="2026-04-10")
    ada.post("/me/vacations", away_from="2026-04-13", away_until="2026-05-20")
    for day in ("03-05", "03-10", "04-05", "04-10", "04-11", "04-12", "05-05", "05-10"):
        site.tick(f"2026-{day}T18:00:05Z")
    site.at("2026-05-21T12:00Z")
    mine = [todo for todo in ada.todos() if todo["assignee_id"] != home.members["bob"]]
    assert {todo["title"] for todo in mine} == {"Gym", "Rent", "Boiler"}
    assert ada.get("/me/caught-up")["added"] == len(mine)
    ada.patch(f"/todos/{mine[0]['id']}", state="done")
    assert ada.get("/me/caught-up")["added"] == len(mine)


def test_the_welcome_waits_while_another_vacation_goes_on(site, ada, visitor):
    ada.task("Rent", "every 4th")
    ada.post("/me/vacations", away_from="2026-03-03", away_until="2026-03-04")
    ada.post("/me/vacations", away_from="2026-03-06", away_until="2026-03-07")
    welcomed = []
    for day in (5, 6, 8):
        site.tick(f"2026-03-0{day}T12:00Z")
        welcomed.append("Welcome back" in visitor.read("/"))
    assert welcomed == [True, False, True]
