import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import WIDE_FONT
from tests.support.household import live_a_month
from tests.support.links import Link
from tests.support.servers import wait_until
from tests.support.sharing import Home

DARK = pytest.param("dark", marks=pytest.mark.thorough)
DRAW = "(body) => { document.body.innerHTML = body }"


@pytest.mark.parametrize("theme", ["light", DARK])
def test_a_month_of_life_is_accessible_on_a_wide_screen(site, processes, new_tab, ada, theme):
    tasks = live_a_month(site, ada)
    ada.delete(tasks["Stretch"])
    processes.serve()
    tab = new_tab(color_scheme=theme, viewport={"width": 1280, "height": 800})
    tab.sign_in(ada)
    for path in ("/", "/upcoming?week=now", "/tasks/deleted", "/lists/1"):
        tab.go(path)
        assert tab.accessibility_faults() == tab.too_wide() == [], path
    expect(tab.get_by_role("navigation", name="Your lists")).to_contain_text("Shopping3")


@pytest.mark.parametrize("theme", ["light", DARK])
def test_pages_are_accessible_and_fit_a_phone(site, server, new_tab, receiver, theme):
    ada = site.account(admin=True)
    tab = new_tab(color_scheme=theme, viewport={"width": 360, "height": 740})

    def check_as_it_is(name):
        assert tab.accessibility_faults() == [], name
        assert tab.too_wide() == [], name
        assert tab.too_wide(WIDE_FONT) == [], name

    def check(*paths):
        for path in paths:
            tab.go(path)
            check_as_it_is(path)

    check("/login", "/nowhere")
    tab.sign_in(ada)
    check("/", "/tasks", "/upcoming", "/done", "/lists", "/search", "/import")
    task = ada.task("Unbroken" * 20, notes="Some notes")
    ada.post(f"{task}/run"), ada.post(f"{task}/skip")
    ada.post(f"{ada.task()}/pause")
    todo = ada.todo(due="2037-03-01T09:00")
    ada.todo(state="done")
    check("/", todo, "/tasks", "/tasks/new", task, f"{task}/edit", "/settings")

    home = ada.post("/lists", name="Home")["id"]
    notes = "# Plan\n[link](/x) `code`\n\n| a | b |\n|-|-|\n| 1 | 2 |\n\n    " + "long" * 50
    ada.todo(notes=notes, checklist=[{"text": "One"}], flagged=True, list_id=home, due="2037-03-09")
    ada.post(f"{task}/run")
    ada.patch("/me", away_until="2037-03-04")
    check("/upcoming", "/done", "/lists", f"/lists/{home}", "/search?q=u", f"{task}?day=2037-03-03")
    for path in ("/", f"/lists/{home}", "/tasks/new", "/tasks/new?automation"):
        tab.go(path)
        tab.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
        check_as_it_is(path)
    for kind in ("Monthly", "Yearly", "Every few days or hours", "Just once"):
        tab.field("How often").select_option(kind)
        check_as_it_is(kind)
    tab.press("Describe it in words")
    check_as_it_is("typed")
    tab.go("/")
    tab.keyboard.press("?")
    check_as_it_is("shortcuts")

    sync = ada.automation(f"{receiver.url}/fail/{'x' * 80}", stop_on_fail=True)
    ada.post(f"{sync}/run")
    wait_until(lambda: ada.get(sync)["state"] == "stopped")
    check(
        "/",
        "/status",
        sync,
        f"{sync}/edit",
        "/admin/",
        "/admin/queue",
        "/admin/runs",
        "/admin/stopped",
    )
    check("/admin/accounts", f"/admin/accounts/{ada.id}")


@pytest.mark.parametrize(
    ("theme", "width"), [("light", 360), pytest.param("dark", 1024, marks=pytest.mark.thorough)]
)
def test_a_shared_lists_pages_are_accessible_and_fit(site, server, new_tab, ada, theme, width):
    bob = site.account("bob", "America/New_York")
    home = Home(bob, ada, names=["Mia", "Unbroken" * 6])
    task = home.task(schedule="every day at 7pm", turns="Mia ada")
    todo = home.todo(who="Unbroken" * 6, checklist=[{"text": "One"}], due="2037-03-01T09:00")
    bob.post(f"{todo}/tick", text="One"), bob.patch(home.todo(who="Mia"), state="done")
    bob.patch("/me", away_until="2037-03-04")
    own = Home(ada, bob, name="Own")
    invitation = f"/join/{ada.post(f'{own.url}/invitations')['code']}"
    tab = new_tab(color_scheme=theme, viewport={"width": width, "height": 740})

    def check(*paths):
        for path in paths:
            tab.go(path)
            tab.evaluate(
                "document.querySelectorAll('.member details').forEach((n) => (n.open = 1))"
            )
            assert tab.accessibility_faults() == [], path
            assert tab.too_wide() == tab.too_wide(WIDE_FONT) == [], path

    check(invitation)
    tab.sign_in(ada)
    check(
        *(
            home.url + page
            for page in ("?open=inside-1", "/board", "/activity", "/people", "/place")
        )
    )
    child = f"{home.url}/members/{max(home.members.values())}"
    ada.post(f"{child}/payouts", points=1234.5, note="W" * 60)
    ada.patch(child, here="every other weekend")
    check(f"{child.replace('members', 'people')}/remove", "/vacations/plan?sitter=")
    check(child, f"{own.url}/people", "/?who=everyone", todo, task, f"{task}/edit")


def german_pages(visitor, app, *more):
    """Returns the body of each page in the URL map by its path, for the objects whose id is 1."""
    rules = [each.rule for each in app.url_map.iter_rules() if "GET" in each.methods]
    paths = [re.sub("<[^>]+>", "1", each) for each in rules if not each.startswith("/api/")]
    answers = {path: visitor.client.get(path) for path in (*paths, *more)}
    return {
        path: re.search("<body.*", answer.text, re.S)[0]
        for path, answer in answers.items()
        if answer.status_code == 200 and b'<html lang="de"' in answer.data
    }


def test_nothing_is_cut_off_in_german_on_a_phone(site, server, new_tab, bob):
    ada = site.account(admin=True)
    ada.patch("/me", language="de")
    home = Home(ada, bob, names=["Mia"])
    home.task("Müll", "every day at 8am", turns="Mia ada", checklist=["Kühlschrank: ___ °C"])
    home.todo("Obst", due="2037-03-01")
    monitor = ada.task("Backup", action={"type": "monitor", "grace": 60})
    ada.delete(ada.task("Staubsaugen"))
    more = (monitor, "/tasks/new?automation", "/upcoming?week=now", "/packs/cleaning")
    more += ("/settings/reminders/webhook", "/settings/reminders/gotify")
    pages = german_pages(site.visitor(ada), site.app, *more)
    assert {"/", "/lists/1/board", "/tasks/1/edit", "/todos/1", "/admin/runs", *more} < set(pages)

    tab = new_tab(locale="de", viewport={"width": 360, "height": 740}, has_touch=True)
    found = {}
    for path in (Link(home).path, "/login"):
        tab.go(path)
        found[path] = tab.cut_off()
    # The rest have the same styles, and are drawn in its place. Loading each would be far slower.
    for path, body in pages.items():
        tab.evaluate(DRAW, body)
        found[path] = tab.cut_off()
    assert {path: faults for path, faults in found.items() if faults} == {}
