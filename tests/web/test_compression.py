"""What is compressed, and what is not because its size could give a secret away."""

import gzip
import re
from datetime import timedelta

import pytest

from recurring import clock
from recurring.web import assets
from tests.support.dav import XMLNS, Dav
from tests.support.fixtures import on_sqlite
from tests.web.test_every_route import requests_to

pytestmark = on_sqlite

GZIP = {"Accept-Encoding": "gzip, deflate, br"}
LONG = "A long note. " * 100


def is_compressed(answer):
    return answer.content_encoding == "gzip"


def text_in(answer):
    return (gzip.decompress(answer.data) if is_compressed(answer) else answer.data).decode()


def without_tokens(text):
    return re.sub(r'(name="(csrf_token|once)" value|data-tag)="[^"]*"', "", text)


@pytest.fixture
def feed(site, ada, visitor):
    """Fills the account, and gives its feed's path."""
    site.stop_the_clock()
    ada.task("Gym", "every day at 7pm", notes=LONG)
    for number in range(5):
        ada.todo(f"Errand {number}", notes=LONG, due="2026-03-03")
    return re.search(r"/feed/[\w-]+\.ics", visitor.post("/settings/feed").text)[0]


def test_reads_are_compressed_and_say_the_same(ada, visitor, feed):
    pages = ["/", "/upcoming", "/tasks/1", "/search?q=errand", feed, assets.addresses()[0]]
    api = ["/api/v1/todos", "/api/v1/tasks?limit=5", "/api/v1/export"]
    for path in (*pages, *api, "/export.json", "/export.csv", "/export.ics"):
        headers = ada.headers | {"Sec-Fetch-Site": "same-origin"}
        plain = visitor.client.get(path, headers=headers)
        packed = visitor.client.get(path, headers=headers | GZIP)
        assert is_compressed(packed) and not is_compressed(plain), path
        assert len(packed.data) < len(plain.data) / 2, path
        assert packed.content_length == len(packed.data)
        assert without_tokens(text_in(packed)) == without_tokens(plain.text), path
        assert "Accept-Encoding" in packed.vary and "Accept-Encoding" in plain.vary
        head = visitor.client.head(path, headers=headers | GZIP)
        assert is_compressed(head) and not head.data


@pytest.mark.parametrize("accepted", ["identity", "gzip;q=0", "br", "*;q=0"])
def test_a_client_that_takes_no_gzip_gets_none(visitor, accepted):
    for path in ("/", assets.addresses()[0]):
        assert not is_compressed(visitor.client.get(path, headers={"Accept-Encoding": accepted}))


def test_the_feed_keeps_its_etag_and_its_304(site, feed):
    client = site.app.test_client()
    etag = client.get(feed, headers=GZIP).headers["ETag"]
    assert etag == client.get(feed).headers["ETag"] and etag.startswith("W/")
    again = client.get(feed, headers=GZIP | {"If-None-Match": etag})
    assert (again.status_code, again.data, again.content_encoding) == (304, b"", None)
    assert "Accept-Encoding" in again.vary


def test_a_listing_is_compressed_and_an_item_keeps_its_exact_etag(ada, feed):
    dav = Dav(ada)
    file = dav.files()[0]
    body = f"<d:propfind {XMLNS}><d:prop><d:getetag/></d:prop></d:propfind>"
    listing = dav.send("PROPFIND", file.href.rpartition("/")[0] + "/", body, GZIP | {"Depth": "1"})
    assert is_compressed(listing) and file.etag.strip('"') in text_in(listing)
    item = dav.send("GET", file.href, headers=GZIP)
    assert not is_compressed(item) and item.headers["ETag"] == file.etag
    todo = dav.client.get("/api/v1/todos/1", headers=ada.headers | GZIP)
    assert not is_compressed(todo) and todo.headers["ETag"] == '"1"'


def test_the_answer_to_a_write_is_not_compressed_nor_is_its_repeat(ada, visitor):
    headers = ada.headers | GZIP | {"Idempotency-Key": "k"}
    for _ in range(2):
        answer = visitor.client.post("/api/v1/todos", headers=headers, json={"title": "A" * 200})
        assert answer.json["title"] == "A" * 200
    made = visitor.post("/settings/tokens", GZIP, name="Phone")
    assert "Your new token" in made.text


@pytest.mark.parametrize(
    "path, headers, is_safe",
    [
        ("/search?q=guess", {"Sec-Fetch-Site": "same-origin"}, True),
        ("/search?q=guess", {"Sec-Fetch-Site": "none"}, True),
        ("/", {"Sec-Fetch-Site": "cross-site"}, False),
        ("/", {"Sec-Fetch-Site": "same-site"}, False),
        ("/", {}, True),
        ("/search?q=guess", {}, False),
        ("/search?q=guess", {"Referer": "http://localhost/search"}, True),
        ("/", {"Referer": "http://localhost.example/guess"}, False),
    ],
)
def test_what_another_site_asked_for_is_not_compressed(visitor, path, headers, is_safe):
    assert is_compressed(visitor.client.get(path, headers=GZIP | headers)) == is_safe


def test_the_size_of_one_answer_varies(site, feed):
    client = site.app.test_client()
    assert len({len(client.get(feed, headers=GZIP).data) for _ in range(20)}) > 8


def test_no_form_carries_a_token_that_stays_the_same(site, visitor):
    """Flask-WTF signs its secret with the time, and the secret is no use without a signature."""
    site.stop_the_clock()
    first = visitor.form("/").values
    site.at(clock.now() + timedelta(seconds=1))
    second = visitor.form("/").values
    secret, _, signature = first["csrf_token"].split(".")
    assert first["once"] != second["once"] and signature not in second["csrf_token"]
    assert visitor.post("/add", text="Milk", csrf_token=secret).status_code == 400


def test_no_compressed_answer_holds_a_secret(site, receiver):
    ada = site.account(admin=True)
    url = f"{receiver.url}/echo/InItsPath"
    ada.automation(url, action={"body": "InItsBody" + LONG, "headers": {"X-Key": "InAHeader"}})
    ada.post("/tasks", title="Backup", schedule="every day at 3am", action={"type": "monitor"})
    ada.post("/channels", type="webhook", url=f"{receiver.url}/ok/InAChannel")
    ada.post("/tasks/1/run"), site.take_runs()
    ping = ada.get("/tasks/2/secret")["ping_url"].rpartition("/")[2]
    signing = ada.get("/tasks/1/secret")["signing_secret"]
    planted = {"InItsPath", "InItsBody", "InAHeader", "InAChannel", ping, signing}
    paths = {path for _, method, path in requests_to(site) if method == "GET"}
    paths |= {path.replace("/tasks/1", "/tasks/2") for path in paths} | {"/tasks/new?copy=1"}
    client, shown = site.visitor(ada).client, set()
    headers = ada.headers | GZIP | {"Sec-Fetch-Site": "same-origin"}
    for path in sorted(paths):
        answer = client.get(path, headers=headers)
        found = {secret for secret in planted if secret in text_in(answer)}
        assert not (found and is_compressed(answer)), path
        shown |= found
    assert shown == planted - {"InAHeader", "InAChannel"}
    assert is_compressed(client.get(ada.task("Gym"), headers=headers))
