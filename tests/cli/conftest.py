import subprocess
import sys

import pytest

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
