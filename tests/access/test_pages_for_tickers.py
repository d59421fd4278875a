"""Pages offer a member with `tick` only what they may do. It starts on Monday 2 March 2026."""

import html
import re
from urllib.parse import urljoin, urlsplit

import pytest

from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.tabs import OpenPage
from tests.web.test_every_form import Savepoint, valid_values

pytestmark = on_sqlite

# Nothing of a list can be changed from these, and some end the login.
ELSEWHERE = re.compile(r"/(settings|logout|api|static|admin|import|export|manifest)")
# What two addresses can differ in and still be one kind of page.
ALIKE = re.compile(
    r"(?<=/at/)\d+|(?<=/packs/)[\w-]+|\?(in=|folded).*|(?<==)(\d{4}[\d-]*|now)|(?<=/tasks/)\d+(?=\?)"
)


@pytest.fixture
def busy(site, ada, bob, shop):
    """Three days in the shop, with a to-do in each state that a page draws differently."""
    fridges = [f"Fridge {number}: ___ °C (2 to 7)" for number in range(1, 5)]
    steps = {
        "checklist": ["Lights", "Till", "Door", *fridges],
        "notes": "Keys are in the *drawer*.",
    }
    shop.task("Open up", turns="bob", if_open="add", missed="all", points=1, **steps)
    shop.task("Wipe", if_open="auto")
    shop.task("Descale", "3 days after done")
    shop.task("Windows", "about every 10 days")
    shop.task("Tax", "every year on march 20")
    ada.post(f"{shop.task('Paused')}/pause")
    ada.delete(shop.task("Deleted"))
    bob.patch(shop.todo("Mine, long ago"), state="done")
    site.run("2026-03-05T12:00Z")
    bob.patch(shop.todo("Mine, today", flagged=True, **steps), state="done")
    for state in ("done", "skipped", "missed"):
        ada.patch(shop.todo(f"Hers, {state}", **steps), state=state)
    late = shop.todo("Late", due="2026-03-01", flagged=True, tags=["x"], **steps)
    site.visitor(ada).post(f"{late}/items", tick=1)
    site.visitor(bob).post(f"{late}/items", tick=2)
    ada.post(f"{late}/tick", id=4, value=9)
    ada.post(f"{late}/tick", id=5, value=9, note="Shut it")
    bob.post(f"{late}/tick", id=6, value=9)
    bob.todo("Private", due="2026-03-01")
    ada.post(f"{shop.url}/members/{shop.members['bob']}/payouts", points=1)


def crawl(visitor):
    """Yields one page of each shape that links lead to, and every to-do's and task's own."""
    seen = set()
    waiting = ["/", "/offline/days", "/search?q=e", "/share"]
    while waiting:
        path = waiting.pop(0)
        shape = ALIKE.sub("", path)
        if shape in seen or ELSEWHERE.match(path):
            continue
        seen.add(shape)
        answer = visitor.get(path)
        assert answer.status_code == 200, path
        if answer.mimetype != "text/html":
            continue
        yield visitor.opened(path) if "?" not in path and 'id="inside-' in answer.text else answer
        for link in re.findall(r'<a [^>]*href="([/?][^"#]*)', answer.text):
            url = urlsplit(urljoin(path, html.unescape(link)))
            if not re.search("[?&](day|month|week)=.*&", f"?{url.query}"):
                waiting.append(f"{url.path}?{url.query}".rstrip("?"))


def presses(form, page):
    """Yields each button with each value of the form's list menu, or each kind of selection."""
    if form.action == "/todos/act":
        yield from presses_of_the_bar(form, page)
        return
    menu = re.search(r'<select[^>]* name="list_id".*?</select>', page.text, re.S)
    has_menu = menu and any(each.tag == "select" for each in form.fields)
    list_ids = re.findall(r'value="(\d+)"', menu[0]) if has_menu else []
    # One member stands for all in "Say who did it", and a preview saves nothing.
    by_name = {each.get("name"): each for each in form.buttons}
    for button in form.buttons:
        name = button.get("name", "")
        if name != "preview" and (not name.startswith("done_by") or button is by_name[name]):
            yield button, {}
    for list_id in list_ids if "list_id" in form.values else ():
        yield form.buttons[0], {"list_id": list_id}


def readings_for(form):
    """Types into every box for a value or a note that is drawn as one to type in."""
    names = (each.get("name", "") for each in form.fields if not each.has("readonly"))
    return {name: "8" for name in names if re.fullmatch(r"(value|note)\.\d+", name)}


def presses_of_the_bar(form, page):
    """Leaves out the buttons that rows.css hides for the selected row."""
    for box in form.fields:
        if box.get("name") != "pick":
            continue
        only = box.parent.get("data-only")
        for button in form.buttons:
            classes = " ".join(each.get("class", "") for each in (button, button.parent))
            is_hidden = (only and "needs-write" in classes) or (
                only == "done" and button.get("value") == "reopen"
            )
            if only and not is_hidden:
                yield button, {"pick": box.get("value")}


@pytest.mark.long
@pytest.mark.thorough
def test_no_link_or_button_that_is_drawn_is_refused(site, bob, shop, busy, receiver):
    visitor = site.visitor(bob)
    pages = list(crawl(visitor))
    savepoint = Savepoint(site, visitor)
    sent = set()
    for page in pages:
        for form in visitor.forms(page):
            if form.method == "GET" or ELSEWHERE.match(form.action):
                continue
            typed = valid_values(form, receiver) | readings_for(form)
            for button, chosen in list(presses(form, page)):
                what = (form.action, button.get("name"), button.get("value"), *chosen.values())
                what += (form.values.get("list_id"), form.values.get("list"))
                what = tuple(re.sub(r"(?<=/at/)\d+|(?<=@)\d+", "", each or "") for each in what)
                if what in sent:
                    continue
                sent.add(what)
                form.buttons.sort(key=lambda each: each is not button)
                answer = form.send(follow=False, **typed | chosen)
                assert answer.status_code in (200, 302, 303, 422), (page.request.url, what)
                savepoint.restore()

    paths = {each.request.path for each in pages}
    of_list = {shop.url + each for each in ("", "/board", "/people", "/activity", "/members/1")}
    assert paths >= {"/upcoming", "/done", "/tasks/1", "/tasks/deleted", "/tasks/new"} | of_list
    pressed = {name for _action, name, *_rest in sent} | {value for _, _, value, *_ in sent}
    assert pressed >= {
        "done",
        "reopen",
        "close",
        "tick",
        "untick",
        "done_by",
        "done_by_id",
        "older",
    }


def test_a_tick_can_be_taken_back_until_its_day_ends(site, ada, bob, shop):
    mine, hers = shop.todo("Mine"), shop.todo("Hers")
    bob.patch(mine, state="done"), ada.patch(hers, state="done")
    his = site.visitor(bob)
    assert re.findall('aria-label="Reopen: (\\w+)', his.get("/done").text) == ["Mine"]
    assert "Reopen" in his.read(mine) and "Reopen" not in his.read(hers)
    assert site.visitor(ada).get("/done").text.count("Reopen: ") == 2
    site.at("2026-03-02T23:55Z")
    the_list = OpenPage(his.client, shop.url)
    the_list.poll()
    site.at("2026-03-03T00:00Z")
    assert the_list.poll().status_code == 200
    assert "Reopen: " not in his.get("/done").text and "Reopen" not in his.read(mine)


def test_an_open_page_follows_a_change_of_access(site, bob, shop):
    shop.todo(due="2026-03-02")
    his = site.visitor(bob)
    today = OpenPage(his.client, "/")
    assert 'data-only="done"' in his.get("/").text
    shop.set_access("bob", "write")
    redrawn = today.poll().text
    assert "Milk" in redrawn and "data-only" not in redrawn


def test_moving_the_overdue_moves_his_own(site, bob, shop):
    shop.todo("Shop's", due="2026-03-01"), bob.todo("Own", due="2026-03-01")
    his = site.visitor(bob)
    his.form("/", button="Move what you can to today").send()
    assert {n["title"]: n["due"] for n in bob.todos()} == {
        "Shop's": "2026-03-01",
        "Own": "2026-03-02",
    }
    assert "/todos/overdue" not in his.get("/").text


def test_quick_add_leads_him_only_to_his_own_lists(site, bob, shop):
    bob.post("/lists", name="Own")
    his = site.visitor(bob)
    assert [each["name"] for each in his.get("/add/completions").json["lists"]] == ["Own"]
    script = {"HX-Request": "true"}
    assert "Shop" not in his.post("/add/preview", script, text="Milk tomorrow @Mia").text
    preview = text_of(his.post("/add/preview", script, text="Milk #Shop"))
    assert "You can only check things off in “Shop”" in preview


def test_he_can_reorder_his_own_beside_the_shops(site, bob, shop):
    shop.todo("A", due="2026-03-02"), shop.todo("B", due="2026-03-02"), bob.todo("Own")
    site.sql("UPDATE todos SET position = 1.00001 WHERE title = 'B'")
    his = site.visitor(bob)
    assert his.post("/todos/3/after/1").status_code == 200
    assert his.titles() == ["A", "Own", "B"]
    assert his.post("/todos/2/before/1").status_code == 403


def test_an_import_offers_no_change_to_the_shop(site, ada, bob, shop):
    shop.set_access("bob", "write")
    bob.imports("title,notes\nMilk,Whole\n", name="a.csv")
    bob.patch(bob.only_todo(), list_id=shop.id)
    changed = {"content": "title,notes\nMilk,Oat\n", "name": "a.csv", "dry_run": True}
    assert len(bob.imports(**changed)["changes"]) == 1
    shop.set_access("bob", "tick")
    report = bob.imports(**changed)
    assert report["changes"] == [] and "only check things off" in str(report)


def test_the_owner_sets_access_on_the_members_page(site, ada, bob, shop):
    page = f"{shop.url}/members/{shop.members['bob']}"
    hers, his = site.visitor(ada), site.visitor(bob)
    assert "bob (you) Only checks things off" in his.read(f"{shop.url}/people")
    assert "can only check things off" in his.read(page) and "Save access" not in his.read(page)
    form = hers.form(page, button="Save access")
    assert form.values["access"] == "tick" and form.send(access="read").status_code == 422
    saved = form.send(access="write")
    assert "Only checks" not in his.read(f"{shop.url}/people")
    hers.undo(saved)
    assert "Only checks" in his.read(f"{shop.url}/people")
    for name in ("ada", "Mia"):
        assert "Save access" not in hers.read(f"{shop.url}/members/{shop.members[name]}")
