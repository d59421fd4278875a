"""Gives a restored database's accounts the passkeys, provider links and second steps they had last.

Later ones are copied in, as well as removed ones left out. Otherwise someone who had swapped one
way in for another would be left with neither.
"""

from collections import Counter

import sqlalchemy as sa

from recurring.accounts.user import User
from recurring.restoring.access import WAYS_IN, Access
from recurring.storage.db import session
from recurring.storage.many_ids import among


def end_ways_in(replaced: Access, carries_over: bool) -> Counter[str]:
    """Deletes the ways in that had been removed. Returns counts by table.

    `carries_over` is whether the replaced database's passwords and ways in will be copied in.
    """
    ended = Counter[str]()
    for name in WAYS_IN:
        table = sa.table(name, sa.column("id"), sa.column("user_id"))
        for id, user_id in session.execute(sa.select(table)).all():
            if id in replaced.ways_in[name] or not replaced.has_seen(name, id):
                continue
            if name == "authenticators" and _needs_its_app(user_id, replaced, carries_over):
                continue
            session.execute(table.delete().where(table.c.id == id))
            ended[name] += 1
    return ended


def _needs_its_app(user_id: int, replaced: Access, carries_over: bool) -> bool:
    """Returns whether the account would be left a password with no code, against its will."""
    later = replaced.accounts.get(user_id)
    if later is None:
        return True
    if carries_over:
        return False
    has_another = any(row.user_id == user_id for row in replaced.ways_in["authenticators"].values())
    return has_another or not later.password_hash


def carry_over_ways_in(replaced: Access) -> None:
    """Copies each account's ways in from a later database, with their used codes and counters."""
    users = session.scalars(sa.select(User).where(among(User.id, replaced.accounts))).all()
    for user in users:
        # The replaced database may be from a release that had no such columns.
        later = replaced.accounts[user.id]
        user.passkey_handle = getattr(later, "passkey_handle", user.passkey_handle)
        user.email_trusted = bool(getattr(later, "email_trusted", user.email_trusted))
    user_ids = {user.id for user in users}
    for name in WAYS_IN:
        for row in replaced.ways_in[name].values():
            if row.user_id in user_ids:
                _put(name, row._asdict())


def _put(table: str, row: dict[str, object]) -> None:
    """Stores a row as plain SQL read it, in place of any with its id."""
    session.execute(sa.text(f"DELETE FROM {table} WHERE id = :id"), {"id": row["id"]})
    columns = ", ".join(row)
    values = ", ".join(f":{column}" for column in row)
    inserting = f"INSERT INTO {table} ({columns}) VALUES ({values}) ON CONFLICT DO NOTHING"
    session.execute(sa.text(inserting), row)
