"""An open invitation says who it is for, to whoever can withdraw it and for as long as it lasts."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.listening import send_messages
from tests.support.mailbox import Mailbox
from tests.support.sharing import Home
from tests.support.site import PASSWORD, Site

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data")
ACCOUNTS = "/admin/accounts"


@pytest.fixture
def mailbox(site):
    with closing(Mailbox()) as mailbox:
        site.configure(**mailbox.settings)
        yield mailbox


@pytest.fixture
def admin(site, mailbox):
    return site.visitor(site.account("root", admin=True))


def mail_to(admin, name):
    admin.post(f"{ACCOUNTS}/invite/mail", email=f"{name}@example.com")


def withdrawal(admin, name):
    return admin.form(ACCOUNTS, button=f"Withdraw: {name}@example.com")


def is_stored(site, text):
    return any(
        text in str(site.sql(f"SELECT * FROM {each}")) for each in ("invitations", "deliveries")
    )


def test_the_right_one_of_two_mailed_invitations_is_withdrawn(site, admin, mailbox):
    links = {}
    for name in ("bob", "eve"):
        mail_to(admin, name)
        send_messages(site)
        links[name] = mailbox.path("invitation")
    row = "eve@example.com Mailed today 12:00 by root Works until Mon 9 Mar, 12:00"
    assert row in admin.read(ACCOUNTS)
    assert "for eve@example.com no longer works" in text_of(withdrawal(admin, "eve").send())
    assert [site.visitor().get(links[name]).status_code for name in links] == [200, 404]
    assert not is_stored(site, "eve@")


def test_one_that_is_withdrawn_before_it_is_sent_is_never_sent(site, admin, mailbox):
    mail_to(admin, "bob")
    withdrawal(admin, "bob").send()
    send_messages(site)
    assert (mailbox.envelopes, site.sql("SELECT * FROM deliveries")) == ([], [])


@on_sqlite
def test_a_retried_mail_is_one_invitation_which_an_older_page_withdraws(site, admin, mailbox):
    mail_to(admin, "bob")
    form = withdrawal(admin, "bob")
    mailbox.answer = "451 Later"
    send_messages(site)
    assert "will be tried again" in admin.read(ACCOUNTS)
    mailbox.answer = "250 OK"
    site.at("2026-03-02T12:02Z")
    send_messages(site)
    assert site.sql("SELECT count(*) FROM invitations") == [(1,)]
    form.send()
    assert site.visitor().get(mailbox.path("invitation")).status_code == 404


@on_sqlite
def test_a_mail_that_is_refused_says_so(site, admin, mailbox):
    mailbox.answer = "550 No such user"
    mail_to(admin, "bob")
    send_messages(site)
    assert "bob@example.com The email could not be sent" in admin.read(ACCOUNTS)


@on_sqlite
@pytest.mark.parametrize("end", ["used", "expired", "demoted"])
def test_the_address_goes_when_the_invitation_does(site, admin, mailbox, end):
    mail_to(admin, "bob")
    send_messages(site)
    assert is_stored(site, "bob@")
    if end == "used":
        site.visitor().post(mailbox.path("invitation"), email="r@example.com", password=PASSWORD)
    elif end == "expired":
        site.upkeep("2026-03-09T13:00Z")
    else:
        site.account("heir", admin=True)
        admin.post(f"{ACCOUNTS}/1/demote")
    assert not is_stored(site, "bob@")


@on_sqlite
def test_a_link_carries_a_note_that_the_invited_person_never_sees(site, admin):
    form = admin.form(f"{ACCOUNTS}/invite?by=link", button="Get an invitation link")
    assert "100 characters" in text_of(form.send(meant_for="x" * 101))
    link = form.send(meant_for=" Grumpy <b> ").text.partition("/invitation/")[2].partition('"')[0]
    assert "Grumpy <b> Link made today" in admin.read(ACCOUNTS)
    page = site.visitor().get(f"/invitation/{link}")
    assert page.status_code == 200 and "Grumpy" not in page.text


def test_only_a_lists_owner_sees_who_its_invitations_are_for(site, ada, bob, visitor):
    home = Home(ada, bob)
    visitor.post(f"{home.url}/invitations", own_name="Ada", meant_for="Grandma")
    made = ada.post(f"{home.url}/invitations", meant_for="Grandpa")
    ada.post(f"{home.url}/invitations")
    notes = [each["meant_for"] for each in ada.every(f"{home.url}/invitations")]
    assert notes == ["Grandma", "Grandpa", None]
    assert "Invitation for Grandpa" in visitor.read(f"{home.url}/people")
    assert "Grand" not in site.visitor(bob).read(f"{home.url}/people")
    assert "Grand" not in site.visitor().read(f"/join/{made['code']}")


def test_a_mail_that_was_in_the_outbox_at_the_upgrade_is_still_sent(tmp_path):
    dump = Path(__file__).parents[1] / "released/0.2.0/sqlite.sql"
    with closing(sqlite3.connect(tmp_path / "released.db")) as connection:
        connection.executescript(dump.read_text(encoding="utf-8"))
        connection.executescript(
            """DELETE FROM deliveries;
            INSERT INTO deliveries (user_id, type, said, status, created_at, due_at)
            SELECT min(id), 'invitation', 'new@example.com', 'pending',
                '2026-03-02 11:00:00.000000', '2026-03-02 11:00:00.000000'
            FROM users WHERE admin"""
        )
    url = f"sqlite:///{tmp_path / 'released.db'}"
    with (
        closing(Mailbox()) as mailbox,
        closing(Site(tmp_path, DATABASE_URL=url, **mailbox.settings)) as site,
    ):
        site.migrate()
        site.at("2026-03-02T12:00Z")
        send_messages(site)
        assert [each.rcpt_tos for each in mailbox.envelopes] == [["new@example.com"]]
        assert site.visitor().get(mailbox.path("invitation")).status_code == 200
