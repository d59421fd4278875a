"""`at least every 3 days`. The clock starts at noon on 2 March 2026."""

import pytest

from recurring.engine import pings
from recurring.schedule import stored
from recurring.schedule.english.since_ping import read_since_ping
from tests.support.clients import text_of
from tests.support.monitors import Monitor
from tests.support.site import instant


@pytest.fixture
def laptop(site, ada):
    site.stop_the_clock()
    site.at("2026-03-02T12:00Z")
    return Monitor(site, ada, "at least every 3 days")


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("At least every 72 hours", "at least every 3 days"),
        ("at least once a week", "at least every week"),
        ("at least once every two days", "at least every 2 days"),
        ("at least daily", "at least every day"),
        ("every 90 minutes at least", "at least every 90 minutes"),
        ("at least every month", "at least every 31 days"),
        ("at least every 525599 minutes", "at least every 525599 minutes"),
    ],
)
def test_its_wordings(typed, canonical):
    schedule = read_since_ping(typed)
    assert schedule.text == canonical and stored(canonical) == schedule


@pytest.mark.parametrize(
    ("schedule", "action", "said"),
    [
        ("at least every 3 days", "todo", "Only a monitor"),
        ("at least every 3 days at 9am", "monitor", "only a length of time"),
        ("at least every 2 workdays", "monitor", "only a length of time"),
        ("at least every 0 days", "monitor", "a minute to 999 days"),
        ("at least every 1000 days", "monitor", "a minute to 999 days"),
    ],
)
def test_its_refusals(ada, schedule, action, said):
    given = {"title": "A", "schedule": schedule, "action": {"type": action}}
    assert said in ada.refusal("POST", "/tasks", **given)


def test_it_stays_a_monitor_and_todos_read_as_before(ada, laptop):
    assert "Only a monitor" in ada.refusal("PATCH", laptop.task, action={"type": "todo"})
    assert ada.get(ada.task("Run", "at least once a week"))["schedule"].startswith("every ")
    asked = ada.refusal("POST", "/preview", text="Water the plants at least every 3 days")
    assert "would stay in the title" in asked


def test_it_counts_from_its_saving_and_then_from_each_ping(site, ada, laptop):
    assert ada.next_run(laptop.task) == instant("2026-03-05T12:00Z")
    laptop.ping("2026-03-04T08:00:50Z")
    laptop.ping("2026-03-05T00:00Z", "/start")
    laptop.ping("2026-03-05T00:00Z", "/log")
    site.tick("2026-03-07T08:30:49Z")
    assert ada.titles() == []
    site.tick("2026-03-07T08:30:50Z")
    assert len(ada.titles()) == 1
    laptop.ping("2026-03-08T01:00Z", "/3")
    assert ada.next_run(laptop.task) == instant("2026-03-11T01:00Z")
    assert ada.titles()[0].startswith("“Backup” failed")


def test_a_long_silence_is_one_run_and_one_notice_until_a_ping(site, ada, laptop):
    for day in (5, 8, 9, 18):
        site.tick(f"2026-03-{day:02}T13:00Z")
    [run] = ada.runs(laptop.task)
    assert (run["scheduled_for"][:13], run["through"][:13]) == ("2026-03-05T12", "2026-03-17T12")
    [notice] = ada.todos("all")
    assert "5 times in a row" in notice["title"]
    laptop.ping()
    assert (ada.titles(), ada.next_run(laptop.task)) == ([], instant("2026-03-21T13:00Z"))


@pytest.mark.parametrize("down", [False, True])
def test_the_notice_says_if_this_site_was_down_since_the_last_ping(site, ada, down):
    monitor = Monitor(site, ada, "at least every 5 minutes", grace=60)
    site.tick("2026-03-02T12:01Z")
    monitor.ping("2026-03-02T12:01:10Z")
    for minute in (5, 6, 7, 8) if down else range(2, 9):
        site.tick(f"2026-03-02T12:0{minute}Z")
    assert ["this site was down" in title for title in ada.titles()] == [down]


def test_its_pings_are_its_runs_and_are_kept(site, ada, laptop, monkeypatch):
    monkeypatch.setattr(pings, "EXTRA_KEPT", 1)
    for day in (3, 4, 5):
        laptop.ping(f"2026-03-0{day}T12:00Z")
    assert laptop.log == [("", "succeeded")] * 3
    assert [laptop.ping().status_code for _ in range(10)][-2:] == [200, 429]


@pytest.mark.parametrize("change", ["pause", "delete", "skip", "edit"])
def test_undo_leaves_the_count_where_it_was(site, ada, visitor, laptop, change):
    laptop.ping("2026-03-03T09:00Z")
    site.at("2026-03-04T12:00Z")
    path = f"{laptop.task}/{change}"
    if change == "edit":
        changed = visitor.form(path, action=path).send(at_least="5")
        assert ada.next_run(laptop.task) == instant("2026-03-09T12:00Z")
    else:
        changed = visitor.post(path)
    visitor.undo(changed)
    assert ada.next_run(laptop.task) == instant("2026-03-06T09:00Z")


def test_other_changes_leave_it_too(site, ada, laptop):
    laptop.ping("2026-03-02T12:00:20Z")
    site.at("2026-03-04T12:00Z")
    ada.patch(laptop.task, schedule="at least every 72 hours", action={"grace": 60})
    ada.patch(laptop.task, zone="Asia/Tokyo")
    ada.patch("/me", zone="America/Lima")
    assert ada.next_run(laptop.task) == instant("2026-03-05T12:00:20Z")


def test_a_pause_gives_it_a_whole_interval_afterwards(site, ada, laptop):
    ada.post(f"{laptop.task}/pause", until="2026-03-20")
    laptop.ping("2026-03-10T00:00Z")
    site.tick("2026-03-21T00:00Z")
    assert (ada.titles(), ada.next_run(laptop.task)) == ([], instant("2026-03-23T00:00Z"))
    ada.post(f"{laptop.task}/pause")
    site.at("2026-04-01T10:00Z")
    ada.post(f"{laptop.task}/resume")
    assert ada.next_run(laptop.task) == instant("2026-04-04T10:00Z")


def test_a_skip_allows_one_more_interval_until_a_ping(site, ada, visitor, laptop):
    skipped = visitor.post(f"{laptop.task}/skip")
    assert ada.next_run(laptop.task) == instant("2026-03-08T12:00Z")
    laptop.ping("2026-03-02T12:00:10Z")
    visitor.undo(skipped)
    assert laptop.log == [("", "succeeded")]
    assert ada.next_run(laptop.task) == instant("2026-03-05T12:00:10Z")


def test_a_wrong_clock_leaves_no_silence_and_puts_off_no_alarm(site, ada, laptop):
    site.tick("2027-03-02T12:00Z")
    site.tick("2026-03-09T12:00Z")
    [run] = ada.runs(laptop.task)
    assert run["through"][:10] == "2026-03-08"
    assert ada.next_run(laptop.task) == instant("2026-03-11T12:00Z")
    site.tick("2027-03-02T12:00Z")
    laptop.ping()
    site.tick("2026-03-10T00:00Z")
    assert ada.next_run(laptop.task) == instant("2026-03-13T00:00Z")


def test_why(site, ada, laptop):
    laptop.ping("2026-03-03T09:00Z")
    site.tick("2026-03-10T00:00Z")

    def why(day):
        return ada.get(f"{laptop.task}/why?day=2026-03-{day:02}")["answer"]

    assert why(3) == "Its run succeeded."
    assert why(4).startswith("No ping came that day, and none was due.")
    assert why(6) == why(9) == "Its run failed. No ping came in time."
    assert why(11).startswith("No ping is due that day")
    assert why(12) == "It is still to come."


def test_its_form_and_its_preview(site, ada, visitor):
    assert "At least every" not in visitor.read("/tasks/new")
    form = visitor.form("/tasks/new?monitor", action="/tasks/new")
    page = form.send(title="Backup", kind="at_least", at_least="36", at_least_unit="hour")
    assert "At least every 36 hours, counted from the last ping" in text_of(page)
    assert "Next ping by" in text_of(page)
    preview = ada.post("/preview", schedule="at least every 2 days")
    assert [each[:13] for each in preview["times"]] == ["2026-03-04T12"]


def test_a_new_monitor_is_previewed_as_a_monitor(visitor):
    form = visitor.form("/tasks/new?monitor", action="/tasks/new")
    form.action = "/tasks/preview"
    preview = text_of(form.send(kind="at_least", at_least="36", at_least_unit="hour"))
    assert "At least every 36 hours" in preview and "Only a monitor" not in preview


def test_a_spreadsheet_that_gives_it_to_a_todo_is_still_imported(ada, bob):
    ada.task("Plants", "every day")
    schedule = ada.get("/tasks/1")["schedule"]
    bob.imports(ada.export("csv").replace(schedule, "at least every 3 days"))
    assert any("at least every 3 days" in todo["notes"] for todo in bob.todos("all"))


def test_it_is_exported_and_imported(site, ada, bob, laptop):
    laptop.ping("2026-03-03T09:00Z")
    bob.imports(ada.export())
    [task] = bob.every("/tasks")
    site.at("2026-03-20T10:00Z")
    bob.post(f"/tasks/{task['id']}/resume")
    assert task["schedule"] == "at least every 3 days"
    assert bob.next_run(f"/tasks/{task['id']}") == instant("2026-03-23T10:00Z")
