"""Passwords and invitations."""

import re

import pytest

from tests.support.site import PASSWORD


def still_works(site, account, feed):
    return account.send("GET", "/me").status_code, site.app.test_client().get(feed).status_code


def test_a_reset_ends_tokens_and_the_feed(site, ada):
    feed, admin = ada.post("/feed")["url"], site.visitor(site.account("eve", admin=True))
    link = re.search(r"/reset/[\w-]{20,}", admin.post(f"/admin/accounts/{ada.id}/reset").text)[0]
    site.visitor().post(link, password="another long one")
    assert still_works(site, ada, feed) == (401, 404)


@pytest.mark.parametrize(("ticked", "after"), [(None, (200, 200)), ("on", (401, 404))])
def test_a_change_of_password_offers_to(site, ada, visitor, ticked, after):
    feed, form = (
        ada.post("/feed")["url"],
        visitor.form("/settings/password", action="/settings/password"),
    )
    form.send(current_password=PASSWORD, password="another long one", end_tokens=ticked)
    assert still_works(site, ada, feed) == after


def test_a_new_password_that_is_too_short_is_no_guess(visitor):
    form = {"current_password": PASSWORD, "password": "short"}
    assert {visitor.post("/settings/password", **form).status_code for _ in range(12)} == {422}


def test_an_invitation_is_listed_until_it_is_withdrawn(site):
    admin = site.visitor(site.account(admin=True))
    link = re.search(r"/invitation/[\w-]{20,}", admin.post("/admin/accounts/invite").text)[0]
    stale = admin.form("/admin/accounts", button="Withdraw: A link with no name")
    admin.form("/admin/accounts", button="Withdraw: A link with no name").send()
    assert site.visitor().get(link).status_code == 404
    admin.post("/admin/accounts/invite"), stale.send()
    assert "not yet used" in admin.read("/admin/accounts")
