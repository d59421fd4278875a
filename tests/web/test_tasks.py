"""The Repeating page, and a task's own."""

import pytest

from tests.support.clients import text_of


def listed(visitor, query=""):
    return sorted(visitor.titles(f"/tasks?{query}"))


def test_search_and_filters(ada, visitor):
    home = ada.post("/lists", name="Home")["id"]
    ada.task("Rent $month", "every 1st", list_id=home), ada.automation("https://example.com")
    ada.post(f"{ada.task('Gym', notes='shoes')}/pause")
    assert listed(visitor) == ["Gym", "Rent April", "Sync"]
    assert listed(visitor, "q=SHOES") == listed(visitor, "state=paused") == ["Gym"]
    assert (
        listed(visitor, f"list={home}")
        == listed(visitor, "kind=todo&state=active")
        == ["Rent April"]
    )
    assert listed(visitor, "list=none&kind=automation") == ["Sync"]


def test_a_deleted_task_can_be_restored_weeks_later(site, ada, visitor):
    task = ada.task("Gym")
    ada.delete(task)
    site.at("2026-03-25T12:00Z")
    visitor.form("/tasks/deleted", button="Restore Gym").send()
    assert ada.get(task)["state"] == "active"
    assert "Nothing has been deleted" in visitor.read("/tasks/deleted")


def test_a_duplicate_keeps_the_phase_and_options(site, ada, visitor):
    task = ada.task("Bins", "every other tuesday at 7pm", checklist=["Glass"], days_early=1)
    site.at("2026-03-05T12:00Z")
    visitor.form(f"/tasks/new?copy={task.rpartition('/')[2]}", action="/tasks/new").send()
    original, copy = ada.every("/tasks")
    assert all(copy[name] == original[name] for name in ("next_run_at", "checklist", "days_early"))


@pytest.mark.parametrize("saved", [None, "2026-05-01"])
def test_the_vacation_form_says_what_will_be_dropped_and_what_will_come(ada, visitor, saved):
    ada.task("Dishes"), ada.task("Rent $month", "every 1st"), ada.task("Tax", "every 1 july")
    ada.patch("/me", away_until=saved)
    said = text_of(
        visitor.post("/settings/vacation/preview", away_from="2026-03-20", away_until="2026-04-05")
    )
    expected = "Skipped while you’re away Dishes Still comes Rent April Wed 1 Apr"
    if saved:
        overlap = "These days overlap another vacation (today to Fri 1 May). Saving makes them one."
        expected = f"{overlap} {expected} · Fri 1 May"
    assert said == expected
    assert ada.get("/me")["away_until"] == saved


def test_a_number_that_is_none_is_refused(ada, visitor):
    answer = visitor.form("/tasks/new", action="/tasks/new").send(title="Gym", days_early="1.5")
    assert answer.status_code == 422 and "days early" in text_of(answer)


def test_a_line_that_was_left_as_plain_text_says_so(visitor):
    said = text_of(visitor.post("/add", text="Gym every 3rd blursday"))
    assert "as plain text" in said and "does not repeat" in said
