"""The Procfile as a platform runs it."""

import http.client
import json
import re
import subprocess
import sys
from urllib.parse import urlencode

import pytest

from tests.support.fixtures import on_postgresql, running
from tests.support.processes import ROOT
from tests.support.servers import Redis, wait_until
from tests.support.site import PASSWORD


class Router:
    """Sends what a proxy that ends TLS would: the public host, and the client's address."""

    def __init__(self, port, client):
        self.port, self.client, self.cookie = port, client, ""

    def send(self, path, scheme="https", **form):
        headers = {"Host": "todo.example.com", "X-Forwarded-Proto": scheme, "Cookie": self.cookie}
        headers |= {"X-Forwarded-For": f"127.9.9.9, {self.client}"}
        if form:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
            form["csrf_token"] = re.search(
                r'"csrf_token" value="([^"]+)', self.send("/login").text
            )[1]
            headers["Cookie"] = self.cookie
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=20)
        connection.request("POST" if form else "GET", path, urlencode(form) or None, headers)
        answer = connection.getresponse()
        answer.text = answer.read().decode()
        self.cookie = answer.getheader("Set-Cookie", self.cookie).partition(";")[0]
        return answer


@pytest.mark.long
@pytest.mark.thorough
@on_postgresql
def test_from_requirements_alone_behind_a_proxy_with_tls_redis(
    site, postgres, processes, certificate, tmp_path
):
    venv = tmp_path / "venv"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv], check=True)
    install = [
        "--python",
        venv / "bin/python",
        "install",
        "--no-compile",
        "-r",
        ROOT / "requirements.txt",
    ]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True, capture_output=True)
    with running(Redis, certificate) as redis:
        site.environ |= {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        given = json.loads((ROOT / "app.json").read_text())["env"]
        site.environ |= {name: each["value"] for name, each in given.items() if "value" in each}
        site.environ["RECURRING_BASE_URL"] = "https://todo.example.com"
        # As the platform's buildpack does.
        site.environ["GUNICORN_CMD_ARGS"] = "--access-logfile -"
        processes.use_python_in(venv)
        path = re.search(
            r"https://todo\.example\.com(/setup/\w+)", processes.procfile("release").finish()
        )[1]
        web, worker = processes.web(), processes.worker()

        ada = Router(processes.port, "127.0.0.2")
        made = ada.send(path, email="ada@example.com", password=PASSWORD)
        assert made.status == 303 and "Secure" in made.getheader("Set-Cookie")
        ada.send("/add", text="Stretch daily")
        assert "Mark done: Stretch" in ada.send("/").text
        wait_until(lambda: ada.send("/healthz").status == 200)
        # The test's own, and the worker's.
        assert len(redis.client.client_list()) <= 1 + 4

        def guess(client):
            return (
                Router(processes.port, client)
                .send("/login", email="ada@example.com", password="no")
                .status
            )

        assert [guess("127.0.0.3") for _ in range(11)][-2:] == [422, 429]
        assert guess("127.0.0.4") == 422 and redis.client.keys("LIMITS*")

        plain = ada.send("/login?back=/done", scheme="http")
        assert (plain.status, plain.getheader("Location")) == (
            308,
            "https://todo.example.com/login?back=/done",
        )
        assert ada.send("/healthz", scheme="http").status == 200
        for private in (
            "/feed/Zq9.ics",
            "/reset/Zq9",
            "/invitation/Zq9",
            "/ping/Zq9",
            "/search?q=Zq9",
            "/Zq9",
        ):
            ada.send(private)
        logged = web.stop()
        assert "GET /reset/<secret> 404" in logged and "Zq9" not in logged
        # The setup link is announced on purpose, until it is used.
        assert "POST /setup/<secret> 303" in logged and f"POST {path}" not in logged
        assert "Traceback" not in logged + worker.stop()
