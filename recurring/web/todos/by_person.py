"""Sets other people's rows on Today apart from the reader's own."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import TypeVar

from recurring.accounts.people import Person
from recurring.forecast.upcoming import Coming
from recurring.todos.views import Row
from recurring.web.templating.lookups import people
from recurring.web.visitor import me

Item = TypeVar("Item", Row, Coming)


def own(items: Iterable[Item]) -> list[Item]:
    """Returns the rows that are the reader's, or anyone's."""
    return [item for item in items if _someone_else(item) is None]


def of_others(items: Iterable[Row | Coming]) -> list[tuple[Person, Sequence[Row | Coming]]]:
    """Returns each other person who has rows, with those rows. People keep their order all day."""
    found = defaultdict(list)
    for item in items:
        person = _someone_else(item)
        if person is not None:
            found[person].append(item)
    return sorted(found.items(), key=lambda each: each[0].id)


def is_anothers(item: Row | Coming) -> bool:
    """Says whether a row is for someone else who has an account, and so is on their Today."""
    person = _someone_else(item)
    return person is not None and person.user_id is not None


def _someone_else(item: Row | Coming) -> Person | None:
    if item.assignee_id is None:
        return None
    person = people().get(item.assignee_id)
    if person is None or person.user_id == me().id:
        return None
    return person
