"""Lists in a description. Babel's would put a comma before an American "and"."""

from collections.abc import Callable, Iterable

from recurring.i18n import pgettext
from recurring.schedule.words import runs

Join = Callable[[Iterable[str]], str]


def all_of(items: Iterable[str]) -> str:
    """Returns one or more items as "a, b and c"."""
    *most, last = items
    if not most:
        return last
    return pgettext("schedule", "{most} and {last}", most=", ".join(most), last=last)


def any_of(items: Iterable[str]) -> str:
    """Returns one or more items as "a, b or c"."""
    *most, last = items
    if not most:
        return last
    return pgettext("schedule", "{most} or {last}", most=", ".join(most), last=last)


def name_runs(
    values: Iterable[int], name: Callable[[int], str], name_run: Callable[[int, int], str]
) -> list[str]:
    """Returns a name for each value, in order, or for each run from a first to a last."""
    return [name(first) if first == last else name_run(first, last) for first, last in runs(values)]


def numbers(values: Iterable[int], name: Callable[[int], str] = str) -> str:
    """Returns numbers as "1, 3 and 10 to 14"."""

    def name_run(first: int, last: int) -> str:
        return pgettext("numbers", "{first} to {last}", first=name(first), last=name(last))

    return all_of(name_runs(values, name, name_run))
