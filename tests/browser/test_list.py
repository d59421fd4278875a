import pytest
from playwright.sync_api import expect

from tests.support.opened_todo import control, more


def add(tab, text):
    tab.field("Add a to-do").fill(text)
    tab.field("Add a to-do").press("Enter")


@pytest.mark.parametrize(
    "any_tab",
    [{}, {"cdn": "down"}, {"java_script_enabled": False}],
    ids=["htmx", "no CDN", "no scripts"],
    indirect=True,
)
def test_add_edit_tick_delete_and_undo(any_tab, ada):
    tab = any_tab
    add(tab, "Buy <b>milk</b>")
    expect(tab.titles()).to_have_text(["Buy <b>milk</b>"])
    expect(tab.field("Add a to-do")).to_have_value("")
    tab.follow("Buy <b>milk</b>")
    tab.field("Title").fill("Buy oat milk")
    control(tab, "Due").fill("2037-03-01")
    tab.press("Save")
    expect(tab.locator(".todo")).to_contain_text("yesterday")
    tab.press("Mark done: Buy oat milk")
    expect(tab.titles()).to_have_count(0)
    tab.press("Undo")
    tab.follow("Buy oat milk")
    more(tab, "Delete")
    expect(tab.titles()).to_have_count(0)
    tab.press("Undo")
    expect(tab.titles()).to_have_text(["Buy oat milk"])


@pytest.mark.parametrize(
    "options", [{"cdn": "down"}, {"java_script_enabled": False}], ids=["no CDN", "no scripts"]
)
def test_signing_in_needs_no_htmx(new_tab, server, ada, options):
    ada.todo("Milk")
    tab = new_tab(**options)
    tab.sign_in(ada)
    expect(tab.titles()).to_have_text(["Milk"])


def test_entries_typed_quickly_all_arrive(tab):
    tab.field("Add a to-do").focus()
    tab.keyboard.type("one\ntwo\nthree\nfour")
    expect(tab.titles()).to_have_text(["one", "two", "three"])
    expect(tab.field("Add a to-do")).to_have_value("four")
    expect(tab.field("Add a to-do")).to_be_focused()


def test_ticking_keeps_the_scroll_and_moves_focus_on(tab, ada):
    for number in range(40):
        ada.todo(f"Item {number}")
    tab.go("/")
    tab.get_by_role("button", name="Mark done: Item 25").focus()
    scroll = tab.evaluate("scrollY")
    tab.keyboard.press("Enter")
    expect(tab.get_by_role("button", name="Mark done: Item 26")).to_be_focused()
    assert tab.evaluate("scrollY") == scroll > 0


def test_a_refusal_stands_beside_what_was_typed(tab, ada):
    add(tab, "x" * 501)
    expect(tab.locator("#quick-add")).to_contain_text("500 characters at most")
    expect(tab.field("Add a to-do")).to_have_value("x" * 501)
    ada.todo("Mine")
    tab.go("/")
    tab.follow("Mine")
    tab.field("Title").fill("  ")
    control(tab, "Notes").fill("Kept")
    tab.press("Save")
    expect(tab.locator(".editor")).to_contain_text("cannot be blank")
    expect(tab.field("Notes")).to_have_value("Kept")


def test_a_lost_connection_says_so_and_keeps_the_text(tab, server):
    tab.go("/lists")
    server.stop()
    tab.field("New list").fill("Not lost")
    tab.press("Add")
    expect(tab.locator("#trouble")).to_contain_text("No connection")
    expect(tab.field("New list")).to_have_value("Not lost")


def test_a_failure_leaves_an_opened_to_do_in_view_on_a_phone(tab, ada):
    todo = ada.todo("Mine")
    tab.set_viewport_size({"width": 390, "height": 844})
    tab.go("/")
    tab.follow("Mine")
    control(tab, "Notes").fill("Kept")
    ada.delete(todo)
    tab.press("Save")
    expect(tab.locator("#trouble")).not_to_be_empty()
    message = tab.locator("#trouble").bounding_box()
    assert message["y"] + message["height"] < tab.field("Notes").bounding_box()["y"]


def test_an_expired_login_says_so_and_the_text_is_saved_after_signing_in(site, tab, ada):
    site.sql("DELETE FROM logins")
    add(tab, "Not lost")
    expect(tab.locator("#trouble")).to_contain_text("signed out")
    other = type(tab)(tab.context.new_page(), True)
    other.sign_in(ada)
    tab.come_back()
    expect(tab.locator("#trouble")).to_be_empty()
    expect(tab.titles()).to_have_text(["Not lost"])


def test_a_browser_that_has_travelled_moves_the_zone(tab, new_tab, ada):
    abroad = new_tab(timezone_id="Europe/Lisbon", storage_state=tab.context.storage_state())
    abroad.go("/")
    expect(abroad.locator("#notices")).to_contain_text("Your time zone is now Lisbon time")
    abroad.press("Undo")
    expect(abroad.locator("#notices")).to_be_empty()
    assert ada.get("/me")["zone"] == "UTC"


def double_click(tab, button, is_answered_between=True):
    """The clicks are stamped a quarter of a second apart, however long the machine takes."""
    button.hover()
    box = button.bounding_box()
    place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    devtools = tab.context.new_cdp_session(tab.page)
    start = tab.evaluate("Date.now()") / 1000
    for count in (1, 2):
        click = place | {"button": "left", "clickCount": count, "timestamp": start + count / 4}
        for type in ("mousePressed", "mouseReleased"):
            devtools.send("Input.dispatchMouseEvent", click | {"type": type})
        if is_answered_between or count == 2:
            tab.settle()


@pytest.mark.parametrize("is_answered", [False, True], ids=["before the answer", "after it"])
def test_a_double_click_ticks_one_todo_and_undo_reopens_it(tab, ada, is_answered):
    ada.todo("First"), ada.todo("Second")
    tab.go("/")
    double_click(tab, tab.get_by_role("button", name="Mark done: First"), is_answered)
    expect(tab.titles()).to_have_text(["Second"])
    tab.press("Undo")
    expect(tab.titles()).to_have_text(["First", "Second"])


def test_a_field_changed_elsewhere_too_is_chosen_between(any_tab, ada):
    tab, todo = any_tab, ada.todo("Milk")
    tab.go("/")
    tab.follow("Milk")
    tab.field("Title").fill("Oat milk")
    control(tab, "Notes").fill("Two")
    ada.patch(todo, title="Soy milk", due="2037-03-01")
    tab.press("Save")
    expect(tab.locator(".conflict")).to_be_in_viewport()
    tab.get_by_role("radio", name="Saved meanwhile Soy milk").check()
    assert not tab.has_htmx or tab.accessibility_faults() == []
    tab.press("Save")
    expect(tab.titles()).to_have_text(["Soy milk"])
    assert (ada.get(todo)["notes"], ada.get(todo)["due"]) == ("Two", "2037-03-01")


def test_a_key_on_a_folded_row_acts_on_all_of_it(site, tab, ada):
    ada.task("Vitamins", missed="all")
    site.at("2037-03-05T12:00Z")
    tab.go("/")
    tab.keyboard.type("jh")
    expect(tab.get_by_role("status")).to_contain_text("“Vitamins”. That includes 2 older")
    expect(tab.titles()).to_have_count(0)


def test_selecting_by_mouse(any_tab, ada):
    tab = any_tab
    for title in "ABCD":
        ada.todo(title)
    tab.go("/")
    if tab.has_htmx:
        tab.get_by_role("link", name="A", exact=True).click(modifiers=["Control"])
        tab.get_by_role("link", name="C", exact=True).click(modifiers=["Shift"])
    else:
        for label in ("Select", "Select: A", "Select: B", "Select: C"):
            tab.field(label).check()
    tab.field("Day to move them to").fill("2037-03-20")
    tab.press("Move")
    expect(tab.titles()).to_have_text(["D"])
    tab.press("Undo")
    expect(tab.titles()).to_have_text(list("ABCD"))


def test_the_same_button_acts_again_once_it_has_been_answered(tab, ada):
    ada.todo("Milk")
    tab.go("/")
    for _ in range(2):
        tab.press("Mark done: Milk")
        expect(tab.titles()).to_have_count(0)
        tab.press("Undo")
        expect(tab.titles()).to_have_count(1)


def test_a_double_click_reaches_no_other_button(site, new_tab, server):
    ada, bob, tab = site.account(admin=True), site.account("bob"), new_tab()
    tab.sign_in(ada)
    tab.go(f"/admin/accounts/{bob.id}")
    place = tab.get_by_role("button", name="Make admin").bounding_box()
    tab.press("Disable")
    assert tab.get_by_role("button", name="Make admin").bounding_box() == place
    other = site.account("eve")
    site.visitor(other), site.visitor(other)
    tab.start_as(other)
    tab.go("/settings/account")
    double_click(tab, tab.get_by_role("button", name="Sign it out").first)
    expect(tab.get_by_role("button", name="Sign it out")).to_have_count(1)
