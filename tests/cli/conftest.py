import os
import subprocess
import sys

import pytest

from recurring.cli import main
from tests.support.processes import clean_environment


@pytest.fixture
def command(tmp_path):
    def run(*args, stdin="", **environ):
        return subprocess.run(
            [sys.executable, "-m", "recurring", *map(str, args)],
            env=clean_environment() | {"RECURRING_DATA_DIR": str(tmp_path / "data")} | environ,
            input=stdin,
            capture_output=True,
            text=True,
            timeout=60,
        )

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
