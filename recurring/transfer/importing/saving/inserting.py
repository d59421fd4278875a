"""Inserting an import's rows, a batch at a time."""

from typing import Any

from recurring.storage import bulk
from recurring.storage.model import Base
from recurring.storage.paging import in_pieces

AT_ONCE = 2000


def insert(model: type[Base], rows: list[dict[str, Any]]) -> list[int]:
    """Inserts the rows, and returns their ids in the same order."""
    id: Any = model.__table__.c.id
    pieces = in_pieces(rows, AT_ONCE)
    return sorted(row[0] for piece in pieces for row in bulk.insert_new(model, piece, id))
