"""Recognises words in a quick-add line that look like a schedule but belong to the title."""

import re

from recurring.schedule.english.grammar.basics import MONTH, ORDINAL, PLURAL_WEEKDAY, WEEKDAY
from recurring.schedule.english.grammar.dates import NEAR
from recurring.schedule.english.grammar.times import PARTS
from recurring.schedule.english.grammar.tokens import Token
from recurring.schedule.quick_add.words import Piece

EVERY = {"every", "each"}
_PLURAL_PARTS = {f"{part}s" for part in PARTS}
# At the start of a piece these are more often ordinary words.
_ORDINARY = {*PARTS} | set(
    "tom we mo tu th fr sa su weekend weekday workday annual only but not to of end ends start "
    "starts begins day days max min any skip and , / utc gmt repeat yesterday or once then "
    "since lunchtime lunchtimes".split()
)
# These openings give a time, though their first word is an ordinary one.
_STILL_A_TIME = re.compile(
    r"day (before|after)|once (a|an|per|every|each|in|\w+ly)\b|end of|start of|only when"
    r"|(morning|\w*afternoon) (and|,) (\w*afternoon|evening|night)"
    r"|week(day|end) \w+(ing|noon|night)s|repeat (every|each|\w+ly)"
)
# These count as a schedule only next to other schedule words.
_NOT_ALONE = set("sun sat wed weds mon noon midnight".split())
# At the end of a piece, these more often open the title: "every monday sun salutation".
_OPENS_A_TITLE = set("sun sat wed weds mon we mo tu th fr sa su tom may march".split())
_BEFORE_A_DAY = EVERY | set("and , - / on to other next this of in until till from except".split())
# A number before one of these may be an interval, as in "6 monthly".
_COUNTED = {"hourly", "weekly", "monthly", "yearly"}
# A number after one of these is its label.
_LABELLED = set(
    "chapter chapters page pages room flat unit no number level lesson part step version episode "
    "season grade year class platform gate table invoice issue ticket size set module".split()
)
_NAMES = re.compile(
    r"(?:black|good) friday|cyber monday|(?:palm|easter) sunday|ash wednesday|taco tuesday"
)
# With these capitals they are no short forms of "today" and "every".
_CAPITALS = ("Tod", "EV", "EA")
_NAME_THEN_WHEN = re.compile(
    r"(?:Today|Daily|Weekly|Monthly) (?:every|each|tomorrow)|[A-Z][a-z]+day on [A-Z][a-z]+day"
)
_DETERMINERS = set("the a an my your our his her their its".split())
# After one of these, a day or a time is what the title is about: "slides for Monday".
_GOVERNING = EVERY | set(
    "or but not except of for from to until till before after since by other next last this "
    "starting ending dated within about than between no on re with single half".split()
)
# One of these opens a phrase that says when, wherever it stands.
_OPENERS = EVERY | set(
    "ev ea on at in by next this today tonight tomorrow tmrw tmr due until till starting "
    "beginning from for except between before after once twice".split()
)
# One of these goes on with the title, and so is not a noun that the piece describes.
_CONNECTIVES = EVERY | set(
    "to with w/ about re for at in on from and & or so if unless before after until till when "
    "while by via using near because then please pls i we the a an my our remind starting except "
    "during not but is that as into over outside".split()
)
# "Turn the heating on", "check in" and "drop by" keep their last word.
_VERBS_WITH = {
    "on": set("turn switch put log sign try keep".split()),
    "in": set("check hand clock log sign bring turn fill send tune weigh call plug".split()),
    "by": set("drop stop swing pop come".split()),
}
_NEEDS_NO_PREPOSITION = EVERY | set("today tonight tomorrow next this weekdays weekends".split())
# "Move it from Thursday to Friday" and "Hotel Friday to Sunday" do not repeat.
_DAY = r"(?:mon|tue|wed|thu|fri|sat|sun)\w*"
# "Plan next week every Friday".
_A_PERIOD_AS_OBJECT = re.compile(rf"(?:next|this|last) (?:week|month) (?:every|each) {_DAY}")
_ONLY_A_TIME = frozenset({"once", "times", "window"})
# With an object, one of these begins the title: "Friday pay rent", but not "Friday call with Bo".
_VERBS = set(
    "ask book bring buy call cancel change check clean collect do drop email empty feed file "
    "finish fix get give go lay make meet mow order pack pay phone pick post put renew return ring "
    "send sign start submit take tell text visit wash water write".split()
)
_PAYING = set("pay repay owe refund reimburse transfer venmo lend".split())
_STREETS = set("lane ln road rd street avenue ave crescent terrace gardens square".split())
_A_SUM = re.compile(r"[£$€]\d[\d.,]*|\d+\.\d\d")
_FEW_DAYS = re.compile(rf"(?!(?:from )?mon\w* to (?:thu|fri|sat))(?:from )?{_DAY} to {_DAY}")

# After a time these may be its zone, but not in "9am CT scan" or "10am Pacific Street".
_ZONE_OR_ADJECTIVE = frozenset({"central", "mountain", "ct", "mt", "pt"})
_ZONE_OR_NAME = frozenset({"pacific", "eastern", "et"})


def can_begin(rest: Piece) -> bool:
    """Returns whether a piece can begin where `rest` does, which runs on to the line's end."""
    said = rest.said
    if rest.previous in _DETERMINERS or _is_governed(rest) or _ends_a_verb(rest):
        return False
    if _NAMES.fullmatch(f"{rest.previous} {said[0]}") or rest.words[0].typed in _CAPITALS:
        return False
    if _A_PERIOD_AS_OBJECT.match(" ".join(said[:4])) or _ends_a_name(rest):
        return False
    if said[0] == "ev" and rest.previous in ("charge", "in"):
        return False
    if said[0] in _ORDINARY and not _STILL_A_TIME.match(" ".join(said[:3])):
        # After a comma, "start Monday" and "not in August" are no part of a sentence.
        is_set_apart = bool(rest.before) and not rest.previous
        return is_set_apart and said[0] not in ("tom", "to", "and", "we", "or", "of")
    if said[0] in _COUNTED and rest.previous.isdecimal() and int(rest.previous[:3]) <= 24:
        # "Buy 2 weekly" could be two of them, or every two weeks.
        return len(rest.before) > 1 and rest.before[-2].text in _LABELLED
    if said[0] == "due" and rest.previous in ("is", "are"):
        return False
    if said[0][0].isdigit() and rest.tokens[0].kind == "number" and rest.previous in _LABELLED:
        return len(said) > 1 and said[1] in ("am", "pm")
    return not (_is_a_verse(rest) or _labels_or_measures(rest.tokens))


def _ends_a_name(rest: Piece) -> bool:
    """Returns whether the first word ends a name, as in "Buy USA Today every morning"."""
    if len(rest.before) < 2 or not rest.previous or not rest.before[-1].is_capitalised:
        return False
    opening = " ".join(word.typed for word in rest.words[:3])
    return bool(_NAME_THEN_WHEN.match(opening))


def _is_a_verse(rest: Piece) -> bool:
    """Returns whether the words open with figures like those of "John 3:16", and not a time."""
    figures, following, *_ = [*rest.said, ""]
    if not re.fullmatch(r"[1-6]:\d\d", figures) or following in ("am", "pm", "in", "-", "to"):
        return False
    follows_a_name = len(rest.before) > 1 and rest.before[-1].is_capitalised
    return follows_a_name or figures[-1] not in "05"


def _is_governed(rest: Piece) -> bool:
    """Returns whether the word before makes these words its object, as in "slides for Monday"."""
    if rest.previous not in _GOVERNING:
        return False
    first = rest.said[0]
    if rest.previous in _VERBS_WITH:
        return first not in _NEEDS_NO_PREPOSITION | _OPENERS and not first.endswith("ly")
    if rest.previous == "this":
        return first not in _OPENERS and not first.endswith("ly")
    # "Someone to talk to on Friday".
    return not (rest.previous in ("to", "about", "for", "with") and first in ("on", "at", "by"))


def _ends_a_verb(rest: Piece) -> bool:
    """Returns whether the first word is a verb's own, as in "check in every Monday"."""
    first, *others = rest.said
    if first not in _VERBS_WITH or not others:
        return False
    if first == "by":
        return rest.previous in _VERBS_WITH[first]
    if others[0] not in _NEEDS_NO_PREPOSITION:
        return False
    earlier = {word.text for word in rest.before}
    has_particle = not earlier.isdisjoint({"on", "off", "out", "in", "up"})
    if first == "in" and others[0] in EVERY:
        return True
    return not has_particle and not earlier.isdisjoint(_VERBS_WITH[first])


def _labels_or_measures(tokens: list[Token]) -> bool:
    """Returns whether the tokens open with a number that is no time, date or interval.

    Examples are "pages 10 to 20", "buy 2 weekly" and the 5 of "lot 5 March 12".
    """
    number, *rest = tokens
    after = [token.text for token in rest] + ["", "", ""]
    if number.kind != "number":
        return False
    if after[0] in _COUNTED:
        is_usual_interval = after[0] == "monthly" and number.text in ("3", "6", "12")
        return not is_usual_interval
    # With a hyphen, "2-weekly" is an interval, and "2-3 times" a count.
    if after[0] in ("to", "-") and after[1] not in _COUNTED and after[2] not in ("times", "x"):
        ends = [token for token in rest[1:3] if token.text != "at"]
        is_of_times_or_days = has_clock(ends) or MONTH(rest, 2).status
        return not is_of_times_or_days and not MONTH(rest, 1).status
    if MONTH(rest, 0).status and len(rest) > 1 and rest[1].kind in ("number", "ordinal"):
        return len(after[1]) != 4 and after[2] not in ("am", "pm", "noon", "o'clock")
    return False


def can_end(piece: Piece) -> bool:
    """Returns whether a piece can end where it does, or has taken a word of the title."""
    *earlier, last = piece.tokens
    before = earlier[-1].text if earlier else ""
    if piece.words[-1].text in ("a", "p") and before:
        return False
    if _ends_in_a_sum(piece):
        return False
    if not piece.following:
        return True
    if piece.following in _STREETS and (MONTH | WEEKDAY)([last], 0).status and before.isdigit():
        return False
    if last.text in ("only", "once"):
        return piece.following in _CONNECTIVES
    if last.text in _OPENS_A_TITLE and earlier:
        is_a_date = bool(MONTH([last], 0).status) and earlier[-1].kind in ("number", "ordinal")
        return before in _BEFORE_A_DAY or is_a_date or piece.following in _CONNECTIVES
    if piece.following in _CONNECTIVES:
        return True

    # What follows may be a noun that the last word describes or counts.
    if last.text in _ZONE_OR_ADJECTIVE:
        return False
    if last.text in _ZONE_OR_NAME:
        return not piece.after[0].is_capitalised
    if last.text in ("am", "pm") and (WEEKDAY | NEAR)(earlier[-1:], 0).status:
        return False
    if last.text.endswith("'s") or (last.text in PARTS and before == "day"):
        return False
    if last.kind in ("number", "decimal") or ORDINAL([last], 0).status:
        if last.kind == "number" and piece.after[0].is_capitalised and before == "at":
            return not piece.before
        has_a_month = any(MONTH([token], 0).status for token in earlier[-2:])
        is_a_time = before == "at" and (len(earlier) > 1 or not piece.before)
        opens_the_line = not piece.before and last.kind != "number"
        return has_a_month or is_a_time or opens_the_line
    return True


def _ends_in_a_sum(piece: Piece) -> bool:
    """Returns whether the last figures are more likely money, as in "Pay Sam Friday 12.50"."""
    last = piece.tokens[-1]
    if last.kind != "decimal" or last.text.startswith("0") or {"at", "by"} & {*piece.said[-4:-1]}:
        return False
    return last.text[-1] not in "05" or any(word.text in _PAYING for word in piece.before)


def is_in_the_title(piece: Piece) -> bool:
    """Returns whether words that the grammar can parse are more likely part of the title."""
    if _is_a_name(piece) or _is_a_mere_figure(piece) or _FEW_DAYS.fullmatch(" ".join(piece.said)):
        return True
    if piece.following == "off" and piece.previous in ("take", "book"):
        return True
    if piece.said[0] in _OPENERS or EVERY.intersection(piece.said):
        return False
    if len(piece.tokens) == 1 and piece.said[0] in _NOT_ALONE | _PLURAL_PARTS:
        return True
    if piece.before:
        if _A_SUM.fullmatch(piece.following):
            return False
        describes_a_noun = piece.following not in _CONNECTIVES | {""}
        return describes_a_noun and not (has_clock(piece.tokens) and piece.facts - _ONLY_A_TIME)
    return not _opens_with_when(piece)


def _opens_with_when(piece: Piece) -> bool:
    """Returns whether a line's first words say when, though they have no "on" or "every".

    "3pm call Bo", "Friday: bins" and "Mondays water the fern" do. "Monthly report" does not.
    """
    if has_clock(piece.tokens) or PLURAL_WEEKDAY(piece.tokens, 0).status:
        return True
    if len(piece.tokens) == 1 and piece.said[0].endswith("ly"):
        return piece.following in ("remind", "to")
    if piece.following in ("", "to", "remind", "i") or len(piece.words) > 2:
        return True
    if piece.following in _VERBS and len(piece.after) > 1:
        return piece.after[1].text not in ("with", "at", "on", "for", "list", "notes", *EVERY)
    return piece.said[0] in ("weekdays", "weekends", "everyday") or (
        "repeats" in piece.facts and len(piece.words) > 1
    )


def _is_a_mere_figure(piece: Piece) -> bool:
    """Returns whether a piece is only a label, a price or a fraction: "3a", "at 250", "3/4"."""
    tokens = piece.tokens
    if len(tokens) > 1 and tokens[0].text in ("at", "by", "the", "on"):
        if tokens[0].text != "the" and tokens[1].kind != "number":
            return False
        if tokens[0].text in ("at", "by") and len(tokens) == 2:
            return len(tokens[1].text) > 2
        tokens = tokens[1:]
    first, *rest = tokens
    if rest:
        return first.kind == "number" and [token.text for token in rest] in (["a"], ["p"])
    if first.kind == "date":
        return not _is_plainly_a_date(first.text)
    if first.kind == "clock":
        return False
    return first.kind != "word" or ORDINAL([first], 0).status


def _is_plainly_a_date(text: str) -> bool:
    """Returns whether figures have a year, or only one reading as a date. 3/4 is a fraction."""
    numbers = [int(part) for part in re.findall(r"\d+", text)]
    if max(numbers) > 999 or text.endswith("."):
        return True
    return 1 <= min(numbers) <= 12 < max(numbers) <= 31 and text != "24/7"


def _is_a_name(piece: Piece) -> bool:
    """Returns whether a piece is part of a name, as in "USA Today" or "Saturday Night Live"."""
    if has_clock(piece.tokens) or not {"on", *EVERY}.isdisjoint(piece.said):
        return False
    if _A_SUM.fullmatch(piece.following) and WEEKDAY(piece.tokens, 0).status:
        return False
    if not all(word.is_capitalised for word in piece.words):
        return False
    if piece.following and piece.after[0].is_capitalised and piece.following != "i":
        return True
    if len(piece.words) > 1 and WEEKDAY(piece.tokens, len(piece.tokens) - 1).status:
        return False
    # A line's first word is capitalised anyway, so its capital is no evidence of a name.
    return len(piece.before) > 1 and bool(piece.previous) and piece.before[-1].is_capitalised


def has_clock(tokens: list[Token]) -> bool:
    said = ("am", "pm", "at", "o'clock", "noon")
    return any(each.kind == "clock" or each.text in said for each in tokens)
