"""Throwaway PostgreSQL and Redis servers on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
import uuid
from pathlib import Path

import psycopg
import redis


class NotInstalled(Exception):
    pass


def free_port():
    """Returns a port that the system will give to no other test for the next minute.

    Closing its side of a connection first leaves it in TIME_WAIT. Only a server that asks for it by
    number, with SO_REUSEADDR, can then have it.
    """
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = probe.getsockname()
        with socket.create_connection(address):
            probe.accept()[0].close()
    return address[1]


def wait_until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"still not true after {seconds} s"
        time.sleep(0.02)
    return result


class Postgres:
    def __init__(self, durable=False):
        found = [shutil.which("initdb"), *Path("/usr/lib/postgresql").glob("*/bin/initdb")]
        initdb = next((Path(path) for path in found if path), None)
        if not initdb:
            raise NotInstalled("install PostgreSQL (Debian: postgresql) to run this test")
        self.programs = initdb.resolve().parent
        self.folder = Path(tempfile.mkdtemp(prefix="recurring-postgres-"))
        # PostgreSQL refuses to run as root.
        self.user = "nobody" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        self.port = free_port()
        self.options = f"-p {self.port} -h 127.0.0.1 -k {self.folder} {'' if durable else '-F'}"
        self._run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-sync")
        # From version 15 a new database is copied through the log, unless it is told not to be.
        version = int((self.folder / "data/PG_VERSION").read_text())
        self._strategy = "STRATEGY FILE_COPY" if version >= 15 else ""
        self.start()

    def start(self):
        self._run("pg_ctl", "-l", self.folder / "log", "-o", self.options, "-w", "start")

    def stop(self):
        self._run("pg_ctl", "-m", "immediate", "-w", "stop")

    def close(self):
        self.stop()
        shutil.rmtree(self.folder)

    def url(self, name):
        return f"postgres://postgres@127.0.0.1:{self.port}/{name}"

    def new_database(self, copy_of="template1"):
        """`copy_of` is the URL or the name of a database that nobody is connected to."""
        name = f"test_{uuid.uuid4().hex}"
        self._sql(f"CREATE DATABASE {name} TEMPLATE {copy_of.rpartition('/')[2]} {self._strategy}")
        return self.url(name)

    def drop_database(self, url):
        self._sql(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")

    def _sql(self, statement):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def _run(self, program, *args):
        command = [self.programs / program, "-D", self.folder / "data", *args]
        subprocess.run(
            command, user=self.user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL
        )


class PgBouncer:
    """In transaction mode, with two connections to share."""

    def __init__(self, postgres):
        program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")
        if not program:
            raise NotInstalled("install PgBouncer (Debian: pgbouncer) to run this test")
        self.port = free_port()
        file = postgres.folder / f"pgbouncer-{self.port}.ini"
        file.write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgres.port} user=postgres\n[pgbouncer]\n"
            f"listen_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\ndefault_pool_size = 2\n"
        )
        self.process = subprocess.Popen([program, "-q", file], user=postgres.user)
        wait_until(self._answers)

    def url(self, direct):
        return f"postgres://postgres@127.0.0.1:{self.port}/{direct.rpartition('/')[2]}"

    def close(self):
        self.process.kill()
        self.process.wait()

    def _answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


class Redis:
    def __init__(self, certificate=None):
        """With a `certificate` file, which also holds its key, it speaks TLS only."""
        if not shutil.which("redis-server"):
            raise NotInstalled("install Redis (Debian: redis-server) to run this test")
        port = free_port()
        self.url = f"redis://127.0.0.1:{port}"
        self.options = ["--port", str(port)]
        if certificate:
            self.url = f"rediss://127.0.0.1:{port}"
            self.options = ["--port", "0", "--tls-port", str(port), "--tls-auth-clients", "no"]
            self.options += ["--tls-cert-file", certificate, "--tls-key-file", certificate]
        self.client = redis.Redis.from_url(
            self.url + ("?ssl_cert_reqs=none" if certificate else "")
        )
        self.start()

    def start(self):
        command = ["redis-server", "--bind", "127.0.0.1", "--save", "", *self.options]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        wait_until(self._answers)

    def stop(self):
        self.process.kill()
        self.process.wait()

    close = stop

    def _answers(self):
        try:
            return self.client.ping()
        except redis.ConnectionError:
            return False
