"""What platforms, proxies and containers do to it, with real servers."""

import json
import re
import shutil
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import psutil
import pytest
import yaml

from tests.support.compose import compose_defaults
from tests.support.fixtures import on_postgresql, on_sqlite, running
from tests.support.processes import ROOT, status_of
from tests.support.receiver import Receiver
from tests.support.servers import PgBouncer, Redis, wait_until


@on_postgresql
@pytest.mark.thorough
def test_behind_pgbouncer_in_transaction_mode(site, postgres, processes, redis, receiver, ada):
    with running(PgBouncer, postgres) as bouncer:
        site.configure(DATABASE_URL=bouncer.url(site.environ["DATABASE_URL"]), REDIS_URL=redis.url)
        processes.procfile("release").finish()
        worker = processes.worker()
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(ada.todo, map(str, range(100))))
        ada.post(f"{(task := ada.automation(f'{receiver.url}/ok'))}/run")
        wait_until(lambda: ada.get(task)["health"] == "ok")
        assert len(ada.todos()) == 100 and "ERROR" not in worker.stop()


@pytest.mark.thorough
@on_sqlite
def test_out_of_redis_connections_it_says_so_forks_no_more_and_still_runs(
    site, processes, redis, receiver, ada
):
    # The test's own, and the supervisor's.
    redis.client.config_set("maxclients", 2)
    site.environ["REDIS_URL"] = redis.url
    worker = processes.worker().wait_for("Redis is out of connections")
    children = wait_until(
        lambda: len(found := psutil.Process(worker.popen.pid).children()) == 2 and found
    )
    ada.post(f"{(task := ada.automation(f'{receiver.url}/ok'))}/run")
    wait_until(lambda: ada.get(task)["health"] == "ok")
    assert psutil.Process(worker.popen.pid).children() == children
    worker.stop()


@on_sqlite
def test_a_self_signed_redis_is_refused_by_default_and_the_setting_is_named(
    site, processes, certificate
):
    with running(Redis, certificate) as redis:
        site.environ["REDIS_URL"] = redis.url
        processes.worker().wait_for("RECURRING_REDIS_VERIFY=no")


@on_sqlite
def test_a_script_has_its_time_when_every_process_gets_sigterm(site, processes, redis, tmp_path):
    ada, go = site.account(admin=True), tmp_path / "go"
    script = site.script("slow", f"touch began; until [ -e {go} ]; do sleep 0.1; done; echo whole")
    site.environ["REDIS_URL"] = redis.url
    worker, task = processes.worker(), ada.task(action=script)
    ada.post(f"{task}/run")
    wait_until((tmp_path / "scripts/began").exists)
    everything = psutil.Process(worker.popen.pid)
    for each in (everything, *everything.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            each.send_signal(signal.SIGTERM)
    go.touch()
    worker.finish()
    assert [(run["status"], run["output"]) for run in ada.runs(task)] == [("succeeded", "whole\n")]


@on_sqlite
def test_gunicorn_outwaits_the_router_and_refuses_a_newer_database(site, processes):
    said = processes.start(["gunicorn", "app:app", "--print-config"]).finish()
    assert int(re.search(r"keepalive += (\d+)", said)[1]) > 90
    site.sql("UPDATE alembic_version SET version_num = '9999'")
    web = processes.procfile("web")
    assert web.popen.wait(30) != 0 and "from a newer Recurring" in web.output


@on_sqlite
def test_a_request_over_real_tls(site, processes, certificate, ada):
    site.environ["SSL_CERT_FILE"] = str(certificate)
    with closing(Receiver(certificate)) as receiver:
        hosts = ("localhost", "127.0.0.1")
        tasks = [ada.automation(f"https://{host}:{receiver.port}/ok") for host in hosts]
        site.at("2026-03-03T09:00:05Z")
        processes.recurring("tick").finish()
    good, wrong_name = (ada.runs(task)[0] for task in tasks)
    assert good["output"] == "fine" and "bad certificate" in wrong_name["result"]


@on_sqlite
@pytest.mark.skipif(not shutil.which("curl"), reason="install curl to run this test")
def test_the_line_for_a_crontab_with_real_curl(site, processes, ada):
    site.configure(RECURRING_BASE_URL=processes.url)
    task = ada.task("Backup", "every workday at 6am", action={"type": "monitor"})
    line = re.search(r"your-command; curl.*", site.visitor(ada).get(task).text)[0]
    site.at("2026-03-03T06:05Z")
    server = processes.serve()
    for command, health in (("(exit 3)", "failing"), ("true", "ok")):
        script = line.replace("your-command", command)
        subprocess.run(["sh", "-c", script], check=True, env={"PATH": "/usr/bin:/bin"})
        assert ada.get(task)["health"] == health
    assert ada.runs(task)[0]["result"] == "exit status 3" and "/ping/" not in server.stop()


@on_sqlite
@pytest.mark.thorough
def test_the_containers_commands_from_only_the_files_that_it_copies(site, processes, tmp_path):
    dockerfile, image = (ROOT / "Dockerfile").read_text(), tmp_path / "app"
    image.mkdir()
    for copied in re.findall(r"(?m)^COPY (.*) \S+$", dockerfile):
        assert all(f"!{each}\n" in (ROOT / ".dockerignore").read_text() for each in copied.split())
        subprocess.run(["cp", "-r", *copied.split(), image], cwd=ROOT, check=True)
    check, command = map(json.loads, re.findall(r"CMD (\[.*\])", dockerfile))
    site.environ = {"RECURRING_DATA_DIR": str(tmp_path / "volume")}
    assert processes.start(check).popen.wait(30) != 0
    on_loopback = [each.replace("0.0.0.0", "127.0.0.1") for each in command]
    processes.start(on_loopback, cwd=image).wait_for("/setup/")
    wait_until(lambda: status_of(f"{processes.url}/healthz") == 200)
    processes.start(check).finish()
    assert {status_of(processes.url + path) for path in ("/login", "/static/js/main.js")} == {200}


@on_postgresql
@pytest.mark.thorough
def test_the_commands_in_the_compose_file(site, postgres, processes, redis):
    services = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]
    site.environ = compose_defaults() | {
        "RECURRING_DATA_DIR": str(site.folder / "data"),
        "DATABASE_URL": postgres.new_database(),
        "REDIS_URL": redis.url,
        "SECRET_KEY": "k" * 32,
    }
    processes.start(services["migrate"]["command"].split()).finish()
    processes.start([*services["web"]["command"].split(), "--bind", f"127.0.0.1:{processes.port}"])
    processes.start(services["worker"]["command"].split())
    wait_until(lambda: status_of(f"{processes.url}/healthz") == 200)
