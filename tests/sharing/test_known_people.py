"""Sharing another list with people who are in one already."""

import re

import pytest

from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home


@pytest.fixture
def family(ada, bob):
    return Home(ada, bob, names=["Mia"], name="Family")


@pytest.fixture
def shopping(ada, family):
    return Home(ada, name="Shopping")


def press(visitor, path, label):
    """The button's text begins with the person's initials."""
    labels = [button.label for form in visitor.forms(path) for button in form.buttons]
    [whole] = [each for each in labels if each.endswith(label)]
    return visitor.form(path, button=whole).send()


@pytest.fixture
def invited(site, ada, shopping):
    hers = site.visitor(ada)
    link = re.search(r'href="([^"]+)"[^\n]*Invite bob', hers.get(f"{shopping.url}/people").text)[1]
    answer = press(hers, link, "Send the invitation")
    assert "Waiting for them to accept" in text_of(answer)
    assert "Invite bob" not in text_of(answer)


def test_he_is_asked_on_today_and_joins_only_by_accepting(site, bob, shopping, invited):
    his = site.visitor(bob)
    assert "ada invites you to “Shopping”" in his.read("/")
    assert bob.send("GET", shopping.url).status_code == 404
    assert "You have joined “Shopping”" in text_of(his.form("/", button="Join").send())
    assert list(shopping.members) == ["ada", "bob"]
    assert "invites you" not in his.read("/")


@on_sqlite
@pytest.mark.parametrize("end", ["declined", "withdrawn", "expired", "deleted", "joined and left"])
def test_an_invitation_that_has_ended_lets_nobody_in(site, ada, bob, shopping, invited, end):
    [invitation] = ada.every(f"{shopping.url}/invitations")
    path = f"/invited/{invitation['id']}"
    if end == "declined":
        site.visitor(bob).post(path)
    elif end == "withdrawn":
        ada.delete(f"{shopping.url}/invitations/{invitation['id']}")
    elif end == "expired":
        site.at("2026-03-10T12:00Z")
    elif end == "deleted":
        ada.delete(shopping.url)
    else:
        bob.post("/lists/join", code=ada.post(f"{shopping.url}/invitations")["code"])
        ada.delete(f"{shopping.url}/members/{shopping.members['bob']}")
    his = site.visitor(bob)
    assert "invites you" not in his.read("/")
    assert his.post(path, yes="on").status_code == 404


@on_sqlite
def test_nobody_else_can_answer_it(site, ada, family, shopping, invited):
    [invitation] = ada.every(f"{shopping.url}/invitations")
    cy = site.account("cy")
    cy.post("/lists/join", code=ada.post(f"{family.url}/invitations")["code"])
    theirs = site.visitor(cy)
    assert "Shopping" not in theirs.read("/")
    for answer in ({"yes": "on"}, {}):
        assert theirs.post(f"/invited/{invitation['id']}", **answer).status_code == 404


@on_sqlite
def test_only_an_account_from_ones_own_lists_can_be_invited(site, ada, family, shopping):
    strangers = Home(site.account("cy"), site.account("di"))
    hers = site.visitor(ada)
    assert "Invite di" not in hers.read(f"{shopping.url}/people")
    for id in (strangers.members["di"], family.members["Mia"], family.members["ada"]):
        assert hers.post(f"{shopping.url}/people/{id}/invite").status_code == 422
    assert ada.every(f"{shopping.url}/invitations") == []


@on_sqlite
def test_a_full_list_says_so(site, bob, shopping, invited, monkeypatch):
    monkeypatch.setattr("recurring.verbs.lists.members.MEMBER_LIMIT", 1)
    assert "1 member at most" in text_of(site.visitor(bob).form("/", button="Join").send())
    assert list(shopping.members) == ["ada"]


@on_sqlite
def test_a_child_is_offered_once_until_added(site, ada, shopping):
    Home(ada, names=["mia"], name="School")
    hers = site.visitor(ada)
    assert hers.read(f"{shopping.url}/people").lower().count("add mia") == 1
    assert "Add Mia" not in text_of(press(hers, f"{shopping.url}/people", "Add Mia"))
    assert list(shopping.members) == ["ada", "Mia"]
