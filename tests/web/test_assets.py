"""The files that a page needs, which a browser keeps for good."""

import re
import shutil

from recurring.web import assets
from tests.support.fixtures import on_sqlite


@on_sqlite
def test_every_file_that_a_page_names_is_listed_and_kept_for_good(visitor):
    head = visitor.get("/").text.partition("</head>")[0]
    named = set(re.findall(r'(?:href|src)="([^"]+)"', head))
    # The manifest names the largest icon.
    assert set(assets.addresses()) - named == {f"/assets/{assets.digest()}/icon-512.png"}
    assert named <= set(assets.addresses())
    for address in assets.addresses():
        answer = visitor.client.get(address)
        assert answer.status_code == 200 and "immutable" in answer.headers["Cache-Control"]
        assert "Cookie" not in answer.vary


@on_sqlite
def test_the_style_sheets_are_one_that_starts_with_the_order_of_layers(visitor):
    (address,) = re.findall(r'rel="stylesheet" href="([^"]+)"', visitor.get("/").text)
    sheet = visitor.client.get(address)
    assert sheet.mimetype == "text/css" and sheet.text.startswith("@layer base, parts, pages;")
    for path in assets._STATIC.glob("css/*.css"):
        assert path.read_text("utf-8") in sheet.text


def test_the_digest_follows_python_and_templates_but_not_compiled_files(tmp_path, monkeypatch):
    package = tmp_path / "recurring"
    (package / "__pycache__").mkdir(parents=True)
    shutil.copytree(assets._PACKAGE / "templates/mail", tmp_path / "templates")
    (package / "templates").symlink_to(tmp_path / "templates")
    monkeypatch.setattr(assets, "_PACKAGE", package)
    digests = []
    for name in ("site.py", "templates/message.txt", "__pycache__/site.pyc"):
        digests.append(assets.digest.__wrapped__())
        (package / name).write_text("new")
    assert len(set(digests)) == 3 and assets.digest.__wrapped__() == digests[-1]
