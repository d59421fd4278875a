"""Starts a server, and runs `check_todo_lists.py` against it in Home Assistant's own Python."""

import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.support.processes import Processes, clean_environment
from tests.support.site import Site


def check(python):
    with tempfile.TemporaryDirectory() as folder, closing(Site(Path(folder))) as site:
        site.migrate()
        account = site.account()
        with closing(Processes(site)) as processes:
            processes.serve()
            server = {"URL": processes.url, "EMAIL": account.email, "TOKEN": account.token}
            return subprocess.call(
                [Path(python).absolute(), "-m", "pytest", "check_todo_lists.py"],
                cwd=Path(__file__).parent,
                env=clean_environment() | {f"CHECK_{name}": each for name, each in server.items()},
            )


sys.exit(check(sys.argv[1]))
