"""Each column of each table comes back from the JSON export, or is named here with the reason."""

from collections import Counter
from contextlib import closing

import pytest
import sqlalchemy as sa

import recurring.restoring.ids  # noqa: F401 (with the site, it loads every model)
from recurring.storage.model import Base
from recurring.transfer.formats.account import schema as parts
from recurring.wording import to_stored
from tests.support.dav import Dav
from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home
from tests.support.site import Site

TABLES_LEFT_OUT = {
    "It is the installation's, and no account's.": (
        "clock_processes installation outages pulse push_key backup_notices lost_ids"
    ),
    "It lets someone in, so it must not be in a file or work on another site.": (
        "authenticators feeds identities invitations list_invitations list_links logins passkeys "
        "reset_links sign_in_links tokens"
    ),
    "A channel's address is a secret, and its messages were for this site.": "channels deliveries",
    "It is the record of who changed what, which holds other people's past.": "changes edits",
    "The export applies it, by leaving out what the account could not see.": "handovers",
    "It only keeps track of requests.": "answers receipts revisions uploads",
    "It is what this site and a CalDAV client know of each other.": (
        "dav_calendars dav_hidden dav_readings dav_snapshots"
    ),
    "An import writes its own.": "imported imported_rows",
    "It is worked out from the to-dos.": "reminders search_texts",
}

PART_OF = {
    "users": parts.AccountPart,
    "lists": parts.ListPart,
    "members": parts.MemberPart,
    "payouts": parts.PayoutPart,
    "tasks": parts.TaskPart,
    "runs": parts.RunPart,
    "pauses": parts.PausePart,
    "ended_periods": parts.PeriodPart,
    "todos": parts.TodoPart,
    "held_days": None,
    "dav_resources": None,
}

# The file has these under another name, or says them by where the entry is.
IN_ANOTHER_FORM = {
    "members": "list_id",
    "payouts": "list_id member_id",
    "tasks": "turn_progress",
    "runs": "task_id owes_turn",
    "pauses": "task_id",
    "ended_periods": "task_id",
    "todos": "due_date due_time",
    "held_days": "task_id day",
    "dav_resources": "todo_id task_id kept",
}

# An import works these out, and must come to the same.
DERIVED = {
    "users": "kind known_days_off absences",
    "tasks": (
        "cron after_task_id automation grace next_run_at next_todo handled daily_todos daily_bytes"
    ),
    "todos": "progress pressing_on notice",
}

IN_ANY_TABLE = {
    "The site numbers it.": "id version",
    "It is the importer's, or their list's.": "user_id household_id",
    "What is deleted is not exported, except for a Record.": "deleted_at restored_at",
}

COLUMNS_LEFT_OUT = {
    "users": {
        "It says who the person is on this site.": (
            "email email_trusted password_hash passkey_handle chosen_name former_names admin "
            "disabled created_at"
        ),
        "It tells of visits to this site.": (
            "last_seen_at synced_at left_at returned_at welcomed_at previous_zone "
            "was_offered_channel was_offered_formats staying_home"
        ),
        "Channels are left out.": "has_channel",
    },
    "members": {"The importer owns the list, and the rest are names.": "owner former_user_id"},
    "tasks": {
        "It is a secret, and the import makes another.": "signing_secret ping_secret",
        "A job arrives paused, and this starts afresh when it is resumed.": (
            "ping_started_at grace_from counts_from ping_offset ping_zone"
        ),
        "A stop arrives as a pause. A follower is stopped afresh, with a new notice.": (
            "stopped_because stop_notice_id"
        ),
        "It is set as of the import.": "wake_at next_run_owed dormant reminders_set_at",
    },
    "runs": {
        "It is read only until the run ends, and every run arrives ended.": (
            "text_for deadline_at alive_at retry_at"
        ),
        "It names a process of this site.": "worker",
    },
    "todos": {
        "Only the order is kept, as `place`.": "position",
        "It names a row or a credential of this site.": (
            "occurrence_key presser import_key search_text_id"
        ),
    },
    "dav_resources": {
        "It is what this site and a CalDAV client know of each other.": (
            "key uid name alarms puts sent repeated"
        ),
        "The export has the lines that the account would be served.": "kept_by kept_for_others",
    },
}


def named_in(reasons):
    return {name for names in reasons.values() for name in names.split()}


def columns_of(table):
    return set(Base.metadata.tables[table].columns.keys())


def kept_columns(table):
    """Returns the columns that an import is to bring back as they were."""
    part = PART_OF[table]
    fields = {each.data_key or name for name, each in part().fields.items()} if part else set()
    named = f"{IN_ANOTHER_FORM.get(table, '')} {DERIVED.get(table, '')}".split()
    return (fields & columns_of(table)) - named_in(IN_ANY_TABLE) | set(named)


def test_each_table_is_exported_or_has_a_reason_not_to_be():
    assert set(Base.metadata.tables) - set(PART_OF) == named_in(TABLES_LEFT_OUT)


@pytest.mark.parametrize("table", PART_OF)
def test_each_column_is_exported_or_has_a_reason_not_to_be(table):
    rest = columns_of(table) - kept_columns(table) - named_in(IN_ANY_TABLE)
    assert rest == named_in(COLUMNS_LEFT_OUT.get(table, {}))


def live_a_week(site, ada, receiver):
    """Leaves a value in every column that is kept, and ends in the middle of a vacation."""
    ada.patch("/me", holidays="US", date_format="dmy_dots", week_starts="sunday", clock=12)
    ada.patch("/me", zone_fixed=True, summary_at="07:30")
    home = Home(ada, names=["Mia", "Leo", "Sam", "Kit"])
    ada.patch(home.url, colour="teal", points_name="$")
    home.change("Leo", colour="red", emoji="🦊", access="tick", here="every weekday")
    home.change("Leo", away_from="2026-08-01", away_until="2026-08-09", work_goes_on=True)
    home.remove("Kit")
    every_field = {
        "notes": "Gently",
        "checklist": ["Fill"],
        "flagged": True,
        "tags": ["garden"],
        "remind_before": [30],
        "nag_every": 15,
        "escalate_after": 60,
        "points": 2,
        "days_early": 1,
        "due_within": "2 days",
        "essential": True,
        "missed": "latest",
    }
    bins = home.task("Bins", "every day at 7pm", "Mia Leo", turn_by="week", **every_field)
    ada.patch(bins, needs_every_item=True, zone="Europe/Paris")
    plants = home.task("Plants", "1 day after it is done", "Mia", points=3)
    home.task("Piano", "every friday", "Mia", personal=True, if_open="replace")
    ada.task("Post", "every day", if_open="wait")
    ada.task("Rent", "every 15th", days_early=7)
    ada.task("Swim", "every friday at 5pm")
    ada.task("Tea", "every day at 9am", zone="Asia/Tokyo")
    ada.task("Gym", "3 times a week")
    ada.task("Oven", "every 2 to 3 days")
    ada.task("Wash", "every day at 6am")
    ada.task("Dry", "after Wash is done")
    ada.task("Mend", "20 days after Wash is done")
    backup = ada.task("Backup", "0 3 * * *", action={"type": "monitor"})
    sync = ada.automation(f"{receiver.url}/fail", action={"retries": 1}, stop_on_fail=True)
    taxes = ada.task("Taxes", "every last workday")
    ada.post(f"{taxes}/pause")
    ada.post(f"{taxes}/resume")
    ada.post(f"{taxes}/pause", until="2026-05-01")
    ada.todo("Call", due="2026-03-20T09:00", snoozed_until="2026-03-21T10:00Z")
    dav = Dav(ada)
    dav.add("SUMMARY:Vote", "LOCATION:Town hall")

    site.run("2026-03-03T09:00Z")
    site.run("2026-03-03T09:02Z")
    for todo in ada.todos():
        if todo["title"] in ("Plants", "Oven", "Wash"):
            ada.patch(f"/todos/{todo['id']}", state="done", notes="It went well")
    ada.post(f"{home.url}/members/{home.members['Mia']}/payouts", points=1, note="Cash")
    site.tick("2026-03-10T09:00Z")
    away = {"away_from": "2026-03-10", "away_until": "2026-03-12"}
    keep = plants.rpartition("/")[2]
    site.visitor(ada).post("/settings/vacation", sitter="Pat", keep=keep, **away)
    ada.post(f"{bins}/skip", scheduled_for="2026-03-20T18:00Z")
    swims = [each for each in dav.files() if each["SUMMARY"] == "Swim"]
    max(swims, key=lambda each: each["DUE"].dt).put(X_APPLE_SORT_ORDER="3")
    # Every job arrives paused.
    ada.post(f"{sync}/resume")
    for job in (backup, sync):
        ada.post(f"{job}/pause")


def stored_in(site):
    """Returns each kept column's values. In a new database, an import gives the same ids."""
    found = {}
    with site.database() as session:
        for table in PART_OF:
            for name in kept_columns(table):
                values = session.scalars(sa.select(Base.metadata.tables[table].c[name]))
                found[table, name] = Counter(comparable(value) for value in values if value)
    return found


def comparable(value):
    return to_stored(value) if isinstance(value, str) else repr(value)


@on_sqlite
def test_each_column_that_is_kept_comes_back(site, ada, receiver, tmp_path, migrated_sqlite):
    live_a_week(site, ada, receiver)
    export = ada.export()
    before = stored_in(site)
    assert [column for column, values in before.items() if not values] == []
    with closing(Site(tmp_path / "other", migrated_sqlite)) as other:
        other.at("2026-03-10T09:30Z")
        other.account().imports(export)
        assert stored_in(other) == before
