"""Points in a quick-add line."""

import pytest

from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home

READ = {
    None: [
        ("Piano 3 times a week @Mia 2 points", "Piano", 2),
        ("Dishes 1 point every day at 6pm", "Dishes", 1),
        ("Wash the car tomorrow, worth 2.5 points", "Wash the car", 2.5),
        ("Bins every tue worth $2", "Bins", 2),
        ("Check in every day 2 points", "Check in", 2),
        ("Review, 2 points", "Review", 2),
        ("Review 2 points from the meeting tomorrow", "Review 2 points from the meeting", None),
        ("Score 10 points every day", "Score 10 points", None),
        ("Get up to 50 points", "Get up to 50 points", None),
        ("Appraise the ring worth $900", "Appraise the ring worth $900", None),
        ("Bed 3 stars", "Bed 3 stars", None),
        ("2 points", "2 points", None),
    ],
    "stars": [
        ("Bed every day 3 stars", "Bed", 3),
        ("Teeth @Mia 1 star", "Teeth", 1),
        ("Draw 3 stars", "Draw 3 stars", None),
        ("Voucher, worth $2", "Voucher, worth $2", None),
    ],
    "$": [
        ("Mow the lawn worth $2.50", "Mow the lawn", 2.5),
        ("Buy a voucher worth $20", "Buy a voucher worth $20", None),
        ("Pay Sam $20", "Pay Sam $20", None),
    ],
}


def added(account, text, **more):
    made = account.post("/quick-add", text=text, **more)
    [each] = made["tasks"] + made["todos"]
    return text, each["title"], each["points"]


@on_sqlite
@pytest.mark.parametrize("name", READ)
def test_points_are_read_unless_they_are_part_of_the_title(ada, name):
    home = Home(ada, names=["Mia"])
    ada.patch(home.url, points_name=name)
    assert [added(ada, text, list_id=home.id) for text, _, _ in READ[name]] == READ[name]


def test_the_first_sum_of_money_names_a_lists_points(ada, visitor):
    home = Home(ada, names=["Mia"])
    text = "Bins every tue #Home worth $0.50"
    assert "Home (shared) $0.50" in text_of(visitor.post("/add/preview", text=text))
    answer = visitor.post("/add", text=text)
    assert ada.get(home.url)["points_name"] == "$"
    visitor.undo(answer)
    assert ada.get(home.url)["points_name"] is None


@on_sqlite
@pytest.mark.parametrize("earlier", ["Bed every friday 2 points", "Tidy up, 2 points"])
def test_points_that_are_there_already_do_not_turn_into_money(ada, earlier):
    home = Home(ada, names=["Mia"])
    for text in (earlier, "Bins every tue worth $1"):
        added(ada, text, list_id=home.id)
    assert ada.get(home.url)["points_name"] is None


@on_sqlite
def test_only_a_shared_list_has_them_and_the_preview_shows_them(ada, visitor):
    Home(ada, names=["Mia"])
    Home(ada, name="Mine")
    for mark in ("", " #Mine"):
        assert added(ada, f"Essay 2 points{mark}")[1:] == ("Essay 2 points", None)
    preview = text_of(visitor.post("/add/preview", text="Essay #Home 2 points"))
    assert "Adds Essay Home (shared) 2 points" in preview


@on_sqlite
@pytest.mark.parametrize("worth, points", [(" 2 points", 2), (" 0.50 points", 0.5), ("", None)])
def test_both_previews_give_the_points(ada, worth, points):
    asked = {"text": f"Mow every friday{worth}", "list_id": Home(ada, names=["Mia"]).id}
    [line] = ada.post("/quick-add/preview", **asked)["lines"]
    assert (line["points"], ada.post("/preview", **asked)["points"]) == (points, points)


@on_sqlite
@pytest.mark.parametrize(
    ("language", "text", "title", "points"),
    [
        ("es", "Piano los lunes 2 puntos", "Piano", 2),
        ("es", "Marcar 10 puntos", "Marcar 10 puntos", None),
        ("de", "Klavier @Mia 1 Punkt", "Klavier", 1),
        ("fr", "Piano, 2,5 points", "Piano", 2.5),
    ],
)
def test_points_are_read_in_the_accounts_language(ada, language, text, title, points):
    home = Home(ada, names=["Mia"])
    ada.patch("/me", language=language)
    assert added(ada, text, list_id=home.id) == (text, title, points)
