from playwright.sync_api import expect

from tests.support.opened_todo import control, later, more


def keys(tab, *presses):
    for key in presses:
        tab.keyboard.press(key)
        tab.settle()


def test_the_list_by_keyboard_alone(tab, ada):
    for title in "ABCDE":
        ada.todo(title)
    tab.go("/")
    keys(tab, "j", "J")
    expect(tab.titles()).to_have_text(list("BACDE"))
    keys(tab, "x")
    expect(tab.titles()).to_have_text(list("BCDE"))
    for key, left in (("t", "BDE"), ("s", "BE"), ("#", "B"), ("z", "BE")):
        keys(tab, key)
        expect(tab.titles()).to_have_text(list(left))
    keys(tab, "f")
    expect(tab.locator(".flagged")).to_have_text("B")
    keys(tab, "e")
    expect(tab.field("Title")).to_be_focused()
    keys(tab, "End", "x", "Enter")
    expect(tab.titles()).to_have_text(["Bx", "E"])
    keys(tab, "?")
    expect(tab.get_by_role("dialog")).to_contain_text("Undo")
    keys(tab, "Escape", "g", "u")
    expect(tab.titles()).to_have_text(["C"])
    assert (ada.titles("done"), ada.titles("skipped")) == (["A"], ["D"])


def test_reordering_by_drag_and_by_button(tab, ada):
    for title in "ABC":
        ada.todo(title)
    tab.go("/")
    rows = tab.locator(".todo")
    rows.nth(2).drag_to(rows.nth(0), target_position={"x": 200, "y": 5})
    expect(tab.titles()).to_have_text(list("CAB"))
    tab.press("B", role="link")
    more(tab, "Move up")
    expect(tab.titles()).to_have_text(list("CBA"))


def test_a_corrected_item_stays_ticked(tab, ada):
    todo = ada.todo("Close", checklist=[{"text": "Count the tlil"}, {"text": "Door"}])
    tab.go("/")
    tab.locator(".inside summary").click()
    tab.press("Count the tlil", role="checkbox")
    tab.follow("Close")
    control(tab, "Checklist").fill("Door\nLights\nCount the till")
    tab.press("Save")
    expect(tab.get_by_role("checkbox", checked=True)).to_have_text("Count the till")
    tab.press("Lights", role="checkbox")
    assert [item["done"] for item in ada.get(todo)["checklist"]] == [False, True, True]


def test_a_fold_with_a_checklist(site, any_tab, ada):
    tab = any_tab
    ada.task("Close the shop", checklist=["Till", "Door"], notes="**Lock** it", missed="all")
    site.at("2037-03-05T12:00Z")
    tab.go("/")
    tab.get_by_text("+2 older").click()
    if not tab.has_scripts:
        tab.follow("Show")
    expect(tab.locator(".notes strong")).to_have_text("Lock")
    tab.press("Till", role="checkbox")
    expect(tab.locator(".inside summary")).to_contain_text("1/2")
    tab.press("Skip the older ones")
    expect(tab.get_by_role("status")).to_contain_text("Skipped 2 older")
    tab.press("Undo")
    expect(tab.locator(".inside summary")).to_contain_text("+2 older")


def test_lists_search_snooze_and_done(tab, ada):
    tab.go("/lists")
    tab.field("New list").fill("Shopping")
    tab.press("Add")
    tab.follow("Shopping")
    tab.field("Add a to-do").fill("Lemons today")
    tab.press("Add")
    tab.follow("Lemons")
    control(tab, "Notes").fill("Unwaxed")
    tab.press("Save")
    tab.follow("Lemons")
    later(tab, "Tomorrow")
    expect(tab.locator(".todo")).to_contain_text("due tomorrow")
    tab.follow("Search")
    tab.field("Search for").fill("unwaxed")
    tab.press("Search")
    tab.follow("Lemons")
    more(tab, "Did it yesterday")
    tab.follow("Done")
    expect(tab.locator("main")).to_contain_text("Yesterday Lemons", use_inner_text=True)


def test_skip_pause_and_ask_why(site, tab, ada):
    tab.go(ada.task("Gym"))
    tab.press("More actions")
    tab.get_by_role("button", name="Skip next").click()
    expect(tab.locator(".facts time")).to_have_text("Wed 4 Mar, 04:00")
    tab.press("More actions")
    tab.get_by_text("Pause until…").click()
    tab.field("Start again on").fill("2037-03-06")
    tab.press("Pause until then")
    expect(tab.locator(".facts")).to_contain_text("Paused Until Fri 6 Mar", use_inner_text=True)
    site.at("2037-03-07T12:00Z")
    tab.reload()
    tab.follow("4 March 2037")
    expect(tab.locator("#why")).to_contain_text("paused from 2 March 2037 to 6 March 2037")


def test_a_vacation_from_planning_to_coming_back(site, tab, ada):
    ada.task("Dishes"), ada.task("Rent", "every 4th")
    tab.go("/vacations")
    tab.follow("Plan a vacation")
    tab.field("Last day").fill("2037-03-05")
    tab.press("Save vacation")
    expect(tab.locator(".vacation")).to_contain_text("You are away now")
    tab.follow("Settings")
    expect(tab.locator("#notices")).to_contain_text("on vacation through Thu 5 Mar")
    site.at("2037-03-06T01:00Z")
    tab.follow("Today")
    expect(tab.titles()).to_have_text(["Rent"])
    expect(tab.locator("#welcome")).to_contain_text("Welcome back")


def test_the_browser_finds_nothing_wrong_with_the_manifest(tab):
    devtools = tab.context.new_cdp_session(tab.page)
    manifest = devtools.send("Page.getAppManifest")
    assert manifest["errors"] == [] and manifest["manifest"]["display"] == "kStandalone"
    assert all(tab.request.get(icon["url"]).ok for icon in manifest["manifest"]["icons"])


def test_focus_passes_to_the_next_repeat_of_a_fold(site, tab, ada):
    ada.task("Walk", missed="all"), ada.todo("Other")
    site.at("2037-03-04T12:00Z")
    tab.go("/")
    tab.locator("[data-task] a.body").focus()
    keys(tab, "x")
    expect(tab.locator(".late, .was-due")).to_contain_text(["Overdue", "yesterday"])
    expect(tab.locator("[data-task] a.body")).to_be_focused()
    expect(tab.page).to_have_title("Today · Recurring")
    expect(tab.locator("body title")).to_have_count(0)


def test_a_phones_preview_leaves_undo_in_reach(site, ada, new_tab, server):
    tab = new_tab(viewport={"width": 390, "height": 844}, has_touch=True)
    tab.start_as(ada)
    tab.go("/")
    box = tab.locator("#text")
    box.fill("Milk")
    box.press("Enter")
    expect(tab.locator("#toast")).to_contain_text("Added “Milk”")
    box.fill("Dishes every day at 7pm")
    expect(tab.locator("#text-error")).to_contain_text("Adds Dishes")
    tab.locator("#toast").get_by_role("button", name="Undo").tap()
    tab.until(lambda: ada.todos() == [])


def test_choosing_to_nag_checks_keep_going_which_can_be_unchecked(site, ada, new_tab, server):
    task = ada.task("Bins", "every day at 7pm")
    tab = new_tab()
    tab.start_as(ada)
    tab.go(f"{task}/edit")
    tab.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    tab.locator("[name=nag_every]").select_option("15")
    expect(tab.locator("[name=essential]")).to_be_checked()
    tab.locator("[name=essential]").uncheck()
    tab.get_by_role("button", name="Save", exact=True).click()
    tab.until(lambda: ada.get(task)["nag_every"] == 15)
    assert ada.get(task)["essential"] is False
