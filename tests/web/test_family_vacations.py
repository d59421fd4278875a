"""Vacations among people who share a list. It is noon on Monday 2 March 2026."""

import re

import pytest

from tests.support.fixtures import on_sqlite
from tests.support.listening import Listener
from tests.support.sharing import Home


def plan(account, first, last):
    account.patch("/me", away_from=f"2026-{first}", away_until=f"2026-{last}")


def go_too(visitor):
    return visitor.form("/vacations", button="I’m going too").send()


def test_shared_chores_go_on_until_the_other_goes_too(site, ada, visitor):
    bob = site.account("bob")
    home = Home(ada, bob, names=["Liam", "Lily"])
    Home(ada, bob, name="Groceries")
    home.task("Bed", "every day", "Liam")
    home.task("Bed", "every day", "Lily")
    plan(ada, "03-10", "03-15")
    assert "Shared chores go on while bob is home." in visitor.read("/vacations")
    his = site.visitor(bob)
    assert his.read("/vacations").count("ada is away") == 1
    go_too(his)
    assert "You’re away then too" in his.read("/vacations")
    hers = visitor.read("/vacations")
    assert "Skipped while you’re away Bed (Liam) Bed (Lily)" in hers
    assert "Shared chores go on" not in hers


@on_sqlite
@pytest.mark.parametrize(
    ("own", "joined"),
    [(("03-05", "03-11"), ("03-05", "03-15")), (("03-12", "03-20"), ("03-10", "03-20"))],
)
def test_going_too_keeps_the_days_already_planned(site, ada, visitor, own, joined):
    bob = site.account("bob")
    Home(ada, bob)
    plan(bob, "03-10", "03-15")
    plan(ada, *own)
    go_too(visitor)
    me = ada.get("/me")
    assert (me["away_from"][5:], me["away_until"][5:]) == joined


@on_sqlite
def test_joining_a_vacation_that_has_begun_starts_today(site, ada, visitor):
    bob = site.account("bob")
    Home(ada, bob)
    plan(bob, "02-25", "03-05")
    go_too(visitor)
    assert ada.get("/me")["away_from"] == "2026-03-02"


def test_only_present_members_coming_vacations_are_shown(site, ada, visitor):
    bob = site.account("bob")
    home = Home(ada, bob)
    plan(site.account("eve"), "03-10", "03-15")
    plan(bob, "03-02", "03-02")
    site.at("2026-03-03T12:00Z")
    assert "is away" not in visitor.read("/vacations")
    plan(bob, "03-10", "03-15")
    home.remove("bob")
    assert "is away" not in visitor.read("/vacations")


@on_sqlite
def test_going_too_keeps_days_that_were_planned_after_the_page_was_drawn(site, ada, visitor):
    bob = site.account("bob")
    Home(ada, bob)
    plan(bob, "03-10", "03-15")
    button = visitor.form("/vacations", button="I’m going too")
    plan(ada, "03-12", "03-20")
    answer = button.send()
    assert "replaces" not in answer.text
    me = ada.get("/me")
    assert (me["away_from"], me["away_until"]) == ("2026-03-10", "2026-03-20")
    visitor.undo(answer)
    assert ada.get("/me")["away_from"] == "2026-03-12"


@on_sqlite
def test_whoever_goes_too_is_warned_of_the_medicine_and_can_keep_it_going(site, ada, visitor):
    bob = site.account("bob")
    home = Home(ada, bob)
    home.task("Pills", "every day at 8pm", nag_every=15, essential=False)
    home.task("Dishes", "every day at 7pm")
    plan(bob, "03-02", "03-05")
    go_too(visitor)
    page = visitor.read("/vacations")
    assert "“Pills” usually nags" in page and "“Dishes” usually nags" not in page
    answer = visitor.form("/vacations", button="Keep it going").send()
    assert "usually nags" not in visitor.read("/vacations")
    site.tick("2026-03-02T20:00Z")
    assert ada.titles() == ["Pills"]
    assert "now keeps going" in answer.text


@on_sqlite
def test_a_sitters_link_says_that_it_is_idle_until_the_other_goes_too(site, ada, visitor):
    bob = site.account("bob")
    cat = Home(ada, bob).task("Cat")
    sent = {"away_from": "2026-03-04", "away_until": "2026-03-05", "sitter": "Sam"}
    sent["keep"] = cat.rpartition("/")[2]
    warning = "Until then, Sam gets only the chores that are yours alone."
    assert warning in visitor.post("/settings/vacation/preview", has_sitter_fields=1, **sent).text
    assert warning in visitor.form("/vacations/plan", button="Save vacation").send(**sent).text
    assert warning in visitor.read("/vacations")
    go_too(site.visitor(bob))
    assert warning not in visitor.read("/vacations")


@on_sqlite
def test_today_asks_the_one_who_is_left_until_they_answer(site, ada, visitor):
    bob = site.account("bob")
    Home(ada, bob, names=["Lily"])
    for first, last in (("03-02", "03-05"), ("04-01", "04-03")):
        plan(bob, first, last)
    assert "going too" not in site.visitor(bob).read("/")
    visitor.form("/", button="I’m going too").send()
    assert ada.get("/me")["away_until"] == "2026-03-05"
    assert "bob is away" in visitor.read("/")
    visitor.form("/", button="I’m staying").send()
    assert "bob is away" not in visitor.read("/")
    visitor.form("/", button="I’m back").send()
    assert "bob is away" not in visitor.read("/")
    assert ada.every("/me/vacations") == []


@on_sqlite
def test_a_team_is_not_asked_about_each_colleagues_vacation(site, ada, visitor):
    bob = site.account("bob")
    eve = site.account("eve")
    Home(ada, bob, eve)
    plan(bob, "03-10", "03-15")
    assert "going too" not in visitor.read("/")
    plan(eve, "03-12", "03-20")
    assert "bob and eve are away" in visitor.read("/")


@on_sqlite
@pytest.mark.parametrize("is_saved", [False, True])
def test_the_owner_is_asked_whether_staff_work_on(site, ada, bob, visitor, is_saved):
    cafe = Home(ada, bob, name="Café")
    cafe.set_access("bob", "tick")
    cafe.task("Mop", "every day at 7pm")
    kiosk = Home(ada, names=["Jo"], name="Kiosk")
    kiosk.task("Fridge", "every day at 7pm", checklist=["Fridge: ___ °C (2 to 7)"])
    Home(ada, names=["Mia"]).task("Dishes", "every day at 7pm")
    path, button = "/vacations/plan?away_from=2026-03-02&away_until=2026-03-05", "Save, and keep"
    if is_saved:
        plan(ada, "03-02", "03-05")
        path, button = "/vacations", "Keep"
    asked = re.findall("Does work go on in “(.*?)”", visitor.read(path))
    assert asked == ["Café", "Kiosk"]
    answer = visitor.form(path, button=f"{button} them going").send()
    assert "“Café” now keeps going" in answer.text
    site.tick("2026-03-02T20:00Z")
    assert ada.titles() == ["Mop"]


def cafe_closed_on_mondays(ada):
    """Returns a café whose owner is on vacation from Saturday 7 to Thursday 12 March."""
    cafe = Home(ada, names=["Jo"], name="Café")
    cafe.change("ada", here="every tue to sun", work_goes_on=True)
    plan(ada, "03-07", "03-12")
    return cafe


def test_staff_work_on_through_a_vacation_but_not_on_closed_days(site, ada):
    cafe = cafe_closed_on_mondays(ada)
    cafe.change("ada", away_from="2026-03-11", away_until="2026-03-11")
    mop = cafe.task("Mop $date", "every day at 7pm starting 7 mar", "ada Jo", if_open="add")
    for day in range(7, 13):
        site.tick(f"2026-03-{day:02}T20:00Z")
    assert sorted(ada.titles()) == [f"Mop 2026-03-{day:02}" for day in (7, 8, 10, 12)]
    assert cafe.made() == "Jo Jo Jo Jo"
    record = site.visitor(ada).read(f"{mop}/record")
    assert record.count("Skipped The place was closed, or everyone was away.") == 2
    assert {each["name"] for each in ada.every(f"{cafe.url}/members") if each["away"]} == {"ada"}


@on_sqlite
def test_work_going_on_is_turned_off_in_the_members_form_and_that_is_undone(site, ada, visitor):
    cafe = cafe_closed_on_mondays(ada)
    cafe.task("Mop", "every day at 7pm starting 7 mar")
    page = f"{cafe.url}/members/{cafe.members['ada']}"
    visitor.form(page, button="Save days").send()
    assert "Does work go on" not in visitor.read("/vacations")
    answer = visitor.form(page, button="Save days").send(work_goes_on="")
    visitor.undo(answer)
    site.tick("2026-03-07T20:00Z")
    assert ada.titles() == ["Mop"]
    said = visitor.read(f"{cafe.url}/activity")
    assert "said that work goes on during ada’s vacations" in said


@on_sqlite
def test_an_owner_on_vacation_is_not_reminded_of_the_staffs_chores(ada, receiver):
    told = Listener(ada, receiver)
    cafe_closed_on_mondays(ada).task("Mop", "every day at 7pm starting 6 mar")
    assert told.at("2026-03-06T19:00:01Z") == [("reminder", ["Mop"])]
    assert told.at("2026-03-07T19:00:01Z") == []
    assert told.at("2026-03-13T19:00:01Z") == [("reminder", ["Mop"])]
