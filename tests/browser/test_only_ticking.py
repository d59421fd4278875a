"""A day's work for someone who may only tick, by keys and by touch."""

from playwright.sync_api import expect

from tests.browser.test_phone import tap, touch
from tests.support.sharing import Home


def test_a_staff_members_day(new_tab, server, ada, bob):
    shop = Home(ada, bob, name="Shop")
    shop.set_access("bob", "tick")
    for title in ("Mop", "Wipe"):
        shop.todo(title, due="2037-03-02")
    shop.todo("Lock up", due="2037-03-02", checklist=["Lights", "Door"], notes="Keys: top drawer")
    bob.todo("Own")
    tab = new_tab(viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True)
    refused = []
    tab.on("response", lambda answer: answer.status == 403 and refused.append(answer.url))
    tab.start_as(bob)

    touch(tab, "Mop Shop", dx=-130)
    touch(tab, "Wipe Shop", dy=-60, hold=True)
    expect(tab.titles()).to_have_text(["Mop", "Wipe", "Lock up", "Own"])
    touch(tab, "Mop Shop", dx=130)
    expect(tab.titles()).to_have_text(["Wipe", "Lock up", "Own"])

    touch(tab, "Own", hold=True)
    bar = tab.locator("#picked button:visible")
    expect(bar.filter(has_text="Delete")).to_have_count(1)
    tap(tab, "Wipe Shop", role="link")
    expect(bar).to_have_text(["All", "Cancel", "Done"])
    tap(tab, "Cancel")

    tab.get_by_role("link", name="Wipe").focus()
    for key in "stThf#J":
        tab.keyboard.press(key)
    expect(tab.locator("#toast")).to_contain_text("you can check things off")
    tab.keyboard.press("x")
    expect(tab.titles()).to_have_text(["Lock up", "Own"])

    tab.get_by_role("link", name="Lock up").focus()
    tab.keyboard.press("e")
    card = tab.get_by_role("dialog", name="Lock up")
    card.get_by_text("Keys: top drawer").tap()
    tab.keyboard.press("e")
    expect(card.get_by_role("textbox")).to_have_count(0)
    tap(tab, "Lights", role="checkbox")
    expect(card.get_by_role("checkbox", name="Lights")).to_contain_text("bob")
    assert tab.accessibility_faults() == tab.too_wide() == []
    tap(tab, "Done")
    expect(tab.titles()).to_have_text(["Own"])
    tab.settle()
    assert sorted(bob.titles("done")) == ["Lock up", "Mop", "Wipe"] and refused == []
