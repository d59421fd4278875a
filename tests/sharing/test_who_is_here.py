"""Members' patterns and days away, personal tasks and cover. The clock starts on Monday 2 March."""

import pytest

from tests.support.clients import text_of
from tests.support.dav import Dav
from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home, coming_for


def days_coming(home, count):
    return [int(each["at"][8:10]) for each in home.expected()[:count]]


def live_through(site, *days):
    for day in days:
        site.tick(f"2026-03-{day:02}T08:30Z")


def why(account, task, day):
    return account.get(f"{task}/why?day={day}")["answer"]


def test_turns_pass_over_a_pattern_and_days_away(site, home):
    home.task(turns="Mia bob")
    home.change("Mia", here="every tue to fri")
    home.change("bob", away_from="2026-03-04", away_until="2026-03-04")
    assert home.coming(7) == "Mia Mia bob Mia bob bob bob"
    live_through(site, 3, 4, 5, 6, 7, 8, 9)
    assert home.made() == "Mia Mia bob Mia bob bob bob"


@on_sqlite
@pytest.mark.parametrize(
    ("typed", "days"),
    [
        ("every other weekend", [7, 8, 21, 22]),
        ("every other week starting 9 mar", [9, 10, 11, 12, 13, 14, 15, 23]),
        ("7 days on 7 days off starting 15 jan", [3, 4, 12, 13]),
        ("between the 2nd and the 4th of every month", [3, 4]),
    ],
)
def test_a_personal_chore_comes_on_the_days_of_a_pattern(home, typed, days):
    home.task(turns="Mia", personal=True)
    home.change("Mia", here=typed)
    assert days_coming(home, len(days)) == days


@on_sqlite
@pytest.mark.parametrize(
    "typed", ["tuesday", "every day at 5pm", "3 times a week", "2 days after done", "whenever"]
)
def test_a_pattern_must_name_days_that_repeat(ada, home, typed):
    answer = ada.send("PATCH", f"{home.url}/members/{home.members['Mia']}", here=typed)
    assert (answer.status_code, list(answer.json["errors"])) == (422, ["here"])


@on_sqlite
def test_a_pattern_never_runs_out_and_is_read_in_the_lists_zone(site, ada, home):
    # Each occurrence is late on the list's day before.
    task = home.task(turns="Mia", personal=True, zone="Pacific/Auckland")
    home.change("Mia", here="every tuesday")
    assert home.expected()[0]["at"].startswith("2026-03-03T19:00")
    assert home.coming(1) == "Mia"
    assert why(ada, task, "2046-03-06") == "It is still to come."
    assert "away that day" in why(ada, task, "2046-03-07")


@on_sqlite
@pytest.mark.parametrize("schedule", ["every monday", "2 days after done", "3 times a week"])
def test_someone_who_is_never_here_for_it_gets_none_until_that_changes(site, ada, home, schedule):
    home.change("Mia", here="every day until 3 mar")
    site.at("2026-03-04T12:00Z")
    home.task(schedule=schedule, turns="Mia", personal=True)
    assert home.expected() == []
    site.tick("2026-03-09T08:00Z")
    assert ada.todos() == []
    home.change("Mia", here=None)
    assert home.names(ada.todos()) == "Mia"


def test_a_personal_chore_is_dropped_and_the_log_says_why(site, ada, visitor, home):
    task = home.task(turns="Mia", personal=True)
    home.change("Mia", away_from="2026-03-04", away_until="2026-03-05")
    assert why(ada, task, "2026-03-04").startswith("The person it is for is away that day")
    live_through(site, 3, 4, 5, 6)
    assert [each["due"][8:10] for each in ada.todos("all")] == ["03", "06"]
    assert [each["reason"] for each in ada.runs(task) if each["reason"]] == ["away"]
    assert why(ada, task, "2026-03-05").endswith("The person it is for was away.")
    assert "Skipped while they were away" in visitor.read(task)


@on_sqlite
def test_a_phone_is_sent_the_first_one_that_is_not_dropped(ada, home):
    home.task(turns="Mia", personal=True)
    home.change("Mia", here="every thursday")
    dav = Dav(ada)
    assert min(each["DUE"].dt for each in dav.files(dav.list(home.id))).day == 5


@on_sqlite
def test_what_is_rare_or_essential_stays_its_persons_own(site, home):
    home.task("Passport", "every 4th at 8am", "Mia", personal=True)
    home.task("Pills", "every wednesday at 9am", "Mia", personal=True, essential=True)
    home.task("Dog", "every wednesday at 10am", "Mia")
    home.change("Mia", away_until="2026-03-05")
    assert home.coming(3) == "Mia Mia -"


@on_sqlite
def test_an_after_done_chore_waits_for_its_person(site, ada, home):
    task = home.task("Hair", "2 days after done", "Mia", personal=True)
    ada.patch(ada.only_todo(), state="done")
    home.change("Mia", here="every monday and friday")
    assert days_coming(home, 1) == [6]
    assert "waits until they are back" in why(ada, task, "2026-03-04")
    live_through(site, 4, 5, 6)
    assert ada.todos()[0]["due"] == "2026-03-06"


@on_sqlite
def test_a_personal_quota_asks_for_less_and_remembers_the_days_away(site, ada, home):
    task = home.task("Piano", "7 times a week", "Mia", personal=True)
    home.change("Mia", away_from="2026-03-03", away_until="2026-03-06")
    assert "of 3 done" in why(ada, task, "2026-03-04")
    site.at("2026-03-05T12:00Z")
    home.change("Mia", away_until=None)
    assert "of 5 done" in why(ada, task, "2026-03-05")


@on_sqlite
def test_a_chore_lapses_though_its_person_has_gone(site, ada, home):
    home.task("Teeth", turns="Mia", personal=True, if_open="auto")
    home.change("Mia", here="every tuesday")
    live_through(site, 3, 4)
    assert [each["state"] for each in ada.todos("all")] == ["missed"]


def test_the_cover_gets_what_nobody_is_here_for(site, home):
    home.task(turns="Mia", personal=True, cover_id=home.members["bob"])
    home.change("Mia", away_from="2026-03-04", away_until="2026-03-06")
    home.change("bob", away_from="2026-03-05", away_until="2026-03-05")
    assert (days_coming(home, 4), home.coming(4)) == ([3, 4, 6, 7], "Mia bob bob Mia")
    live_through(site, 3, 4, 5, 6, 7)
    assert home.made() == "Mia bob bob Mia"


@on_sqlite
def test_a_child_goes_along_and_the_sitter_gets_their_chore(ada):
    home = Home(ada, names=["Mia", "Sam"])
    home.task(turns="Mia", cover_id=home.members["Sam"])
    ada.patch("/me", away_from="2026-03-04", away_until="2026-03-04")
    assert home.coming(3) == "Mia Sam Mia"


def test_an_account_that_covers_or_only_ticks_keeps_nobody_at_home(site, ada, bob, home):
    home.task("Dishes")
    ada.patch("/me", away_from="2026-03-03", away_until="2026-03-04")

    def dishes_begin():
        return next(each["at"][8:10] for each in home.expected() if each["title"] == "Dishes")

    assert dishes_begin() == "03"
    cat = home.task("Cat", cover_id=home.members["bob"])
    assert (dishes_begin(), home.coming(1)) == ("05", "bob")
    ada.delete(cat)
    assert dishes_begin() == "03"
    ada.post(f"{cat}/restore")
    assert dishes_begin() == "05"
    ada.patch(cat, list_id=None)
    assert (dishes_begin(), ada.get(cat)["cover_id"]) == ("03", None)
    home.set_access("bob", "tick")
    assert dishes_begin() == "05"
    home.change("bob", owner=True)
    assert dishes_begin() == "03"


@on_sqlite
def test_staff_keep_their_turns_while_the_owner_is_away(ada, home):
    home.task(turns="Mia ada bob")
    home.set_access("bob", "tick")
    ada.patch("/me", away_from="2026-03-03", away_until="2026-03-04")
    assert (days_coming(home, 3), home.coming(3)) == ([3, 4, 5], "bob bob Mia")


@on_sqlite
def test_a_lone_parent_who_covers_can_still_be_away(ada):
    home = Home(ada, names=["Mia"])
    home.task(turns="Mia", cover_id=home.members["ada"])
    ada.patch("/me", away_from="2026-03-03", away_until="2026-03-04")
    assert days_coming(home, 1) == [5]


@on_sqlite
def test_a_household_is_away_when_the_patterns_of_its_adults_leave_it_empty(home):
    home.task()
    home.change("ada", here="every friday")
    home.change("bob", here="every weekend")
    assert days_coming(home, 4) == [6, 7, 8, 13]


@on_sqlite
def test_a_cover_must_be_in_the_tasks_shared_list(ada, home):
    other = Home(ada, names=["Sam"], name="Shed")
    for path in (home.task(), ada.task()):
        assert ada.status("PATCH", path, cover_id=other.members["Sam"]) == 422


@on_sqlite
def test_those_on_vacation_are_not_reminded_of_what_their_sitter_does(site, ada):
    home = Home(ada, names=["Sam"])
    ada.post("/channels", type="webhook", url="http://127.0.0.1:9/never-sent")
    home.task("Cat", cover_id=home.members["Sam"], escalate_after=60)
    ada.patch("/me", away_from="2026-03-03", away_until="2026-03-04")
    reminders = "SELECT count(*) FROM deliveries WHERE todo_id IS NOT NULL"
    site.tick("2026-03-03T08:00:05Z")
    assert site.sql(reminders) == [(0,)]
    site.tick("2026-03-03T09:00:05Z")
    assert site.sql(reminders) == [(1,)]


@on_sqlite
def test_only_the_member_or_the_owner_sets_an_accounts_days(bob, home):
    path = f"{home.url}/members/"
    assert bob.status("PATCH", f"{path}{home.members['ada']}", here="weekends") == 403
    assert bob.patch(f"{path}{home.members['Mia']}", here="weekends")["away"] is True


@on_sqlite
def test_the_members_page_previews_saves_and_undoes(site, ada, visitor, home):
    home.task(turns="Mia", personal=True)
    page = f"{home.url}/members/{home.members['Mia']}"
    preview = visitor.post(f"{page}/presence/preview", here="every weekend").text
    assert (preview.count('class="here"'), preview.count('class="gone"')) == (8, 20)
    assert "whole days" in text_of(visitor.form(page, button="Save days").send(here="daily at 9"))

    saved = visitor.form(page, button="Save days").send(here="every weekend")
    assert days_coming(home, 2) == [7, 8]
    assert "set the days when Mia is here: Every Saturday" in visitor.read(f"{home.url}/activity")
    # What it dropped meanwhile comes after all.
    site.at("2026-03-03T09:00Z")
    visitor.undo(saved)
    assert (home.made(), days_coming(home, 1)) == ("Mia", [4])


def test_an_export_keeps_who_is_here_and_who_covers(site, ada):
    home = Home(ada, names=["Mia", "Sam"])
    home.task("Teeth", turns="Mia", personal=True)
    home.task("Cat", "every day at 9am", cover_id=home.members["Sam"])
    home.change("Mia", here="every weekend", away_from="2026-03-07", away_until="2026-03-07")
    ada.patch("/me", away_from="2026-03-03", away_until="2026-03-04")
    eve = site.account("eve")
    eve.imports(ada.export().encode())
    assert coming_for(eve, 9) == coming_for(ada, 9)
    assert coming_for(eve, 1) == [("03", "Sam")]
