import shutil

import pytest
from playwright.sync_api import expect

from tests.support.browser import FLAGS, WHOLE_BROWSERS
from tests.support.listening import answering
from tests.support.pushing import Subscription
from tests.support.servers import wait_until

ASK = "Remind me on this device"
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15 Safari/604.1"
# The real one needs the push service of the browser's maker.
SUBSCRIBE = """(subscription) => {
    PushManager.prototype.subscribe = async (options) => {
        window.subscribedWith = options.applicationServerKey;
        return { toJSON: () => subscription };
    };
}"""
SHOWN = """async () => (await registration.getNotifications())
    .map(({ title, body, actions }) => [title, body, actions.map((each) => each.title)])"""
# An event that a script makes cannot be prolonged, so its work is awaited here.
PRESS = """async (action) => {
    const [notification] = await registration.getNotifications();
    const event = Object.assign(new Event("notificationclick"), { notification, action });
    await new Promise((resolve) => dispatchEvent(Object.assign(event, { waitUntil: resolve })));
}"""
# A push service in the worker, which hands out `fresh` and starts with `current`.
SERVICE = """([current, fresh]) => {
    const unsubscribe = async () => { current = null };
    const held = (json) => json && { ...json, toJSON: () => json, unsubscribe };
    self.subscribed = 0;
    PushManager.prototype.getSubscription = async () => held(current);
    PushManager.prototype.subscribe = async () => (self.subscribed++, held(current ??= fresh));
}"""
CHANGE = """() => new Promise((resolve) =>
    dispatchEvent(Object.assign(new Event("pushsubscriptionchange"), { waitUntil: resolve })))"""
TRAY = """() => {
    const tray = new Map();
    registration.getNotifications = async () => [...tray.values()];
    registration.showNotification = async (title, options) =>
        tray.set(options.tag, { title, ...options, close: () => tray.delete(options.tag) });
}"""
WHOLE_BROWSER = next(filter(None, map(shutil.which, WHOLE_BROWSERS)), None)


@pytest.fixture(scope="module")
def chromium(chromium):
    """The headless shell keeps no notifications. Where there is no other, `TRAY` keeps them."""
    if not WHOLE_BROWSER:
        yield chromium
        return
    with chromium.browser_type.launch(executable_path=WHOLE_BROWSER, args=FLAGS) as whole:
        yield whole


@pytest.fixture
def tab(new_tab, server, ada):
    tab = new_tab(service_workers="allow")
    tab.start_as(ada)
    return tab


def push(tab, origin, payload):
    cdp, registrations = tab.context.new_cdp_session(tab.page), []
    cdp.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda event: registrations.extend(event["registrations"]),
    )
    cdp.send("ServiceWorker.enable")
    tab.until(lambda: registrations)
    to = {"origin": origin, "registrationId": registrations[0]["registrationId"]}
    cdp.send("ServiceWorker.deliverPushMessage", to | {"data": payload})


def test_a_push_is_shown_and_its_done_works_once_the_site_can_be_reached(
    site, ada, processes, server, tab, receiver
):
    browser, title = Subscription(receiver), "<b>Zoë’s</b> medicine 💊"
    todo = ada.todo(title, due="2037-03-02T12:01")
    tab.context.grant_permissions(["notifications"])
    tab.go("/settings/reminders")
    tab.evaluate(SUBSCRIBE, browser.as_json)
    tab.press(ASK)
    expect(tab.locator(".entry")).to_contain_text("This device")
    assert tab.evaluate("subscribedWith") == ada.get("/push-key")["public_key"]
    assert tab.accessibility_faults() == tab.too_wide() == []

    [worker] = tab.context.service_workers
    if not WHOLE_BROWSER:
        worker.evaluate(TRAY)
    site.at("2037-03-02T12:00:59.5Z")
    wait_until(lambda: browser.calls)
    push(tab, processes.url, browser.payload)
    wait_until(lambda: worker.evaluate(SHOWN))
    assert worker.evaluate(SHOWN) == [[title, "Due today 12:01", ["Done", "Snooze"]]]

    worker.evaluate("() => { self.online = fetch; self.fetch = () => Promise.reject() }")
    worker.evaluate(PRESS, "done")
    [(_, said, buttons)] = worker.evaluate(SHOWN)
    assert "not saved" in said and buttons == ["Done", "Snooze"]
    worker.evaluate("() => { self.fetch = online }")
    worker.evaluate(PRESS, "done")
    assert ada.get(todo)["state"] == "done" and worker.evaluate(SHOWN) == []


def test_a_subscription_is_renewed_until_the_person_removes_it(site, ada, server, tab, receiver):
    def endpoints():
        return [url for (url,) in site.sql("SELECT url FROM channels")]

    first, second, fourth = (Subscription(receiver) for _ in range(3))
    third = Subscription(receiver, "raw")
    tab.context.grant_permissions(["notifications"])
    if not WHOLE_BROWSER:
        # The headless shell says "denied" here, whatever it has granted.
        tab.add_init_script("Object.defineProperty(Notification, 'permission', {value: 'granted'})")
    tab.go("/settings/reminders")
    tab.evaluate(SUBSCRIBE, first.as_json)
    tab.press(ASK)
    expect(tab.locator(".entry")).to_contain_text("This device")
    [worker] = tab.context.service_workers

    worker.evaluate(SERVICE, [None, second.as_json])
    worker.evaluate(CHANGE)
    assert endpoints() == [second.endpoint]

    worker.evaluate(SERVICE, [None, third.as_json])
    tab.go("/")
    tab.until(lambda: endpoints() == [third.endpoint])

    receiver.raw = answering(410)
    ada.post("/channels/1/test")
    wait_until(lambda: not ada.every("/channels"))
    worker.evaluate(SERVICE, [third.as_json, fourth.as_json])
    tab.go("/")
    tab.until(lambda: endpoints() == [fourth.endpoint])
    assert ada.titles() == []

    ada.delete("/channels/1")
    for current in (fourth.as_json, None):
        worker.evaluate(SERVICE, [current, first.as_json])
        worker.evaluate(CHANGE)
        assert endpoints() == [] and worker.evaluate("subscribed") == 0


def test_a_browser_that_cannot_take_them_is_told_what_it_needs(ada, server, new_tab):
    tab = new_tab(user_agent=IPHONE, viewport={"width": 360, "height": 740})
    tab.start_as(ada)
    tab.go("/settings/reminders")
    for lack, said in [
        ("Notification.requestPermission = async () => 'denied'", "blocked"),
        ("delete window.PushManager", "Add to Home Screen"),
        ("Object.defineProperty(window, 'isSecureContext', { value: false })", "HTTPS"),
    ]:
        tab.evaluate(f"() => {{ {lack} }}")
        tab.press(ASK)
        expect(tab.locator("#push-help")).to_contain_text(said)
    assert ada.every("/channels") == tab.too_wide() == []


def test_the_field_stays_still_while_its_words_are_judged(ada, server, new_tab):
    ada.todo("Call", due="2037-03-02T15:00")
    tab = new_tab(viewport={"width": 360, "height": 740})
    tab.start_as(ada)
    tab.titles().click()
    tab.locator("#editor summary", has_text="Remind me").click()
    field, said = tab.field("Remind me"), tab.locator("#edit-reminds")
    field.fill("1 hour before")
    expect(said).to_contain_text("today at 14:00")
    was = field.bounding_box()
    field.fill("1 hour bef")
    expect(said).to_contain_text("Say how long before")
    assert field.bounding_box() == was
