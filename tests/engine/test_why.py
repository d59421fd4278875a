"""A day with several occurrences, of which one went wrong."""


def test_why_tells_of_todays_failure(site, ada, receiver):
    task = ada.automation(receiver.url + "/fail", "every day at 1pm and 9pm")
    site.run("2026-03-02T13:00:01Z")
    assert "The run at 13:00 failed." in ada.get(f"{task}/why?day=2026-03-02")["answer"]


def test_why_tells_of_the_morning_that_was_lost(site, ada):
    task = ada.task("Pills", "every day at 8am and 8pm")
    site.tick("2026-03-02T20:00:01Z")
    site.tick("2026-03-03T20:30Z")
    assert ("skipped", "outage") in ada.outcomes(task)
    assert "The one at 08:00 was skipped." in ada.get(f"{task}/why?day=2026-03-03")["answer"]


def test_a_flexible_todo_that_joined_a_fixed_schedule_stands_for_that_day(site, ada):
    task = ada.task("Fern", "about every 10 days", if_open="auto")
    site.tick("2026-03-09T12:00Z")
    ada.patch(task, schedule="every day at 8am")
    [todo] = ada.todos()
    assert ada.get(f"{task}/why?day=2026-03-09")["answer"].startswith("It is still open.")
    ada.patch(f"/todos/{todo['id']}", state="done")
    assert ada.get(f"{task}/why?day=2026-03-09")["answer"].startswith("It was done")
