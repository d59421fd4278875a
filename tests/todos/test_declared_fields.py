"""Takes every declared field through the API, the record, Undo, the activity and each export."""

import pytest

from recurring.changes.record import Change
from recurring.dav.content import Content
from recurring.tasks.declared import TASK_FIELDS
from recurring.tasks.fields import TaskFields
from recurring.tasks.task import Task
from recurring.todos.declared import TODO_FIELDS
from recurring.todos.declaring.field import InFiles, Inherit, PlainField
from recurring.todos.fields import TodoFields
from recurring.todos.todo import Todo
from tests.support.dav import Dav
from tests.support.fixtures import on_sqlite
from tests.support.transfer import KINDS

DECLARED = {"todos": TODO_FIELDS, "tasks": TASK_FIELDS}

# The columns that no person sets, and that Undo does not need. An export may still need them, which
# `tests/transfer/test_every_column.py` checks.
INTERNAL = {
    Todo: {
        *("id", "user_id", "version", "created_at", "notice", "notice_about"),
        *("occurrence_key", "import_key", "progress", "pressing_on", "text_for", "after_todo_id"),
        *("search_text_id", "passed_from_id"),
    },
    Task: {
        *("id", "user_id", "version", "created_at", "restored_at", "reminders_set_at"),
        *("automation", "grace", "signing_secret", "ping_secret", "ping_started_at"),
        *("grace_from", "counts_from", "ping_offset", "ping_zone"),
        *("health", "trouble", "troubles", "wake_at", "handled", "dormant"),
        *("daily_todos", "daily_bytes", "triggers", "stop_notice_id"),
        "next_todo",
    },
}

# For each field, a value that it does not start with. A new field needs one.
EXAMPLES = {
    "title": "Oil the gate",
    "notes": "Both hinges",
    "flagged": True,
    "tags": ["outside", "Nuts, bolts; \\ more", '"Zoë"', "+x"],
    "remind_before": [30, 0],
    "nag_every": 15,
    "escalate_after": 60,
    "points": 2.35,
    "needs_every_item": True,
    "state": "done",
    "due": "2026-03-20T07:30",
    "shows_on": "2026-03-25",
    "snoozed_until": "2026-03-26T10:00:00+00:00",
    "days_early": 2,
    "due_within": "3 days",
    "missed": "latest",
    "if_open": "wait",
    "essential": True,
    "personal": True,
    "stop_on_fail": True,
    "date_format": "dmy_dots",
    "schedule": "0 5 * * 1",
    "zone": "Asia/Tokyo",
    "turn_by": "week",
    "action": {"type": "monitor"},
}
SET_IN_ANOTHER_WAY = {
    *("checklist", "list_id", "assignee_id", "turns", "cover_id"),
    *("place", "task_id", "paused_until", "deleted_at"),
}


def cases(wanted=lambda field: True):
    return [
        pytest.param(table, field, id=f"{table}-{field.name}")
        for table, declared in DECLARED.items()
        for field in declared.all
        if getattr(field, "is_settable", True) and wanted(field)
    ]


def inherited(*ways):
    return [pytest.param(n, id=n.name) for n in TASK_FIELDS.all if n.inherit in ways]


# The words by which an import's report covers each field that only the JSON export has.
NAMED_AS_LEFT_OUT = {
    "place": "order",
    "action": "automations",
    "stop_on_fail": "automations",
    "date_format": "automations",
    "cover_id": "covers",
}


class Subject:
    """A to-do or a task in a list with one more member, and one field of it."""

    def __init__(self, account, table, field):
        self.account = account
        self.table = table
        self.field = field
        self.list_id = account.post("/lists", name="Home")["id"]
        if field.name in ("assignee_id", "turns", "turn_by", "cover_id"):
            self.member_id = account.post(f"/lists/{self.list_id}/members", name="Mia")["id"]
        if table == "todos":
            self.path = account.todo("Gate", due="2026-03-19T08:00", list_id=self.list_id)
        elif field.name == "date_format":
            request = {"type": "http", "url": "https://example.com/"}
            self.path = account.task("Gate", "0 4 * * 5", list_id=self.list_id, action=request)
        else:
            turns = [self.member_id] if field.name == "turn_by" else []
            self.path = account.task("Gate", "0 4 * * 5", list_id=self.list_id, turns=turns)

    def change(self):
        account, name = self.account, self.field.name
        if name not in SET_IN_ANOTHER_WAY:
            account.patch(self.path, **{name: EXAMPLES[name]})
        elif name == "checklist":
            account.patch(
                self.path, checklist=[{"text": "Oil"} if self.table == "todos" else "Oil"]
            )
        elif name == "list_id":
            account.patch(self.path, list_id=account.post("/lists", name="Garden")["id"])
        elif name == "assignee_id":
            account.patch(self.path, assignee_id=self.member_id)
        elif name == "cover_id":
            account.patch(self.path, cover_id=self.member_id)
        elif name == "turns":
            account.patch(self.path, turns=[self.member_id])
        elif name == "place":
            account.post(f"{self.path}/move", after=account.post("/todos", title="Other")["id"])
        elif name == "paused_until":
            account.post(f"{self.path}/pause", until="2026-04-01")
        elif name == "deleted_at":
            account.delete(self.path)
        else:
            editor = account.site.visitor(account).form(self.path, button="Save")
            editor.send(repeat="every thursday")

    def stored(self):
        columns = ", ".join(self.field.stored_in)
        id = self.path.rpartition("/")[2]
        return self.account.site.sql(f"SELECT {columns} FROM {self.table} WHERE id = {id}")

    def seen_by(self, account):
        """Returns the field as the API gives it, with names in place of ids."""
        things = account.every("/tasks") if self.table == "tasks" else account.todos("all")
        if self.field.name == "place":
            return [each["title"] for each in sorted(things, key=lambda each: each["place"])]
        found = [each for each in things if each["title"] in ("Gate", EXAMPLES["title"])]
        if not found:
            return None
        thing = found[0]
        value = thing[self.field.name]
        if self.field.name == "checklist" and self.table == "todos":
            return [(each["text"], each["done"]) for each in value]
        if self.field.name == "list_id":
            return account.get(f"/lists/{value}")["name"]
        if self.field.name in ("assignee_id", "turns", "task_id", "cover_id"):
            return bool(value)
        return value


@pytest.fixture(autouse=True)
def _march(request):
    if "site" in request.fixturenames:
        request.getfixturevalue("site").at("2026-03-18T12:00Z")


@pytest.mark.parametrize("model", [Todo, Task])
def test_each_column_is_declared_or_listed_as_internal(model):
    columns = set(model.__table__.columns.keys())
    assert columns - INTERNAL[model] == set(model.recorded)


@pytest.mark.parametrize(
    ("declared", "typed"), [(TODO_FIELDS, TodoFields), (TASK_FIELDS, TaskFields)]
)
def test_verbs_have_a_type_for_each_plain_field(declared, typed):
    assert {each.name for each in declared.settable} <= typed.__optional_keys__


@on_sqlite
@pytest.mark.parametrize(("table", "field"), cases())
def test_a_change_is_saved_told_and_undone(site, ada, visitor, table, field):
    subject = Subject(ada, table, field)
    before = subject.stored()
    told = ada.get(f"/lists/{subject.list_id}/activity")["items"]

    subject.change()
    assert subject.stored() != before
    if isinstance(field, PlainField):
        assert ada.get(subject.path)[field.name] == EXAMPLES[field.name]
    # A list's activity does not tell of order, and a private one's covers what is in it now.
    if field.name not in ("place", "list_id"):
        assert len(ada.get(f"/lists/{subject.list_id}/activity")["items"]) > len(told)

    # Only pages offer Undo, which they do by giving the change its message.
    [(change_id,)] = site.sql(f"SELECT max(id) FROM {Change.__tablename__}")
    site.sql(
        "UPDATE changes SET said = (SELECT said FROM changes WHERE id = :offered) WHERE id = :id",
        offered=_an_offered_change(site, visitor),
        id=change_id,
    )
    visitor.post(f"/undo/{change_id}")
    assert subject.stored() == before


def _an_offered_change(site, visitor):
    visitor.post("/lists", name="Another")
    return site.sql("SELECT max(id) FROM changes")[0][0]


@on_sqlite
@pytest.mark.parametrize(("table", "field"), cases(lambda field: field.name != "deleted_at"))
def test_each_export_carries_it_or_says_that_it_does_not(site, ada, table, field):
    subject = Subject(ada, table, field)
    before = subject.seen_by(ada)
    subject.change()
    assert subject.seen_by(ada) != before

    # A file with no item has no remarks.
    ada.todo("Another")
    after = subject.seen_by(ada)
    for kind in KINDS:
        other = site.account(f"reads-{kind}")
        report = other.imports(ada.export(kind).encode(), name=f"export.{kind}")
        if kind != "json" and field.in_files is InFiles.LEFT_OUT:
            assert NAMED_AS_LEFT_OUT[field.name] in str(report)
        else:
            assert subject.seen_by(other) == after, kind


@on_sqlite
@pytest.mark.parametrize(("table", "field"), cases(lambda field: isinstance(field, PlainField)))
def test_a_plain_field_has_a_control_that_keeps_its_value(ada, visitor, table, field):
    subject = Subject(ada, table, field)
    if field.name == "stop_on_fail":
        subject.path = ada.automation("https://example.com/")
    subject.change()
    page = subject.path if table == "todos" else f"{subject.path}/edit"
    assert f'name="{field.name}"' in visitor.get(page).text

    visitor.form(page, button="Save").send(title="Renamed")
    saved = ada.get(subject.path)
    assert (saved["title"], saved[field.name]) == ("Renamed", EXAMPLES[field.name])


@on_sqlite
@pytest.mark.parametrize("field", inherited(Inherit.COPIED, Inherit.FOLLOWED, Inherit.FILLED))
def test_a_tasks_to_dos_inherit_it(site, ada, field):
    subject = Subject(ada, "tasks", field)
    site.tick("2026-03-20T04:00Z")
    before = subject.stored()
    subject.change()
    site.tick("2026-03-24T04:00Z")
    ada.todos()
    site.tick("2026-03-27T04:00Z")

    earlier, later = site.sql(f"SELECT {field.name} FROM todos ORDER BY id")
    assert [later] == subject.stored()
    assert [earlier] == (before if field.inherit is Inherit.COPIED else [later])


@on_sqlite
@pytest.mark.parametrize(
    "field", [pytest.param(each, id=each.name) for each in TODO_FIELDS.plain if each.is_synced]
)
def test_a_synced_field_goes_to_a_phone_and_back(ada, bob, field):
    assert field.name in Content._fields
    ada.todo("Gate", due="2026-03-19T08:00", **{field.name: EXAMPLES[field.name]})
    dav = Dav(bob)
    dav.put(f"{dav.inbox}gate.ics", _as_a_new_file(Dav(ada).only().text))
    assert bob.todos()[0][field.name] == EXAMPLES[field.name]


def _as_a_new_file(text):
    lines = text.replace("\r\n ", "").split("\r\n")
    lines = [each for each in lines if not each.startswith("X-RECURRING-BASE")]
    return "\r\n".join("UID:gate" if each.startswith("UID:") else each for each in lines)
