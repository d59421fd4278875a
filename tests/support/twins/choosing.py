"""Rewrites `spare.txt` from a recorded run of every twin. `make twins` runs both."""

import json
import re
import sys
from collections import Counter
from itertools import chain
from operator import itemgetter
from pathlib import Path

from tests.support.twins.spare import LIST

HEADING = "# Written by `make twins`. Delete a line to have that test run on PostgreSQL too.\n"

_PLAIN_SELECT = re.compile(r"SELECT ((?:\w+\.\w+, )*\w+\.\w+) (FROM .*)")
_WRITE = re.compile(r"(?:INSERT INTO|UPDATE) \w+")
_NUMBERED_ALIAS = re.compile(r"(?<=[a-z])_\d+\b")


def parts_of(statement):
    """Returns the parts of a statement that PostgreSQL accepts or refuses one by one.

    A write, and the read that Undo makes before it, name whichever columns have changed. Each
    column must be sent, but not each combination. Any other statement is one part.
    """
    statement = " ".join(statement.split())
    select = _PLAIN_SELECT.fullmatch(statement)
    if select and "GROUP BY" not in statement:
        return [*select[1].split(", "), select[2]]
    if write := _WRITE.match(statement):
        pieces = _NUMBERED_ALIAS.sub("", statement).split(", ")
        return [f"{write[0]}: {piece}" for piece in pieces]
    return [statement]


def spare_among(recorded):
    """Returns the ids of twins that can all be left out, with each part of SQL still being sent.

    Every module keeps a twin. The slowest are left out first.
    """
    sent = {}
    for twin in recorded:
        module = twin["test"].partition("::")[0]
        parts = chain.from_iterable(map(parts_of, twin["statements"]))
        sent[twin["test"]] = {module, *parts}

    senders = Counter(chain.from_iterable(sent.values()))
    spare = []
    for twin in sorted(recorded, key=itemgetter("seconds"), reverse=True):
        parts = sent[twin["test"]]
        if not twin["is_needed"] and all(senders[part] > 1 for part in parts):
            senders.subtract(parts)
            spare.append(twin["test"])
    return sorted(spare)


if __name__ == "__main__":
    with Path(sys.argv[1]).open(encoding="utf-8") as file:
        chosen = spare_among([json.loads(line) for line in file])
    LIST.write_text(HEADING + "".join(f"{each}\n" for each in chosen), "utf-8")
