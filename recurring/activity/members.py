"""Describes an edit of a member, in sentences that are shown after its author's name."""

from collections.abc import Iterator

from recurring.changes.record import Edit
from recurring.i18n import _


def of_a_member(edit: Edit) -> Iterator[str]:
    fields = edit.fields
    name = edit.title
    is_self = edit.by_name == name
    if edit.kind == "added":
        yield _("joined") if is_self else _("added {name}", name=name)
        return
    if "left_at" in fields and fields["left_at"][1] is None:
        yield _("brought {name} back", name=name)
        return
    if "left_at" in fields:
        yield _("left") if is_self else _("removed {name}", name=name)
        return
    if "name" in fields:
        old, new = fields["name"]
        if is_self:
            yield _("changed their name from “{old}” to “{new}”", old=old, new=new)
        else:
            yield _("renamed “{old}” to “{new}”", old=old, new=new)
    if "colour" in fields or "emoji" in fields:
        yield _("changed their badge") if is_self else _("changed {name}’s badge", name=name)
    if fields.get("owner") == [False, True]:
        yield _("handed the list over to {name}", name=name)
    elif fields.get("access") == ["write", "tick"]:
        yield _("let {name} only check things off", name=name)
    elif "access" in fields:
        yield _("let {name} change everything", name=name)
