"""Makes a database safe to use after it is restored from a backup, on SQLite or PostgreSQL.

The "replaced" database is the one that was in use until the restore. It is normally newer than the
backup, so access that was revoked in it (tokens, passwords, memberships) is revoked again in the
restored database. Ids also jump ahead, so that none lost by the restore is reused.
"""
