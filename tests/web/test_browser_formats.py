"""An account takes its clock, date order, week and holidays from its browser."""

import pytest

from recurring.accounts.customs import Browser, customs_of
from tests.support.fixtures import on_sqlite
from tests.support.site import PASSWORD

AMERICAN = (12, "mdy_slashes", "sunday", "US")
GERMAN = (24, "dmy_dots", "monday", "DE")
UNCHOSEN = (24, "iso", "monday", None)
NAMES = ("clock", "date_format", "week_starts", "holidays")


@pytest.mark.parametrize(
    ("browser", "customs"),
    [
        (Browser(["en-US", "en"]), AMERICAN),
        (Browser(["en-US"], "UTC"), AMERICAN),
        (Browser(["en"], "America/Chicago"), AMERICAN),
        (Browser(["de", "de-DE", "en-US"]), GERMAN),
        (Browser(["de"]), (24, "dmy_dots", "monday", None)),
        (Browser(["en-GB"], "Europe/London"), (24, "dmy_slashes", "monday", "GB")),
        (Browser(["en-GB"], "America/Chicago"), (24, "dmy_slashes", "monday", "US")),
        (Browser(["en-US"], "Europe/Berlin", clock=12, week_start=6), GERMAN),
        (Browser(["en-US"], "Asia/Kolkata"), (12, "dmy_slashes", "sunday", "IN")),
        (Browser(["en-US"], "America/Denver", 24, 0), (24, "mdy_slashes", "monday", "US")),
        (Browser(["ar-EG"]), (12, "dmy_slashes", "saturday", "EG")),
        (Browser(["sv-SE"]), (24, "iso", "monday", "SE")),
        (Browser(["zh-Hans-CN"]), (24, "iso", "monday", "CN")),
        (Browser([]), None),
        (Browser(["*", "../en", "qq-QQ"]), None),
    ],
)
def test_what_suits_a_browser(browser, customs):
    found = customs_of(browser)
    assert (found and found[:4]) == customs


def speaking(visitor, languages):
    visitor.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = languages
    return visitor


def settings_in(site):
    [found] = site.sql(f"SELECT {', '.join(NAMES)} FROM users")
    return found


@pytest.fixture
def stored(site, ada):
    """Ada's American browser, on an account from before browsers were asked."""
    site.sql("UPDATE users SET was_offered_formats = FALSE")
    return speaking(site.visitor(ada), "en-US,en;q=0.9")


@on_sqlite
@pytest.mark.parametrize(
    ("languages", "zone", "intl", "settings"),
    [
        ("en-US,en;q=0.9", "", "", AMERICAN),
        ("en-US,en;q=0.9", "Europe/Berlin", "en-US.12.7", GERMAN),
        ("en-US", "America/Denver", "en-US.24.", (24, "mdy_slashes", "sunday", "US")),
        ("", "Europe/Berlin", "nonsense", UNCHOSEN),
    ],
)
def test_a_new_account_starts_with_its_browsers(site, languages, zone, intl, settings):
    visitor = speaking(site.visitor(), languages)
    visitor.client.set_cookie("intl", intl)
    page = visitor.post(
        site.setup_path(), email="a@b.example", password=PASSWORD, browser_zone=zone
    )
    assert settings_in(site) == settings
    assert "Switch to" not in page.text


def test_a_stored_account_is_offered_the_change_once_and_can_undo_it(site, stored):
    assert (
        "Switch to times like 8 PM, dates like 12/31/2026, weeks from Sunday "
        "and public holidays (United States)?"
    ) in stored.get("/").text
    assert "Switch to" not in stored.get("/upcoming").text
    assert settings_in(site) == UNCHOSEN
    page = stored.post("/settings/formats/accept", **dict(zip(NAMES, AMERICAN, strict=True)))
    assert settings_in(site) == AMERICAN
    assert "Switch to" not in page.text
    assert "Switch to" not in stored.undo(page).text
    assert settings_in(site) == UNCHOSEN


@on_sqlite
def test_declining_changes_nothing_and_ends_the_offer(site, stored):
    stored.post("/settings/formats/decline")
    assert "Switch to" not in stored.get("/").text
    assert settings_in(site) == UNCHOSEN


@on_sqlite
def test_a_choice_that_was_made_is_not_questioned(ada, stored):
    ada.patch("/me", date_format="dmy_words", holidays="CA")
    assert "Switch to times like 8 PM and weeks from Sunday?" in stored.get("/").text
    ada.patch("/me", clock=24)
    assert "Switch to" not in stored.get("/").text


def test_the_offer_says_which_dates_would_move(ada, stored):
    ada.task("Bins", "every tuesday")
    assert "<small>Dates" not in stored.get("/").text
    ada.task("Payroll", "last workday of the month")
    assert "workdays may move" in stored.get("/").text
    assert "will count from" not in stored.get("/").text
    ada.task("Gym", "3 times a week")
    assert "will count from" in stored.get("/").text


def test_the_date_that_an_automation_sends_is_left_alone(site, ada, stored, receiver):
    action = {"type": "http", "url": f"{receiver.url}/ok/$date"}
    earlier = ada.task("Report", "every sunday", action=action)
    assert "dates like" in stored.get("/").text
    ada.patch("/me", date_format="dmy_dots")
    ada.patch(earlier, action={"timeout": 30})
    later = ada.task("Bericht", "every sunday", action=action)
    for task in (earlier, later):
        ada.post(f"{task}/run")
        site.run()
    assert [call.path for call in receiver.calls] == ["/ok/2026-03-02", "/ok/02.03.2026"]


def test_an_old_offer_leaves_alone_what_was_chosen_since(ada, stored):
    ada.patch("/me", holidays="CA")
    stored.post("/settings/formats/accept", **dict(zip(NAMES, AMERICAN, strict=True)))
    assert (ada.get("/me")["clock"], ada.get("/me")["holidays"]) == (12, "CA")
