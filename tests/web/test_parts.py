"""What htmx is sent: only what changed, and enough to make the page what a reload would show."""

import random
import re

from recurring.web.htmx.parts import Part, _swaps
from tests.support.fixtures import on_sqlite


def showing(page):
    stamps = re.findall(r'data-part="([^"]+)"', page.text)
    return {"HX-Request": "true", "Recurring-Parts": " ".join(stamps)}


def test_a_poll_with_nothing_new_is_empty(site, ada, visitor):
    task = ada.task("Gym", "every day at 7pm", notes="Shoes")
    ada.post(f"{task}/run"), ada.post("/lists", name="Home")
    for path in ("/", "/upcoming", "/tasks", task, "/lists/1", "/settings"):
        headers = showing(visitor.get(path))
        site.at("2026-03-02T12:00:30Z")
        assert visitor.get(path, headers=headers).status_code == 204, path


def test_a_tick_among_fifty_is_under_4_kb_with_its_counts_and_message(ada, visitor):
    home = ada.post("/lists", name="Home")["id"]
    todos = [ada.todo(f"Item {n}.", list_id=home, due="2026-03-02") for n in range(50)]
    answer = visitor.post(f"{todos[20]}/act", showing(visitor.get("/")), do="done")
    assert len(answer.data) < 4000 and "Item 21." not in answer.text
    assert answer.text.count('">49</small>') == 2 and "Done: “Item 20.”" in answer.text


def test_a_change_that_leads_elsewhere_loads_that_page(visitor):
    form = {"title": "Gym", "schedule": "daily", "back": "/tasks/new"}
    answer = visitor.post("/tasks/new", {"HX-Request": "true"}, **form)
    assert (answer.status_code, answer.headers["HX-Redirect"]) == (204, "/tasks")


@on_sqlite
def test_a_refresh_leaves_a_message_for_the_page_that_is_owed_it(ada, visitor):
    visitor.client.post("/add", data={"text": "Milk", "csrf_token": visitor.csrf_token()})
    refresh = {"HX-Request": "true", "HX-Source": "div#refresh"}
    assert "Added" not in visitor.get("/", headers=refresh).text
    assert "Added “Milk”" in visitor.read("/")


def test_the_swaps_turn_any_list_into_any_other():
    chance = random.Random(1)
    for _ in range(500):
        old, new = (chance.sample("abcdefgh", chance.randrange(9)) for _ in range(2))
        digests = {key: chance.choice("01") for key in new}
        parts = [Part(key, key, digests[key], f"<li {key}{digests[key]}>", "rows") for key in new]
        page = [[key, "0"] for key in old]
        before = {row[0]: row for row in page}
        for swap in _swaps(parts, dict(page)):
            rows = [list(each) for each in re.findall(r" (\w)(\d)>", swap)]
            if gone := re.search(r"\^='(\w)'", swap):
                page = [row for row in page if row is not before[gone[1]]]
            elif "outerMorph" in swap:
                before[rows[0][0]][1] = rows[0][1]
            else:
                anchor = re.search(r"afterend:#(\w)", swap)
                at = [id(row) for row in page].index(id(before[anchor[1]])) + 1 if anchor else 0
                page[at:at] = rows
        assert page == [[key, digests[key]] for key in new]
