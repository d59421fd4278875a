"""The index of Settings, the pages for dates and holidays, and Vacations."""

import re

import pytest

from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home

pytestmark = on_sqlite


def choices(form, name):
    return [each.get("value") for each in form.buttons if each.get("name") == name]


def test_the_index_says_how_things_stand(ada, visitor):
    assert "Off. Choose where they should go." in visitor.read("/settings")
    ada.patch("/me", zone="America/New_York", clock=12, week_starts="sunday")
    ada.post("/feed")
    visitor.post("/settings/apps", app_name="Phone")
    page = visitor.read("/settings")
    assert "New York · 12-hour clock · weeks start on Sunday" in page
    assert "1 app connected · Calendar link is on" in page and "1 token" in page


def test_each_choice_saves_only_itself_and_can_be_undone(ada, visitor):
    form = visitor.form("/settings/dates", "/settings/dates")
    form.send("Stay on UTC time")
    before = ada.get("/me")
    assert before["zone_fixed"]
    saved = form.send(next(each.label for each in form.buttons if "12-hour" in each.label))
    assert ada.get("/me") == before | {"clock": 12}
    visitor.undo(saved)
    assert ada.get("/me") == before


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("new york", "America/New_York"),
        ("SÃO", "America/Sao_Paulo"),
        ("germany", "Europe/Berlin"),
        ("india kol", "Asia/Kolkata"),
        ("Europe/Paris", "Europe/Paris"),
        ("utc", "UTC"),
    ],
)
def test_a_zone_is_found_by_its_city_or_country(ada, visitor, typed, first):
    found = visitor.form("/settings/zone", "/settings/zone").send(city=typed)
    form = visitor.form(found, "/settings/dates")
    assert choices(form, "zone")[0] == first
    assert form.send().request.path == "/settings/dates"
    assert ada.get("/me")["zone"] == first


def test_a_town_with_no_zone_says_what_to_try(visitor):
    assert "Try your country" in visitor.read("/settings/zone?city=Narnia")


def test_holidays_are_chosen_by_country_and_then_region_with_no_scripts(ada, visitor):
    def save(page, **chosen):
        return visitor.form(page, "/settings/holidays").send(**chosen)

    ada.patch("/me", zone="Europe/Berlin")
    page = visitor.get("/settings/holidays")
    countries = re.findall(r'<option value="(\w+)"', page.text.partition('id="country"')[2])
    assert countries[0] == "DE" and len(countries) < 300 and "State or region" not in page.text
    germany = save(page, country="DE")
    assert "State or region" in germany.text and "Good Friday" in germany.text
    bavaria = save(germany, region="DE-BY")
    assert (bavaria.request.path, ada.get("/me")["holidays"]) == ("/settings/dates", "DE-BY")
    # The form still holds Bavaria when another country is chosen.
    assert save("/settings/holidays", country="DK").request.path == "/settings/dates"
    assert ada.get("/me")["holidays"] == "DK"
    assert save("/settings/holidays", country="XX").status_code == 422
    save("/settings/holidays", country="")
    assert ada.get("/me")["holidays"] is None


def test_a_shared_list_chooses_its_holidays_the_same_way(ada, bob, visitor):
    home = Home(ada, bob)
    place = f"{home.url}/place"
    scotland = visitor.form(visitor.form(place, place).send(country="GB"), place)
    assert "May Day" in text_of(scotland.send(region="GB-SCT"))
    assert (ada.get(home.url)["holidays"], ada.get("/me")["holidays"]) == ("GB-SCT", None)


def test_vacations_show_what_each_leaves_out_and_can_be_ended(ada, visitor):
    assert "Going away?" in visitor.read("/vacations")
    ada.task("Dishes")
    ada.task("Rent", "every 4th")
    ada.task("Pills", essential=True)
    ada.patch("/me", away_until="2026-03-08")
    ada.patch("/me", away_from="2026-04-10", away_until="2026-04-12")
    now, _, later = visitor.read("/vacations").partition("Starts in 39 days")
    assert "Skipped while you’re away Dishes Still comes Rent Wed 4 Mar" in now
    assert "Carries on as usual Pills" in now
    assert now.count("I’m back") == 1 and "See what it skips" in later
    visitor.form("/vacations", button="Cancel this vacation").send()
    assert ada.get("/me")["away_until"] == "2026-03-08"
    visitor.form("/vacations", button="I’m back").send()
    assert "Going away?" in visitor.read("/vacations")


def test_the_push_worker_comes_with_its_messages(site):
    answer = site.app.test_client().get("/push-worker.js")
    assert answer.mimetype == "text/javascript"
    for name in re.findall(r"MESSAGES\.(\w+)", answer.text):
        assert f'"{name}": "' in answer.text.splitlines()[0]
