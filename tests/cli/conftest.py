import os

import pytest

from recurring.cli import main
from tests.support.processes import clean_environment


@pytest.fixture
def command(tmp_path, fork_server):
    def run(*args, stdin="", **environ):
        data = {"RECURRING_DATA_DIR": str(tmp_path / "data")}
        return fork_server.run(args, clean_environment() | data | environ, stdin)

    return run


@pytest.fixture
def run(site, capsys, monkeypatch):
    """Runs a command on `site` in this process, which is quicker, and gives what it printed."""

    def run(*args):
        site.configure()
        with monkeypatch.context() as patch:
            for name in os.environ.keys() - clean_environment().keys():
                patch.delenv(name)
            for name, value in site.environ.items():
                patch.setenv(name, value)
            capsys.readouterr()
            main([str(each) for each in args])
        site.configure()
        return capsys.readouterr().out

    return run
