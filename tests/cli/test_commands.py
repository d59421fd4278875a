import json
import subprocess
import sys

import pytest

from recurring import __version__
from tests.support.clients import Account
from tests.support.fixtures import on_sqlite
from tests.support.processes import ROOT
from tests.support.site import PASSWORD


@on_sqlite
def test_accounts_tokens_and_passwords(site, command):
    options = ["--zone", "Asia/Tokyo", "--admin", "--password-stdin"]
    command("user", "add", "ada@example.com", *options, stdin="the first password\n")
    assert command("user", "list").stdout.startswith("ada@example.com\tAsia/Tokyo\tadmin\t")
    ada = Account(site, 1, "ada@example.com", command("token", "ada@example.com").stdout.strip())
    assert ada.get("/me")["admin"] is True
    command("user", "password", ada.email, "--password-stdin", stdin=f"{PASSWORD}\r\n")
    assert "Settings" in site.visitor(ada).read("/")


@on_sqlite
def test_the_first_tick_command_of_each_hour_does_the_upkeep(site, ada, processes):
    def indexed_after_a_tick(when):
        site.at(when)
        ada.todo(f"Done at {when}", state="done")
        processes.recurring("tick").finish()
        return site.sql("SELECT count(search_text_id) FROM todos")[0][0]

    assert indexed_after_a_tick("2026-03-02T12:10Z") == 1
    assert indexed_after_a_tick("2026-03-02T12:50Z") == 1
    assert indexed_after_a_tick("2026-03-02T13:01Z") == 3


def test_python_runs_it_as_a_module():
    command = [sys.executable, "-m", "recurring", "--version"]
    assert __version__ in subprocess.check_output(command, cwd=ROOT, text=True)


def test_next_needs_no_database(command, tmp_path):
    asked = ["--zone", "Asia/Tokyo", "--after", "2026-03-06T12:00+09:00", "-n", "2"]
    assert command("next", "0 4 * * 1-5", *asked).stdout.splitlines() == [
        "Every weekday at 04:00",
        "2026-03-09T04:00:00+09:00  Monday",
        "2026-03-10T04:00:00+09:00  Tuesday",
    ]
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(
    ("args", "environ", "cause"),
    [
        (["next", "0 0 30 2 *"], {}, "never happens"),
        (["next", "@daily", "--zone", "Narnia"], {}, "not a time zone"),
        (["next", "@daily", "--after", "soon"], {}, "--after"),
        (["tick"], {}, "Run `recurring migrate`"),
        (["worker"], {}, "REDIS_URL"),
        (["serve"], {"PORT": "eighty"}, "PORT"),
        (["migrate"], {"DATABASE_URL": "sqlite:////no/such/folder/x.db"}, "No such file"),
        (["frobnicate"], {}, "No such command"),
    ],
)
def test_an_error_is_one_line(command, args, environ, cause):
    result = command(*args, **environ)
    [line] = result.stderr.splitlines()
    assert result.returncode != 0 and cause in line


@on_sqlite
def test_export_and_import_commands(site, ada, command, tmp_path):
    ada.task("Café \x1b[31m")
    bob = site.account("bob")
    (file := tmp_path / "ada.json").write_text(
        command("export", ada.email).stdout + " " * 21 * 2**20
    )
    assert "Task: Café  [31m" in command("import", bob.email, file, "--dry-run").stdout
    assert bob.every("/tasks") == []
    assert len(json.loads(command("import", bob.email, file, "--json").stdout)["tasks"]) == 1
    assert len(bob.every("/tasks")) == 1


@on_sqlite
def test_import_takes_a_sheets_columns_and_the_evening_before(command, ada, tmp_path):
    file = tmp_path / "file"
    file.write_text("Mop,10\n")
    chosen = ["--column", "column 1=title", "--column", "column 2=schedule"]
    assert "Every 10 days" in command("import", ada.email, file, *chosen).stdout
    event = "BEGIN:VEVENT\nSUMMARY:Bins\nDTSTART:20990305\nEND:VEVENT"
    file.write_text(f"BEGIN:VCALENDAR\n{event}\nEND:VCALENDAR\n")
    assert "2099-03-04T19:00" in command("import", ada.email, file, "--evening-before").stdout


@on_sqlite
def test_a_token_is_full_unless_it_is_given_an_access_or_lists(site, ada, run):
    for name in ("Home", "Work", "Shop"):
        ada.todo(name, list_id=ada.post("/lists", name=name)["id"])

    def token(*options):
        return Account(site, ada.id, ada.email, run("token", ada.email, *options).strip())

    brief = token("--days", 1)
    assert brief.status("GET", "/export") == 200
    assert token("--access", "write").status("GET", "/export") == 403
    narrow = token("--list", "home", "--list", "Shop")
    assert narrow.titles() == ["Home", "Shop"] and narrow.status("GET", "/export") == 403
    for options, why in ((("--list", "Hom"), "“Home”, “Shop”"), (("--days", 0), "from 1 to")):
        with pytest.raises(SystemExit, match=why):
            token(*options)
    site.at("2026-03-03T12:01Z")
    assert brief.status("GET", "/todos") == 401
