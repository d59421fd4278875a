"""What is declared about a field of a to-do or a task. "Adding a field" in the design says how."""

from collections import namedtuple
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, make_dataclass
from enum import Enum, auto
from typing import Any, TypeVar, cast

from marshmallow import fields

from recurring.todos.declaring.kinds import Kind, unchanged

Class = TypeVar("Class", bound=type)


class Inherit(Enum):
    """How a task's to-dos get a field from it."""

    NO = auto()
    COPIED = auto()
    """Each starts with the task's value."""
    FOLLOWED = auto()
    """As COPIED, and an open one follows the task's changes, unless its own value was changed."""
    FILLED = auto()
    """As FOLLOWED, for text with placeholders. `occurrences.making` has the rule."""


class InFiles(Enum):
    """How the CSV and iCalendar exports carry a field. The JSON export carries all."""

    EXTRA = auto()
    """Under its own name, as a column or an X-RECURRING property, with no code of its own."""
    NATIVE = auto()
    """In the way that other apps know, which each format's module writes and reads."""
    LEFT_OUT = auto()
    """Not at all, and the export's remarks say so."""


@dataclass(frozen=True)
class Field:
    """A field that has rules of its own, in code. This says only what is common to all fields."""

    name: str
    label: str
    """What a form calls it."""
    undo: str
    """What Undo calls it. Fields that it calls the same go back together or not at all."""
    has_own_undo: bool = field(default=False, kw_only=True)
    """`verbs.undo` has a rule for it, in place of putting back what was there."""
    columns: tuple[str, ...] = field(default=(), kw_only=True)
    """Where it is stored, if not in the one column that has its name."""
    activity: str | None = field(default=None, kw_only=True)
    """The activity says "changed" and this. With None, `activity.sentences` words it."""
    inherit: Inherit = field(default=Inherit.NO, kw_only=True)
    in_files: InFiles = field(default=InFiles.NATIVE, kw_only=True)
    is_exported: bool = field(default=True, kw_only=True)
    is_synced: bool = field(default=False, kw_only=True)
    """CalDAV clients see it and can change it."""
    unfolds: bool = field(default=False, kw_only=True)
    """To change it on a repeat gives that a row of its own, which no fold hides."""

    @property
    def stored_in(self) -> tuple[str, ...]:
        return self.columns or (self.name,)


@dataclass(frozen=True)
class PlainField(Field):
    """A field of one column, which verbs, forms, the API and exports all handle by its kind."""

    kind: Kind
    clean: Callable[[Any], Any] = unchanged
    """Returns what to store for a given value, or raises Invalid."""
    in_files: InFiles = field(default=InFiles.EXTRA, kw_only=True)
    is_settable: bool = field(default=True, kw_only=True)
    """Otherwise it is only inherited and exported, and is not in the API or a form."""
    api_notes: Mapping[str, Any] = field(default_factory=dict, kw_only=True)
    """Its description or examples, for OpenAPI."""


class Declared:
    """The fields of one model, and the lists that the rest of the code needs of them."""

    def __init__(self, *declared: Field, also_recorded: tuple[str, ...]) -> None:
        """`also_recorded` are columns that follow from the fields, and that Undo needs too."""
        self.all = declared
        self.plain = tuple(each for each in declared if isinstance(each, PlainField))
        self.settable = tuple(each for each in self.plain if each.is_settable)
        self.recorded = (*columns_of(declared), *also_recorded)
        self.labels = {each.name: each.label for each in declared}
        self.blanks = {each.name: each.kind.blank for each in self.plain}

    def inherited(self, *ways: Inherit) -> tuple[str, ...]:
        """Returns the columns that are inherited in any of these ways."""
        return columns_of(each for each in self.all if each.inherit in ways)

    def undo_groups(self) -> dict[str, tuple[str, ...]]:
        """Returns the columns that Undo simply puts back, by what it calls them."""
        groups: dict[str, tuple[str, ...]] = {}
        for each in self.all:
            if not each.has_own_undo:
                groups[each.undo] = groups.get(each.undo, ()) + each.stored_in
        return groups

    def cleaned(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """Returns what to store for each plain field that is in `given`."""
        return {
            each.name: each.clean(given[each.name]) for each in self.plain if each.name in given
        }

    def as_given(self, thing: object) -> dict[str, Any]:
        """Returns the plain fields of a to-do or a task, in the form that a verb takes."""
        return {each.name: each.kind.as_given(getattr(thing, each.name)) for each in self.settable}

    def api_fields(self) -> dict[str, fields.Field[Any]]:
        return {each.name: each.kind.json(metadata=each.api_notes) for each in self.settable}

    def export_fields(self) -> dict[str, fields.Field[Any]]:
        """Returns the plain fields for the export's schema. One that a file lacks is blank."""
        return {
            each.name: each.kind.json(load_default=each.kind.as_given(each.kind.blank))
            for each in self.plain
        }


def columns_of(declared: Iterable[Field]) -> tuple[str, ...]:
    return tuple(column for each in declared for column in each.stored_in)


def with_columns(names: Iterable[str]) -> Callable[[Class], Class]:
    """Adds to a NamedTuple with no methods those of these columns that it does not name itself.

    The class then names only what code reads by name, and loops can read the rest.
    """

    def extended(row: Any) -> Any:
        more = [name for name in names if name not in row._fields]
        return namedtuple(row.__name__, [*row._fields, *more], module=row.__module__)

    return extended


def with_attributes(defaults: Mapping[str, Any]) -> Callable[[Class], Class]:
    """Adds to a dataclass with slots an attribute for each of these, with its default."""

    def extended(base: Class) -> Class:
        more = [(name, Any, field(default=value)) for name, value in defaults.items()]
        return cast(Class, make_dataclass(base.__name__, more, bases=(base,), slots=True))

    return extended
