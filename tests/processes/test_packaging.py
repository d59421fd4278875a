import re
import shutil
import site
import subprocess
import sys
import sysconfig
from pathlib import Path
from urllib.request import Request, urlopen

import pytest

from recurring.i18n import LANGUAGES
from tests.support.processes import ROOT, Process, clean_environment, status_of


def run(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout


def packs_in(folder):
    files = folder.glob("recurring/transfer/packs/*/*.csv")
    return sorted(each.relative_to(folder) for each in files)


@pytest.fixture
def repository(tmp_path):
    """The working tree, committed to a repository of its own."""
    if not (shutil.which("git") and (ROOT / ".git").exists()):
        pytest.skip("install git, and run this test in a clone")
    copy = tmp_path / "repository"
    listed = run("git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listed.splitlines():
        if (ROOT / name).exists():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name, follow_symlinks=False)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    for args in (["init"], ["add", "."], [*identity, "commit", "--no-gpg-sign", "-m", "test"]):
        run("git", *args, cwd=copy)
    return copy


@pytest.mark.thorough
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_serves_from_outside_the_checkout(repository, tmp_path, source):
    pip, venv = [sys.executable, "-m", "pip"], tmp_path / "venv"
    target = f"git+file://{repository}"
    if source == "wheel":
        run(*pip, "wheel", "--no-deps", "-w", tmp_path, repository)
        [target] = tmp_path.glob("*.whl")
    run(sys.executable, "-m", "venv", "--without-pip", venv)
    run(*pip, "--python", venv / "bin/python", "install", "--no-deps", target)
    shutil.rmtree(repository)
    # Lends it the dependencies, but not the editable install, which only a .pth file brings.
    packages = Path(sysconfig.get_path("purelib", vars={"base": venv}))
    (packages / "dependencies.pth").write_text("\n".join(site.getsitepackages()))
    assert packs_in(packages) == packs_in(ROOT) != []
    compiled = {each.name for each in (packages / "recurring/i18n/catalogues").iterdir()}
    assert compiled == {f"{language}.mo" for language in LANGUAGES[1:]} != set()

    environ = clean_environment() | {"RECURRING_DATA_DIR": str(tmp_path / "data")}
    command = [venv / "bin/recurring", "serve", "--port", "0"]
    server = Process(command, environ, tmp_path / "log", cwd=tmp_path)
    try:
        link, address = re.search(
            r"((http://\S+)/setup/\w+)", server.wait_for("/setup/").output
        ).groups()
        assert status_of(link) == status_of(f"{address}/static/css/base.css") == 200
        with urlopen(Request(link, headers={"Accept-Language": "de"})) as page:
            assert "Passwort" in page.read().decode()
    finally:
        server.kill()
