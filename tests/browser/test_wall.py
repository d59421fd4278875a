"""The wall on a tablet, and a sticker under a camera."""

import pytest
import zxingcpp
from playwright.sync_api import expect

from tests.support.chore_wall import family_with_chores
from tests.support.links import Link
from tests.support.sharing import Home

TABLET = {"viewport": {"width": 1024, "height": 768}, "has_touch": True}
HOURS_PASS = """(hours) => {
    const { now } = Date;
    Date.now = () => now() + hours * 3_600_000;
    document.dispatchEvent(new Event("visibilitychange"));
}"""
IS_KEPT = "async () => !!(navigator.serviceWorker.controller && await caches.match(location.href))"
WATCH_FOR_CONFETTI = """() => {
    const look = () => (window.hasRained ||= Boolean(document.querySelector(".confetti")));
    new MutationObserver(look).observe(document.body, { childList: true });
}"""
HELD = """async () => [
    ...(await caches.keys()),
    ...(await outbox.all()),
    ...(await navigator.serviceWorker.getRegistrations()),
].length"""
OVERFLOWING = """() => [...document.querySelectorAll("html, .columns, .tiles")]
    .filter((box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth)
    .map((box) => box.id || box.localName)"""
SMALLEST_TILE = """() => Math.min(...[...document.querySelectorAll("#day-0 .tile")]
    .flatMap((tile) => [tile.offsetWidth, tile.offsetHeight]))"""
# Chromium unpacks the picture, which saves the tests an imaging library.
GREYS = """async (bytes) => {
    const picture = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const { width, height } = picture;
    const canvas = new OffscreenCanvas(width, height).getContext("2d");
    canvas.drawImage(picture, 0, 0);
    const greens = canvas.getImageData(0, 0, width, height).data.filter((_, at) => at % 4 === 1);
    return [height, width, greens.join()];
}"""


@pytest.fixture
def home(site, ada, bob):
    return Home(ada, bob, names=["Mia", "Leo"])


def column(tab, name):
    return tab.get_by_role("region", name=name)


def done_in(tab, name):
    return column(tab, name).locator("[data-state=done] .title").locator("visible=true")


def tap(tab, name, role="button"):
    tab.get_by_role(role, name=name, exact=True).tap()


def closed(home):
    names = {id: name for name, id in home.members.items()}
    done = home.owner.todos("done")
    return sorted(
        (each["closed_at"][5:10], each["title"], names[each["done_by_id"]]) for each in done
    )


@pytest.mark.parametrize("cdn", ["up", pytest.param("down", marks=pytest.mark.thorough)])
def test_a_familys_afternoon(bob, home, new_tab, server, cdn):
    home.task("🛏️ Bed", "every day", "Mia", points=2)
    home.task("Bag", "every day at 7pm", "Mia", checklist=["Lunch", "Book"])
    home.todo("Bins")
    shop = home.todo("Shop", who="bob")
    tab = new_tab(cdn=cdn, **TABLET)
    link = Link(home)
    tab.go(link.path)
    assert link.secret not in tab.url

    tap(tab, "Mark done: Bed")
    expect(column(tab, "Mia").locator("header")).to_contain_text("1 of 2 2 points")
    tap(tab, "Mark done: Bins")
    assert tab.accessibility_faults() == []
    # A touch beside the panel closes it, and does not reach the tile under it.
    tab.touchscreen.tap(*_corner_of(tab.get_by_role("button", name="Mark done: Shop")))
    expect(tab.get_by_role("dialog")).to_have_count(0)
    tap(tab, "Mark done: Bins")
    tap(tab, "Leo")
    expect(done_in(tab, "Leo")).to_have_text(["Bins"])

    tap(tab, "Mark done: Bag")
    for item in ("Lunch", "Book"):
        tap(tab, item, "checkbox")
        tab.settle()
    expect(column(tab, "Mia").locator(".steps-done")).to_have_text("2/2")
    tab.evaluate(WATCH_FOR_CONFETTI)
    tap(tab, "I did it!")
    expect(column(tab, "Mia")).to_contain_text("All done!")
    tab.wait_for_function("() => window.hasRained")
    tab.settle()
    tap(tab, "Done: Bed")
    tap(tab, "Not done yet")
    expect(done_in(tab, "Mia")).to_have_text(["Bag"])
    tab.settle()
    assert closed(home) == [("03-02", "Bag", "Mia"), ("03-02", "Bins", "Leo")]

    bob.patch(shop, state="done")
    tab.come_back()
    expect(done_in(tab, "bob")).to_have_text(["Shop"])


def _corner_of(locator):
    box = locator.bounding_box()
    return box["x"] + 10, box["y"] + 10


def test_a_poll_that_finds_nothing_fetches_no_copy(home, new_tab, server):
    tab = new_tab(service_workers="allow", **TABLET)
    tab.clock.install()
    asked = []
    tab.on("request", lambda request: asked.append(request.headers))
    tab.go(Link(home).path)
    tab.until(lambda: tab.evaluate(IS_KEPT))

    def copies_after_a_refresh():
        asked.clear()
        with tab.expect_response(lambda it: it.request.headers.get("hx-source") == "div#refresh"):
            tab.evaluate("document.body.dispatchEvent(new Event('refresh'))")
        tab.settle()
        tab.clock.run_for(2100)
        # Requests are reported in order, so any for a copy comes before this.
        with tab.expect_request("**/healthz"):
            tab.evaluate("fetch('/healthz')")
        return sum("recurring-copy" in headers for headers in asked)

    tab.until(lambda: copies_after_a_refresh() == 0)
    home.todo("Library", who="Leo")
    assert copies_after_a_refresh() >= 1


def test_through_midnight_with_no_connection(site, ada, home, new_tab, processes, server):
    home.task("Dog", "every day at 6pm", "Mia Leo", if_open="auto")
    home.todo("Library", who="Leo")
    home.todo("Tidy", who="Leo")
    link = Link(home)
    tab = new_tab(service_workers="allow", reduced_motion="reduce", **TABLET)
    tab.go(link.path)
    tab.until(lambda: tab.evaluate(IS_KEPT))
    server.kill()

    tap(tab, "Mark done: Dog")
    tap(tab, "Mark done: Library")
    expect(column(tab, "Mia")).to_contain_text("All done!")
    assert tab.locator(".confetti").count() == 0
    tab.until(lambda: len(tab.evaluate("outbox.all()")) == 2)
    # As from the home screen, which starts at the address with the secret.
    tab.goto(link.path)
    expect(tab.locator("#connection")).to_have_text("Offline, as of 12:00. 2 changes waiting.")
    expect(done_in(tab, "Leo")).to_have_text(["Library"])
    tab.wait_for_url(f"**{link.folder}/")

    tab.evaluate(HOURS_PASS, 19)
    site.at("2037-03-03T07:01Z")
    expect(tab.get_by_role("heading", level=1)).to_have_text("Tuesday 3 March")
    expect(tab.locator("#clock")).to_contain_text("07:0")
    expect(column(tab, "Leo").locator(".title:visible")).to_have_text(["Dog", "Tidy"])
    tap(tab, "Mark done: Dog")
    expect(column(tab, "Leo")).to_contain_text("1 of 2")
    assert tab.accessibility_faults() == []

    processes.serve()
    tab.evaluate("dispatchEvent(new Event('online'))")
    expect(tab.locator("#connection")).to_be_empty()
    expect(tab.locator("#day-0 [data-drawn=done] .title:visible")).to_have_text(["Dog"])
    assert closed(home) == [
        ("03-02", "Dog", "Mia"),
        ("03-02", "Library", "Leo"),
        ("03-03", "Dog", "Leo"),
    ]

    ada.delete(link.url)
    tab.come_back()
    expect(tab.get_by_role("heading", level=1)).to_have_text("This link no longer works")
    tab.wait_for_load_state()
    tab.until(lambda: tab.evaluate(HELD) == 0)
    expect(tab.locator(".warning")).to_have_count(0)


def test_a_link_that_has_ended_names_the_ticks_that_it_could_not_save(ada, home, new_tab, server):
    home.task("Dog", "every day", "Mia")
    link = Link(home)
    tab = new_tab(**TABLET)
    tab.go(link.path)
    ada.delete(link.url)
    tap(tab, "Mark done: Dog")
    expect(tab.locator(".warning")).to_contain_text("“Dog” was not saved.")


def test_a_tick_of_a_links_last_day_is_saved_after_it(site, home, new_tab, server):
    home.task("Dog", "every day", "Mia")
    link = Link(home, until="2037-03-02")
    tab = new_tab(**TABLET)
    tab.go(link.path)
    tab.route("**/tick/*", lambda route: route.abort())
    tap(tab, "Mark done: Dog")
    tab.until(lambda: len(tab.evaluate("outbox.all()")) == 1)
    tab.goto("about:blank")
    tab.unroute("**/tick/*")
    site.at("2037-03-03T09:00Z")
    tab.goto(link.path)
    tab.until(lambda: closed(home) == [("03-02", "Dog", "Mia")])
    tab.until(lambda: tab.evaluate(HELD) == 0)
    expect(tab.locator(".warning")).to_have_count(0)


def test_a_page_left_open_past_its_last_day_says_so_once_it_is_online(site, home, new_tab, server):
    home.task("Dog", "every day", "Mia")
    tab = new_tab(**TABLET)
    tab.go(Link(home, until="2037-03-02").path)
    tab.context.set_offline(True)
    tap(tab, "Mark done: Dog")
    tab.until(lambda: len(tab.evaluate("outbox.all()")) == 1)
    tab.evaluate(HOURS_PASS, 21)
    expect(tab.locator("#out-of-date")).to_be_visible()
    site.at("2037-03-03T09:00Z")
    tab.context.set_offline(False)
    expect(tab.get_by_role("heading", level=1)).to_contain_text("no longer works")
    tab.until(lambda: closed(home) == [("03-02", "Dog", "Mia")])


def test_offline_after_midnight_last_nights_chore_stays_until_the_next(site, home, new_tab, server):
    home.task("Dishes", "every day at 7pm", "Mia", if_open="auto")
    tab = new_tab(**TABLET)
    tab.go(Link(home).path)
    tab.route("**/wall/*/", lambda route: route.abort())
    times = column(tab, "Mia").locator(".meta:visible")
    tab.evaluate(HOURS_PASS, 12.1)
    expect(times).to_have_text(["1 day late", "19:00"])
    tab.evaluate(HOURS_PASS, 19)
    tab.come_back()
    expect(times).to_have_text(["19:00"])
    expect(column(tab, "Mia")).to_contain_text("0 of 1")


def test_it_says_what_was_not_saved_and_when_it_has_run_out_of_days(ada, home, new_tab, server):
    todo = home.todo("Library", who="Leo")
    tab = new_tab(**TABLET)
    tab.go(Link(home, who="Leo").path)
    tab.route("**/wall/*/", lambda route: route.abort())
    ada.delete(todo)
    tap(tab, "Mark done: Library")
    expect(tab.get_by_role("alert")).to_contain_text("“Library” was not saved. It has been deleted")
    tap(tab, "Dismiss")
    expect(tab.get_by_role("alert")).to_have_count(0)
    tab.evaluate(HOURS_PASS, 72)
    expect(tab.get_by_role("heading", level=1)).to_have_text("Waiting for a connection")


def test_five_people_with_six_chores_each_need_no_scrolling(site, new_tab, processes):
    site.at("2037-03-02T05:00Z")
    home = family_with_chores(site)
    processes.serve()
    tab = new_tab(**TABLET)
    tab.go(Link(home).path)
    expect(tab.locator("#day-0 .tile")).to_have_count(31)
    tap(tab, "Mark done: Feed the cat")
    tab.settle()
    # The last two leave room for a browser's own bars.
    for width, height in (
        (1024, 768),
        (768, 1024),
        (1280, 800),
        (800, 1280),
        (1024, 660),
        (768, 950),
    ):
        tab.set_viewport_size({"width": width, "height": height})
        assert tab.evaluate(OVERFLOWING) == [] and tab.evaluate(SMALLEST_TILE) >= 52, (
            width,
            height,
        )
    assert tab.accessibility_faults() == []


def test_a_printed_sticker_is_read_by_a_camera_and_marks_it_done(ada, home, tab, new_tab):
    task = home.task("💊 Medicine", "every day at 8am and 8pm")
    tab.go(task)
    tab.press("More actions")
    tab.follow("Print a QR sticker")
    tab.press("Make the stickers")
    assert tab.accessibility_faults() == []
    tab.emulate_media(media="print", color_scheme="dark")
    picture = tab.locator(".stickers li").screenshot()
    height, width, greys = tab.evaluate(GREYS, list(picture))
    pixels = memoryview(bytes(map(int, greys.split(",")))).cast("B", (height, width))
    [code] = zxingcpp.read_barcodes(pixels)

    phone = new_tab(viewport={"width": 360, "height": 740}, cdn="down")
    phone.goto(code.text)
    assert phone.accessibility_faults() == [] and phone.too_wide() == []
    phone.get_by_label("bob").check()
    phone.get_by_role("button", name="Mark done: today 20:00").click()
    expect(phone.locator("main")).to_contain_text("Done today 12:00 by bob")
    expect(phone.get_by_role("button")).to_have_count(0)
    assert closed(home) == [("03-02", "💊 Medicine", "bob")]


def test_empty_columns_make_way(home, new_tab, server):
    home.task("Open up", "every day")
    tab = new_tab(**TABLET)
    tab.go(Link(home).path)
    assert column(tab, "Anyone").bounding_box()["width"] > 1024 / 2
    assert tab.evaluate(OVERFLOWING) == []


def test_long_words_stay_whole_in_narrow_columns(ada, new_tab, server):
    home = Home(ada, names=["Jonas", "Mia", "Leo", "Franzi", "Toni", "Uli"])
    for name in list(home.members)[1:]:
        home.todo("Kaffeemaschine entkalken", who=name)
        home.todo("Spülmaschine ausräumen", who=name)
    tab = new_tab(**TABLET)
    tab.go(Link(home).path)
    expect(tab.get_by_text("Kaffeemaschine entkalken", exact=True).first).to_be_visible()
    assert tab.cut_off() == []
