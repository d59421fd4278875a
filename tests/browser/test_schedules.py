from playwright.sync_api import expect


def test_quick_add_shows_what_it_read_and_makes_the_task(tab, ada):
    tab.field("Add a to-do").fill("Pay rent on the 1st of every month")
    expect(tab.locator(".preview")).to_contain_text("Every month on the 1st")
    expect(tab.locator(".preview time").first).to_have_text("Wed 1 Apr")
    tab.keyboard.press("Enter")
    expect(tab.get_by_role("status")).to_contain_text("Added “Pay rent”")
    expect(tab.locator(".preview")).to_be_hidden()
    assert [task["schedule"] for task in ada.every("/tasks")] == ["every month on the 1st"]


def test_one_click_keeps_it_as_plain_text(tab, ada):
    tab.field("Add a to-do").fill("Read Every Day at 5")
    expect(tab.locator(".preview")).to_contain_text("morning or afternoon")
    tab.press("Add as plain text instead")
    expect(tab.titles()).to_have_text(["Read Every Day at 5"])
    assert ada.every("/tasks") == []


def test_undo_takes_back_a_task_with_its_first_todo(any_tab, ada):
    any_tab.field("Add a to-do").fill("Stretch daily")
    any_tab.press("Add")
    expect(any_tab.titles()).to_have_text(["Stretch"])
    any_tab.press("Undo")
    expect(any_tab.titles()).to_have_count(0)
    assert ada.every("/tasks") == []


def test_the_form_builds_a_schedule_and_opens_it_again(tab, ada):
    tab.go("/tasks/new")
    tab.field("Title").fill("Invoices")
    tab.field("How often").select_option("Monthly")
    tab.field("Which").first.select_option("30th")
    expect(tab.locator("#task-preview")).to_contain_text("skips February")
    tab.get_by_label("If the month is too short").check()
    tab.field("Which").last.select_option("1st")
    tab.field("Kind of day").last.select_option("workday")
    tab.field("Time").fill("09:00")
    tab.field("Time").last.fill("17:30")
    tab.get_by_text("More options").click()
    tab.get_by_text("Start and end").click()
    tab.field("End date").fill("2037-12-31")
    tab.press("Save")
    [task] = ada.every("/tasks")
    assert task["schedule"] == (
        "every month on the 1st workday and 30th or the last day "
        "at 09:00 and 17:30 until 2037-12-31"
    )
    tab.go(f"/tasks/{task['id']}/edit")
    expect(tab.field("Which").nth(1)).to_have_value("30")
    expect(tab.field("Kind of day").first).to_have_value("workday")
    tab.get_by_text("Start and end").click()
    expect(tab.field("End date")).to_have_value("2037-12-31")
    tab.press("Save")
    assert ada.every("/tasks") == [task]
