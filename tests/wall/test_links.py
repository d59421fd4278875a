"""Making a link, and every way in which it ends."""

import pytest

from recurring.accounts.user import User
from recurring.clock import now
from recurring.verbs.accounts.access import reset_password
from recurring.verbs.lists import links
from tests.support.links import Link
from tests.support.sharing import Home
from tests.support.site import PASSWORD


def stored(site):
    return [name for (name,) in site.sql("SELECT name FROM list_links ORDER BY id")]


def test_a_link_is_shown_once_and_listed_for_every_member(site, ada, bob, home):
    link = Link(home, name=" Kitchen ", until="2026-03-09")
    [listed] = bob.every(f"{home.url}/links")
    assert listed == {name: value for name, value in link.made.items() if name != "url"}
    assert (listed["name"], listed["access"], listed["until"]) == ("Kitchen", "tick", "2026-03-09")
    assert link.secret not in str(site.sql("SELECT * FROM list_links")) + ada.export()
    assert len(ada.every(f"{home.url}/members")) == 4


def test_a_link_is_named_for_what_it_shows_and_only_reads_unless_told(site, ada, home):
    Link(home, who="Mia")
    Link(home, task=home.task(), name="")
    assert ada.post(f"{home.url}/links")["access"] == "read"
    assert stored(site) == ["Mia’s page", "Sticker", "Wall"]


def test_what_a_link_cannot_be(site, ada, home, monkeypatch):
    other = Home(ada, names=["Sam"], name="Other")
    own, elsewhere, deleted = (int(each.task()[7:]) for each in (home, other, home))
    ada.delete(f"/tasks/{deleted}")
    refused = {
        "one of": {"access": "write"},
        "today or later": {"until": "2026-03-01"},
        "before 2200": {"until": "9999-12-31"},
        "member of this list": {"member_id": other.members["Sam"]},
        f"{elsewhere} is not": {"task_id": elsewhere},
        f"{deleted} is not": {"task_id": deleted},
        "not both": {"task_id": own, "member_id": home.members["Mia"]},
        "60 characters": {"name": "n" * 61},
    }
    for words, given in refused.items():
        assert words in ada.refusal("POST", f"{home.url}/links", **given)
    monkeypatch.setattr(links, "LINK_LIMIT", 1)
    Link(home)
    assert "1 link at most" in ada.refusal("POST", f"{home.url}/links")


def test_any_member_revokes_it_but_only_under_its_own_list(ada, bob, home):
    link, kept = Link(home), Link(home)
    elsewhere = f"{Home(bob, name='Other').url}/links/{link.made['id']}"
    assert bob.send("DELETE", elsewhere).status_code == 404 and link.works
    bob.delete(link.url)
    assert not link.works and kept.works and bob.send("DELETE", link.url).status_code == 404


def test_it_lasts_to_the_end_of_its_last_day_where_the_list_is(site, ada, home):
    ada.patch(home.url, zone="Pacific/Auckland")
    link = Link(home, until="2026-03-04")
    site.upkeep("2026-03-04T10:59Z")
    assert link.works
    site.at("2026-03-04T11:00Z")
    assert not link.works and ada.every(f"{home.url}/links") == []
    site.upkeep("2026-03-07T11:00Z")
    assert stored(site) == []


def leaves(site, home, bob):
    bob.delete(f"{home.url}/members/{home.members['bob']}")
    home.admit(bob)


def loses_write(site, home, bob):
    for access in ("tick", "write"):
        home.set_access("bob", access)


def is_disabled(site, home, bob):
    site.sql(f"UPDATE users SET admin = true WHERE id = {home.owner.id}")
    admin = site.visitor(home.owner)
    for verb in ("disable", "enable"):
        admin.post(f"/admin/accounts/{bob.id}/{verb}")


def is_deleted(site, home, bob):
    site.visitor(bob).post("/settings/delete", confirm=PASSWORD)


def has_their_password_reset(site, home, bob):
    with site.database() as session:
        reset_password(session.get_one(User, bob.id), PASSWORD, now())


def revokes_the_token(site, home, bob):
    [(id,)] = site.sql(f"SELECT id FROM tokens WHERE user_id = {bob.id}")
    assert "also ended 1 link" in site.visitor(bob).post(f"/settings/tokens/{id}/revoke").text


@pytest.mark.parametrize(
    "happens",
    [leaves, loses_write, is_disabled, is_deleted, has_their_password_reset, revokes_the_token],
)
def test_it_ends_for_good_when_its_maker(site, bob, home, happens):
    theirs, others = Link(home, by=bob, name="Theirs"), Link(home, name="Other")
    happens(site, home, bob)
    assert not theirs.works and others.works and stored(site) == ["Other"]


def test_someone_who_only_ticks_can_neither_make_list_nor_revoke_links(site, bob, home):
    link = Link(home)
    home.set_access("bob", "tick")
    bobs = site.visitor(bob)
    answers = [bob.send(method, f"{home.url}/links") for method in ("GET", "POST")]
    answers += [bob.send("DELETE", link.url), bobs.post(f"{link.url}/revoke")]
    answers += [bobs.get(f"{home.url}/{page}") for page in ("links", "links/new", "stickers")]
    assert {each.status_code for each in answers} == {403} and link.works


def test_it_outlasts_a_new_owner_and_a_new_name(ada, bob, home):
    link = Link(home, who="bob")
    ada.patch(f"{home.url}/members/{home.members['bob']}", owner=True)
    bob.patch("/me", name="Robert")
    assert link.works


def test_a_members_link_ends_when_they_leave(site, home):
    mias, leos = Link(home, who="Mia"), Link(home, who="Leo")
    home.remove("Mia")
    assert not mias.works and leos.works and stored(site) == ["Leo’s page"]


def test_undo_brings_a_list_back_without_its_links(site, ada, visitor, home):
    link = Link(home)
    visitor.undo(visitor.post(f"{home.url}/delete"))
    assert ada.every(f"{home.url}/links") == [] and not link.works


def test_a_private_lists_link_outlasts_its_sharing(ada, bob):
    health = Home(ada, name="Health")
    link = Link(health, task=health.task())
    health.admit(bob)
    assert link.works
