"""The lines of a client's VTODO that no field of ours holds. They are kept, and given back."""

import re
from collections.abc import Iterable, Iterator
from datetime import tzinfo
from typing import NamedTuple

import icalendar

from recurring.dav.content import plain
from recurring.dav.protocol.xml import invalid_data
from recurring.dav.putting.trimming import MOST_KEPT, USED
from recurring.todos.caldav.kept_lines import Part, parts_of
from recurring.transfer.dates import as_stamp
from recurring.transfer.formats.ical.alarms import Alarms, counts_from_nothing
from recurring.transfer.formats.ical.lines import folded
from recurring.transfer.formats.ical.values import dates_in, local, text_in

# Longer alarms are answered with ours, which mean the same.
_LONGEST_ALARMS = 4000
_DEEPEST = 3
_VALUE = r'(?:"[^"]*+"|[^";:,]*+)'
_NAME = re.compile(rf"[A-Za-z0-9-]++(?=(?:;[A-Za-z0-9-]++={_VALUE}(?:,{_VALUE})*+)*+:)")
# An app that writes each file afresh still holds these, so one that it leaves out was removed.
_HELD_BY_ANY_APP = {
    "CATEGORIES",
    "RELATED-TO",
    "X-PINNED",
    "PRIORITY",
    "PERCENT-COMPLETE",
    "STATUS",
}


class Kept(NamedTuple):
    lines: str
    alarms: str
    """The VALARMs that our reminders stand for."""
    omitted: list[str]
    """The names of what there was no room for."""


def kept_in(text: str, todo: icalendar.Component, alarms: Alarms, zone: tzinfo) -> Kept:
    """Returns the lines to keep. `text` is the unfolded VTODO that `todo` was parsed from."""
    properties, components = _as_written(text, todo)
    unused = [*_about_our_fields(todo, zone), *properties]
    others = {id(each) for each in alarms.others}
    reminders = ""
    for written, component in zip(components, todo.subcomponents, strict=False):
        if any(each.errors for each in component.walk()):
            continue
        if component.name != "VALARM":
            unused.append(written)
        elif id(component) not in others:
            reminders += written
        # Removing a due date leaves our own alarms behind. Kept, they would later be served twice.
        elif "TRIGGER" in component and not counts_from_nothing(component, todo):
            unused.append(written)
    lines, omitted = _within_limit(parts_of("".join(unused)))
    if len(reminders) > _LONGEST_ALARMS:
        reminders = ""
    return Kept(lines, reminders, omitted)


def with_lost_lines(kept: Kept, served: str) -> Kept:
    """Adds the `served` lines that an app lacks only because it writes each file afresh."""
    parts = list(parts_of(kept.lines))
    held = _HELD_BY_ANY_APP | {each.name for each in parts}
    parts += [each for each in parts_of(served) if each.name not in held]
    lines, omitted = _within_limit(sorted(parts, key=lambda each: each.is_component))
    return Kept(lines, kept.alarms, kept.omitted + omitted)


def _within_limit(parts: Iterable[Part]) -> tuple[str, list[str]]:
    """Returns their text, and the names of the largest ones if those had to go."""
    staying = dict(enumerate(parts))
    excess = sum(len(each.text) for each in staying.values()) - MOST_KEPT
    omitted = []
    for index in sorted(staying, key=lambda each: -len(staying[each].text)):
        if excess <= 0:
            break
        part = staying.pop(index)
        excess -= len(part.text)
        omitted.append(part.name)
    return "".join(each.text for each in staying.values()), omitted


def _about_our_fields(todo: icalendar.Component, zone: tzinfo) -> Iterator[str]:
    """Yields the lines that say more than a field of ours does, spelled as `vtodo` reads them."""
    for start in dates_in(todo, "DTSTART")[:1]:
        yield f"DTSTART:{as_stamp(local(start, zone))}\r\n"
    for name, worth_keeping in (
        ("PRIORITY", "[2-9]"),
        ("PERCENT-COMPLETE", "[1-9][0-9]?"),
        ("STATUS", "IN-PROCESS"),
    ):
        value = text_in(todo, name).upper()
        if re.fullmatch(worth_keeping, value):
            yield f"{name}:{value}\r\n"


def _as_written(text: str, todo: icalendar.Component) -> tuple[list[str], list[str]]:
    """Returns the properties that we do not use, and all the components.

    What is broken is dropped, since some clients end a whole sync at a file that they cannot read.
    """
    properties = list[str]()
    components = list[list[str]]()
    open_components = list[str]()
    not_to_keep = {*USED, *(name for name, _ in todo.errors)}
    inside_the_vtodo = text.split("\n")[1:-2]
    for line in map(plain, inside_the_vtodo):
        found = _NAME.match(line)
        if found is None:
            continue
        name = found[0].upper()
        kind = line.upper().partition(":")[2]
        if name == "BEGIN":
            if not open_components:
                components.append([])
            open_components.append(kind)

        if open_components:
            components[-1].append(folded(line))
        elif name not in not_to_keep:
            properties.append(folded(line))

        ends_another = name == "END" and open_components[-1:] != [kind]
        if ends_another or len(open_components) > _DEEPEST:
            raise invalid_data(f"A VTODO's parts must each END, and be {_DEEPEST} deep at most.")
        if name == "END":
            open_components.pop()
    return properties, ["".join(each) for each in components]
