"""What a client was shown of something that has since been moved out of its reach, or erased."""

from datetime import datetime

import sqlalchemy as sa

from recurring.accounts.ownership import visible
from recurring.changes.record import Edit
from recurring.dav.collections import Collection
from recurring.dav.finding import our_key
from recurring.db import session
from recurring.tasks.occurrence_todo import Text
from recurring.tasks.placeholders import fill
from recurring.tasks.task import Task
from recurring.todos.lists import owner_for
from recurring.todos.synced import Resource
from recurring.todos.todo import Todo
from recurring.todos.uids import ids_in

_LEAVING = ("moved out", "erased")


def text_as_it_left(collection: Collection, uid: str) -> Text | None:
    """None unless the record shows that it left this calendar.

    Never its later text, which a client could otherwise learn by guessing at it.
    """
    key = our_key(uid)
    todo_id, task_id, named = (key and ids_in(key)) or (None, None, None)
    if named:
        is_it = sa.exists().where(Todo.id == Edit.row_id, Todo.occurrence_key == key)
        text = _as_it_left(collection, Todo, is_it)
        return text or _filled(
            collection, _as_it_left(collection, Task, Edit.row_id == task_id), named
        )
    made_with_it = sa.select(Resource.todo_id).where(Resource.uid == uid)
    return _as_it_left(collection, Todo, Edit.row_id.in_([todo_id] if todo_id else made_with_it))


def _as_it_left(
    collection: Collection, model: type[Todo] | type[Task], which: sa.ColumnElement[bool]
) -> Text | None:
    its = Edit.table_name == model.__tablename__
    here = Edit.user_id == owner_for(collection.user, collection.list_id)
    leavings = visible(Edit, collection.user).where(its, here, which, Edit.kind.in_(_LEAVING))
    if (left := session.scalar(leavings.order_by(Edit.id.desc()).limit(1))) is None:
        return None
    its_text = sa.select(model.title, model.notes, model.checklist).where(model.id == left.row_id)
    text = Text._make(session.execute(its_text).first() or ("", "", ""))
    with_it = Edit.change_id.is_not(None) & (Edit.change_id == left.change_id)
    later = sa.select(Edit.fields).where(
        its, Edit.row_id == left.row_id, (Edit.id >= left.id) | with_it
    )
    for fields in session.scalars(later.order_by(Edit.id.desc())):
        text = text._replace(**{name: fields[name][0] for name in fields.keys() & Text._fields})
    return text


def _filled(collection: Collection, text: Text | None, named: datetime) -> Text | None:
    calendar = collection.calendar
    seen = calendar.local(named) if named.tzinfo else named
    return text and Text._make(fill(each, seen, calendar.date_format) for each in text)
