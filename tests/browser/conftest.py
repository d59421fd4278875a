import fcntl
import shutil
import subprocess
from contextlib import closing

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import FLAGS, MODULES, WHOLE_BROWSERS, open_tab
from tests.support.forking import ForkServer
from tests.support.site import Site

expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def chromium():
    # The shell is the same engine at half the cost: it draws no toolbars for each new window.
    names = ("chromium-headless-shell", *WHOLE_BROWSERS)
    path = next(filter(None, map(shutil.which, names)), None)
    if not (path and shutil.which("npm")):
        pytest.skip("install Chromium and npm (Debian: chromium npm) to run this test")
    with (MODULES.parent / "package.json").open() as manifest:
        fcntl.flock(manifest, fcntl.LOCK_EX)
        command = ["npm", "install", "--no-save", "--no-audit", "--ignore-scripts"]
        subprocess.run(command, cwd=MODULES.parent, check=True, stdout=subprocess.DEVNULL)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture
def site(tmp_path, chromium, migrated_sqlite):
    """On SQLite only, and in the future: the browser drops cookies by the real clock."""
    with closing(Site(tmp_path, migrated_sqlite)) as site:
        site.at("2037-03-02T12:00Z")  # a Monday
        yield site


@pytest.fixture
def new_tab(chromium, processes):
    tabs = []

    def new(**options):
        tabs.append(open_tab(chromium, processes.url, **options))
        return tabs[-1]

    yield new
    for tab in tabs:
        tab.context.close()
    assert [error for tab in tabs for error in tab.errors] == []


@pytest.fixture(scope="session")
def fork_server():
    with closing(ForkServer("--warm")) as server:
        yield server


@pytest.fixture
def server(processes):
    return processes.serve()


@pytest.fixture
def tab(new_tab, server, ada):
    tab = new_tab()
    tab.start_as(ada)
    return tab


@pytest.fixture(
    params=[
        pytest.param({}, id="htmx"),
        pytest.param({"cdn": "down"}, id="no CDN", marks=pytest.mark.thorough),
        pytest.param({"java_script_enabled": False}, id="no scripts", marks=pytest.mark.thorough),
    ]
)
def any_tab(request, new_tab, server, ada):
    tab = new_tab(**request.param)
    tab.start_as(ada)
    return tab
