"""Real mail, through aiosmtpd."""

import html
import re
from contextlib import closing
from dataclasses import replace
from datetime import timedelta
from urllib.parse import urlsplit

import pytest

from recurring import clock
from recurring.drivers.sender import Sender
from recurring.drivers.shutdown import Shutdown
from recurring.reminders.message import Message
from recurring.reminders.transports import mail
from recurring.storage.db import create_app, db
from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.listening import AWKWARD_TITLES, remind_of, send_messages
from tests.support.mailbox import SITE, Mailbox

pytestmark = [on_sqlite, pytest.mark.filterwarnings("ignore:Session.login_data")]


@pytest.fixture
def mailbox(site):
    with closing(Mailbox()) as mailbox:
        site.configure(**mailbox.settings)
        yield mailbox


@pytest.fixture
def confirmed(ada, mailbox):
    mailbox.confirm(ada)
    return mailbox


def first_delivery(site, ada, mailbox, **changes):
    """`changes` are to the mail server, as it was read from the settings."""
    site.configure(**mailbox.settings)
    settings = site.app.config["SETTINGS"]
    site.app.config["SETTINGS"] = replace(settings, mail=replace(settings.mail, **changes))
    ada.post("/channels", type="email")
    send_messages(site)
    return ada.every("/deliveries")[-1]


@pytest.mark.parametrize("security", ["starttls", "tls", "loopback"])
def test_it_logs_in_over_tls(site, ada, certificate, monkeypatch, security):
    if security != "loopback":
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    with closing(Mailbox(certificate, smtps=security == "tls")) as mailbox:
        assert first_delivery(site, ada, mailbox, security=security)["status"] == "sent"
    assert (mailbox.logins, mailbox.envelopes[0].rcpt_tos) == ([b"post"], [ada.email])


@pytest.mark.parametrize("security", ["starttls", "tls"])
def test_a_bad_certificate_gets_no_password(site, ada, certificate, security):
    with closing(Mailbox(certificate, smtps=security == "tls")) as mailbox:
        assert "bad certificate" in first_delivery(site, ada, mailbox, security=security)["why"]
    assert mailbox.logins == mailbox.envelopes == []


def test_a_server_elsewhere_must_offer_starttls(site, ada, mailbox):
    assert "no STARTTLS" in first_delivery(site, ada, mailbox, security="starttls")["why"]
    assert mailbox.envelopes == []


def test_a_wrong_password_names_the_setting(site, ada, certificate):
    with closing(Mailbox(certificate)) as mailbox:
        delivery = first_delivery(site, ada, mailbox, password="wrong")
    assert delivery["status"] == "failed" and "login in RECURRING_SMTP_URL" in delivery["why"]


def test_nothing_else_is_sent_until_the_address_is_confirmed(site, ada, mailbox):
    visitor = site.visitor(ada)
    visitor.form("/settings/reminders", button="Remind me by email").send("Remind me by email")
    send_messages(site)
    link, stranger = mailbox.path("confirm"), site.visitor()
    form = stranger.form(link)
    remind_of(ada, "Too soon")
    assert "Waiting for you" in visitor.read("/settings/reminders")
    assert "will now come to ada@example.com" in text_of(form.send())
    remind_of(ada, "Medicine")
    assert mailbox.subjects == ["Confirm your address for Recurring", "Medicine"]


def test_an_address_gets_three_confirmations_an_hour(site, ada, mailbox):
    for _ in range(3):
        channel = ada.post("/channels", type="email")
        send_messages(site)
        ada.delete(f"/channels/{channel['id']}")
    assert "Only 3" in ada.refusal("POST", "/channels", type="email")
    assert len(mailbox.mails) == 3


def test_a_reminder_comes_in_text_and_html_with_links_that_work(site, ada, confirmed):
    remind_of(ada, "Medicine")
    [sent] = confirmed.mails
    assert (sent["From"], sent["To"]) == ("Recurring <todo@example.com>", ada.email)
    assert sent["Date"] and sent["Message-ID"].endswith("@todo.example.com>")
    assert confirmed.body().startswith("Medicine\nDue today 13:00\n\nDone: http")
    in_text = set(re.findall(r"http\S+", confirmed.body()))
    assert in_text == set(re.findall(r'href="([^"]+)"', confirmed.body("html")))
    assert "Medicine Due today 13:00" in site.visitor().read(confirmed.path("done"))
    site.visitor().form(confirmed.path("done")).send()
    assert ada.titles("done") == ["Medicine"]


def test_mail_is_in_its_recipients_language(site, ada, mailbox):
    ada.patch("/me", language="de")
    ada.post("/channels", type="email")
    send_messages(site)
    site.app.test_client().post(mailbox.path("confirm"))
    remind_of(ada, "Müll")
    assert mailbox.subjects == ["Bestätige deine Adresse für Recurring", "Müll"]
    assert mailbox.body().startswith("Müll\nFällig heute, 13:00\n\nErledigt: http")
    assert "Diese E-Mails abbestellen: http" in mailbox.body()
    page = mailbox.body("html")
    assert 'lang="de"' in page and "Eine Stunde später" in page


def test_a_summary_reads_the_same_from_the_worker_as_from_the_site(site, ada, confirmed):
    ada.todo("Forms", due="2026-03-02"), ada.task("Bins", "every day at 7pm")
    worker, bodies = create_app(site.app.config["SETTINGS"]), []
    for day, app in (("03", site.app), ("04", worker)):
        site.tick(f"2026-03-{day}T08:00:01Z")
        Sender(app, Shutdown()).finish()
        bodies.append(re.sub(r"http\S+", "URL", confirmed.body()))
    with worker.app_context():
        db.engine.dispose()
    for body in bodies:
        assert re.match(r"Today: .*\n\nForms \(.*\)\n  Done: URL\n  Snooze an hour: URL\n", body)
        assert body.endswith("\nBins (today 19:00)\n\nURL\n\nTo stop these emails: URL\n")


def test_titles_stay_text(ada, confirmed):
    for title in [*AWKWARD_TITLES, "💊" * 200, "Zoë’s café, " * 15 + "x"]:
        remind_of(ada, title)
        assert confirmed.subjects[-1].replace("\N{WORD JOINER}", "") == title
        assert confirmed.body().startswith(f"{title}\n")
        page = confirmed.body("html")
        assert title in html.unescape(page) and "<b>" not in page
        raw = confirmed.envelopes[-1].content
        # The limits of RFC 2045 and RFC 2047.
        lines = [each for each in raw.splitlines() if not each.startswith(b"List-Unsub")]
        assert raw.isascii() and max(map(len, lines)) <= 78
    assert {tuple(each.rcpt_tos) for each in confirmed.envelopes} == {(ada.email,)}


def test_a_line_break_in_a_title_makes_no_header(site, mailbox):
    message = Message(1, "test", clock.now(), "Pay\r\nBcc: eve@example.com\u2028X: y", "", SITE)
    with site.database():
        mail.prepare_for("ada@example.com", message)()
    assert mailbox.subjects == ["Pay Bcc: eve@example.com X: y"]
    assert mailbox.envelopes[0].rcpt_tos == ["ada@example.com"]


def test_one_click_unsubscribes_however_old_the_mail_is(site, ada, confirmed):
    remind_of(ada, "Medicine")
    raw = confirmed.envelopes[0].content.decode()
    path = urlsplit(re.search(r"^List-Unsubscribe: <(\S+)>\r$", raw, re.MULTILINE)[1]).path
    assert confirmed.mails[0]["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    site.at("2026-06-01T12:00Z")
    client = site.app.test_client()
    assert client.get(path).status_code == 200 and len(ada.every("/channels")) == 1
    clicks = [client.post(path, data={"List-Unsubscribe": "One-Click"}) for _ in range(2)]
    assert [each.status_code for each in clicks] == [200, 200] and ada.every("/channels") == []


@pytest.mark.parametrize(("code", "status", "mails"), [(451, "sent", 1), (550, "failed", 0)])
def test_only_a_passing_refusal_is_tried_again(site, ada, confirmed, code, status, mails):
    confirmed.answer = f"{code} Not for ada@example.com"
    remind_of(ada, "Medicine")
    assert ada.every("/deliveries")[0]["why"].endswith(f"(SMTP {code}).")
    confirmed.answer = "250 OK"
    site.at(clock.now() + timedelta(seconds=61))
    send_messages(site)
    assert (ada.every("/deliveries")[0]["status"], len(confirmed.mails)) == (status, mails)


def test_forgot_says_the_same_either_way_and_its_link_works_once(site, ada, confirmed):
    stranger = site.visitor()
    assert "Forgot your password?" in stranger.read("/login")
    answers = [stranger.form("/forgot").send(email=n) for n in ("eve@example.com", ada.email)]
    assert len({(each.status_code, each.text) for each in answers}) == 1
    send_messages(site)
    [sent], link = confirmed.mails, confirmed.path("reset")
    assert sent["To"] == ada.email and "List-Unsubscribe" not in sent
    assert stranger.form(link).send(password="a brand new password").request.path == "/"
    assert site.visitor().get(link).status_code == 404


def test_an_account_gets_three_resets_an_hour(site, ada, mailbox):
    answers = [site.visitor().post("/forgot", email=ada.email) for _ in range(4)]
    send_messages(site)
    assert len({text_of(each) for each in answers}) == 1 and len(mailbox.mails) == 3


def test_with_no_mail_there_is_no_forgot(site, ada):
    assert site.visitor().get("/forgot").status_code == 404
    assert "/forgot" not in site.visitor().get("/login").text


def test_an_admin_invites_by_mail(site, mailbox):
    admin = site.visitor(site.account(admin=True))

    def invite(email):
        form = admin.form("/admin/accounts/invite", button="Send the invitation")
        return text_of(form.send(email=email))

    assert "already an account" in invite("ada@example.com")
    assert "cannot be sent" in invite("zoë@example.com")
    assert "on its way" in invite("bob@example.com")
    send_messages(site)
    assert [each.rcpt_tos for each in mailbox.envelopes] == [["bob@example.com"]]
    assert "bob@example.com Mailed today" in admin.read("/admin/accounts")
    form = site.visitor().form(mailbox.path("invitation"))
    assert form.send(email="bob@example.com", password="a long password").request.path == "/"
