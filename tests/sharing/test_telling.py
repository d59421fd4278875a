"""Who is told of a shared to-do."""

import pytest

from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.listening import Listener

DAY = "2026-03-02"


@pytest.fixture
def told(ada, bob, home, receiver):
    both = Listener(ada, receiver), Listener(bob, receiver)

    def at(hour):
        return both[0].at(f"{DAY}T{hour}:01Z"), both[1].news()

    at.ada, at.bob = both
    return at


PILLS = [("reminder", ["Pills"])]


@pytest.mark.parametrize(
    ("turns", "first", "then"),
    [("bob", ([], PILLS), (PILLS, [])), ("Mia", (PILLS, PILLS), (PILLS, PILLS))],
)
def test_the_assignee_or_else_everyone_is_reminded_and_then_the_others(
    home, told, turns, first, then
):
    home.task("Pills", "every day at 8pm", turns, escalate_after=30)
    assert [told(hour) for hour in ("20:00", "20:29", "20:30", "21:00")] == [
        first,
        ([], []),
        then,
        ([], []),
    ]
    assert told.ada.last["body"] == f"Still not done. It was due today 20:00, for {turns}"


@on_sqlite
def test_a_snooze_only_puts_the_others_off(home, told):
    home.task("Pills", "every day at 8pm", "bob", escalate_after=30)
    told("20:00")
    told.bob.press("snooze")
    assert (told("20:30"), told("21:01")) == (([], []), (PILLS, PILLS))


@on_sqlite
def test_being_given_one_by_someone_else_tells_and_a_turn_does_not(ada, bob, home, told):
    home.task("Pills", "every day", "bob")
    home.todo("Own", "ada")
    todo = home.todo("Milk", "bob")
    assert told("12:01") == ([], [("assigned", ["Milk"])])
    assert told.bob.last["body"] == "ada assigned this to you."
    ada.patch(todo, title="Oat milk", assignee_id=home.members["bob"])
    bob.patch(todo, assignee_id=home.members["ada"])
    assert told("12:02") == ([("assigned", ["Oat milk"])], [])


@on_sqlite
def test_whoever_gives_one_is_called_by_their_name_in_that_list(ada, home, told):
    ada.patch(f"{home.url}/members/{home.members['ada']}", name="Mum")
    home.todo("Milk", "bob")
    told("12:01")
    assert told.bob.last["body"] == "Mum assigned this to you."


@on_sqlite
def test_a_member_elsewhere_is_reminded_at_the_true_instant(bob, home, told):
    bob.patch("/me", zone="Asia/Tokyo")
    home.todo("Pills", due=f"{DAY}T20:00")
    assert told("20:00") == (PILLS, PILLS) and told.bob.last["body"] == "Due today 20:00 UTC"


def test_someone_who_has_left_is_told_nothing_and_their_links_end(site, ada, home, told):
    home.todo("Pills", due=f"{DAY}T13:00", nag_every=5)
    told("13:00")
    site.tick(f"{DAY}T13:05:01Z")
    home.remove("bob")
    assert told("13:06") == (PILLS, [])
    assert (
        told.bob.press("done").status_code
        == told.bob.press("done", method="GET").status_code
        == 404
    )
    told.ada.press("done")
    assert ada.todos("done")[0]["closed_by"] == "ada"


def test_a_message_names_whose_it_is_unless_that_is_its_reader(ada, home, told):
    ada.patch("/me", summary_at="12:30")
    home.task("Bag", "every day at 8pm", "Mia")
    home.todo("Bed", "Mia", due=DAY), home.todo("Pills", "ada", due=DAY)
    told("12:30")
    assert (
        told.ada.last["body"] == "Bed (today, for Mia)\nPills (today)\nBag (today 20:00, for Mia)"
    )
    told("20:00")
    assert told.bob.last["body"] == "Due today 20:00, for Mia"


@on_sqlite
def test_a_links_page_has_the_lists_time_and_says_who_got_there_first(bob, home, told):
    bob.patch("/me", zone="Asia/Tokyo")
    home.todo("Pills", "Mia", due=f"{DAY}T20:00")
    told("20:00"), told.ada.press("done")
    said = "Due today 20:00 UTC, for Mia Marked done by ada, today 05:00."
    assert said in text_of(told.bob.press("done", method="GET"))


@on_sqlite
def test_snooze_in_a_message_does_not_shorten_a_members_snooze(site, ada, bob, home, receiver):
    hers, todo = Listener(ada, receiver), home.todo("Bins", due="2026-03-02T13:00")
    assert hers.at("2026-03-02T13:00:01Z")
    site.visitor(bob).post(f"{todo}/act", do="snooze")
    assert "It is snoozed until tomorrow" in text_of(hers.press("snooze"))
    assert (ada.get(todo)["shows_on"], ada.get(todo)["snoozed_until"]) == ("2026-03-03", None)


@on_sqlite
def test_a_snooze_across_midnight_does_not_put_off_telling_the_others(ada, bob, home, receiver):
    hers, his = Listener(ada, receiver), Listener(bob, receiver)
    home.task("Pills", "every monday at 23:30", turns="ada", escalate_after=120)
    assert hers.at("2026-03-02T23:30:01Z")
    hers.press("snooze")
    assert not his.at("2026-03-03T01:29Z") and his.at("2026-03-03T01:30:01Z")
