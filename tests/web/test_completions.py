"""What quick add's box is given to offer, and that each offer reads back as itself."""

import pytest

from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home


def offers(visitor, kind, list_id=None):
    found = visitor.get("/add/completions", query_string={"list_id": list_id}).json
    return found[kind]


def texts(visitor, kind, list_id=None):
    return [each["text"] for each in offers(visitor, kind, list_id)]


def bought(account, list_id, title, *tags):
    path = account.todo(title, list_id=list_id, tags=tags)
    account.patch(path, state="done")
    return path


@on_sqlite
def test_each_list_reads_back_as_itself_whatever_follows(ada, bob, visitor):
    names = ("Home", "Home office", "Home-office", "Bugs p1", "C# (old)", "Two  spaces", "Mañana")
    ids = [ada.post("/lists", name=name)["id"] for name in names]
    ids.append(Home(bob, ada, name="home").id)
    lists = offers(visitor, "lists")
    assert sorted(each["id"] for each in lists) == ids
    visitor.post("/add", text="\n".join(f"Buy {each['text']} office chair" for each in lists))
    made = [(each["title"], each["list_id"], each["flagged"]) for each in ada.todos()]
    assert made == [("Buy office chair", each["id"], False) for each in lists]


@on_sqlite
def test_a_name_has_quotes_only_beside_one_that_it_could_become(ada, visitor):
    for name in ("Home", "Home office", "Work", "Workshop"):
        ada.post("/lists", name=name)
    assert texts(visitor, "lists") == ['#"Home"', "#Home office", "#Work", "#Workshop"]


@on_sqlite
def test_each_person_reads_back_as_themselves(ada, visitor):
    home = Home(ada, names=["Mary", "Mary Ann", "MaryAnn", "me", "Al, Jr."])
    [its] = offers(visitor, "lists")
    lines = [f"{each['text']} ann report" for each in its["people"]]
    visitor.post("/add", text="\n".join(lines), list_id=home.id)
    made = [(each["title"], each["assignee_id"]) for each in ada.todos()]
    # The last that is offered is @everyone, which makes one for each.
    assert made == [("ann report", id) for id in home.members.values()] * 2


@on_sqlite
def test_each_tag_reads_back_as_itself(ada, visitor):
    tags = ["dairy", "corner shop", "2027", "nuts, bolts", "etc.", "🥕"]
    ada.todo("Old", tags=[*tags, 'the "best" one'])
    visitor.post("/add", text=f"New {' '.join(texts(visitor, 'tags'))}")
    assert (ada.todos()[-1]["title"], ada.todos()[-1]["tags"]) == ("New", tags)


def test_only_what_the_account_may_see_is_offered(site, ada, bob, visitor):
    secret = bob.post("/lists", name="Secret")["id"]
    bob.todo("Gift", list_id=secret, tags=["hidden"])
    bought(bob, None, "Ring", "jeweller")
    home = Home(bob, ada, names=["Mia"])
    home.task(tags=["kitchen"])
    ada.post("/lists", name="Own")
    people = {each["name"]: len(each["people"]) for each in offers(visitor, "lists")}
    # Its three members, and @everyone.
    assert people == {"Home": 4, "Own": 0}
    assert texts(visitor, "tags", home.id) == ["+kitchen"]
    assert visitor.get(f"/add/completions?list_id={secret}").status_code == 404
    home.remove("ada")
    assert texts(visitor, "lists") == ["#Own"]
    assert texts(visitor, "tags") == []
    assert visitor.get(f"/add/completions?list_id={home.id}").status_code == 404


def test_a_list_offers_its_frequent_and_recent_items_that_are_not_open(site, ada):
    shop = ada.post("/lists", name="Shopping")["id"]
    for _ in range(3):
        bought(ada, shop, "Turkey")
    site.at("2026-09-01T12:00Z")
    bought(ada, shop, "milk")
    bought(ada, shop, "Milk", "dairy")
    bought(ada, shop, "Tea")
    bought(ada, shop, "Eggs")
    ada.todo("EGGS", list_id=shop)
    ada.delete(bought(ada, shop, "Deleted"))
    bought(ada, None, "Elsewhere")
    ada.task("Repeat", list_id=shop)
    site.tick("2026-09-02T12:00Z")
    ada.patch(f"/todos/{ada.todos()[-1]['id']}", state="done")
    visitor = site.visitor(ada)
    assert texts(visitor, "items", shop) == ["Milk +dairy", "Tea", "Turkey"]
    assert texts(visitor, "items") == []


@on_sqlite
@pytest.mark.parametrize("title", ["Call mum tomorrow", "Friday", "Paint #Shopping", "- Tea"])
def test_an_item_that_would_be_read_as_something_else_is_not_offered(ada, visitor, title):
    shop = ada.post("/lists", name="Shopping")["id"]
    bought(ada, shop, title)
    bought(ada, shop, "Sunday roast")
    assert texts(visitor, "items", shop) == ["Sunday roast"]


def test_a_lists_private_past_is_offered_only_to_its_owner(site, ada, bob):
    home = Home(ada)
    bought(ada, home.id, "Ring", "jeweller")
    site.at("2026-03-03T12:00Z")
    home.admit(bob)
    bought(ada, home.id, "Tea")
    moved = bought(ada, home.id, "Gift")
    ada.patch(moved, list_id=None)
    assert texts(site.visitor(ada), "items", home.id) == ["Tea", "Ring +jeweller"]
    assert texts(site.visitor(bob), "items", home.id) == ["Tea"]
    assert texts(site.visitor(bob), "tags", home.id) == []


@on_sqlite
def test_only_the_latest_of_a_long_history_is_read(site, ada, visitor):
    shop = ada.post("/lists", name="Shopping")["id"]
    bought(ada, shop, "Tea", "drinks")
    site.at("2026-03-03T12:00Z")
    bought(ada, None, "Other")
    assert texts(visitor, "items", shop) == ["Tea +drinks"]
    assert texts(visitor, "tags") == ["+drinks"]
    site.sql(
        "INSERT INTO todos (user_id, title, state, created_at, closed_at) "
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 3000) "
        "SELECT user_id, title, state, created_at, closed_at FROM todos, n WHERE title = 'Other'"
    )
    assert texts(visitor, "items", shop) == ["Tea +drinks"], "other lists do not crowd it out"
    assert texts(visitor, "tags") == []
    site.sql("UPDATE todos SET list_id = :shop", shop=shop)
    assert texts(visitor, "items", shop) == ["Other"]
