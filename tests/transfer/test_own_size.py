"""Our own export comes back, though it is larger than another app's file may be."""

import io
import json
import tracemalloc

import pytest

from recurring import clock
from recurring.accounts.calendar import Calendar
from recurring.accounts.user import User
from recurring.storage.db import session
from recurring.transfer import limits
from recurring.transfer.importing.importer import import_file
from recurring.transfer.importing.recognising import read_file
from recurring.transfer.items import Source
from tests.support.fixtures import on_sqlite
from tests.support.transfer import KINDS, import_by_page, zipped

pytestmark = on_sqlite


@pytest.fixture
def export(site):
    bob = site.account("bob")
    for title in ("Milk", "Tax", "Post"):
        bob.todo(title)
    return bob.export


def padded(text, megabytes):
    return text + " " * (megabytes * 2**20)


@pytest.mark.parametrize(("kind", "megabytes"), [("json", 23), ("ics", 21)])
@pytest.mark.thorough
def test_the_api_takes_our_export_past_20_mb(ada, export, kind, megabytes):
    ada.imports(padded(export(kind), megabytes))
    assert len(ada.todos()) == 3


def test_the_page_takes_our_json_past_20_mb(ada, visitor, export):
    import_by_page(visitor, padded(export(), 23))
    assert len(ada.todos()) == 3


def test_our_json_can_come_in_a_zip(ada, export):
    ada.imports(zipped(**{"recurring.json": export()}))
    assert len(ada.todos()) == 3


def test_past_its_own_limit_the_refusal_says_what_takes_it(ada, export):
    large = padded(export(), 31)
    for file in (large, zipped(**{"recurring.json": large})):
        assert "recurring import" in ada.upload(file).json["message"]


def test_another_file_is_still_refused_at_20_mb(ada):
    assert ada.upload(padded("title\nMilk\n", 21)).status_code == 413


def test_our_json_has_an_item_limit_of_its_own(ada, export, monkeypatch):
    monkeypatch.setattr(limits, "OUR_OTHERS", limits.OUR_OTHERS._replace(items=2))
    assert "2 items at most" in ada.upload(export("csv").encode()).json["message"]
    assert ada.imports(export(), dry_run=True)["todo_counts"] == {"open": 3}
    many = json.loads(export()) | {"todos": [{}] * 75_001}
    assert "75,000 items at most" in ada.upload(json.dumps(many)).json["message"]


@pytest.mark.parametrize("kind", KINDS)
def test_the_command_takes_every_export_at_any_size(site, ada, export, monkeypatch, kind):
    for name in ("USUAL", "OUR_JSON", "OUR_OTHERS"):
        monkeypatch.setattr(limits, name, limits.Limits(size=100, items=2))
    file = io.BytesIO(export(kind).encode())
    with site.app.app_context():
        data = limits.read_within_limit(file, any_size=True)
        import_file(session.get_one(User, ada.id), "", data, clock.now(), any_size=True)
        session.commit()
    assert len(ada.todos()) == 3


def test_a_closed_todo_is_written_with_no_defaults(ada):
    ada.patch(ada.todo("Milk"), state="done")
    [todo] = json.loads(ada.export())["todos"]
    assert all(todo.values()) and "place" not in todo


@pytest.mark.parametrize("kind", ["csv", "ics"])
@pytest.mark.thorough
def test_one_emoji_does_not_multiply_the_memory_that_a_file_takes(site, ada, kind):
    ada.todo("Sweep 🧹")
    size = 4 * 2**20
    text = ada.export(kind)
    if kind == "csv":
        text += f"{' ' * 1023}\n" * (size // 1024)
    else:
        event = f"BEGIN:VEVENT\r\nSUMMARY:{'x' * 4096}\r\nEND:VEVENT\r\n"
        text = text.replace("END:VCALENDAR", event * (size // 4096) + "END:VCALENDAR")
    data = text.encode()

    def read():
        read_file(Source("", Calendar("UTC").place(), clock.now(), data))

    with site.app.app_context():
        # The first reading loads the detector's tables.
        read()
        tracemalloc.start()
        try:
            read()
            _, peak = tracemalloc.get_traced_memory()
        finally:
            tracemalloc.stop()
    assert peak < 4 * size
