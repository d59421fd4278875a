"""What counts as a whole answer, and what is logged of one."""

import html
import json
import socket
from urllib.parse import quote, quote_plus

import pytest

from tests.support.fixtures import on_sqlite

pytestmark = on_sqlite
SECRET = 'a/b+c="d<e>\\f g&h'


@pytest.fixture
def answered(site, ada, receiver):
    def run(raw, path="raw", **action):
        receiver.raw = raw if callable(raw) else lambda _: raw
        ada.post(f"{(task := ada.automation(f'{receiver.url}/{path}', action=action))}/run")
        site.run()
        return ada.runs(task)[0]

    return run


def test_it_reads_on_past_early_hints(answered):
    assert answered(None, "hints")["result"] == "HTTP 200"


@pytest.mark.parametrize(
    "rest",
    [
        b"Content-Length: 10\r\n\r\nhalf",
        b"Content-Length: 900000\r\n\r\n" + b"x" * 200_000,
        b"Transfer-Encoding: chunked\r\n\r\n4\r\nhalf\r\n",
    ],
    ids=["short", "long", "chunked"],
)
def test_an_answer_cut_short_has_failed(answered, rest):
    run = answered(b"HTTP/1.1 200 OK\r\n" + rest)
    assert (run["status"], run["result"]) == ("failed", "the answer was cut short")


def test_a_long_answer_is_read_to_its_end(answered, receiver):
    run = answered(b"HTTP/1.1 200 OK\r\n\r\n" + b"x" * 20_000_000)
    assert run["status"] == "succeeded" and not receiver.hung_up.is_set()
    assert (
        run["output"].endswith("[The start of 20,000,000 bytes]") and len(run["output"]) == 64_000
    )


@pytest.mark.parametrize(
    ("charset", "codec"), [("ISO-8859-1",) * 2, ("utf-16",) * 2, ("rot13", "utf-8")]
)
def test_its_charset_is_read(answered, charset, codec):
    head = f"HTTP/1.1 200 OK\r\nContent-Type: text/plain; charset={charset}\r\n\r\n"
    assert answered(head.encode() + "Grüße".encode(codec))["output"] == "Grüße"


@pytest.mark.parametrize(
    "escape",
    [
        lambda text: json.dumps(text)[1:-1].replace("/", "\\/"),
        lambda text: json.dumps(json.dumps(text)[1:-1])[1:-1],
        lambda text: "".join(f"\\u{ord(each):04X}" for each in text),
        quote,
        quote_plus,
        html.escape,
    ],
)
@pytest.mark.parametrize("before", [0, 63_950])
def test_an_echoed_header_value_is_hidden_however_it_is_escaped(answered, escape, before):
    def raw(headers):
        return b"HTTP/1.1 200 OK\r\n\r\n" + f"{'.' * before}({escape(headers['X-Key'])})".encode()

    assert answered(raw, headers={"X-Key": SECRET})["output"].lstrip(".").startswith("([hidden]")


def test_a_host_is_encoded_as_browsers_do(site, ada, receiver, monkeypatch):
    asked, real = [], socket.getaddrinfo

    def look_up(host, *rest, **options):
        asked.append(host)
        return real("127.0.0.1", *rest, **options)

    task = ada.automation(f"http://faß.example:{receiver.port}/ok")
    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    ada.post(f"{task}/run"), site.run()
    assert asked[0] == "xn--fa-hia.example" and asked[0] in receiver.calls[0].headers["Host"]


@pytest.mark.parametrize("host", ["127.0.0.2", "[::1]", "0x7f.2"])
def test_a_private_address_is_refused_when_saved_and_the_setting_is_named(ada, host):
    action = {"type": "http", "url": f"http://{host}/"}
    said = ada.refusal("POST", "/tasks", title="Sync", schedule="daily", action=action)
    assert "RECURRING_ALLOWED_NETWORKS" in said


def test_one_echoed_cookie_of_several_is_hidden(answered):
    run = answered(
        b"HTTP/1.1 200 OK\r\n\r\nsid=Zq9Zq9Zq9", headers={"Cookie": "sid=Zq9Zq9Zq9; a=b"}
    )
    assert run["output"] == "sid=[hidden]"


def test_a_short_value_is_hidden_where_it_is_a_whole_word(answered):
    body = b'pin=4711, "a\\n4711" a%3D4711\t4711 but 147110 and x4711'
    run = answered(b"HTTP/1.1 200 OK\r\n\r\n" + body, headers={"X-Pin": "4711"})
    assert (
        run["output"] == 'pin=[hidden], "a\\n[hidden]" a%3D[hidden]\t[hidden] but 147110 and x4711'
    )
