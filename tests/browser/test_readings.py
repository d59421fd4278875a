"""A cook takes the morning's readings on a phone, and on the wall."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_offline import Line, all_sent, kept
from tests.support.cafe import Cafe
from tests.support.links import Link

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}


@pytest.fixture
def cafe(site, ada, bob):
    return Cafe(ada, bob)


def box(tab, id, kind="value"):
    return tab.locator(f'[name="{kind}.{id}"]').locator("visible=true").last


def enter(tab, text):
    tab.keyboard.type(text)
    tab.keyboard.press("Enter")


def test_readings_with_no_signal(cafe, new_tab, processes, server):
    tab = new_tab(**PHONE, service_workers="allow")
    tab.start_as(cafe.cook)
    kept(tab)
    line = Line(processes, server, "frozen")
    tab.go("/")
    tab.press("Mark done: Open up")
    expect(tab.locator("#toast")).to_contain_text("still needs: Fridge, Supplier, Lock up")
    expect(tab.locator("[data-pending]")).to_have_count(0)
    line.cut()

    box(tab, 1).tap()
    enter(tab, "warm")
    expect(tab.get_by_text("“warm” is not a number")).to_be_visible()
    box(tab, 1).fill("1,5")
    tab.get_by_role("button", name="Change the sign").tap()
    tab.keyboard.press("Enter")
    expect(tab.get_by_text("Out of range", exact=True).first).to_be_visible()
    enter(tab, "Turned it up")
    tab.keyboard.type("Dairy Co")
    tab.get_by_role("checkbox", name="Lock up").tap()
    expect(tab.locator(".inside summary")).to_have_text("3/3")
    expect(box(tab, 1)).to_have_value("-1,5")
    assert tab.accessibility_faults() == [] and tab.too_wide() == []
    tab.get_by_role("button", name="Mark done: Open up").tap()
    expect(tab.locator("[data-pending=done]")).to_have_count(1)

    line.mend()
    all_sent(tab)
    assert (cafe.state, cafe.values) == ("done", [-1.5, "Dairy Co", None])
    assert (cafe.items[0]["note"], cafe.earlier) == ("Turned it up", [])


def test_an_opened_to_do_keeps_half_a_value_and_builds_an_item(cafe, tab):
    tab.follow("Open up")
    box(tab, 1).click()
    enter(tab, "4")
    tab.keyboard.type("Dai")
    expect(tab.locator("#editor .entry-by")).to_contain_text("ada")
    tab.keyboard.type("ry")
    tab.press("Done")
    expect(tab.locator("#editor")).to_contain_text("still needs: Lock up")
    assert (cafe.state, cafe.values, cafe.items[1]["corrections"]) == (
        "open",
        [4, "Dairy", None],
        [],
    )

    tab.get_by_label("Edit the checklist").click()
    tab.get_by_text("Add an item that asks for a value").click()
    tab.field("What is it called?").fill("Soup")
    tab.field("Lowest").fill("63,5")
    tab.press("Add it to the checklist")
    tab.press("Save")
    tab.until(lambda: cafe.items[-1]["text"] == "Soup: ___ (min 63.5)")


def test_needing_every_item_is_a_change_to_save(cafe, tab):
    tab.follow("Open up")
    tab.get_by_label("Edit the checklist").click()
    tab.get_by_role("checkbox", name="Every item must be done").uncheck()
    expect(tab.get_by_role("radio", name="Future ones too")).to_be_checked()
    tab.press("Save")
    tab.until(lambda: not cafe.owner.get(cafe.today)["needs_every_item"])


def test_the_wall_asks_who_once_and_signs_with_no_signal(cafe, new_tab, server):
    tab = new_tab(**PHONE)
    tab.go(Link(cafe).path)
    tab.get_by_role("button", name="Mark done: Open up").tap()
    expect(box(tab, 1)).to_have_count(0)
    tab.get_by_role("radio", name="bob").tap()
    box(tab, 1).tap()
    enter(tab, "9")
    expect(tab.locator("#day-0 .entry[data-drawn=out]")).to_be_visible()
    expect(tab.get_by_role("button", name="I did it!")).to_be_hidden()
    tab.context.set_offline(True)
    for text in ("Shut its door", "Al"):
        enter(tab, text)
    tab.get_by_role("checkbox", name="Lock up").tap()
    assert tab.accessibility_faults() == []
    tab.get_by_role("button", name="I did it!").tap()
    tab.context.set_offline(False)
    tab.until(lambda: cafe.state == "done")
    assert (cafe.values, cafe.items[0]["note"]) == ([9, "Al", None], "Shut its door")
    assert [each["by"] for each in cafe.items] == ["bob (Wall)"] * 3
    assert cafe.owner.get(cafe.today)["done_by_id"] == cafe.members["bob"]
    expect(tab.locator("#day-0 .if-out")).to_be_visible()
