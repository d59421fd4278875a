"""Dragging in Upcoming. It is Monday 2 March 2037."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import WIDE_FONT

VIEWS = ("/upcoming?week=now", "/upcoming?month=now")


@pytest.fixture
def dentist(ada):
    ada.task("Pills", "every day at 9pm")
    return ada.todo("Dentist", due="2037-03-04T15:30")


def middle(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def day(tab, date):
    return tab.locator(f".agenda-days > div:has([data-date='2037-{date}'])")


def carry(tab, row, target):
    tab.mouse.move(**middle(row))
    tab.mouse.down()
    tab.mouse.move(**middle(target), steps=3)


def test_dragging_by_mouse_with_escape_a_poll_and_undo(site, new_tab, server, ada, dentist):
    site.at("2037-03-03T12:00Z")
    tab = new_tab(viewport={"width": 1280, "height": 900})
    tab.start_as(ada)
    row = tab.get_by_role("link", name="Dentist")
    for view in VIEWS:
        tab.go(view)
        assert tab.accessibility_faults() == tab.too_wide(WIDE_FONT) == []
        carry(tab, row, day(tab, "03-06"))
        expect(day(tab, "03-06")).to_have_attribute("data-drop-day", "")
        tab.keyboard.press("Escape")
        tab.mouse.move(**middle(row))
        tab.mouse.up()
        carry(tab, row, tab.locator("#on-1"))
        expect(tab.locator("[data-drop-day]")).to_have_count(0)
        tab.mouse.up()
        tab.settle()
        assert ada.get(dentist)["due"] == "2037-03-04T15:30"
        expect(tab.get_by_role("dialog")).to_have_count(0)

        carry(tab, row, day(tab, "03-06"))
        arrival = ada.todo("Arrival", due="2037-03-04")
        with tab.expect_response(f"**{view}"):
            tab.come_back()
        tab.settle()
        expect(day(tab, "03-04")).not_to_contain_text("Arrival")
        tab.mouse.up()
        expect(day(tab, "03-06")).to_contain_text("Dentist")
        expect(day(tab, "03-04")).to_contain_text("Arrival")
        assert ada.get(dentist)["due"] == "2037-03-06T15:30"
        tab.press("Undo")
        expect(day(tab, "03-04")).to_contain_text("Dentist")
        ada.delete(arrival)

    tab.go("/upcoming?week=now")
    carry(tab, day(tab, "03-05").get_by_role("link", name="Pills"), day(tab, "03-07"))
    tab.mouse.up()
    expect(day(tab, "03-07").get_by_role("link", name="Pills")).to_have_count(2)
    expect(day(tab, "03-05")).not_to_contain_text("Pills")


def test_holding_and_dragging_to_the_small_calendar(new_tab, server, ada, dentist):
    phone = new_tab(viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True)
    phone.start_as(ada)
    devtools = phone.context.new_cdp_session(phone.page)

    def touch(kind, *points):
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": list(points)})

    for view, date in zip(VIEWS, ("03-07", "03-25"), strict=True):
        phone.go(view)
        assert phone.accessibility_faults() == phone.too_wide(WIDE_FONT) == []
        touch("touchStart", middle(phone.locator(".special a.body")))
        expect(phone.locator("[data-gesture=held]")).to_have_count(1)
        touch("touchMove", middle(phone.locator(f"a[data-date='2037-{date}']")))
        expect(phone.locator("a[data-drop-day]")).to_have_count(1)
        touch("touchEnd")
        expect(day(phone, date)).to_contain_text("Dentist")
        assert ada.get(dentist)["due"] == f"2037-{date}T15:30"


def test_keys_reach_the_rows_of_the_month(tab, ada, dentist):
    tab.go("/upcoming")
    tab.keyboard.type("jjj")
    expect(tab.get_by_role("link", name="Dentist")).to_be_focused()
    tab.keyboard.press("t")
    expect(day(tab, "03-03").get_by_role("link", name="Dentist")).to_be_focused()
