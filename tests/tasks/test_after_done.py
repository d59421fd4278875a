import pytest

from tests.support.site import instant


@pytest.fixture
def task(ada):
    return ada.task("Fern $date", "3 days after done", missed="skip", if_open="wait")


@pytest.mark.parametrize("closing", ["done", "skipped", "deleted"])
def test_the_next_counts_from_the_day_the_last_was_closed(site, ada, task, closing):
    todo = ada.only_todo()
    assert (ada.get(task)["state"], ada.next_run(task)) == ("active", None)
    site.at("2026-03-07T23:30Z")
    ada.delete(todo) if closing == "deleted" else ada.patch(todo, state=closing)
    assert ada.next_run(task) == instant("2026-03-10T00:00Z")


def test_it_is_never_lost_to_an_outage_or_an_absence(site, ada, task):
    ada.patch(ada.only_todo(), state="done")
    site.tick("2026-05-01T12:00Z")
    assert ada.titles() == ["Fern 2026-03-05"]


def test_it_can_be_marked_done_on_an_earlier_day(site, ada, task):
    todo = ada.only_todo()
    site.at("2026-03-06T12:00Z")
    assert "today or earlier" in ada.refusal("PATCH", todo, state="done", closed_on="2026-03-07")
    ada.patch(todo, state="done", closed_on="2026-03-04")
    assert ada.next_run(task) == instant("2026-03-07T00:00Z")


def test_done_so_early_that_it_lands_on_itself_it_moves_on(site, ada, task):
    ada.patch(ada.only_todo(), state="done")
    site.at("2026-03-05T12:00Z")
    ada.patch(ada.only_todo(), state="done", closed_on="2026-03-02")
    assert ada.next_run(task) == instant("2026-03-06T00:00Z")


@pytest.mark.parametrize("touched", [False, True])
def test_undo_takes_the_next_one_back_if_untouched(site, ada, task, touched):
    first = ada.only_todo()
    ada.patch(first, state="done")
    site.at("2026-03-05T12:00Z")
    second = ada.only_todo()
    if touched:
        ada.patch(second, notes="Use rainwater")
    ada.patch(first, state="open")
    assert ada.titles() == ["Fern 2026-03-02", "Fern 2026-03-05"][: 1 + touched]
    ada.patch(first, state="done", closed_on="2026-03-02")
    assert ada.titles() == ["Fern 2026-03-05"]


def test_a_pause_only_defers_it(site, ada, task):
    todo = ada.only_todo()
    ada.post(f"{task}/pause")
    ada.patch(todo, state="done")
    assert site.tick("2026-03-07T12:00Z") == 0
    ada.post(f"{task}/resume")
    assert ada.titles() == ["Fern 2026-03-07"]


def test_a_new_interval_counts_from_the_last_completion(site, ada, task):
    ada.patch(ada.only_todo(), state="done")
    site.at("2026-03-04T12:00Z")
    ada.patch(task, schedule="5 days after done")
    assert ada.next_run(task) == instant("2026-03-07T00:00Z")


def test_skipping_the_next_counts_on_from_it(ada, task):
    ada.patch(ada.only_todo(), state="done")
    ada.post(f"{task}/skip")
    assert ada.next_run(task) == instant("2026-03-08T00:00Z")


def test_hours_count_from_the_minute_and_keep_their_instant(site, ada):
    task = ada.task(schedule="every! 6 hours")
    todo = ada.only_todo()
    site.at("2026-03-02T13:17:40Z")
    ada.patch(todo, state="done")
    ada.patch("/me", zone="Asia/Tokyo")
    assert ada.next_run(task) == instant("2026-03-02T19:17Z")


def test_a_count_ends_it_and_undo_revives_it(site, ada):
    task = ada.task(schedule="every! day for 2 times")
    for day in (2, 3):
        site.at(f"2026-03-0{day}T13:00Z")
        todo = ada.only_todo()
        ada.patch(todo, state="done")
    assert ada.get(task)["state"] == "finished"
    ada.patch(todo, state="open")
    assert ada.get(task)["state"] == "active"


def test_a_pause_never_brings_it_forward(site, ada, task):
    ada.patch(ada.only_todo(), state="done")
    ada.post(f"{task}/skip")
    ada.post(f"{task}/pause")
    site.at("2026-03-06T12:00Z")
    ada.post(f"{task}/resume")
    assert (ada.titles(), ada.next_run(task)) == ([], instant("2026-03-08T00:00Z"))


def test_it_counts_from_the_one_closed_last(site, ada, task):
    first = ada.only_todo()
    ada.post(f"{task}/run")
    ada.delete(f"/todos/{ada.todos()[-1]['id']}")
    site.at("2026-03-08T12:00Z")
    ada.patch(first, state="done")
    assert ada.next_run(task) == instant("2026-03-11T00:00Z")


def test_a_new_start_overrides_the_last_completion(ada, task):
    ada.patch(ada.only_todo(), state="done")
    ada.patch(task, schedule="30 days after done starting march 10")
    assert ada.next_run(task) == instant("2026-03-10T00:00Z")
