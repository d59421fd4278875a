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
        return _from_to(name(first), name(last))

    return all_of(name_runs(values, name, name_run))


def numbers_in_english(typed: str) -> str:
    """Returns a list that is typed as `numbers` writes it, with English between the numbers."""
    english = {_from_to("", "").strip(): "to", all_of(["", ""]).strip(): "and"}
    return " ".join(english.get(word.lower(), word) for word in typed.split())


def _from_to(first: str, last: str) -> str:
    return pgettext("numbers", "{first} to {last}", first=first, last=last)
