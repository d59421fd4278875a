"""Who had access in a database, read as plain rows because it can be from any release."""

from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from recurring.restoring.ids import counters

CREDENTIALS = ("tokens", "logins", "feeds", "invitations", "reset_links", "list_invitations")
# Every release has kept counters for these, so their ids say what a database has seen.
COUNTED = ("users", "tokens", "logins", "list_invitations", "channels", "tasks", "todos", "runs")

Row = sa.Row[*tuple[Any, ...]]


@dataclass(frozen=True)
class Access:
    accounts: dict[int, Row]
    members: dict[int, Row]
    channels: dict[int, Row]
    """With whichever columns their release had."""
    credentials: dict[str, dict[str, int]]
    """For each table, the id of each secret's hash."""
    counters: dict[str, int]
    highest_ids: dict[str, int]
    lost_ids: list[Row]

    def is_of_same_site(self, other: "Access") -> bool:
        """A new site's first account also has the id 1, but was made at another time."""
        return any(
            id in other.accounts and other.accounts[id].created_at == account.created_at
            for id, account in self.accounts.items()
        )

    def has_seen(self, table: str, id: int) -> bool:
        """Whether a row that this database lacks was removed from it, or never was in it."""
        if table not in COUNTED:
            return True
        return id <= self.counters.get(table, 0) and not self._losses_of(table, id)

    def is_later_than(self, backup: "Access") -> bool:
        """Whether this database knows of all that had happened when the backup was made."""
        for table, id in backup.highest_ids.items():
            if id > self.counters.get(table, 0):
                return False
            if any(each.unread for each in self._losses_of(table, id)):
                return False
        return True

    def ids_in(self, table: str) -> set[int]:
        if table == "users":
            return set(self.accounts)
        if table == "channels":
            return set(self.channels)
        return set(self.credentials.get(table, {}).values())

    def _losses_of(self, table: str, id: int) -> list[Row]:
        return [
            each
            for each in self.lost_ids
            if each.table_name == table and each.first <= id <= each.last
        ]


def read_access(connection: sa.Connection) -> Access:
    tables = set(sa.inspect(connection).get_table_names())

    def rows(table: str, columns: str) -> list[Row]:
        if table not in tables:
            return []
        return list(connection.exec_driver_sql(f"SELECT {columns} FROM {table}"))

    accounts = rows("users", "id, created_at, password_hash, admin, disabled")
    highest_ids = {table: id for table in COUNTED for [id] in rows(table, "max(id)") if id}
    return Access(
        accounts={each.id: each for each in accounts},
        members={each.id: each for each in rows("members", "id, user_id, owner")},
        channels={each.id: each for each in rows("channels", "*")},
        credentials={
            table: {each.secret_hash: each.id for each in rows(table, "id, secret_hash")}
            for table in CREDENTIALS
        },
        counters=counters(connection),
        highest_ids=highest_ids,
        lost_ids=rows("lost_ids", "table_name, first, last, unread"),
    )
