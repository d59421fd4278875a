"""When a to-do reminds. The clock starts on Monday 2 March at 12:00 UTC."""

import pytest

from tests.support.fixtures import on_sqlite
from tests.support.listening import Listener

MONDAY, TUESDAY = "2026-03-02", "2026-03-03"


def reminder(*titles):
    return [("reminder", list(titles))]


def test_a_timed_to_do_reminds_once_whoever_made_it(ada, told):
    ada.task("Pills", "every day at 8pm")
    ada.todo("Call", due=f"{MONDAY}T15:00")
    ada.todo("Milk", due=MONDAY)
    assert told.times(MONDAY, "14:59", "15:00", "15:01", "19:59", "20:00", "20:01") == [
        "15:00",
        "20:00",
    ]
    assert [each["data"]["body"] for each in told.messages] == [
        "Due today 15:00",
        "Due today 20:00",
    ]


def test_a_page_that_adds_the_to_do_before_the_tick_reminds_too(site, ada, told):
    ada.task("Pills", "every day at 8pm")
    site.at(f"{MONDAY}T20:00:01Z")
    assert ada.titles() == ["Pills"]
    assert told.at(f"{MONDAY}T20:00:02Z") == reminder("Pills")


def test_a_reminder_ahead_brings_the_to_do_forward(ada, told):
    ada.task("Bins", "every tuesday at 7pm", remind_before=[1440, 30])
    assert told.times(MONDAY, "18:59", "19:00") == ["19:00"]
    assert [row["todo"]["due"] for row in ada.get("/today")["items"]] == [f"{TUESDAY}T19:00"]
    assert told.times(TUESDAY, "18:29", "18:30", "19:00") == ["18:30"]
    assert len(ada.todos("all")) == 1


@on_sqlite
def test_whole_days_keep_the_local_time_across_a_change_of_the_clocks(ada, told):
    ada.patch("/me", zone="Europe/Berlin")
    ada.todo("Call", due="2026-03-29T12:00", remind_before=[1440])
    assert ada.todos()[0]["shows_on"] == "2026-03-28"
    assert told.times("2026-03-28", "10:00", "10:59", "11:00") == ["11:00"]


@on_sqlite
def test_with_no_time_due_means_nine_and_counts_from_the_due_day(ada, told):
    ada.task("Close", "every tuesday", due_within="2 days", remind_before=[1440, 0])
    assert told.times(TUESDAY, "00:00", "09:00") == []
    assert told.times("2026-03-04", "08:59", "09:00") == ["09:00"]
    assert told.times("2026-03-05", "08:59", "09:00") == ["09:00"]


@on_sqlite
def test_it_nags_ten_times_at_most(ada, told):
    ada.todo("Pills", due=f"{MONDAY}T13:00", nag_every=5)
    hours = [f"13:{minute:02}" for minute in range(0, 60, 5)]
    assert told.times(MONDAY, *hours) == hours[:11]


@on_sqlite
def test_never(ada, told):
    ada.task("Quiet", "every day at 1pm", remind_before=[])
    assert told.times(MONDAY, "13:00") == [] and ada.todos()[0]["remind_before"] == []


@pytest.mark.parametrize("verb", ["close", "delete", "move", "snooze a day"])
@pytest.mark.parametrize("when", ["14:00", "15:00:30"])
@on_sqlite
def test_none_goes_out_for_what_was_dealt_with_by_then(site, ada, told, verb, when):
    """The second time is after the message was written, and before it was sent."""
    todo = ada.todo("Call", due=f"{MONDAY}T15:00")
    site.tick(f"{MONDAY}T{when}Z")
    given = {"close": {"state": "done"}, "move": {"due": f"{TUESDAY}T15:00"}}
    if verb == "delete":
        ada.delete(todo)
    else:
        ada.patch(todo, **given.get(verb, {"shows_on": TUESDAY}))
    assert told.times(MONDAY, "15:01") == []
    assert told.times(TUESDAY, "00:00", "15:00") == (
        [] if verb in ("close", "delete") else ["15:00"]
    )


def test_a_time_that_had_passed_when_it_was_set_is_not_sent(site, ada, receiver):
    ada.todo("Before the channel", due=f"{MONDAY}T12:30")
    site.at(f"{MONDAY}T12:45Z")
    told = Listener(ada, receiver)
    ada.todo("Overdue", due=f"{MONDAY}T12:40")
    ada.task("Bins", "every day at 1pm", remind_before=[30])
    later = ada.todo("Later", due=f"{MONDAY}T18:00")
    ada.patch(later, due=f"{MONDAY}T12:10")
    assert told.times(MONDAY, "12:46", "13:00", "18:00") == []
    assert "Bins" in ada.titles()


@on_sqlite
def test_a_channel_added_later_hears_of_what_is_still_to_come(ada, receiver):
    ada.todo("Call", due=f"{MONDAY}T15:00")
    assert Listener(ada, receiver).at(f"{MONDAY}T15:00:01Z") == reminder("Call")


def test_an_edit_during_an_outage_does_not_lose_the_reminder(site, ada, told):
    todo = ada.todo("Call", due=f"{MONDAY}T15:00", nag_every=5)
    site.at(f"{MONDAY}T15:30Z")
    ada.patch(todo, title="Call back")
    assert told.at(f"{MONDAY}T15:31Z") == reminder("Call back")


@on_sqlite
def test_over_a_day_late_it_is_dropped_and_the_log_says_so(ada, told):
    ada.todo("Old", due=f"{MONDAY}T13:00")
    ada.todo("Recent", due=f"{MONDAY}T15:00")
    assert told.at(f"{TUESDAY}T14:00Z") == reminder("Recent")
    assert sorted((n["status"], n["reason"]) for n in ada.every("/deliveries")) == [
        ("dropped", "too_late"),
        ("sent", None),
    ]


def test_travelling_west_repeats_none_and_east_loses_none(site, ada, told):
    todo = ada.todo("Call", due=f"{MONDAY}T13:00")
    ada.todo("Post", due=f"{MONDAY}T15:00")
    assert told.at(f"{MONDAY}T13:00:01Z") == reminder("Call")
    ada.patch("/me", zone="Atlantic/Azores")
    ada.patch(todo, title="Call again")
    assert told.times(MONDAY, "14:00", "14:30") == []
    ada.patch("/me", zone="Europe/Athens")
    assert told.at(f"{MONDAY}T14:31Z") == reminder("Post")


@on_sqlite
def test_a_change_to_the_task_reaches_its_open_to_dos_and_undo_takes_it_back(ada, visitor, told):
    task = ada.task("Bins", "every tuesday at 7pm", days_early=2)
    answer = visitor.form(f"{task}/edit", f"{task}/edit").send(remind_before="1 hour before")
    assert ada.todos()[0]["remind_before"] == [60]
    visitor.undo(answer)
    assert told.times(TUESDAY, "18:00", "19:00") == ["19:00"]


@on_sqlite
def test_undoing_a_tick_brings_back_what_is_to_come_and_not_what_is_past(site, ada, visitor, told):
    todo = ada.todo("Call", due=f"{MONDAY}T15:00", remind_before=[60, 0])
    answer = visitor.post(f"{todo}/act", do="done")
    site.at(f"{MONDAY}T14:10Z")
    visitor.undo(answer)
    assert told.times(MONDAY, "14:11", "15:00") == ["15:00"]


@on_sqlite
def test_an_occurrence_that_arrives_again_after_an_undo_does_not_remind_again(ada, visitor, told):
    task = ada.task("Bins", "every day at 1pm")
    answer = visitor.form(f"{task}/edit", f"{task}/edit").send(remind_before="2 hours before, 0")
    assert told.times(MONDAY, "13:00") == ["13:00"]
    visitor.undo(answer)
    assert told.times(MONDAY, "13:05") == [] and ada.titles() == ["Bins"]


def test_a_taken_occurrence_reminds_at_its_time_unless_it_is_done(ada, told):
    task = ada.task("Pills", "every day at 8pm")
    ada.post(f"{task}/take", scheduled_for=f"{MONDAY}T20:00Z")
    early = ada.post(f"{task}/take", scheduled_for=f"{TUESDAY}T20:00Z")
    ada.patch(f"/todos/{early['id']}", state="done")
    assert (told.times(MONDAY, "20:00"), told.times(TUESDAY, "20:00")) == (["20:00"], [])


def test_an_occurrence_that_is_held_back_reminds_of_the_open_one(ada, told):
    ada.task("Plants $date", "every day at 8pm", if_open="wait")
    for day in (MONDAY, TUESDAY, "2026-03-04"):
        assert told.at(f"{day}T20:00:01Z") == reminder(f"Plants {MONDAY}")
        assert told.at(f"{day}T20:01:01Z") == []


@on_sqlite
def test_a_held_whole_day_reminds_at_nine_and_only_if_it_chose_to(ada, told):
    ada.task("Plants", "every day starting tomorrow", if_open="wait", remind_before=[0])
    ada.task("Dust", "every day starting tomorrow", if_open="wait")
    for day in (TUESDAY, "2026-03-04"):
        assert (told.at(f"{day}T00:00:01Z"), told.at(f"{day}T09:00:01Z")) == (
            [],
            reminder("Plants"),
        )


def test_a_snooze_puts_off_the_nagging_and_reminds_when_it_ends(site, ada, visitor, told):
    todo = ada.todo("Pills", due=f"{MONDAY}T13:00", nag_every=15)
    told.at(f"{MONDAY}T13:00:01Z")
    site.at(f"{MONDAY}T13:05Z")
    visitor.post(f"{todo}/act", do="hour")
    assert "Later today Pills 13:00 snoozed until today 14:05" in visitor.read("/")
    assert told.times(MONDAY, "13:15", "14:00", "14:05", "14:15") == ["14:05"]
    assert "Later today" not in visitor.read("/")
    assert told.times(MONDAY, "14:19", "14:20", "14:35") == ["14:20", "14:35"]


@on_sqlite
def test_a_snooze_after_the_last_nag_gives_ten_more(ada, told):
    ada.todo("Pills", due=f"{MONDAY}T13:00", nag_every=5)
    told.at(f"{MONDAY}T13:55Z")
    ada.patch(ada.only_todo(), snoozed_until=f"{MONDAY}T15:00Z")
    hours = [f"15:{minute:02}" for minute in range(0, 60, 5)]
    assert told.times(MONDAY, *hours) == hours[:11]


@pytest.mark.parametrize(("before", "first"), [(None, ["13:00"]), ([], [])])
@on_sqlite
def test_nagging_starts_again_after_a_snooze_until_a_day(ada, told, before, first):
    todo = ada.todo("Pills", due=f"{MONDAY}T13:00", nag_every=15, remind_before=before)
    ada.patch(todo, shows_on=TUESDAY)
    assert told.times(MONDAY, "13:00", "13:15") == []
    assert told.times(TUESDAY, "12:45", "13:00", "13:15", "13:30") == [*first, "13:15", "13:30"]


@on_sqlite
def test_a_snooze_that_ends_before_it_is_due_starts_no_nagging(ada, told):
    todo = ada.todo("Pills", due=f"{MONDAY}T15:00", nag_every=15)
    ada.patch(todo, snoozed_until=f"{MONDAY}T13:00Z")
    hours = ("13:00", "13:15", "15:00", "15:15")
    assert told.times(MONDAY, *hours) == ["13:00", "15:00", "15:15"]


@on_sqlite
def test_a_snooze_until_a_chosen_time_on_another_day(ada, visitor, told):
    todo = ada.todo("Milk")
    visitor.form(todo, todo).send("Put it off until then", later_time="07:30")
    assert ada.get("/today")["items"] == []
    assert told.times(TUESDAY, "07:29", "07:30") == ["07:30"]
    assert told.last["body"] == "Its snooze has ended."


@on_sqlite
def test_a_nag_leaves_the_to_dos_etag_alone(ada, told):
    todo = ada.todo("Pills", due=f"{MONDAY}T13:00", nag_every=5)
    before = ada.send("GET", todo).headers["ETag"]
    told.times(MONDAY, "13:00", "13:05")
    assert ada.send("GET", todo).headers["ETag"] == before


@on_sqlite
def test_why_includes_its_reminders(ada, told):
    task = ada.task("Pills", "every day at 8pm")
    told.at(f"{MONDAY}T20:00:01Z")
    assert ada.get(f"{task}/why?day={MONDAY}")["answer"].endswith(
        "A reminder was sent at 20:00 on 2 March 2026."
    )


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"remind_before": [1, 2, 3, 4, 5, 6]}, "5 reminders at most"),
        ({"remind_before": [-1]}, "from 0 minutes"),
        ({"remind_before": [10**12]}, "365 days"),
        ({"nag_every": 4}, "every 5 minutes"),
    ],
)
@on_sqlite
def test_bad_choices_are_refused(ada, given, cause):
    assert cause in ada.refusal("POST", "/todos", title="Call", **given)
    assert cause in ada.refusal("POST", "/tasks", title="Call", schedule="daily", **given)


def test_a_tick_makes_no_query_for_each_reminder(site, ada, told):
    def statements(day, tasks):
        for _ in range(tasks):
            ada.task("Chore", "every day at 1pm", nag_every=5)
        with site.statements() as seen:
            site.tick(f"{day}T13:00:01Z")
            site.tick(f"{day}T13:05:01Z")
        return len(seen)

    statements(MONDAY, 1)
    assert statements(TUESDAY, 1) == statements("2026-03-04", 20)


def test_a_fold_that_was_snoozed_whole_reminds_once(site, ada, visitor, told):
    ada.task("Walk $date", "every day", missed="all")
    site.tick("2026-03-04T12:00Z")
    ids = [str(each["id"]) for each in reversed(ada.todos())]
    assert len(ids) > 1
    visitor.post("/todos/act", do="hour", pick=",".join(ids))
    assert told.at("2026-03-04T13:00:01Z") == reminder("Walk 2026-03-04")
