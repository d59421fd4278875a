"""What the pages say of lapsing, and the offer that follows ticking a fold."""

import pytest

from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite

LAPSES = "it stays until the next is due"


def tick_a_fold(site, ada, title="Bed"):
    """Returns the task, a visitor, and the page that answers the tick."""
    task = ada.task(title, "every day", if_open="add")
    for day in (3, 4):
        site.tick(f"2026-03-0{day}T12:00Z")
    visitor = site.visitor(ada)
    return task, visitor, visitor.post(f"/todos/{ada.todos()[-1]['id']}/act", do="done")


@pytest.mark.parametrize(
    ("button", "if_open"), [("Mark 2 older ones as missed", "add"), ("Always do that", "auto")]
)
def test_ticking_a_fold_offers_to_let_the_older_ones_go(site, ada, button, if_open):
    task, visitor, ticked = tick_a_fold(site, ada)
    answer = visitor.form(ticked, button=button).send(button)
    assert (len(ada.todos("missed")), ada.todos(), ada.get(task)["if_open"]) == (2, [], if_open)
    visitor.undo(answer)
    assert (len(ada.todos()), len(ada.todos("done")), ada.get(task)["if_open"]) == (2, 1, "add")


@on_sqlite
def test_lapsing_is_not_offered_where_nothing_would_lapse(site, ada):
    _, visitor, ticked = tick_a_fold(site, ada, "Notes $date")
    assert "Mark 2 older ones as missed" in text_of(ticked)
    assert "Always let" not in text_of(ticked)
    assert "as missed" not in text_of(visitor.post(f"{ada.todo()}/act", do="done"))


@on_sqlite
@pytest.mark.parametrize("do", ["done", "close"])
def test_a_lapsed_to_do_is_ticked_from_the_missed_page(site, ada, do):
    task = ada.task("Bed", "every day", if_open="auto")
    todo = ada.only_todo()
    site.tick("2026-03-03T12:00Z")
    visitor = site.visitor(ada)
    assert 'aria-label="Mark done: Bed"' in visitor.get("/done?state=missed").text
    assert "Yesterday Missed" in visitor.read(task)
    visitor.post(f"{todo}/act", do=do)
    assert ada.get(todo)["state"] == "done"
    assert "Missed" not in visitor.read(task)


@on_sqlite
def test_the_previews_say_what_will_lapse(site, ada):
    lapsing = {
        "Bed every day": True,
        "Pills $time every day at 8am and 8pm": True,
        "Notes for $date every day": False,
        "Pay every monday": False,
        "Rent every 1st and 2nd": False,
    }
    assert {line: ada.post("/preview", text=line)["lapses"] for line in lapsing} == lapsing
    visitor = site.visitor(ada)
    assert LAPSES in text_of(visitor.post("/add/preview", text="Bed every day"))
    pasted = visitor.post("/add/preview", text="Bed every day\nPay every monday")
    assert text_of(pasted).count(LAPSES) == 1
    assert LAPSES in text_of(visitor.post(f"{ada.todo()}/repeat/preview", repeat="every day"))

    def form_says_so(**fields):
        fields = {"title": "Bed", "schedule": "every day"} | fields
        return LAPSES in text_of(visitor.post("/tasks/preview", **fields))

    assert form_says_so()
    for choice in ({"title": "$date"}, {"flagged": "on"}, {"missed": "all"}, {"if_open": "add"}):
        assert not form_says_so(**choice)
