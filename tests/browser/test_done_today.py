import pytest
from playwright.sync_api import expect

from tests.support.sharing import Home


@pytest.mark.parametrize("cdn", ["up", pytest.param("down", marks=pytest.mark.thorough)])
def test_the_focus_never_follows_a_row_into_done(new_tab, server, ada, bob, cdn):
    home = Home(ada, bob)
    paths = {title: home.todo(title) for title in ("Milk", "Eggs", "Tea", "Rye")}
    tab = new_tab(cdn=cdn)
    tab.start_as(ada)
    tab.go(home.url)
    done = tab.locator("#done-today .title")
    focused = tab.locator(".todo:focus-within .title")

    tab.keyboard.type("jx")
    expect(done).to_have_text(["Milk"])
    expect(done).to_have_css("text-decoration-line", "line-through")
    expect(focused).to_have_text("Eggs")

    # Another member checks off the row that has the focus. An "x" must not put it back.
    bob.patch(paths["Eggs"], state="done")
    tab.come_back()
    expect(done).to_have_text(["Eggs", "Milk"])
    expect(focused).to_have_count(0)
    tab.keyboard.type("jjx")
    expect(done).to_have_text(["Rye", "Eggs", "Milk"])
    expect(focused).to_have_text("Tea")
    tab.keyboard.type("x")
    expect(done).to_have_count(4)
    expect(focused).to_have_count(0)
    tab.keyboard.type("z")
    expect(tab.titles()).to_have_text(["Tea"])

    tab.press("Reopen: Eggs")
    expect(tab.titles()).to_have_text(["Eggs", "Tea"])
    expect(focused).to_have_text("Milk")
    tab.field("Select").check()
    tab.press("All")
    expect(tab.locator("#picked strong")).to_have_text("2 selected")
    assert tab.accessibility_faults() == []
