"""What a language must say of itself, for its schedules to be read."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence

Replacement = str | Callable[[re.Match[str]], str]
Rewordings = Mapping[str, Sequence[str]]
"""Patterns in what was typed, each with what to offer in its place, in the same language."""

LETTERS = r"(?:[^\W\d_][\u0300-\u036f]*)+"


class Table:
    r"""A language's words and patterns.

    `words` gives the English for each word or phrase, with `|` between those that mean the same.
    The longest phrase wins, and its words may be joined by spaces, hyphens or apostrophes. A word
    is looked up as typed, then in lower case, then without its accents. One that the table has
    with a capital is found only as typed.

    `patterns` then rewrite that English, in order. They see lower-case English, figures and
    punctuation, and:

    - `_` for a word that the table lacks. A pattern can write it too, to keep a word in the title.
    - `§` for a name in quotes, a mark, a zone, or English that was typed as such. A pattern can
      look at one, but cannot take it in.
    - Any word in capitals that `words` gives, such as "UHR", for a word that means nothing alone.
      One that no pattern uses up stays in the title. `DOUBT` also makes the line ask, and so
      does `FEAST` if the schedule names no day.

    All that a pattern matches is taken out of the title together or not at all, so it should only
    look at its neighbours, and not match them.

    `questions` are wordings with two meanings, which are refused. `offers` are tried on a line
    that was refused or doubted.

    `doubted` matches, in lower case with no accents, any word that may speak of time. It is the
    second check on the table, and should be wider than it: if the table leaves such a word in a
    title, the line asks. So it does for a word that is one slip from one of `spelled`, and is
    not among those that are `real`.

    `zone`, `verb` and `bare_days_repeat` are for `doubts.wording.Wording`, which explains them.

    `afternoon` is the grammar's part of the day that the language's afternoon is, since the
    English one means noon.
    """

    def __init__(
        self,
        words: Mapping[str, str],
        patterns: Sequence[tuple[str, Replacement]],
        questions: Rewordings,
        offers: Rewordings,
        doubted: str,
        spelled: str,
        real: str,
        zone: str,
        verb: str,
        bare_days_repeat: bool = True,
        afternoon: str = "midafternoon",
    ) -> None:
        self._exact = {
            tuple(re.findall(LETTERS, phrase)): english
            for phrases, english in words.items()
            for phrase in phrases.split("|")
        }
        self._plain = {
            tuple(map(plain, key)): english
            for key, english in self._exact.items()
            if "".join(key).islower()
        }
        self.longest = max(map(len, self._exact))
        self.afternoon = afternoon
        patterns = [*patterns, ("afternoon(s?)", rf"{afternoon}\1")]
        self.patterns = [(re.compile(rf"(?<!\w)(?:{each})(?!\w)"), new) for each, new in patterns]
        self._questions = _compiled(questions)
        self._offers = _compiled(offers)
        self._doubted = re.compile(doubted)
        self._spelled = {plain(word): word for word in spelled.split()}
        # These are imported late, since a command that reads only English needs no doubts.
        from recurring.schedule.doubts.misspelt import Spellings
        from recurring.schedule.doubts.wording import Wording

        self.wording = Wording(zone, verb, bare_days_repeat)
        self._spellings = Spellings(self._spelled, plain(real).split())

    def english_for(self, words: Sequence[str]) -> str | None:
        """Returns the English for just these words, or None if the table lacks them."""
        words = [unicodedata.normalize("NFC", each) for each in words]
        return (
            self._exact.get(tuple(words))
            or self._exact.get(tuple(each.lower() for each in words))
            or self._plain.get(tuple(map(plain, words)))
        )

    def question_in(self, text: str) -> tuple[str, list[str]] | None:
        """Returns the first words that have two meanings, and a clear wording of each."""
        text = unicodedata.normalize("NFC", text)
        for pattern, wordings in self._questions:
            if found := pattern.search(text):
                return found[0], [found.expand(each) for each in wordings]
        return None

    def rewordings(self, text: str) -> Iterator[str]:
        """Yields the text with its unclear words reworded. Some of these may have no schedule."""
        text = unicodedata.normalize("NFC", text)
        for pattern, wordings in self._questions + self._offers:
            if found := pattern.search(text):
                for each in wordings:
                    yield text[: found.start()] + found.expand(each) + text[found.end() :]

    def may_be_of_time(self, word: str) -> bool:
        return bool(self._doubted.fullmatch(plain(word)) or self._spellings.meant_by(plain(word)))

    def respelled(self, text: str) -> str:
        """Returns the text with near-misses of the language's words of time corrected."""

        def corrected(found: re.Match[str]) -> str:
            meant = self._spellings.meant_by(plain(found[0]))
            if meant is None or self.english_for([found[0]]):
                return found[0]
            return self._spelled[meant]

        return re.sub(rf"(?<![#@+$\w]){LETTERS}", corrected, text)


def plain(text: str) -> str:
    """Returns text in lower case, with no accents."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(each for each in letters if not unicodedata.combining(each))


def _compiled(rewordings: Rewordings) -> list[tuple[re.Pattern[str], Sequence[str]]]:
    return [
        (re.compile(rf"(?<![\w#@+$])(?:{pattern})(?!\w)", re.IGNORECASE), wordings)
        for pattern, wordings in rewordings.items()
    ]
