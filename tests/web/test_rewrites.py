"""What quick add's preview offers beside its reading, and whom it says a line is for."""

import re
from html import unescape

import pytest

from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home

pytestmark = on_sqlite


def preview(visitor, text, **fields):
    return visitor.post("/add/preview", {"HX-Request": "true"}, text=text, **fields)


def rewrites(visitor, text, **fields):
    found = re.findall(r'data-rewrite="([^"]*)">([^<]*)', preview(visitor, text, **fields).text)
    return {unescape(label): unescape(wording) for wording, label in found}


def test_a_line_in_no_shared_list_says_so_and_offers_one(ada, visitor):
    assert "Only you" not in text_of(preview(visitor, "Trash Tuesdays 8pm"))
    own = ada.post("/lists", name="Own")["id"]
    home = Home(ada, names=["Mia"])
    for text in ("Trash Tuesdays 8pm", "Milk", "Trash tomorrow #Own", "Milk\nTea"):
        assert "Only you" in text_of(preview(visitor, text))
    assert "Only you" not in text_of(preview(visitor, "Trash tomorrow", list_id=home.id))
    assert rewrites(visitor, "Trash #Own") == rewrites(visitor, "Trash", list_id=own) == {}
    shared = rewrites(visitor, "Trash Tuesdays 8pm")["Share in Home"]
    assert "Only you" not in text_of(preview(visitor, shared))
    visitor.post("/add", text=shared)
    assert [(each["title"], each["list_id"]) for each in ada.every("/tasks")] == [
        ("Trash", home.id)
    ]


def test_sharing_names_the_shared_one_of_two_namesakes(ada, bob, visitor):
    ada.post("/lists", name="Home")
    home = Home(bob, ada)
    [shared] = rewrites(visitor, "Milk").values()
    visitor.post("/add", text=shared)
    assert [(each["title"], each["list_id"]) for each in ada.todos()] == [("Milk", home.id)]


def test_a_line_is_offered_what_it_may_mean(ada, visitor):
    home = Home(ada, names=["Liam", "Lily"])
    offers = {
        "Birthday June 3": {"Repeat every year": "Birthday June 3 every year"},
        "Rent on the 1st !": {"Repeat every month": "Rent on the 1st ! every month"},
        "Bed every day for liam and Lily": {
            "One each for Liam and Lily": "Bed every day @Liam and @Lily"
        },
        "Cat daily Lily, Liam take turns": {
            "Lily and Liam take turns": "Cat daily @Lily then @Liam"
        },
        "Dentist tomorrow for Lily": {"Assign to Lily": "Dentist tomorrow @Lily"},
        "Cat every day take turns": {
            "Take turns: pick each person with @": "Cat every day take turns @"
        },
        "eggs, tea, and jam +shop": {"Split into 3 to-dos": "eggs +shop\ntea +shop\njam +shop"},
        "Call Liam tomorrow": {},
        "Cake for Lily’s party": {},
        "Gifts for Liam and Lily": {},
        "Passport June 3 2027": {},
        "Rent every 1st": {},
        "Call the bank, and ask why the card was stopped": {},
    }
    assert {text: rewrites(visitor, text, list_id=home.id) for text in offers} == offers
    assert rewrites(visitor, "Bath for Liam")["Assign to Liam"] == "Bath @Liam #Home"


@pytest.mark.parametrize(
    "text", ["Vacation May 16-23", "holiday 16–23 May", "Away from May 16 to May 23"]
)
def test_a_vacation_leads_to_its_form_with_the_days_filled_in(ada, visitor, text):
    link = re.search(r'href="(/vacations/plan[^"]*)"', preview(visitor, text).text)[1]
    visitor.form(unescape(link), action="/settings/vacation").send()
    me = ada.get("/me")
    assert (me["away_from"], me["away_until"]) == ("2026-05-16", "2026-05-23")


def test_a_vacation_of_a_week_a_weekend_or_a_month_has_all_its_days(visitor):
    spans = {
        "Holiday next week": ["2026-03-09", "2026-03-15"],
        "Away this weekend": ["2026-03-07", "2026-03-08"],
        "Vacation next month": ["2026-04-01", "2026-04-30"],
        "Away from Thursday through next week": ["2026-03-05", "2026-03-15"],
        "Away Thursday": ["2026-03-05", "2026-03-05"],
    }
    for text, days in spans.items():
        assert re.findall(r"away_\w+=([\d-]+)", preview(visitor, text).text) == days, text


def test_other_talk_of_vacations_does_not(visitor):
    for text in ("Vacation", "Holiday cards December 1", "Book vacation May 16"):
        assert "/vacations" not in preview(visitor, text).text


def test_a_split_leaves_each_mark_where_it_was_typed(ada, visitor):
    home = Home(ada)
    splits = {
        "eggs +dairy, rye +bakery": "eggs +dairy\nrye +bakery",
        "eggs tomorrow, and rye": "eggs tomorrow\nrye",
        "#Home eggs, rye !": "#Home eggs !\n#Home rye !",
        "remind me to wash, dry today": "remind me to wash today\nremind me to dry today",
        "eggs +dairy, rye #Home": None,
        "eggs, Sunday, rye": None,
    }
    offers = {text: rewrites(visitor, text, list_id=home.id) for text in splits}
    assert {text: each.get("Split into 2 to-dos") for text, each in offers.items()} == splits


def test_a_date_with_its_weekday_is_not_offered_a_repeat_that_needs_both(visitor):
    assert rewrites(visitor, "Meet friday the 13th") == rewrites(visitor, "Fair Fri June 5") == {}
    assert "Repeat every year" in rewrites(visitor, "Fair on the 2nd Friday of June")


def test_a_vacation_is_offered_only_for_days_that_the_line_can_mean(site, visitor):
    site.at("2026-03-03T12:00Z")
    meanings = {
        "monday to friday": ("2026-03-09", "2026-03-13"),
        "Mar 1-8": ("2026-03-03", "2026-03-08"),
        "May 16-23 2027": ("2027-05-16", "2027-05-23"),
        "Dec 28 - Jan 3 2028": ("2027-12-28", "2028-01-03"),
        "Dec 28 2026 - Jan 3": ("2026-12-28", "2027-01-03"),
        "May 28-3": None,
        "28-3 June": None,
    }
    found = {}
    for days in meanings:
        page = preview(visitor, f"Vacation {days}").text
        link = re.search(r"away_from=([\d-]+)&amp;away_until=([\d-]+)", page)
        found[days] = link and link.groups()
    assert found == meanings


def test_a_name_with_no_list_is_offered_the_list_that_has_it(ada, visitor):
    for name in ("Club", "Shop", "Team"):
        Home(ada, names=["Eve"], name=name)
    home = Home(ada, names=["Max"])
    offers = rewrites(visitor, "Dishes every day @max")
    assert offers == {"Assign to Max in Home": "Dishes every day @max #Home"}
    visitor.post("/add", text=offers["Assign to Max in Home"])
    [task] = ada.every("/tasks")
    assert (task["title"], task["turns"]) == ("Dishes", [home.members["Max"]])
    assert "Share in Club" in rewrites(visitor, "Mail @nobody")
