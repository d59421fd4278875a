"""What the pages say of reminders is what comes. It is Monday 2 March, 12:00 UTC."""

import pytest

from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home

pytestmark = on_sqlite
NAGS = ", then every 15 minutes until done (ten times at most)."


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"due": "2026-03-02T11:00"}, "The time for its reminder has passed."),
        ({"due": "2026-03-02T13:00", "remind_before": [120, 0]}, "Reminds today at 13:00."),
        (
            {"due": "2026-03-02T13:00", "remind_before": [30, 0]},
            "Reminds today at 12:30 and 13:00.",
        ),
        ({"due": "2026-03-02T13:00", "nag_every": 15}, f"Reminds today at 13:00{NAGS}"),
        ({"due": "2026-03-02T11:50", "nag_every": 15}, f"Reminds today at 12:05{NAGS}"),
        (
            {"due": "2026-03-02T11:50", "nag_every": 15, "shows_on": "2026-03-03"},
            f"Reminds tomorrow at 11:50{NAGS}",
        ),
        ({"snoozed_until": "2026-03-02T15:00:00Z"}, "Reminds today at 15:00."),
    ],
)
def test_the_editor_names_only_what_is_still_to_come(ada, visitor, told, fields, said):
    assert said in visitor.read(ada.todo(**fields))


def test_it_follows_what_is_typed_and_the_change_of_the_clocks(ada, visitor, told):
    ada.patch("/me", zone="Europe/London")
    form = visitor.form(todo := ada.todo(due="2026-03-29T11:00"), todo)
    form.action = f"{todo}/reminders/preview"
    said = "Reminds Sat 28 Mar at 22:00."
    assert text_of(form.send(remind_before="12 hours before")) == said
    line = "Brunch 29 march at 11am remind me 12 hours before"
    assert said in text_of(visitor.post("/add/preview", text=line))
    visitor.post("/add", text=line)
    assert told.times("2026-03-28", "21:59", "22:00") == ["22:00"]


@pytest.mark.parametrize("words", ["at its time", "on the day"])
def test_the_fields_own_words_can_be_typed_into_it(ada, visitor, words):
    todo = ada.todo(due="2026-03-03")
    visitor.form(todo, todo).send("Save", remind_before=f"1 day before, {words}")
    assert ada.get(todo)["remind_before"] == [1440, 0]


def test_nothing_is_promised_that_no_channel_wants(ada, visitor, told):
    ada.patch("/me", summary_at="08:00")
    timed, whole_day = ada.todo(due="2026-03-03T09:00"), ada.todo(due="2026-03-03")
    assert "It is in the 08:00 summary." in visitor.read(whole_day)
    ada.patch(told.url, kinds=["alert"])
    assert "to be reminded tomorrow at 09:00." in visitor.read(timed)
    assert "No reminder of its own." in (page := visitor.read(whole_day)) and "summary" not in page


def test_a_shared_one_says_who_is_reminded_and_when_for_the_reader(site, ada, visitor):
    home = Home(ada, site.account("bob"))
    his = home.task("Pills", "every day at 8pm", "bob", escalate_after=60)
    assert "Reminds bob at 20:00. The others are reminded when it is 1 hour late." in visitor.read(
        his
    )
    assert "Reminds whoever’s turn it is at 08:00." in visitor.read(home.task(turns="ada bob"))
    ada.patch("/me", zone="Asia/Tokyo")
    todo = home.todo(who="bob", due="2026-03-02T20:00")
    assert "Reminds bob tomorrow at 05:00 your time." in visitor.read(todo)
