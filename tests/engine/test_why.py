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
