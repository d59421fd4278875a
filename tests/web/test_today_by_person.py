import re

import pytest

from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home

pytestmark = on_sqlite


def outline(visitor, path="/"):
    """Returns the headings and titles of a page's rows, in order."""
    rows = visitor.get(path).text.partition('id="rows"')[2]
    heading = r'<h2 class="group[^>]*>(?:<span class="initials.*?</span> <span>)?([^<]+)'
    found = re.findall(rf'{heading}|<span class="title">([^<]+)', rows)
    return [f"# {group}" if group else title.strip() for group, title in found]


def badges(visitor, path):
    found = re.findall(r'"initials hue(\d+)"[^>]*title="([^"]+)">([^<]+)', visitor.get(path).text)
    return {name: (letters, hue) for hue, name, letters in found}


def test_other_peoples_rows_come_after_mine_under_their_names(site, ada):
    home = Home(ada, site.account("bob"), names=["Mia", "Theo"])
    school = Home(ada, names=["mia"], name="School")
    home.todo("Feed the cat", "Theo", due="2026-03-02")
    home.todo("Make the bed", "Mia", due="2026-03-01")
    school.todo("Homework", "mia", due="2026-03-02")
    home.task("Bath", "every day at 7pm", turns="Mia")
    home.todo("Bins", "bob", due="2026-03-02")
    home.todo("Cook", "ada", due="2026-03-02")
    home.todo("Milk", due="2026-03-02")
    visitor = site.visitor(ada)
    children = ["# Mia", "Make the bed", "Homework", "Bath", "# Theo", "Feed the cat"]
    assert outline(visitor) == ["Cook", "Milk", *children]
    assert outline(visitor, "/?who=everyone") == ["Cook", "Milk", "# bob", "Bins", *children]


def test_moving_the_overdue_leaves_those_under_a_childs_name(site, ada):
    home = Home(ada, names=["Mia"])
    mine = home.todo("Tax", due="2026-02-27")
    hers = home.todo("Homework", "Mia", due="2026-02-27")
    site.visitor(ada).post("/todos/overdue", **{"in": "0"})
    assert (ada.get(mine)["due"], ada.get(hers)["due"]) == ("2026-03-02", "2026-02-27")


@pytest.mark.parametrize(
    "names",
    [["Mia", "Milo"], ["Anna", "Annie", "Anne"], ["Jo Smith", "Jo Stone"], ["Al", "Alf", "A L"]],
)
def test_no_two_people_have_the_same_letters_or_colour(site, ada, names):
    home = Home(ada)
    for name in names:
        # Ids that differ by the number of colours must not matter.
        Home(site.account(name.replace(" ", ".")), names=list("uvwxy"))
        ada.post(f"{home.url}/members", name=name)
        home.todo(who=name)
    found = badges(site.visitor(ada), home.url).values()
    assert len({letters.casefold() for letters, _ in found}) == len(names)
    assert len({hue for _, hue in found}) == len(names)


def test_a_badge_changes_when_someone_with_a_like_name_joins(site, ada):
    home = Home(ada, names=["Mia"])
    home.todo(who="Mia")
    visitor = site.visitor(ada)
    letters, hue = badges(visitor, home.url)["Mia"]
    ada.post(f"{home.url}/members", name="Milo")
    assert (letters, badges(visitor, home.url)["Mia"]) == ("Mi", ("Mia", hue))


@pytest.mark.parametrize(("path", "state"), [("/", "open"), ("/done", "done")])
def test_a_page_past_the_last_leads_to_the_first(site, ada, path, state):
    ada.todo("Milk", state=state)
    answer = site.visitor(ada).get(f"{path}?who=mine&page=2")
    assert answer.request.full_path == f"{path}?who=mine"
    assert "Milk" in answer.text


def test_a_person_has_one_colour_in_every_list_and_for_everyone(site, ada):
    bob = site.account("bob")
    private = Home(bob, name="Own")
    private.todo(who="bob")
    home = Home(ada, bob)
    home.todo(who="bob")
    his = site.visitor(bob)
    seen = [badges(his, private.url), badges(his, home.url), badges(site.visitor(ada), home.url)]
    assert [each["bob"] for each in seen] == [("Bo", "1")] * 3
