from playwright.sync_api import expect

from tests.support.sharing import Home
from tests.support.site import PASSWORD


def test_two_people_from_the_invitation_to_one_seeing_the_others_tick(site, server, new_tab):
    ada = site.account(admin=True)
    ada.post("/lists", name="Home")
    hers, his = new_tab(), new_tab(timezone_id="America/New_York")
    hers.sign_in(ada)
    hers.go("/lists/1")
    hers.press("List options")
    hers.follow("Share")
    hers.press("Add someone")
    hers.follow("Invite with a link")
    hers.field("Your name, for the invitation").fill("ada")
    hers.press("Get an invitation link")

    his.go(hers.field("Invitation link").input_value())
    his.field("Your name").fill("Bob")
    his.field("Email").fill("bob@example.com")
    his.field("Password").fill(PASSWORD)
    his.press("Create account and join")
    his.locator("#text").fill("Bins every day at 7pm @Bob then @ada")
    expect(his.locator(".preview")).to_contain_text("Every day at 7 PM (UTC")
    expect(his.locator(".dates li")).to_have_text(["today Bob", "tomorrow ada", "Wed, Mar 4 Bob"])
    his.keyboard.press("Enter")
    expect(his.locator("#toast")).to_contain_text("Added")

    hers.clock.install()
    hers.go("/lists/1/board")
    column = hers.get_by_role("region", name="Bob")
    expect(column).to_contain_text("0 of 1")
    his.go("/")
    his.press("Mark done: Bins")
    hers.clock.run_for(5_100)
    expect(column).to_contain_text("done by Bob")
    expect(column).to_contain_text("1 of 1")


def test_a_board_takes_keys_and_goes_when_its_reader_is_removed(site, tab, ada):
    home = Home(site.account("bob"), ada, names=["Mia"])
    home.todo("Milk", "ada"), home.todo("Bag", "Mia")
    tab.go(f"{home.url}/board")
    for key in "jvjvx":
        tab.keyboard.press(key)
    expect(tab.locator("#board .done .title")).to_have_text(["Milk", "Bag"])
    home.remove("ada")
    tab.evaluate("dispatchEvent(new Event('online'))")
    expect(tab.locator("#board")).to_have_count(0)


def test_the_task_form_offers_turns_once_a_shared_list_is_chosen(tab, ada):
    home = Home(ada, names=["Mia"])
    tab.go("/tasks/new")
    tab.field("Title").fill("Dishes")
    tab.field("How often").select_option("Daily")
    tab.field("Time").fill("11pm")
    expect(tab.get_by_text("Assigned to")).to_be_hidden()
    tab.field("List").select_option(label="Home (shared)")
    for name in ("Mia", "ada"):
        tab.locator(".names").get_by_text(name).click()
    expect(tab.locator(".dates strong").first).to_have_text("Mia")
    tab.press("Save")
    tab.follow("Dishes")
    expect(tab.locator("#summary")).to_contain_text("Take turns: Mia, ada")
    assert home.coming(3) == "Mia ada Mia"


def test_deleting_a_shared_list_says_who_loses_it_and_can_be_undone(site, tab, ada, bob):
    home = Home(ada, bob)
    home.todo("Milk", "bob")
    tab.go(home.url)
    tab.press("List options")
    tab.follow("Delete list…")
    expect(tab.get_by_text("bob will lose this list")).to_be_visible()
    tab.press("Delete for everyone")
    assert bob.titles() == []
    tab.press("Undo")
    expect(tab.locator("#toast")).to_contain_text("Undone")
    assert home.names(bob.todos()) == "bob"
