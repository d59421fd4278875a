"""The lines of a client's VTODO that no field of ours holds. They are kept, and given back."""

import re
from collections.abc import Iterator
from datetime import tzinfo

import icalendar

from recurring.dav.content import plain
from recurring.dav.vtodo import BASE
from recurring.dav.xml import CALDAV, Refusal, invalid_data
from recurring.transfer.dates import as_stamp
from recurring.transfer.formats.alarms import Alarms, counts_from_nothing
from recurring.transfer.formats.ical_lines import folded
from recurring.transfer.formats.ical_values import (
    dates_in,
    local,
    text_in,
)

_LONGEST = 64_000
_DEEPEST = 3
_USED = {
    *("UID", "DTSTAMP", "LAST-MODIFIED", "SUMMARY", "DESCRIPTION", "DUE", "DURATION", "DTSTART"),
    *("STATUS", "COMPLETED", "PERCENT-COMPLETE", "PRIORITY", BASE),
    *("RRULE", "RDATE", "EXDATE", "EXRULE", "RECURRENCE-ID"),
}
_VALUE = r'(?:"[^"]*+"|[^";:,]*+)'
_NAME = re.compile(rf"[A-Za-z0-9-]++(?=(?:;[A-Za-z0-9-]++={_VALUE}(?:,{_VALUE})*+)*+:)")


def kept_of(text: str, todo: icalendar.Component, alarms: Alarms, zone: tzinfo) -> str:
    """`text` is the unfolded VTODO that `todo` was parsed from."""
    kept = "".join([*_about_our_fields(todo, zone), *_unused_lines(text, todo, alarms)])
    if len(kept) > _LONGEST:
        said = f"Attachments and other properties can be {_LONGEST:,} characters at most."
        raise Refusal(403, said, f"{CALDAV}max-resource-size")
    return kept


def _about_our_fields(todo: icalendar.Component, zone: tzinfo) -> Iterator[str]:
    """The lines that say more than a field of ours does, in the spelling that `vtodo` reads."""
    for start in dates_in(todo, "DTSTART")[:1]:
        yield f"DTSTART:{as_stamp(local(start, zone))}\r\n"
    for name, worth_keeping in (
        ("PRIORITY", "[2-9]"),
        ("PERCENT-COMPLETE", "[1-9][0-9]?"),
        ("STATUS", "IN-PROCESS"),
    ):
        if re.fullmatch(worth_keeping, value := text_in(todo, name).upper()):
            yield f"{name}:{value}\r\n"


def _unused_lines(text: str, todo: icalendar.Component, alarms: Alarms) -> list[str]:
    """As they were written: the properties, and then the components.

    What is broken is dropped, since some clients end a whole sync at a file that they cannot read.
    """
    properties, components, begun = list[str](), list[list[str]](), list[str]()
    left_out = {*_USED, *(name for name, _ in todo.errors)}
    for line in text.split("\n")[1:-2]:
        if not (name := _NAME.match(line := plain(line))):
            continue
        kind = line.upper().partition(":")[2]
        if name[0].upper() == "BEGIN":
            components += [] if begun else [[]]
            begun.append(kind)
        if begun:
            components[-1].append(folded(line))
        elif name[0].upper() not in left_out:
            properties.append(folded(line))
        if len(begun) > _DEEPEST or (name[0].upper() == "END" and begun[-1:] != [kind]):
            raise invalid_data(f"A VTODO's parts must each END, and be {_DEEPEST} deep at most.")
        if name[0].upper() == "END":
            begun.pop()
    # Removing a due date leaves our own alarms behind. Kept, they would later be served twice.
    others = {id(n) for n in alarms.others if "TRIGGER" in n and not counts_from_nothing(n, todo)}
    unused = [
        (n.name != "VALARM" or id(n) in others) and not any(each.errors for each in n.walk())
        for n in todo.subcomponents
    ]
    return properties + [
        "".join(each) for each, is_kept in zip(components, unused, strict=False) if is_kept
    ]
