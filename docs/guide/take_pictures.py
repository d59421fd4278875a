"""Takes the guide's pictures, of a real server in Chromium: `make pictures`.

It needs what the browser tests install, and the fonts Inter and Noto Color Emoji.
`ARGS="cafe lab"` takes only those scenes.
"""

import logging
import re
import shutil
import sys
from contextlib import closing, contextmanager
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from zoneinfo import ZoneInfo

from dateutil.relativedelta import TU, relativedelta
from playwright.sync_api import Browser, sync_playwright

from recurring import clock
from tests.support.browser import ADOPT, FLAGS, WHOLE_BROWSERS, Tab, open_tab
from tests.support.clients import Account
from tests.support.lab import Lab
from tests.support.links import Link
from tests.support.processes import Processes
from tests.support.sharing import Home
from tests.support.site import Site

FOLDER = Path(__file__).with_name("pictures")
ZONE = "America/New_York"
# Always a month's second Tuesday, so that the same chores are due in every run.
TODAY = clock.now().date() + relativedelta(day=1, weekday=TU(2))
FONT = 'body { font-family: Inter, "Noto Color Emoji" !important }'
PHONE = {"width": 390, "height": 580, "has_touch": True}

FAMILY_LINES = """
🍽️ Dishes every day at 6pm #Home @Mia then @Leo 2 points
🛏️ Make your bed every day #Home @Mia and @Leo 1 point
🐈 Feed the cat every day at 7am #Home @Leo 1 point
🎹 Piano 3 times a week #Home @Mia 2 points
🎒 Pack the school bag weekdays at 7:30pm #Home @Mia and @Leo
🍝 Cook dinner every day at 5:30pm #Home @Ada then @Sam
🗑️ Take out the trash every tuesday at 8pm #Home @Sam
🐕 Walk the dog every day at 7am #Home @Sam
🪴 Water the plants 4 days after done #Home @Ada
🧽 Mop the kitchen about every 10 days #Home
🧺 Laundry every saturday #Home
Pay the rent every 1st
Gym 3 times a week
"""
OPENING_CHECKS = [
    "Fridge: ___ °C (2 to 7)",
    "Freezer: ___ °C (max -18)",
    "Flush the coffee machine",
]
JOBS = {
    "nas": ["Nightly backup", "Snapshots", "Offsite copy"],
    "Pi": ["Renew certificates", "Update blocklists"],
    "vps": ["Database dump"],
}


class Scene:
    """A site of its own, which belongs to Ada."""

    def __init__(self, browser: Browser, site: Site, processes: Processes):
        self.browser, self.site, self.processes = browser, site, processes
        self.tabs = []
        self.go_to(15, 22)
        self.ada = self.account("Ada")

    def account(self, name: str) -> Account:
        account = self.site.account(name.lower(), ZONE)
        account.patch("/me", name=name, date_format="mdy_slashes", week_starts="sunday", clock=12)
        return account

    def go_to(self, days_ago: int, hour: int, minute: int = 0) -> None:
        day = TODAY - timedelta(days_ago)
        self.site.tick(datetime(day.year, day.month, day.day, hour, minute, tzinfo=ZoneInfo(ZONE)))

    def open(self, path: str, account=None, width=1000, height=640, **options) -> Tab:
        size = {"width": width, "height": height}
        options |= {"viewport": size, "device_scale_factor": 1.25, "timezone_id": ZONE}
        tab = open_tab(self.browser, self.processes.url, **options)
        self.tabs.append(tab)
        tab.clock.set_system_time(clock.now())
        tab.start_as(account or self.ada)
        tab.go(path)
        return tab


@contextmanager
def new_scene(browser: Browser):
    with TemporaryDirectory() as folder, closing(Site(Path(folder))) as site:
        site.migrate()
        with closing(Processes(site)) as processes:
            scene = Scene(browser, site, processes)
            yield scene
            for tab in scene.tabs:
                tab.context.close()


def take(tab: Tab, name: str) -> None:
    tab.evaluate(ADOPT, FONT)
    path = FOLDER / f"{name}.webp"
    tab.screenshot(path=path, type="webp", quality=85, animations="disabled")
    print(f"{path.name}: {path.stat().st_size // 1000} KB")


def live_as_a_family(scene: Scene, sam: Account) -> tuple[Home, Home]:
    """Two weeks of chores, up to this afternoon. Returns the lists Home and Shopping."""
    ada = scene.ada
    home = Home(ada, sam, names=["Mia", "Leo"])
    shopping = Home(ada, sam, name="Shopping")
    ada.patch(home.url, points_name="⭐")
    home.change("Mia", emoji="🦄")
    home.change("Leo", emoji="🦊")
    ada.post("/quick-add", text=FAMILY_LINES.strip())
    for days_ago in range(14, -1, -1):
        scene.go_to(days_ago, 21 if days_ago else 16, 20)
        for parent in (sam, ada):
            others = home.members["Ada" if parent is sam else "Sam"]
            for todo in parent.todos():
                is_put_off = days_ago % 5 != 4 and re.search("Mop|Gym|Piano", todo["title"])
                if not is_put_off and todo["assignee_id"] != others:
                    parent.patch(f"/todos/{todo['id']}", state="done")
    home.todo("✍️ Sign the school form", who="Ada", due=str(TODAY), flagged=True)
    ada.post("/quick-add", text="Dentist thursday 3:30pm #Home @Leo")
    ada.post("/quick-add", text="Car inspection friday 9am")
    for title in ("Milk", "Eggs", "Bread", "Apples", "Coffee"):
        shopping.todo(title)
    return home, shopping


def family(scene: Scene) -> None:
    sam = scene.account("Sam")
    home, shopping = live_as_a_family(scene, sam)
    server = scene.processes.serve()

    tab = scene.open("/", height=680)
    tab.field("Add a to-do").fill("Bins every other friday at 7pm #Home @Mia then @Leo")
    tab.get_by_text("Add as plain text instead").wait_for()
    take(tab, "today")

    take(scene.open("/upcoming?week=now", width=1200, height=560), "week")
    take(scene.open(Link(home).path, width=1100, height=540), "wall")

    first, last = TODAY + timedelta(4), TODAY + timedelta(11)
    sat_for = [each for each in scene.ada.every("/tasks") if each["title"][0] in "🐈🐕"]
    sitter = {"name": "Jo", "task_ids": [each["id"] for each in sat_for]}
    days = {"away_from": str(first), "away_until": str(last)}
    scene.ada.post("/me/vacations", sitter=sitter, **days)
    sam.post("/me/vacations", **days)
    tab = scene.open("/", height=680)
    tab.follow("Vacations")
    take(tab, "vacation")

    tab = scene.open(shopping.url, **PHONE)
    tab.context.set_offline(True)
    server.kill()
    for title in ("Milk", "Bread"):
        tab.get_by_role("button", name=f"Mark done: {title}").tap()
    tab.field("Add a to-do").fill("Butter")
    tab.keyboard.press("Enter")
    tab.get_by_text("waiting to be added").locator("visible=true").wait_for()
    take(tab, "offline")


def cafe(scene: Scene) -> None:
    jo, sam = scene.account("Jo"), scene.account("Sam")
    shop = Home(scene.ada, jo, sam, name="Café")
    shop.set_access("Jo", "tick")
    shop.set_access("Sam", "tick")
    checks = shop.task(
        "Open up", "every tue to sun at 7am", checklist=OPENING_CHECKS, needs_every_item=True
    )
    for days_ago in range(14, -1, -1):
        scene.go_to(days_ago, 7, 5 + days_ago % 7)
        cook = sam if days_ago % 2 else jo
        for todo in cook.every(f"/todos?list_id={shop.id}"):
            path = f"/todos/{todo['id']}"
            cook.post(f"{path}/tick", id=2, value=-19 - days_ago % 3)
            if days_ago in (9, 0):
                cook.post(f"{path}/tick", id=1, value=9, note="Shut the door, moved the milk")
            else:
                cook.post(f"{path}/tick", id=1, value=3 + days_ago * 3 % 5 / 2)
            if days_ago:
                cook.post(f"{path}/tick", id=3)
                cook.patch(path, state="done")
    scene.processes.serve()

    tab = scene.open(shop.url, jo, **PHONE)
    tab.locator(".inside summary").tap()
    tab.get_by_text("Flush the coffee machine").wait_for()
    take(tab, "checklist")
    take(scene.open(f"{checks}/record", height=735), "record")


def lab(scene: Scene) -> None:
    jobs = Lab(scene.ada, receiver=None)
    machines = {"nas": jobs.nas, "Pi": jobs.pi, "vps": jobs.machine("vps")}
    titles = [(title, machines[name]) for name, each in JOBS.items() for title in each]
    monitors = {
        hour: jobs.monitor(title, machine, f"0 {hour} * * *")
        for hour, (title, machine) in enumerate(titles, 1)
    }
    failures = {(0, 3), (1, 3), (8, 5)}
    for days_ago in range(14, -1, -1):
        for hour, monitor in monitors.items():
            scene.go_to(days_ago, hour)
            jobs.ping(monitor, "/start")
            ended = clock.now() + timedelta(seconds=400 // hour)
            jobs.ping(monitor, "/1" if (days_ago, hour) in failures else "", at=ended)
    scene.go_to(0, 9)
    scene.processes.serve()
    take(scene.open("/status", width=1100, height=760), "status")


def main() -> None:
    logging.disable(logging.INFO)
    scenes = {each.__name__: each for each in (family, cafe, lab)}
    found = map(shutil.which, ("chromium-headless-shell", *WHOLE_BROWSERS))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=next(filter(None, found)), args=FLAGS)
        for name in sys.argv[1:] or scenes:
            with new_scene(browser) as scene:
                scenes[name](scene)


if __name__ == "__main__":
    main()
