"""A member's name, colour and emoji."""

import pytest

from recurring.accounts.looks import is_emoji
from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home


def path_of(home, name):
    return f"{home.url}/members/{home.members[name]}"


def test_a_new_name_and_badge_show_on_rows_and_are_undone(ada, home, visitor):
    home.todo(who="Mia", due="2026-03-02")
    before = ada.every(f"{home.url}/members")
    assert 'title="Mia">Mi<' in visitor.get(home.url).text
    form = visitor.form(path_of(home, "Mia"), button="🦊")
    saving = form.send(name="Amelia", colour="red")
    page = visitor.get(home.url).text
    assert 'hue7 emoji" role="img" aria-label="Assigned to Amelia" title="Amelia">🦊<' in page
    said = ada.every(f"{home.url}/activity")[0]["said"]
    assert said == ["renamed “Mia” to “Amelia”", "changed Amelia’s badge"]
    visitor.undo(saving)
    assert ada.every(f"{home.url}/members") == before


@on_sqlite
def test_undo_leaves_what_another_has_changed_since(ada, bob, home, visitor):
    mia = path_of(home, "Mia")
    saving = visitor.form(mia, button="Save").send(name="Amelia", emoji="🐼")
    bob.patch(mia, name="Milly")
    assert "“Name” was not put back" in visitor.undo(saving).text
    child = ada.every(f"{home.url}/members")[-1]
    assert (child["name"], child["emoji"]) == ("Milly", None)


@on_sqlite
def test_only_they_or_the_owner_change_someone_with_an_account(site, ada, bob, home):
    assert bob.send("PATCH", path_of(home, "ada"), name="Boss").status_code == 403
    assert "Name and badge" not in site.visitor(bob).read(path_of(home, "ada"))
    assert bob.patch(path_of(home, "bob"), emoji="🎸")["emoji"] == "🎸"
    assert ada.patch(path_of(home, "bob"), name="Dad")["name"] == "Dad"


@on_sqlite
def test_a_name_in_one_list_outlasts_a_new_name_for_the_account(ada, bob, home):
    club = Home(ada, bob, name="Club")
    bob.patch(path_of(home, "bob"), name="Dad")
    bob.patch("/me", name="Robert")
    assert (list(home.members), list(club.members)) == (["ada", "Dad", "Mia"], ["ada", "Robert"])


@on_sqlite
def test_a_chosen_colour_moves_only_whoever_had_it(ada, home, visitor):
    ada.patch(path_of(home, "Mia"), colour="blue")
    page = visitor.get(f"{home.url}/people").text
    assert all(
        f'initials hue{hue}" aria-hidden="true">{letters}<' in page
        for hue, letters in ((2, "Ad"), (1, "Bo"), (0, "Mi"))
    )


@on_sqlite
def test_bad_input_is_refused_and_a_member_can_be_sent_back_as_read(ada, home):
    mia = path_of(home, "Mia")
    for field, value in (("name", "BOB"), ("name", " "), ("colour", "beige"), ("emoji", "<b>")):
        assert field in str(ada.refusal("PATCH", mia, **{field: value}))
    assert "needs an owner" in str(ada.refusal("PATCH", path_of(home, "ada"), owner=False))
    for member in ada.every(f"{home.url}/members"):
        assert ada.patch(path_of(home, member["name"]), **member) == member


@pytest.mark.parametrize("emoji", ["⭐", "❤️", "👍🏽", "👩‍👩‍👧", "🇳🇿", "1️⃣", "🏳️‍🌈"])
def test_an_emoji_can_be_several_characters_but_only_one_picture(emoji):
    assert is_emoji(emoji)
    assert not is_emoji(emoji * 2) and not is_emoji(f"{emoji}a")
