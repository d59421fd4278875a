"""Importing a file: telling its format, and saving it. The caller commits."""

import io
import json
import re
import zipfile
import zlib
from datetime import datetime
from pathlib import Path
from typing import Any

import chardet

from recurring.accounts.user import User
from recurring.transfer.formats.account_in import is_our_export, restore_account
from recurring.transfer.formats.ical_in import read_ical
from recurring.transfer.formats.spreadsheet import TITLE_HEADINGS, read_spreadsheet
from recurring.transfer.formats.table import table_in
from recurring.transfer.formats.taskwarrior import read_taskwarrior
from recurring.transfer.formats.todoist import is_todoist, read_todoist
from recurring.transfer.from_items import FromItems
from recurring.transfer.items import SIZE_LIMIT, UNPACKED_LIMIT, Choices, Source, refusal
from recurring.transfer.report import Report

TOO_LARGE = f"An import can be {SIZE_LIMIT // 2**20} MB at most."
_ENCODINGS = [
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *(f"cp{page}" for page in (*range(1250, 1257), 932, 949)),
    "gb18030",
]
_WESTERN = "Windows-1252"
_FILES_LIMIT = 2000
_AS_IT_IS = Choices()


def import_file(
    user: User,
    name: str,
    data: bytes,
    now: datetime,
    any_size: bool = False,
    choices: Choices = _AS_IT_IS,
) -> Report:
    """With `any_size`, our own export has no limits."""
    if len(data) > SIZE_LIMIT and not any_size:
        raise refusal(TOO_LARGE)
    source = Source(name, user.calendar.place(), now)
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        kind = _read_backup(data, source)
    else:
        text = _decoded(data).strip("\ufeff")
        parsed = _json(text) if re.match(r'\s*(\[\s*[{\]]|\{\s*")', text) else None
        if isinstance(parsed, dict) and parsed.get("format") == "recurring":
            return restore_account(user, parsed, now, not any_size, choices)
        kind = _read(text, parsed, source)
    report = Report(kind)
    FromItems(user, source, report, choices).save()
    return report


def read_within_limit(file: Path) -> bytes:
    with file.open("rb") as opened:
        data = opened.read(SIZE_LIMIT + 1)
        if len(data) > SIZE_LIMIT and not is_our_export(data[:200].decode(errors="ignore")):
            raise refusal(TOO_LARGE)
        return data + opened.read()


def _decoded(data: bytes) -> str:
    guesses = chardet.detect_all(
        data, ignore_threshold=True, max_bytes=len(data) + 1, include_encodings=_ENCODINGS
    )
    # A short file can be a near tie, and Western European ones are the commonest.
    best = max(
        guesses, key=lambda each: each["confidence"] * (1.1 if each["encoding"] == _WESTERN else 1)
    )
    try:
        return data.decode(best["encoding"] or "utf-8")
    except UnicodeDecodeError:
        raise refusal("That is not a text file. Save it as CSV, in UTF-8.") from None


def _json(text: str) -> Any:
    # Taskwarrior can also write an object on each line, with no array around them.
    if text.lstrip().startswith("{") and not is_our_export(text[:200]):
        text = "[" + re.sub(r"\},?[ \t]*[\r\n]+\s*\{", "},{", text) + "]"
    try:
        parsed = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise refusal(f"That is not valid JSON: {error}.") from None
    is_wrapped = isinstance(parsed, list) and len(parsed) == 1 and isinstance(parsed[0], dict)
    return parsed[0] if is_wrapped and "format" in parsed[0] else parsed


def _read(text: str, parsed: Any, source: Source) -> str:
    if parsed is not None:
        read_taskwarrior(parsed if isinstance(parsed, list) else [parsed], source)
        return "Taskwarrior"
    if text.lstrip()[:15].upper() == "BEGIN:VCALENDAR":
        read_ical(text.lstrip(), source)
        return "iCalendar"
    table = table_in(text, {"content", *TITLE_HEADINGS})
    if table and is_todoist(table):
        read_todoist(table, source, source.name)
        return "Todoist"
    if table and set(table.columns) & set(TITLE_HEADINGS):
        read_spreadsheet(table, source)
        return "spreadsheet"
    raise refusal(
        "That is not a Todoist, iCalendar, Taskwarrior or Recurring file, "
        "or a CSV file with a column headed “title”."
    )


def _read_backup(data: bytes, source: Source) -> str:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        files = [
            each
            for each in archive.infolist()
            if not (each.is_dir() or "__MACOSX" in each.filename)
        ]
        if len(files) > _FILES_LIMIT:
            raise refusal(f"A ZIP file can hold {_FILES_LIMIT:,} files at most.")
        if sum(each.file_size for each in files) > UNPACKED_LIMIT:
            raise refusal(f"A ZIP file can be {UNPACKED_LIMIT // 2**20} MB at most when unpacked.")
        projects = [each for each in files if each.filename.lower().endswith(".csv")]
        if not projects:
            raise refusal("That is not a Todoist backup. If it is a spreadsheet, save it as CSV.")
        source.remarks["Files that are not CSV are left out."] += len(files) - len(projects)
        for each in sorted(projects, key=lambda each: each.filename):
            # Only these two unpack a piece at a time, and so stop at the size that was declared.
            if each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise refusal(f"{each.filename} is packed in an unusual way. Zip it again.")
            with archive.open(each) as packed:
                table = table_in(_decoded(packed.read(each.file_size + 1)), {"content"})
            if not (table and is_todoist(table)):
                raise refusal(
                    f"{each.filename} is not a Todoist project: it needs TYPE and CONTENT."
                )
            read_todoist(table, source, each.filename)
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        RuntimeError,
        ValueError,
        NotImplementedError,
    ):
        raise refusal("That ZIP file is damaged, or needs a password.") from None
    return "Todoist backup"
