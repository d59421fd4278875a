"""Saving the lines of a file that no field holds, for the account that sent it."""

from recurring.accounts.user import User
from recurring.dav.putting.incoming import Incoming
from recurring.todos.caldav.kept_lines import place_in
from recurring.todos.caldav.synced import Resource, lines_of, save_lines
from recurring.transfer.formats.ical.alarms import rings_in, without_defaults


def keep(user: User, resource: Resource, incoming: Incoming, changed: set[str]) -> None:
    lines = lines_of(resource)
    if "kept" in changed:
        lines = lines.with_lines(user.id, incoming.kept.lines)
    if "place" in changed:
        lines = lines.with_place(place_in(incoming.kept.lines))
    rings = rings_in(incoming.todo, incoming.due, incoming.zone)
    has_defaults = len(without_defaults(rings)) < len(rings)
    # Our alarms do not become the client's own by being sent back.
    are_its_own = "alarms" in changed or has_defaults or str(user.id) in lines.alarms
    if are_its_own and (incoming.kept.alarms or incoming.has_our_line):
        lines = lines.with_alarms(user.id, incoming.kept.alarms)
    save_lines(resource, lines)
