"""An invitation for a member with no account gives their place to whoever joins."""

from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home


def join(home, account, **terms):
    code = home.owner.post(f"{home.url}/invitations", **terms)["code"]
    account.post("/lists/join", code=code)


def test_whoever_joins_has_the_members_to_dos_and_the_invitations_access(site, ada):
    home, bob = Home(ada, names=["Aylin", "Mia"]), site.account("bob")
    before = home.members
    todo = home.todo(who="Aylin")
    home.task(turns="Aylin Mia")
    join(home, bob, meant_for=" aylin ", access="tick")
    assert home.members == before and home.coming(3) == "Aylin Mia Aylin"
    assert bob.get(todo)["assignee_id"] == before["Aylin"]
    assert bob.send("DELETE", todo).status_code == 403
    bob.patch(todo, state="done")
    assert ada.get(todo)["closed_by"] == "Aylin"


@on_sqlite
def test_only_the_owner_gives_a_place_and_only_once(site, ada):
    home = Home(ada, names=["Bob", "Mia"])
    join(home, site.account("bob"))
    for name in ("cy", "di"):
        join(home, site.account(name), meant_for="Mia")
    found = [(each["name"], each["has_account"]) for each in ada.every(f"{home.url}/members")]
    assert found[1:] == [("Bob", False), ("Mia", True), ("bob 2", True), ("di", True)]


@on_sqlite
def test_the_members_menu_fills_in_the_invitation(ada, visitor):
    home = Home(ada, names=["Mia"])
    assert f"{home.url}/people?add=link&amp;meant_for=Mia" in visitor.get(f"{home.url}/people").text
    page = visitor.get(f"{home.url}/people?add=link&meant_for=Mia").text
    assert 'value="Mia"' in page and "takes their place" in page
