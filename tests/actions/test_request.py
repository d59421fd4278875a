import re
import ssl
import threading
from contextlib import closing

import pytest

from recurring.net import outgoing
from tests.support.fixtures import on_sqlite
from tests.support.processes import ROOT
from tests.support.receiver import Receiver
from tests.support.servers import free_port

NINE = "2026-03-03T09:00Z"


def only_run(site, ada, url, **action):
    task = ada.automation(url, action=action)
    site.run(NINE)
    [run] = ada.runs(task)
    return run


@on_sqlite
def test_placeholders_are_filled_in_the_automations_own_zone(site, ada, receiver):
    ada.patch("/me", date_format="dmy_words")
    action = {"method": "put", "headers": {"X-Day": "$weekday"}, "body": '{"é": "$time"}'}
    ada.automation(f"{receiver.url}/ok/é?d=$date&e=%20", "0 23 * * *", action)
    ada.patch("/me", zone="Asia/Tokyo")
    site.run("2026-03-02T23:00Z")
    [call] = receiver.calls
    assert (call.method, call.path) == ("PUT", "/ok/%C3%A9?d=2%20March%202026&e=%20")
    assert (call.headers["X-Day"], call.body.decode()) == ("Monday", '{"é": "23:00"}')
    assert call.headers["Content-Type"] == "application/json"


@on_sqlite
def test_an_automations_date_format_can_be_seen_and_changed(site, ada, visitor, receiver):
    ada.patch("/me", date_format="mdy_slashes")
    task = ada.automation(f"{receiver.url}/ok?day=$date", "0 9 * * *")
    assert ada.get(task)["date_format"] == "mdy_slashes"
    assert "$date is sent like 12/31/2026" in visitor.get(f"{task}/edit").text
    site.run(NINE)

    visitor.form(f"{task}/edit", button="Save").send(date_format="iso")
    site.run("2026-03-04T09:00Z")
    assert receiver.paths == ["/ok?day=03/03/2026", "/ok?day=2026-03-04"]
    assert ada.get("/me")["date_format"] == "mdy_slashes"
    assert ada.patch(task, date_format=None)["date_format"] == "mdy_slashes"


@on_sqlite
def test_only_an_automation_has_a_date_format(ada):
    task = ada.automation("https://example.com/")
    assert "mdy_slashes" in ada.refusal("PATCH", task, date_format="%Y")
    for kind in ("monitor", "todo"):
        assert ada.patch(task, action={"type": kind})["date_format"] is None
        assert "Only an automation" in ada.refusal("PATCH", task, date_format="iso")


@on_sqlite
def test_deleting_an_automation_does_not_speak_of_to_dos(ada, visitor):
    task = ada.automation("https://example.com/")
    page = visitor.post(f"{task}/delete")
    assert "Deleted “Sync”." in page.text and "to-dos are kept" not in page.text
    visitor.undo(page)
    assert ada.get(task)["state"] == "active"


@on_sqlite
def test_the_manuals_code_verifies_the_signature(site, ada, receiver):
    [code] = re.findall(r"(?s)```python\n(.*?)```", (ROOT / "docs/automations.md").read_text())
    exec(code, manual := {})
    task = ada.automation(f"{receiver.url}/ok", action={"body": "hello"})
    secret = ada.get(f"{task}/secret")["signing_secret"]
    for when in ("2026-03-03T09:00Z", "2026-03-04T09:00Z"):
        site.run(when)
    stale, fresh = receiver.calls
    assert manual["verify"](secret, fresh.headers, fresh.body)
    assert not manual["verify"](secret, fresh.headers, b"hellO")
    assert not manual["verify"](secret, stale.headers, stale.body)
    assert stale.headers["Idempotency-Key"] != fresh.headers["Idempotency-Key"]


@on_sqlite
@pytest.mark.parametrize(
    ("path", "result"),
    [
        ("fail", "HTTP 500"),
        ("moved", "HTTP 302, and redirects are not followed"),
        ("garbage", "the answer was not valid HTTP"),
    ],
)
def test_anything_but_2xx_fails(site, ada, receiver, path, result):
    run = only_run(site, ada, f"{receiver.url}/{path}")
    assert (run["status"], run["result"], len(receiver.calls)) == ("failed", result, 1)


@on_sqlite
def test_a_closed_port_says_so(site, ada):
    assert only_run(site, ada, f"http://127.0.0.1:{free_port()}/")["result"] == "Connection refused"


@on_sqlite
@pytest.mark.parametrize("path", ["hold", "drip", "dripbody", "endless"])
def test_the_time_limit_holds(site, ada, receiver, path):
    run = only_run(site, ada, f"{receiver.url}/{path}", timeout=1)
    assert (run["status"], run["reason"]) == ("failed", "timeout")
    assert path == "hold" or receiver.hung_up.wait(10)


def test_output_is_cut_and_always_storable(site, ada, receiver):
    run = only_run(site, ada, f"{receiver.url}/binary")
    assert run["status"] == "succeeded" and 63_000 < len(run["output"].encode()) <= 64_000


@on_sqlite
@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "2130706433", "[::ffff:127.0.0.1]"])
def test_loopback_is_refused_however_it_is_spelled(site, ada, receiver, host):
    task = ada.automation(f"http://{host}:{receiver.port}/ok")
    site.configure(RECURRING_ALLOWED_NETWORKS="")
    site.run(NINE)
    [run] = ada.runs(task)
    assert (run["reason"], receiver.calls) == ("private_address", [])
    assert "RECURRING_ALLOWED_NETWORKS" in run["result"]


@on_sqlite
@pytest.mark.parametrize(
    ("host", "trusted", "result"),
    [
        ("localhost", True, "HTTP 200"),
        ("127.0.0.1", True, "bad cert"),
        ("localhost", False, "bad cert"),
    ],
)
def test_certificates_are_checked(site, ada, certificate, monkeypatch, host, trusted, result):
    if trusted:
        monkeypatch.setattr(
            outgoing, "_tls", lambda: ssl.create_default_context(cafile=certificate)
        )
    with closing(Receiver(certificate)) as receiver:
        assert only_run(site, ada, f"https://{host}:{receiver.port}/ok")["result"].startswith(
            result
        )


@on_sqlite
def test_an_echo_does_not_reveal_header_values(site, ada, receiver):
    run = only_run(site, ada, f"{receiver.url}/echo", headers={"Authorization": "Bearer hunter22"})
    assert "Authorization: [hidden]" in run["output"] and "hunter22" not in run["output"]


@on_sqlite
def test_a_server_that_has_filled_the_connection_is_hung_up_on_too(
    site, ada, receiver, monkeypatch
):
    read, hang_up, is_over = outgoing._Exchange._read, outgoing._Exchange.hang_up, threading.Event()
    monkeypatch.setattr(outgoing._Exchange, "_read", lambda *a: is_over.wait(30) and read(*a))
    monkeypatch.setattr(outgoing._Exchange, "hang_up", lambda *a: (hang_up(*a), is_over.set()))
    assert only_run(site, ada, f"{receiver.url}/endless", timeout=1)["reason"] == "timeout"
    assert receiver.hung_up.wait(10)
