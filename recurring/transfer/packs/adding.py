"""Adding the chosen items of a starter pack to a list, as one import."""

from collections.abc import Collection, Iterator, Sequence
from copy import deepcopy
from datetime import datetime

from recurring.accounts.members import Member, members_of
from recurring.accounts.ownership import calendar_of, lock
from recurring.accounts.user import User
from recurring.changes import recording
from recurring.i18n import _
from recurring.invalid import Invalid
from recurring.todos.lists import TodoList
from recurring.transfer.choices import Choices
from recurring.transfer.formats.names import Format
from recurring.transfer.importing.from_items import FromItems
from recurring.transfer.importing.report import Report
from recurring.transfer.items import Item, as_it_reads, fingerprint
from recurring.transfer.packs.catalogue import Pack
from recurring.transfer.packs.offer import Present, present_in
from recurring.verbs.acting import begin
from recurring.verbs.lists import editing
from recurring.verbs.lists.members import add_name

# Two children's items differ only in whose they are, which the importer would ask about.
_EVEN_IF_ALIKE = Choices(duplicates=("all",))


def add_pack(
    user: User,
    pack: Pack,
    now: datetime,
    *,
    titles: Collection[str],
    into: TodoList | str,
    member_ids: Collection[int] = (),
    new_name: str = "",
) -> Report:
    """Adds the items with these titles, except those that the list has already.

    `into` is a list, or the name of one to make. The items go to the members with `member_ids`, and
    to `new_name`, who is added to the list if need be.
    """
    if not titles:
        raise Invalid("item", _("Choose at least one thing to add."))
    begin(user, now)
    is_new_list = isinstance(into, str)
    todo_list = editing.add(user, into, now) if isinstance(into, str) else into
    lock(user, todo_list)
    people = [each for each in members_of(todo_list.id) if each.id in member_ids]
    if new_name.strip():
        named = _member_named(user, todo_list, new_name, now)
        people = list(dict.fromkeys([*people, named]))
        if not is_new_list:
            # Sharing a list that is in use cannot be undone, so it is a change of its own.
            recording.finish()
            begin(user, now)
    if pack.is_for_each_child and not people:
        raise Invalid("child", _("Say whose routine this is."))

    source = pack.read(calendar_of(todo_list).place(), now)
    items = [item for item in source.items if item.title in titles]
    present = [each for each in present_in(user, items) if each.list_id == todo_list.id]
    if pack.is_for_each_child:
        source.items = list(_for_each(items, people, present))
    else:
        source.items = list(_in_turns(items, people, present))
    for item in source.items:
        item.list_name = todo_list.name
        # With the list in its key, a second car can have the same pack in a list of its own.
        item.keys = fingerprint(item.keys, todo_list.id)
    report = Report(Format.SPREADSHEET)
    FromItems(user, source, report, _EVEN_IF_ALIKE, into=todo_list).save()
    return report


def _member_named(user: User, todo_list: TodoList, name: str, now: datetime) -> Member:
    for member in members_of(todo_list.id):
        if as_it_reads(member.name) == as_it_reads(name):
            return member
    try:
        return add_name(user, todo_list, name, now)
    except Invalid as error:
        raise Invalid("child", error.message) from None


def _for_each(items: list[Item], people: list[Member], present: list[Present]) -> Iterator[Item]:
    """Yields a copy of each item for each person who does not have it."""
    for person in people:
        has = {each.title for each in present if person.id in each.member_ids}
        for item in items:
            if item.title not in has:
                theirs = deepcopy(item)
                theirs.who = (person.name,)
                theirs.extras = {**(item.extras or {}), "personal": "true"}
                if not person.has_account:
                    # Every parent would be reminded for each child, several times a day.
                    theirs.remind_before = ()
                theirs.keys = fingerprint(item.keys, person.id)
                yield theirs


def _in_turns(
    items: list[Item], people: Sequence[Member], present: list[Present]
) -> Iterator[Item]:
    """Yields the items that the list lacks. Each starts with the next person, to share the work."""
    has = {each.title for each in present}
    names = [person.name for person in people]
    for item in items:
        if item.title not in has:
            item.who = tuple(names)
            names = names[1:] + names[:1]
            yield item
