"""The patterns that turn German's small words into English. Each builds on those before it."""

import re

from recurring.schedule.languages.shared import (
    DAY,
    DAYS,
    MIDNIGHT_ENDS_ITS_DAY,
    MONTH,
    MONTHS,
    PART,
    UNIT,
    after,
)
from recurring.schedule.languages.shared import if_line_has as if_has
from recurring.schedule.languages.table import Replacement

# Pieces of patterns.
_NTH = r"\d\d?th"
_CLOCK = r"\d\d?:\d\d"
_HOUR = r"([01]?\d|2[0-4])"
_SHORT = rf"(?:KURZ{DAY}|SO)"
_WEEKLY = rf"(?:{DAY}s?|weekends?|weekdays?|workdays?)"
_PERIOD = "(?:week|month|quarter|year)"
_AMOUNT = rf"\d+(?:\.\d+)? ?{UNIT}"
_NEAR = "(?:today|tomorrow|day after tomorrow)"
_TO = "(?: BIS | ?[-–] ?)"
# What a phrase that names a day begins with.
_DATE = (
    rf"(?:{_NEAR}|{_WEEKLY}|{MONTH}|{_NTH}|\d+[-/]\d+[-/]\d+|FEAST\w+|week \d+|\w+ end|holidays?|"
    rf"(?:end|start|middle) of|(?:next|this|last|previous) (?:\d+ )?"
    rf"(?:coming|{UNIT}|{_WEEKLY}|{MONTH}|of)|even|odd|the|summer)\b"
)
_WHEN = rf"(?:{_DATE}|{_CLOCK}|noon|midnight)"
_REPEATS = rf"every|OFT|ALLE|{DAY}s|week(?:day|end)s|times a|once a|(?<!end )of the month|done|off"
_HOURLY = r"every (?:\d+ ?)?(?:hour|minute)s?"
_NO_COUNT = rf"(?! ?(?:MENGE|MAL|[%€$°]|{UNIT}\b)|[.,:]?\d)"
_ANY_DAY = rf"{_NEAR}|MORGEN|{_WEEKLY}|{_NTH}|{_PERIOD}s?|days?|{_REPEATS}"


def _to(hour: str, minutes: int) -> str:
    """Returns a time in the hour before this one: "halb vier" is 3:30."""
    return f"{int(hour) - 1 or 12}:{minutes:02}"


def _in_words(date: re.Match[str]) -> str:
    """Returns a date in figures with its month's name, so that it can also repeat."""
    year = f" 20{date[3]}" if date[3] else ""
    return f"{int(date[1])}th {MONTHS[int(date[2]) - 1]}{year}"


def _as_days(short: re.Match[str]) -> str:
    return short[0].replace("KURZ", "").replace("SO", "sunday")


PATTERNS: list[tuple[str, Replacement]] = [
    # Short forms, and the figures and names that are the title's.
    (rf"JD\.?(?= (?:{_WEEKLY}|{UNIT}|\d+|KURZ\w+|MORGEN|TEIL\w+)\b)", "every"),
    (
        r"(ETWA|next|minutes|hours|at least|OFT \w+|KURZ\w+|SO|and|or|BIS)\.(?=[ ,/–-]|$)",
        r"\1",
    ),
    # "Am Monatsanfang" is the next one, or each.
    (r"JE (\d+)", if_has(rf"{_REPEATS}|IMMER", r"\1", r"DOUBT \1")),
    # "Vor dem ersten Frost" names no day.
    (
        rf"(?:{after('AM|ZUM|VOR DER|NACH DER|AB DER|SEIT DER')}NTER \d+|"
        rf"{after('VOR DER|NACH DER')}[1-3])\.(?= _)",
        if_has("month|IMMER", r"\g<0>", "DOUBT"),
    ),
    (r"NTER (\d+)", r"\1"),
    (r"(?:EIN |1 )?BRUCH (\d+)", r"\1"),
    (r"(?<![:.])(\d+(?:\.[\d–-]+)?) KURZfriday", r"\1 MENGE"),
    (r"\d{4} MENGE", "_"),
    (r"(\d+)(?:TE|ten)", r"\1."),
    (r"(?<=\d )WO\.?", "weeks"),
    (rf"{after('IN|ALLE')}(\d+) ?TG\.?(?!-)", r"\1 days"),
    (r"(?:(?<=next )|(?<=every ))WO\.?", "week"),
    (r"(\d\d?) ?H ?([0-5]\d)(?! ?minutes)", r"\1:\2"),
    (r"(?:(?<=\d )|(?<=ALLE ))MONTAGE", "mondays"),
    (r"(\d+)(UHR|MAL|H|minutes|hours)", r"\1 \2"),
    (r"(\d+),(\d+)(?= (?:hours|H)\b)", r"\1.\2"),
    (rf"NR\.? \d+(?:\.\d+|{_TO}\d+)*\.?(?![\d.:]|[ -](?:UHR|H|MAL|OFT|{UNIT}|{MONTH})\b)", "_"),
    (rf"NAME\.? {DAY}", if_has(rf"{DAY} (?:UM|\d+)", "DOUBT", "_")),
    (r"(?:(?<=\. )|(?<=day )|(?<=LETZT ))EIN(?= (?:month|quarter)\b(?! [VFN]))", "DER"),
    (rf"EIN(?=[ -](?:{UNIT}|UHR|MAL|BIS \d+)\b)|(?<=HALB )EIN", "1"),
    (r"([\d:.]+ ?)AM(?=$|[,;)]| \(| (?:and|or|BIS|VON|except|then|NACH|every)\b)", r"\1am"),
    (rf"{_SHORT}(?:(?:, ?| ?[/+&] ?| and |{_TO}| (?!SO)){_SHORT})+", _as_days),
    (rf"{after('every|AM|AB|BIS|next|DIES|IMMER|except|LETZT|weeks|week')}KURZ({DAY})", r"\1"),
    # Times.
    (rf"{after('ALLE|IN')}(\S+) H|(\S+) H(?= VORHER| NACH| WENN)", r"\1\2 hours"),
    (r"IN ETWA(?! (?:[\d.]+ ?(?:H|[a-z]+s?|WO)\b))", "ETWA"),
    (r"(UHR|:\d\d) ETWA(?=$|[,.])", r"\1"),
    (r"UM ETWA|ETWA UM|ETWA(?= [\d:.]+ (?:UHR|H)\b| HALB)", "UM"),
    (rf"{_HOUR}\.([0-5]\d)(?= (?:UHR|H)\b|(?:{_TO}| and )[\d.:]+ UHR)", r"\1:\2"),
    (rf"(?:(?<=day )|(?<=MORGEN )){_HOUR}\.(00|15|[2-5][05]){_NO_COUNT}(?!\.)", r"\1:\2"),
    (rf"{after('UM')}{_HOUR}[.,]([0-5]\d){_NO_COUNT}", r"\1:\2"),
    (r"([12]?\d) (?:minutes )?VOR HALB (\d\d?)", lambda at: _to(at[2], 30 - int(at[1]))),
    (r"([12]?\d) (?:minutes )?NACH HALB (\d\d?)", lambda at: _to(at[2], 30 + int(at[1]))),
    (rf"HALB {_HOUR}{_NO_COUNT}", lambda at: _to(at[1], 30)),
    (rf"(?:DREIVIERTEL|VIERTEL VOR) {_HOUR}{_NO_COUNT}", lambda at: _to(at[1], 45)),
    (rf"VIERTEL (?:NACH|AB|AUF) {_HOUR}{_NO_COUNT}", r"\1:15"),
    (rf"VIERTEL {_HOUR}{_NO_COUNT}", lambda at: _to(at[1], 15)),
    (rf"(5|[12][05]) (?:minutes )?VOR {_HOUR}(?![.:])", lambda at: _to(at[2], 60 - int(at[1]))),
    (rf"(5|[12][05]) (?:minutes )?NACH {_HOUR}(?![.:])", lambda at: f"{at[2]}:{at[1]:0>2}"),
    (r"(?<=UHR )[1-5][05](?= _| WORT)", "DOUBT"),
    (r"(\d\d?) UHR and ([0-5]?\d) minutes", lambda at: f"{at[1]}:{at[2]:0>2}"),
    (rf"(?<=UHR and )\d\d?(?![.:]| UHR| H\b| TEIL| and \d){_NO_COUNT}", "DOUBT"),
    (rf"(\d\d?) UHR ([0-5]\d)(?![.:]| _| WORT| UHR){_NO_COUNT}", r"\1:\2"),
    (rf"({_CLOCK}(?: ?[ap]m)?) (?:UHR|H)", r"\1"),
    (rf"(\d\d?) UHR|(?:{after('UM|BIS|AB|MORGEN')}|(?<=day )|(?<=\. ))(\d\d?) H", r"\1\2:00"),
    # "Um 10" is an amount in "um 10 erhöhen".
    (rf"{after('UM')}{_HOUR}{_NO_COUNT}(?!\. \w| ?[ap]m)", if_has("DIFFERENZ", "DOUBT", r"\1:00")),
    (rf"(?<![:.]){_HOUR}(?=(?: and |{_TO}){_CLOCK}| TEILS)", r"\1:00"),
    (rf"(?<=VON )(\d\d?) BIS {_HOUR}(?![.:]| _){_NO_COUNT}", r"\1:00 BIS \2:00"),
    (rf"(?<=:00 and ){_HOUR}(?= _| WORT)", "DOUBT"),
    (
        rf"(?<!\d )(?<!\. )(?:VOR|NACH|AB|BIS) {_HOUR}{_NO_COUNT}"
        rf"(?![.:/–-]| ?[ap]m| {MONTH}| KURZ)",
        if_has(_ANY_DAY, "DOUBT", r"\g<0>"),
    ),
    ("24:00", "23:59"),
    (r"([1-4])\. ?ADVENT", lambda nth: f"FEAST{7 * int(nth[1]) - 4} days after ANKER"),
    ("BUSS-? and BETTAG", "FEAST8 days before ANKER"),
    (r"(?:IM|AM|BIS|AB|every|VOR|except)(?: DER| ZUM)? ADVENT", "DOUBT"),
    # Dates. A figure with a dot counts something else in "im 3. Stock".
    (rf"(?:(?<=\. )|(?<=\.)|(?<=\d )(?<!:\d\d ))KURZ({MONTH})", r"\1"),
    (rf"(?:KURZ)?({MONTH}{_TO})(?:KURZ)?({MONTH})|KURZ(?!jan)({MONTH})(?= \d)", r"\1\2\3"),
    (rf"{after('AM|AB|ZUM|DER|VON')}([0-3]?\d\.(?:1[0-2]|0?[1-9])){_NO_COUNT}(?!\.)", r"\1."),
    (
        rf"{after('BIS|SPAETESTENS')}([0-3]?\d\.[1-9]|(?:2[5-9]|3[01])\.\d\d){_NO_COUNT}(?!\.)",
        r"\1.",
    ),
    (r"(?<![.:])([0-3]?\d)\. ?(1[0-2]|0?[1-9])\.(?:(?: ?20)?(\d\d)(?![:.]\d))?", _in_words),
    (rf"(\d\d?)\. ?({MONTH})|(?<=AM )(\d\d?) ({MONTH})", r"\1\3th \2\4"),
    (r"^[0-3]?\d\.0[1-9](?= _)|(?<=_ )[0-3]?\d\.0[1-9]$", "DOUBT"),
    (r"(\d\d?)\. KW", r"KW \1"),
    (
        rf"(?<![:.])(\d\d?)\.(?=(?:, | and | or |{_TO})(?:\w+ ){{0,2}}(?:\d+\.|{_NTH}|LETZT))",
        r"\1th",
    ),
    (rf"(?<![:.])(\d\d?)\.(?= (?:LETZT|UM|KURZ\w+|{UNIT}|{_WEEKLY}|MORGEN|TEIL\w+)\b)", r"\1th"),
    (
        r"(?<![:.])(\d\d?)\.(?= (?:DER |IM )?(?:EIN |every |DIES |next )?(?:month|quarter)\b)",
        r"\1th",
    ),
    (r"(?<=AM )\d\d?\.(?= STUFE)|UM DER \d\d?\.", "DOUBT"),
    (r"(?<=ZUM )(?<!BIS ZUM )(\d\d?)\.(?= _)", if_has("month|quarter|IMMER", r"\1th", "DOUBT")),
    (rf"(?:{after('AM|ZUM|every|BIS|AB|VON|and')}|(?<=th[-–]))(\d\d?)\.(?! STUFE| MAL)", r"\1th"),
    (rf"(?:{after('AM|BIS ZUM')}|(?<=day, DER ))(\d\d?)(?![.:/-]| STUFE| _){_NO_COUNT}", r"\1th"),
    (r"(?<=DER )(\d\d?)\.(?! STUFE| MAL| _| NR| WORT)|(?<=th, )(\d\d?)\.(?! [_S])", r"\1\2th"),
    (rf"(AB|BIS|VOR|NACH|SEIT|{DAY},?) DER (\d\d?)\.(?! STUFE| MAL)", r"\1 DER \2th"),
    # One short day by itself could be a name or a word: "Fr. Müller", "so ein".
    (
        rf"KURZ({DAY})(?=,? (?:UM|{_CLOCK}|(?:DER )?{_NTH}|TEIL\w+|(?:between|VON) \d+)\b)"
        rf"|(?<=th )KURZ({DAY})",
        r"\1\2",
    ),
    (rf"KURZ({DAY})$", r"\1"),
    (rf"SO(?=,? (?:{_CLOCK}|{_NTH}))|(?<=every )SO", "sunday"),
    ("SO UM", if_has(_ANY_DAY, "UM", "DOUBT UM")),
    (rf"^KURZ{DAY}(?=.* {_CLOCK})", if_has(_ANY_DAY, "_", "DOUBT")),
    # The last, the next, the edges of periods, and weeks by number.
    (rf"LETZT(?= (?:\d+ )?(?:{UNIT}|{_WEEKLY})\b| (?:DER|IM|every) (?:month|quarter))", "last"),
    (rf"(?:{after('AM|and|or|every')}|(?<=th ))LETZT(?! [_S])", "last"),
    (rf"KOMMEND(?= (?:{DAY}|weekend)\b)", "this coming"),
    (rf"KOMMEND(?= (?:\d+ )?{UNIT}\b)", "next"),
    (rf"DIES(?= (?:{UNIT}|{DAY}|weekend|{MONTH}|TEIL\w+|MORGEN)\b)", "this"),
    (rf"UEBER ({_PERIOD}|weekend|{DAY})", r"the \1 after next"),
    (rf"(?:AM |ZUM |UM )?RAND(\w+) (?:DER )?(?={MONTH}|every|next|this)(\w+)", r"\1 of \2"),
    (rf"(?:AM |ZUM |UM )?RAND(\w+) (?:DER )?({_PERIOD}|day)", r"\1 of the \2"),
    (rf"RAND\w+ (?:DER )?KW ?\d+|(?<=day )AUF {DAY}|IN \d+(?:{_TO}| or ){_AMOUNT}", "DOUBT"),
    (r"(?<![A-Za-z] )KW ?(\d\d?)|(?<=every year )KW ?(\d\d?)", r"in week \1\2"),
    (r"KW ?(\d\d?)", r"week \1"),
    (r"GERADE(\w+) (?:KW|weeks?)", r"\1 weeks"),
    (r"GERADE(\w+)(?= days?\b)", r"\1"),
    # Parts of the day. "Morgen" is one after a word that names a day, and is otherwise tomorrow.
    (
        rf"(?:{after('every|AM|today|this|MORGEN|' + '|'.join(DAYS))}|(?<=\dth ))MORGEN",
        "TEILmorning",
    ),
    ("MORGEN", "tomorrow"),
    (
        rf"TEILS(\w+)(?= (?:UM )?{_CLOCK})",
        if_has(rf"{_ANY_DAY}|IMMER|and", r"\g<0>", r"DOUBT \g<0>"),
    ),
    (r"(?:AM|IN DER|ZUM|UM) TEILS?(\w+)", r"TEILS\1"),
    (rf"(?<=_ ){_CLOCK}(?= _.* TEIL\w+)", "DOUBT"),
    (r"(?<=12:00 )TEILS?evening", "TEILSnight"),
    (r"TEILS?noon (?:UM )?([1-3]:\d\d)|(?:UM )?([1-3]:\d\d) TEILS?noon", r"at \1\2pm"),
    (rf"TEILS?noon (?:UM )?({_CLOCK})|(?:UM )?({_CLOCK}) TEILS?noon", r"at \1\2"),
    (
        r"TEILS?night (?:UM )?([1-5]:\d\d)|(?:UM )?([1-5]:\d\d) TEILS?night",
        if_has(rf"{_NEAR}|{DAY}s?|{_NTH}", r"at \1\2 at night", r"at \1\2am"),
    ),
    ("(?<=BIS )TEILS?noon", "12:00"),
    ("every TEILnoon", "every day TEILnoon"),
    (rf"(every|this|every {_NTH}) TEIL({PART})", r"\1 \2"),
    (r"(?:(?<=day |ays |row |end )|(?<=\d )|(?<=ing and ))TEIL(?!S)(\w+)", r"TEILS\1"),
    (rf"TEIL(?!S)(\w+)(?= (?:UM )?{_CLOCK})", r"TEILS\1"),
    ("TEILSnoon", if_has(rf"{_ANY_DAY}|IMMER|TEILS{PART}", "at noon", "DOUBT")),
    (
        r"TEILS(\w+)",
        if_has(
            rf"{_ANY_DAY}|IMMER|{_CLOCK}|TEILS\w+(?:,| and) (?:TEIL\w+|at)", r"in the \1", "DOUBT"
        ),
    ),
    (rf"UM(?= (?:{_CLOCK}|:\d\d|\d\d? ?[ap]m|noon|midnight))", "at"),
    (r"MINUTE (\d\d?(?:(?:, | and )\d\d?)*)", lambda at: "at " + re.sub(r"(\d+)", r":\1", at[1])),
    ("ORTSZEIT(?= §)", "in"),
    ("ORTSZEIT(?! _)", "local time"),
    # How often.
    (r"(\d+)[ -]MAL", r"\1 times"),
    (r"(?:PRO|OFT|every) (week|month) (\d+ times)", r"\2 a \1"),
    (r"times ?(?:PRO|IM|IN DER|DER|AM|OFT|every|/) ?(day|week|month|quarter|year)", r"times a \1"),
    (r"(?<!last )(?<!th )(?:AN )?(\d+ days) (?:PRO|IM|IN DER|DER) (week|month)", r"\1 a \2"),
    (r"1 times(?= (?:a|ALLE)\b)", "once"),
    (r"(\d+)-?OFT (\w+)|(14) OFT (day)", r"every \1\3 \2\4s"),
    (r"(?<![:\d])\d+ OFT (?!day)\w+|AUF OFT \w+", "DOUBT"),
    (rf"OFT|PRO(?= {_PERIOD} (?:at|AM)\b)", "every"),
    (rf"ALLE(?= (?:ETWA )?(?:[\d.]+(?:(?:{_TO}| or )\d+)? ?(?:{UNIT}|seconds)|{DAY}s)\b)", "every"),
    (rf"ALLE(?= \d+ {DAY}s)", "every"),
    # A repeat that the grammar has no words for makes the line ask.
    (rf"(?:ALLE(?: _| [\d,]+)?|IN(?: EIN)? _) (?:{UNIT}|{_WEEKLY})|(?:ALLE|IN) \d+ _\.", "DOUBT"),
    (
        rf"(?:every|AN|PRO|ALLE \d+) SPANNE|{_AMOUNT} NACH DER LETZT|next (?:days|weeks|months)",
        "DOUBT",
    ),
    # Other ways to say how often, and for how long.
    (rf"({UNIT}) or SO", r"\1 or so"),
    (r"REST DER (week|month|year)", r"for the rest of the \1"),
    (rf"DEMNAECHST(?=:? (?:AM |{_DATE}))", if_has(_REPEATS, "next one", "_")),
    (rf"(?<=every )ANDERE(?= (?:{UNIT}|{_WEEKLY})\b)", "other"),
    (rf"(every {_PERIOD}) (?=end of)(end)", r"\1 at the \2"),
    (r"(\d+) (?:times|TERMINE$)", if_has(f"{_REPEATS}|INSGESAMT|AUS", r"\1 times", "_")),
    (
        rf"(?<!AB )(?<!BIS )(?<!for )next {_PERIOD}(?= _)",
        if_has(rf"{DAY}s|every {DAY}", "DOUBT", r"\g<0>"),
    ),
    (r"IM (\d+)[- ](\w+)[- ]TAKT", r"every \1 \2"),
    (rf"{after('every|IN')}14 days?", if_has(rf"{DAY}s?|weekends?", "2 weeks", "14 days")),
    (r"(?:ETWA|SO)(?= (?:every|once a|\d+ times)\b)|(?<=every )ETWA(?= \d)", "about"),
    (rf"IMMER (?:AM |AN )?({DAY}|weekend)(?!{_TO})", if_has("every", r"on \1", r"every \1")),
    (r"IMMER (?:AM|ZUM)(?= \w+ end)", "every"),
    (rf"IMMER (?:AM|ZUM|AN)(?= {_NTH}(?! {DAY}))", if_has("every|month|quarter", "AM", "every")),
    (r"IMMER (at|in the)", if_has(_REPEATS, r"\1", r"every day \1")),
    (rf"(?:IMMER|EINMALIG,?) (AM|AN|ZUM|IM|IN|VON|every|{_WHEN})", r"\1"),
    (
        rf"({_AMOUNT})(?: AN| EIN| AKTIV| WORTpills)?,?(?: and)?(?: then)? ({_AMOUNT}) AUS",
        r"\1 on \2 off",
    ),
    (rf"(?:for )?({_AMOUNT}) LANG|(?:for )?INSGESAMT (\d+ times|{_AMOUNT})", r"for \1\2"),
    (rf"(?:IN |for |BINNEN )?DER next ({_AMOUNT})", if_has(_REPEATS, r"for \1", r"within \1")),
    (rf"NOCH(?= {_AMOUNT}\b)", if_has(_REPEATS, "for", "_")),
    (rf"(?:AN )?DER next (\d+ {DAY}s)", r"for the next \1"),
    (rf"({_NEAR}) IN ({_AMOUNT})", r"\2 from \1"),
    # After it is done, and after another one.
    (rf"ZULETZT VOR ({_AMOUNT})", r"last done \1 ago"),
    (rf"ZULETZT(?= (?:AM |IM |{_DATE}|yesterday))", "last done"),
    (r"(?:after done(?: VON)?|NACH)(?= [\"„“»«])|WENN(?= .*IST[a-z])", "after"),
    ("IST(is done|fails|succeeds)", if_has("after", r"\1", "_")),
    # Reminders, and a line's other clauses.
    (r"NERVEN (every (?:\d+ )?\w+)|(every (?:\d+ )?\w+) NERVEN", r"nag \1\2"),
    (rf"(every {_AMOUNT}) ERINNERN", if_has(rf"(?:{_REPEATS}).* every", r"nag \1", r"\g<0>")),
    (rf"({_AMOUNT} (?:VORHER|FRUEHER)|VORABEND) ERINNERN", r"remind me \1"),
    (rf"ERINNERN:?(?= (?:{_AMOUNT}|PUENKTLICH|VORABEND)\b)", "remind me"),
    ("VORABEND", if_has("remind me", "1 day before at 19:00", "DOUBT")),
    (r"(?:(?<=and )|(?<=me )|(?<=VORHER, ))PUENKTLICH", "on time"),
    (rf"({_AMOUNT}|workday) VORHER", r"\1 before"),
    (rf"({_AMOUNT}|workday) then(?=$|[,;]| \(| [A-Z]| at| or)", r"\1 after"),
    (rf"({_AMOUNT}) FRUEHER", r"\1 early"),
    (rf"(?:FAELLIG BINNEN|FRIST:?) ({_AMOUNT})|BINNEN ({_AMOUNT}) FAELLIG", r"due within \1\2"),
    (rf"BINNEN(?= {_AMOUNT}\b)", if_has(_REPEATS, "due within", "within")),
    (r"(?<=, )(?:BEI|AN|WENN) (?:EIN )?holidays? AM (next|previous) workday", r"or the \1 workday"),
    (r"(?:NACH|AN) (?:EIN )?holidays?,? 1 day later", "1 day later after a holiday"),
    (r"(?<=later )NACH (?:EIN )?holidays?", "after a holiday"),
    # Prepositions, with the articles that go with them.
    (
        rf"(AM|AN|IN|ZUM|AB|BIS|VON|VOR|NACH|SEIT|AUF|between|and|except|for|from) DER(?= {_DATE})",
        r"\1",
    ),
    (rf"(?:IN|IM) (next|this)(?= {_PERIOD})", r"\1"),
    (rf"(?:(?<=day )|(?<=day, ))DER(?= {_NTH})|DER(?= {_NTH} (?:{MONTH}|{DAY}))", "the"),
    (
        rf"(?<=[a-z] )(?:DER|IM|EIN|IN DER|PRO) ({_PERIOD})",
        if_has(rf"{_NTH}|last", r"of the \1", r"\g<0>"),
    ),
    (rf"(?:(?<=\dth )|(?<=last )|(?<=day )|(?<=days ))DER(?= next {_PERIOD}| {MONTH})", "of"),
    (rf"AM ({_WEEKLY}|day)(?= (?:NACH|VOR) (?:{_NTH}|last|every|FEAST\w+)\b)", r"on the \1"),
    # "Bis" between two of a kind is a range, unless the first is a start or the rule's own day.
    (rf"({_CLOCK}|[ap]m) BIS(?= {_CLOCK}| \d\d? ?[ap]m)|({DAY}s?) BIS(?= {DAY})", r"\1\2 to"),
    (rf"(?<!AB )({_NTH}(?: {MONTH}(?: \d+)?)?) BIS(?: ZUM)?(?= {_NTH}\b(?! {MONTH}))", r"\1 to"),
    (
        rf"(?<!AB )(?<!AM )(?<!every )({_NTH}(?: {MONTH}(?: \d+)?)?) BIS(?: ZUM)?(?= {_NTH})",
        r"\1 to",
    ),
    (rf"(?<!AB )(?<!th )({MONTH}) BIS(?= {MONTH})", r"\1 to"),
    # German repeats a preposition within a list, where English has it once.
    (rf"({MONTH}(?:,| and)) (?:AM(?= {_NTH}| last)|(?:IM|VON)(?= {MONTH}))", r"\1"),
    (r"([a-z]+(?:,| and)) A[MN](?= FEAST)", r"\1"),
    (rf"of the month(?=.*, (?:NUR|except) (?:IM|VON) {MONTH})", "every month"),
    ("(?<=day )every quarter|(?<=th )every quarter", "of every quarter"),
    (rf"(?<![:\d])(\d+(?: {UNIT})?) BIS(?= \d+\b(?!:))", r"\1 to"),
    (rf"VON ({_DATE}(?: {MONTH})?) AN", r"starting \1"),
    (rf"VON(?= (?:{_WHEN}|\d\d? ?[ap]m).* (?:to|BIS)\b| {_WHEN}\S* ?[-–])", "from"),
    (r"BIS (?:ZUM|SPAETESTENS(?: AM| ZUM)?)|SPAETESTENS BIS(?: ZUM)?", "BIS"),
    # "Bis" is a deadline, unless it can end a repeat: "jede Woche bis Freitag" cannot.
    (rf"BIS(?= {_CLOCK}| midnight| at noon)", if_has(_HOURLY, "until", "by")),
    (rf"BIS(?= {_NTH}(?! {MONTH}))", if_has("month|quarter", "by", "BIS")),
    (rf"BIS(?= {DAY})", if_has("every week", "by", "BIS")),
    (
        rf"BIS(?= (?:{_NTH}|end of) {MONTH}(?! \d{{4}}))",
        if_has("every year(?! AM| AN)", "by", "BIS"),
    ),
    (r"ZUM(?= FEAST)", if_has("every year", "on", "_")),
    (r"BIS(?= FEAST)", if_has(_REPEATS, "until", "on")),
    (r"BIS week \d+", if_has(_REPEATS, r"\g<0>", "DOUBT")),
    (rf"BIS(?= {_DATE})", if_has(_REPEATS, "until", "by")),
    ("BIS|ENDET(?: AM)?(?! NACH)", if_has(_REPEATS, "until", r"\g<0>")),
    (r"ENDET NACH(?= \d)", "ending after"),
    (rf"(?:SPAETESTENS|FAELLIG)(?: AM| ZUM| at)?(?= {_WHEN})", "by"),
    (rf"AB(?= {_CLOCK})", if_has(_HOURLY, "from", "at")),
    (r"BEGINN:?(?: AB| AM| IM)?|RANDstart:", if_has(_REPEATS, "AB", r"\g<0>")),
    ("AB JETZT", "starting now"),
    (rf"AB(?= {_DATE}| IN \d| at)", "starting"),
    ("AB(?= (?:DER )?_)", if_has(_REPEATS, "DOUBT", "_")),
    (rf"SEIT(?= {_DATE}| yesterday)", "since"),
    (rf"NACH(?= {_WHEN}| every| {_AMOUNT})", "after"),
    (rf"VOR(?= {_WHEN}| every)", "before"),
    (rf"(?:AM|AN|ZUM)(?= {_NTH}| last)", "on the"),
    ("AM weekend", if_has(f"{_REPEATS}|except", "on weekends", "this weekend")),
    (rf"(?:AM|AN(?! {DAY}\b| {_NEAR}))(?= {_DATE})|ZUM(?= \w+ end)", "on"),
    (rf"(?:IM|IN)(?: ETWA)?(?= {_DATE}| every| {_AMOUNT}\b)", "in"),
    (rf"(?:FUELL |NOCH )+((?:on |in |at |by |before |starting )?{_WHEN}|in \d+)", r"\1"),
    (r"NICHT (?:before|after)|FAST(?= every)", "DOUBT"),
    (rf"NICHT(?= (?:on |in |from )?{_DATE})", "except"),
    (rf"(?<=, )((?:on )?{_WEEKLY}) NICHT(?=$|[,.)])", if_has(_REPEATS, r"except \1", "DOUBT")),
    ("(?:on|and|or|before|after) holidays?", if_has("except|later", r"\g<0>", "DOUBT")),
    (rf"NUR(?= (?:on |in |from )?{_DATE})", "only"),
    (r"^FEAST[\w']+(?: (?:year's|eve|\w*day))*(?= _ _)", "DOUBT"),
    # Otherwise a feast is a date only after a preposition, and otherwise stays in the title.
    (r"FEAST[\w' ]+(?= next year)", "DOUBT"),
    (r"(?:on |(every ))FEAST(\d+ days \w+ )(\w+)", r"\2\1\3"),
    (rf"{after('on|every|except|before|after|until|starting|by|year')}FEAST(\w+)", r"\1"),
    (r"(?:(?<=and )|(?<=[a-z], ))FEAST(\w+)", if_has(_REPEATS, r"\1", r"\g<0>")),
    (
        r"FEAST[\w']+(?: (?:year's|eve|\w*days?|\w+ber|may|january|(?:before|after) \w+))*",
        if_has("every year(?! on)", "DOUBT", "_"),
    ),
    # Advent begins 3 days after this one, in every year.
    ("ANKER", "last thursday of november"),
    # "Nächsten Freitag" is this week's to some people, and next week's to others.
    (rf"(?<!after )next ({DAY}|weekend)(?!,? (?:the )?{_NTH})", r"this or next \1"),
    # After these, a day is what the title is about, as it is after the English "re" and "my".
    (rf"(?:VON|ZUM|AUF)(?= {_WHEN})", "re"),
    (rf"(?:DER|EIN)(?= (?:{DAY}|{MONTH}|{UNIT}|weekend)\b)", "my"),
    ("DARAN|AN", if_has("remind me", "that", "_")),
    MIDNIGHT_ENDS_ITS_DAY,
    # German joins a noun to what describes it, so a word of time describes none that follows it.
    (
        rf"({_NEAR}|{_WEEKLY}|{UNIT}|{MONTH}|{PART}|{_NTH}|{_CLOCK}|20\d\d|week \d+|noon|midnight|"
        r"(?<=:)\d\d|end|next|times|done|before|after|off|early)(?= [_A-Z])"
        r"(?!.* (?:is done|fails|succeeds))",
        r"\1,",
    ),
    (r"WORT(\w+)", r"\1"),
    (r"(?:KURZ|TEIL|RAND|GERADE)\w+", "_"),
]
