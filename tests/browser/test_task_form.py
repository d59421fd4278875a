"""The form for a repeating to-do, as a person uses it."""

from playwright.sync_api import expect

from tests.support.browser import WIDE_FONT
from tests.support.sharing import Home


def choose(tab, *names):
    for name in names:
        tab.locator(".names").get_by_text(name, exact=True).click()


def order_in(tab):
    return [each.input_value() for each in tab.locator("[name=turns]").all()]


def test_the_common_case_fits_one_screen_of_a_phone(new_tab, server, ada):
    Home(ada, names=["Mia", "Leo"])
    tab = new_tab(viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True)
    tab.start_as(ada)
    tab.go("/tasks/new")
    expect(tab.field("Title")).not_to_be_focused()
    tab.field("Title").fill("Dishes")
    tab.field("List").select_option(label="Home (shared)")
    choose(tab, "Mia", "Leo")
    expect(tab.locator(".dates strong").nth(1)).to_have_text("Leo")
    tab.settle()

    dates = tab.locator("#task-preview .dates").bounding_box()
    save = tab.get_by_role("button", name="Save").bounding_box()
    tabs = tab.locator(".places").bounding_box()
    assert tab.evaluate("scrollY") == 0
    assert dates["y"] + dates["height"] <= tab.locator(".save-bar").bounding_box()["y"]
    assert 550 < save["y"] <= tabs["y"] - save["height"]

    for row in tab.locator("#task-form summary").all():
        row.press("Enter")
    assert tab.accessibility_faults() == []
    for kind in tab.locator("#kind option").all():
        tab.field("How often").select_option(kind.get_attribute("value"))
        assert tab.too_wide(WIDE_FONT) == []


def test_people_follow_the_list_and_their_order_can_be_changed(tab, ada):
    Home(ada, names=["Zoe"], name="Club")
    home = Home(ada, names=["Mia", "Leo"])
    tab.go("/tasks/new")
    tab.field("Title").press_sequentially("Dishes")
    tab.field("List").press_sequentially("Club")
    choose(tab, "Zoe")
    tab.field("List").press("ArrowDown")
    expect(tab.locator(".names label:visible")).to_have_text(["ada", "Mia", "Leo"])
    tab.get_by_role("checkbox", name="Leo").press("Space")
    expect(tab.get_by_text("one at a time")).to_be_hidden()
    choose(tab, "Mia")
    expect(tab.get_by_text("one at a time")).to_be_visible()
    expect(tab.field("Turn 1")).to_have_count(0)
    tab.get_by_text("Change how they take turns").press("Enter")
    expect(tab.field("Switch every")).to_be_visible()
    assert order_in(tab) == ["Leo", "Mia", ""]
    tab.field("Turn 1").select_option("Mia")
    tab.field("Turn 3").select_option("Mia")
    assert order_in(tab) == ["Mia", "Leo", "Mia", ""]
    expect(tab.locator(".names label", has_text="Mia")).to_have_attribute("data-turns", "1, 3")
    tab.reload()
    expect(tab.locator("#task-preview strong")).to_have_text(["Mia", "Leo", "Mia", "Mia", "Leo"])
    tab.field("How often").select_option("Daily")
    tab.field("Time").fill("11pm")
    tab.field("Title").press("Enter")
    tab.wait_for_url("**/tasks")
    assert home.coming(4) == "Mia Leo Mia Mia"


def test_the_words_and_the_menus_carry_the_schedule_between_them(any_tab, ada):
    tab = any_tab
    tab.go("/tasks/new")
    tab.field("How often").select_option("Daily")
    tab.field("Time").first.fill("8pm")
    tab.press("Describe it in words")
    expect(tab.field("Schedule")).to_have_value("every day at 20:00")
    tab.field("Schedule").fill("every friday at 7am")
    tab.press("Use the menus")
    expect(tab.field("How often")).to_have_value("weekly")
    expect(tab.locator("[name=weekday]:checked")).to_have_value("Friday")
    tab.field("Title").fill("Bins")
    tab.press("Add the date to the title")
    tab.get_by_role("button", name="The month").click()
    expect(tab.field("Title")).to_have_value("Bins $month")
    tab.press("Save")
    assert [each["schedule"] for each in ada.every("/tasks")] == ["every Friday at 07:00"]


def test_more_options_hides_only_the_rows_that_are_at_their_defaults(any_tab, ada):
    tab = any_tab
    tab.go(ada.task("Bins", "every monday", days_early=1, if_open="auto") + "/edit")
    rows = tab.locator(".option-row > summary strong").locator("visible=true")
    expect(rows).to_have_text(
        ["Notes, checklist and tags", "Reminders", "Show early, set a deadline"]
    )
    tab.locator("summary", has_text="More options").press("Enter")
    expect(rows).to_have_count(8)


def test_a_unit_agrees_with_its_number(tab, ada):
    tab.go(f"{ada.task(schedule='1 day after done')}/edit")
    unit = tab.locator("[name=after_unit] option:checked")
    expect(unit).to_have_text("day")
    tab.field("How long after").fill("12")
    expect(unit).to_have_text("days")


def test_there_is_never_more_than_one_empty_box_for_a_time(tab):
    tab.go("/tasks/new")
    expect(tab.field("Time")).to_have_attribute("placeholder", "Add a time")
    tab.field("Time").fill("9am")
    expect(tab.field("Time").last).to_have_attribute("placeholder", "Add another time")
    tab.field("Time").first.clear()
    expect(tab.field("Time")).to_have_count(1)


def test_a_closed_row_says_what_has_just_been_put_in_it(tab):
    tab.go("/tasks/new")
    tab.get_by_text("Notes, checklist and tags").click()
    tab.field("Checklist").fill("Paper\nGlass")
    expect(tab.locator("#holds-notes")).to_have_text("2 steps")
