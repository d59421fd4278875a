import re

import pytest

from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home


def sections(visitor, path):
    """The titles of a list's open rows, of what is coming up, and of what is done."""
    above, _, done = visitor.get(path).text.partition('id="done-today"')
    open_rows, _, coming = above.partition('id="coming"')
    parts = (open_rows, coming, done)
    return [re.findall(r'<span class="title">([^<]*?) ?<', each) for each in parts]


def test_done_items_stay_for_the_lists_own_day_newest_first(site, ada):
    home = Home(site.account("bob", "Asia/Tokyo"), ada)
    milk, eggs, tea = (home.todo(title) for title in ("Milk", "Eggs", "Tea"))
    ada.patch(home.todo("Skipped"), state="skipped")
    ada.delete(home.todo("Deleted", state="done"))
    ada.todo("Elsewhere", state="done")
    ada.patch(eggs, state="done")
    site.at("2026-03-02T14:59Z")
    ada.patch(milk, state="done")
    visitor = site.visitor(ada)
    assert sections(visitor, home.url) == [["Tea"], [], ["Milk", "Eggs"]]
    site.at("2026-03-02T15:00Z")
    ada.patch(tea, state="done")
    assert sections(visitor, home.url) == [[], [], ["Tea"]]
    assert "All done." in visitor.read(home.url)


@on_sqlite
def test_one_press_puts_an_item_back_and_undo_reverses_that(ada, visitor):
    home = Home(ada)
    home.todo("Milk", state="done")
    home.todo("Tea")
    put_back = visitor.form(home.url, button="Reopen: Milk").send()
    assert sections(visitor, home.url) == [["Milk", "Tea"], [], []]
    visitor.undo(put_back)
    assert sections(visitor, home.url) == [["Tea"], [], ["Milk"]]


def test_done_follows_mine_and_the_tag(ada, bob, visitor):
    home = Home(ada, bob, names=["Mia"])
    home.todo("His", "bob", tags=["dairy"], state="done")
    home.todo("Hers", "Mia", state="done")
    home.todo("Any", tags=["Dairy"], state="done")
    assert sections(visitor, f"{home.url}?who=mine")[2] == ["Any", "Hers"]
    assert sections(visitor, f"{home.url}?tag=dairy")[2] == ["Any", "His"]
    assert sections(visitor, f"{home.url}?group=tag")[2] == ["Any", "Hers", "His"]


@on_sqlite
def test_a_long_day_shows_its_latest_and_then_more(ada, visitor):
    home = Home(ada)
    visitor.post("/add", text="\n".join(f"[x] Item {n}" for n in range(100)), list_id=home.id)
    assert sections(visitor, home.url)[2] == [f"Item {n}" for n in range(99, 69, -1)]
    assert "Done 100" in visitor.read(home.url)
    more = re.search(r'href="([^"#]+)[^"]*">Show more', visitor.get(home.url).text)[1]
    assert len(sections(visitor, more)[2]) == 100 and "Show more" not in visitor.read(more)
    assert len(sections(visitor, f"{home.url}?done=-1")[2]) == 30


def test_each_chore_is_shown_once(site, ada, bob):
    home = Home(ada, bob)
    home.task("Dishes", "every day at 8am")
    home.task("Bed", "every day at 7am")
    home.task("Sheets", "every saturday")
    home.task("Bins", "every friday", turns="bob")
    site.tick("2026-03-03T12:00Z")
    [bed] = [each for each in ada.todos() if each["title"] == "Bed"]
    ada.patch(f"/todos/{bed['id']}", state="done")
    visitor = site.visitor(ada)
    assert sections(visitor, home.url) == [["Dishes"], ["Bins", "Sheets"], ["Bed"]]
    assert sections(visitor, f"{home.url}?who=mine") == [["Dishes"], ["Sheets"], ["Bed"]]


@on_sqlite
def test_only_the_owner_is_offered_deleting(site, ada, bob, visitor):
    home = Home(ada, bob)
    assert "bob will lose this list" in visitor.read(f"{home.url}/delete")
    for page in (home.url, f"{home.url}/board"):
        assert "Delete list" in visitor.read(page)
        assert "Delete list" not in site.visitor(bob).read(page)
    assert site.visitor(bob).get(f"{home.url}/delete").status_code == 403


@on_sqlite
def test_a_refused_name_keeps_the_name_and_colour_that_were_typed(ada, visitor):
    home = Home(ada)
    ada.post("/lists", name="Work")
    refused = visitor.form(f"{home.url}/edit", action=home.url).send(name="work", colour="pink")
    assert "already a list" in text_of(refused) and 'value="work"' in refused.text
    saved = visitor.form(refused, action=home.url).send(name="House")
    assert "<title>House · Recurring" in saved.text
    assert ada.get(home.url)["colour"] == "pink"


@on_sqlite
def test_the_page_of_lists_says_who_is_in_each_and_how_much(ada, bob, visitor):
    assert "Make a list" in visitor.read("/lists")
    Home(ada, bob, names=["Mia"]).todo()
    ada.post("/lists", name="Own")
    assert "Home With bob and Mia 1 1 to-do Own Only you" in visitor.read("/lists")


@on_sqlite
def test_what_is_due_later_comes_after_todays_and_keeps_its_own_order(ada, visitor):
    home = Home(ada)
    home.todo("Dentist", due="2026-03-05")
    home.todo("Bed", due="2026-03-02")
    home.todo("Party", due="2026-03-07")
    home.todo("Tape")
    assert sections(visitor, home.url)[0] == ["Bed", "Tape", "Dentist", "Party"]
    assert "Later Dentist" in visitor.read(home.url)


def test_adding_again_is_offered_only_while_there_is_something_to_pick(site, ada, bob):
    home = Home(ada)

    def is_offered(account):
        visitor = site.visitor(account)
        has_link = "Add something again" in visitor.read(home.url)
        assert has_link == ("Pick what you need" in visitor.read(f"{home.url}/again"))
        return has_link

    ada.post(f"{home.task()}/run")
    ada.patch(f"/todos/{ada.todos()[0]['id']}", state="done")
    assert not is_offered(ada)
    home.todo("Milk", state="done")
    site.at("2026-03-02T13:00Z")
    home.admit(bob)
    assert is_offered(ada) and not is_offered(bob)
    home.todo("MILK")
    assert not is_offered(ada)


def test_things_done_once_a_week_ago_are_added_again_together(site, ada, bob):
    home = Home(ada, bob)
    assert "Add something again" not in site.visitor(ada).read(home.url)
    for title in ("Milk", "Sunday", "Tea", "Rye"):
        home.todo(title, tags=["shop"], state="done")
    site.at("2026-03-09T12:00Z")
    visitor = site.visitor(ada)
    assert "Add something again" in visitor.read(home.url)
    assert "Rye Tea Sunday Milk" in visitor.read(f"{home.url}/again")
    bob.todo("tea", list_id=home.id)
    assert "Pick something" in text_of(visitor.post(f"{home.url}/again", title="Tea"))
    added = visitor.post(f"{home.url}/again", title=["Milk", "Sunday", "Tea"])
    made = [(each["title"], each["tags"], each["due"]) for each in ada.todos()]
    assert made == [("tea", [], None), ("Sunday", ["shop"], None), ("Milk", ["shop"], None)]
    visitor.undo(added)
    assert sections(visitor, home.url)[0] == ["tea"]


@on_sqlite
@pytest.mark.parametrize(
    ("title", "way", "order"),
    [
        ("Party", "up", "Bed Tape Party Dentist"),
        ("Dentist", "down", "Bed Tape Party Dentist"),
        ("Tape", "up", "Tape Bed Dentist Party"),
        ("Bed", "down", "Tape Bed Dentist Party"),
        ("Bed", "up", None),
        ("Party", "down", None),
    ],
)
def test_a_row_moves_one_place_within_its_own_group(ada, visitor, title, way, order):
    home = Home(ada)
    days = {"Dentist": "2026-03-05", "Bed": "2026-03-02", "Party": "2026-03-07", "Tape": None}
    todo = {each: home.todo(each, due=due) for each, due in days.items()}[title]
    answer = visitor.form(f"{todo}?in={home.id}", action=todo).send(f"Move {way}")
    assert ("Moved “" in text_of(answer)) == bool(order)
    assert " ".join(sections(visitor, home.url)[0]) == (order or "Bed Tape Dentist Party")
