"""The provider beside the second step, the operator's link and deleting an account."""

from recurring import clock
from recurring.accounts.credentials.links import SignInLink, make_link
from recurring.accounts.user import User
from tests.support.fixtures import on_sqlite
from tests.support.provider import is_signed_in
from tests.support.second_step import App
from tests.support.site import PASSWORD

CONFIRM = "/settings/signing-in/provider"


@on_sqlite
def test_linking_by_email_waits_for_the_second_step(site, provider, ada):
    app, browser = App(ada), site.visitor()
    provider.sign_in(browser, email=ada.email)
    asked = browser.post("/login", email=ada.email, password=PASSWORD)
    assert asked.request.path == "/login/code"
    assert browser.post(CONFIRM, subject="7", yes="1").status_code == 401
    assert site.sql("SELECT id FROM identities") == []
    browser.form(browser.post("/login/code", code=app.next_code()), CONFIRM).send("Link it")
    assert provider.sign_in(site.visitor()).request.path == "/"


@on_sqlite
def test_the_operators_link_lets_someone_link_with_no_passwords(site, provider, ada):
    site.configure(RECURRING_PASSWORDS="no")
    browser = site.visitor()
    assert "recurring user link" in provider.sign_in(browser, email=ada.email).text
    with site.database() as session:
        path = f"/login/link/{make_link(SignInLink, session.get(User, ada.id), clock.now())}"
    browser.form(browser.form(path, path).send(), CONFIRM).send("Link it")
    assert provider.sign_in(site.visitor()).request.path == "/"


def test_deleting_an_account_with_no_password_asks_the_provider_again(site, provider):
    site.account(admin=True)
    site.configure(RECURRING_OIDC_SIGNUP="yes")
    cy = site.visitor()
    provider.sign_in(cy)
    site.at("2026-03-02T12:11Z")
    assert cy.post("/settings/delete").request.path == "/login/again"
    page = provider.sign_in(cy, "/login/oidc/again?back=/settings/delete")
    cy.form(page, "/settings/delete").send()
    assert not is_signed_in(cy)
    assert site.sql("SELECT email FROM users") == [("ada@example.com",)]
    assert site.sql("SELECT id FROM identities") == []
