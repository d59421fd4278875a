"""Saying when to remind: in quick add, the task's form and the editor."""

import pytest

from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite

pytestmark = on_sqlite


@pytest.mark.parametrize(
    ("text", "title", "remind_before", "nag_every"),
    [
        ("Bins every tue at 7pm remind me 30 minutes before", "Bins", [30], None),
        ("Pills daily at 8pm, nag every 15 minutes", "Pills", None, 15),
        ("remind me an hour before Dentist tomorrow at 3pm", "Dentist", [60], None),
        ("Tax every 1st remind me 1 day and 2 hours before, nag hourly", "Tax", [1440, 120], 60),
        ("Visa 9 may remind me 2 days in advance and on time", "Visa", [2880, 0], None),
        ("Gym every mon 6pm remind 1h 30m before and nag me every half hour", "Gym", [90], 30),
        ("Rent every 1st 3 days early remind me the day before", "Rent", [1440], None),
        ("Pills daily at 8pm, nag me until it’s done", "Pills", None, 15),
        ("Pills daily at 8pm nag hourly until it’s done", "Pills", None, 60),
        ("Tell Sam not to nag me tomorrow", "Tell Sam not to nag me", None, None),
        ("Feed cat at 6pm nag every 10m until done !", "Feed cat", None, 10),
        ("Bins every tue at 7am, remind me the day before at 7pm", "Bins", [720], None),
        ("Bins every tue remind me the day before in the evening", "Bins", [840], None),
        ("Vet fri 3pm remind me 2 days before at 18:00 and on time", "Vet", [2700, 0], None),
        ("Vet friday remind me 30 minutes before at 3pm", "Vet", [30], None),
        ("Vet remind me 1 day before 3pm friday", "Vet", [1440], None),
        ("Vet friday, remind me 1 day before, at 3pm", "Vet", [1440], None),
        ("Vet friday remind me 24 hours before at 3pm", "Vet", [1440], None),
        ("Vet friday 3pm, remind me 1 day before, at 7pm", "Vet", [1200], None),
        ("Remind me to call the bank tomorrow", "call the bank", None, None),
    ],
)
def test_quick_add_reads_them(ada, visitor, text, title, remind_before, nag_every):
    visitor.post("/add", text=text)
    [made] = ada.every("/tasks") or ada.todos()
    read = ada.post("/preview", text=text)
    for each in (made, read):
        assert (each["title"], each["remind_before"], each["nag_every"]) == (
            title,
            remind_before,
            nag_every,
        )


def test_a_nag_with_no_day_is_not_taken_for_a_schedule(ada):
    read = ada.post("/preview", text="Call the bank nag every 15 minutes")
    assert (read["title"], read["times"]) == ("Call the bank nag every 15 minutes", [])
    assert "every 5 minutes" in ada.refusal("POST", "/preview", text="Call at 6pm nag every 2 min")


def test_a_nag_of_no_minutes_is_refused_as_too_often(ada):
    assert "every 5 minutes" in ada.refusal("POST", "/preview", text="Call at 6pm nag every 0 min")


def test_the_task_form_says_when_in_words_and_keeps_what_was_not_changed(ada, visitor, told):
    task = ada.task("Bins", "every tuesday at 7pm", remind_before=[30], nag_every=7)
    assert "Reminds at 18:30, then every 7 minutes until done (ten times at most)." in visitor.read(
        f"{task}/edit"
    )
    form = visitor.form(f"{task}/edit", f"{task}/edit")
    ada.patch(task, remind_before=[1440, 90])
    assert "Reminds the day before at 19:00 and on the day at 17:30, then" in text_of(
        form.send(title="Trash")
    )
    assert ada.get(task)["nag_every"] == 7


def test_words_that_are_not_understood_are_refused_beside_their_field(ada, visitor):
    todo = ada.todo("Call", due="2026-03-03T09:00")
    answer = visitor.form(todo, todo).send("Save", remind_before="soonish", title="Kept")
    assert answer.status_code == 422 and ">Kept</textarea>" in answer.text
    assert 'id="edit-remind_before-error"' in answer.text


def test_a_to_do_comes_forward_and_goes_back_with_its_reminder(ada):
    todo = ada.todo("Visa", due="2026-03-20")
    shown = [
        ada.patch(todo, **given)["shows_on"]
        for given in (
            {"remind_before": [4320]},
            {"due": "2026-03-25"},
            {"remind_before": [1440]},
            {"remind_before": None},
        )
    ]
    assert shown == ["2026-03-17", "2026-03-22", "2026-03-24", None]


def test_a_channel_is_offered_once_to_an_account_with_a_timed_task(ada, visitor):
    ada.task("Rent", "every 1st")
    assert "Set up reminders" not in visitor.read("/")
    ada.task("Pills", "every friday at 8pm")
    assert "Set up reminders" in visitor.read("/")
    visitor.post("/settings/channels/offered")
    ada.task("Bins", "every tuesday at 7pm")
    assert "Set up reminders" not in visitor.read("/")


def test_a_reminders_time_of_day_is_no_part_of_the_schedule(ada, visitor):
    visitor.post("/add", text="Bins every tue at 7am, remind me the day before at 7pm")
    assert ada.every("/tasks")[0]["schedule"] == "every Tuesday at 07:00"
    text = "Pills daily at 8am and 8pm, remind me the day before at 7pm"
    assert "several times of day" in text_of(visitor.post("/add", text=text))


def test_the_form_foretells_no_reminder_for_a_day_that_is_not_the_due_day(visitor, told):
    form = {"title": "Form", "kind": "text", "schedule": "on 10 march at 9am"}
    assert "Tue 10 Mar" in text_of(visitor.post("/tasks/reminders/preview", **form))
    later = visitor.post("/tasks/reminders/preview", **form, due_within="3 days")
    assert "Tue 10 Mar" not in text_of(later)
