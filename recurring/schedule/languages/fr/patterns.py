"""The patterns that put French words in English order. Each group builds on those before it."""

import re

from recurring.schedule.languages.fr.words import FEASTS
from recurring.schedule.languages.shared import (
    DAY,
    MIDNIGHT_ENDS_ITS_DAY,
    MONTH,
    PART,
    UNIT,
    after,
    if_line_has,
)
from recurring.schedule.languages.table import Replacement

Patterns = list[tuple[str, Replacement]]


def _nth(found: re.Match[str]) -> str:
    return found[1] + {"1": "st", "2": "nd", "3": "rd"}.get(found[1], "th")


def _every_so_many(found: re.Match[str]) -> str:
    """Returns "un mardi sur trois" as "every 3 tuesdays"."""
    return f"every {found[2]} {found[1].removesuffix('s')}s"


_NTH = r"\d+(?:st|nd|rd|th)"
_WHICH = rf"(?:{_NTH}|last|first)"
_CLOCK = r"(?:\d\d?(?:[:.]\d\d)? ?[ap]m|\d\d?:\d\d|noon|midnight|\d+ minutes to)"
_PERIOD = r"(?:weekend|week|month|quarter|year)\b"
_AMOUNT = rf"\d+(?:\.\d+)? {UNIT}\b"
_FIGURES = r"(?:\d\d?/\d\d?|\d\d?[.-]\d\d?[.-]\d|\d{4}-\d\d)"
_CALENDAR = rf"(?:\d\d? {MONTH}|{_NTH}|{_FIGURES})"
_DATE = rf"(?:{DAY}|{MONTH}|{_CALENDAR}|last|first|next|this|end|start|middle|tomorrow|today|FEAST)"
_OF_TIME = rf"(?:{_DATE}|{UNIT}\b|{PART}|weekend|holiday|yesterday|tonight|now|{_CLOCK})"
_HOURS = r"(\d\d?) ?(?:H|HEURES)"
_BARE_HOUR = r"(?:[01]?\d|2[0-3])(?:\.[0-5]\d)?"
_COUNTED = rf"(?:{UNIT}|H|HEURES|SEMESTRE|times)\b"
_REPEATS = (
    rf"every|INWEEK|weekdays|{DAY}s|times|once|(?:dai|week|month|year)ly|WHENDONE|of the month"
)
_AFTER_A_DAY = r"(?:(?<=day )|(?<=days )|(?<=tomorrow ))"
_AFTER_A_PART = after("morning|mornings|afternoon|evening|evenings|night|nights")
_AFTER_AN_NTH = r"(?:(?<=\d[snrt][tdh] )|(?<=\d[snrt][tdh], )|(?<=\d[snrt][tdh] and ))"
_AFTER_A_MONTH = after(MONTH[3:-1])
_AFTER_A_BOUND = after("starting|until|since|before|after|by|between|from|last done")
_NOT_ELIDED = "TOUS|LES?|A|CE|DANS|INWEEK|CAPITAL|every"
_NO_NOUN = f"(?!{after('LA|DE|UN|EN|MON|A|AVEC|CHEZ|POUR')})"

_NUMBERS: Patterns = [
    # In "vitamine D tous les jours" the letter is no word.
    (rf"[DL](?= (?:{_NOT_ELIDED}|tomorrow|{DAY}s?|\d+ ?(?:times|x|H))\b)", "_"),
    (r"tomorrow1", "tomorrow"),
    # "S12" is a week, but "S2" is also a semester.
    (rf"{after('EN|LA')}S ?[12]|J ?\+ ?\d+", "DOUBT"),
    (rf"{after('EN|LA')}S ?(\d\d?)", r"week \1"),
    (r"(?<=_ )CAPITAL A(?! \d| LA| L | MIDI| midnight| FEAST)", "_"),
    (r"[DL]", lambda found: {"D": "DE", "L": "LA"}[found[0]]),
    # With a capital, in the middle of a title, a day may be a name: "Demain nous appartient".
    (r"(?<=_ )CAPITAL \w+(?= _| or L| AU _)", "DOUBT"),
    (r"CAPITAL (\w+)", r"\1"),
    (r"A TOUS", "TOUS"),
    (rf"(?:{_AFTER_A_DAY}|{after('week|month|weekend')})PRO", "NEXT"),
    # "Tous les deux" is also "both of us".
    (rf"TOUS 2(?=$| L[EA]S? _| CE| tomorrow| {DAY}\b)", "DOUBT"),
    # These are also nouns, as in "organiser la soirée" and "régler le son".
    (rf"(?:{after('EN|DE|CE|TOUS|DANS LA|DE LA|DU')}|{_AFTER_A_DAY})LONG (\w+)", r"\1"),
    (rf"LONG \w+|{after('LE|DU')}MON", "_"),
    # "Pour samedi" is a due date in "à rendre pour samedi", and not in "une table pour samedi".
    (rf"(?<=DUE )POUR(?= (?:L[EA] )?(?:{_DATE}|CE|CAPITAL|FIN|week NEXT|\d\d?$))", "DICI"),
    (rf"DUE|POUR L[EA] (?:{PART}|weekend)(?! NEXT)", "_"),
    (r"(\d+) ?TH", _nth),
    (r"(?:(?<=\d )|(?<=1st ))SEPT(?:\.(?=[ ,]|$))?(?! H)", "september"),
    (rf"UN(?= {_COUNTED}| (?:{DAY}(?: {PART})?|weekend|{PART}) SUR)", "1"),
    (rf"SEPT(?= {_COUNTED}| {MONTH}| A \d| DU month)|{after('LE|A|SUR|H|HEURES')}SEPT", "7"),
    (rf"NEUF(?= {_COUNTED}| {MONTH}| A \d| DU month)|{after('H|HEURES')}NEUF", "9"),
    (r"(\w+) DOT(?:\.(?=[ ,]|$))?", r"\1"),
    (r"(\d+)(?:J| J(?! _))", r"\1 days"),
    (rf"(\d+)({UNIT}|times|{MONTH})", r"\1 \2"),
    (r"(\d+),(\d+)(?= ?(?:H|HEURES|years?)\b)", r"\1.\2"),
    (r"(?:UN )?1/([24]) ?(?:DE )?(?:H|HEURES)", lambda found: f"{60 // int(found[1])} minutes"),
    (r"(?:1 )?SEMESTRE", "6 month"),
    (r"1 year PLUS 30", "18 months"),
    (rf"{after('_|LES|MON')}\d+ years(?! after| before| WHENDONE)|(?<=_ )DE FIN DE year", "_"),
    # A short day is also a word, such as "mer" or "jeu", unless more of a date is beside it.
    (rf"(?<=\d )SHORT tuesday\.?(?! \d\d? {MONTH})", "march"),
    (
        rf"{_NO_NOUN}SHORT ({DAY})\.?(?= ?(?:[-/,]|and|AU) ?(?:SHORT|{DAY})| SHORT|,? {_CALENDAR})",
        r"\1",
    ),
    (rf"(?:{after('TOUS|except|CE')}|(?<=day[-/ ])|(?<=day, ))SHORT ({DAY})\.?", r"\1"),
    (rf"(?:(?<=day and )|(?<=day AU ))SHORT ({DAY})\.?", r"\1"),
    (rf"{_NO_NOUN}SHORT ({DAY})\.(?= [\dA])", r"\1"),
    (r"SHORT (monday|tuesday|friday|sunday)\.?", r"\1"),
    (rf"{_NO_NOUN}(?<!LE )SHORT {DAY}(?= (?:A )?\d| {PART}| NEXT| {DAY})", "DOUBT"),
    (rf"SHORT {DAY}", "_"),
]
# "2h" is a length of time or a time of day, by the words around it.
_OPENS_A_LENGTH = after("TOUS|AUX|DANS|PENDANT|SOUS|EN|ILYA|RAPPEL|remind me")
_CLOSES_A_LENGTH = r"(?= (?:before|after|EARLY|QUAND|WHENDONE|PAR|DE _)\b)"
_NOT_AT = rf"(?!{after('A|VERS|and|:')})"
_LENGTHS: Patterns = [
    (rf"{_HOURS} PLUS (\d\d)", r"\1H\2"),
    (rf"{_HOURS} and (\d\d) minutes?", r"\1H\2"),
    (rf"{_OPENS_A_LENGTH}{_HOURS} ?(\d\d)(?: ?minutes)?(?! ?[H\d:/])", r"\1 hours \2 minutes"),
    (rf"{_NOT_AT}{_HOURS} ?(\d\d)(?: ?minutes)?{_CLOSES_A_LENGTH}", r"\1 hours \2 minutes"),
    (rf"{_OPENS_A_LENGTH}([\d.]+) ?(?:H|HEURES)", r"\1 hours"),
    (rf"{_NOT_AT}(\d+) ?(?:H|HEURES){_CLOSES_A_LENGTH}", r"\1 hours"),
    (r"(?<=DICI )([1-6]|24|[3-9]\d) ?(?:H|HEURES)", r"\1 hours"),
    (rf"{after('TOUS|PAR|AUX')}HEURES", "hour"),
    (r"24 ?H ?(?:/|SUR) ?24", "_"),
    # In "courir 1h" the hour is how long it takes.
    (rf"(?<=_ )[1-4] ?(?:H|HEURES)(?:\d\d)?(?! ?- ?\d| (?:DU|DE LA|CE) {PART})", "_"),
]
_TIMES: Patterns = [
    (r"MIDI (?:PLUS )?([1-5]\d)(?! \w+s\b)", r"12:\1"),
    (r"midnight (?:PLUS )?([1-5]\d)(?! \w+s\b)", r"00:\1"),
    (r"(\d\d?|MIDI|midnight)(?: ?(?:H|HEURES))? MOINS (\d\d?)(?: minutes)?", r"\2 minutes to \1"),
    (rf"{_HOURS} ?([0-5]\d)(?: ?minutes)?(?! {MONTH}| {_COUNTED}|/)", r"\1:\2"),
    (rf"{_HOURS} 5(?! {MONTH}| {_COUNTED}|/)", r"\1:05"),
    (r"(?<=_ )(\d+) ?HEURES(?= _)", r"\1 hours"),
    (r"(?<=_ )\d+ ?HEURES(?= TOUS|$)", "DOUBT"),
    (r"before-MIDI|(?:(?<=CE )|(?<=LA ))before MIDI", "morning"),
    (rf"{_HOURS}(?<![3-9]\dH)", r"\1:00"),
    (r"(\d\d?:\d\d) ?H", r"\1"),
    (rf"{after('DE|between')}(\d\d?)(?= (?:A|and) \d\d?:)", r"\1:00"),
    (r"CE MIDI", "today at noon"),
    (r"(?<!D[UE] )(?:LE )?MIDIS?|MIDI(?= A \d)|(?<=STARTING DE )MIDI", "noon"),
    (rf"(?:(?<=\d )|(?<=noon )|(?<=tomorrow ))(?:DU|DE LA) ({PART})", r"in the \1"),
    (rf"(?:STARTING DE|DESLORS)(?= {_CLOCK})", if_line_has("TOUS|AUX", "starting at", "at")),
    (rf"DE(?= {_CLOCK}(?: in the {PART})? (?:A|UNTIL))", "from"),
    (rf"(?<=from )({_CLOCK}(?: in the {PART})?) A(?= {_CLOCK})", r"\1 to"),
    (rf"UNTIL A(?= {_CLOCK})", "until"),
    (rf"{_AFTER_A_DAY}POUR(?= {_CLOCK})", "at"),
    # In "décaler le point à 14h" the time is the new one.
    (rf"(?<=_ )A {_CLOCK}", if_line_has("^MOVE", r"DOUBT \g<0>", r"\g<0>")),
    ("MOVE", "_"),
    (rf"(?:A roughly|A|VERS)(?= {_CLOCK}| \d\d? in the| :\d\d)", "at"),
    (rf"(?:{_AFTER_A_DAY}|{_AFTER_A_PART})(?:A|VERS)(?= {_BARE_HOUR}(?:,(?!\d)|$))", "at"),
    # Before a day, a bare number could be the hour: "à 10, ce soir".
    (rf"(?:A|VERS) {_BARE_HOUR}(?=,? (?:CE|tomorrow|{DAY}))", "DOUBT"),
    (rf"(?<![:./]){_BARE_HOUR}(?=, CE {PART})|(?<=_ ){_BARE_HOUR}(?= CE {PART}| tonight)", "DOUBT"),
    # Here it is not one, though the grammar would take it so: "pour 6 ce soir".
    (rf"{after('POUR|and|x|LE')}\d+(?= CE {PART}| tonight)", "_"),
    (rf"({_CLOCK}),(?= (?:CE|tomorrow|{DAY}) {PART})", r"\1"),
    (r"(?<!at )(?<!and )(\d+)(?= minutes to)", r"at \1"),
    (r"(?:(?<=:\d\d )|(?<=noon ))(?:EXACT|roughly)", "sharp"),
    (
        r"(?:A LA minute|AUX minutes) (\d[\d, ]*?(?: and \d+)?) DE TOUS hour",
        r"every hour at \1 past",
    ),
    (r"(\d\d?)(?=(?:, \d+)*(?: and \d+) past)", r"\1 past"),
    (rf"CE(?= (?:{PART}|{DAY}|{_PERIOD}))", "this"),
    (r"TOUS nights? at 0?([0-5]:\d\d)", r"every day at 0\1"),
    (r"this month-_", "this month"),
    (rf"(?:DE LA |A LA |AU |EN |LE |LA )?(?:FIN|DEBUT|MI) D[EU](?: LA)? (?:{PART}|day)", "DOUBT"),
    (rf"LA night D[EU] {DAY}|1st HEURES|(?:MI DE|DANS LA) week(?! DU)", "DOUBT"),
    (rf"COURANT(?: D[EU])?(?: LA)? +(?:{MONTH}|{_PERIOD})", "DOUBT"),
    # With no day, "le matin" could be the next one or every one.
    (
        rf"(?<=_ )(?:L[EA] {PART}|DANS LA morning)",
        if_line_has(rf"{_DATE}|{_REPEATS}|TOUS|LES|and|NEXT", r"\g<0>", "DOUBT"),
    ),
    (rf"(?<!D[EU] )(?:(?:DANS )?L[EA]|EN|AU)(?= {PART}\b)", "in the"),
    (rf"{_AFTER_A_PART}DE(?: LA)? week(?! NEXT)", "INWEEK"),
    (rf"(?<=_ )({PART})(?= at| \d\d?:|,? noon| and noon)", r"in the \1"),
    (rf"LES(?= {PART}s| noon)", "TOUS"),
    (r"ZONE(?= §)", "in"),
]
_DATES: Patterns = [
    (r"LES (\d+) NEXT", r"the next \1"),
    (r"(?:L[EA] )?(?:workday (?:NEXT|FOLLOWING)|NEXT workday)", "the next workday"),
    (r"(?:L[EA] )?workday PREVIOUS", "the previous workday"),
    (rf"(?:LE )?({DAY}) (?:FOLLOWING|after)(?= LE {_WHICH} | LA {_WHICH} )", r"the \1 after"),
    (rf"(?:LE )?({DAY}) (?:PREVIOUS|before)(?= LE {_WHICH} | LA {_WHICH} )", r"the \1 before"),
    # "Dimanche prochain" is this week's to some people, and next week's to others.
    (rf"(?:LE )?({DAY}) NEXT(?= (?:LE )?\d\d? {MONTH})", r"\1"),
    (rf"(?:LE )?({DAY}|weekend) NEXT", r"this or next \1"),
    (rf"(?<!\d )(?:LE )?NEXT ({DAY}|weekend)", r"this or next \1"),
    (rf"(?:L[EA] )?({_PERIOD}) NEXT", r"next \1"),
    (rf"(?<!\d )(?:L[EA] )?NEXT ({_PERIOD})", r"next \1"),
    (rf"(?:L[EA] |this )?({DAY}|weekend) COMING", r"this \1"),
    (rf"(?:LE )?({DAY}) (?:last|PREVIOUS)(?! \w*day)", r"last \1"),
    (rf"({MONTH}) NEXT", r"\1"),
    (rf"(?<=day )LE(?= (?:\d\d?|1st) {MONTH})", ""),
    (rf"{_AFTER_A_DAY}EN 8", "week"),
    (rf"{_AFTER_A_DAY}EN 15", "fortnight"),
    (rf"(?<=D[EU] )month DE(?= {MONTH})", ""),
    (rf"(?:AU|PENDANT LE) month DE(?= {MONTH})", "in"),
    # The start, the middle and the end of a month or a year.
    (
        rf"(?:A LA |EN |LA )?FIN(?: D[EU])?(?: LA)?(?= +(?:{MONTH}|this |next |TOUS )| {_PERIOD})",
        "end of",
    ),
    (
        rf"(?:AU |EN |LE )?DEBUT(?: D[EU])?(?: LA)?(?= +(?:{MONTH}|next |TOUS )| {_PERIOD})",
        "start of",
    ),
    (rf"(?:A LA |AU |EN |LA )?MI(?: D[EU])?[- ]+({MONTH}|next month|TOUS month)", r"middle of \1"),
    # Weeks by their numbers.
    (r"INWEEK(?= \d\d?(?![\d:])| EVEN| ODD)", "in week"),
    (r"(?:(?<=_ )|POUR LA )week \d\d?(?![\d:])", "DOUBT"),
    (r"(?:(?:LES|DES|TOUS|EN|in) )?weeks? EVEN", "in even weeks"),
    (r"(?:(?:LES|DES|TOUS|EN|in) )?weeks? ODD", "in odd weeks"),
    (r"(?:LES|TOUS) days EVEN", "every even day"),
    (r"(?:LES|TOUS) days ODD", "every odd day"),
    (r"(?:DE LA|LA|LES|DES|EN)(?= weeks? \d\d?(?![\d:]))", "in"),
    (
        r"(weeks? (?:\d+(?:,| and| A) )*)(\d+) A(?= \d\d?(?![\d:]))",
        lambda found: found[0].replace("A", "to"),
    ),
    (rf"LA week DU(?= {_CALENDAR})", "the week of"),
]
# A number is a day of the month where nothing follows that it could count.
_NOT_A_COUNT = (
    r"(?=$|[,;](?!\d)| ?[§!(]| (?:at|DU month|DE TOUS|DU next|DE this|TOUS|AU|UNTIL|except|STARTING"
    r"|LATEST|LES?|LA|in|or L|or the|only|this|before|SOUS|PENDANT|WHENDONE|counting|\d\d?:)"
    rf"| DE {MONTH}| and (?:LE |LES |LA )?(?:\d|last)"
    rf"| A \d\d?(?![\d:])(?! {_COUNTED}| _))"
)
_AFTER_A_PART_OF_A_MONTH = f"(?:{_AFTER_A_DAY}|{_AFTER_AN_NTH}|{after('week|weekend|last')})"
_DAYS_OF_THE_MONTH: Patterns = [
    (rf"(?:{after('LE|LES|DU|AU|TOUS')}|{_AFTER_A_DAY})([1-9]|[012]\d|3[01]){_NOT_A_COUNT}", _nth),
    (r"(?<=^LE )(\d\d?)(?= _)", _nth),
    (
        rf"{_AFTER_AN_NTH}(?:A )?(\d\d?(?:(?:,| and) \d\d?)*){_NOT_A_COUNT}",
        lambda found: re.sub(r"(\d+)", _nth, found[0]),
    ),
    (rf"{_AFTER_AN_NTH}A(?= {_NTH}| \d\d? days)", "to"),
    (r"(?<=to )(\d\d?)(?= days)", _nth),
    (rf"(?:DU|DE LA|DE)(?= (?:next|this|TOUS) {_PERIOD})", "of"),
    (
        rf"{_AFTER_A_PART_OF_A_MONTH}(?:DU|DE LA)(?= {_PERIOD})",
        "of the",
    ),
    (rf"{_AFTER_A_PART_OF_A_MONTH}D[EU](?= +{MONTH})", "of"),
    (rf"(?:(?<=, )|(?<=and ))DE(?= {MONTH}(?! A))", ""),
    (rf"({MONTH}(?:,| and)) EN(?= {MONTH})", r"\1"),
    (rf"(?<=TOUS )({DAY})s(?= the 13th| 13th)", r"\1"),
    (rf"(?<=day )({_NTH})(?! {DAY}| {UNIT}| _)", r"the \1"),
    (rf"EN(?= {MONTH})", "in"),
    (rf"(?<=_ )AU(?= {_WHICH} (?:day )?of (?:TOUS|the))", "LE"),
    (rf"{after('TOUS year|TOUS years|TOUS month')}AU(?= {_CALENDAR})", "LE"),
    (r"(?:DANS |PENDANT )?LES (\d+) (first|last)(?= (?:work)?days)", r"in the \2 \1"),
]
_REPEATING: Patterns = [
    (rf"1 ({UNIT}|{DAY}(?: {PART})?|{PART}|weekend) SUR 2", r"every other \1"),
    (rf"1 ({UNIT}|{DAY}|weekend) SUR (\d\d?)", _every_so_many),
    (r"(\d) days ?(?:SUR|/) ?7", r"\1 days a week"),
    (rf"{_AMOUNT} SUR \d|(?:days?|weeks?|month|years?) PLUS 30|ALMOST TOUS|_/{UNIT}", "DOUBT"),
    (rf"TOUS (\d+) ({PART})s", r"every \1 days in the \2"),
    # Which days are "les jours d'école" is not known.
    (r"(?<=TOUS )days? DE(?= _)", if_line_has("remind me|forget", r"\g<0>", "DOUBT")),
    (rf"TOUS month DE ({MONTH})", r"every \1"),
    (r"(?<=times )LA(?= week| year)", "per"),
    (r"(?<=TOUS )(\d)/(\d)(?= [a-z])", r"\1 to \2"),
    (r"INWEEK", "on weekdays"),
    (rf"(?:TOUS|AUX) (\d+(?: {UNIT})?) (?:A|or)(?= {_AMOUNT})", r"every \1 to"),
    (rf"AUX(?= {_AMOUNT})", "every"),
    (rf"TOUS(?= ?!| (?:roughly )?(?:\d|{_OF_TIME}|_ {UNIT}))", "every"),
    (rf"(?<=every )({PART})s? and every(?= {PART})", r"\1 and"),
    (rf"PAR(?= {UNIT}\b)", "per"),
    (r"1 times(?= (?:per|every))", "once"),
    (rf"({UNIT}) EXACT", r"\1"),
    (r"(?:^|(?<=, ))ADJECTIVE (\w+)(?=$|,| (?:LE|at)\b)", r"\1"),
    # In "rapport mensuel" the word describes a noun, as that of "monthly report" does.
    (r"ADJECTIVE (\w+)", r"\1 _"),
    (r"(\d+ (?:days?|weeks?)) (?:OFF|SANS(?! _))", r"\1 off"),
    (r"(\d+ (?:days?|weeks?))(?: AVEC| DE _)?(?=,? (?:then |and )?\d+ \w+ off)", r"\1 on"),
    (r"(\d+) workdays(?=,? (?:then |and )?\d+ \w+ off)", r"\1 days on"),
]
_RANGE_START = (
    rf"(?:(?:{DAY} )?(?:the )?{_CALENDAR}[\d/.-]*(?: {MONTH})?|(?:\w+ of )?{MONTH}|{DAY}|tomorrow"
    r"|today)(?: \d{4})?"
)
_RANGE_END = rf"(?:{DAY}|{MONTH}|{_CALENDAR}|last|end|middle)"
_IN_A_LIST = f"(?:{after('only|except|and')}|(?<=, ))"
_BOUNDS: Patterns = [
    (rf"STARTING(?: DU| DE LA| DE| of)?(?= {_OF_TIME}| the| in)", "starting"),
    (rf"(?:DESLORS(?= (?:L[EA] )?{_OF_TIME})|DES(?= tomorrow| today| now| {DAY}\b))", "starting"),
    (rf"UNTIL(?: AU| A LA| A| EN)?(?= {_OF_TIME}| the| in| \d{{4}})", "until"),
    (rf"(?:DU|DE|of)(?= {_RANGE_START} AU? {_RANGE_END})", "from"),
    (rf"(?:DU|DE)(?= {_RANGE_START} until {_RANGE_END})", "from"),
    (rf"(?<![_§] )AU?(?= {_RANGE_END})", if_line_has("from", "to", "TO")),
    (
        rf"{_IN_A_LIST}from(?= {DAY} to {DAY}(?! \d)| {MONTH} to {MONTH})",
        "",
    ),
    (rf"HORS(?: DES| DU| DE)?(?= {_OF_TIME})", "except"),
    (rf"(?:(?<=\d )|{_AFTER_AN_NTH}|{_AFTER_A_DAY}|{_AFTER_A_MONTH})INCLUS", "inclusive"),
    (rf"(?:DANS|DICI)(?: roughly)?(?= {_AMOUNT})", "in"),
    (rf"(?:SOUS|DANS LES)(?= {_AMOUNT})", if_line_has(_REPEATS, "due within", "within")),
    (rf"(?:DICI|LATEST)(?: L[EA]| at)?(?= {_OF_TIME})", "by"),
    (r"LATEST", "at the latest"),
    (r"PENDANT(?= \d+ (?:hour|minute))", if_line_has(r"every \d* ?(?:hour|minute)s?", "for", "_")),
    (rf"DANS (?:\d+ (?:or|A) \d+|(?:UN )?_(?: DE)?) (?:{UNIT}|HEURES)", "DOUBT"),
    (rf"(?:PENDANT|POUR)(?= {_AMOUNT}| \d+ times| the next)", "for"),
    (rf"ILYA ({_AMOUNT})", r"\1 ago"),
    (rf"LASTDONE(?=:? (?:LE )?(?:{_OF_TIME}|\d))", "last done"),
    (rf"{after('day before|day after')}D[EU](?: LA)?(?= {_DATE})", "LE"),
    (r"(day before|day after) DE(?= every| [«\"“])", r"\1"),
    (r"EOD", if_line_has(rf"{_DATE}|{_REPEATS}", "eod", "today")),
]
_FEAST = f"(?:{'|'.join(sorted(FEASTS.values(), key=len, reverse=True))})"
_AFTER_A_LINK = f"(?:{_AFTER_A_BOUND}|{after('every|except|and|to')})"
_ARTICLES: Patterns = [
    (rf"(?:A LA|A|LE|LA) FEAST ({_FEAST})(?= every| of every)", r"on \1"),
    (
        rf"{_AFTER_A_LINK}(?:(?:A LA|A|L[EA]) )?FEAST ({_FEAST})",
        r"\1",
    ),
    (rf"(?:A LA|A|LE|(?<=year )LA|^LA) FEAST ({_FEAST})", r"on \1"),
    (rf"^FEAST ({_FEAST})(?! [_A-Z])", r"\1"),
    (rf"{_AFTER_A_PART}D[EU] (?:LA )?FEAST {_FEAST}", "DOUBT"),
    (rf"FEAST {_FEAST}", "_"),
    (rf"{_AFTER_A_BOUND}LE ({DAY}|{_FIGURES})", r"\1"),
    (rf"(?:{_AFTER_A_BOUND}|(?<=POUR ))L[EA]S?(?= {_DATE})", "the"),
    (rf"(?<=and )L[EA]S?(?= {_NTH}| \d\d? {MONTH}| last)", "the"),
    # "Le lundi" is every Monday, unless a date or a week goes with it.
    (rf"LE(?= {DAY} (?:{_CALENDAR}|the \d|of next|of this|next|in \d))", "on"),
    (rf"(?:(?<=next week )|(?<=this week ))LE(?= {DAY})", "on"),
    (rf"(?<!remind me )LE (?:{DAY}|weekend)(?= (?:D[EU]|DE LA|DES) [_\d])", "DOUBT"),
    (rf"LE ({DAY}|weekend)", r"on \1s"),
    (rf"LES?(?= (?:{DAY}s?|weekends?|workdays|weekdays|holidays?)\b| {_FIGURES})", "on"),
    (rf"L[EA]S?(?= \d\d? {MONTH}| {_NTH}(?! _)| (?:last|first) (?:{DAY}|{UNIT}|and))", "on the"),
    (rf"LES(?= \d\d?(?:(?:,| and| A) \d\d?)+ {MONTH})|(?<=^)LE(?= {_NTH})", "on the"),
    # A French day never describes the noun after it, as an English one may.
    (rf"(?:^|(?<=_ ))({DAY})(?= _| [A-Z]| {PART} _)", r"on \1"),
]
_AHEAD = rf"(?:{_AMOUNT},? (?:before|EARLY|and|\d)|the day before|ONTIME)"
_OTHER_CLAUSES: Patterns = [
    (r"WHENDONE|after FAIT", "after done"),
    (r"EST FAIT", "is done"),
    (r"QUAND(?=.* (?:is done|succeeds|fails))", "after"),
    (r"(?:only|^) ?ONREQUEST", "only when i need it"),
    (rf"({UNIT}),? PING", r"\1"),
    (
        rf"(?!{after('_|UN|LE|MON')})RAPPEL(?= {_AHEAD})|^RAPPEL(?= ?:)",
        "remind me",
    ),
    (rf"(?:^|{after('remind me|before and|before,')})ONTIME", "on time"),
    (rf"(?<=\d )({UNIT}) EARLY", r"\1 early"),
    (r"(?:(?<=, )|(?<=\d )|(?<=and ))(?:RELANCE|RAPPEL)(?= every (?:\d+ )?(?:min|hour))", "nag me"),
    # A verb has an object after it. In "penser à Mamie" the thinking is the to-do.
    (r"PENSER(?= A _ [_A-Z])", "don't forget"),
    (rf"{after('remind me|forget')}(?:DE|A|QUE)(?= _| J)", "to"),
    (r"QUE(?= _)", "that"),
]
_SMALL = r"(?:DE LA|D[EU]|DES|AUX|AU?|TO|EN|DANS|SUR|VERS|TOUS|PAR|DESLORS)"
_DOUBT_IN_A_REPEAT = if_line_has(f"{_REPEATS}|TOUS SEASON", "DOUBT", "_")
_LEFT_OVER: Patterns = [
    # Beside a day or a time, these change it in some way that was not understood.
    (
        rf"(?:{_AFTER_A_DAY}|{after('week|month|year|weekend')})(?:FOLLOWING|PREVIOUS|EVEN|ODD)",
        "DOUBT",
    ),
    (r"(?:(?<=:\d\d )|(?<=noon )|(?<=[ap]m ))(?:and )?(?:PLUS|MOINS|PREVIOUS)", "DOUBT"),
    (rf"(?:UNTIL|STARTING|HORS)(?: {_SMALL}| L[EA]S?| MON)*(?= _| SEASON)", _DOUBT_IN_A_REPEAT),
    (r"(?:EN|AU|CE|TOUS|LA|LE|PENDANT LES) SEASON", _DOUBT_IN_A_REPEAT),
    (rf"(?:{_AFTER_AN_NTH}|(?<=\d )|{_AFTER_A_MONTH})TO", "DOUBT"),
    (r"(?:POUR|PENDANT|DANS|SUR|PAR|SANS|AVEC)(?= on | in the)", "DOUBT"),
    MIDNIGHT_ENDS_ITS_DAY,
    # The rest tell the grammar when a day is a noun's own, as in "la réunion du lundi".
    (rf"{_SMALL}(?= {_OF_TIME}| in the| every)", "of"),
    (rf"POUR(?= {_OF_TIME}| the)", "for"),
    (rf"(?:L[EA]S?|UN|MON)(?= {_OF_TIME}| _)", "the"),
    (r"DE(?= _)", "to"),
    (r"(?:AVEC|CHEZ|SANS|POUR|AUX?|A|DANS|SUR)(?= _| the)", "with"),
]

PATTERNS = [
    *_NUMBERS,
    *_LENGTHS,
    *_TIMES,
    *_DATES,
    *_DAYS_OF_THE_MONTH,
    *_REPEATING,
    *_BOUNDS,
    *_ARTICLES,
    *_OTHER_CLAUSES,
    *_LEFT_OVER,
]
