"""Finds words of time that are left in a title, and that are not simply what it is about."""

import re
from collections.abc import Iterator
from datetime import timedelta

from recurring.i18n import _
from recurring.schedule.doubts import patterns
from recurring.schedule.doubts.misspelt import misspelt_in
from recurring.schedule.doubts.patterns import (
    ANY_DAY,
    COUNT,
    LINKS,
    LONG_UNIT,
    MONTH,
    NTH,
    SEASON,
    TIME_WORD,
    UNIT,
    pattern,
)
from recurring.schedule.doubts.result import GAP, Result

_DETERMINERS = set("the a an my your our his her their its".split())
# A day or a time after one of these may be the title's subject: "slides for Monday".
_ABOUT = set("for about from of re dated to since than".split())
_NAMES = re.compile(r"(?:black|good|cyber|palm|easter|ash|taco|shrove) \w+day", re.IGNORECASE)
_QUOTED = re.compile(r"""["“„«][^"“”„«»¦]*["”“»]|(?<!\S)['‘]\w[^'‘’¦]*['’](?!\w)|\S+://\S+""")
_SOME_WORDS = r"(?:(?:the|this|next|on|in|at|of|from|end|for|a|an|one|two|three|every) )*"

_BOUND = pattern(
    rf"(?:starting|beginning|commencing|ending|then|until|till?|except) {_SOME_WORDS}{TIME_WORD}",
    rf"(?<={GAP} )(?:, )?(?:and |but )?(?:starting|beginning|then|until|till?|except|thereafter)",
    rf"(?:then|onwards?)(?= {GAP})|(?<={GAP} )(?:, )?(?:onwards?|later|ago|earlier|early)",
    rf"(?<={GAP} )(?:, )?(?:or|and|but|not|before|after|from|to|plus) {_SOME_WORDS}"
    rf"(?:{ANY_DAY}|{MONTH}|{patterns.NEAR_DAY}|{patterns.FEAST}|{NTH}|next|{UNIT})s?",
    rf"(?:{COUNT} |the )?{UNIT}s? (?:before|after|prior|ahead of)"
    r"(?! (?:bed\w*|\w+ing|meals?|food|breakfast|lunch|dinner|work|school))",
)
# These limit only a schedule that repeats.
_LIMIT = pattern(
    r"until|till|except|excluding|apart from|other than|but not|stop(?:ping)? (?:after|on|in)",
    rf"(?:in|during|over|through|throughout|thru|for|outside) (?:the )?(?:school )?{SEASON}",
    rf"(?:this|next|all) {SEASON}|before (?:the )?(?:{MONTH} \d+|\d+\w* (?:of )?{MONTH})",
    rf"(?:in|during|through|throughout|thru|from|between) (?:{MONTH}|20\d\d)|term[- ]time",
    rf"{MONTH} ?(?:-|–|to|through) ?{MONTH}|for the rest of|(?<={GAP} )(?:for|all) {MONTH}",
    rf"(?:skip|skipping|not|unless|only|if|ends?|starts?|stops?) (?:\S+ ){{0,3}}?"
    rf"(?:{ANY_DAY}|{MONTH}|holiday|weekend|weekday)s?",
    rf"(?<={GAP} )(?:, )?(?:for |x ?)?{COUNT} (?:more )?(?:times|sessions|doses|payments|lessons)",
    r"during (?:the )?(?:day|night|work|office|business|school|waking)|while awake|\w+ hours only",
    rf"(?<={GAP} )x ?\d+|(?:after|since|from) (?:\S+ ){{0,3}}(?:done|completion|last time)",
)
_LASTING = pattern(rf"for (?:the next |the first |another )?({COUNT}) (?:more )?({LONG_UNIT})s?")
_SHORTEST_DAYS = {"d": 1, "n": 1, "w": 7, "f": 14, "m": 28, "q": 90, "y": 365}
# Next to the schedule, these show that it was cut out of a longer phrase.
_CUT_SHORT = pattern(
    rf"(?:every|each|other|alternate|next|{NTH}|of|before|after|or|not|twice|once)(?= {GAP})",
    rf"(?:half|quarter|past|all|most|odd|even|mid|following)(?= {GAP})",
    rf"(?:approx\w*\.?|roughly|around|circa|ca\.?|~|more or less|at least|at most|up to)(?= {GAP})",
    rf"(?<={GAP} )(?:, )?(?:approx\w*|roughly|more or less|give or take|or thereabouts|at most)",
    rf"(?:the )?{patterns.PART} (?:before|after)(?= {GAP})|the night(?= {GAP})",
    rf"(?<={GAP} )(?:and (?:an? )?(?:half|quarter)|and {COUNT} {UNIT}s?|['’]\d\d)|and(?= {GAP}$)",
    rf"(?<={GAP} )(?:of )?(?:an?|one) {UNIT}(?! (?:ago|before|after|early|ahead))",
    rf"(?:thirds?|quarters?|half|\d/\d) of(?: an?)?(?= {GAP})",
    rf"(?<={GAP} )(?:the )?next {COUNT} {UNIT}s?|(?<={GAP} )(?:or so|ish|-ish)",
    rf"(?<!for )(?<!next )(?<!than )(?<!last )(?<!past ){COUNT} (?:times|{LONG_UNIT}s?)(?= {GAP})",
    rf"(?<={GAP} )(?:{NTH}|{UNIT}s?|{MONTH}|\d+|week after|after next)(?= {GAP}|\W*$)",
)
# The grammar reads only the second word, which would make it every night.
_SCHOOL_NIGHTS = pattern(rf"(?<!to )(?<!for )(?<!from )(?<!at )school {patterns.PART}s")
# What follows these is often what somebody else does: "Ask why he never comes on Tuesdays".
_REPORTED = pattern(
    r"why|whether|no longer|used to|instead of|(?:ask|see|out|check) (?:\w+ )?if|was|were",
    r"(?:i|we|you|he|she|they) (?:\w\w\w+ed|bought|sent|left|took|made|got|had|said|lent|met|saw)",
    r"(?:before|when|because|as) (?:it|they|he|she)",
)
_TOLD = re.compile(
    r"\b(?:tell|know|confirm|ask|warn)\b.* (?:is|are|am|be|i['’]m|i['’]ll|can['’]?t|won['’]t)\b",
    re.IGNORECASE,
)
# "Watch The Day After Tomorrow".
_A_WORK = re.compile(r"\s*(?i:watch|read|listen to) (?:The [A-Z]|[A-Z][a-z]+days with [A-Z])")
# "Find a class on Tuesdays" is done once, and the days are the class's.
_ARRANGES = re.compile(
    r"\s*(?:find|look (?:for|into)|search for|research|sign (?:\w+ )?up|enroll?|register|hire"
    r"|arrange|(?:ask|enquire|inquire) about|cancel|(?:book|organi[sz]e|join) an?)\b",
    re.IGNORECASE,
)
_ONLY_IMPLIES_A_REPEAT = re.compile(rf"(?:on |at )?(?:\w+days|weekends|\w+day {patterns.PART}s)\b")
# In "Delete the mail sent before 1 March", the date picks out the mail.
_PICKS_OUT = pattern(
    r"\w\w\w+ed(?<!eed)|sent|taken|made|bought|written|paid|due|born|expir\w+|anything|everything",
    r"(?:delete|archive|purge|shred) .*s",
)
_HAS_DIMENSIONS = pattern(
    r"(?-i:[23]D)|(?:print|model|render|draw|sketch|scan|design|animate|watch|see|film|movie)\w*"
)
_ENDS_IN_A_NAME = re.compile(rf"\d (?:{MONTH}|{patterns.FULL_DAY}) *$", re.IGNORECASE)
_A_NAME = re.compile(r" +[A-Z][a-z]+\b")
_A_PLACE = re.compile(r" +(?:lane|road|street|avenue|drive|close|court|rd|st|ave)\b", re.IGNORECASE)
_SAYS_WHEN_TO_DO_IT = pattern(r"every|each|today|tonight|tomorrow|at|in|\d+ ?[ap]m")

_A_WEEKDAY = pattern(patterns.FULL_DAY)
_GIVES_A_DAY = pattern(
    rf"(?:{ANY_DAY}|{MONTH}|{patterns.NEAR_DAY}|{patterns.FEAST}|weekday|weekend|workday)s?",
    rf"{NTH}|\d+[-/.]\d+[-/.]\d+|\d+/\d+|next|this|end|in {COUNT}|day|daily|everyday|nightly|mwf",
    rf"(?:every|each) {patterns.PART}",
)


def left_in_the_title(result: Result) -> str:
    """Returns a doubt if the title has a repeat, a day, a time or a bound, and otherwise ""."""
    title = _QUOTED.sub("…", result.title)
    if not result.repeats:
        for words in _repeats_in(title):
            return _(
                "“{words}” sounds like a repeat, but this would happen only once.", words=words
            )
    for words in _left_over(title, result):
        return not_in_the_schedule(words.strip(", "))
    is_in_a_name = _is_a_work(result) or _opens_a_name(result)
    if is_in_a_name or _is_when_of_something_else(title.partition(GAP)[0], result):
        return may_be_the_title(result.phrase)
    return ""


def may_be_the_title(words: str) -> str:
    return _("“{words}” could be when to do it, or just part of the title.", words=words)


def gives_a_day(phrase: str) -> bool:
    return bool(_GIVES_A_DAY.search(phrase))


def not_in_the_schedule(words: str) -> str:
    return _("“{words}” would stay in the title, and not be part of the schedule.", words=words)


def _is_when_of_something_else(opening: str, result: Result) -> bool:
    """Returns whether the words before the schedule name something that it may describe."""
    phrase = result.phrase
    if _REPORTED.search(opening) and not _SAYS_WHEN_TO_DO_IT.search(phrase):
        return True
    if _ARRANGES.match(opening) and _ONLY_IMPLIES_A_REPEAT.match(phrase):
        return True
    if phrase in ("in 2d", "in 3d") and _HAS_DIMENSIONS.search(result.line):
        return True
    if phrase.startswith("before") and not result.repeats:
        ends = (found.end() for found in _PICKS_OUT.finditer(opening))
        if len(opening.rstrip()) in ends:
            return True
    return bool(_TOLD.search(opening))


def _is_a_work(result: Result) -> bool:
    """Returns whether the schedule was taken from the start of a film's or a book's name."""
    found = _A_WORK.match(result.line)
    return bool(found and result.taken[0][0] < found.end())


def _opens_a_name(result: Result) -> bool:
    """Returns whether the schedule ends in the first word of a name, as in "12 March Lane"."""
    for start, end in result.taken:
        if not _ENDS_IN_A_NAME.search(result.line, start, end):
            continue
        # If the schedule opens the line, a capital may only open the title.
        is_mid_line = bool(result.line[:start].strip())
        if _A_PLACE.match(result.line, end) or (is_mid_line and _A_NAME.match(result.line, end)):
            return True
    return False


def _repeats_in(title: str) -> Iterator[str]:
    yield from _said(patterns.REPEAT, title, has_its_own=False)
    yield from _found(patterns.RATE, title)


def _left_over(title: str, result: Result) -> Iterator[str]:
    """Yields the title's words that may have been meant for the schedule."""
    has_a_day = gives_a_day(result.phrase)
    has_a_clock = patterns.gives_a_time(result.phrase)
    yield from _said(patterns.REPEAT, patterns.RATE.sub("…", title), has_its_own=True)
    yield from _found(_BOUND, title)
    yield from _said(patterns.DAY, title, has_a_day)
    if result.repeats and not has_a_day:
        # Today was taken for the day, so even "the Monday memo" is a better clue.
        yield from _found(_A_WEEKDAY, title)
    yield from _said(patterns.CLOCK, title, has_a_clock)
    yield from _with_no_noun(patterns.DAY_OF_MONTH, title, has_a_day)
    yield from _with_no_noun(patterns.BARE_HOUR, title, has_a_clock)
    yield from _with_no_noun(patterns.TIME_OF_DAY, title, has_a_clock)
    yield from _found(_CUT_SHORT, title)
    if f"school {GAP}" in title.lower():
        yield from _found(_SCHOOL_NIGHTS, result.line)
    yield from misspelt_in(title)
    yield from _shorthand_in(title)
    if result.repeats:
        yield from _found(_LIMIT, title)
    if result.repeats and not has_a_day:
        # The day is then today's, which is a poor guess if "on the …" was not understood.
        yield from re.findall(rf"(?<={GAP} )(?:on|by) (?:the )?\w+", title)
    for lasting in _LASTING.finditer(title):
        if _outlasts_a_repeat(lasting, result):
            yield lasting[0]


def _outlasts_a_repeat(lasting: re.Match[str], result: Result) -> bool:
    """Returns whether "for 10 days" could be an end. In a weekly task, "for a week" cannot."""
    if len(result.times) < 2:
        return True
    count = lasting[1].lower()
    if count in ("a", "an", "one"):
        count = "1"
    if not count.isdigit():
        return True
    days = int(count[:4]) * _SHORTEST_DAYS.get(lasting[2][0].lower(), 1)
    return timedelta(days) > result.times[1] - result.times[0]


def words_of_time(line: str) -> str:
    """Returns the first words that say when, in a line with no schedule, or "" if none do."""
    line = _QUOTED.sub("…", " ".join(line.split()))
    found = [
        *_repeats_in(line),
        *_said(patterns.DAY, line, has_its_own=False),
        *_said(patterns.CLOCK, line, has_its_own=False),
        *_with_no_noun(patterns.DAY_OF_MONTH, line, has_its_own=False),
        *_with_no_noun(patterns.BARE_HOUR, line, has_its_own=False),
        *_with_no_noun(patterns.TIME_OF_DAY, line, has_its_own=False),
        *_found(_LOOSELY, line),
        *misspelt_in(line),
        *_shorthand_in(line),
    ]
    return found[0] if found else ""


# With no schedule, these are worth a remark too.
_LOOSELY = pattern(
    rf"(?:in|by|before|until|during) (?:{MONTH}|the {SEASON}|20\d\d)",
    rf"{COUNT} {UNIT}s? (?:before|after|from|later|on)|(?:every|each) {SEASON}",
    r"(?!1/[2348]|2/3|3/4|24/7)[0-3]?\d/[0-3]?\d(?!/)|^(?:mon|wed|sat)(?! nav)|sun \d+",
    rf"(?:every|each) (?:\w+ ){{1,2}}(?:{ANY_DAY}|{UNIT}|{patterns.PART})s?|0\d[0-5][05]",
    r"(?:after|when|once) (?:\S+ ){1,6}?(?:is done|are done|succeeds|fails)",
    rf"in \S+ (?:and a half|(?:\w+ )?of an?) {UNIT}s?",
    rf"in \d\d?$|(?:for|x) ?{COUNT} {LONG_UNIT}s|(?<!\S)[\d*/,-]+(?: [\d*/,-]+){{3,}} \*",
)


def _found(words: re.Pattern[str], title: str) -> Iterator[str]:
    return (each[0] for each in words.finditer(title))


def _shorthand_in(title: str) -> Iterator[str]:
    for found in patterns.SHORTHAND.finditer(title):
        # In "call tom" and "lunch with tom", that is who it is.
        is_second = title.count(" ", 0, found.start()) == 1
        if found[0] != "tom" or not (is_second or _word_before(found) in LINKS):
            yield found[0]


def _said(words: re.Pattern[str], title: str, has_its_own: bool) -> Iterator[str]:
    """Yields the title's matches, but for those that name or describe something.

    `has_its_own` says that the schedule has words of this kind too. The title's are then more
    likely its subject, as in "Friday prayers every Friday".
    """
    for found in words.finditer(title):
        before = _word_before(found)
        after = _word_after(found)
        has_a_noun = bool(after) and after.lower() not in LINKS
        is_possessive = title[found.end() :].startswith(("'s", "’s")) and after != ""
        if is_possessive or _NAMES.fullmatch(f"{before} {found[0]}"):
            continue
        opens_a_phrase = found[0].split()[0].lower() in LINKS - {"the", "next", "this"}
        if has_a_noun and not opens_a_phrase:
            is_a_name = found[0][0].isupper() and after[0].isupper() and found.start() > 0
            if before.lower() in _DETERMINERS or is_a_name or has_its_own:
                continue
        if has_its_own and _is_the_subject(found):
            continue
        yield found[0]


def _is_the_subject(found: re.Match[str]) -> bool:
    """Returns whether a match follows "for" or the like, or ends a name such as "USA Today"."""
    *_others, earlier, before = ["", "", *found.string[: found.start()].split()]
    if not earlier and before and found[0].lower().startswith(("next ", "this ")):
        # It is the first word's object: "Plan next week".
        return True
    if before.lower() in _DETERMINERS | {"next", "this"}:
        before = earlier
    elif before.istitle() or before.isupper():
        return bool(earlier) and found[0] in ("Today", "Daily", "Weekly", "Monthly")
    # Straight after the schedule, "from Monday" and "to Friday" are more of it.
    return before.lower() in _ABOUT and (earlier != GAP or before.lower() not in ("from", "to"))


def _with_no_noun(words: re.Pattern[str], title: str, has_its_own: bool) -> Iterator[str]:
    """Yields the matches that have no noun after them, as "3rd" has in "3rd floor"."""
    for found in words.finditer(title):
        after = _word_after(found)
        if after and after.lower() not in LINKS:
            continue
        if not (has_its_own and _is_the_subject(found)):
            yield found[0]


def _word_before(found: re.Match[str]) -> str:
    before = re.search(r"(\w+) $", found.string[max(0, found.start() - 20) : found.start()])
    return before[1] if before else ""


def _word_after(found: re.Match[str]) -> str:
    """Returns the next word, or "" if punctuation, the schedule or the line's end comes first."""
    after = re.match(r"(?:['’]s)?[ -]([^\W\d]\w*)", found.string[found.end() :])
    return after[1] if after else ""
