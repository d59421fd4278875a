import pytest
from playwright.sync_api import expect

from tests.support.browser import WIDE_FONT
from tests.support.sharing import Home


@pytest.fixture
def shop(ada):
    shop = Home(ada, names=["Mary Ann", "Milo"], name="Corner shop")
    shop.todo("Milk", tags=["dairy"], state="done")
    shop.todo("Mint", tags=["herbs"], state="done")
    return shop


def offers_in(tab):
    return tab.get_by_role("listbox", name="Suggestions").get_by_role("option")


def test_marks_complete_at_the_caret_on_any_line(shop, tab, ada):
    box = tab.field("Add a to-do")
    box.press_sequentially("Tea #sh")
    expect(offers_in(tab)).to_contain_text(["Corner shop"])
    assert tab.accessibility_faults() == []
    box.press("Tab")
    box.press_sequentially("@m")
    expect(offers_in(tab)).to_contain_text(["@Mary Ann", "@Milo"])
    box.press("ArrowDown")
    expect(box).to_have_attribute("aria-activedescendant", "offer-0")
    box.press("Enter")
    box.press("Shift+Enter")
    # This line names no list, so it has no people.
    for text in ("Mail jo@m", " C#", " @m"):
        box.press_sequentially(text)
        expect(offers_in(tab)).to_have_count(0)
    box.press("Control+Home")
    box.press_sequentially("+da")
    box.press("Tab")
    expect(box).to_have_value("+dairy Tea #Corner shop @Mary Ann \nMail jo@m C# @m")
    box.press("Enter")
    expect(tab.locator("#toast")).to_contain_text("Added")
    tea = ada.todos()[0]
    assert (tea["title"], tea["tags"], shop.names([tea])) == ("Tea", ["dairy"], "Mary Ann")


def test_enter_adds_what_was_typed_and_escape_only_closes(shop, tab, ada):
    tab.go(shop.url)
    box = tab.field("Add a to-do")
    tab.keyboard.press("n")
    expect(offers_in(tab)).to_contain_text(["Mint +herbs", "Milk +dairy"])
    box.press("Tab")
    expect(tab.get_by_role("button", name="Add", exact=True)).to_be_focused()
    box.press_sequentially("Brie +da")
    expect(offers_in(tab)).to_have_count(1)
    box.press("Escape")
    expect(offers_in(tab)).to_have_count(0)
    expect(box).to_be_focused()
    box.press_sequentially("i\nMi\nmil")
    box.press("Tab")
    box.press("Enter")
    expect(tab.titles()).to_have_text(["Brie", "Mi", "Milk"])
    assert [each["tags"] for each in ada.todos()] == [["dai"], [], ["dairy"]]
    # The offers stay shut, or they would cover what was just added.
    expect(offers_in(tab)).to_have_count(0)
    box.press("ArrowDown")
    expect(offers_in(tab)).to_contain_text(["Mint +herbs"])
    expect(offers_in(tab)).to_have_count(1)


def test_on_a_phone_the_offers_are_above_the_box_and_take_a_tap(shop, new_tab, server, ada):
    tab = new_tab(viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True)
    tab.start_as(ada)
    tab.go(shop.url)
    box = tab.field("Add a to-do")
    box.tap()
    milk = offers_in(tab).filter(has_text="Milk")
    place = milk.bounding_box()
    assert place["height"] >= 44 and place["y"] + place["height"] < box.bounding_box()["y"]
    assert tab.accessibility_faults() == tab.too_wide(WIDE_FONT) == []
    milk.tap()
    expect(box).to_have_value("Milk +dairy ")
    expect(box).to_be_focused()
    for page in ("/edit", "/again", "/delete"):
        tab.go(shop.url + page)
        assert tab.accessibility_faults() == tab.too_wide(WIDE_FONT) == []


def test_rewrites_go_into_the_box_one_after_another_and_enter_adds(shop, tab, ada):
    box = tab.field("Add a to-do")
    box.fill("Rent on the 1st")
    expect(tab.locator("#quick-add")).to_contain_text("Only you")
    assert tab.accessibility_faults() == []
    tab.press("Repeat every month")
    expect(tab.locator("#quick-add .says")).to_contain_text("Every month")
    tab.get_by_role("button", name="Share in Corner shop").press("Enter")
    expect(box).to_have_value("Rent on the 1st every month #Corner shop")
    box.press_sequentially(" @m")
    expect(offers_in(tab)).to_have_count(2)
    offers = tab.locator("#offers").bounding_box()
    assert offers["y"] + offers["height"] <= tab.locator("#text-error").bounding_box()["y"]
    box.press("Tab")
    box.press("Enter")
    expect(tab.locator("#toast")).to_contain_text("Added")
    assert [(each["title"], each["list_id"]) for each in ada.every("/tasks")] == [("Rent", shop.id)]
