import csv
import io

import pytest


@pytest.fixture
def rows(ada):
    """Gives a Record's rows as "day time state reason", with the day of the month."""

    def read(task, first="2026-03-01", last="2026-03-31", account=ada):
        found = account.every(f"{task}/record?from={first}&to={last}")
        parts = ((row["day"][8:], row["time"], row["state"], row["reason"]) for row in found)
        return [" ".join(filter(None, each)) for each in parts]

    return read


@pytest.fixture
def sheet(ada):
    def read(task, query="from=2026-03-01&to=2026-03-31", account=ada):
        answer = account.send("GET", f"{task}/record?format=csv&{query}")
        assert answer.mimetype == "text/csv" and answer.text.startswith("\ufeff")
        # Whatever is not in quotes is read as a number.
        headings, *lines = csv.reader(io.StringIO(answer.text[1:]), quoting=csv.QUOTE_NONNUMERIC)
        return [dict(zip(headings, line, strict=True)) for line in lines]

    return read
