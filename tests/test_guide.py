"""The guide names what the pages have, and the manual's links lead somewhere."""

import re

from babel.messages.pofile import read_po
from markdown_it import MarkdownIt

from tests.support.processes import ROOT
from tests.support.sharing import Home

GUIDE = sorted(ROOT.glob("docs/guide/*.md"))
PAGES = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *GUIDE]


def anchors_in(html):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"<h\d>(.*?)</h\d>", html)
    return {re.sub(r"<.*?>|&\w+;|[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


def test_every_link_and_picture_is_there():
    rendered = {page: MarkdownIt().render(page.read_text()) for page in PAGES}
    anchors = {page: anchors_in(html) for page, html in rendered.items()}
    used, broken = set(), []
    for page, html in rendered.items():
        for link in re.findall(r'(?:href|src)="(?!https?:)([^"]+)"', html):
            name, _, anchor = link.partition("#")
            target = (page.parent / name).resolve() if name else page
            used.add(target)
            if not target.exists() or (anchor and anchor not in anchors[target]):
                broken.append(f"{page.name}: {link}")
    assert broken == []
    assert {*PAGES[1:], *ROOT.glob("docs/guide/pictures/*")} - used == set()


def test_what_the_guide_has_in_bold_is_a_label():
    with (ROOT / "recurring/i18n/catalogues/de.po").open("rb") as file:
        labels = {message.id for message in read_po(file)} | {"⋯", "±"}
    bold = [each for page in GUIDE for each in re.findall(r"\*\*(.+?)\*\*", page.read_text())]
    named = {label for path in bold for label in path.split(" → ")}
    assert named and named - labels == set()


def test_the_lines_to_type_are_understood(ada):
    Home(ada, names=["Mia", "Leo"])
    Home(ada, name="Café")
    pages = "".join(page.read_text() for page in GUIDE)
    added = ada.post("/quick-add", text="".join(re.findall(r"(?s)```text\n(.*?)```", pages)))
    titles = [each["title"] for each in added["tasks"] + added["todos"]]
    assert titles and not added["doubts"]
    assert [title for title in titles if re.search(r"[#@\d]|every", title)] == []
