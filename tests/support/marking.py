"""Reads the source for its gettext calls, and for words that are outside any."""

import ast
import re
from html.parser import HTMLParser
from pathlib import Path
from string import Formatter
from typing import NamedTuple

from jinja2 import Environment, nodes

ROOT = Path(__file__).parents[2]
# How many of each function's first arguments are messages, and how many come before them.
MESSAGES_OF = {"_": (1, 0), "ngettext": (2, 0), "pgettext": (1, 1), "npgettext": (2, 1)}
READ_ATTRIBUTES = {"alt", "aria-label", "placeholder", "title"}
FILL_ATTRIBUTES = {"described", "width"}
NOT_WORDS = {"code", "kbd", "pre", "script"}
# Names are the same in every language.
NAMES = re.compile(r"\b(?:Recurring|CalDAV|CSV|JSON|iCalendar|ntfy|cron|RRULE|https?:\S*)")
# A capital and small letters, or two words. Ids, classes and codes have neither.
LIKE_A_SENTENCE = re.compile(r"^[A-Z][a-z]+\b(?![-/])|[A-Za-z’]{2,} [a-z’]+ [a-z’]{2,}")
WHOLE_SENTENCE = re.compile(r"^[A-Z][a-z’]* \S.*[.?]$", re.DOTALL)
NOT_FOR_READERS = re.compile(
    r"_|N_|(deferred\.)?n?p?gettext|log\.\w+|\w*(?<!Schedule)(?<!Validation)Error|topic"
)
QUOTED = r'"(?:[^"\\\n]|\\.)*"'
# Keys, and the endings of headers' names.
SCRIPT_NAMES = {*"Alt Backspace Control Enter Escape Meta Shift Tab Frame Now Token".split()}


class Call(NamedTuple):
    where: str
    needed: set[str]
    given: set[str]


def templates():
    return sorted(each for each in (ROOT / "templates").rglob("*") if each.is_file())


def python_modules():
    """Returns the modules that import gettext's functions, parsed, by path."""
    texts = {path: path.read_text() for path in sorted((ROOT / "recurring").rglob("*.py"))}
    return {path: ast.parse(text) for path, text in texts.items() if "recurring.i18n" in text}


def calls_in_python(path, tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) in MESSAGES_OF:
            texts = [each.value if isinstance(each, ast.Constant) else None for each in node.args]
            given = {each.arg for each in node.keywords}
            yield from _call(f"{path.name}:{node.lineno}", node.func.id, texts, given)


def calls_in_template(path):
    for node in _parsed(path).find_all(nodes.Call):
        if _is_gettext(node) and not node.dyn_kwargs:
            texts = [each.value if isinstance(each, nodes.Const) else None for each in node.args]
            given = {each.key for each in node.kwargs}
            yield from _call(f"{path.name}:{node.lineno}", node.node.name, texts, given)


def _call(where, function, texts, given):
    how_many, after = MESSAGES_OF[function]
    messages = texts[after : after + how_many]
    # A message from a table, or values from a dictionary, cannot be seen from here.
    if None in messages or None in given:
        return
    fields = (part[1] for message in messages for part in Formatter().parse(message))
    needed = {re.match(r"\w*", field)[0] for field in fields if field is not None}
    if function in ("ngettext", "npgettext"):
        needed -= {"count"}
    yield Call(where, needed, given)


def unmarked_in(path):
    """Returns the words of a template that a person would read, and that are not marked."""
    tree = _parsed(path)
    page = _Page()
    page.feed("0".join(_html_in(tree)))
    page.close()
    found = [text for text in page.texts if re.search("[A-Za-z]{2}", NAMES.sub("", text))]
    found += [text for text in _strings_in(tree) if LIKE_A_SENTENCE.search(NAMES.sub("", text))]
    return [" ".join(text.split()) for text in found]


def _html_in(node):
    """Yields a template's literal text, but for the blocks and macros that fill an attribute."""
    if isinstance(node, nodes.TemplateData):
        yield node.data
    elif not (isinstance(node, nodes.Block | nodes.Macro) and node.name in FILL_ATTRIBUTES):
        for child in node.iter_child_nodes():
            yield from _html_in(child)


def _parsed(path):
    return Environment().parse(path.read_text())


def _is_gettext(node):
    return isinstance(node.node, nodes.Name) and node.node.name in MESSAGES_OF


def _strings_in(node):
    """Yields the strings in a template's expressions, but for messages and htmx's attributes."""
    children = list(node.iter_child_nodes())
    if isinstance(node, nodes.Const) and isinstance(node.value, str):
        yield node.value
    elif isinstance(node, nodes.Call) and _is_gettext(node):
        children = [each for each in children if not isinstance(each, nodes.Const)]
    elif _is_for_the_browser(node):
        children = []
    for child in children:
        yield from _strings_in(child)


def _is_for_the_browser(node):
    if isinstance(node, nodes.Pair):
        return str(getattr(node.key, "value", "")).startswith("hx-")
    return isinstance(node, nodes.Keyword) and node.key == "class"


class _Page(HTMLParser):
    def __init__(self):
        super().__init__()
        self.texts = []
        self._is_in_code = False

    def handle_starttag(self, tag, attrs):
        self._is_in_code |= tag in NOT_WORDS
        self.texts += [value for name, value in attrs if name in READ_ATTRIBUTES and value]

    def handle_endtag(self, tag):
        if tag in NOT_WORDS:
            self._is_in_code = False

    def handle_data(self, data):
        if not self._is_in_code:
            self.texts.append(data)


def texts_in(html):
    """Returns all that a person reads of a page, but for code."""
    page = _Page()
    page.feed(html)
    page.close()
    return page.texts


def unmarked_in_python(tree):
    """Returns a module's whole sentences that are neither marked nor for a log or a programmer."""
    return [text for text in _python_strings(tree) if WHOLE_SENTENCE.search(text)]


def _python_strings(node):
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    if is_docstring or isinstance(node, ast.Assert):
        return
    if isinstance(node, ast.keyword) and node.arg in ("metadata", "api_notes", "description"):
        return
    if isinstance(node, ast.Call) and NOT_FOR_READERS.fullmatch(ast.unparse(node.func)):
        return
    if isinstance(node, ast.JoinedStr):
        yield "".join(
            getattr(each, "value", "") if isinstance(each, ast.Constant) else "0"
            for each in node.values
        )
    elif isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    else:
        for child in ast.iter_child_nodes(node):
            yield from _python_strings(child)


def unmarked_in_script(source):
    code = re.sub(r"(?m)^\s*//.*", "", source)
    code = re.sub(rf"(?:\b_|\bError)\(\s*{QUOTED}|ngettext\(\s*{QUOTED},\s*{QUOTED}", "", code)
    texts = [each[1:-1] for each in re.findall(rf"{QUOTED}|`[^`]*`", code)]
    return [text for text in texts if LIKE_A_SENTENCE.search(text) and text not in SCRIPT_NAMES]


def words_in_style_sheet(source):
    contents = re.findall(r"(?<![\w-])content:([^;}]*)", source)
    texts = [text for each in contents for text in re.findall(QUOTED, each)]
    return [text for text in texts if re.search(r"(?<![\\\w])[A-Za-z]{2}", text)]
