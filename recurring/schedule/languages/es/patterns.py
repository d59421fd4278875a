"""The patterns that put Spanish, once it is glossed word for word, into English order."""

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
    if_line_has,
)
from recurring.schedule.languages.table import Replacement


def _ordinals(found: re.Match[str]) -> str:
    """Returns "1, 10 and 20" as dates of the month."""
    return "on the " + re.sub(r"(\d+)(?:NTH)?", r"\1th", found[1])


def _in_lower_case(wording: str) -> Replacement:
    """Returns a replacement for patterns whose groups are in capitals, but are English already."""
    return lambda found: found.expand(wording).lower()


def _if_it_repeats(found: re.Match[str]) -> str:
    """Doubts a word that may limit the repeat before it, as "si" and "durante" do."""
    return "DOUBT" if re.search(_REPEATS, found.string[: found.start()]) else found[0]


_DATE = r"(?:3[01]|[12]\d|0?[1-9])"
_DATES = rf"{_DATE}(?:(?:,| and) {_DATE})*"
_CLOCK = r"(?:[01]?\d|2[0-4])(?:[:.][0-5]\d)?"
_HALF = rf"(?: [ap]m| in the {PART})"
_ALONE = rf"(?![:.,/-]\d| ?(?:%|€|\$|[ap]m\b|H\b|{UNIT}\b|times\b))"
_KIND = rf"(?:{DAY}s?|(?:work|week)?days?|weekend|week)"
_PERIOD = r"(?:month|quarter|year)"
_MONTHLY = r"DE (?:EL |every )?months?"
_A_DAY = rf"(?:{DAY}|{MONTH}|today|tomorrow|tonight|day after|next|this|the|on|\d+th|\d+[-/]\d+)"
_AFTER_A_DAY = after("|".join([*DAYS, *MONTHS, "today|tomorrow|days|saturdays|sundays"]))
_SPANS = "morning afternoon night tonight day weekday workday weekend".split()
_AFTER_A_SPAN = after("|".join(f"{span}|{span}s" for span in _SPANS))
_AFTER_A_WEEK = after("week|weekend|last")
_LIMIT = "before|after|PARA|by|from|until|between"
_NAMED = "sunday|today|(?:day after )?tomorrow"
_GOES_ON = r"[\da-z]|A LA|A EL noon|POR LA|EN LA|DE|EL|LOS|AROUND|EARLY"
_REPEATS = rf"every|{DAY}s|weekdays|weekends|workdays|(?:times|once) a|of the month|{DAY} to {DAY}"

PATTERNS: list[tuple[str, Replacement]] = [
    # "La revista Hoy", "el tío Domingo" and "Sábado Gigante" are names, unless a time follows.
    (rf"(?<=_ )NAME {DAY}(?= _)|{after('_|A')}NAME (?:{_NAMED})(?![ ,:]+(?:{_GOES_ON}))", "DOUBT"),
    (r"NAME (\w+)", r"\1"),
    (rf"SHORT ({DAY})\.?,?(?= {_DATE}(?: DE |/\d| A LA))", r"EL \1"),
    (rf"SHORT {DAY}", "_ _"),
    # Short forms and numbers. "Mar" is the sea, unless other days or a figure are beside it.
    (rf"(?<=\d )(DE )?MAR(?![ ,]+(?:and )?{DAY})", r"\1march"),
    (
        rf"(?<!CON )(?:(?<=\. A )|(?<!A ))MAR(?=\.?,? ?(?:and |A |[-/])?{DAY}| \d)"
        rf"|{after('LOS|every|day,|day and')}MAR",
        "tuesday",
    ),
    (r"(?:LETTER|M|x)(?:(?:[,/-]| and)? ?\b(?:LETTER|M|x))+", "DOUBT"),
    (r"(\d+)\.?(?:NTH|°)", r"\1NTH"),
    (r"(\d+) ?([AP])\.? ?M\.?", _in_lower_case(r"\1 \2m")),
    (rf"({DAY}|{MONTH})\.(?=,| A | and | DE | \d)", r"\1"),
    (r"ALAS(?= \d)", "A LAS"),
    # In "retrasar la cena a las 22" the time is the new one.
    (r"(?<=_ )A LAS? \d\d?", if_line_has("^MOVE", r"DOUBT \g<0>", r"\g<0>")),
    ("MOVE", "_"),
    (r"(?<=EN )[23] ?D", "DOUBT"),
    (rf"{after('EN|every')}(\d+) ?D", r"\1 days"),
    (r"(?<=EN )(\d+) ?H ?([0-5]\d)(?: ?minutes)?", r"\1 hours \2 minutes"),
    (r"(?<=EN )(\d+)['’]", r"\1 minutes"),
    (r"(\d+)H(\d\d)", r"\1:\2"),
    (r"(?<=LAS )([01]?\d|2[0-3])(?:['’]|,(?=[3-5])|(?=\d\d(?! _)))([0-5]\d)", r"\1:\2"),
    (rf"{DAY}(?:-{DAY}){{2,}}", lambda found: found[0].replace("-", ", ")),
    (rf"(\d+)(H|minutes|weeks?|[ap]m|{MONTH})", r"\1 \2"),
    (rf"(\d\d?)/({MONTH})(?:/(?=\d{{4}})(\d+))?", lambda it: " ".join(filter(None, it.groups()))),
    (r"C/ ?(\d+|day|week|month)", r"every \1"),
    (r"(?:UN )?CUARTO DE hour", "15 minutes"),
    (r"HALF hour", "30 minutes"),
    (r"HALF year", "6 months"),
    (r"(?:UN |1 )?year and HALF", "18 months"),
    (r"(?:UN |1 )?hour and HALF", "90 minutes"),
    (r"(?:UN |1 )?hour and CUARTO", "75 minutes"),
    (r"(\d+) hours and HALF", r"\1.5 hours"),
    (rf"UN(?= {UNIT}| VEZ| DE {MONTH})|{after('LA|EL|day')}UN(?! _)", "1"),
    (r"1 VEZ", "once"),
    (r"once in total", "1 times in total"),
    (r"every OTRO", "every other"),
    (r"every SOME (\d+)", r"roughly every \1"),
    (rf"SOME (\d+ {UNIT})", r"\1"),
    # "Mañana" is the morning only after an article, after a day, or beside another part of the day.
    (rf"{after('LA|THIS|every')}tomorrow|tomorrow(?=(?:,| and) (?:afternoon|night))", "morning"),
    (rf"{after('|'.join(DAYS))}(\d\d?)(?= DE LA {PART})", r"A LAS \1"),
    (rf"{_AFTER_A_DAY}(?:DE tomorrow|EARLY(?! (?:POR|EN|A) LA))", "in the morning"),
    (rf"(?<!\d )(?<!DE )(?:POR |EN )?LA ({PART}) DE (EL {DAY}|today)", r"\2 in the \1"),
    (rf"(?:EARLY )?(?:POR|EN|A|x) LA ({PART})(?: EARLY)?(?! DE _)", r"in the \1"),
    (rf"(?:{_AFTER_A_DAY}DE|(?<=\d )DE LA) ({PART})", r"in the \1"),
    (rf"(?:POR|EN|A) LAS ({PART})s", if_line_has(r"every|LOS|DE \w+ A", r"\1s", r"every \1")),
    (rf"(?<=and )every ({PART})", if_line_has(f"every {PART} and", r"\1", r"\g<0>")),
    (r"THIS night", "tonight"),
    (rf"THIS ({PART})", r"this \1"),
    # Times. A fraction of an hour may come before "de la tarde" or after it.
    (rf"(\d\d?) 0 (\d)(?={_HALF}| DE LA {PART})", r"\1:0\2"),
    (r"(?<!LA )(?<!LAS )(?<![:.])(\d\d?) SHARP", r"\1 o'clock"),
    (rf"(LAS? {_CLOCK}|\d\d?:\d\d) (?:hours|H|SHARP)", r"\1"),
    (r"(\d\d?)\.([0-5]\d) H", r"\1:\2"),
    (r"(?<=\d and )(1[3-9]|2[0-3]) (?:H|hours)", r"\1:00"),
    (r"(?:A )?(?:UN |EL )?CUARTO PARA LAS? (\d\d?)", r"A LAS \1 MENOS 15"),
    (r"(?:A LAS |A )?(5|10|15|20|25)(?: minutes)? PARA LAS? (\d\d?)", r"A LAS \2 MENOS \1"),
    (rf"(\d\d?)({_HALF}) (and HALF|and CUARTO|MENOS CUARTO)", r"\1 \3\2"),
    (rf"{after('tomorrow|today')}(\d\d?) and HALF(?! DE)|(?<=day )(\d\d?) and HALF", r"\1\2:30"),
    (r"((?<=LAS )\d\d?|\d\d?(?! and \w+ (?:_|DE _))) and HALF", r"\1:30"),
    (r"((?<=LAS )\d\d?|\d\d?(?! and \w+ (?:_|DE _))) and CUARTO", r"\1:15"),
    (r"MENOS CUARTO", "MENOS 15"),
    (
        rf"(LAS? \d\d?) (?:and |CON )?([0-5][05]|5|[0-5]?\d(?= minutes))(?: minutes)?"
        rf"(?![:.]\d| {UNIT}| times| _|NTH)",
        lambda found: f"{found[1]}:{found[2]:0>2}",
    ),
    (r"(?:A |AROUND )?LAS? (\d\d?) MENOS (\d\d?)(?: minutes)?", r"at \2 minutes to \1"),
    (rf"(?<=\d )DE LA ({PART})", r"in the \1"),
    (r"(12(?::\d\d)?) (?:in the morning|DE EL day)", r"\1 pm"),
    (r"12 in the night", if_line_has("every days?", "12 am", r"\g<0>")),
    (rf"({_CLOCK}) DE (?:EL )?noon", r"\1 pm"),
    (rf"({_CLOCK}) (?:DE|EN|POR) LA MADRUGADA", r"\1 am"),
    (rf"every MADRUGADA A LAS? ({_CLOCK})", r"every day at \1 am"),
    (r"(?:A|AROUND) (?:EL |LA )?(noon|midnight)", r"at \1"),
    (rf"between (LAS? {_CLOCK}{_HALF}?) and(?= LAS? {_CLOCK}(?! _))", r"DE \1 A"),
    (
        rf"(?:DE|from) (?:LAS? )?({_CLOCK}{_HALF}?)(?: H)? A (?:LAS? )?({_CLOCK})(?: H| hours)?"
        rf"(?![:.]\d| DE (?:{MONTH}|every|_)| _| {UNIT}| times)",
        r"from \1 to \2",
    ),
    (r"from ([7-9]|[12]\d) to ([7-9]|[12]\d)(?![:.]\d| [ap]m| in)", r"from \1:00 to \2:00"),
    (r"(?<=to )(?<!minutes to )(12(?::\d\d)?) in the night", r"\1 am"),
    (rf"(?<=to )(?<!minutes to )({_CLOCK}) in the (?:afternoon|night)", r"\1 pm"),
    (rf"{_AFTER_A_DAY}AROUND ({_CLOCK}){_ALONE}(?! _| DE)", r"at \1"),
    (rf"(?:(?:A|AROUND) LAS?|AROUND(?= {_CLOCK}(?:{_HALF}| H))) ({_CLOCK})", r"at \1"),
    (rf"from LAS? (\d\d?){_ALONE}(?! until| in the)", r"from \1:00"),
    (rf"(?<!\d )until LAS (\d\d?){_ALONE}", r"until \1:00"),
    (rf"STARTING DE LAS? ({_CLOCK})", if_line_has(_REPEATS, r"starting at \1", r"at \1")),
    (rf"(before|after|PARA|by)(?: DE)? LAS? (\d\d?){_ALONE}(?! _)", r"\1 \2:00"),
    (rf"({_LIMIT})(?: DE)?(?: LA| EL)? (noon|midnight)", r"\1 \2"),
    (rf"({_LIMIT}|and|,)(?: DE)? LAS? ({_CLOCK})", r"\1 \2"),
    (rf"DE LAS? (\d\d?:\d\d|\d\d?{_HALF})", r"of \1"),
    (rf"LAS? (\d\d?:\d\d|\d\d?{_HALF})", r"at \1"),
    (r"(?<=hour )SHARP", "on the hour"),
    (rf"(?:{_AFTER_A_DAY}|{_AFTER_A_SPAN}|(?<=/\d )|(?<=/\d\d ))([7-9]|1\d|2[0-3]) H", r"\1:00"),
    (rf"{_AFTER_A_DAY}(?:A \d\d?(?! [_A-Z\w])|(?:[7-9]|1\d|2[0-3]) hours)", "DOUBT"),
    (rf"at (?:[7-9]|1[01])(?::\d\d)? and at {_CLOCK} in the (?:afternoon|night)", "DOUBT"),
    (r"(?<=_ )(?:[7-9]|1\d|2[0-3]) H", "DOUBT"),
    (r"H", "hours"),
    (r"at (\d\d?)(?= _| pay| pills| dinner| PLACE| FINISH| DO\b)", r"at \1:00"),
    (r"EN (?:EL|LOS) minutes? (\d\d?)(?= DE every hour|$|,| [a-z])", r"at :\1"),
    (r"hour DE(?= §)", ","),
    # Days that alternate, cycles and numbered weeks.
    (
        rf"(?:1 |UN )?({UNIT}|{DAY}|weekend|night) SI,? (?:and )?"
        r"(?:EL |LA )?(?:OTRO|UN|(?:1 |UN )?\1) NO",
        r"every other \1",
    ),
    (rf"(?:EN |LOS |LAS |UN |1 )?({DAY}|day|week|month|weekend)s? ALTERNATE", r"every other \1"),
    (rf"(\d+(?: {UNIT})?) (?:SI|RUNNING),? (?:and )?(\d+(?: {UNIT})?) NO", r"\1 on \2 off"),
    (r"(?:EN |DE |every )?(?:LAS )?weeks? (EVEN|ODD)", _in_lower_case(r"in \1 weeks")),
    (r"(?:EN |every )?(?:LOS )?days (EVEN|ODD)", _in_lower_case(r"on \1 days")),
    (r"(?:EN |DE )?LAS? (weeks? \d+)", r"in \1"),
    (r"(?<=_ )week \d\d?(?![\d:])", "DOUBT"),
    # Moves for holidays.
    (r"OR (?:EL )?(?:workday PREVIOUS|PREVIOUS workday)", "or the previous workday"),
    (r"OR (?:EL )?(?:workday NEXT|NEXT workday)", "or the next workday"),
    (r"1 day (?:LATER|after) (?:after (?:DE )?|IF )(?:UN )?holidays", "1 day later after holidays"),
    (r"IF(?= holidays| weekend)", "if it is"),
    (r"(?<=holidays )OR(?= weekend)|(?<=weekend )OR(?= holidays)", "or"),
    # This one, the next and the last.
    (
        rf"(?:DURING |POR |EN )?L[OA]S (?:NEXT (\d+)|(\d+) NEXT) ({DAY}|day|week|month|{PART})s?",
        r"for the next \1\2 \3s",
    ),
    (rf"EL NEXT(?= (?:day )?{_DATE})", "EL"),
    (rf"(?:EL|LA) ({_KIND}) NEXT (?:A|DE)", r"the \1 after"),
    # "El próximo viernes" is this week's to some people, and next week's to others.
    (rf"({_KIND}|{_PERIOD}) (?:COMING|NEXT)", r"NEXT \1"),
    (rf"(?:EL )?NEXT ({DAY})(?=,? \d\d?{_ALONE})", r"EL \1"),
    (rf"(?:EL )?NEXT ({DAY}|weekend)", r"on this or next \1"),
    (rf"(?:EL |LA |THIS )?NEXT ({_KIND}|{_PERIOD})", r"next \1"),
    (rf"(?:EL )?THIS ({DAY}|weekend|week|{_PERIOD}|\d+(?= DE {MONTH}))", r"this \1"),
    (rf"({DAY}|days) DE (next|this) week", r"\1 \2 week"),
    (rf"EL (?:PAST ({DAY})|({DAY})(?: DE LA week)? PAST)", r"last \1\2"),
    (rf"(?:DE )?(today|tomorrow|EL {DAY}) EN 8(?! \w*s)", r"1 week from \1"),
    # Counted days, as in "el último viernes". "El cuarto" alone is a room.
    (rf"CUARTO(?= LAST| {_KIND}(?: DE| and|,| every)|(?:,| and) (?:EL )?(?:LAST|\dNTH))", "4NTH"),
    (r"(?:EN )?LOS (?:1NTH (\d+)|(\d+) 1NTH) (days|workdays)", r"in the first \1\2 \3"),
    (r"(?:EN )?LOS (?:LAST (\d+)|(\d+) LAST) (days|workdays)", r"in the last \1\2 \3"),
    (r"A 1NTH(?= DE)", "A START"),
    (r"(?:LOS days )?(\d+)NTH A (\d+)NTH(?= and EL)", r"on the \1th to \2th day"),
    (
        rf"(\d+)NTH(?=(?:(?:,| and| A) (?:EL )?(?:\d+NTH|LAST|\d+))*(?: LAST)? "
        rf"(?:{_KIND}|{_MONTHLY}|DE {MONTH}))",
        r"\1th",
    ),
    (rf"LAST(?= {_KIND}| {_MONTHLY}|(?:,| and) EL)", "last"),
    (r"(?:EN )?(?:EL|LA|LOS) (\d+th|last)", r"on the \1"),
    (r"OR on the last", "or the last"),
    # Dates. A figure that may count the word after it is none.
    (rf"(?<=PLACE ){_DATE} DE {MONTH}", "DOUBT"),
    (rf"EL ({_DATE}) DE EL (1[0-2]|0?[1-9])(?!/)", r"on \1.\2."),
    (rf"EL ({_DATE})-(1[0-2]|0?[1-9])(?!-| DE)", r"on \1/\2"),
    (r"EL (?![1-3]/[2-4] _)(\d\d?/\d\d?(?:/\d+)?|\d+[-.]\d\d?[-.]\d+)", r"on \1"),
    (rf"({_DATE}|\d+th) DE ({MONTH})", r"\1 \2"),
    (rf"({MONTH}(?: \d\d?)?) DE (?:EL )?(\d{{4}})", r"\1 \2"),
    (rf"(?<=_ )LOS ({_DATE}) and (?:LOS )?({_DATE})$", "DOUBT"),
    (rf"(?:LOS|every) (?:days? )?({_DATES}){_ALONE}(?= {_MONTHLY})", _ordinals),
    (
        rf"(?:LOS days|every(?: days?)?) ({_DATES}){_ALONE}"
        r"(?=$|,| (?:at|§|from|until|STARTING|except|MENOS|OR EL|in the))",
        lambda found: f"{_ordinals(found)} of every month",
    ),
    (rf"(?:EL(?: day)?|LOS days) ({_DATES}){_ALONE}(?! _| QUE)", _ordinals),
    (rf"(?:^EL |EL (?=day))(?:day )?({_DATE}){_ALONE}", _ordinals),
    (rf"(?<![-/.:])(?<!at )(?<!A )(?:day )?({_DATES})(?= DE every month)", _ordinals),
    (
        rf"(?:EL )?({DAY})\.?,? (?:on the )?({_DATE})(?:th)?{_ALONE}"
        rf"(?=$|,| at| in the| {MONTH}| DE)",
        r"on \1 the \2th",
    ),
    # "El lunes y el jueves" are two single days, where "los" would repeat.
    (
        rf"(?:EL {DAY}|on the \d+th)(?:(?:,| and) (?:EL |on the )?(?:{DAY}|\d+th))+",
        if_line_has(f"every|until|between|except|{_MONTHLY}", r"\g<0>", "DOUBT"),
    ),
    (rf"(?:EL (?:day )?|EN )({DAY}|{MONTH}(?= \d\d?\b))", r"on \1"),
    (rf"(?:^|(?<=_ ))((?!sunday){DAY})(?= _)", r"on \1"),
    (r"EL weekend", "on the weekend"),
    (rf"LOS (?:days )?({DAY}|weekend|weekday|workday)s?", r"on \1s"),
    (rf"every days? ({DAY}s?)", r"every \1"),
    (r"every 15 days", if_line_has(rf"^(?!.*(?:only|except)).*{DAY}s?", "every 2 weeks", r"\g<0>")),
    (rf"every (\d+) ({DAY})", r"every \1 \2s"),
    (r"(?:EN|LOS|EN LOS) (holidays|workdays|weekdays|weekends)", r"on \1"),
    (r"(?<!DE )(?<!A )(?:EL|EN) FEAST", "on"),
    (rf"{after('every|until|from|except|before DE|after DE|before DE EL')}FEAST (\w+)", r"\1"),
    (rf"FEAST (?:\d+ )?[a-z']+(?: (?:eve|day|year's \w+|{DAY}))?", "_ _"),
    # The starts, middles and ends of months.
    (r"A (?:EL )?END DE (?:EL )?day(?! DE)", "by end of day"),
    (rf"A (?:EL )?END DE (?:EL |on )?(?=this {DAY}|{DAY}|today|tomorrow)(\w+)", r"by \1"),
    (rf"(?<=_ )DE (?:END|START|MIDDLE) DE {_PERIOD}", "_ _"),
    (rf"every END DE ({_PERIOD})", r"every \1 end"),
    (r"every (START|MIDDLE) DE month", _in_lower_case(r"at the \1 of every month")),
    (
        rf"(?:A )?(?:EL )?(END|START|MIDDLE) DE (?:EL )?(every|next|this|{_PERIOD}|{MONTH})",
        _in_lower_case(r"at the \1 of \2"),
    ),
    (rf"DE (every (?:week|{_PERIOD}))s?", r"of \1"),
    (r"until(?= on the \w+(?: \w+)? of every)", "by"),
    (r"of every month (or the last day)", r"\1 of every month"),
    (rf"(?:(?<=th )|(?<=day )|{_AFTER_A_DAY}|{_AFTER_A_WEEK})DE (?:EL )?({_PERIOD})", r"of the \1"),
    (r"(?<=workday )DE LA week", "of the week"),
    # Ranges.
    (rf"(?:DE|from) ({DAY}|{MONTH}) (?:A|until) ({DAY}|{MONTH})", r"from \1 to \2"),
    (rf"({DAY}|{MONTH}) A ({DAY}|{MONTH})", r"\1 to \2"),
    (rf"(?:DE|from) on the (\d+th) A on the (\d+th) ({MONTH})", r"from \1 \3 to \2 \3"),
    (
        rf"(?:DE|from) on ((?:the \d+th|{DAY}|[\d/-]+)(?: the \d+th)?"
        rf"(?: {MONTH})?(?: \d{{4}})?) A on",
        r"from \1 to",
    ),
    (r"(?<=\dth )A (?:on the )?(\d+)(?:th)?", r"to \1th"),
    (rf"(\d+|{UNIT}) A (\d+)(?= {UNIT}| times|,| and| at|$)", r"\1 to \2"),
    (rf"(\d+) OR (\d+)(?= {UNIT}| times)", r"\1 or \2"),
    (
        rf"{MONTH}(?:(?:,| and| to) (?:EN |DE |from )?{MONTH})+",
        lambda found: re.sub("EN |DE |from ", "", found[0]),
    ),
    (rf"(?:(?<=days )|{after('|'.join(DAYS))})DE(?= {MONTH})", "in"),
    (rf"(only|except) from (?={MONTH} to)(\w+)", r"\1 in \2"),
    (rf"(only|except) from ({DAY})", r"\1 \2"),
    # How often. An adjective, as in "informe mensual", is a schedule only if it stands apart.
    (r"(once|times|days|\dx) (?:A LA |A EL |POR |x |EN |ADJ )?(day|week|month|year)", r"\1 a \2"),
    (r"A EL day", if_line_has(r"\d+", "a day", "_ _")),
    (r"(?:^|(?<=, )|(?<=\())ADJ ((?:\d )?\w+)(?! [_A-Z])", r"every \1"),
    (rf"{after('EL|UN|_ DE')}ADJ day", "_ _"),
    (r"(?:(?<=EL _ )|(?<=LA _ ))ADJ (?:\d )?\w+(?! on the \d+th(?:$| at)|$)", "_ _"),
    (r"ADJ (?:\d )?\w+", if_line_has(_REPEATS, "_ _", "DOUBT")),
    (r"(?<=s )RUNNING", "straight"),
    # After it is done, or after something else. The verb may come before the name.
    (r"(?:after|from) (?:DE )?(?:DONE|LASTTIME|FINISH(?=$|,| at))", "after done"),
    (rf"A L[OA]S (\d+ {UNIT}) DE (?:DONE|LASTTIME)", r"\1 after done"),
    (rf"({UNIT}) (?:after DE|from) (?:EL|LA) LAST _", r"\1 after done"),
    (r"(?:DONE )?LASTTIME:?", "last done"),
    (rf"AGO (\d+ {UNIT})", r"\1 ago"),
    (r"(?:(?<=(fails) .§)|(?<=(succeeds) .§)).", r"\g<0> \1\2"),
    (r"(?:when|after DE QUE) (?:is done|fails|succeeds)(?= .§)", "after"),
    (r"after DE (?:QUE|(?:FINISH|DO)(?= .§))|after DE(?= .§)", "after"),
    (r"(\w+), PING", r"\1"),
    # Starts, ends, offsets and exceptions.
    (rf"EN (\d+ {UNIT}) STARTING DE (?:now|today)", r"in \1"),
    (rf"STARTING(?: DE| from| EN)?(?= {_A_DAY}| now| at| \d+ {MONTH})", "starting"),
    (rf"(before|after) DE(?= {_A_DAY}| every| at the| \d+ {MONTH}| christmas| easter)", r"\1"),
    (rf"(?:EL|LA) (day|workday|week|{PART}) (?:PREVIOUS(?: A)?|before)", r"the \1 before"),
    (rf"(?:EL|LA) (day|workday|week|{DAY}) after", r"the \1 after"),
    (rf"EN(?= [\d.]+ {UNIT}| {MONTH})|DURING(?= {MONTH})", "in"),
    (rf"(?:EN|DURING) EL month DE(?= {MONTH})", "in"),
    (rf"(?:POR|DURING)(?= \d+ (?:{UNIT}|{PART}s))", "for"),
    (rf"MENOS(?= on| in| from| {DAY}| holidays| {MONTH}| today| tomorrow| weekend)", "except"),
    (rf"(?:SIN|(?<=, )NO|and NO)(?= on| {DAY}| holidays| weekends)", "except"),
    (r"BUT only", "only"),
    (rf"PARA(?= {_A_DAY}| \d\d?:| at the)", if_line_has(r"^PARA|FINISH|remind me", "by", "for")),
    # Domingo, Julio and Abril are people too.
    (r"(?:A|CON|DE) sunday(?! to)|(?:A|CON) (?:july|april)|for (?:sunday|july|april)", "_ _"),
    (
        rf"(?:(?<=\d )|(?<=[ap]m )|(?<=noon )|(?<=night )|(?<=morning ))DE ({_A_DAY})",
        if_line_has(r"at \w+|[ap]m", r"\1", r"of \1"),
    ),
    (rf"DE(?= {_A_DAY}| LA {PART})", "of"),
    (
        rf"{after('of|from|until|between|before|after|by|for|and|to|except|starting')}"
        r"(?:on|at(?= the)) (\w+)",
        r"\1",
    ),
    (rf"(?<!every )(?<!the )at (the end of (?:next |this )?(?:{_PERIOD}|{MONTH}))", r"\1"),
    (rf"(?<!counting )from(?= the \d+\w\w {MONTH}(?:$|,| at| for))", "since or from"),
    (r"1th(?= workday)", "first"),
    # Reminders.
    (r"(?:CON )?(?:UN )?REMIND(?= (?:CON )?(?:\d+|the) \w+ (?:before|early))", "remind me"),
    (r"^REMIND(?= QUE| on| at| every| in| tomorrow|:)", "remind me"),
    (r"QUE", if_line_has("remind me", "that", "QUE")),
    (r"CON (\d+ \w+ early)", r"\1"),
    (r"A LA hour(?! DE)", "on time"),
    # These limit a schedule or cut it short, in words that nothing above has read.
    (r"(?:EN|DURING|THIS|every|until|except|MENOS|before DE|after DE) (?:EL |LAS? )?TERM", "DOUBT"),
    (r"ALMOST every|every days? DE _|\d+ (?:DE \d+ )?FIGURE|FIGURE \d+(?:th)?", "DOUBT"),
    (rf"(?<=_ )\d\d? \d\d?(?= in the {PART})|LAS? \d\d? \d\d?{_HALF}", "DOUBT"),
    (r"starting now", if_line_has(_REPEATS, r"\g<0>", "DOUBT")),
    (rf"(?:PAST|MENOS) (?:LAS?|at) \d+|LAS \d\d?$|A LAS$|day {_DATE}$|from QUE", "DOUBT"),
    (rf"OR(?= {_A_DAY}| at| every| PAST)|OTRO (?:{DAY}|week)|{DAY}s? NO$", "DOUBT"),
    (rf"at {_CLOCK} OR {_CLOCK}(?! _)|EN \d+ ?M", "DOUBT"),
    # In "decir que mañana no voy" and "mirar si abren los sábados", the day is the clause's.
    (rf"{after('_ QUE|SI|SI _')}(?:on )?(?:{DAY}s?|today|tomorrow)", "DOUBT"),
    (rf"{UNIT} and (?:HALF|CUARTO)|and of LA {PART}|(?:LA|DE|THIS) MADRUGADA", "DOUBT"),
    (rf"months (?:EVEN|ODD)|{MONTH} of next year", "DOUBT"),
    (r"and holidays", if_line_has("except|if", r"\g<0>", "DOUBT")),
    (r"(?:DURING|SI|IF|MENOS|BUT|only|when)(?! (?:LA )?dinner| \.?§| [a-z])", _if_it_repeats),
    MIDNIGHT_ENDS_ITS_DAY,
    # The rest is the title's. After one of these words, no noun is being counted or described.
    (r"\d+NTH", "_"),
    (r"on the (?:\d+th|last) (?:day(?= DE (?:_|TERM))|week(?! of| in| every))", "_ _"),
    (rf"next (?:week|month)(?= on {DAY}s| every {DAY})", "_ _"),
    (
        r"(?:A|EN|EL|LAS?|LOS|AROUND|NEXT|THIS|DE)"
        rf"(?= (?:at \d|on |tomorrow|today|next|in \d|the end|every {UNIT}|\d+ {MONTH}"
        rf"|\w*{PART} and \w*{PART}))",
        "DOUBT",
    ),
    (r"A|EN|CON|POR|PARA|EL|LA|LOS|LAS|UN|QUE", "via"),
]
