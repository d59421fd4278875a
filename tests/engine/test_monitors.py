import pytest

from recurring.engine import pings
from tests.support.clients import text_of
from tests.support.monitors import Monitor
from tests.support.site import instant


@pytest.fixture
def monitor(site, ada):
    return Monitor(site, ada)


@pytest.mark.parametrize("method", ["GET", "HEAD", "POST", "PUT"])
@pytest.mark.parametrize("when", ["02:55:00", "02:59:01", "03:00:00", "03:29:58"])
def test_a_ping_in_its_window_counts_with_no_tick(site, ada, monitor, when, method):
    site.stop_the_clock()
    assert monitor.ping(f"2026-03-03T{when}Z", method=method).status_code == 200
    site.tick("2026-03-03T04:00Z")
    assert monitor.log == [("03-03T03:00", "succeeded")] and ada.titles() == []
    assert ada.next_run(monitor.task) == instant("2026-03-04T03:00Z")


@pytest.mark.parametrize("when", ["02:54:50", "03:30:01"])
def test_a_ping_outside_it_stands_in_for_nothing(site, monitor, when):
    monitor.ping(f"2026-03-03T{when}Z")
    site.tick("2026-03-03T04:00Z")
    assert sorted(monitor.log) == [("", "succeeded"), ("03-03T03:00", "silent")]


def test_a_long_silence_is_one_run_and_one_notice(site, ada, monitor):
    for day in (3, 4, 8):
        site.tick(f"2026-03-0{day}T03:31Z")
    [run] = ada.runs(monitor.task)
    assert (run["status"], run["through"][:10]) == ("failed", "2026-03-08")
    assert ["(6 times in a row" in title for title in ada.titles()] == [True]


@pytest.mark.parametrize("down", [False, True])
def test_the_notice_says_if_this_site_was_down(site, ada, down):
    Monitor(site, ada, grace=120)
    for minute in (
        ("02:57", "03:03") if down else ("02:57", "02:58", "02:59", "03:00", "03:01", "03:02")
    ):
        site.tick(f"2026-03-03T{minute}:05Z")
    [title] = ada.titles()
    assert ("this site was down" in title) == down


def test_a_ping_counts_for_the_latest_that_waits(site, ada):
    monitor = Monitor(site, ada, "*/10 * * * *", grace=3600)
    monitor.ping("2026-03-02T12:39:30Z"), monitor.ping()
    assert monitor.log == [
        ("03-02T12:10", "merged"),
        ("03-02T12:30", "succeeded"),
        ("03-02T12:40", "succeeded"),
    ]


@pytest.mark.parametrize(("path", "reason"), [("/0", None), ("/fail", "error"), ("/7", "error")])
def test_start_status_and_output(ada, visitor, monitor, path, reason):
    monitor.ping("2026-03-03T03:00Z", "/start")
    monitor.ping("2026-03-03T03:05Z", path, method="POST", data={"a": "<b>"})
    [run] = ada.runs(monitor.task)
    assert (run["reason"], run["output"], len(ada.titles())) == (reason, "a=%3Cb%3E", bool(reason))
    assert "took 5 minutes" in visitor.read(monitor.task)


def test_it_ignores_absence_and_a_ping_is_no_visit(site, ada, monitor):
    ada.task("Dishes")
    monitor.ping("2026-03-20T03:00Z")
    site.tick("2026-03-21T04:00Z")
    assert site.stored_titles()[-1].startswith("“Backup”")
    assert site.sql("SELECT count(*) FROM todos WHERE filled_for IS NOT NULL") == [(0,)]


def test_a_pause_a_skip_and_a_longer_grace_are_no_silence(site, ada, monitor):
    ada.post(f"{monitor.task}/skip")
    site.tick("2026-03-03T12:00Z")
    ada.post(f"{monitor.task}/pause", until="2026-03-06")
    site.tick("2026-03-06T03:10Z")
    ada.patch(monitor.task, action={"grace": 7200})
    site.tick("2026-03-06T04:00Z")
    monitor.ping()
    assert monitor.log == [("03-03T03:00", "by_owner"), ("03-06T03:00", "succeeded")]
    assert ada.todos("all") == []


def test_bad_pings_and_floods_are_bounded(site, ada, monitor):
    assert {monitor.ping(path=each).status_code for each in ("0", "/256", "/x", "%00")} == {404}
    assert monitor.ping(method="POST", data=b"\xff\0" * 3_000_000).status_code == 200
    assert len(ada.runs(monitor.task)[0]["output"].encode()) <= 64_000
    for minute in range(10, 17):
        site.at(f"2026-03-02T{minute + 3}:00Z")
        answers = [monitor.ping(path=f"/{n // 12}").status_code for n in range(14)]
        assert answers == [200] * pings.EXTRA_A_MINUTE + [429, 429, 200, 429]
    assert len(monitor.log) == pings.EXTRA_KEPT and len(ada.todos("all")) == 1
    ada.delete(monitor.task)
    assert monitor.ping().status_code == 404


def test_waiting_monitors_cost_a_tick_nothing(site, ada):
    def statements():
        site.tick("2026-03-03T03:00:05Z")
        with site.statements() as seen:
            site.tick("2026-03-03T03:01:05Z")
        return len(seen)

    none = statements()
    site.at("2026-03-03T02:59Z")
    [Monitor(site, ada) for _ in range(3)]
    assert statements() == none and site.sql("SELECT count(*) FROM runs") == [(0,)]


def test_the_form_and_the_line_to_paste(site, ada, visitor):
    form = visitor.form("/tasks/new?monitor", action="/tasks/new")
    page = form.send(title="Backup", kind="text", schedule="every weekday at 6am")
    url, [cron] = ada.get("/tasks/1/secret")["ping_url"], ada.get("/tasks/1")["cron"]
    assert f"{cron} your-command; curl -fsS -m 10 --retry 3 -o /dev/null {url}/$?" in text_of(page)
    assert ada.get("/tasks/1")["action"] == {"type": "monitor", "grace": 3600}
    assert "runs nothing" in ada.refusal("POST", "/tasks/1/run")
    site.at("2026-03-03T06:10Z")
    assert "Waiting for a ping until today 07:00" in visitor.read("/tasks/1")
    secret, bob = url.rpartition("/")[2], site.account("bob")
    assert secret not in ada.export() + str(ada.every("/tasks/1/activity"))
    assert "new ping URL" in str(bob.imports(ada.export()))


@pytest.mark.parametrize("change", ["pause", "skip", "delete", "rename", "unskip", "schedule"])
def test_the_ping_that_it_waits_for_outlasts_a_change(site, ada, visitor, monitor, change):
    task = monitor.task
    site.tick("2026-03-03T03:10Z")
    if change == "schedule":
        ada.patch(task, schedule="0 3 * * 1-5")
    elif change == "unskip":
        ada.post(f"{task}/skip"), ada.post(f"{task}/unskip")
    elif change == "rename":
        visitor.undo(visitor.form(f"{task}/edit", action=f"{task}/edit").send(title="Copy"))
    else:
        visitor.undo(visitor.post(f"{task}/{change}"))
    site.tick("2026-03-03T03:31Z")
    assert monitor.log == [("03-03T03:00", "silent")]


def test_a_silence_that_only_a_wrong_clock_made_is_taken_back(site, ada, monitor):
    for when in ("2026-03-02T12:01Z", "2027-03-02T12:00Z", "2026-03-02T12:05Z"):
        site.tick(when)
    assert (monitor.log, ada.todos("all"), ada.get(monitor.task)["health"]) == ([], [], None)
    site.tick("2026-03-03T04:00Z")
    assert len(ada.every("/today")) == 1 and monitor.log == [("03-03T03:00", "silent")]


def stretches(account, monitor):
    """By the hour and minute of each run's first and last occurrence."""
    return [
        (
            run["scheduled_for"][11:16],
            (run["through"] or run["scheduled_for"])[11:16],
            run["reason"],
        )
        for run in account.runs(monitor.task)
    ]


def test_a_clock_put_back_keeps_the_real_part_of_a_silence_and_waits_for_the_rest(site, ada):
    monitor = Monitor(site, ada, "*/10 * * * *", grace=300)
    site.tick("2026-03-02T13:30Z")
    site.tick("2026-03-02T12:42Z")
    monitor.ping()
    assert stretches(ada, monitor) == [("12:10", "12:30", "silent"), ("12:40", "12:40", None)]


@pytest.mark.parametrize(("grace", "reason"), [(300, "silent"), (3600, "merged")])
def test_a_ping_under_a_wrong_clock_keeps_its_occurrence_and_no_other(site, ada, grace, reason):
    monitor = Monitor(site, ada, "*/10 * * * *", grace)
    site.tick("2026-03-02T12:41Z")
    monitor.ping()
    site.tick("2026-03-02T12:15Z")
    monitor.ping("2026-03-02T13:01Z")
    assert stretches(ada, monitor)[-3:] == [
        ("12:40", "12:40", None),
        ("12:50", "12:50", reason),
        ("13:00", "13:00", None),
    ]
    assert stretches(ada, monitor)[-4][1:] == ("12:30", reason)


def test_a_pause_breaks_a_silence_and_one_that_goes_on_stays_in_the_days_count(site, ada, monitor):
    site.tick("2026-03-03T04:00Z")
    ada.post(f"{monitor.task}/pause", until="2026-03-20")
    for day in (20, 21, 22):
        site.tick(f"2026-03-{day}T04:00Z")
    assert monitor.log == [("03-03T03:00", "silent"), ("03-20T03:00", "silent")]
    assert "1 failed" in site.visitor(site.account("eve", admin=True)).read("/admin/")


def test_undo_of_a_pause_raises_no_alarm_for_a_ping_that_came_in_it(site, ada, visitor):
    task = ada.task("Backup", "0 13 * * *", action={"type": "monitor"})
    site.tick("2026-03-02T12:55Z")
    paused = visitor.post(f"{task}/pause")
    site.tick("2026-03-02T13:00:10Z")
    assert site.app.test_client().get(ada.get(f"{task}/secret")["ping_url"]).status_code == 200
    visitor.undo(paused)
    site.tick("2026-03-02T14:00:10Z")
    assert (ada.titles(), ada.next_run(task)) == ([], instant("2026-03-03T13:00Z"))
