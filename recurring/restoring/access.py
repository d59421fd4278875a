"""Reads who has access in a database. Uses plain SQL, as the schema may be from any release."""

from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from recurring.restoring.ids import counters

CREDENTIALS = (
    "tokens",
    "logins",
    "feeds",
    "invitations",
    "reset_links",
    "list_invitations",
    "list_links",
    "sign_in_links",
)
WAYS_IN = ("identities", "passkeys", "authenticators")
# Tables that have had an id counter in every release that had them. The counter shows whether a
# database ever contained a given id.
COUNTED = (
    "users",
    "tokens",
    "logins",
    "list_invitations",
    "list_links",
    "channels",
    "tasks",
    "todos",
    "runs",
    *WAYS_IN,
)

Row = sa.Row[*tuple[Any, ...]]


@dataclass(frozen=True)
class Access:
    """One database's accounts, members, channels, credentials and id counters."""

    accounts: dict[int, Row]
    members: dict[int, Row]
    channels: dict[int, Row]
    """These rows have whichever columns their release had."""
    automations: dict[int, Row]
    """Includes monitors. As with `channels`, the columns depend on the release."""
    deleted_list_ids: set[int]
    credentials: dict[str, dict[str, int]]
    """For each table, a map from a secret's hash to its row's id."""
    ways_in: dict[str, dict[int, Row]]
    """For each table, its rows by id."""
    counters: dict[str, int]
    """For each table, the highest id that it has ever given out."""
    highest_ids: dict[str, int]
    """For each table, the highest id among the rows that it has now."""
    lost_ids: list[Row]

    def is_of_same_site(self, other: "Access") -> bool:
        """Returns whether the two databases have an account in common."""
        for id, account in self.accounts.items():
            # Ids alone prove nothing, since every site's first account has the id 1.
            if id in other.accounts and other.accounts[id].created_at == account.created_at:
                return True
        return False

    def has_seen(self, table: str, id: int) -> bool:
        """Returns whether this database ever held the row. If so, a missing row was revoked."""
        if table not in COUNTED:
            return True
        return id <= self.counters.get(table, 0) and not self._losses_of(table, id)

    def is_later_than(self, backup: "Access") -> bool:
        """Returns whether this database's history includes everything in `backup`."""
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
        if table == "tasks":
            return {id for id, each in self.automations.items() if not each.deleted_at}
        if table in WAYS_IN:
            return set(self.ways_in[table])
        return set(self.credentials.get(table, {}).values())

    def _losses_of(self, table: str, id: int) -> list[Row]:
        """Returns the `LostIds` ranges from earlier restores that contain this id."""
        return [
            each
            for each in self.lost_ids
            if each.table_name == table and each.first <= id <= each.last
        ]


def read_access(connection: sa.Connection) -> Access:
    """Reads who has access. A table that the database's release lacked counts as empty."""
    tables = set(sa.inspect(connection).get_table_names())

    def rows(table: str, columns: str, where: str = "true") -> list[Row]:
        if table not in tables:
            return []
        return list(connection.exec_driver_sql(f"SELECT {columns} FROM {table} WHERE {where}"))

    accounts = rows("users", "*")
    highest_ids = {}
    for table in COUNTED:
        for [highest] in rows(table, "max(id)"):
            if highest:
                highest_ids[table] = highest
    credentials = {}
    for table in CREDENTIALS:
        # A sitter's link keeps its row for a while after it has ended.
        working = [each for each in rows(table, "*") if not getattr(each, "ended_at", None)]
        credentials[table] = {each.secret_hash: each.id for each in working}
    return Access(
        accounts={each.id: each for each in accounts},
        members={each.id: each for each in rows("members", "*")},
        channels={each.id: each for each in rows("channels", "*")},
        automations={each.id: each for each in rows("tasks", "*", "automation")},
        deleted_list_ids={
            each.id for each in rows("lists", "*") if getattr(each, "deleted_at", None)
        },
        credentials=credentials,
        ways_in={table: {each.id: each for each in rows(table, "*")} for table in WAYS_IN},
        counters=counters(connection),
        highest_ids=highest_ids,
        lost_ids=rows("lost_ids", "table_name, first, last, unread"),
    )
