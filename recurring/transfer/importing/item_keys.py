"""The keys by which a later import recognises a file's items."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from recurring.transfer.importing.known import EVENT, IN_FILE
from recurring.transfer.items import Item, content_key, fingerprint

_UID_WIDTH = 12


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
        if item.is_event:
            item.keys += f" {_event_key(item.uid, key)}"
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


def _event_key(uid: str, key: str) -> str:
    """Returns a secondary key that holds the UID. It holds `key` too, since UIDs get reused."""
    uid_digest = fingerprint(uid)[:_UID_WIDTH] if uid else ""
    return f"{EVENT}{uid_digest}:{key[:_UID_WIDTH]}"


def uid_in(keys: Iterable[str]) -> str:
    """Returns the digest of the UID that an event's keys hold, or "" if they hold none."""
    for key in keys:
        if key.startswith(EVENT):
            return key.removeprefix(EVENT).partition(":")[0]
    return ""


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
