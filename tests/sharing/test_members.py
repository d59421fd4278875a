"""Inviting, joining, leaving and handing over."""

import re
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest

from tests.support.clients import text_of
from tests.support.fixtures import on_postgresql, on_sqlite
from tests.support.sharing import Home
from tests.support.site import PASSWORD


@on_sqlite
def test_the_owner_is_a_member_from_the_start_and_keeps_their_id(ada, bob):
    ada.patch("/me", zone="Europe/Berlin", holidays="DE-BY")
    home = Home(ada)
    before = ada.every(f"{home.url}/members")
    ada.post(f"{home.url}/invitations")
    assert ada.get(home.url)["zone"] is None
    assert home.admit(bob) == ada.get(home.url) | {"zone": "Europe/Berlin", "holidays": "DE-BY"}
    assert bob.every(f"{home.url}/members")[:1] == before
    unchosen = {"colour": None, "emoji": None, "balance": 0, "access": "write"}
    unchosen |= dict.fromkeys(("here", "away_from", "away_until")) | {"work_goes_on": False}
    assert before == [
        {"id": 1, "name": "ada", "owner": True, "has_account": True, "away": False, **unchosen}
    ]


@pytest.mark.parametrize("ending", ["use", "week", "withdrawal", "handover"])
@on_sqlite
def test_an_invitation_ends(site, ada, home, ending):
    made, cy = ada.post(f"{home.url}/invitations"), site.account("cy")
    assert ada.post("/lists/join", code=made["code"])["id"] == home.id
    assert [each["id"] for each in ada.every(f"{home.url}/invitations")] == [made["id"]]
    if ending == "use":
        site.account("di").post("/lists/join", code=made["code"])
    elif ending == "week":
        site.at("2026-03-09T12:01Z")
    elif ending == "withdrawal":
        ada.delete(f"{home.url}/invitations/{made['id']}")
    else:
        ada.patch(f"{home.url}/members/{home.members['bob']}", owner=True)
    assert "used or withdrawn" in cy.refusal("POST", "/lists/join", code=made["code"])
    assert site.visitor().get(urlsplit(made["url"]).path).status_code == 404


@pytest.mark.parametrize(
    ("admin", "signup"), [(True, "invite"), (False, "open"), (False, "invite")]
)
@on_sqlite
def test_an_invitation_makes_an_account_if_an_admin_sent_it_or_sign_up_is_open(site, admin, signup):
    site.account("root", admin=True)
    site.configure(RECURRING_SIGNUP=signup)
    home = Home(site.account(admin=admin))
    path = urlsplit(home.owner.post(f"{home.url}/invitations")["url"]).path
    site.visitor().post(path, name="Bob B", email="bob@example.com", password=PASSWORD)
    assert list(home.members) == (["ada", "Bob B"] if admin or signup == "open" else ["ada"])
    assert len(site.sql("SELECT id FROM users WHERE email LIKE 'bob%'")) == len(home.members) - 1


@on_sqlite
def test_only_the_owner_invites_removes_hands_over_and_deletes(ada, bob, home):
    mia, own = (f"{home.url}/members/{home.members[name]}" for name in ("Mia", "bob"))
    refused = [
        bob.send("POST", f"{home.url}/invitations"),
        bob.send("GET", f"{home.url}/invitations"),
        bob.send("POST", f"{home.url}/members", name="Leo"),
        bob.send("DELETE", mia),
        bob.send("PATCH", own, owner=True),
        bob.send("DELETE", home.url),
    ]
    assert {each.status_code for each in refused} == {403}
    assert bob.patch(home.url, name="House")["name"] == "House"
    assert "Hand the list over" in ada.refusal(
        "DELETE", f"{home.url}/members/{home.members['ada']}"
    )
    assert "with an account" in ada.refusal("PATCH", mia, owner=True)
    ada.patch(own, owner=True)
    ada.delete(f"{home.url}/members/{home.members['ada']}")
    assert ada.every("/lists") == [] and bob.send("DELETE", mia).status_code == 204


@on_sqlite
def test_a_list_has_50_members_at_most_with_names_that_differ(site, ada, bob):
    bob.patch("/me", name="Ada")
    home = Home(ada, bob, names=[f"Child {n}" for n in range(47)])
    assert list(home.members)[:2] == ["ada", "Ada 2"]
    assert "already" in ada.refusal("POST", f"{home.url}/members", name="child 1")
    code = ada.post(f"{home.url}/invitations")["code"]
    ada.post(f"{home.url}/members", name="Last")
    assert "50 members" in site.account("cy").refusal("POST", "/lists/join", code=code)


@pytest.mark.parametrize("how", ["removed", "leaves", "disabled", "deleted"])
def test_what_someone_made_stays_and_they_drop_out_of_the_rest(site, ada, bob, home, how):
    task = bob.task("Bins", "every day at 8am", list_id=home.id, turns=list(home.members.values()))
    done, mine = (bob.todo(n, list_id=home.id, assignee_id=home.members["bob"]) for n in "AB")
    bob.patch(done, state="done")
    if how in ("removed", "leaves"):
        (ada if how == "removed" else bob).delete(f"{home.url}/members/{home.members['bob']}")
    elif how == "deleted":
        site.visitor(bob).post("/settings/delete", confirm=PASSWORD)
    else:
        site.visitor(site.account("root", admin=True)).post(f"/admin/accounts/{bob.id}/disable")
    assert list(home.members) == ["ada", "Mia"] and home.coming(3) == "ada Mia ada"
    assert (ada.get(done)["closed_by"], ada.get(mine)["assignee_id"]) == ("bob", None)
    assert "bob" in [each["by"] for each in ada.every(f"{task}/activity")]
    assert site.tick("2026-03-03T08:00:01Z") == 1


def test_when_the_owners_account_goes_the_longest_standing_takes_over(site, ada, bob):
    home = Home(ada, names=["Mia"])
    for each in (bob, site.account("cy")):
        home.admit(each)
    home.task()
    home.todo()
    Home(ada, names=["Leo"], name="Only hers").todo("Gone")
    site.visitor(ada).post("/settings/delete", confirm=PASSWORD)
    assert [n["name"] for n in bob.every(f"{home.url}/members") if n["owner"]] == ["bob"]
    assert (bob.titles(), len(bob.every("/tasks"))) == (["Milk"], 1)
    assert site.sql("SELECT title FROM todos") == [("Milk",)]
    assert site.sql("SELECT count(*) FROM users") == [(3,)]


@on_sqlite
def test_a_household_is_no_account(site, home):
    admin = site.visitor(site.account("root", admin=True))
    [(id, email)] = site.sql("SELECT id, email FROM users WHERE kind = 'household'")
    assert email not in admin.read("/admin/accounts")
    assert admin.post(f"/admin/accounts/{id}/reset").status_code == 404
    home.task(schedule="every minute")
    site.tick("2026-03-02T12:01:01Z")
    assert "A shared list" in admin.read("/admin/runs")


def test_two_who_tick_the_same_to_do_make_one_completion(site, ada, bob, home):
    task = home.task("Filter", "3 days after done")
    todo = ada.only_todo()
    bob.patch(todo, state="done")
    site.at("2026-03-03T12:00Z")
    assert "already done by bob" in text_of(site.visitor(ada).post(f"{todo}/act", do="done"))
    assert ada.patch(todo, state="done")["closed_by"] == "bob"
    assert ada.get(task)["next_run_at"].startswith("2026-03-05")


@on_postgresql
@pytest.mark.thorough
def test_members_who_act_at_once_across_lists_never_deadlock(site, ada, bob, home):
    work = Home(bob, ada, name="Work")
    task, todos = home.task(turns="ada bob"), [home.todo(), work.todo()]
    lists = [home.id, work.id]

    def busy(account, order):
        for number in range(8):
            yield account.send("PATCH", todos[order], list_id=lists[number % 2], title=f"{number}")
            yield account.send("PATCH", todos[1 - order], state=("open", "done")[number % 2])
            yield account.send("PATCH", "/me", away_until=f"2026-03-1{number}")
            yield account.send("POST", f"{task}/skip")

    def come_and_go():
        cy = site.account("cy")
        for each in (work, home) * 2:
            each.admit(cy)
            yield cy.send("DELETE", f"{each.url}/members/{each.members['cy']}")

    with ThreadPoolExecutor(3) as pool:
        answers = pool.map(list, [busy(ada, 0), busy(bob, 1), come_and_go()])
        assert {each.status_code for theirs in answers for each in theirs} == {200, 204}


@on_sqlite
def test_the_people_page_shows_a_link_once_and_who_is_away(site, ada, bob, home):
    bob.patch("/me", away_until="2026-03-05")
    visitor = site.visitor(ada)
    link = re.search(
        r"http://localhost(/join/[\w-]+)", visitor.post(f"{home.url}/invitations").text
    )[1]
    page = visitor.get(f"{home.url}/people")
    assert link not in page.text and "bob Away" in text_of(page) and bob.email not in page.text
    cy = site.visitor(site.account("cy"))
    assert "ada invites you to “Home”" in cy.read(link) and "cy" not in home.members
    assert "You have joined" in text_of(cy.form(link).send()) and "cy" in home.members


@on_sqlite
@pytest.mark.parametrize(
    ("signup", "admin", "makes_account"),
    [("invite", False, False), ("invite", True, True), ("open", False, True)],
)
def test_the_inviter_learns_whether_the_link_makes_an_account(site, signup, admin, makes_account):
    site.configure(RECURRING_SIGNUP=signup)
    site.account("root", admin=True)
    ada = site.account(admin=admin)
    home = Home(ada)
    visitor = site.visitor(ada)
    made = ada.post(f"{home.url}/invitations")
    assert ada.get(f"{home.url}/invitations")["makes_account"] is makes_account
    assert made["makes_account"] is makes_account
    assert ("Create account" in site.visitor().read(made["url"])) is makes_account
    for said in (
        visitor.read(f"{home.url}/people?add=link"),
        text_of(visitor.post(f"{home.url}/invitations")),
        " ".join(made["remarks"]),
    ):
        assert ("ask an admin to invite them" not in said) is makes_account
