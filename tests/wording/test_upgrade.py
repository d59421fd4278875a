"""The sentences that releases stored become phrases that read the same."""

import sqlite3
from contextlib import closing
from importlib import import_module
from pathlib import Path

import pytest

from recurring.storage import migrations
from recurring.wording import code_of, from_stored
from tests.support.site import Site

[PATH] = Path(migrations.__path__[0], "versions").glob("*_phrases.py")
step = import_module(f"{migrations.__name__}.versions.{PATH.stem}")


@pytest.mark.parametrize(
    ("sentences", "text", "code"),
    [
        (
            "NOTICES",
            "“A “b” c” failed (1,200 runs in a row have gone wrong), and is stopped",
            "notice.task",
        ),
        ("NOTICES", "“Backup” has not reported in (2 times in a row)", "notice.task"),
        ("NOTICES", "“Backup” is Bob’s problem", None),
        (
            "NOTICES",
            "Reminders: the webhook at a.example (2) cannot be reached",
            "notice.channel_failing",
        ),
        (
            "NOTICES",
            "The receiver refused it (HTTP 400). [See your channels](/settings)",
            "notice.channel_notes",
        ),
        ("NOTICES", "Ring Bob. [See your channels](/settings)", None),
        (
            "STOPS",
            "It is set to stop when it fails, and it did: Connection refused.",
            "stop.failed",
        ),
        ("RESULTS", "Recurring could not run it (KeyError)", "run.fault"),
        ("RESULTS", "Connection refused", None),
        ("TARGETS", "script a browser", "target.script"),
        ("CHANNEL_NAMES", "Firefox on Linux", "browser.on_system"),
        ("CHANNEL_NAMES", "ntfy at ntfy.sh (2)", "channel.numbered"),
        ("CHANNEL_NAMES", "Phone (2)", None),
        ("CHANNEL_NAMES", "Tablet on fridge", None),
    ],
)
def test_a_sentence_is_recognised_or_left_and_reads_the_same(sentences, text, code):
    read = from_stored(step._converter(getattr(step, sentences))(text))
    assert (read, code_of(read)) == (text, code)


def test_every_sentence_with_no_values_has_its_code():
    tables = [*step.NESTED.values(), step.NOTICES, step.STOPS, step.TARGETS]
    for sentences in tables:
        for code, text in sentences.items():
            if "{" not in text:
                assert code_of(from_stored(step._converter(sentences)(text))) == code


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_what_a_release_stored_is_left_with_no_sentence(tmp_path, release):
    dump = Path(__file__).parents[1] / "released" / release / "sqlite.sql"
    with closing(sqlite3.connect(tmp_path / "released.db")) as connection:
        connection.executescript(dump.read_text(encoding="utf-8"))
    with closing(Site(tmp_path, DATABASE_URL=f"sqlite:///{tmp_path / 'released.db'}")) as site:
        site.migrate()
        stored = site.sql(
            """SELECT notes FROM todos WHERE notice_about IS NOT NULL AND NOT edited
            UNION SELECT title FROM todos WHERE notice_about IS NOT NULL AND NOT edited
            UNION SELECT stopped_because FROM tasks
            UNION SELECT target FROM runs
            UNION SELECT result FROM runs
            UNION SELECT said FROM deliveries WHERE type = 'alert'"""
        )
    read = [from_stored(text) for (text,) in stored if text]
    assert {"notice.task", "stop.failed", "http.status"} <= set(map(code_of, read))
    assert [text for text in read if code_of(text) is None] == []
