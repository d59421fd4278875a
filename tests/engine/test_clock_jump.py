from tests.support.site import instant


def test_a_clock_put_right_loses_no_days(site, ada):
    task = ada.task(essential=True)
    site.tick("2027-03-02T12:00Z")
    site.tick("2026-03-02T12:10Z")
    assert ada.next_run(task) == instant("2026-03-03T04:00Z")
    assert site.tick("2026-03-03T04:00Z") == 1


def test_nothing_is_handled_twice(site, ada):
    task = ada.task("$time", "*/10 * * * *")
    for time in ("12:10", "12:20", "12:05", "12:10", "12:20", "12:30"):
        site.tick(f"2026-03-02T{time}Z")
    assert ada.titles() == ["12:10", "12:20", "12:30"]
    assert len(ada.runs(task)) == 3


def test_the_log_calls_nothing_skipped_that_is_still_to_come(site, ada):
    task = ada.task(essential=True)
    site.tick("2026-03-20T12:00Z")
    site.tick("2026-03-05T12:00Z")
    [stretch] = [each for each in ada.runs(task) if each["status"] == "skipped"]
    assert instant(stretch["through"]) == instant("2026-03-05T04:00Z")
