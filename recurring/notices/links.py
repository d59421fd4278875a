"""The links in a notice's notes, which an import points at this site and at its task here."""

import re

from recurring.notices.notice import site_url
from recurring.wording import Phrase


def on_this_site(notes: str) -> str:
    """Returns our own notes with their link to this site, and a person's as they are."""
    if isinstance(notes, Phrase) and "site" in notes.values:
        return Phrase(notes.code, **(notes.values | {"site": site_url()}))
    return notes


def relinked(notes: str, old_id: int, new_id: int | None) -> str:
    """Returns the notes with their link to a task's new id, or without it if the task is gone."""
    if isinstance(notes, Phrase) and "how" in notes.values and "task_id" in notes.values:
        if new_id is None:
            how = notes.values["how"]
            return how if isinstance(how, Phrase) else ""
        return Phrase(notes.code, **(notes.values | {"task_id": new_id}))
    # A person may have written around the link, and older exports have it only as text.
    link = re.compile(rf"\[[^\[\]]*\]\([^\s()]*/tasks/{old_id}\)")
    if not link.search(notes):
        return notes
    if new_id is None:
        return link.sub("", notes).strip()
    new_link = Phrase("notice.task_notes", site=site_url(), task_id=new_id)
    if link.fullmatch(notes):
        return new_link
    address = f"({site_url()}/tasks/{new_id})"
    return link.sub(lambda found: found[0].rpartition("(")[0] + address, notes)
