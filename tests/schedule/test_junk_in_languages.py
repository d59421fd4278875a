"""No text crashes the reading of another language, loses a word, or shows how it was glossed."""

import re
import unicodedata
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recurring.i18n import Reader, reading_as
from recurring.schedule import ScheduleError, read
from recurring.schedule.quick_add.guesses import clarifications, respelled
from tests.schedule.test_languages import BERLIN, NOW, each_language, line_in, outcome_of, rows_of
from tests.support.examples import examples, is_a_long_run

LONGEST = 500
ODD = [
    *"§ _ DOUBT zzb « » „ “ \" ' ’ ( ) , . - / : ! # @ + $ \\1 \\g<0> { * % €".split(),
    *"0 00 1 24 31 99 2026 99999999999 1. 1º 1er 3,5 7h 25:61 ² ٣ ½ ß İ ǆ ﬁ 🙂 日".split(),
    *"\u0301\u200b\u202e\u00a0\u202f\t\0",
]
MASK = re.compile(r"zz[bcfgjkqvwx]+")


def lines_of(language):
    return [text for text, _label in rows_of(f"{language}.txt")]


def junk(language):
    """Draws the language's own lines with words put in, left out and run together."""
    lines = lines_of(language)
    words = st.sampled_from(sorted({word for line in lines for word in line.split()}))
    pieces = words | st.sampled_from(ODD) | st.text(max_size=3)

    @st.composite
    def mangled(draw):
        parts = draw(st.sampled_from(lines)).split()
        for _ in range(draw(st.integers(1, 4))):
            at = draw(st.integers(0, len(parts)))
            parts[at : at + draw(st.integers(0, 1))] = draw(st.lists(pieces, max_size=3))
        text = draw(st.sampled_from([" ", " ", " ", "  ", "-", ""])).join(parts)
        return unicodedata.normalize(draw(st.sampled_from(["NFC", "NFD"])), text)

    return mangled()


def letters_of(text):
    return Counter(filter(str.isalnum, text))


def check(language, text):
    shown = []
    with reading_as(Reader(language)):
        shown += [respelled(text), *clarifications(text)]
        try:
            shown.append(read(text, BERLIN, NOW).summary(BERLIN))
        except ScheduleError as refusal:
            shown.append(str(refusal))
    try:
        line = line_in(language, text)
    except ScheduleError as refusal:
        shown.append(str(refusal))
    else:
        shown.append(line.doubt)
        taken = {index for start, end in line.understood for index in range(start, end)}
        left = "".join(each for index, each in enumerate(text) if index not in taken)
        assert letters_of(line.title) == letters_of(left)
    assert [each for each in MASK.findall(" ".join(shown)) if each not in text.lower()] == []


@each_language
def test_junk_is_read_or_refused(language):
    @examples(40)
    @given(junk(language))
    def check_any(text):
        check(language, text)

    check_any()


@each_language
@pytest.mark.parametrize("filler", ["1, ", "1.", "9", "e\u0301", "« ", None])
def test_the_longest_lines_are_read_or_refused(language, filler):
    lines = lines_of(language)
    more = filler * LONGEST if filler else " ".join(lines)
    check(language, f"{lines[0]} {more}"[:LONGEST])


@each_language
@pytest.mark.parametrize("before", ["1º ", "x9y9", '1x" '])
def test_a_refusal_of_part_of_a_word_quotes_what_was_typed(language, before):
    check(language, before + lines_of(language)[0])


@each_language
def test_an_accent_may_be_a_character_of_its_own(language):
    accented = [text for text in lines_of(language) if not text.isascii()]
    differing = []
    for text in accented if is_a_long_run() else accented[::8]:
        outcome = outcome_of(language, unicodedata.normalize("NFD", text))
        if isinstance(outcome, dict):
            for name in {"title", "schedule"} & outcome.keys():
                outcome[name] = unicodedata.normalize("NFC", outcome[name])
        if outcome != outcome_of(language, text):
            differing.append(text)
    assert accented and differing == []
