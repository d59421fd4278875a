import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.processes import Processes
from tests.support.servers import wait_until
from tests.support.site import PASSWORD


@pytest.fixture
def processes(site):
    """They load afresh, so the browser is served just as a user's is."""
    with closing(Processes(site)) as processes:
        yield processes


@pytest.mark.parametrize("cdn", ["up", "down"])
@pytest.mark.thorough
def test_from_the_printed_link_to_catching_up_after_downtime(site, processes, new_tab, cdn):
    server = processes.serve().wait_for("/setup/")
    tab = new_tab(cdn=cdn, timezone_id="Asia/Tokyo")
    tab.go(re.search(r"http://\S+/setup/\w+", server.output)[0])
    tab.field("Your name").fill("Ada")
    tab.field("Email").fill("ada@example.com")
    tab.field("Password").fill(PASSWORD)
    tab.press("Create account")

    tab.go("/tasks/new")
    tab.field("Title").fill("Stand-up notes for $date")
    for day in ("Tuesday", "Wednesday", "Thursday", "Friday"):
        tab.get_by_role("checkbox", name=day).check()
    tab.field("Time").first.fill("04:00")
    expect(tab.locator("#task-preview")).to_contain_text("Every weekday at 04:00")
    expect(tab.locator("#task-preview")).to_contain_text("Stand-up notes for 2037-03-03")
    expect(tab.locator("#task-preview time")).to_have_count(5)
    tab.press("Save")

    tab.press("New", role="link")
    tab.field("Title").fill("Tea")
    tab.press("Describe it in words")
    tab.field("Schedule").fill("2 21 2 3 *")
    tab.press("Save")

    site.at("2037-03-02T21:01+09:00")
    tab.clock.install()
    tab.go("/")
    expect(tab.titles()).to_have_count(0)
    tab.evaluate("window.notReloaded = true")
    site.at("2037-03-02T21:02+09:00")
    wait_until(site.stored_titles)
    tab.clock.run_for(15_100)
    expect(tab.titles()).to_have_text(["Tea"])
    assert tab.evaluate("window.notReloaded")

    server.stop()
    site.at("2037-03-03T09:30+09:00")
    processes.serve().wait_for("added=1")
    tab.go("/")
    expect(tab.titles()).to_have_text(["Tea", "Stand-up notes for 2037-03-03"])
