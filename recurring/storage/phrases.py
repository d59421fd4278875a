"""Column types for text that may be a `Phrase`, which is stored as its code and values.

The column type turns a phrase into words whenever it is read, so no page, export or message can
forget to. SQL sees only the stored form, and so can test a phrase for equality but not search its
words.
"""

from typing import Annotated, Any

import sqlalchemy as sa
from sqlalchemy.orm import mapped_column

from recurring.wording import from_stored, to_stored

Pairs = dict[str, list[Any]]


class TextOrPhrase(sa.TypeDecorator[str]):
    impl = sa.Text
    cache_ok = True

    as_stored = staticmethod(to_stored)

    def process_bind_param(self, value: str | None, dialect: sa.Dialect) -> Any:
        return to_stored(value)

    def result_processor(self, dialect: sa.Dialect, coltype: object) -> Any:
        # Neither driver converts text, and `process_result_value` would add a call to each row.
        return from_stored


class PairsWithPhrases(sa.TypeDecorator[Pairs]):
    """JSON of the form {column: [before, after]}, in which the values may be phrases."""

    impl = sa.JSON
    cache_ok = True

    @staticmethod
    def as_stored(pairs: Pairs) -> Pairs:
        return {name: list(map(to_stored, pair)) for name, pair in pairs.items()}

    def process_bind_param(self, value: Pairs | None, dialect: sa.Dialect) -> Pairs | None:
        return value and self.as_stored(value)

    def process_result_value(self, value: Pairs | None, dialect: sa.Dialect) -> Pairs | None:
        return value and {name: list(map(from_stored, pair)) for name, pair in value.items()}


PHRASE_TYPES = (TextOrPhrase, PairsWithPhrases)
Worded = Annotated[str, mapped_column(TextOrPhrase)]
