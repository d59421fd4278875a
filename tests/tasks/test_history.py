import pytest


def live(site, ada, day, state="done"):
    site.tick(f"2026-03-{day:02}T04:00Z")
    for todo in ada.todos():
        if state and todo["due"].startswith(f"2026-03-{day:02}"):
            ada.patch(f"/todos/{todo['id']}", state=state)


@pytest.fixture
def month(site, ada):
    task = ada.task(schedule="every day at 4am except sundays")
    for day, state in ((3, "done"), (4, None), (5, "done"), (6, "skipped"), (7, "done")):
        live(site, ada, day, state)
    ada.post(f"{task}/pause", until="2026-03-11")
    live(site, ada, 11)
    ada.patch("/me", away_from="2026-03-12", away_until="2026-03-13")
    live(site, ada, 14)
    ada.post(f"{task}/skip")
    live(site, ada, 18, None)
    return task


def test_only_a_missed_todo_breaks_a_streak(ada, month):
    history = ada.get(f"{month}/history")
    assert (history["streak"], history["best_streak"], history["completion"]) == (4, 4, 5 / 6)
    assert history["totals"] == {"done": 5, "missed": 1, "skipped": 2, "open": 1}
    assert history["days"]["2026-03-04"] == "missed"
    ada.patch(f"/todos/{ada.todos()[0]['id']}", state="done")
    assert ada.get(f"{month}/history")["streak"] == 6


@pytest.mark.parametrize("ticking", [True, False], ids=["clock up", "clock down"])
def test_days_that_a_task_waited_count_as_missed_even_once_its_log_is_gone(site, ada, ticking):
    task = ada.task(if_open="wait")
    live(site, ada, 3, None)
    for day in range(4, 23) if ticking else ():
        site.tick(f"2026-03-{day:02}T04:00Z")
    site.at("2026-03-22T12:00Z")
    ada.patch(ada.only_todo(), state="done")
    site.sql("DELETE FROM runs")
    history = ada.get(f"{task}/history")
    assert (history["totals"], history["completion"]) == ({"done": 1, "missed": 19}, 1 / 20)


def test_why_answers_for_every_kind_of_day(ada, month):
    expected = {
        1: "It did not exist yet",
        2: "It was created later that day",
        3: "It was done at 04:00.",
        4: "It is still open.",
        8: "It is not scheduled for that day",
        9: "It was paused from 7 March 2026 to 11 March 2026",
        12: "It was due, but was not added. You were on vacation.",
        16: "You skipped it.",
        17: "It was due, but was not added. Recurring was offline",
        20: "It is still to come.",
    }
    answers = {day: ada.get(f"{month}/why?day=2026-03-{day:02}")["answer"] for day in expected}
    assert {day: answer[: len(expected[day])] for day, answer in answers.items()} == expected


def test_the_rate_counts_no_skip_and_no_day_that_is_still_to_come(site, ada):
    task = ada.task()
    for day, state in ((3, "done"), (4, "missed"), (5, "skipped")):
        live(site, ada, day, state)
    ada.post(f"{task}/skip")
    early = ada.post(f"{task}/take", scheduled_for="2026-03-07T04:00Z")
    ada.patch(f"/todos/{early['id']}", state="done")
    assert ada.get(f"{task}/history")["completion"] == 1 / 2
    site.at("2026-03-07T12:00Z")
    assert ada.get(f"{task}/history")["completion"] == 2 / 3
