"""Runs all the steps that follow a restore, and builds the report for the operator."""

from collections import Counter
from datetime import datetime

import sqlalchemy as sa

from recurring.accounts.judging import already_judged
from recurring.accounts.user import User
from recurring.drivers.heartbeat import ClockProcess
from recurring.restoring import ending
from recurring.restoring.access import COUNTED, WAYS_IN, Access, read_access
from recurring.restoring.addresses import carry_over_addresses, pause_ended_jobs
from recurring.restoring.ids import LostIds, jump_ahead
from recurring.restoring.ways_in import carry_over_ways_in, end_ways_in
from recurring.storage import migrations
from recurring.storage.db import count, session
from recurring.storage.locks import advisory_lock
from recurring.storage.schema_version import at_any_version

# What the report calls each kind of access that was ended.
_NAMES = {
    "tokens": "tokens",
    "logins": "logins",
    "feeds": "feeds",
    "invitations": "invitations",
    "list_invitations": "invitations to lists",
    "list_links": "links to lists",
    "reset_links": "password links",
    "sign_in_links": "sign-in links",
    "identities": "links to a provider",
    "passkeys": "passkeys",
    "authenticators": "authenticator apps",
    "channels": "channels",
    "addresses": "old URLs and secrets",
    "members": "members of lists",
    "writers": "members’ rights to edit",
    "passwords": "old passwords",
    "admins": "admin rights",
    "accounts": "accounts, now disabled",
}
_WHAT_TO_CHECK = """\
Access that was ended after the backup was made may work again. Check:
- in Admin, Accounts: who is an admin, who should be disabled, and the open invitations;
- each shared list's members, invitations and links;
- in each person's Settings: their tokens, feed, channels and signed-in browsers;
- in each person's Settings, Signing in: their passkeys, provider, authenticator and recovery codes;
- the URLs, headers and secrets of channels, automations and monitors;
- passwords, which are as they were in the backup. `recurring user password EMAIL` sets a new one,
  and ends that account's logins, tokens, feed and links, and puts its channels on hold."""
_NO_ADMIN = (
    "No admin is left, so the site’s setup link may work again. "
    "Make one now with `recurring user add EMAIL --admin`."
)


def repair(replaced: Access | None, now: datetime) -> list[str]:
    """Migrates a restored database, moves its ids ahead, and revokes again what had been revoked.

    `replaced` is read from the database that was in use until now, or is None if that was
    unreadable. Commits, and returns the lines of the report for the operator.
    """
    # The backup is read before it is migrated, because a migration may add rows that the replaced
    # database numbered differently.
    with at_any_version(session):
        backup = read_access(session.connection())
        session.rollback()
    migrations.migrate()
    advisory_lock("accounts")
    session.execute(sa.delete(ClockProcess))
    start = jump_ahead(replaced.counters if replaced else {})
    report = []
    if replaced and replaced.is_of_same_site(backup):
        report += _end_access(replaced, backup, now)
        is_informed = replaced.is_later_than(backup)
        if is_informed:
            _note_lost_rows(replaced, backup)
        else:
            report.append("The backup holds changes that the replaced database never saw.")
    else:
        is_informed = False
        report.append("This site’s later database could not be read.")
    if not is_informed:
        _note_unread_ids(backup, start)
        report.append(_WHAT_TO_CHECK)
    if not count(User, User.admin.is_(True), User.disabled.is_(False)):
        report.append(_NO_ADMIN)
    session.commit()
    return report


@already_judged()
def _end_access(replaced: Access, backup: Access, now: datetime) -> list[str]:
    """Revokes what had been revoked in the replaced database. Returns lines for the report."""
    ended = Counter[str]()
    ended += ending.end_credentials(replaced, now)
    ended += end_ways_in(replaced, carries_over=replaced.is_later_than(backup))
    ended += ending.end_memberships(replaced, now)
    paused = []
    # If the replaced database is not newer than the backup, its passwords and secrets may be stale.
    if replaced.is_later_than(backup):
        ended += carry_over_addresses(replaced)
        paused = pause_ended_jobs(replaced, now)
        ended += ending.carry_over_accounts(replaced, now)
        carry_over_ways_in(replaced)
        ending.carry_over_channels(replaced, now)
    counts = [f"{name} ({ended[kind]})" for kind, name in _NAMES.items() if ended[kind]]
    report = []
    if counts:
        report.append(f"These had ended since the backup, and stay ended: {', '.join(counts)}.")
    for task in paused:
        line = f"The job “{task.title}” had ended since the backup. It is back, but paused."
        if task.awaits_first_ping:
            line += " It has a new ping URL, which is on its page, and starts at the first ping."
        report.append(line)
    for todo_list in ending.lists_to_check(replaced):
        report.append(f"The list “{todo_list.name}” is back as it was. Check its members.")
    return report


def _note_lost_rows(replaced: Access, backup: Access) -> None:
    """Records in `LostIds` the rows that were still valid but are missing from the backup."""
    session.execute(sa.delete(LostIds))
    for earlier in replaced.lost_ids:
        is_back = not earlier.unread and earlier.first in backup.ids_in(earlier.table_name)
        if not is_back:
            session.add(LostIds(**earlier._asdict()))
    for table in COUNTED:
        for id in replaced.ids_in(table) - backup.ids_in(table) - _carried_ids(table):
            session.add(LostIds(table_name=table, first=id, last=id, unread=False))


def _carried_ids(table: str) -> set[int]:
    """Returns the ids of a table whose later rows were copied in, and so are not lost."""
    if table not in WAYS_IN:
        return set()
    return set(session.scalars(sa.text(f"SELECT id FROM {table}")))


def _note_unread_ids(backup: Access, start: int) -> None:
    """Records in `LostIds` that nothing is known of ids from the backup's last up to `start`."""
    for table in COUNTED:
        first = backup.counters.get(table, 0) + 1
        session.add(LostIds(table_name=table, first=first, last=start, unread=True))
