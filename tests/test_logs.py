from urllib.parse import urlsplit

from tests.support.listening import Listener, remind_of
from tests.support.sharing import Home


def test_a_failed_request_is_logged_without_its_secret_or_its_search(site, ada, receiver, caplog):
    listener = Listener(ada, receiver)
    remind_of(ada, "Dentist")
    monitor = ada.task("Backup", "every day at 3am", action={"type": "monitor"})
    urls = [
        listener.last["todos"][0]["done_url"],
        ada.post(f"{Home(ada).url}/invitations")["url"],
        ada.get(f"{monitor}/secret")["ping_url"],
    ]
    site.app.testing = False
    site.app.before_request_funcs[None].insert(0, lambda: 1 / 0)
    for path in [*(urlsplit(each).path for each in urls), "/search?q=lawyer"]:
        site.app.test_client().get(path)
    assert [each.getMessage().split()[2] for each in caplog.records if each.exc_info] == [
        "/answer/…/done",
        "/join/…",
        "/ping/…",
        "/search",
    ]
