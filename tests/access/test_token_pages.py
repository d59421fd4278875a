"""Settings' forms for API tokens and apps. It starts at noon on Monday 2 March 2026."""

import re

import pytest

from tests.support.clients import Account, text_of
from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home

pytestmark = on_sqlite

TOKENS, APPS = "/settings/tokens", "/settings/apps"


def make(site, ada, page, **chosen):
    name = {"name" if page == TOKENS else "app_name": "Made here"}
    return site.visitor(ada).form(f"{page}/new", page).send(**name, **chosen)


def holder(site, ada, answer):
    return Account(site, ada.id, ada.email, re.search(r'value="(rec_[^"]+)', answer.text)[1])


@pytest.mark.parametrize(
    ("page", "export", "said"),
    [(TOKENS, 200, "do everything"), (APPS, 403, "change all your lists")],
)
def test_an_untouched_form_limits_nothing_more(site, ada, page, export, said):
    Home(ada)
    made = holder(site, ada, make(site, ada, page))
    site.at("2040-01-01T00:00Z")
    made.todo()
    assert made.status("GET", "/export") == export
    assert f"Made here Can {said} Added" in site.visitor(ada).read(page)


@pytest.mark.parametrize(("page", "other_page"), [(TOKENS, APPS), (APPS, TOKENS)])
def test_it_gets_what_was_chosen_and_is_listed_where_it_was_made(site, ada, page, other_page):
    home, work = Home(ada), Home(ada, name="Work")
    todo = home.todo()
    answer = make(site, ada, page, access="tick", reach="some", list_ids=[home.id], days="7")
    made = holder(site, ada, answer)
    made.patch(todo, state="done")
    assert made.status("DELETE", todo) == 403 and made.status("GET", work.url) == 404
    assert "Made here Can check things off in Home Works until" in site.visitor(ada).read(page)
    assert "Made here" not in site.visitor(ada).read(other_page)

    site.upkeep("2026-03-09T14:00Z")
    assert made.status("GET", todo) == 401
    assert "Made here Can check things off in Home Expired" in site.visitor(ada).read(page)
    site.upkeep("2026-04-09T14:00Z")
    assert "Made here" not in site.visitor(ada).read(page)


@pytest.mark.parametrize("page", [TOKENS, APPS])
@pytest.mark.parametrize(
    ("chosen", "said"),
    [
        ({"reach": "some"}, "at least one list"),
        ({"reach": "some", "list_ids": ["99"]}, "lists is gone"),
        ({"days": "soon"}, "can last from 1"),
    ],
)
def test_a_bad_choice_makes_nothing_and_keeps_the_rest(site, ada, page, chosen, said):
    Home(ada)
    answer = make(site, ada, page, access="read", **chosen)
    assert answer.status_code == 422 and said in text_of(answer)
    assert site.visitor(ada).form(answer, page).values["access"] == "read"
    assert "Made here" not in site.visitor(ada).read(page)
