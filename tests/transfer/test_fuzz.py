"""A damaged file is imported or refused, and never anything else."""

import csv
import io
import json
import re
import zipfile
from datetime import date
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.examples import is_a_long_run
from tests.support.fixtures import on_postgresql
from tests.support.transfer import EXPORTS, FILES, KINDS, workbook, zipped

SEEDS = {file.name: file.read_bytes() for file in [*FILES.iterdir(), *EXPORTS.iterdir()]}
SEEDS["backup.zip"] = zipped(**{"Home.csv": SEEDS["Home.csv"]})
SEEDS["vikunja.zip"] = zipped(**{"data.json": SEEDS["vikunja.json"]})
SEEDS["takeout.zip"] = zipped(**{"Takeout/Tasks/Tasks.json": SEEDS["google-tasks.json"]})
SEEDS["grid.csv"] = b"Chore,Time,Mon,Tue,Wed\nDishes,7pm,Mia,Leo,Mia\nBins,,x,,\n"
SEEDS["unheaded.csv"] = b"Bins,Weekly,Monday,2026-02-23\nOven,Monthly,,2026-02-01\n"
SEEDS["book.xlsx"] = workbook(
    Flat=[["Title", "Schedule", "Due"], ["Rent", "monthly", date(2026, 4, 1)], ["Sweep"]]
)
PIECES = [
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
    b"00010101T000000Z",
    b"99991231T235959Z",
    b"0001-01-01T00:00+14:00",
    b"every day",
    b"DTSTART",
    b"DUE",
]


@st.composite
def damaged(draw, seed):
    """Words swapped or replaced, so that much of the damage gets past the first parser."""
    words = re.split(rb"(\W)", seed)
    at = st.sampled_from([n for n, word in enumerate(words) if word])
    for _ in range(draw(st.integers(1, 3))):
        words[draw(at)] = draw(st.sampled_from(PIECES) | at.map(words.__getitem__))
    return b"".join(words)


@st.composite
def with_a_wrong_value(draw, seed):
    """Still JSON, since damage to its words seldom leaves it so."""
    parts = re.split(rb'(?<=":)( ?(?:"(?:[^"\\]|\\.)*"|[-.\w]+))', seed)
    at = st.sampled_from(range(1, len(parts), 2))
    texts = st.sampled_from(PIECES).map(lambda piece: json.dumps(piece.decode("latin-1")).encode())
    others = st.sampled_from([b"[]", b"{}", b"null", b"true", b"-1", b"9" * 30])
    parts[draw(at)] = draw(at.map(parts.__getitem__) | texts | others)
    return b"".join(parts)


@st.composite
def with_a_wrong_cell(draw, seed):
    """Still CSV, since damage to a file with every cell in quotes seldom leaves it so."""
    rows = list(csv.reader(io.StringIO(seed.decode("latin-1"), newline="")))
    cells = [(n, column) for n, row in enumerate(rows) for column in range(len(row))]
    n, column = draw(st.sampled_from(cells))
    pieces = [piece.decode("latin-1") for piece in PIECES]
    rows[n][column] = draw(st.sampled_from(pieces + [cell for row in rows for cell in row]))
    written = io.StringIO()
    csv.writer(written).writerows(rows)
    return written.getvalue().encode("latin-1")


@st.composite
def damaged_inside(draw, seed):
    """A checksum would catch damage to the ZIP file before its contents were read."""
    with zipfile.ZipFile(io.BytesIO(seed)) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    name = draw(st.sampled_from(sorted(files)))
    return zipped(**files | {name: draw(damaged(files[name]))})


def damage_to(name):
    seed = SEEDS[name]
    if seed.startswith(b"PK"):
        return damaged(seed) | damaged_inside(seed)
    if name.endswith(".json"):
        return damaged(seed) | with_a_wrong_value(seed)
    if name.endswith(".csv"):
        return damaged(seed) | with_a_wrong_cell(seed)
    return damaged(seed)


def row_counts(site):
    tables = ("lists", "tasks", "todos", "runs", "pauses", "imported")
    return site.sql("SELECT " + ", ".join(f"(SELECT count(*) FROM {name})" for name in tables))


def is_imported(site, account, data):
    """Whether it added anything. The account must be new, or what it has would be passed over."""
    before = row_counts(site), account.get("/me")
    answer = account.upload(data, name="file")
    if answer.status_code != 200:
        assert answer.status_code == 422, answer.text
        causes = [cause for each in answer.json["errors"].values() for cause in each]
        assert causes and all(len(cause.split()) > 2 for cause in causes), answer.text
        assert (row_counts(site), account.get("/me")) == before
        return False
    for kind in KINDS:
        export = account.send("GET", f"/export?format={kind}")
        assert export.status_code == 200 and export.text
    return bool(account.todos("all") or account.every("/tasks"))


@pytest.mark.thorough
@on_postgresql
@pytest.mark.parametrize("name", sorted(SEEDS))
def test_damaged_files(site, ada, name):
    assert is_imported(site, ada, SEEDS[name])
    accounts, imported = (site.account(f"user{n}") for n in count()), []

    # The kinds of file share a long run's examples, since each is a whole import and its exports.
    @settings(max_examples=settings.default.max_examples // len(SEEDS) if is_a_long_run() else 12)
    @given(damage_to(name))
    def check(data):
        imported.append(is_imported(site, next(accounts), data))

    check()
    # Some damage must get past the parser, or the rest of the importer is not being tried.
    # A short run has too few examples to tell.
    if is_a_long_run():
        assert sum(imported) >= len(imported) * (0.3 if name.endswith((".csv", ".ics")) else 0.04)
