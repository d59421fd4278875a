"""Classes that describe a field of a to-do or task. See "Adding a field" in docs/design.md."""

from collections import namedtuple
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, make_dataclass
from enum import Enum, auto
from typing import Any, TypeVar, cast

from marshmallow import fields

from recurring.todos.declaring.kinds import Kind, unchanged

Class = TypeVar("Class", bound=type)


class Inherit(Enum):
    """How a task passes a field's value on to its to-dos."""

    NO = auto()
    COPIED = auto()
    """Each new to-do starts with the task's value."""
    FOLLOWED = auto()
    """Like COPIED, and open to-dos follow the task's changes unless their own value was edited."""
    FILLED = auto()
    """As FOLLOWED, for text with placeholders. `occurrences.making` has the rule."""


class InFiles(Enum):
    """How the CSV and iCalendar exports carry a field. The JSON export carries all."""

    EXTRA = auto()
    """Automatically, under the field's name, as a CSV column or an X-RECURRING property."""
    NATIVE = auto()
    """In the form that other apps understand. Each format's module writes and reads it."""
    LEFT_OUT = auto()
    """Not at all, and the export's remarks say so."""


@dataclass(frozen=True)
class Field:
    """The properties common to all fields.

    A field declared directly with this class has its validation and conversion written by hand
    elsewhere. Compare `PlainField`.
    """

    name: str
    label: str
    """What a form calls it, marked with `N_`."""
    undo: str
    """The key of its group in Undo. Fields that share a key are undone together or not at all."""
    has_own_undo: bool = field(default=False, kw_only=True)
    """Whether `verbs.undo` has a special rule for it, instead of restoring the old value."""
    columns: tuple[str, ...] = field(default=(), kw_only=True)
    """The columns that store the field. Empty means one column with the field's name."""
    activity: str | None = field(default=None, kw_only=True)
    """What the activity says, e.g. "changed its tags". If None, see `activity.sentences`."""
    inherit: Inherit = field(default=Inherit.NO, kw_only=True)
    in_files: InFiles = field(default=InFiles.NATIVE, kw_only=True)
    is_synced: bool = field(default=False, kw_only=True)
    """CalDAV clients see it and can change it."""
    unfolds: bool = field(default=False, kw_only=True)
    """Whether changing it on a repeat takes that to-do out of its fold, onto its own row."""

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
    """If False, the field is only inherited and exported, and is not in the API or a form."""
    api_notes: Mapping[str, Any] = field(default_factory=dict, kw_only=True)
    """Its description or examples, for OpenAPI."""


class Declared:
    """The fields of one model, and the lists that the rest of the code needs of them."""

    def __init__(self, *declared: Field, also_recorded: tuple[str, ...]) -> None:
        """`also_recorded` names derived columns that are not fields but that Undo also needs."""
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
        """Returns the columns that Undo restores with no special rule, grouped by `Field.undo`."""
        groups: dict[str, tuple[str, ...]] = {}
        for each in self.all:
            if not each.has_own_undo:
                groups[each.undo] = groups.get(each.undo, ()) + each.stored_in
        return groups

    def label_of_group(self, group: str) -> str:
        """Returns the label of the first field that is undone with this group."""
        return next(each.label for each in self.all if each.undo == group)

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
        """Returns the plain fields for the export's schema. Missing values load as blank."""
        return {
            each.name: each.kind.json(load_default=each.kind.as_given(each.kind.blank))
            for each in self.plain
        }


def columns_of(declared: Iterable[Field]) -> tuple[str, ...]:
    return tuple(column for each in declared for column in each.stored_in)


def with_columns(names: Iterable[str]) -> Callable[[Class], Class]:
    """Returns a class decorator that adds the missing `names` as fields of a NamedTuple.

    The class then only has to spell out the fields that code reads by name; loops read the rest.
    The NamedTuple is rebuilt, so it must have no methods.
    """

    def extended(row: Any) -> Any:
        more = [name for name in names if name not in row._fields]
        return namedtuple(row.__name__, [*row._fields, *more], module=row.__module__)

    return extended


def with_attributes(defaults: Mapping[str, Any]) -> Callable[[Class], Class]:
    """Returns a class decorator that adds these attributes and defaults to a slots dataclass."""

    def extended(base: Class) -> Class:
        more = [(name, Any, field(default=value)) for name, value in defaults.items()]
        return cast(Class, make_dataclass(base.__name__, more, bases=(base,), slots=True))

    return extended
