"""A browser that may be hiding its time zone asks before it moves the account."""

import pytest

from tests.support.fixtures import on_sqlite
from tests.support.site import PASSWORD

QUESTION = "Is that your zone?"


@pytest.fixture
def ada(site):
    return site.account(zone="Europe/Berlin")


@on_sqlite
@pytest.mark.parametrize("zone", ["UTC", "Etc/UTC", "Etc/GMT", "Atlantic/Reykjavik", "Iceland"])
def test_signing_in_moves_nothing_and_only_that_browser_asks(site, ada, zone):
    task = ada.task(schedule="every day at 18:30")
    hiding = site.visitor(ada, zone=zone)
    assert ada.get(task)["next_run_at"] == "2026-03-02T17:30:00+00:00"
    assert QUESTION in hiding.read("/")
    assert QUESTION not in site.visitor(ada, zone="Europe/Berlin").read("/")


def test_no_keeps_the_zone_and_ends_the_question(site, ada):
    visitor = site.visitor(ada, zone="Europe/Berlin")
    visitor.post("/settings/zone/report", zone="UTC")
    visitor.form("/", button="No, keep Berlin time").send()
    visitor.post("/settings/zone/report", zone="UTC")
    assert ada.get("/me")["zone"] == "Europe/Berlin"
    assert QUESTION not in visitor.read("/")


@on_sqlite
def test_yes_travels_and_can_be_undone(site, ada):
    visitor = site.visitor(ada, zone="Atlantic/Reykjavik")
    visitor.form("/", button="Yes, use Reykjavik time").send()
    assert ada.get("/me")["zone"] == "Atlantic/Reykjavik"
    visitor.post("/settings/zone/undo")
    assert ada.get("/me")["zone"] == "Europe/Berlin"
    assert QUESTION not in visitor.read("/")


@on_sqlite
def test_a_late_yes_does_not_overrule_a_zone_that_was_chosen_since(site, ada):
    form = site.visitor(ada, zone="UTC").form("/", button="Yes, use UTC")
    ada.patch("/me", zone="Asia/Tokyo")
    form.send()
    assert ada.get("/me")["zone"] == "Asia/Tokyo"


@on_sqlite
@pytest.mark.parametrize("given", [{"zone": "UTC"}, {"zone_fixed": True}])
def test_there_is_no_question_where_nothing_would_move(site, ada, given):
    before = ada.patch("/me", **given)
    assert QUESTION not in site.visitor(ada, zone="Atlantic/Reykjavik").read("/")
    assert ada.get("/me") == before


@on_sqlite
def test_a_new_account_is_asked_until_it_chooses_a_zone(site):
    visitor = site.visitor()
    visitor.post(site.setup_path(), email="a@example.com", password=PASSWORD, browser_zone="UTC")
    assert "No, choose my zone" in visitor.read("/")
    visitor.form("/settings/zone?city=Berlin", "/settings/dates").send()
    assert QUESTION not in visitor.read("/")
