"""The keys by which a later import recognises a file's items."""

from collections import Counter
from dataclasses import replace

from recurring.transfer.importing.known import IN_FILE
from recurring.transfer.items import Item, content_key, fingerprint


def give_keys(items: list[Item]) -> None:
    """Sets each item's `keys`, by which a later import recognises it.

    Keys are stored, so changing how they are computed would make old files import a second time.
    """
    seen = Counter[str]()
    for item in items:
        item.has_id = bool(item.id)
        key = _first_key(item)
        seen[key] += 1
        if seen[key] > 1:
            # Identical rows are separate items, so each needs its own key.
            key = fingerprint(key, seen[key])
        item.keys = key
        # The id is not needed again, and dropping it frees its memory.
        item.id = ""
    # Where the list is named after the file, renaming the file changes the keys above. So add a
    # secondary key, made of a hash of the content without list names and the item's position.
    named = [item for item in items if item.list_is_file_name]
    whole = fingerprint([content_key(replace(_as_written(item), list_name="")) for item in named])
    for number, item in enumerate(named):
        item.keys += f" {IN_FILE}{whole[:20]}{number}"


def _first_key(item: Item) -> str:
    if item.has_id:
        return fingerprint(item.id)
    return item.keys or content_key(_as_written(item))


def series_key(item: Item) -> str:
    """Returns the key of the series that the item is an occurrence of, or "" if there is none."""
    if not item.series_id:
        return ""
    return fingerprint(item.series_id)


def _as_written(item: Item) -> Item:
    """Returns the item as it was before its tags were taken out of its other fields."""
    if not item.as_written:
        return item
    return replace(item, **item.as_written)
