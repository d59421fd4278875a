"""Matches texts that have no ids, such as the lines of a text box, to existing items."""

from collections import Counter
from collections.abc import Mapping

from recurring.todos.checklist.asking import without_range
from recurring.todos.checklist.rewording import Wording

# Every text is compared with every other, so a longer one is looked for only in its own place.
_MOST_WORDS = 30


def match(old: Mapping[int, str], new: Mapping[int, str]) -> dict[int, int]:
    """Maps the key of each new text to the key of the old text that it matches.

    Equal texts are paired first, then reworded ones. A new text that resembles none of the
    remaining old texts is left out of the result.
    """
    pairs = _equal(old, new)
    old_left = {key: text for key, text in old.items() if key not in pairs.values()}
    new_left = {key: text for key, text in new.items() if key not in pairs}
    if old_left and new_left:
        pairs |= _reworded(old_left, new_left)
    return pairs


def _equal(old: Mapping[int, str], new: Mapping[int, str]) -> dict[int, int]:
    """Pairs equal texts. Several that read the same are paired in order."""
    unpaired: dict[str, list[int]] = {}
    for key, text in old.items():
        unpaired.setdefault(text, []).append(key)
    pairs = {}
    for key, text in new.items():
        if unpaired.get(text):
            pairs[key] = unpaired[text].pop(0)
    return pairs


def _reworded(old: Mapping[int, str], new: Mapping[int, str]) -> dict[int, int]:
    """Pairs each text with its closest rewording. One with two that are as close has no pair."""
    pairs: dict[int, int] = {}
    settled_new: set[int] = set()
    settled_old: set[int] = set()
    for equally_close in _rewordings(old, new):
        candidates = [
            (new_key, old_key)
            for new_key, old_key in equally_close
            if new_key not in settled_new and old_key not in settled_old
        ]
        new_counts = Counter(new_key for new_key, _ in candidates)
        old_counts = Counter(old_key for _, old_key in candidates)
        for new_key, old_key in candidates:
            if new_counts[new_key] == 1 and old_counts[old_key] == 1:
                pairs[new_key] = old_key
        settled_new.update(new_counts)
        settled_old.update(old_counts)
    return pairs


def _rewordings(old: Mapping[int, str], new: Mapping[int, str]) -> list[list[tuple[int, int]]]:
    """Returns the new and old key of each rewording, in groups from the closest to the furthest."""
    old_wordings = {key: Wording(without_range(text)) for key, text in old.items()}
    in_order = dict(zip(new, old, strict=True)) if len(new) == len(old) else {}
    groups: dict[tuple[int, bool], list[tuple[int, int]]] = {}
    for new_key, text in new.items():
        wording = Wording(without_range(text))
        for old_key, old_wording in old_wordings.items():
            has_moved = in_order.get(new_key) != old_key
            if has_moved and max(len(wording.words), len(old_wording.words)) > _MOST_WORDS:
                continue
            distance = wording.distance(old_wording)
            if distance is not None:
                groups.setdefault((distance, has_moved), []).append((new_key, old_key))
    return [groups[rank] for rank in sorted(groups)]
