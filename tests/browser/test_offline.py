"""The site with no connection: its server is really stopped, or really frozen."""

import shutil
import signal
import sys

import pytest
from playwright.sync_api import expect

from tests.support.processes import ROOT
from tests.support.sharing import Home

PHONE = {"viewport": {"width": 360, "height": 740}, "service_workers": "allow"}
HELD = """async () => {
    const texts = [JSON.stringify(await outbox.all()), JSON.stringify({ ...localStorage })];
    for (const name of await caches.keys()) {
        const cache = await caches.open(name);
        for (const request of await cache.keys())
            if (!request.url.includes("/assets/"))
                texts.push(request.url, await (await cache.match(request)).text());
    }
    return texts.join(" ");
}"""


class Line:
    """The way to the server, which a test can cut."""

    def __init__(self, processes, server, how):
        self.processes, self.server, self.how = processes, server, how

    def cut(self):
        if self.how == "frozen":
            self.server.signal_all(signal.SIGSTOP)
        else:
            self.server.kill()

    def mend(self):
        if self.how == "frozen":
            self.server.signal_all(signal.SIGCONT)
        else:
            self.server = self.processes.serve()


@pytest.fixture
def line(processes, server):
    return Line(processes, server, "stopped")


@pytest.fixture(params=["stopped", "frozen"])
def either_line(request, processes, server):
    return Line(processes, server, request.param)


@pytest.fixture
def phone_of(new_tab, server):
    def start(account, path="/", **options):
        tab = new_tab(**PHONE | options)
        tab.start_as(account)
        kept(tab)
        tab.go(path)
        return tab

    return start


def kept(tab):
    """Waits until the device has its worker, and copies that are as new as this page."""
    tab.wait_for_function(
        "() => navigator.serviceWorker.controller"
        " && JSON.parse(localStorage.copies ?? '{}').version === document.body.dataset.version"
    )


def tick(tab, title):
    tab.get_by_role("button", name=f"Mark done: {title}").locator("visible=true").click()


def add(tab, text):
    tab.field("Add a to-do").fill(text)
    tab.keyboard.press("Enter")


def ticked(tab):
    return tab.locator("[data-pending=done] .title")


def status(tab):
    return tab.locator("#connection")


def all_sent(tab):
    tab.evaluate("dispatchEvent(new Event('online'))")
    expect(status(tab)).to_be_empty()
    expect(tab.locator("[data-pending], .new-row")).to_have_count(0)


def said(account, home):
    entries = account.every(f"{home.url}/activity")
    return sorted(f"{each['title']}: {each['said'][0].split(',')[0]}" for each in entries)


def test_undo_forgets_only_the_tick_that_it_undoes(site, ada, bob, tab):
    """A sent tick is still drawn over the device's older copies, until it is undone."""
    shop = Home(ada, bob, name="Shop")
    for title in ("Milk", "Eggs"):
        shop.todo(title)
    tab.go(shop.url)
    tick(tab, "Milk")
    expect(tab.locator("#done-today")).to_contain_text("Milk")
    for key, state in (("f", ".flagged"), ("x", ".done")):
        changed = tab.locator(f".todo{state}", has_text="Eggs")
        tab.locator("a.body", has_text="Eggs").focus()
        tab.keyboard.press(key)
        expect(changed).to_have_count(1)
        tab.press("Undo")
        expect(changed).to_have_count(0)
    stored = "async () => (await outbox.all()).map(({ words }) => words)"
    tab.until(lambda: tab.evaluate(stored) == ["Done: “Milk”"])


def test_a_shopping_trip_with_a_reload_in_it(site, ada, bob, phone_of, either_line):
    shop = Home(ada, bob, name="Shop")
    for title in ("Milk", "Eggs", "Bread"):
        shop.todo(title)
    bags = shop.todo("Bags", checklist=["Blue", "Red"])
    before = said(ada, shop)
    tab = phone_of(ada, shop.url)
    either_line.cut()

    tick(tab, "Milk")
    expect(ticked(tab)).to_have_text(["Milk"])
    add(tab, "Jam")
    expect(status(tab)).to_contain_text("2 changes waiting")
    tab.reload()
    expect(status(tab)).to_have_text("Offline, as of 12:00. 2 changes waiting.")
    expect(ticked(tab)).to_have_text(["Milk"])
    expect(tab.field("Add a to-do")).to_have_value("")
    tick(tab, "Jam")
    tick(tab, "Eggs")
    tick(tab, "Bread")
    tab.get_by_role("button", name="Undo").click()
    tab.locator(".inside summary").click()
    tab.get_by_role("checkbox", name="Red").click()
    expect(tab.locator(".inside summary")).to_have_text("1/2")
    expect(ticked(tab)).to_have_text(["Milk", "Eggs", "Jam"])
    assert tab.accessibility_faults() == [] and tab.too_wide() == []
    tab.goto("/settings")
    expect(tab.locator("main")).to_contain_text("will open when the connection is back")
    tab.goto("/lists")
    tab.get_by_role("link", name="Shop").click()
    expect(ticked(tab)).to_have_text(["Milk", "Eggs", "Jam"])

    site.at("2037-03-02T13:00Z")
    either_line.mend()
    all_sent(tab)
    expect(tab.titles()).to_have_text(["Bread", "Bags"])
    new = ["Bags: checked off “Red”", "Jam: added it"]
    new += [f"{title}: marked it done" for title in ("Milk", "Eggs", "Jam")]
    assert said(ada, shop) == sorted(before + new)
    assert {each["closed_at"][:15] for each in ada.todos("done")} == {"2037-03-02T12:0"}
    assert [each["done"] for each in ada.get(bags)["checklist"]] == [False, True]


COPY_AND_PAGE = r"""async (path) => {
    const headers = { "Recurring-Background": "true", "Recurring-Copy": "true" };
    const plain = async (response) => {
        const page = new DOMParser().parseFromString(await response.text(), "text/html");
        for (const each of page.querySelectorAll("[name=once], [name=csrf_token]")) each.value = "";
        delete page.body.dataset.now;
        const policy = response.headers.get("Content-Security-Policy");
        return [page.compatMode, policy, page.documentElement.outerHTML.replace(/>\s+/g, ">")];
    };
    const kept = () => caches.match(path, { ignoreVary: true });
    const copy = await navigator.locks.request("copies", kept);
    return [await plain(copy), await plain(await fetch(path, { headers }))];
}"""


@pytest.mark.parametrize("page", ["today", "list"])
def test_the_open_pages_copy_is_patched_to_equal_a_fetched_one(ada, bob, phone_of, page):
    shop = Home(ada, bob, name="Shop")
    for title in ("Milk", "Eggs"):
        shop.todo(title, due="2037-03-02")
    bags = shop.todo("Bags", notes="Under the sink", due="2037-03-02")
    path = shop.url if page == "list" else "/"
    tab = phone_of(ada, path)
    kept(tab)
    tab.settle()
    tab.clock.install()
    asked = []
    tab.on("request", lambda request: asked.append(request.url))

    def fetches_after_a_refresh():
        with tab.expect_response(lambda it: it.request.headers.get("hx-source") == "div#refresh"):
            tab.evaluate("document.body.dispatchEvent(new Event('refresh'))")
        tab.settle()
        tab.evaluate("navigator.locks.request('copies', () => {})")
        tab.clock.run_for(4000)
        copy, fetched = tab.evaluate(COPY_AND_PAGE, path)
        assert copy == fetched
        return sum(url.endswith("/offline/pages") for url in asked)

    tick(tab, "Milk")
    add(tab, "Jam")
    all_sent(tab)
    shop.todo("Tea <b>", due="2037-03-02")
    assert fetches_after_a_refresh() == 0
    assert fetches_after_a_refresh() == 0
    # No answer holds a closed row's notes.
    ada.patch(bags, notes="In the car")
    assert fetches_after_a_refresh() > 0


def test_a_day_passes(site, ada, phone_of, line):
    ada.task("Pills", "every day at 8pm", if_open="auto")
    ada.task("Bins", "every wednesday")
    ada.task("Card for Gran", "every year on march 6", days_early=3)
    ada.todo("Milk"), ada.todo("Parcel", due="2037-03-03")
    tab = phone_of(ada)
    line.cut()
    tab.clock.set_system_time(tab.evaluate("Date.now()") / 1000 + 86_400)
    site.at("2037-03-03T12:00Z")
    tab.goto("/")

    titles = tab.locator("main .todo .title").locator("visible=true")
    expect(tab.get_by_role("heading", name="Tuesday")).to_be_visible()
    assert sorted(each.strip() for each in titles.all_inner_texts()) == [
        "Card for Gran",
        "Milk",
        "Parcel",
        "Pills",
    ]
    assert tab.accessibility_faults() == [] and tab.too_wide() == []
    tick(tab, "Pills")
    add(tab, "Dentist tomorrow")
    expect(status(tab)).to_have_text("Offline, as of Mon 12:00. 2 changes waiting.")
    tab.get_by_role("link", name="Upcoming").click()
    expect(tab.get_by_role("heading", level=1)).to_have_text("Upcoming", use_inner_text=True)
    expect(titles.filter(has_text="Bins")).to_be_visible()
    expect(ticked(tab)).to_have_text(["Pills"])
    tab.get_by_role("link", name="Repeating").click()
    expect(tab.locator("main")).to_contain_text("will open when the connection is back")

    site.at("2037-03-06T12:00Z")
    line.mend()
    expect(tab.get_by_role("heading", level=1)).to_have_text("Repeating")
    [done] = ada.todos("done")
    assert (done["due"], done["closed_at"][:13]) == ("2037-03-03T20:00", "2037-03-03T12")
    assert [each["due"] for each in ada.todos() if each["title"] == "Dentist"] == ["2037-03-04"]


def test_two_devices_tick_the_same_thing(ada, bob, phone_of, line):
    shop = Home(ada, bob)
    shop.todo("Milk")
    gone = shop.todo("Eggs")
    hers, his = phone_of(ada, shop.url), phone_of(bob, shop.url, cdn="down")
    line.cut()
    for tab in (hers, his):
        tick(tab, "Milk")
    tick(hers, "Eggs")
    ada.delete(gone)
    line.mend()
    for tab in (hers, his):
        all_sent(tab)
    assert said(ada, shop).count("Milk: marked it done") == 1

    hers.reload()
    refusal = hers.locator(".not-saved")
    expect(refusal).to_contain_text("Not saved. Done: “Eggs” It has been deleted")
    hers.get_by_role("button", name="Dismiss").click()
    expect(refusal).to_have_count(0)


def test_an_expired_login_keeps_the_queue_for_its_own_account(site, ada, bob, phone_of, line):
    ada.todo("Milk")
    tab = phone_of(ada)
    line.cut()
    tick(tab, "Milk")
    add(tab, "Surprise party")
    site.sql("DELETE FROM logins")
    line.mend()
    expect(tab.locator("#trouble")).to_contain_text("will be saved when you sign in")
    tab.until(lambda: not tab.evaluate("caches.has('copies')"))

    tab.sign_in(bob)
    kept(tab)
    assert "Surprise" not in tab.content() and "waiting." not in tab.locator("body").inner_text()
    assert bob.titles() == [] and ada.titles() == ["Milk"]
    tab.sign_in(ada)
    expect(tab.titles()).to_have_text(["Surprise party"])
    assert ada.titles("done") == ["Milk"]


def test_a_public_page_erases_the_copies_of_one_whom_a_proxy_no_longer_names(
    site, ada, processes, new_tab
):
    site.configure(
        RECURRING_AUTH_HEADER="Remote-Email",
        RECURRING_AUTH_PROXIES="127.0.0.1/32",
        RECURRING_SIGNUP="open",
        # The header goes with every request, so none must be for the CDN.
        RECURRING_HTMX_URL="/static/no-htmx.js",
    )
    site.account("root", admin=True)
    processes.serve()
    tab = new_tab(cdn="down", **PHONE)
    tab.start_as(ada)
    kept(tab)
    tab.context.set_extra_http_headers({"Remote-Email": "cy@example.com"})
    tab.go("/signup")
    tab.until(lambda: not tab.evaluate("caches.has('copies')"))


def test_signing_out_warns_and_then_erases_everything(ada, phone_of, line):
    milk = ada.todo("Milk")
    tab = phone_of(ada)
    line.cut()
    tick(tab, "Milk")
    ada.delete(milk)
    line.mend()
    expect(tab.locator(".not-saved")).to_be_visible()
    tab.go("/settings")
    assert "Milk" in tab.evaluate(HELD)

    asked = []
    tab.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    tab.press("Sign out")
    assert asked == ["1 change on this device has not been saved. Sign out, and lose it?"]
    tab.once("dialog", lambda dialog: dialog.accept())
    tab.press("Sign out")
    expect(tab.field("Password")).to_be_visible()
    assert "Milk" not in tab.evaluate(HELD) and tab.evaluate("caches.keys()") == []


def test_a_list_that_is_taken_away_leaves_the_device(ada, bob, phone_of):
    club = Home(bob, ada, name="Club")
    club.todo("Minutes", due="2037-03-02")
    tab = phone_of(ada)
    assert "Minutes" in tab.evaluate(HELD)
    bob.delete(f"{club.url}/members/{club.members['ada']}")
    tab.come_back()
    tab.until(lambda: "/offline/days" in (held := tab.evaluate(HELD)) and "Club" not in held)
    assert "Minutes" not in tab.evaluate(HELD)


def test_a_new_release_replaces_the_files_and_sends_the_old_queue(ada, phone_of, line, tmp_path):
    ada.todo("Milk"), ada.todo("Eggs")
    tab = phone_of(ada)
    old = tab.evaluate("document.body.dataset.release")
    line.cut()
    tick(tab, "Milk")
    expect(status(tab)).to_contain_text("1 change waiting")
    tab.goto("about:blank")

    shutil.copytree(ROOT / "recurring", tmp_path / "next/recurring")
    (tmp_path / "next/recurring/static/css/zz.css").write_text("h1 { color: rgb(1, 2, 3) }")
    command = [sys.executable, "-m", "recurring", "serve"]
    line.server = line.processes.start(command, cwd=tmp_path / "next").wait_for("is running")
    tab.go("/")
    expect(tab.titles()).to_have_text(["Eggs"])
    files = (
        "caches.open('copies').then((cache) => cache.keys()).then((all) => all.map((n) => n.url))"
    )
    tab.until(lambda: old not in " ".join(tab.evaluate(files)))
    # A change of worker under an open page can leave the next page hanging.
    tab.until(lambda: tab.evaluate("navigator.serviceWorker.ready.then((n) => !!n.waiting)"))
    assert old in tab.evaluate("navigator.serviceWorker.controller.scriptURL")
    line.cut()
    tab.reload()
    expect(status(tab)).to_contain_text("Offline")
    expect(tab.get_by_role("heading", level=1)).to_have_css("color", "rgb(1, 2, 3)")
    assert ada.titles("done") == ["Milk"]


def test_the_worker_sends_the_queue_when_no_page_is_open(ada, phone_of, line):
    ada.todo("Milk")
    tab = phone_of(ada)
    line.cut()
    tick(tab, "Milk")
    expect(status(tab)).to_contain_text("1 change waiting")
    origin = line.processes.url
    tab.goto("about:blank")
    line.mend()
    devtools = tab.context.new_cdp_session(tab.page)
    found = []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda n: found.extend(n["registrations"])
    )
    devtools.send("ServiceWorker.enable")
    event = {"registrationId": tab.until(lambda: found)[0]["registrationId"], "lastChance": False}
    devtools.send("ServiceWorker.dispatchSyncEvent", event | {"origin": origin, "tag": "queue"})
    tab.until(lambda: ada.titles("done") == ["Milk"])


def test_what_cannot_be_done_says_so_and_keeps_what_was_typed(ada, phone_of, line):
    ada.todo("Milk", notes="Oat")
    tab = phone_of(ada, "/tasks/new")
    tab.field("Title").fill("Gym")
    line.cut()
    tab.get_by_role("button", name="Save", exact=True).click(no_wait_after=True)
    expect(tab.locator("#trouble")).to_contain_text("No connection, so that was not saved")
    expect(tab.field("Title")).to_have_value("Gym")
    tab.goto("/")
    tab.get_by_role("link", name="Milk").click()
    expect(tab.locator("#trouble")).to_contain_text("cannot be opened")
    expect(tab.get_by_text("Oat")).to_be_visible()


@pytest.mark.parametrize("cdn", ["up", "down"])
def test_ten_quick_ticks_are_ten_ticks_before_any_answer(new_tab, processes, server, ada, cdn):
    """This has no service worker, as on a site with no HTTPS."""
    home = ada.post("/lists", name="Home")["id"]
    for number in range(11):
        ada.todo(f"Item {number}", due="2037-03-02", list_id=home)
    tab = new_tab(cdn=cdn)
    tab.start_as(ada)
    requests = []
    tab.on("request", lambda request: request.method == "POST" and requests.append(request))
    tab.get_by_role("link", name="Item 0").focus()
    server.signal_all(signal.SIGSTOP)
    tab.keyboard.type("x" * 10)
    expect(ticked(tab)).to_have_count(10)
    expect(tab.locator("#count-sun, #own-lists .count")).to_have_text(["1", "1"])
    server.signal_all(signal.SIGCONT)
    expect(tab.titles()).to_have_text(["Item 10"])
    expect(tab.locator("#count-sun, #own-lists .count")).to_have_text(["1", "1"])
    expect(tab.get_by_role("link", name="Item 10")).to_be_focused()
    assert [each.response().status for each in requests] == [200] * 10


def test_quick_ticks_on_a_fold_close_a_repeat_each(site, tab, ada, server):
    ada.task("Walk", missed="all"), ada.todo("Milk")
    site.at("2037-03-05T12:00Z")
    tab.go("/")
    expect(tab.get_by_text("+2 older")).to_be_visible()
    tab.get_by_role("link", name="Walk").focus()
    server.signal_all(signal.SIGSTOP)
    tab.keyboard.type("xxxx")
    expect(ticked(tab)).to_have_count(2)
    server.signal_all(signal.SIGCONT)
    all_sent(tab)
    assert sorted(ada.titles("done")) == ["Milk", "Walk", "Walk", "Walk"]


def test_a_row_leaves_a_count_once(tab, ada):
    for title in ("Milk", "Eggs", "Jam"):
        ada.todo(title, due="2037-03-02")
    tab.go("/")
    tab.route("**/todos/act", lambda route: route.abort())
    tab.get_by_role("link", name="Milk").focus()
    tab.keyboard.type("h")
    tick(tab, "Milk")
    expect(ticked(tab)).to_have_text(["Milk"])
    expect(tab.locator("#count-sun")).to_have_text("2")
    expect(tab.locator("[data-pending-words]")).to_have_count(0)


def test_a_checklist_opens_on_a_page_that_lost_its_connection(phone_of, ada):
    todo = ada.todo("Cellar", checklist=["Sweep", "Cash: ___ (number)"])
    tab = phone_of(ada)
    tab.context.set_offline(True)
    tab.locator(".inside summary").click()
    tab.get_by_role("checkbox", name="Sweep").click()
    expect(tab.get_by_role("checkbox", name="Sweep")).to_be_checked()
    tab.get_by_role("textbox", name="Cash").fill("1.250,50")
    tab.keyboard.press("Enter")
    expect(tab.locator("#connection")).to_contain_text("2 changes waiting")
    tab.context.set_offline(False)
    all_sent(tab)
    items = [(each["done"], each["value"]) for each in ada.get(todo)["checklist"]]
    assert items == [(True, None), (True, 1250.5)]


def test_an_item_in_the_sheet_is_one_action(tab, ada):
    ada.todo("Bags", checklist=["Blue", "Red"])
    tab.go("/")
    tab.follow("Bags")
    with tab.expect_response(
        lambda answer: answer.request.method == "GET" and "/items" in answer.url
    ):
        tab.get_by_role("checkbox", name="Red").click()
    tab.settle()
    assert [each["words"] for each in tab.evaluate("outbox.all()")] == ["Checked off: “Red”"]


@pytest.mark.parametrize("cdn", ["up", "down"])
def test_a_hotspots_page_does_not_pass_for_a_save(new_tab, server, ada, cdn):
    todo, tab = ada.todo("Milk"), new_tab(cdn=cdn)
    tab.start_as(ada)
    tab.get_by_role("link", name="Milk").focus()
    tab.keyboard.press("e")
    tab.locator("#sheet [name=title]").fill("Oat milk")
    hotspot = {"content_type": "text/html", "body": "<h1>Free wifi</h1>"}
    tab.route(f"**{todo}", lambda route: route.fulfill(**hotspot), times=1)
    tab.press("Save")
    expect(tab.locator("#trouble")).to_contain_text("No connection, so that was not saved")
    tab.press("Save")
    assert ada.titles() == ["Oat milk"]


def test_a_todo_opens_on_a_site_that_is_only_slow(tab, ada, server):
    ada.todo("Milk")
    tab.clock.install()
    tab.go("/")
    server.signal_all(signal.SIGSTOP)
    with tab.expect_request(lambda request: request.url == tab.url):
        tab.come_back()
    tab.clock.run_for(7500)
    expect(status(tab)).to_contain_text("Offline")
    with tab.expect_request("**/todos/*"):
        tab.get_by_role("link", name="Milk").click()
    tab.clock.run_for(7500)
    expect(tab.locator("#trouble")).to_contain_text("cannot be opened")
    server.signal_all(signal.SIGCONT)
    expect(tab.locator("#editor")).to_be_visible()
    expect(tab.locator("#trouble, #connection")).to_have_text(["", ""])


def test_a_page_that_does_not_poll_learns_that_the_site_is_back(tab):
    tab.clock.install()
    tab.go("/settings")
    tab.route("**/settings", lambda route: route.abort(), times=1)
    tab.come_back()
    expect(status(tab)).to_contain_text("Offline")
    tab.clock.run_for(5000)
    expect(status(tab)).to_be_empty()


def test_a_device_that_can_store_nothing_still_takes_ticks(tab, ada):
    ada.todo("Milk"), ada.todo("Eggs")
    tab.add_init_script(
        """const fail = () => { throw new DOMException("", "QuotaExceededError") };
        indexedDB.open = localStorage.__proto__.setItem = fail;"""
    )
    tab.go("/")
    tab.route("**/todos/act", lambda route: route.abort())
    tick(tab, "Milk")
    tick(tab, "Eggs")
    expect(status(tab)).to_contain_text(" 2 changes waiting")
    tab.unroute("**/todos/act")
    all_sent(tab)
    assert ada.titles() == []


def test_an_entry_that_is_sent_twice_keeps_its_first_time(tab):
    stored = tab.evaluate(
        """async () => {
            await outbox.add({ key: "twice" });
            for (const sentAt of [1, 2]) await outbox.update("twice", { sentAt });
            return outbox.all();
        }"""
    )
    assert stored == [{"key": "twice", "sentAt": 1}]


def test_a_refused_row_comes_back_with_the_reason(tab, ada, bob):
    todo = Home(ada, bob).todo("Milk", due="2037-03-02")
    tab.go("/")
    tab.follow("Milk")
    bob.patch(todo, state="done")
    tab.press("More actions")
    tab.press("Skip")
    expect(tab.locator(".not-saved")).to_contain_text("Skipped: “Milk” “Milk” was already done")


def test_a_save_that_hangs_says_so_and_still_lands(tab, server, ada):
    tab.go("/lists")
    tab.field("New list").fill("Shop")
    server.signal_all(signal.SIGSTOP)
    tab.keyboard.press("Enter")
    expect(tab.locator("#trouble")).to_contain_text("has not answered yet")
    server.signal_all(signal.SIGCONT)
    expect(tab.locator("#all-lists")).to_contain_text("Shop")
    expect(tab.locator("#trouble")).to_be_empty()


def test_saying_who_did_it_waits_in_the_queue(ada, phone_of):
    home = Home(ada, names=["Mia"])
    mow = home.todo("Mow")
    tab = phone_of(ada, home.url)
    tab.follow("Mow")
    tab.press("More actions")
    tab.get_by_text("Say who did it").click()
    tab.context.set_offline(True)
    tab.get_by_role("button", name="Mia did it").click()
    expect(ticked(tab)).to_have_text(["Mow"])
    tab.context.set_offline(False)
    all_sent(tab)
    assert ada.get(mow)["done_by_id"] == home.members["Mia"]


def test_a_new_language_reaches_an_open_page_its_copy_and_its_scripts(ada, phone_of, line):
    ada.todo("Milk"), ada.todo("Eggs")
    tab = phone_of(ada)
    ada.patch("/me", language="de")
    with tab.expect_navigation():
        tab.evaluate("document.body.dispatchEvent(new Event('refresh'))")
    expect(tab.get_by_role("heading", name="Heute")).to_be_visible()
    # Putting the phone away brings its copies up to date at once.
    tab.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    kept(tab)
    line.cut()
    tab.reload()
    for title, waiting in (("Milk", "1 Änderung "), ("Eggs", "2 Änderungen ")):
        tab.locator(".todo", has_text=title).locator(".tick").click()
        expect(status(tab)).to_contain_text(waiting)
