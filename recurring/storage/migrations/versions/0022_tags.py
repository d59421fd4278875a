"""Tags on to-dos and tasks. The CATEGORIES that were kept for CalDAV clients become tags.

The kept lines stay, and no version rises, so every file is served with the ETag that it had.
"""

import re
import unicodedata

import sqlalchemy as sa
from alembic import op

revision = "0022"
down_revision = "0021"

MOST_TAGS = 20
LONGEST_TAG = 60

# A client that wrote to an occurrence before it arrived left its lines under the task.
WITH_CATEGORIES = """
    SELECT resource.kept, coalesce(resource.todo_id, todos.id), resource.task_id
    FROM dav_resources AS resource
    LEFT JOIN todos ON todos.task_id = resource.task_id AND todos.occurrence_key = resource.key
    WHERE upper(resource.kept) LIKE '%CATEGORIES%'
    ORDER BY resource.id
"""


def upgrade() -> None:
    for table in ("todos", "tasks"):
        op.add_column(table, sa.Column("tags", sa.Text(), nullable=False, server_default=""))

    connection = op.get_bind()
    of_todos = []
    of_tasks = []
    for kept, todo_id, task_id in connection.execute(sa.text(WITH_CATEGORIES)).all():
        tags = _as_tags(_categories_in(kept))
        if tags and todo_id:
            of_todos.append({"id": todo_id, "tags": tags})
        elif tags and task_id:
            of_tasks.append({"id": task_id, "tags": tags})
    if of_todos:
        connection.execute(sa.text("UPDATE todos SET tags = :tags WHERE id = :id"), of_todos)
    if of_tasks:
        connection.execute(sa.text("UPDATE tasks SET tags = :tags WHERE id = :id"), of_tasks)


def _categories_in(kept: str) -> list[str]:
    """Returns those of the to-do itself, and none from inside an alarm."""
    names = []
    depth = 0
    for line in re.sub(r"\r\n[ \t]", "", kept).split("\r\n"):
        found = re.fullmatch(r'([A-Za-z0-9-]++)(?:"[^"]*+"|[^":])*+:(.*)', line)
        name = found[1].upper() if found else ""
        if name == "BEGIN":
            depth += 1
        elif name == "END":
            depth -= 1
        elif found and name == "CATEGORIES" and not depth:
            names += re.findall(r"(?:\\.|[^,])+", found[2])
    return [re.sub(r"\\([\\;,])|\\[nN]", lambda found: found[1] or " ", each) for each in names]


def _as_tags(names: list[str]) -> str:
    by_key: dict[str, str] = {}
    for name in names:
        tag = unicodedata.normalize("NFC", " ".join(name.split()))
        if 0 < len(tag) <= LONGEST_TAG:
            by_key.setdefault(tag.lower(), tag)
    return "\n".join(list(by_key.values())[:MOST_TAGS])
