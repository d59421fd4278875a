"""An invitation carries an access, and can be for several lists."""

import re

import pytest

from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home
from tests.support.site import PASSWORD


@pytest.fixture
def cafe(ada):
    return [Home(ada, name=name) for name in ("Opening", "Cleaning", "Closing")]


def invite(cafe, **more):
    ids = [each.id for each in cafe[1:]]
    return cafe[0].owner.post(f"{cafe[0].url}/invitations", access="tick", list_ids=ids, **more)


def accesses(cafe, name):
    members = [each.owner.every(f"{each.url}/members") for each in cafe]
    return [next((n["access"] for n in each if n["name"] == name), None) for each in members]


def test_one_code_joins_three_lists_once(site, ada, bob, cafe):
    cafe[1].task(turns="")
    made = invite(cafe)
    assert (made["access"], made["list_ids"]) == ("tick", [each.id for each in cafe])
    [listed] = ada.every(f"{cafe[2].url}/invitations")
    assert listed["list_ids"] == made["list_ids"]
    assert bob.post("/lists/join", code=made["code"])["name"] == "Opening"
    assert accesses(cafe, "bob") == ["tick"] * 3
    for each in cafe:
        assert ada.every(f"{each.url}/invitations") == []
        assert ada.every(f"{each.url}/activity")[0]["said"] == ["joined"]
    for account in (bob, site.account("cy")):
        assert "has been used" in account.refusal("POST", "/lists/join", code=made["code"])


@pytest.mark.parametrize("gone", [0, 1])
@pytest.mark.parametrize("how", ["deleted", "handed over"])
def test_a_list_that_is_no_longer_the_inviters_is_passed_over(site, ada, bob, cafe, gone, how):
    code = invite(cafe)["code"]
    lost = cafe.pop(gone)
    if how == "deleted":
        ada.delete(lost.url)
    else:
        lost.admit(site.account("cy"))
        ada.patch(f"{lost.url}/members/{lost.members['cy']}", owner=True)
    page = site.visitor(bob).read(f"/join/{code}")
    assert "invites you to 2 lists" in page and ("Opening", "Cleaning")[gone] not in page
    bob.post("/lists/join", code=code)
    assert accesses(cafe, "bob") == ["tick"] * 2 and bob.status("GET", lost.url) == 404


@on_sqlite
def test_a_member_keeps_their_access_and_uses_it_up_only_by_joining(site, ada, bob, cafe):
    cafe[0].admit(bob)
    code = invite(cafe)["code"]
    ada.post("/lists/join", code=code)
    assert "Opening You are in it already" in site.visitor(bob).read(f"/join/{code}")
    assert bob.post("/lists/join", code=code)["name"] == "Cleaning"
    assert accesses(cafe, "bob") == ["write", "tick", "tick"]


@pytest.mark.parametrize("how", ["withdrawn", "revoked"])
def test_it_ends_for_all_its_lists(site, ada, bob, cafe, how):
    code = invite(cafe)["code"]
    hers = site.visitor(ada)
    if how == "withdrawn":
        hers.form(f"{cafe[1].url}/people", button="Withdraw").send()
    else:
        assert "ended 1 invitation" in text_of(
            hers.form("/settings/tokens", button="Revoke").send()
        )
    assert "has been used" in bob.refusal("POST", "/lists/join", code=code)


@on_sqlite
def test_only_ones_own_lists_and_a_members_accesses_are_taken(ada, bob, cafe):
    path = f"{cafe[0].url}/invitations"
    for id in (Home(bob, ada).id, Home(bob, name="His").id, 999):
        assert "lists that you own" in ada.refusal("POST", path, list_ids=[id])
    assert "Must be one of" in ada.refusal("POST", path, access="read")
    assert ada.every(path) == []
    assert ada.post(path, list_ids=[cafe[0].id] * 2)["list_ids"] == [cafe[0].id]


@on_sqlite
def test_a_new_hire_makes_an_account_from_the_pages_link(site, ada, cafe):
    site.configure(RECURRING_SIGNUP="open")
    site.account("root", admin=True)
    ada.patch("/me", name="Ada")
    hers = site.visitor(ada)
    form = hers.form(f"{cafe[0].url}/people?add=link", button="Get an invitation link")
    made = form.send(access="tick", list_ids=[cafe[1].id, cafe[2].id])
    assert "Only checks things off For Opening, Cleaning" in text_of(made)
    link = re.search(r"/join/[\w-]+", made.text)[0]
    new = site.visitor()
    assert "Opening Cleaning Closing" in new.read(link) and "not add or change" in new.read(link)
    joined = new.form(link).send(name="Noor", email="noor@example.com", password=PASSWORD)
    assert joined.request.path == "/lists" and accesses(cafe, "Noor") == ["tick"] * 3


@on_sqlite
@pytest.mark.parametrize("button", ["Join", "No thanks"])
def test_a_known_person_is_asked_once_for_the_lists_that_they_lack(site, ada, bob, cafe, button):
    cafe[2].admit(bob)
    made = invite(cafe, member_id=cafe[2].members["bob"])
    assert made["code"] is made["url"] is None and made["list_ids"] == [cafe[0].id, cafe[1].id]
    his = site.visitor(bob)
    assert his.read("/").count("invites you") == 1 and "Opening and Cleaning" in his.read("/")
    his.form("/", button=button).send()
    assert "invites you" not in his.read("/")
    assert accesses(cafe, "bob") == ["tick" if button == "Join" else None] * 2 + ["write"]
