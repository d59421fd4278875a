"""The starter packs, as files and on their pages."""

import csv
import io
from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest

from recurring.accounts.user import User
from recurring.i18n import Reader, reading_as
from recurring.storage.db import session
from recurring.transfer.choices import Choices
from recurring.transfer.importing.importer import import_file
from recurring.transfer.packs.catalogue import PACKS, pack_named
from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home

FILES = sorted(PACKS[0].file.parents[1].glob("*/*.csv"))
LEAP_YEAR = [datetime(2028, 1, 1, 6, tzinfo=UTC) + timedelta(days) for days in range(366)]
AWKWARD_DAYS = [day for day in LEAP_YEAR if f"{day:%m-%d}" in ("01-31", "02-29", "12-31")]
MONTH_ENDS = [day for day in LEAP_YEAR if (day + timedelta(1)).day == 1]
WEEK_OF_THE_LEAP_DAY = [day for day in LEAP_YEAR if "02-26" <= f"{day:%m-%d}" <= "03-03"]
# Sydney's clocks change on 2 April and 1 October.
CLOCK_CHANGES = [day for day in LEAP_YEAR if f"{day:%m-%d}" in ("04-01", "04-02", "09-30", "10-01")]
TURN_OF_THE_YEAR = [LEAP_YEAR[-1], LEAP_YEAR[-1] + timedelta(1)]
DAYS_THAT_DIFFER = sorted({*MONTH_ENDS, *WEEK_OF_THE_LEAP_DAY, *CLOCK_CHANGES, *TURN_OF_THE_YEAR})
CHILD = "Get ready for bed"


def add(visitor, path, **fields):
    return visitor.form(path, button="Add these").send(**fields)


def titles_in(site, ada, key):
    with site.app.app_context():
        place = session.get_one(User, ada.id).calendar.place()
        return [item.title for item in pack_named(key).read(place, LEAP_YEAR[0]).items]


@pytest.mark.parametrize("language", ["en", "de", "fr", "es"])
def test_each_pack_has_its_file(language):
    with reading_as(Reader(language)):
        assert {each for each in FILES if each.parent.name == language} == {p.file for p in PACKS}


def test_a_language_with_no_packs_gets_the_english_ones():
    with reading_as(Reader("it")):
        assert {pack.file.parent.name for pack in PACKS} == {"en"}


@on_sqlite
@pytest.mark.parametrize(
    ("language", "title"),
    [("de", "Winterreifen"), ("fr", "contrôle technique"), ("es", "revisión técnica")],
)
def test_a_pack_is_shown_and_added_in_the_accounts_language(site, ada, language, title):
    ada.patch("/me", language=language)
    visitor = site.visitor(ada)
    assert title in visitor.read("/packs/car")
    with visitor.get("/packs/car.csv") as download:
        titles = [row[0] for row in csv.reader(io.StringIO(download.text))][1:]
    visitor.post("/packs/car", item=titles, name="Fiat")
    assert sorted(each["title"] for each in ada.every("/tasks")) == sorted(titles)


@on_sqlite
@pytest.mark.parametrize("file", FILES, ids=lambda file: f"{file.parent.name}/{file.stem}")
@pytest.mark.parametrize(
    "days",
    [AWKWARD_DAYS, pytest.param(DAYS_THAT_DIFFER, marks=pytest.mark.thorough)],
    ids=["awkward-days", "days-that-differ"],
)
def test_a_pack_imports_with_nothing_to_ask_or_say(site, file, days):
    ada = site.account(zone="Australia/Sydney")
    ada.patch("/me", language=file.parent.name)
    with site.app.app_context():
        user = session.get_one(User, ada.id)
        for now in days:
            dry_run = Choices(dry_run=True)
            report = import_file(user, file.name, file.read_bytes(), now, choices=dry_run)
            assert report.remarks == report.questions == report.unread == report.todos == [], now
            assert 6 <= len(report.tasks) <= 12
            # A description has a second sentence only to warn of something.
            assert [each.description for each in report.tasks if ". " in each.description] == []
            first_days = Counter(each.expected[0].day for each in report.tasks)
            assert first_days[user.calendar.today(now)] <= 4, now


@on_sqlite
@pytest.mark.parametrize("key", [pack.key for pack in PACKS])
def test_a_pack_can_be_downloaded_and_imported_like_any_file(site, ada, key):
    visitor = site.visitor(ada)
    assert f'href="/packs/{key}"' in visitor.get("/tasks").text
    with visitor.get(f"/packs/{key}.csv") as download:
        ada.imports(download.text)
    assert [each["title"] for each in ada.every("/tasks")] != []
    assert len(ada.todos()) <= 4
    assert ("You have all of these" in visitor.read(f"/packs/{key}")) is (key != "child")


def test_what_is_checked_is_added_with_one_undo(site, ada):
    visitor = site.visitor(ada)
    assert "About every 10 days" in visitor.read("/packs/cleaning")
    added = add(visitor, "/packs/cleaning", item=["Vacuum", "Wipe down the kitchen"], name="Flat")
    assert "Added 2 repeating to-dos to “Flat”" in text_of(added)
    assert ada.titles() == ["Wipe down the kitchen"]
    assert "Undone" in text_of(visitor.undo(added))
    assert ada.every("/tasks") == ada.every("/lists") == ada.todos() == []


def test_adding_twice_doubles_nothing_whoever_does_it(site, ada, bob):
    home = Home(ada, bob)
    titles = titles_in(site, ada, "cleaning")
    hers = site.visitor(ada)
    his = site.visitor(bob)
    add(hers, "/packs/cleaning", item=titles[:2])
    assert his.read("/packs/cleaning").count("Already added") == 2
    his.post("/packs/cleaning", list=home.id, item=titles)
    hers.post("/packs/cleaning", list=home.id, item=titles, member=home.members["bob"])
    assert sorted(each["title"] for each in bob.every("/tasks")) == sorted(titles)


@on_sqlite
def test_a_renamed_item_is_not_added_again_but_a_second_list_can_have_it(site, ada):
    visitor = site.visitor(ada)
    add(visitor, "/packs/car", item="Check the fluids")
    ada.patch("/tasks/1", title="Oil")
    add(visitor, "/packs/car", item="Check the fluids")
    add(visitor, "/packs/car?list=new", item="Check the fluids", name="Van")
    found = {each["title"]: each["list_id"] for each in ada.every("/tasks")}
    assert found == {"Oil": 1, "Check the fluids": 2}


def test_chores_go_into_the_shared_list_and_take_turns(site, ada, bob):
    home = Home(ada, bob, names=["Mia, then me"], name="Family")
    visitor = site.visitor(bob)
    chores = ["Wipe down the kitchen", "Change the sheets"]
    ids = [home.members["ada"], home.members["Mia, then me"]]
    added = add(visitor, "/packs/cleaning", item=chores, member=ids)
    turns = {each["title"]: each["turns"] for each in ada.every("/tasks")}
    assert [turns[title] for title in chores] == [ids, ids[::-1]]
    assert home.names(ada.todos()) == "ada"
    assert "Change the sheets" in site.visitor(ada).read(f"{home.url}/activity")
    assert "Undone" in text_of(visitor.undo(added))
    assert ada.every("/tasks") == ada.todos() == []


def test_a_routine_is_added_once_for_each_child(site, ada):
    visitor = site.visitor(ada)
    for name in ("Mia", "Leo", "mia"):
        add(visitor, "/packs/child", item=CHILD, child=name)
    members = {each["id"]: each["name"] for each in ada.every("/lists/1/members")}
    assert list(members.values()) == ["ada", "Mia", "Leo"]
    assert sorted(members[each["turns"][0]] for each in ada.every("/tasks")) == ["Leo", "Mia"]


@on_sqlite
def test_a_childs_routine_reminds_only_a_child_who_has_an_account(site, ada, bob):
    home = Home(ada, bob, names=["Mia"])
    children = [home.members["bob"], home.members["Mia"]]
    add(site.visitor(ada), f"/packs/child?list_id={home.id}", item=CHILD, member=children)
    reminders = {each["turns"][0]: each["remind_before"] for each in ada.every("/tasks")}
    assert reminders == {home.members["bob"]: None, home.members["Mia"]: []}


@on_sqlite
def test_a_pack_shows_its_steps_and_leads_to_what_it_added(site, ada):
    visitor = site.visitor(ada)
    assert "Get dressed Eat breakfast" in visitor.read("/packs/child")
    assert add(visitor, "/packs/child", child="Mia").request.path == "/tasks"


@on_sqlite
def test_today_welcomes_an_account_until_it_has_something(site, ada):
    ada.patch("/me", name="Ann")
    visitor = site.visitor(ada)
    assert "Welcome, Ann" in visitor.read("/")
    assert visitor.get("/").text.count('href="/packs/') == 3
    ada.todo(due="2026-04-01")
    assert "Welcome" not in visitor.read("/")


def test_undo_takes_away_a_new_list_with_its_child(site, ada):
    visitor = site.visitor(ada)
    undone = visitor.undo(add(visitor, "/packs/child", child="Mia"))
    assert "Undone" in text_of(undone)
    assert ada.every("/tasks") == ada.every("/lists") == ada.todos() == []


def test_undo_leaves_a_list_that_was_in_use_whole(site, ada):
    home = Home(ada)
    home.task("Bins")
    visitor = site.visitor(ada)
    assert "Undone" in text_of(visitor.undo(add(visitor, "/packs/child", child="Mia")))
    assert [each["title"] for each in ada.every("/tasks")] == ["Bins"]
    assert list(home.members) == ["ada", "Mia"]


@on_sqlite
@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"item": [], "child": "Mia"}, "Choose at least one"),
        ({"child": ""}, "Say whose routine"),
        ({"child": "x" * 51}, "50"),
    ],
)
def test_a_refusal_makes_nothing(site, ada, fields, said):
    refusal = add(site.visitor(ada), "/packs/child", **fields)
    assert refusal.status_code == 422
    assert said in text_of(refusal)
    assert ada.every("/lists") == []


@on_sqlite
def test_only_members_add_to_a_list_and_only_its_owner_adds_names(site, ada, bob):
    home = Home(ada, bob)
    sent = {"list": home.id, "item": CHILD, "child": "Mia"}
    assert site.visitor(site.account("cy")).post("/packs/child", **sent).status_code == 404
    assert site.visitor(bob).post("/packs/child", **sent).status_code == 403
    assert ada.every("/tasks") == []


@on_sqlite
def test_next_steps_go_as_they_are_taken_and_after_a_week(site, ada):
    ada.todo()
    visitor = site.visitor(ada)
    assert "Share with your family Get reminders Starter packs" in visitor.read("/")
    Home(ada, names=["Mia"])
    assert "Share with your family" not in visitor.read("/")
    site.at("2026-03-12T12:00Z")
    assert "Starter packs" not in visitor.read("/")
    ada.task()
    for page in ("/tasks", "/import"):
        assert 'href="/packs"' in visitor.get(page).text


@on_sqlite
def test_any_sheet_can_say_how_early_things_appear(ada):
    ada.imports("title,schedule,days early\nTax,every 20th,5\nRent,every 1st,soon\n")
    found = {each["title"]: (each["days_early"], each["notes"]) for each in ada.every("/tasks")}
    assert found == {"Tax": (5, ""), "Rent": (0, "Days early: soon")}


@on_sqlite
def test_first_days_are_named_by_the_lists_own_day(site, ada):
    bob = site.account("bob", "Pacific/Auckland")
    home = Home(ada, bob, names=["Mia"])
    page = site.visitor(bob).read(f"/packs/child?list={home.id}")
    assert "First: today" in page
    assert "yesterday" not in page
