"""Chromium, with the CDN answered from the npm package and nothing else let out."""

import base64
import json
from contextlib import suppress
from pathlib import Path

from playwright.sync_api import Error

from recurring.config import HTMX_CDN
from tests.support.servers import wait_until
from tests.support.site import PASSWORD

MODULES = Path(__file__).parents[1] / "browser/node_modules"
WHOLE_BROWSERS = ("chromium", "chromium-browser", "google-chrome")
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--no-proxy-server",
    # A passkey needs a name for the test's server, and not an address.
    "--host-resolver-rules=MAP localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
CDN_HEADERS = [
    ("Access-Control-Allow-Origin", "*"),
    ("Cache-Control", "max-age=3600"),
    ("Content-Type", "text/javascript"),
]
# Marks a page once its scripts have started, and until it has been told to leave.
MARK_WHEN_READY = """(hasHtmx) => {
    const mark = (isReady) => document.documentElement.toggleAttribute("data-ready", isReady);
    const start = async () => {
        // An action is sent another way until the page has read its queue.
        if (document.getElementById("queue")) await outbox.all().catch(() => {});
        mark(true);
    };
    addEventListener("load", () => {
        if (hasHtmx && document.body?.dataset.htmx)
            document.addEventListener("htmx:after:process", start, { once: true });
        else start();
    });
    document.addEventListener("htmx:after:request", ({ detail }) => {
        if (detail.ctx.response.headers.has("HX-Redirect")) mark(false);
    });
}"""
READY = "html[data-ready]"
# A sheet that Escape has closed gives the focus back, and is emptied, only with the next frame.
BUSY = ".htmx-request, [data-sending], #sheet:not([open]) form"
# Every rule is run. Describing the elements that passed would take longer than checking them.
VIOLATIONS = """async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"] });
    return violations.map((each) => [each.id, each.nodes.map((node) => node.html)]);
}"""
# Monospace is about as wide on every machine, and is named twice or the browser would shrink it.
# The spacing is what WCAG lets a reader ask for.
WIDE_FONT = "* { font-family: monospace, monospace !important; letter-spacing: 0.12em !important }"
# As wide as a phone's own font. Only some browsers can hyphenate, so none may rely on it.
PHONE_FONT = """* { font-family: monospace, monospace !important;
    letter-spacing: -0.07em !important; hyphens: manual !important }"""
CUT_OFF = Path(__file__).with_name("cut_off.js").read_text()
# Adopted, because the content security policy refuses a <style>.
ADOPT = """(css) => {
    document.adoptedStyleSheets = [new CSSStyleSheet()];
    document.adoptedStyleSheets[0].replaceSync(css);
}"""
BOXES = "html, dialog, nav, nav a, .card, .editor, .notice, .row, button, .button, label"
SPILLING = """(boxes) => [...document.querySelectorAll(boxes)]
    .filter((box) => box.checkVisibility() && box.clientWidth > 1)
    .filter((box) => box.scrollWidth > box.clientWidth)
    .map((box) => box.cloneNode().outerHTML + box.innerText.slice(0, 40))"""


def open_tab(browser, url, cdn="up", **options):
    """`cdn` is "up", or "down" for one that never answers."""
    options = {"timezone_id": "UTC", "viewport": {"width": 1000, "height": 800}} | options
    # The worker hides requests from `route`, and its copies would double each test's work.
    options.setdefault("service_workers", "block")
    context = browser.new_context(base_url=url, **options)
    context.set_default_timeout(20_000)
    has_scripts = options.get("java_script_enabled", True)
    return Tab(context.new_page(), cdn == "up" and has_scripts, has_scripts)


def _stand_in_for_the_cdn(page, is_up):
    """Playwright's `route` would turn the browser's cache off, and pause every other request."""
    devtools = page.context.new_cdp_session(page)

    def answer(paused):
        script = (MODULES / "htmx.org/dist/htmx.min.js").read_bytes()
        response = {
            "requestId": paused["requestId"],
            "responseCode": 200,
            "responseHeaders": [{"name": name, "value": value} for name, value in CDN_HEADERS],
            "body": base64.b64encode(script).decode(),
        }
        # The page that asked may have been left by now.
        with suppress(Error):
            devtools.send("Fetch.fulfillRequest", response)

    if is_up:
        devtools.on("Fetch.requestPaused", answer)
    devtools.send("Fetch.enable", {"patterns": [{"urlPattern": HTMX_CDN}]})


class Tab:
    """A Playwright page that knows how this site is used.

    Its locators find nothing until the page's scripts have started, so an action or an `expect`
    waits for that, however the page was reached. Those of `page` do not wait.
    """

    def __init__(self, page, has_htmx, has_scripts=True):
        self.page, self.has_htmx, self.has_scripts = page, has_htmx, has_scripts
        self.errors = []
        self._root = page
        if has_scripts:
            page.add_init_script(f"({MARK_WHEN_READY})({json.dumps(has_htmx)})")
            self._root = page.locator(READY)
        _stand_in_for_the_cdn(page, is_up=has_htmx)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._note_policy_violation)

    def __getattr__(self, name):
        finds_elements = name == "locator" or name.startswith("get_by_")
        return getattr(self._root if finds_elements else self.page, name)

    def settle(self):
        """Waits until the page is ready, and has the answers to all that it has sent."""
        self.page.wait_for_load_state()
        if self.has_scripts:
            is_settled = f"{READY}:not(:has({BUSY}))"
            self.page.wait_for_function("(it) => !!document.querySelector(it)", arg=is_settled)

    def until(self, condition):
        """Playwright calls our handlers only during a call to the browser."""

        def holds():
            try:
                return self.page.evaluate("true") and condition()
            except Error as error:
                # A page can renew itself just as it is asked.
                if "context was destroyed" not in error.message:
                    raise
                return False

        return wait_until(holds)

    def route(self, pattern, handler, **options):
        """Returns once the open page's requests are intercepted, which can take a moment."""
        self.page.route(pattern, handler, **options)
        self.page.route("**/intercepted", lambda route: route.fulfill(status=204))
        wait_until(lambda: self.page.evaluate("fetch('/intercepted').then((answer) => answer.ok)"))

    def go(self, path):
        self.page.goto(path)
        # On a slow machine the service worker answers first, with a page that then makes way.
        if self.has_scripts:
            self.page.wait_for_function("() => !document.querySelector('[data-stands-in]')")
        self.settle()

    def press(self, name, role="button"):
        self.get_by_role(role, name=name, exact=True).click()
        self.settle()

    def follow(self, name):
        self.get_by_role("link", name=name).first.click()
        self.settle()

    def come_back(self):
        """As when its window is brought to the front."""
        self.page.evaluate("dispatchEvent(new Event('focus'))")

    def field(self, label):
        return self.get_by_label(label, exact=True).locator("visible=true")

    def titles(self, within="main"):
        return self.locator(f"{within} .todo.open .title").locator("visible=true")

    def start_as(self, account):
        """Opens Today, signed in already. That takes a page less than `sign_in`."""
        zone = self.page.evaluate("Intl.DateTimeFormat().resolvedOptions().timeZone")
        cookie = account.site.visitor(account, zone).client.get_cookie("recurring")
        given = {"name": cookie.key, "value": cookie.value, "domain": "127.0.0.1", "path": "/"}
        self.context.add_cookies([given | {"httpOnly": cookie.http_only, "sameSite": "Lax"}])
        self.go("/")

    def sign_in(self, account):
        self.go("/login")
        self.field("Email").fill(account.email)
        self.field("Password").fill(PASSWORD)
        self.press("Sign in")

    def accessibility_faults(self):
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate((MODULES / "axe-core/axe.min.js").read_text())
        return self.page.evaluate(VIOLATIONS)

    def too_wide(self, css=""):
        """The boxes that their content sticks out of, the page included, with `css` added."""
        self.page.evaluate(ADOPT, css)
        found = self.page.evaluate(SPILLING, BOXES)
        self.page.evaluate(ADOPT, "")
        return found

    def cut_off(self):
        """What is clipped, broken inside a word or too wide, with every fold and menu opened."""
        self.page.evaluate(ADOPT, PHONE_FONT)
        return self.page.evaluate(CUT_OFF) + self.page.evaluate(SPILLING, BOXES)

    def _note_policy_violation(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)
