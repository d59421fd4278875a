"""Both ways of running send reminders, and mail needs none of the site's pages."""

from contextlib import closing

from tests.support.fixtures import on_postgresql, on_sqlite
from tests.support.mailbox import Mailbox
from tests.support.servers import wait_until


def mails_from(start, site, ada):
    with closing(Mailbox()) as mailbox:
        site.configure(**mailbox.settings)
        mailbox.confirm(ada)
        ada.task("Medicine", "every day at 12:01")
        process = start()
        site.at("2026-03-02T12:00:59Z")
        wait_until(lambda: site.sql("SELECT 1 FROM deliveries WHERE id = 2 AND status = 'sent'"))
        process.kill()
    return mailbox.subjects


@on_sqlite
def test_serve_sends_a_reminder(site, ada, processes):
    assert mails_from(processes.serve, site, ada) == ["Medicine"]


@on_postgresql
def test_the_worker_sends_a_reminder(site, ada, redis, processes):
    site.environ["REDIS_URL"] = redis.url
    assert mails_from(processes.worker, site, ada) == ["Medicine"]
