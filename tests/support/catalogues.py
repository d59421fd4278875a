"""Finds what is wrong with a catalogue, and stands in for one with a pseudo-language."""

import gettext
import re
import tomllib
from functools import cache
from string import Formatter

from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir

from tests.support.marking import ROOT

TAG = r"</?[a-z][^>]*>"
# Babel writes this language's dates in another alphabet too.
PSEUDO = "ru"


@cache
def messages_in_the_source():
    """Returns each marked message as its context and its id, just as `make catalogues` finds it."""
    mappings = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["babel"]["mappings"]
    methods = [(each["pattern"], each["method"]) for each in mappings]
    options = {each["pattern"]: each for each in mappings}
    found = extract_from_dir(ROOT, methods, options, DEFAULT_KEYWORDS | {"N_": None})
    ids = {(context, message) for _path, _line, message, _comments, context in found}
    plurals = {(context, id[0]) for context, id in ids if isinstance(id, tuple)}
    # A message that is also a plural's singular shares its entry.
    return ids - plurals


def faults_in(catalog, source):
    """Returns each fault as its kind and its message. `source` is as `messages_in_the_source`."""
    held = {(each.context, each.id): each for each in catalog if each.id}
    found = [("missing", id) for _context, id in source - held.keys()]
    found += [("obsolete", id) for _context, id in held.keys() - source]
    found += [("obsolete", each.id) for each in catalog.obsolete.values()]
    for message in held.values():
        if kind := _fault_in(message, catalog):
            found.append((kind, message.id))
    return found


def _fault_in(message, catalog):
    english = message.id if message.pluralizable else (message.id,)
    forms = message.string if message.pluralizable else (message.string,)
    if message.fuzzy:
        return "fuzzy"
    if not all(forms) or (message.pluralizable and len(forms) != catalog.num_plurals):
        return "untranslated"
    for number, form in enumerate(forms):
        # A singular need not say its count, unless the English does.
        needed = _fields(english[min(number, len(english) - 1)])
        allowed = set().union(*map(_fields, english), [("count", "")] * message.pluralizable)
        if not needed <= _fields(form) <= allowed:
            return "placeholder"
        if _markup(form) != _markup(english[-1]) or _loose(form) - _loose(english[-1]):
            return "markup"
    return None


def _fields(text):
    try:
        fields = [part[1:3] for part in Formatter().parse(text) if part[1] is not None]
    except ValueError:
        return {("an unmatched brace", "")}
    # A translation may fit a small word to any value, as in `{day:au|à}`.
    return {(name, "" if "|" in spec else spec) for name, spec in fields}


def _markup(text):
    """Returns the tags, the addresses of Markdown's links, and the `$placeholders`."""
    return sorted(re.findall(rf"{TAG}|\]\([^)]*\)|\$[a-z]+", text))


def _loose(text):
    """Returns the characters outside tags that could break a page, which trusts a message."""
    return set(re.sub(TAG, "", text)) & set('<>"')


class Pseudo(gettext.NullTranslations):
    """Turns every letter of a message into "ж", so that any English that is left is unmarked."""

    def gettext(self, message):
        return re.sub(
            rf"({TAG}|\{{[^}}]*\}}|&\w+;|\]\([^)]*\))|[A-Za-z]", lambda m: m[1] or "ж", message
        )

    def pgettext(self, context, message):
        return self.gettext(message)

    def ngettext(self, singular, plural, count):
        return self.gettext(singular if count == 1 else plural)

    def npgettext(self, context, singular, plural, count):
        return self.ngettext(singular, plural, count)
