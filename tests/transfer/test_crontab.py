import re
import shutil
import subprocess

import pytest

from recurring.jobs.cron_job import job_in
from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.transfer import FILES, bring, import_by_page, preview_of

BACKUP = "# Backup\n30 2 * * * /opt/backup\n"


def ping(site, line, when, status=0):
    site.at(when)
    path = re.search(r"/ping/\w+", line)[0]
    assert site.app.test_client().get(f"{path}/{status}").status_code == 200


@on_sqlite
def test_jobs_become_monitors_and_come_back_with_their_pings(ada):
    report = bring(ada, "crontab")
    tasks = ada.every("/tasks")
    assert [(task["action"]["type"], task["zone"]) for task in tasks] == [
        *[("monitor", "UTC")] * 3,
        ("monitor", "Europe/Berlin"),
    ]
    pings = [
        "; curl -fsS -m 10 --retry 3 -o /dev/null {ping_url}/$?".format(
            **ada.get(f"/tasks/{task['id']}/secret")
        )
        for task in tasks
    ]
    assert report["crontab"] == [
        "# /opt/poll …",
        f"17 * * * * /opt/poll >/dev/null 2>&1{pings[0]}",
        "# Back up the café's photos",
        rf"30 2 * * 1-5 tar czf /mnt/$date-$(date +\%F).tgz /srv/photos{pings[1]}",
        "# Prune old copies",
        f"@weekly /opt/prune{pings[2]} # Prune old copies",
        "# mail …",
        f'0 8 1 * * mail -s "Meter #2" ada{pings[3]}%Read it today',
    ]
    assert any("Line 12 is left out: @reboot" in each for each in report["remarks"])
    assert ada.imports("\n".join(report["crontab"]))["tasks"] == []


@pytest.mark.skipif(not shutil.which("sh"), reason="it needs a shell")
@pytest.mark.parametrize(
    ("command", "status"),
    [("true", 0), ("false;", 1), ("(exit 3) &", 3), ("false # it's so", 1), ("test '#' = a#b", 1)],
)
def test_the_line_reports_its_job_s_status(command, status):
    line = job_in(f"@daily {command}").pinging("URL").removeprefix("@daily ")
    script = f'curl() {{ echo "$@"; }}; {line}'
    ran = subprocess.run(["sh", "-c", script], capture_output=True, text=True, check=True)
    assert ran.stdout.endswith(f" URL/{status}\n")


def test_a_monitor_is_quiet_until_its_first_ping_and_watches_after_it(site, ada):
    line = ada.imports(BACKUP)["crontab"][1]
    site.tick("2026-03-05T12:00Z")
    assert ada.titles() == [] and ada.runs("/tasks/1") == []
    ping(site, line, "2026-03-06T02:40Z")
    [run] = ada.runs("/tasks/1")
    assert (run["scheduled_for"][:16], run["status"]) == ("2026-03-06T02:30", "succeeded")
    site.tick("2026-03-07T03:31Z")
    assert ada.outcomes("/tasks/1")[1:] == [("failed", "silent")] and len(ada.titles()) == 1


@on_sqlite
def test_a_first_ping_can_fail_and_come_at_any_time(site, ada):
    ping(site, ada.imports(BACKUP)["crontab"][1], "2026-03-05T12:00Z", status=2)
    assert ada.get("/tasks/1")["next_run_at"].startswith("2026-03-06T02:30")
    assert ada.outcomes("/tasks/1") == [("failed", "error")] and len(ada.titles()) == 1


@on_sqlite
def test_a_ping_does_not_end_a_pause_that_was_asked_for(site, ada):
    line = ada.imports(BACKUP)["crontab"][1]
    ada.post("/tasks/1/pause")
    ping(site, line, "2026-03-06T02:40Z")
    assert ada.get("/tasks/1")["state"] == "paused"


@on_sqlite
def test_the_pages_give_the_lines_only_once_they_work(ada, visitor):
    assert ada.imports(BACKUP, dry_run=True)["crontab"] == []
    preview = preview_of(visitor, BACKUP, "jobs.txt")
    assert "/ping/" not in preview.text
    page = text_of(visitor.post(re.search(r'action="(/import/\d+)"', preview.text)[1]))
    url = ada.get("/tasks/1/secret")["ping_url"]
    line = f"/opt/backup; curl -fsS -m 10 --retry 3 -o /dev/null {url}/$?"
    assert f"30 2 * * * {line}" in page and "Awaiting first ping" in visitor.read("/tasks")
    ada.patch("/tasks/1", schedule="0 4 * * *")
    assert f"0 4 * * * {line}" in visitor.read("/tasks/1")


@on_sqlite
def test_a_job_whose_times_cannot_be_read_is_kept_as_a_todo(ada):
    report = ada.imports("61 * * * * /opt/a\n0 0 4 * * * /opt/b\n")
    assert [each["where"] for each in report["unread"]] == ["Line 1", "Line 2"]
    assert ada.every("/tasks") == [] and "61 * * * *" in ada.todos()[0]["notes"]


@on_sqlite
@pytest.mark.parametrize("ending", ["\r\n", "\r", " \n  "])
def test_it_reads_the_same_however_its_lines_end(ada, ending):
    clean = (FILES / "crontab").read_text()
    assert ada.imports(clean.replace("\n", ending), dry_run=True) == ada.imports(
        clean, dry_run=True
    )


@on_sqlite
def test_a_crontab_can_be_pasted(ada, visitor):
    form = visitor.form("/import", button="Preview the jobs")
    refusal = form.send(pasted=BACKUP + "oops")
    assert "Line 3 is not a job" in refusal.text and "/opt/backup" in refusal.text

    preview = visitor.post("/import", pasted="# Dump\r\n0 3 * * * pg_dump app | gzip > x.gz\r\n")
    visitor.post(re.search(r'action="(/import/\d+)"', preview.text)[1], list="nas")
    assert [task["title"] for task in ada.every("/tasks")] == ["Dump"]
    assert "EXIT; pg_dump app) | gzip > x.gz; curl" in visitor.read("/import/crontab?list=1")


@on_sqlite
def test_quick_add_sends_a_crontab_to_the_import(visitor):
    assert "Import it as a crontab" in visitor.post("/add/preview", text=BACKUP).text
    assert "crontab" not in visitor.post("/add/preview", text="Milk\nBins every day").text


@on_sqlite
def test_undo_takes_the_monitors_back(ada, visitor):
    visitor.undo(import_by_page(visitor, BACKUP))
    assert ada.every("/tasks") == [] and "No monitor is waiting" in visitor.read("/import/crontab")


@on_sqlite
@pytest.mark.parametrize(
    "command",
    [
        "mysqldump -phunter2 shop",
        "KEY='a hunter2' /opt/sync",
        "KEY=$(echo a hunter2 b) /opt/sync",
        "KEY=$(cat /key) /opt/sync $(hostname) hunter2",
        "KEY=$(echo $(id) hunter2 b) /opt/sync",
        'KEY="$(echo "a hunter2 b")" /opt/sync',
        "KEY=${KEY:-a hunter2 b} /opt/sync",
        "/opt/bin/node hunter2",
        "/opt/sync --password hunter.py",
        "/opt/sync admin hunter",
        "/opt/sync /hunter/2",
        "echo hunter | /opt/sync",
        "sudo KEY=hunter2 /opt/sync",
        "curl https://ada:hunter2@a.example/",
    ],
)
def test_a_password_in_a_job_is_only_in_the_line_to_paste(site, ada, visitor, command):
    title, line = ada.imports(f"0 3 * * * {command}\n")["crontab"]
    ada.patch("/tasks/1", action={"grace": 60})
    assert command in line and command in visitor.read("/tasks/1")
    shown = (title, ada.export(), ada.get("/tasks/1"), site.sql("SELECT fields FROM edits"))
    assert "hunter" not in str(shown)


@on_sqlite
def test_a_job_with_no_comment_is_named_for_its_program(ada):
    titles = {
        "/opt/sync": "/opt/sync",
        "TZ=UTC  sync.sh>/dev/null": "sync.sh …",
        "cd /srv && KEY=a nice /bin/python3 a.py full": "nice … a.py …",
        "cd /srv/app && php artisan schedule:run": "php …",
        "export KEY='a; b c'; restic backup": "restic …",
        "sleep $((RANDOM \\% 60)); certbot renew": "certbot …",
        "root /usr/bin/nice /usr/local/bin/backup": "/usr/bin/nice /usr/local/bin/backup",
        "curl a.example/key/cron.php": "curl …",
        "php -f /srv/cron.php": "php … /srv/cron.php",
        "www-data /usr/bin/php /srv/cron.php": "www-data … /srv/cron.php",
        "flock -n /tmp/a.lock /usr/local/bin/backup": "flock … /usr/local/bin/backup",
        "sh ./run": "sh ./run",
        "sudo pihole -g": "pihole …",
        "sudo -u git gitea dump": "sudo …",
        '"/root/.acme.sh"/acme.sh --cron': "/root/.acme.sh/acme.sh …",
        "curl https://a.example/key/cron.php": "curl …",
        "/opt/sync --password #hunter2": "/opt/sync …",
        "(/opt/sync)": "Cron job",
    }
    ada.imports("".join(f"0 3 * * * {command}\n" for command in titles))
    assert [task["title"] for task in ada.every("/tasks")] == list(titles.values())


@on_sqlite
@pytest.mark.parametrize(
    "comment",
    [
        "KEY=hunter2",
        "mysqldump -u root -phunter2 shop",
        "/opt/sync hunter2",
        "ftp://a:hunter2@b",
        "curl https://a.example/hunter2",
        "Off: 0 1 * * * /opt/a hunter2",
        "Password: hunter2",
    ],
)
def test_a_command_that_is_commented_out_titles_nothing(ada, comment):
    report = ada.imports(
        f"# Clean /tmp of > 7 days\n#{comment}\n0 3 * * * /opt/a\n0 4 * * * /opt/b # {comment}"
    )
    assert [task["title"] for task in ada.every("/tasks")] == [
        "Clean /tmp of > 7 days",
        "/opt/b",
    ]
    assert "hunter2" not in ada.export() and "reads like a command" in str(report["remarks"])


def test_jobs_that_would_share_a_title_are_named(ada):
    jobs = "0 3 * * * /opt/snap.sh tank\n0 3 * * * /opt/snap.sh media\n0 4 * * * /opt/prune.sh\n"
    [remark] = [each for each in ada.imports(jobs)["remarks"] if "Several" in each]
    assert remark.startswith("Several jobs are titled “/opt/snap.sh …”.")


@on_sqlite
def test_the_preview_names_the_lines_that_hide_a_failure(ada):
    hiding = ["for a in 1 2; do /a $a; done | gzip > a.gz", "! /b | /opt/upload", "sh -c '/c | x'"]
    honest = ["/d 2>&1 | /usr/bin/logger -t d", "/e || true", "/g 'a | b'", "/h | gzip"]
    crontab = "".join(f"0 3 * * * {command}\n" for command in hiding + honest)
    report = str(ada.imports(crontab, dry_run=True))
    named = [line for line in range(1, 8) if f"Line {line} may report success" in report]
    assert named == [1, 2, 3]
