"""A crontab. Each job becomes a monitor, and nothing in it is ever run."""

import re
from collections import Counter
from collections.abc import Iterator

from recurring.i18n import _
from recurring.jobs.cron_job import CronJob, job_in
from recurring.jobs.shell_line import may_hide_failure, ping_path_in
from recurring.schedule import ScheduleError, zone_named
from recurring.transfer.formats.crontab.titles import LIKE_A_COMMAND, without_arguments
from recurring.transfer.items import Item, Monitored, Source, refusal

_SETTING = re.compile(r"""["']?([A-Za-z_]\w*)["']?\s*=\s*(.*)""")
# Matches the column legends and warnings in cron's templates, which must not become titles.
_BOILERPLATE = re.compile(r"(?i)m(in(ute)?)?\W+h(ou)?r?\W+(dom|day)|\(cron version|\|")
_TOOL = re.compile(r"(Ansible|Puppet Name|Chef Name):\s*")
_TITLE_LENGTH = 120


def is_crontab(text: str) -> bool:
    """Returns whether the first line that is not a comment or a setting is a cron job."""
    for _where, line in _lines(text):
        if line and not line.startswith("#") and not _SETTING.match(line):
            return job_in(line) is not None
    return False


def read_crontab(text: str, source: Source) -> None:
    """Adds an item to `source` for each job, titled by the comments just above it."""
    comments: list[str] = []
    zone = None
    for where, line in _lines(text):
        if line.startswith("#"):
            said = line.strip("#").strip()
            if job_in(said) or _BOILERPLATE.match(said):
                comments = []
            elif _is_text(said, source):
                comment = _TOOL.sub("", said.strip("-=*#~_ \t"))
                if comment:
                    comments.append(comment)
        elif setting := _SETTING.match(line):
            if setting[1] == "CRON_TZ":
                zone = _zone(setting[2].strip("\"'"), where)
            elif setting[1] == "TZ":
                source.remarks[_("TZ is not read: most crons take only CRON_TZ for the times.")] = 1
        elif job := job_in(line):
            _add(job, ping_path_in(line), where, comments, zone, source)
            comments = []
        elif line:
            raise refusal(
                _(
                    "{where} is not a job, a setting or a comment: “{line}”.",
                    where=where,
                    line=line[:60],
                )
            )
        else:
            comments = []
    _note_shared_titles(source)


def _note_shared_titles(source: Source) -> None:
    """Adds a remark for each title that several jobs have, since their alerts would read alike."""
    for title, count in Counter(item.title for item in source.items).items():
        if count > 1:
            remark = _(
                "Several jobs are titled “{title}”. To tell them apart, "
                "put a comment above each, or rename them here.",
                title=title,
            )
            source.remarks[remark] = 1


def _lines(text: str) -> Iterator[tuple[str, str]]:
    for number, line in enumerate(re.finditer(r"([^\r\n]*)(\r\n?|\n|$)", text), 1):
        yield _("Line {number}", number=number), line[1].strip()


def _is_text(comment: str, source: Source) -> bool:
    """Returns whether a comment is safe to import. Adds a remark if it may hold a password."""
    if not LIKE_A_COMMAND.search(comment):
        return True
    remark = _("A comment that reads like a command is left out: it can hold a password.")
    source.remarks[remark] += 1
    return False


def _zone(name: str, where: str) -> str | None:
    try:
        return zone_named(name).key if name else None
    except ScheduleError as error:
        raise refusal(_("{where}: {cause}", where=where, cause=error)) from None


def _add(
    job: CronJob, ping_path: str, where: str, comments: list[str], zone: str | None, source: Source
) -> None:
    """Adds the monitor of one job, unless the job runs only at boot."""
    if job.times.lower() == "@reboot":
        remark = _(
            "{where} is left out: @reboot has no time at which to expect a ping.", where=where
        )
        source.remarks[remark] += 1
        return
    if comments:
        title = comments[0]
    elif job.remark and _is_text(job.remark, source):
        title = job.remark
    else:
        title = without_arguments(job.command)
    notes = comments[1:]
    if len(title) > _TITLE_LENGTH:
        title = f"{title[: _TITLE_LENGTH - 1]}…"
        notes = comments
    item = source.add(Item(where, title, ["\n".join(notes)], zone=zone))
    item.schedule = item.schedule_as_written = job.times
    # Monitors never expand placeholders, so `has_placeholders` is set to leave "$date" unescaped.
    item.has_placeholders = True
    item.monitored = Monitored(job.line, ping_path)
    item.id = f"crontab {job.times} {job.command}"
    if re.match(r"[*?0-9][-*0-9/,]*\s", job.command):
        item.unreadable_because = _("It has more than cron’s five fields.")
    if may_hide_failure(job.command):
        remark = _(
            "{where} may report success when the job fails, since only its last command counts. "
            "Move it to a bash script that begins with “set -eo pipefail”.",
            where=where,
        )
        source.remarks[remark] += 1
    source.remarks[_("Each job becomes a monitor, paused until its first ping.")] = 1
    if not zone:
        said = _(
            "The times are taken to be in {zone}. Check your machine’s zone.",
            zone=source.place.zone.key,
        )
        source.remarks[said] = 1
