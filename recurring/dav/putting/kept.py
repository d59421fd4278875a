"""Extracts the "kept lines" of a client's VTODO: those that map to no field of a to-do.

They are stored and served back, so that the client loses none of its own data.
"""

import re
from collections.abc import Iterable, Iterator
from datetime import tzinfo
from typing import NamedTuple

import icalendar

from recurring.dav.content import plain
from recurring.dav.protocol.xml import invalid_data
from recurring.dav.putting.trimming import MOST_KEPT
from recurring.todos.caldav.kept_lines import Part, parts_of
from recurring.transfer.dates import as_stamp
from recurring.transfer.formats.ical.alarms import Alarms, counts_from_nothing
from recurring.transfer.formats.ical.kept import OUR_PROPERTIES, REFINING
from recurring.transfer.formats.ical.lines import folded
from recurring.transfer.formats.ical.values import dates_in, local, text_in

# VALARM text longer than this is not stored. Equivalent generated alarms are served instead.
_LONGEST_ALARMS = 4000
_DEEPEST = 3
_VALUE = r'(?:"[^"]*+"|[^";:,]*+)'
_NAME = re.compile(rf"[A-Za-z0-9-]++(?=(?:;[A-Za-z0-9-]++={_VALUE}(?:,{_VALUE})*+)*+:)")
# Even apps that rebuild the file from scratch preserve these properties. So if one is missing, the
# user removed it.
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
    """The client's VALARMs that were converted to reminders, as it wrote them."""
    omitted: list[str]
    """The names of the properties and components dropped to stay within `MOST_KEPT`."""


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
        # Drop alarms relative to a date that the file lacks. Those are our own, left behind when
        # the user removed the due date, and keeping them would later serve them twice.
        elif "TRIGGER" in component and not counts_from_nothing(component, todo):
            unused.append(written)
    lines, omitted = _within_limit(parts_of("".join(unused)))
    if len(reminders) > _LONGEST_ALARMS:
        reminders = ""
    return Kept(lines, reminders, omitted)


def with_lost_lines(kept: Kept, served: str) -> Kept:
    """Adds back the `served` lines that an app dropped by rebuilding the file from scratch."""
    parts = list(parts_of(kept.lines))
    held = _HELD_BY_ANY_APP | {each.name for each in parts}
    parts += [each for each in parts_of(served) if each.name not in held]
    lines, omitted = _within_limit(sorted(parts, key=lambda each: each.is_component))
    return Kept(lines, kept.alarms, kept.omitted + omitted)


def _within_limit(parts: Iterable[Part]) -> tuple[str, list[str]]:
    """Drops the largest parts to fit `MOST_KEPT`. Returns the text and the dropped names."""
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
    """Yields lines that add detail to a to-do field, such as PRIORITY:3 to `flagged`.

    They are normalised to the form that `vtodo._split_kept` expects.
    """
    for start in dates_in(todo, "DTSTART")[:1]:
        yield f"DTSTART:{as_stamp(local(start, zone))}\r\n"
    for name, worth_keeping in REFINING.items():
        value = text_in(todo, name).upper()
        if re.fullmatch(worth_keeping, value):
            yield f"{name}:{value}\r\n"


def _as_written(text: str, todo: icalendar.Component) -> tuple[list[str], list[str]]:
    """Returns the original text of the properties that we do not use, and of all subcomponents.

    Malformed lines are dropped, because some clients abort a whole sync on a file they cannot
    parse.
    """
    properties = list[str]()
    components = list[list[str]]()
    open_components = list[str]()
    not_to_keep = {*OUR_PROPERTIES, *(name for name, _ in todo.errors)}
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
