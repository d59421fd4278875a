"""At 360 px, by touch and by keyboard."""

import pytest
from playwright.sync_api import expect

from tests.support.opened_todo import control


@pytest.fixture
def phone(new_tab, server, ada):
    for title in "ABCD":
        ada.todo(title)
    tab = new_tab(viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True)
    tab.start_as(ada)
    return tab


def touch(tab, title, dx=0, dy=0, hold=False):
    row = tab.get_by_role("link", name=title, exact=True)
    box, devtools = row.bounding_box(), tab.context.new_cdp_session(tab.page)
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def send(kind, *points):
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": list(points)})

    if not hold:
        # Or a slow machine would turn the start of a swipe into a hold.
        tab.clock.pause_at(tab.evaluate("Date.now()") / 1000 + 4)
    send("touchStart", {"x": x, "y": y})
    if hold:
        expect(tab.locator("[data-gesture=held]")).to_have_count(1)
    for step in range(1, 9) if dx or dy else ():
        send("touchMove", {"x": x + dx * step / 8, "y": y + dy * step / 8})
    if not hold:
        tab.clock.resume()
    send("touchEnd")
    tab.settle()


def tap(tab, name, role="button"):
    tab.get_by_role(role, name=name, exact=True).tap()
    tab.settle()


def test_swiping_ticks_and_snoozes_and_a_short_swipe_does_nothing(phone, ada):
    touch(phone, "A", dx=40)
    touch(phone, "B", dx=130)
    expect(phone.titles()).to_have_text(list("ACD"))
    touch(phone, "C", dx=-130)
    expect(phone.titles()).to_have_text(list("AD"))
    assert ada.titles("done") == ["B"] and ada.todos()[1]["shows_on"] == "2037-03-03"
    expect(phone.get_by_role("dialog")).to_have_count(0)


def test_holding_drags_or_selects(phone, ada):
    touch(phone, "D", dy=-110, hold=True)
    expect(phone.titles()).to_have_text(list("ADBC"))
    touch(phone, "A", hold=True)
    tap(phone, "C", role="link")
    expect(phone.locator("#picked strong")).to_have_text("2 selected")
    assert phone.accessibility_faults() == phone.too_wide() == []
    tap(phone, "Skip")
    expect(phone.titles()).to_have_text(list("DB"))
    tap(phone, "Undo")
    expect(phone.titles()).to_have_text(list("ADBC"))


def test_a_tap_opens_the_actions_and_no_keyboard(phone, ada):
    assert phone.field("Add a to-do").bounding_box()["y"] > 740 * 0.75
    tap(phone, "B", role="link")
    expect(phone.locator("input:focus, textarea:focus")).to_have_count(0)
    for name in ("Done", "Later", "More actions"):
        expect(phone.get_by_role("button", name=name, exact=True)).to_be_in_viewport(ratio=1)
    control(phone, "Repeat").tap()
    phone.keyboard.type("every friday")
    expect(phone.locator("#edit-preview")).to_contain_text("Every Friday")
    assert phone.accessibility_faults() == phone.too_wide() == []
    tap(phone, "Save")
    expect(phone.get_by_role("status")).to_contain_text("“B” now repeats")


def test_occurrences_to_come_by_touch(phone, ada):
    ada.task("Bins", "every monday at 7pm"), ada.task("Rent", "every 20th")
    phone.go("/")
    tap(phone, "Mark done: Bins")
    expect(phone.locator(".expected")).to_have_count(0)
    tap(phone, "Upcoming", role="link")
    phone.locator("a[data-date='2037-03-20']").tap()
    tap(phone, "Rent", role="link")
    tap(phone, "More actions")
    tap(phone, "Skip")
    assert (ada.titles("done"), ada.titles("skipped")) == (["Bins"], ["Rent"])


def test_a_backlog_by_keyboard(phone, ada):
    ada.todo("Late", due="2037-03-01"), ada.task("Bins", "every monday at 7pm")
    phone.go("/")
    phone.get_by_role("button", name="Move all to today").press("Enter")
    expect(phone.locator("#overdue")).to_have_count(0)
    phone.keyboard.type("jvjjvjjjv")
    expect(phone.locator("#picked strong")).to_have_text("3 selected")
    phone.keyboard.press("t")
    expect(phone.locator(".todo .title")).to_have_text(["B", "D", "Late"])
    expect(phone.locator("#picked")).to_be_hidden()
    phone.keyboard.press("z")
    expect(phone.locator(".todo .title")).to_have_text([*"ABCD", "Late", "Bins"])
