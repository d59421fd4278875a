"""Points, balances and payouts."""

import csv
import io
import json
from pathlib import Path

import pytest

from recurring.todos.points.amounts import from_text
from recurring.todos.points.units import points_in_words
from tests.support.clients import text_of
from tests.support.dav import Dav
from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home
from tests.support.transfer import import_by_page


@pytest.fixture
def mia(home):
    return f"{home.url}/members/{home.members['Mia']}"


@pytest.fixture
def mowed(home):
    """A to-do that has earned Mia 5."""
    return home.todo("Mow", who="Mia", points=5, state="done")


def balances(account, list_url):
    members = account.every(f"{list_url}/members")
    return {each["name"]: each["balance"] for each in members if each["balance"]}


def said(home):
    entries = home.owner.every(f"{home.url}/activity")
    return [f"{each['by']} {sentence}" for each in entries for sentence in each["said"]]


def test_a_balance_is_what_was_earned_less_what_was_paid_and_is_exact(ada, home, mia):
    for points in (0.1, 0.2, 0.7, 4):
        home.todo(who="Mia", points=points, state="done")
    home.todo(who="Mia", points=100)
    home.todo(who="Mia", points=100, state="skipped")
    assert repr(balances(ada, home.url)) == "{'Mia': 5}"
    payout = ada.post(f"{mia}/payouts", points=4.7, note=" Cash ")
    assert (payout["points"], payout["note"], payout["paid_by"]) == (4.7, "Cash", "ada")
    assert ada.every(f"{mia}/payouts") == [payout]
    assert balances(ada, home.url) == {"Mia": 0.3}
    ada.delete(f"{mia}/payouts/{payout['id']}")
    assert (balances(ada, home.url), ada.every(f"{mia}/payouts")) == ({"Mia": 5}, [])


@on_sqlite
def test_reopening_takes_the_points_back_even_if_they_were_paid(ada, home, mia, mowed, visitor):
    ada.post(f"{mia}/payouts", points=5)
    ada.patch(mowed, state="open")
    assert balances(ada, home.url) == {"Mia": -5}
    assert "More has been paid out than was earned." in visitor.read(mia)
    ada.patch(mowed, state="done")
    ada.patch(mowed, state="done")
    assert balances(ada, home.url) == {}


@on_sqlite
def test_a_new_price_reaches_open_to_dos_and_not_what_was_earned(site, ada, home):
    task = home.task(turns="Mia", points=5)
    site.tick("2026-03-03T08:00Z")
    ada.patch(ada.only_todo(), state="done")
    site.tick("2026-03-04T08:00Z")
    ada.patch(task, points=2)
    assert balances(ada, home.url) == {"Mia": 5}
    ada.patch(ada.only_todo(), state="done")
    ada.delete(task)
    assert balances(ada, home.url) == {"Mia": 7}


@on_sqlite
def test_a_deleted_to_do_keeps_its_points_and_a_restored_one_earns_no_more(
    ada, home, mia, mowed, visitor
):
    ada.delete(mowed)
    assert balances(ada, home.url) == {"Mia": 5}
    assert "Mow (deleted)" in visitor.read(mia)
    ada.post(f"{mowed}/restore")
    assert balances(ada, home.url) == {"Mia": 5}


def test_sharing_a_list_keeps_what_its_owner_had_earned_and_been_paid(ada, bob):
    solo = Home(ada)
    ada.delete(solo.todo(points=5, state="done"))
    payouts = f"{solo.url}/members/{solo.members['ada']}/payouts"
    ada.post(payouts, points=1)
    solo.admit(bob)
    assert balances(bob, solo.url) == {"ada": 4}
    assert [each["points"] for each in bob.every(payouts)] == [1, -5]


@on_sqlite
def test_a_to_do_that_has_earned_points_stays_in_its_list(ada, home, mowed):
    assert "so it stays there" in str(ada.refusal("PATCH", mowed, list_id=None))
    dav = Dav(ada)
    file = dav.only(dav.list(home.id))
    dav.put(f"{dav.inbox}mow.ics", file.text)
    assert balances(ada, home.url) == {"Mia": 5}
    moved = ada.patch(mowed, list_id=None, points=None)
    assert (moved["done_by_id"], balances(ada, home.url)) == (None, {})


@on_sqlite
def test_undoing_a_move_takes_no_points_that_were_earned_since(ada, bob, home, visitor):
    todo = ada.todo("Mow", points=5)
    moving = visitor.form(todo, button="Save").send(list_id=home.id)
    bob.patch(todo, state="done")
    assert "has earned someone points there" in visitor.undo(moving).text
    assert balances(ada, home.url) == {"bob": 5}


@on_sqlite
def test_someone_who_has_left_can_still_be_paid(ada, home, mia, mowed, visitor):
    home.remove("Mia")
    assert "Mia No longer in this list 5 points" in visitor.read(f"{home.url}/people")
    visitor.form(mia, button="Pay out").send()
    assert [each["points"] for each in ada.every(f"{mia}/payouts")] == [5]
    assert "No longer in this list" not in visitor.read(f"{home.url}/people")


def test_deleting_a_list_warns_of_balances_and_undo_brings_them_back(
    ada, home, mia, mowed, visitor
):
    ada.post(f"{mia}/payouts", points=2)
    assert "Mia’s balance of 3 points goes with the list" in visitor.read(f"{home.url}/delete")
    deletion = visitor.post(f"{home.url}/delete")
    assert ada.send("GET", f"{mia}/payouts").status_code == 404
    visitor.undo(deletion)
    assert balances(ada, home.url) == {"Mia": 3}


@on_sqlite
def test_what_was_earned_in_a_deleted_list_is_not_earned_again_in_another(ada, home, mowed):
    ada.delete(home.url)
    again = Home(ada, names=["Mia"])
    ada.patch(mowed, list_id=again.id)
    assert balances(ada, again.url) == {}


def test_a_payout_on_the_page_is_listed_told_and_undone(ada, home, mia, mowed, visitor):
    ada.patch(home.url, points_name="$")
    paying = visitor.form(mia, button="Pay out").send(points="1,5", note="Ice cream")
    page = visitor.read(mia)
    assert page.index("$3.50") < page.index("Paid out: Ice cream") < page.index("Mow")
    assert said(home)[0] == "ada paid out $1.50 to Mia: Ice cream"
    visitor.undo(paying)
    assert balances(ada, home.url) == {"Mia": 5}
    assert said(home)[0] == "ada took back a payout of $1.50 to Mia (Undo)"


@on_sqlite
def test_taking_back_a_payout_can_be_undone(ada, home, mia, visitor):
    ada.post(f"{mia}/payouts", points=2)
    taking = visitor.form(mia, button="Take it back").send()
    assert balances(ada, home.url) == {}
    visitor.undo(taking)
    assert balances(ada, home.url) == {"Mia": -2}


@on_sqlite
def test_bad_amounts_are_refused(ada, home, mia, visitor):
    for bad in (-1, 0.001, 1e300, 10**400, "5", True, [5]):
        for path, rest in ((f"{mia}/payouts", {}), ("/todos", {"title": "Mow"})):
            assert "points" in str(ada.refusal("POST", path, points=bad, **rest)), bad
    assert "from 0.01" in str(ada.refusal("POST", f"{mia}/payouts", points=0))
    for typed in ("", "five", "nan", "1e3", "1,000", "-2", "0"):
        answer = visitor.post(f"{mia}/payouts", points=typed)
        assert answer.status_code == 422 and 'id="points-error"' in answer.text, typed
    monitor = {"title": "Backup", "schedule": "every day", "action": {"type": "monitor"}}
    assert "Only a to-do" in str(ada.refusal("POST", "/tasks", points=1, **monitor))
    assert (ada.every(f"{mia}/payouts"), ada.todos()) == ([], [])


@on_sqlite
def test_a_payout_is_found_only_under_its_own_list_and_member(ada, bob, home, mia):
    payout = ada.post(f"{mia}/payouts", points=2)["id"]
    other = Home(bob, name="Other")
    mias_id = home.members["Mia"]
    for path in (f"{home.url}/members/{home.members['bob']}", f"{other.url}/members/{mias_id}"):
        assert bob.send("DELETE", f"{path}/payouts/{payout}").status_code == 404
    assert bob.send("POST", f"{other.url}/members/{mias_id}/payouts", points=1).status_code == 404


@pytest.mark.parametrize(
    ("hundredths", "name", "words"),
    [
        (100, None, "1 point"),
        (150, None, "1.50 points"),
        (123400, "$", "$1,234"),
        (-50, "£", "−£0.50"),
        (500, "R$", "R$5"),
        (500, "€", "5 €"),
        (500, "⭐", "⭐ 5"),
        (100, "stars", "1 star"),
        (500, "stars", "5 stars"),
        (100, "kr", "1 kr"),
        (100, "penny/pennies", "1 penny"),
        (0, "penny/pennies", "0 pennies"),
    ],
)
def test_points_are_written_as_their_list_calls_them(hundredths, name, words):
    assert points_in_words(hundredths, name) == words


@on_sqlite
def test_rows_follow_the_name_of_the_points(ada, home, visitor):
    home.todo("Mow", points=5, due="2026-03-02")
    task = home.task("Dishes", "every friday", points=1)
    assert "5 points" in visitor.read("/")
    naming = visitor.form(f"{home.url}/edit", button="Save").send(points_name="stars")
    assert "5 stars" in visitor.read("/")
    for page in ("/upcoming", task, f"{task}/edit"):
        assert "1 star" in visitor.read(page), page
    visitor.undo(naming)
    assert ada.get(home.url)["points_name"] is None
    assert "singular and a plural" in str(ada.refusal("PATCH", home.url, points_name="a/b/c"))


@on_sqlite
def test_a_balance_reads_only_an_index(site, ada, home, mowed):
    with site.statements() as statements:
        balances(ada, home.url)
    [query] = [each for each in statements if "sum(" in each]
    with site.database() as session:
        explain = session.connection().exec_driver_sql
        plan = str(explain(f"EXPLAIN QUERY PLAN {query}", (0,) * query.count("?")).all())
    assert "COVERING INDEX ix_todos_earned (done_by_id=? AND list_id=?)" in plan


def test_the_json_export_keeps_every_balance(site, ada, home, mia, mowed):
    ada.patch(home.url, points_name="$")
    ada.patch(mia, colour="red", emoji="🦊")
    ada.delete(home.todo(who="Mia", points=0.25, state="done"))
    home.todo(points=2, state="done")
    ada.post(f"{mia}/payouts", points=1.5, note="Cash")
    cy = site.account("cy")
    for _twice in range(2):
        cy.imports(ada.export())
    [imported] = cy.every("/lists")
    url = f"/lists/{imported['id']}"
    assert (imported["points_name"], balances(cy, url)) == ("$", {"cy": 2, "Mia": 3.75})
    child = cy.every(f"{url}/members")[-1]
    payouts = cy.every(f"{url}/members/{child['id']}/payouts")
    assert (child["colour"], child["emoji"]) == ("red", "🦊")
    assert [(each["points"], each["note"]) for each in payouts] == [(1.5, "Cash"), (-0.25, "")]


@on_sqlite
def test_an_import_with_payouts_can_be_undone(site, ada, home, mia, mowed):
    ada.post(f"{mia}/payouts", points=1)
    cy = site.account("cy")
    visitor = site.visitor(cy)
    visitor.undo(import_by_page(visitor, ada.export()))
    assert (cy.every("/lists"), site.sql("SELECT count(*) FROM payouts")) == ([], [(1,)])


@on_sqlite
def test_version_3_of_the_export_has_balances(site):
    site.at("2026-03-04T12:00Z")
    cy = site.account("cy")
    file = Path(__file__).parents[1] / "transfer/exports/version-3.json"
    cy.imports(file.read_bytes())
    assert json.loads(cy.export())["lists"][0]["members"][1]["balance"] == 1.5


@on_sqlite
def test_the_csv_export_says_who_did_it_and_what_it_was_worth(site, ada, home, mowed):
    ada.patch(mowed, done_by_id=home.members["bob"])
    export = ada.export("csv")
    [row] = csv.DictReader(io.StringIO(export))
    assert (row["who"], row["closed by"], row["done by"], row["points"]) == (
        "Mia",
        "ada",
        "bob",
        "5",
    )
    cy = site.account("cy")
    cy.imports(export.encode(), name="export.csv")
    url = f"/lists/{cy.every('/lists')[0]['id']}"
    [bob] = [each["id"] for each in cy.every(f"{url}/members") if each["name"] == "bob"]
    [todo] = cy.todos("all")
    assert (todo["done_by_id"], todo["points"]) == (bob, 5)


@on_sqlite
@pytest.mark.parametrize("kind", ["csv", "ics"])
def test_earnings_from_a_file_with_no_payouts_arrive_paid_out(site, ada, home, mia, mowed, kind):
    home.todo("Rake", who="ada", points=2, state="done")
    ada.post(f"{mia}/payouts", points=5)
    export = ada.export(kind).encode()
    cy = site.account("cy")
    assert "arrive as paid out" in str(cy.imports(export, name=f"export.{kind}", dry_run=True))
    cy.imports(export, name=f"export.{kind}")
    url = f"/lists/{cy.every('/lists')[0]['id']}"
    assert balances(cy, url) == {}
    [id] = [each["id"] for each in cy.every(f"{url}/members") if each["name"] == "Mia"]
    assert [each["points"] for each in cy.every(f"{url}/members/{id}/payouts")] == [5]
    assert "Paid out" in site.visitor(cy).read(f"{url}/members/{id}")


@on_sqlite
def test_points_set_in_the_editor_can_go_to_future_ones_too(site, ada, home, visitor):
    task = home.task()
    site.tick("2026-03-03T08:00Z")
    visitor.form(ada.only_todo(), button="Save").send(points="0.5", apply_to="future")
    assert (ada.get(task)["points"], ada.get(ada.only_todo())["points"]) == (0.5, 0.5)


@on_sqlite
def test_someone_who_only_ticks_says_who_did_it_but_sets_no_points(site, ada, bob, home, mia):
    todo = home.todo(points=5)
    other = home.todo(points=1)
    payout = ada.post(f"{mia}/payouts", points=1)["id"]
    home.set_access("bob", "tick")
    bob.patch(todo, state="done", done_by_id=home.members["Mia"])
    bob.patch(todo, done_by_id=home.members["bob"])
    visitor = site.visitor(bob)
    visitor.form(other, button="MiMia did it").send()
    refused = [
        bob.send("PATCH", todo, points=500),
        bob.send("POST", f"{mia}/payouts", points=1),
        bob.send("DELETE", f"{mia}/payouts/{payout}"),
        bob.send("PATCH", mia, emoji="🦊"),
        bob.send("PATCH", home.url, points_name="$"),
    ]
    assert {each.status_code for each in refused} == {403}
    assert balances(ada, home.url) == {"bob": 5}
    page = visitor.read(mia)
    assert "Paid out" in page and not any(
        each in page for each in ("Pay out", "Take it back", "Emoji")
    )


def test_an_import_into_a_private_list_of_the_same_name_brings_its_payouts_once(site, ada):
    def jobs_of(account):
        url = f"/lists/{account.post('/lists', name='Jobs')['id']}"
        return url, f"{url}/members/{account.every(f'{url}/members')[0]['id']}"

    def earn(points):
        todo = ada.post("/todos", title="Mow", list_id=ada.get(jobs)["id"], points=points)
        ada.patch(f"/todos/{todo['id']}", state="done")
        return f"/todos/{todo['id']}"

    jobs, me = jobs_of(ada)
    earn(5)
    ada.delete(earn(2))
    ada.post(f"{me}/payouts", points=3)
    cy = site.account("cy")
    copy, _ = jobs_of(cy)
    visitor = site.visitor(cy)
    visitor.undo(import_by_page(visitor, ada.export()))
    assert balances(cy, copy) == {}
    dee = site.account("dee")
    copy, _ = jobs_of(dee)
    dee.imports(ada.export().encode())
    assert balances(dee, copy) == {"dee": 4}
    earn(10)
    ada.post(f"{me}/payouts", points=1)
    for account in (dee, ada):
        account.imports(ada.export().encode())
    assert (balances(dee, copy), balances(ada, jobs)) == ({"dee": 13}, {"ada": 13})


@on_sqlite
def test_a_sheets_points_column_is_read(ada):
    rows = ["Chore,How often,Points", "Bed,daily,$0.50", "Mow,,5", "Dust,,2", "Bins,,lots", "Nap,,"]
    ada.imports("\n".join(rows).encode())
    found = {each["title"]: (each["points"], each["notes"]) for each in ada.todos()}
    assert found == {
        "Bed": (0.5, ""),
        "Mow": (5, ""),
        "Dust": (2, ""),
        "Bins": (None, "Points: lots"),
        "Nap": (None, ""),
    }


def test_points_can_be_typed_with_their_currency():
    assert [from_text(each) for each in ("$0.50", " 1,5 € ", "£ 2")] == [0.5, 1.5, 2]
    for text in ("$", "50¢", "$5€", "$-1"):
        with pytest.raises(ValueError):
            from_text(text)


@on_sqlite
def test_saying_who_did_it_from_a_row_credits_them_once(site, ada, visitor, home):
    pick = home.todo("Mow", who="bob", points=5).rpartition("/")[2]
    visitor.post("/todos/act", do="done", pick=pick, done_by=home.members["Mia"])
    again = visitor.post("/todos/act", do="done", pick=pick, done_by=home.members["bob"])
    assert balances(ada, home.url) == {"Mia": 5}
    assert "already done by Mia" in text_of(again)
