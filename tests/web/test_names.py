"""An account is asked for its name when it is made, or else when it first invites or joins."""

import re

import pytest

from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home
from tests.support.site import PASSWORD

NEW = {"email": "first.last1984@example.com", "password": PASSWORD}


def path_in(answer, kind):
    return re.search(rf"http://localhost(/{kind}/[\w-]+)", answer.text)[1]


def stored_name(site):
    [(name,)] = site.sql("SELECT chosen_name FROM users WHERE email = :email", email=NEW["email"])
    return name


@pytest.fixture(params=["setup", "signup", "invitation", "join"])
def way_in(site, request):
    if request.param == "setup":
        return site.setup_path()
    admin = site.account(admin=True)
    if request.param == "signup":
        site.configure(RECURRING_SIGNUP="open")
        return "/signup"
    if request.param == "invitation":
        return path_in(site.visitor(admin).post("/admin/accounts/invite"), "invitation")
    return "/join/" + admin.post(f"{Home(admin).url}/invitations")["code"]


@on_sqlite
@pytest.mark.parametrize(("typed", "stored"), [({"name": " Dana "}, "Dana"), ({}, None)])
def test_a_new_account_is_asked_its_name_and_a_program_may_send_none(site, way_in, typed, stored):
    visitor = site.visitor()
    assert "Your name" in visitor.read(way_in)
    visitor.post(way_in, **NEW, **typed)
    assert stored_name(site) == stored


@on_sqlite
def test_a_refused_name_leaves_the_link_working(site, way_in):
    visitor = site.visitor()
    refusal = visitor.form(way_in).send(name="x" * 51, **NEW)
    assert refusal.status_code == 422
    assert 'id="name-error"' in refusal.text
    visitor.form(refusal).send(name="Dana", **NEW)
    assert stored_name(site) == "Dana"


def test_a_stored_account_is_asked_once_when_it_invites(site, ada):
    people = f"{Home(ada).url}/people?add=link"
    visitor = site.visitor(ada)
    form = visitor.form(people, button="Get an invitation link")
    assert 'id="own_name-error"' in form.send(own_name="x" * 51).text
    link = path_in(form.send(own_name="Dana"), "join")
    assert "Dana invites you to “Home”" in site.visitor().read(link)
    assert "Your name, for" not in visitor.read(people)


@on_sqlite
@pytest.mark.parametrize("query", ["", "?by=link"])
def test_a_stored_admin_is_asked_once_when_inviting_to_the_site(site, receiver, query):
    site.configure(
        RECURRING_BASE_URL="http://localhost",
        RECURRING_SMTP_URL=f"smtp://127.0.0.1:{receiver.port}",
        RECURRING_MAIL_FROM="todo@example.com",
    )
    admin = site.account(admin=True)
    visitor = site.visitor(admin)
    page = f"/admin/accounts/invite{query}"
    button = "Get an invitation link" if query else "Send the invitation"
    fields = {} if query else {"email": "new@example.com"}
    refusal = visitor.form(page, button=button).send(own_name="x" * 51, **fields)
    assert 'id="own_name-error"' in refusal.text
    visitor.form(refusal, button=button).send(own_name="Dana", **fields)
    assert admin.get("/me")["name"] == "Dana"
    assert "Your name, for" not in visitor.read(page)


def test_a_stored_account_is_asked_when_it_joins(site, ada, bob):
    home = Home(ada)
    link = "/join/" + ada.post(f"{home.url}/invitations")["code"]
    assert "You have joined" in text_of(site.visitor(bob).form(link).send(name="Sam"))
    assert list(home.members) == ["ada", "Sam"]


@on_sqlite
def test_sharing_starts_by_making_a_list(site, ada):
    visitor = site.visitor(ada)
    people = visitor.form("/share", button="Next: add people").send()
    assert "Add someone" in text_of(people)
    assert [each["name"] for each in ada.every("/lists")] == ["Home"]
    assert 'href="/lists/1/people"' in visitor.get("/share").text
