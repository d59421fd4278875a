"""A damaged file is imported or refused, and never anything else."""

import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recurring import clock
from recurring.accounts.user import User
from recurring.db import session
from recurring.invalid import Invalid
from recurring.transfer.exporting import EXPORTS
from recurring.transfer.importing import import_file
from tests.support.fixtures import on_postgresql
from tests.transfer.test_importing import zipped

HERE = Path(__file__).parent
SEEDS = {file.name: file.read_bytes() for file in [*HERE.glob("files/*"), *HERE.glob("exports/*")]}
SEEDS["backup.zip"] = zipped(**{"Home.csv": SEEDS["Home.csv"]})
PIECES = [
    *(
        b"",
        b"\0",
        b"\xff",
        b"\n",
        b'"',
        b",",
        b";",
        b":",
        b"[]",
        b"{}",
        b"null",
        b"true",
        b"-1",
        b"1e999",
    ),
    *(
        b"\\ud800",
        b"\\u0000",
        b"0",
        b"0001",
        b"9999",
        b"9" * 30,
        b"x" * 600,
        b"RRULE",
        b"VTODO",
        b"PT1H",
    ),
    *(
        b"00010101T000000Z",
        b"99991231T235959Z",
        b"0001-01-01T00:00+14:00",
        b"every day",
        b"DTSTART",
        b"DUE",
    ),
]


@st.composite
def damaged(draw, seed):
    """Words swapped or replaced, so that much of the damage gets past the first parser."""
    words = re.split(rb"(\W)", seed)
    at = st.sampled_from([n for n, word in enumerate(words) if word])
    for _ in range(draw(st.integers(1, 3))):
        words[draw(at)] = draw(st.sampled_from(PIECES) | at.map(words.__getitem__))
    return b"".join(words)


def import_and_export(site, account, data):
    with site.app.app_context(), suppress(Invalid):
        user = session.get(User, account.id)
        report = import_file(user, "file", data, clock.now())
        assert all(isinstance(line, str) for line in report.lines())
        for each in EXPORTS.values():
            assert "".join(each.write(user, clock.now())).encode()


@on_postgresql
@pytest.mark.parametrize("name", sorted(SEEDS))
def test_damaged_files(site, ada, name):
    @settings(max_examples=settings.default.max_examples // 2)
    @given(damaged(SEEDS[name]))
    def check(data):
        import_and_export(site, ada, data)

    check()
