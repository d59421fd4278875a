"""Shared lists in imports, exports and the feed. Today is Monday 2 March 2026."""

import csv
import io
import json

import icalendar
import pytest

from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home
from tests.support.site import instant
from tests.support.transfer import KINDS, import_by_page

SHEET = (
    "title,list,who,schedule,due\n"
    'Dishes,Home,"Mia, Leo then ADA",every day,2026-03-01\n'
    "Milk,Home,mia,,\nBread,Home,anyone,,\n"
)


@pytest.fixture
def bob(site):
    return site.account("bob", zone="America/New_York")


@pytest.fixture
def home(site, bob):
    """Bob is a member, in another zone."""
    owner = site.account("tomo", zone="Asia/Tokyo")
    owner.patch("/me", holidays="JP")
    home = Home(owner, bob, names=["Mia"])
    home.task("Dishes", "every workday at 8am", turns="tomo bob Mia", days_early=1)
    home.task("Bins", "every day", turns="Mia bob", turn_by="week")
    owner.patch(home.todo("Milk", who="Mia"), state="done")
    home.todo("Call", who="bob", due="2026-03-10T09:00")
    return home


def list_of(account, name):
    """As a `Home`, to ask about."""
    found = Home.__new__(Home)
    [found.id] = (each["id"] for each in account.every("/lists") if each["name"] == name)
    found.owner, found.url = account, f"/lists/{found.id}"
    return found


def state_of(home):
    todos = [each for each in home.owner.todos("all") if each["list_id"] == home.id]
    todos.sort(key=lambda each: (each["title"], each["due"]))
    coming = home.expected()
    return (
        [(each["title"], instant(each["at"])) for each in coming],
        [
            (
                each["title"],
                each["due"],
                each["closed_at"] and each["closed_at"][:10],
                each["closed_by"],
            )
            for each in todos
        ],
        home.names([*coming, *todos]),
    )


def logins(home):
    return {each["name"]: each["has_account"] for each in home.owner.every(f"{home.url}/members")}


def names_of_lists(account):
    return [each["name"] for each in account.every("/lists")]


def rows_of(account):
    return csv.DictReader(io.StringIO(account.export("csv").removeprefix("\ufeff")))


@pytest.mark.parametrize("kind", KINDS)
def test_a_shared_list_comes_back_private_with_the_same_future(site, home, bob, kind):
    site.tick("2026-03-10T03:00Z")
    file, cy = bob.export(kind), site.account("cy", zone="Europe/Berlin")
    assert "tomo@" not in file
    cy.imports(file.encode())
    copy, original = list_of(cy, "Home"), list_of(bob, "Home")
    assert logins(copy) == {"cy": True, "tomo": False, "Mia": False}
    assert [cy.get(copy.url)[name] for name in ("zone", "holidays")] == ["Asia/Tokyo", "JP"]
    for day in ("10", "17"):
        site.at(f"2026-03-{day}T04:00Z")
        coming, todos, names = state_of(original)
        assert state_of(copy) == (coming, todos, names.replace("bob", "cy"))
    again = cy.imports(file.encode())
    assert (again["tasks"], again["todos"], names_of_lists(cy)) == ([], [], ["Home"])


@on_sqlite
@pytest.mark.parametrize("kind", KINDS)
def test_a_members_own_export_adds_nothing(home, bob, kind):
    report = bob.imports(bob.export(kind).encode())
    assert (report["tasks"], report["todos"], names_of_lists(bob)) == ([], [], ["Home"])


@on_sqlite
def test_a_todo_that_comes_back_is_not_tied_to_a_shared_task(home, bob):
    file, made = bob.export(), next(each for each in bob.todos() if each["task_id"])
    bob.delete(f"/todos/{made['id']}")
    before = state_of(home)
    bob.imports(file)
    copy = list_of(bob, "Home (imported)")
    assert [each["task_id"] for each in bob.todos() if each["list_id"] == copy.id] == [None]
    assert state_of(home) == before


@on_sqlite
def test_nothing_goes_into_a_shared_list_of_the_same_name(home, bob):
    before = state_of(home)
    report = bob.imports("title,list,schedule\nSecret,home,\nDiary,Home,every day\n")
    assert report["remarks"] == [
        "“home” arrives as “home (imported)”, separate from the list that already has that name."
    ]
    assert len(bob.imports("title,list,notes\nSecret,Home,2\nMore,Home,\n")["duplicates"]) == 1
    assert names_of_lists(bob) == ["Home", "home (imported)"]
    assert state_of(home) == before and len(home.owner.every("/tasks")) == 2


@on_sqlite
def test_json_keeps_who_has_left_and_what_counts_for_whom(site, home, bob):
    home.remove("Mia")
    tomo = site.account("other")
    tomo.patch("/me", name="Bob")
    export = json.loads(home.owner.export())
    told = {"id", "name", "me", "left_at", "colour", "emoji", "access", "balance", "payouts"}
    told |= {"here", "away_from", "away_until", "work_goes_on", "sits_for_id"}
    assert [set(each) for each in export["lists"][0]["members"]] == [told] * 3
    tomo.imports(json.dumps(export))
    assert logins(list_of(tomo, "Home")) == {"Bob": True, "bob 2": False}
    again = json.loads(tomo.export())
    names = {each["id"]: each["name"] for each in again["lists"][0]["members"]}
    assert [names[each["done_by_id"]] for each in again["todos"] if "done_by_id" in each] == ["Mia"]


@on_sqlite
def test_a_turn_steps_over_the_importers_vacation(ada):
    ada.patch("/me", away_from="2026-03-04", away_until="2026-03-05")
    home = Home(ada, names=["Mia"])
    home.task(turns="ada Mia", schedule="every day at 8pm", essential=True)
    cy = ada.site.account("cy")
    cy.imports(ada.export())
    assert list_of(cy, "Home").coming(5) == "cy Mia Mia Mia cy"


@on_sqlite
def test_a_list_that_is_not_shared_keeps_its_owners_turn(ada, bob):
    Home(ada).task(turns="ada")
    bob.post("/lists", name="Home")
    bob.imports(ada.export())
    home = list_of(bob, "Home")
    assert (home.coming(2), bob.get(home.url)["zone"]) == ("bob bob", None)


def test_who_gives_members_turns_and_assignees(ada):
    report = ada.imports(SHEET)
    home = list_of(ada, "Home")
    assert logins(home) == {"ada": True, "Mia": False, "Leo": False}
    said = "Only you can see “Home”. These people are added to it by name, with no login: Mia, Leo."
    assert report["remarks"] == [said]
    assert (home.made(), home.coming(3)) == ("Mia - Mia Leo", "ada Mia Leo")
    assert ada.imports(SHEET)["already_imported"] == 3 and names_of_lists(ada) == ["Home"]
    assert [row["who"] for row in rows_of(ada)][:3] == ["Mia\nLeo\nada", "Mia", "Mia"]


@on_sqlite
def test_what_was_deleted_from_a_list_with_names_can_be_imported_again(ada):
    ada.imports(SHEET)
    milk = next(each for each in ada.todos() if each["title"] == "Milk")
    ada.delete(f"/todos/{milk['id']}"), ada.delete("/tasks/1")
    ada.imports(SHEET)
    todos = sorted((each["title"], each["task_id"]) for each in ada.todos())
    assert todos == [("Bread", None), ("Dishes", 2), ("Dishes", 2), ("Milk", None)]


@on_sqlite
def test_names_that_do_not_fit_are_named_and_kept_in_the_notes(ada):
    rows = "".join(f"T{n},P{n}\n" for n in range(50))
    remarks = ada.imports(f'title,who\n{rows}Both,"P1, P2"\n')["remarks"]
    home, (*_, last, both) = list_of(ada, "Assigned"), ada.todos()
    assert "“Assigned” can have 50 members at most, so P49 is not one." in remarks
    assert (len(home.members), home.names([last, both])) == (50, "- P1")
    assert (last["notes"], both["notes"]) == ("Who: P49", "Who: P1, P2")


@on_sqlite
def test_todoists_responsible(ada):
    file = (
        "TYPE,CONTENT,INDENT,RESPONSIBLE\n"
        "task,Pack,1,Evan (147)\ntask,Socks,2,\ntask,Map,2,Zoë (9)\n"
    )
    ada.imports(file, name="Trip.csv")
    assert (ada.titles(), list_of(ada, "Trip").made()) == (["Pack", "Map"], "Evan Zoë")


@on_sqlite
def test_vikunjas_assignees(ada):
    tasks = [
        {"title": "Pack", "assignees": [{"name": "", "username": "evan"}]},
        {"title": "Map", "assignees": [{"name": "Zoë"}, {"name": "Bo"}]},
    ]
    ada.imports(json.dumps([{"title": "Trip", "hex_color": "", "tasks": tasks}]))
    assert (list_of(ada, "Trip").made(), ada.todos()[1]["notes"]) == ("evan Zoë", "Who: Zoë, Bo")


def test_undo_takes_back_a_list_with_its_members(site, ada, visitor):
    visitor.undo(import_by_page(visitor, SHEET))
    assert (names_of_lists(ada), ada.every("/tasks"), ada.todos("all")) == ([], [], [])
    assert site.sql("SELECT kind FROM users UNION ALL SELECT name FROM members") == [("account",)]
    import_by_page(visitor, SHEET)
    home = list_of(ada, "Home")
    assert home.coming(1) == "ada" and ada.every(f"{home.url}/activity")


@on_sqlite
def test_undo_keeps_a_list_that_another_account_has_joined(ada, bob, visitor):
    answer = import_by_page(visitor, SHEET)
    list_of(ada, "Home").admit(bob)
    visitor.undo(answer)
    assert names_of_lists(bob) == ["Home"]


@on_sqlite
def test_undo_keeps_a_list_in_which_an_account_has_taken_a_members_place(ada, bob, visitor):
    answer = import_by_page(visitor, "title,who,list\nMop,Mia,Café\n")
    code = ada.post(f"{list_of(ada, 'Café').url}/invitations", meant_for="Mia")["code"]
    bob.post("/lists/join", code=code)
    visitor.undo(answer)
    assert names_of_lists(bob) == ["Café"]


@on_sqlite
def test_the_report_says_that_rows_with_no_name_stay_out_of_the_shared_list(ada):
    def is_said(rows):
        return "your Inbox" in str(ada.imports(f"title,who,list\n{rows}", dry_run=True)["remarks"])

    assert is_said("Mop,Mia,Café\nTables,everyone,\n")
    assert not is_said("Mop,Mia,Café\n") and not is_said("Tables,everyone,\n")


@on_sqlite
def test_a_plan_that_names_people_but_no_list_stays_together(ada):
    ada.patch("/me", language="de")
    plan = "Was;Wie oft;Wer\nBoden;täglich;Mia\nTische;täglich;alle\nTheke;täglich;\n"
    ada.imports(plan)
    assert not ada.imports(plan)["changes"]
    [only] = ada.every("/lists")
    assert [task["list_id"] for task in ada.every("/tasks")] == [only["id"]] * 3


@on_sqlite
def test_a_member_elsewhere_gets_the_lists_instants(site, home, bob):
    def instants(text, kind, title):
        found = icalendar.Calendar.from_ical(text).walk(kind)
        return [
            each.get("DTSTART", each.get("DUE")).dt for each in found if each["SUMMARY"] == title
        ]

    home.task("Walk", "every friday at 9am")
    for text, kind in (
        (site.app.test_client().get(bob.post("/feed")["url"]).text, "VEVENT"),
        (bob.export("ics"), "VTODO"),
    ):
        assert instants(text, kind, "Call") == [instant("2026-03-10T00:00Z")]
        assert instants(text, kind, "Walk")[0] == instant("2026-03-06T00:00Z")
    rows = {row["title"]: row for row in rows_of(bob)}
    assert [rows["Call"]["due"], rows["Call"]["list zone"]] == ["2026-03-10 09:00", "Asia/Tokyo"]
    assert rows["Milk"]["closed"] == "2026-03-02 21:00"


@on_sqlite
def test_the_feed_follows_the_list_and_an_ex_member_has_nothing_of_it(site, ada, bob):
    home, url = Home(ada, bob), bob.post("/feed")["url"]
    home.todo("Call", due="2026-03-10T09:00")
    feeds = [site.app.test_client().get(url)]
    for change in (lambda: ada.patch(home.url, zone="Asia/Tokyo"), lambda: home.remove("bob")):
        change()
        feeds.append(site.app.test_client().get(url))
    assert len({each.headers["ETag"] for each in feeds}) == 3
    assert "DTSTART:20260310T000000Z" in feeds[1].text
    for text in (feeds[2].text, *map(bob.export, KINDS)):
        assert not any(each in text for each in ("Call", "Home", "Tokyo", '"ada"'))


@on_sqlite
@pytest.mark.parametrize(
    ("field", "value", "said"),
    [
        (
            "if_open",
            "maybe",
            "Schedule 1 is not valid: see if_open. Must be one of: auto, add, replace, wait.",
        ),
        (
            "turns",
            [99],
            "Schedule 1: its “turns” is not valid. 99 is not the id of a member of its list.",
        ),
    ],
)
def test_a_bad_option_in_an_export_is_refused_by_name(ada, bob, field, value, said):
    Home(ada, names=["Mia"]).task(turns="Mia")
    export = json.loads(ada.export())
    export["tasks"][0][field] = value
    answer = bob.upload(json.dumps(export))
    assert said in json.dumps(answer.json, ensure_ascii=False)
    assert names_of_lists(bob) == []
