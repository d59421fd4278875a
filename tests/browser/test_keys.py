"""A key acts on the row that the person is on, and letters meant for a field are no shortcuts."""

import pytest
from playwright.sync_api import expect

from tests.support.opened_todo import control, later
from tests.support.sharing import Home

PACE = 80
"""Milliseconds between keys."""


@pytest.fixture(params=["up", "down"], ids=["htmx", "no CDN"])
def either_tab(request, new_tab, server, ada):
    tab = new_tab(cdn=request.param)
    tab.start_as(ada)
    return tab


@pytest.fixture
def bins(ada):
    """Milk is on Today. Under Later today, Bins stands before Pills."""
    ada.todo("Milk")
    ada.task("Pills", "every day at 9pm")
    return ada.task("Bins", "every day at 7pm")


def keys(tab, presses):
    for key in presses:
        tab.keyboard.press(key)
        tab.settle()


def link(tab, title):
    return tab.locator("a.body", has_text=title)


def start_on(tab, title, path="/"):
    tab.go(path)
    link(tab, title).first.focus()


def refresh(tab):
    with tab.expect_response(lambda answer: answer.request.method == "GET"):
        tab.come_back()
    tab.settle()


def hold_answers(tab, pattern):
    held = []
    tab.route(pattern, lambda route: held.append(route), times=1)
    return held


@pytest.mark.parametrize("presses", [["f"], ["e", "!", "Enter"]], ids=["flag", "edit"])
def test_a_later_row_keeps_the_focus_when_it_is_changed(either_tab, ada, bins, presses):
    start_on(either_tab, "Bins")
    keys(either_tab, [*presses, "x"])
    assert [title[:4] for title in ada.titles("done")] == ["Bins"]


@pytest.mark.parametrize(
    ("before", "after"),
    [([], []), (["v", "j"], []), (["e"], ["Escape"]), (["e", "!"], ["Enter"])],
    ids=["focused", "selected", "opened", "being edited"],
)
def test_a_later_row_is_still_the_one_when_it_arrives(site, tab, ada, bins, before, after):
    start_on(tab, "Bins")
    keys(tab, before)
    site.at("2037-03-02T19:01Z")
    refresh(tab)
    expect(tab.titles()).to_have_text(["Milk", "Bins"])
    keys(tab, [*after, "x"])
    assert [title[:4] for title in ada.titles("done")] == ["Bins"]


def test_a_daily_chore_that_leaves_its_section_keeps_the_focus(tab, ada, bins):
    tab.go("/upcoming?week=now")
    tab.locator("#chores-2 summary").click()
    tab.locator("#chores-2 a.body", has_text="Pills").focus()
    keys(tab, "fx")
    assert [(each["title"], each["due"]) for each in ada.todos("done")] == [
        ("Pills", "2037-03-03T21:00")
    ]


@pytest.mark.parametrize("presses", ["", "vj"], ids=["focused", "selected"])
def test_a_row_that_is_closed_elsewhere_hands_its_keys_to_no_other(tab, ada, presses):
    todos = [ada.todo(title) for title in "ABCD"]
    start_on(tab, "B")
    keys(tab, presses)
    ada.patch(todos[1], state="done")
    refresh(tab)
    expect(tab.titles()).to_have_text(list("ACD"))
    keys(tab, "xs#")
    assert ada.titles() == list("ACD")
    keys(tab, "j")
    expect(link(tab, "D" if presses else "C")).to_be_focused()


def test_nor_does_one_that_the_next_repeat_replaces(site, tab, ada):
    ada.task("Walk $date", if_open="replace")
    site.at("2037-03-03T12:00Z")
    start_on(tab, "Walk")
    site.at("2037-03-04T12:00Z")
    refresh(tab)
    expect(tab.titles()).to_have_text(["Walk 2037-03-04"])
    keys(tab, "x")
    assert ada.titles("done") == []
    keys(tab, "jx")
    assert ada.titles("done") == ["Walk 2037-03-04"]


def test_nor_does_one_that_goes_with_the_answer_about_another(tab, ada):
    todos = [ada.todo(title) for title in "ABC"]
    start_on(tab, "A")
    held = hold_answers(tab, "**/todos/act")
    tab.keyboard.press("x")
    expect(link(tab, "B")).to_be_focused()
    ada.patch(todos[1], state="done")
    tab.until(lambda: held)[0].continue_()
    expect(tab.titles()).to_have_text(["C"])
    keys(tab, "x")
    assert ada.titles() == ["C"]


def test_undo_waits_for_the_action_that_it_is_meant_for(either_tab, ada):
    tab = either_tab
    ada.todo("A"), ada.todo("B")
    start_on(tab, "A")
    keys(tab, "x")
    held = hold_answers(tab, "**/todos/act")
    tab.keyboard.type("xz", delay=PACE)
    tab.until(lambda: held)[0].continue_()
    expect(tab.get_by_role("status")).to_have_text("Undone.")
    expect(tab.titles()).to_have_text(["B"])
    assert ada.titles() == ["B"]


def test_undo_that_is_meant_for_an_action_that_is_lost_takes_back_only_that(tab, ada):
    ada.todo("A"), ada.todo("B")
    start_on(tab, "A")
    keys(tab, "x")
    held = hold_answers(tab, "**/todos/act")
    tab.keyboard.type("xz", delay=PACE)
    tab.until(lambda: held)[0].abort()
    tab.until(lambda: len(ada.site.sql("SELECT * FROM receipts")) == 3)
    assert ada.titles() == ["B"]


@pytest.mark.parametrize(("path", "label"), [("/", "Add a to-do"), ("/lists", "New list")])
def test_with_no_cdn_the_box_takes_one_entry_after_another(new_tab, server, ada, path, label):
    tab = new_tab(cdn="down")
    tab.start_as(ada)
    tab.go(path)
    tab.field(label).click()
    tab.keyboard.type("Olives\nPizza\nZa", delay=PACE)
    expect(tab.locator("main .title")).to_contain_text(["Olives", "Pizza"])
    expect(tab.field(label)).to_have_value("Za")
    expect(tab.field(label)).to_be_focused()


def test_with_no_cdn_a_box_that_is_drawn_again_keeps_its_typing(new_tab, server, ada):
    tab = new_tab(cdn="down")
    tab.start_as(ada)
    tab.go(f"/lists/{ada.post('/lists', name='Home')['id']}/people?add=name")
    held = hold_answers(tab, "**/people")
    tab.field("Their name").press_sequentially("Mia\nLi", delay=PACE)
    tab.until(lambda: held)[0].continue_()
    expect(tab.locator("#members")).to_contain_text("Mia")
    tab.keyboard.type("z")
    expect(tab.field("Their name")).to_have_value("Liz")


def test_the_box_has_the_focus_after_its_button_is_clicked(either_tab, ada):
    tab = either_tab
    tab.field("Add a to-do").fill("Olives")
    tab.press("Add")
    tab.keyboard.type("Pizza\n", delay=PACE)
    expect(tab.titles()).to_have_text(["Olives", "Pizza"])


def test_letters_typed_on_the_way_to_the_box_are_no_shortcuts(tab, ada):
    ada.todo("A", due="2037-03-03"), ada.todo("B", due="2037-03-03")
    start_on(tab, "A", "/upcoming")
    keys(tab, "x")
    # An empty answer leaves this page showing, as a slow one does.
    tab.route(tab.url.removesuffix("upcoming"), lambda route: route.fulfill(status=204))
    tab.keyboard.type("nPizza", delay=PACE)
    tab.settle()
    assert ada.titles("done") == ["A"]


def test_skip_on_an_earlier_day_says_so_and_undo_takes_back_only_that(tab, ada):
    todo = ada.todo("Milk")
    start_on(tab, "Milk")
    keys(tab, "fe")
    tab.press("More actions")
    control(tab, "I did it on").fill("2037-03-01")
    tab.press("Skip")
    expect(tab.get_by_role("status")).to_contain_text("Skipped yesterday: “Milk”")
    keys(tab, "z")
    assert (ada.get(todo)["state"], ada.get(todo)["flagged"]) == ("open", True)


def test_a_fold_is_snoozed_whole_before_midnight(site, tab, ada):
    ada.task("Walk", missed="all")
    site.at("2037-03-05T23:30Z")
    start_on(tab, "Walk")
    keys(tab, "e")
    later(tab, "In an hour")
    expect(tab.get_by_role("status")).to_contain_text("“Walk”. That includes 2 older")
    expect(tab.titles()).to_have_count(0)


def test_of_two_lists_with_one_name_the_box_asks_which(any_tab, ada, bob):
    tab = any_tab
    private = ada.post("/lists", name="Home")["id"]
    Home(bob, ada)
    tab.go("/")
    tab.field("Add a to-do").press_sequentially("Gift #Home\n", delay=20)
    expect(tab.locator("#quick-add")).to_contain_text("Which do you mean?")
    expect(tab.field("Add a to-do")).to_have_value("Gift #Home")
    tab.press("Home (private)")
    expect(tab.get_by_role("status")).to_contain_text("Added “Gift” to Home (private).")
    assert [each["list_id"] for each in ada.todos()] == [private]
