"""The pages for signing in say what a step will cost, and what to do at a dead end."""

from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.provider import provider  # noqa: F401 (a fixture)
from tests.support.second_step import App, give_passkey_and_provider, moved, turn_passwords_off

PAGE = "/settings/signing-in"


@on_sqlite
def test_someone_with_no_way_in_is_told_while_still_signed_in(site, ada):
    browser = site.visitor(ada)
    for path in (PAGE, "/login/again"):
        assert "no way to sign in" not in text_of(browser.get(path))
    turn_passwords_off(site)
    browser = moved(site, browser)
    assert "You have no way to sign in again." in text_of(browser.get(PAGE))
    assert "Stay signed in, and ask" in text_of(browser.get("/login/again"))


@on_sqlite
def test_linking_asks_for_the_old_sign_in_only_if_there_is_one(site, provider, ada):  # noqa: F811
    browser = site.visitor()
    assert "as you did before" in provider.sign_in(browser, email=ada.email).text
    assert "Then you can link it to Homelab." in browser.get("/login?linking=1").text
    site.configure(RECURRING_PASSWORDS="no")
    page = provider.sign_in(site.visitor(), email=ada.email).text
    assert "takes no passwords" in page and "as you did before" not in page


@on_sqlite
def test_removing_the_password_says_that_the_app_goes_too(site, ada):
    give_passkey_and_provider(ada)
    assert "turned off too" not in site.visitor(ada).get(PAGE).text
    assert "turned off too" in App(ada).visitor.get(PAGE).text


@on_sqlite
def test_a_recovery_code_says_how_many_are_left(ada):
    app = App(ada)
    page = app.give_password().post("/login/code", code=app.recovery_codes[0])
    assert "You have 9 recovery codes left." in text_of(page)
    page = app.give_password().post("/login/code", code=app.next_code())
    assert page.request.path == "/" and "recovery code" not in text_of(page)
