import pytest


@pytest.mark.parametrize(
    ("given", "stored"),
    [
        ("2026-03-09", "2026-03-09"),
        ("2026-03-09T00:00", "2026-03-09T00:00"),
        ("2026-03-09 07:30:15", "2026-03-09T07:30"),
        ("2026-03-09T01:00+09:00", "2026-03-08T16:00"),
        (None, None),
    ],
)
def test_due_dates_are_local(ada, given, stored):
    assert ada.get(ada.todo(due=given))["due"] == stored


@pytest.mark.parametrize("due", ["soon", "2026-02-30", "0001-01-01T00:00+14:00"])
def test_a_bad_due_date_is_refused(ada, due):
    assert ada.refusal("POST", "/todos", title="a", due=due).startswith("due: ")


def test_ticking_and_unticking(ada):
    todo = ada.todo()
    assert ada.patch(todo, state="done")["closed_at"]
    assert (ada.titles(), ada.titles("done")) == ([], ["Buy milk"])
    assert ada.patch(todo, state="open")["closed_at"] is None


def test_a_deleted_todo_is_gone_until_it_is_restored(ada):
    todo = ada.todo()
    ada.delete(todo)
    assert (ada.titles("all"), ada.send("GET", todo).status_code) == ([], 404)
    ada.post(f"{todo}/restore")
    assert ada.titles() == ["Buy milk"]


def test_a_title_filled_past_the_limit_does_not_block_other_changes(site, ada):
    ada.task("$date " * 80)
    site.tick("2026-03-03T04:00Z")
    todo = ada.only_todo()
    assert ada.patch(todo, **ada.get(todo) | {"state": "done"})["state"] == "done"
