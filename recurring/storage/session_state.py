"""All that a database session remembers between calls, apart from its rows.

Listeners of flushes and commits are given only the session, so what they need cannot be passed to
them. It is declared here, and each field names the module that uses it.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import TYPE_CHECKING, Any

import sqlalchemy as sa
from sqlalchemy.orm import Session, scoped_session

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.ec import EllipticCurvePrivateKey

    from recurring.storage.narrowing import Narrowing


@dataclass
class Uncommitted:
    """What a transaction has read, or has done that its commit must act on. It ends with that."""

    rows_read: list[object] = field(default_factory=list)
    """Keeps owners and leaders loaded until the next lock (`accounts/ownership.py`, `tasks/`)."""

    owners_locked: set[object] = field(default_factory=set)
    """Keeps the locked owners loaded, since nobody else can change them (`accounts/`)."""

    owner_ids: set[int | None] = field(default_factory=set)
    """The owners whose rows were written (`storage/written_owners.py`)."""

    actor_id: int | None = None
    """The account for which a verb is running (`accounts/judging.py`)."""

    tick_only: dict[int, Any] = field(default_factory=dict)
    """By account, the lists in which it may only tick (`accounts/access.py`)."""

    owed_ticks: set[int] = field(default_factory=set)
    """The to-dos that were made early to be ticked, and are not yet (`accounts/judging.py`)."""

    is_committing: bool = False
    """Whether all of the request's own writes have been judged (`accounts/judging.py`)."""

    todo_ids: set[int] = field(default_factory=set)
    """The to-dos whose reminders may have changed (`todos/store.py`)."""

    new_todo_ids: list[int] = field(default_factory=list)
    """The to-dos that were added (`todos/store.py`)."""

    earlier_states: dict[int, str] = field(default_factory=dict)
    """By id, each to-do's state before that was first written (`todos/store.py`)."""

    is_an_import: bool = False
    """Whether a file was imported (`todos/store.py`)."""

    taken_back: dict[int, Any] = field(default_factory=dict)
    """By id, the last row of each done to-do that Undo erased (`reminders/events/`)."""

    run_ids: set[int] = field(default_factory=set)
    """The runs that may have ended (`reminders/events/`)."""

    events_may_be_wanted: bool = True
    """False once it is known that no channel asks for events (`storage/schema_version.py`)."""

    arrived_ids: set[int] = field(default_factory=set)
    """The to-dos that tasks created in this transaction (`reminders/`)."""

    held_back: dict[int, datetime] = field(default_factory=dict)
    """By open to-do id, the local time of an occurrence that it blocked (`reminders/`)."""

    changed_settings: dict[str, set[int]] = field(default_factory=dict)
    """By the name of a setting, the owners who changed it (`reminders/`)."""


@dataclass
class SessionState:
    uncommitted: Uncommitted = field(default_factory=Uncommitted)

    grant: Any = None
    """What the request's credential allows: a `Grant` from `accounts/access.py`."""

    narrowing: "Narrowing | None" = None
    """What that adds to the request's queries (`storage/narrowing.py`)."""

    judge: Callable[..., None] | None = None
    """Is told of each write, and raises to refuse it (`storage/written_owners.py`)."""

    is_judged: bool = False
    """Whether the present writes need no judging (`accounts/judging.py`)."""

    recording: object | None = None
    """The change that is being recorded. Only `changes/recording.py` knows its class."""

    raises_if_far_behind: bool = False
    """Whether the caller can start again after a long catch-up (`engine/catch_up.py`)."""

    is_importing: bool = False
    """Whether to-dos are being closed because a file says so (`verbs/followers.py`)."""

    raises_revisions: bool = False
    """Whether `changes/revisions.py` is listening for this session's commits yet."""

    accepts_any_schema: bool = False
    """Whether the check of the schema's version is off (`storage/schema_version.py`)."""

    locking_transaction: sa.RootTransaction | None = None
    """On PostgreSQL, the latest transaction that took a lock (`storage/locks.py`)."""

    is_committing_a_write: bool = False
    """Whether the commit in progress has written anything (`storage/writable.py`)."""

    push_key: "EllipticCurvePrivateKey | None" = None
    """A cache of the site's signing key (`reminders/transports/webpush.py`)."""


def state_of(session: Session | scoped_session[Any]) -> SessionState:
    """Returns the session's state, which is made on first use."""
    info = session.info
    if SessionState not in info:
        info[SessionState] = SessionState()
    state: SessionState = info[SessionState]
    return state
