"""Our own sentences become codes with values, and each notice says what it is about.

A sentence that is not recognised stays as text, and is shown as it is.
"""

import json
import re
from collections.abc import Callable
from datetime import timedelta
from functools import cache
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0023"
down_revision = "0022"

Sentences = dict[str, str]

MARK = "\ufdd0phrase"
NUMBERS = ("count", "number", "seconds", "status", "task_id")
TARGETS = {
    "target.ping": "ping",
    "target.monitor": "monitor",
    "target.todo": "to-do",
    "target.script": "script {name}",
    "target.request": "{method} {host}",
}
RESULTS = {
    "http.status": "HTTP {status}",
    "http.redirect": "HTTP {status}, and redirects are not followed",
    "http.timeout": "no whole answer came in time",
    "http.given_up": "it was given up",
    "http.not_made": "the request could not be made",
    "http.bad_certificate": "bad certificate: {error}",
    "http.cut_short": "the answer was cut short",
    "http.connection_failed": "the connection failed",
    "http.invalid": "the answer was not valid HTTP",
    "http.private_address": (
        "the address is private, and the operator has not listed it in RECURRING_ALLOWED_NETWORKS"
    ),
    "run.exit_status": "exit status {status}",
    "run.reported_success": "it reported success",
    "run.reported_failure": "it reported a failure",
    "run.timeout": "not finished after {seconds} s",
    "run.cancelled": "it was cancelled",
    "run.abandoned": "its worker never reported back",
    "run.given_up": "its worker had to give it up",
    "run.lost_database": "its worker lost touch with the database",
    "run.not_allowed": "its owner may not run it",
    "run.no_script": "the script is not in this worker’s scripts folder",
    "run.fault": "Recurring could not run it ({error})",
    "delivery.bad_address": "its address is not valid",
    "delivery.fault": "Recurring could not send it: {error}",
    "mail.off": "mail is off",
    "mail.status": "SMTP {status}",
    "mail.login_refused": "the mail server refused the login in RECURRING_SMTP_URL",
    "mail.unsupported": "the mail server offers no STARTTLS, or no login",
    "mail.bad_certificate": "the mail server has a bad certificate: {error}",
    "mail.error": "mail server: {error}",
    "backup.damaged": "the database is damaged",
}
STOPS = {
    "stop.failed": "It is set to stop when it fails, and it did: {result}.",
    "stop.disabled": "The account was disabled.",
    "stop.no_ping_yet": "It is waiting for its first ping, and starts to watch when that comes.",
}
UNWORKABLE = "Its schedule could not be worked out: "
HEALTH = {
    "health.ok": "is working again",
    "health.ok_but_paused": "worked, but is still paused",
    "health.ok_but_stopped": "worked, but is still stopped",
    "health.and_paused": "{trouble}, and is paused",
    "health.and_stopped": "{trouble}, and is stopped",
    "health.runs_in_a_row": "{trouble} ({count} runs in a row have gone wrong)",
    "health.times_in_a_row": "{trouble} ({count} times in a row)",
    "trouble.failed": "failed",
    "trouble.outage": "did not run: the server was down",
    "trouble.queue_full": "did not run: too many runs were waiting",
    "trouble.silent": "has not reported in",
    "trouble.unheard": "has not reported in, but this site was down and may have missed it",
    "trouble.dropped": "did not run",
}
CHANNEL_NAMES = {
    "channel.numbered": "{name} ({number})",
    "channel.webpush": "a browser",
    "channel.ntfy": "ntfy at {host}",
    "channel.webhook": "the webhook at {host}",
    "channel.email": "mail to {address}",
    "browser.unknown": "A browser",
    "browser.on_system": "{browser} on {system}",
}
UNDELIVERED = {
    "undelivered.gone": "The push service no longer knows that browser",
    "undelivered.timeout": "No answer came in time",
    "undelivered.private_address": "The URL leads to a private address",
    "undelivered.refused": "The receiver refused it",
    "undelivered.error": "It could not be delivered",
}
WHY = {
    "notice.channels_held_why": (
        "Your password was changed. Whoever knew the old one could have added a channel, "
        "so those on hold are told nothing until you keep them."
    ),
    "delivery.why_with_result": "{reason} ({result}).",
    "delivery.why": "{reason}.",
}
NOTICES = {
    "notice.task": "“{title}” {health}",
    "notice.task_notes": "[See its log]({site}/tasks/{task_id})",
    "notice.channel_failing": "Reminders: {name} cannot be reached",
    "notice.channel_gone": "Reminders: {name} has been removed",
    "notice.channel_working": "Reminders: {name} is working again",
    "notice.channel_notes": "{why} [See your channels]({site}/settings)",
    "notice.channels_held": "Reminders are on hold: choose which channels to keep",
    "notice.backup_failing": "The daily backup failed",
    "notice.backup_working": "The daily backup is working again",
    "notice.backup_notes": "[See why]({site}/admin/#backups)",
}
CHECK_STARTS = "Check when these imported tasks are next due"
TRAVELLED = "Your time zone has changed."
# The values that are themselves sentences of ours. For some, nothing else will do.
NESTED = {
    "result": RESULTS,
    "error": RESULTS,
    "name": CHANNEL_NAMES,
    "browser": CHANNEL_NAMES,
    "health": HEALTH,
    "trouble": HEALTH,
    "why": WHY,
    "reason": UNDELIVERED,
}
ALWAYS_OURS = ("health", "trouble", "why", "reason")
PATTERNS = {
    **dict.fromkeys(NUMBERS, r"-?[0-9][0-9,]{0,20}"),
    **dict.fromkeys(("method", "host", "address", "site"), r"\S*"),
    "reason": r"[^(]*",
    "browser": "Edge|Firefox|Chrome|Safari|A browser",
    "system": "Android|iPhone|iPad|Windows|Mac|Linux",
}


def upgrade() -> None:
    op.add_column("todos", sa.Column("notice_about", sa.Text()))
    _find_notices()
    for column in ("title", "notes"):
        _convert("todos", column, NOTICES, "notice_about IS NOT NULL")
    _replace("todos", "title", {CHECK_STARTS: _stored({"code": "import.check_starts"})})
    _convert("runs", "target", TARGETS)
    _convert("runs", "result", RESULTS)
    _convert("tasks", "stopped_because", STOPS)
    _convert_unworkable()
    _convert("channels", "name", CHANNEL_NAMES)
    _convert("deliveries", "result", RESULTS)
    op.execute("UPDATE deliveries SET said = NULL WHERE type = 'alert' AND todo_id IS NULL")
    _convert("deliveries", "said", NOTICES, "type = 'alert'")
    _convert("backup_notices", "cause", RESULTS)
    _convert_changes()
    _convert_edits()


def _find_notices() -> None:
    op.execute(
        "UPDATE todos SET notice_about = 'task' WHERE task_id IS NOT NULL AND filled_for IS NULL"
    )
    op.execute(
        "UPDATE todos SET notice_about = 'backup' WHERE id IN (SELECT todo_id FROM backup_notices)"
    )
    # A closed one is known only by its link. It must not be in a shared list by now.
    op.execute(
        """UPDATE todos SET notice_about = CASE
            WHEN notes LIKE '[See its log](%' THEN 'task'
            WHEN notes LIKE '[See why](%' THEN 'backup'
            ELSE 'channel' END
        WHERE task_id IS NULL AND notice_about IS NULL AND (
            notice
            OR id IN (SELECT notice_id FROM channels WHERE notice_id IS NOT NULL)
            OR title LIKE '“%' AND notes LIKE '[See its log](%)'
            OR title LIKE 'Reminders%' AND notes LIKE '% [See your channels](%/settings)'
            OR title LIKE 'The daily backup %' AND notes LIKE '[See why](%)'
        ) AND user_id NOT IN (SELECT id FROM users WHERE kind = 'household')"""
    )


def _convert_unworkable() -> None:
    connection = op.get_bind()
    stopped = sa.text("SELECT id, schedule FROM tasks WHERE stopped_because LIKE :start")
    update = sa.text("UPDATE tasks SET stopped_because = :new WHERE id = :id")
    for id, schedule in connection.execute(stopped, {"start": f"{UNWORKABLE}%"}).all():
        new = _stored({"code": "stop.unworkable", "schedule": schedule})
        connection.execute(update, {"id": id, "new": new})


def _convert_changes() -> None:
    """A page repeats a change's words for ten minutes, and after that only their presence counts.

    So the last few keep theirs, and the rest need no recognising.
    """
    changes = sa.table("changes", sa.column("at", sa.DateTime()), sa.column("said", sa.Text()))
    connection = op.get_bind()
    latest = connection.scalar(sa.select(sa.func.max(changes.c.at)))
    if latest is None:
        return
    is_old = changes.c.at < latest - timedelta(minutes=10)
    old = changes.update().where(is_old, changes.c.said != TRAVELLED)
    connection.execute(old.values(said=_stored({"code": "change.saved"})))
    _replace("changes", "said", {TRAVELLED: _stored({"code": "change.travelled"})})


def _convert_edits() -> None:
    """Undo would otherwise put the sentences back."""
    edits = sa.table("edits", sa.column("id"), sa.column("fields", sa.JSON()))
    of_stops = "table_name = 'tasks' AND CAST(fields AS TEXT) LIKE '%\"stopped_because\"%'"
    notices = "SELECT id FROM todos WHERE notice_about IS NOT NULL"
    of_notices = f"table_name = 'todos' AND row_id IN ({notices})"
    connection = op.get_bind()
    for where, names, sentences in (
        (of_stops, {"stopped_because"}, STOPS),
        (of_notices, {"title", "notes"}, NOTICES),
    ):
        convert = _converter(sentences)
        for id, fields in connection.execute(sa.select(edits).where(sa.text(where))).all():
            changed = {name: list(map(convert, fields[name])) for name in names & fields.keys()}
            if changed:
                its = edits.update().where(edits.c.id == id)
                connection.execute(its.values(fields=fields | changed))


def _convert(table: str, column: str, sentences: Sentences, where: str = "TRUE") -> None:
    query = f"SELECT DISTINCT {column} FROM {table} WHERE {column} IS NOT NULL AND {where}"
    convert = _converter(sentences)
    new = {text: convert(text) for text in op.get_bind().scalars(sa.text(query))}
    _replace(table, column, new, where)


def _replace(table: str, column: str, new: dict[str, Any], where: str = "TRUE") -> None:
    """Replaces any number of a column's values in one pass over its table."""
    rows = [{"was": was, "becomes": becomes} for was, becomes in new.items() if becomes != was]
    if not rows:
        return
    op.execute("CREATE TEMPORARY TABLE rewordings (was TEXT, becomes TEXT)")
    op.get_bind().execute(sa.text("INSERT INTO rewordings VALUES (:was, :becomes)"), rows)
    op.execute(
        f"UPDATE {table} SET {column} = becomes FROM rewordings WHERE {column} = was AND {where}"
    )
    op.execute("DROP TABLE rewordings")


def _converter(sentences: Sentences) -> Callable[[str | None], str | None]:
    def convert(text: str | None) -> str | None:
        phrase = text and _recognise(text, sentences)
        return _stored(phrase) if phrase else text

    return convert


def _recognise(text: str, sentences: Sentences) -> dict[str, Any] | None:
    for code, sentence in sentences.items():
        found = _pattern(sentence).fullmatch(text)
        if found is None:
            continue
        groups = sorted(found.groupdict().items())
        values = {name: _value(code, name, part) for name, part in groups}
        if None not in values.values():
            return {"code": code, **values}
    return None


def _value(code: str, name: str, text: str) -> Any:
    if name in NUMBERS:
        return int(text.replace(",", ""))
    if name not in NESTED or code == "target.script":
        return text
    phrase = _recognise(text, NESTED[name])
    # A person's own name for a channel may end in a number too.
    if name in ALWAYS_OURS or code == "channel.numbered":
        return phrase
    return phrase or text


@cache
def _pattern(sentence: str) -> re.Pattern[str]:
    def group(found: re.Match[str]) -> str:
        return f"(?P<{found[1]}>{PATTERNS.get(found[1], '.*')})"

    return re.compile(re.sub(r"\\\{(\w+)\\\}", group, re.escape(sentence)))


def _stored(phrase: dict[str, Any]) -> str:
    return MARK + json.dumps(phrase, ensure_ascii=False, separators=(",", ":"))
