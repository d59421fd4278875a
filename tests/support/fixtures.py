import shutil
import subprocess
from contextlib import closing, contextmanager

import pytest

from tests.support.forking import ForkedProcesses, ForkServer
from tests.support.receiver import Receiver
from tests.support.servers import NotInstalled, Postgres, Redis
from tests.support.site import Site


@contextmanager
def running(server, *args):
    try:
        started = server(*args)
    except NotInstalled as error:
        pytest.skip(str(error))
    with closing(started):
        yield started


@pytest.fixture(scope="session")
def postgres():
    with running(Postgres) as server:
        yield server


@pytest.fixture
def redis():
    with running(Redis) as server:
        yield server


@pytest.fixture(scope="session")
def migrated_sqlite(tmp_path_factory):
    """A data folder for tests to copy, which is quicker than migrating."""
    with closing(Site(tmp_path_factory.mktemp("migrated"))) as site:
        site.migrate()
    return site.folder / "data"


@pytest.fixture(scope="session")
def migrated_postgresql(tmp_path_factory, postgres):
    url = postgres.new_database()
    with closing(Site(tmp_path_factory.mktemp("migrated"), DATABASE_URL=url)) as site:
        site.migrate()
    return url


@pytest.fixture(params=["sqlite", "postgresql"])
def site(request, tmp_path):
    """Tests run on both databases, unless marked with `on_sqlite` or `on_postgresql`."""
    if request.param == "sqlite":
        with closing(Site(tmp_path, request.getfixturevalue("migrated_sqlite"))) as site:
            yield site
    else:
        server = request.getfixturevalue("postgres")
        url = server.new_database(request.getfixturevalue("migrated_postgresql"))
        with closing(Site(tmp_path, DATABASE_URL=url)) as site:
            yield site
        server.drop_database(url)


on_sqlite = pytest.mark.parametrize("site", ["sqlite"], indirect=True)
on_postgresql = pytest.mark.parametrize("site", ["postgresql"], indirect=True)


@pytest.fixture
def ada(site):
    return site.account()


@pytest.fixture
def bob(site):
    return site.account("bob")


@pytest.fixture
def visitor(site, ada):
    return site.visitor(ada)


@pytest.fixture(scope="session")
def fork_server():
    with closing(ForkServer()) as server:
        yield server


@pytest.fixture
def processes(site, fork_server):
    with closing(ForkedProcesses(site, fork_server)) as processes:
        yield processes


@pytest.fixture(autouse=True)
def no_real_telegram(monkeypatch):
    """A message for Telegram fails before it is sent, unless the test has a stand-in."""
    monkeypatch.setattr("recurring.reminders.transports.telegram.API", None)


@pytest.fixture(autouse=True)
def no_real_connections_checked(monkeypatch):
    """A test that presses every button must not have the admin's check contact htmx's CDN."""
    monkeypatch.setattr("recurring.checks.running.connections", lambda mail_to: {})


@pytest.fixture
def receiver():
    with closing(Receiver()) as receiver:
        yield receiver


@pytest.fixture(scope="session")
def certificate(tmp_path_factory):
    """A self-signed certificate for localhost, and its key, in one file."""
    if not shutil.which("openssl"):
        pytest.skip("install OpenSSL (Debian: openssl) to run this test")
    file = tmp_path_factory.mktemp("tls") / "localhost.pem"
    subject = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"]
    command = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-days", "2", *subject]
    subprocess.run([*command, "-keyout", file, "-out", file], check=True, capture_output=True)
    return file
