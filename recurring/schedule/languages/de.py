"""German, as it is written in Germany, Austria and Switzerland.

Most small words are of time only beside one that is. They are given in capitals, and a pattern
turns them into English where their neighbours allow it.
"""

# ruff: noqa: E501

from recurring.schedule.languages.shared import (
    DAY,
    DAYS,
    MONTH,
    MONTHS,
    PART,
    UNIT,
    if_line_has,
    paired,
)
from recurring.schedule.languages.table import Replacement, Table


def _declined(stems: str) -> str:
    """Returns adjectives with each of their endings."""
    return "|".join(f"{stem}e{end}" for stem in stems.split("|") for end in ("", *"mnrs"))


_DAYS = paired("montag dienstag mittwoch donnerstag freitag samstag sonntag", DAYS)
_DAYS |= {"sonnabend": "saturday"}
_MONTHS = "januar|jänner februar|feber märz april mai juni juli august september oktober november"
_PARTS = paired("vormittag nachmittag abend nacht", PART[3:-1].split("|"))
_PARTS |= {"morgen": "morning", "früh": "morning", "mittag": "noon"}
_ONES = "ein zwei drei vier fünf sechs sieben acht neun".split()
_TEENS = "zehn elf zwölf dreizehn vierzehn fünfzehn sechzehn siebzehn achtzehn neunzehn".split()
_NUMBERS = [*_ONES, *_TEENS]
for _ten in "zwanzig dreißig vierzig fünfzig sechzig siebzig achtzig neunzig".split():
    _NUMBERS += [_ten, *(f"{one}und{_ten}" for one in _ONES)]
_NTHS = [f"{name}{'t' if n < 20 else 'st'}" for n, name in enumerate(_NUMBERS[:31], 1)]
_NTHS[:8] = "erst zweit dritt viert fünft sechst siebt|siebent acht".split()
# Each of these can follow a number, as in "zweiwöchentlich" and "14-tägig".
_OFTEN = {"minütlich": "minute", "stündlich": "hour", "täglich|tägig|tägl|tgl": "day"}
_OFTEN |= {"wöchentlich|wöchig|wöchentl|wtl": "week", "monatlich|monatl|mtl": "month"}
_OFTEN |= {"jährlich|jährl|alljährlich": "year"}

_WORDS = {
    # Days, months and numbers. A short name is one only where a pattern says so.
    **_DAYS,
    **{f"{name}s|{name}en": f"{day}s" for name, day in _DAYS.items()},
    **{f"{a}{b}": f"{day} {part}" for a, day in _DAYS.items() for b, part in _PARTS.items()},
    **{f"{a}{b}s": f"{day}s {part}" for a, day in _DAYS.items() for b, part in _PARTS.items()},
    **paired("mo di mi do fr sa so", (f"KURZ{day}" for day in DAYS)),
    **paired(f"{_MONTHS} dezember", MONTHS),
    **paired("jan feb|febr mär|mrz apr", (f"KURZ{month}" for month in MONTHS[:4])),
    **paired("jun jul aug sep|sept okt nov dez", (f"KURZ{month}" for month in MONTHS[5:])),
    **{name: str(n) for n, name in enumerate(_NUMBERS, 1)},
    **{f"{name}mal": f"{n} MAL" for n, name in enumerate(_NUMBERS[:20], 1)},
    **{_declined(name): f"{n}." for n, name in enumerate(_NTHS, 1)},
    "ein|eine|einen|einem|einer|eines|ne": "EIN",
    "eins": "1",
    "zwo": "2",
    "null": "0",
    _declined("letzt"): "LETZT",
    _declined("vorletzt"): "2. LETZT",
    "mal|x": "MAL",
    **{_declined(f"{name}letzt"): f"{n}. LETZT" for n, name in enumerate(_NTHS[1:5], 2)},
    # Units, and how often. With an ending, "wöchentliche" describes the title's noun.
    "minute": "minute",
    "minuten|min": "minutes",
    "sekunde|sekunden|sek": "seconds",
    "stunde": "hour",
    "stunden|std": "hours",
    "h": "H",
    "tag|tages": "day",
    "woche": "week",
    "tage|tagen|kalendertage|kalendertagen": "days",
    "wochen": "weeks",
    "nächte": "nights",
    "monat|monats|monates": "month",
    "monate|monaten": "months",
    "quartal|quartals": "quarter",
    "vierteljahr|quartale": "quarter",
    "jahr|jahres": "year",
    "jahre|jahren": "years",
    "arbeitstag|werktag|bankarbeitstag|geschäftstag": "workday",
    "wochentag": "weekday",
    "arbeitstage|arbeitstagen|werktage|werktagen|bankarbeitstage|bankarbeitstagen": "workdays",
    "wochentags|wochentagen|unter der woche|unter woche": "weekdays",
    "wochentage": "weekdays",
    "arbeitstäglich|arbeitstags": "every workday",
    "wochenende": "weekend",
    "wochenenden|wochenends": "weekends",
    "halbjahr": "6 months",
    "feiertag": "holiday",
    "feiertage|feiertagen|feiertags": "holidays",
    "kw": "KW",
    "kalenderwoche|kalenderwochen": "KW",
    "gesetzlichen|gesetzliche": "public",
    _declined("gerad"): "GERADEeven",
    _declined("ungerad"): "GERADEodd",
    "viertelstunde|viertel stunde|einer viertelstunde|eine viertelstunde": "15 minutes",
    "halbe stunde|eine halbe stunde|einer halben stunde": "30 minutes",
    "dreiviertelstunde|einer dreiviertelstunde|eine dreiviertelstunde": "45 minutes",
    "anderthalb stunden|eineinhalb stunden": "90 minutes",
    "anderthalb jahre|anderthalb jahren|eineinhalb jahre|eineinhalb jahren": "18 months",
    "halbe jahr|halbes jahr|ein halbes jahr|einem halben jahr": "6 months",
    **{words: f"OFT {unit}" for words, unit in _OFTEN.items()},
    **{
        "|".join(name + word for word in words.split("|")): f"{n}-OFT {unit}"
        for words, unit in _OFTEN.items()
        for n, name in enumerate(_NUMBERS[:14], 1)
    },
    "viertelstündlich": "15-OFT minute",
    "halbstündlich": "30-OFT minute",
    "vierteljährlich|quartalsweise|quartalsmäßig": "OFT quarter",
    "halbjährlich": "6-OFT month",
    _declined("täglich"): "_ daily",
    _declined("wöchentlich|vierzehntägig"): "_ weekly",
    _declined("monatlich"): "_ monthly",
    _declined("jährlich|halbjährlich"): "_ yearly",
    "jede volle stunde|zur vollen stunde|zu jeder vollen stunde": "every hour on the hour",
    "jeden|jede|jedes|jedem|jeder|immer jeden": "every",
    "alle|aller|allen": "ALLE",
    "immer|jeweils|stets|regelmäßig": "IMMER",
    "pro|je": "PRO",
    "rhythmus|takt|turnus": "RHYTHMUS",
    "mindestens|mind": "at least",
    "etwa|ungefähr|ca|circa|zirka|rund|in etwa": "ETWA",
    "höchstens|maximal": "at most",
    # Near days, and the edges of periods.
    "heute|heut|heute noch|noch heute": "today",
    "morgen": "MORGEN",
    "gestern": "yesterday",
    "übermorgen": "day after tomorrow",
    _declined("nächst"): "next",
    "jetzt": "JETZT",
    _declined("übernächst"): "UEBER",
    _declined("kommend"): "KOMMEND",
    _declined("dies"): "DIES",
    "ende": "ENDEend",
    "anfang|beginn": "ENDEstart",
    "mitte": "ENDEmiddle",
    "monatsende|monatsletzten|monatsletzter|ultimo": "month end",
    "jahresende": "year end",
    "quartalsende": "quarter end",
    "monatsmitte": "ENDEmiddle DER month",
    "monatsanfang|monatsbeginn|monatsersten|monatserster": "1. DER month",
    "quartalsanfang|quartalsbeginn": "1. DER quarter",
    "jahresanfang|jahresbeginn": "1. january",
    # Feasts. Those that the grammar has no name for are counted from one that it has.
    "neujahr": "FESTnew year's day",
    "silvester": "FESTnew year's eve",
    "heiligabend|heiligen abend|heilig abend": "FESTchristmas eve",
    "halloween": "FESThalloween",
    "weihnachten": "FESTchristmas",
    "stephanstag|stefanitag": "FESTboxing day",
    "valentinstag": "FESTvalentine's day",
    "nikolaus|nikolaustag": "FEST6th december",
    "faschingsdienstag": "FESTshrove tuesday",
    "aschermittwoch": "FESTash wednesday",
    "palmsonntag": "FESTpalm sunday",
    "karfreitag": "FESTgood friday",
    "ostern|ostersonntag": "FESTeaster",
    "ostermontag": "FESTeaster monday",
    "christi himmelfahrt|himmelfahrt": "FESTascension day",
    "pfingsten|pfingstsonntag": "FESTpentecost",
    "allerheiligen": "FEST1th november",
    "muttertag": "FESTmother's day",
    "vatertag": "FESTfather's day",
    # Times of day. With an s, a part of the day may be a habit.
    "uhr": "UHR",
    "halb": "HALB",
    "viertel": "VIERTEL",
    "dreiviertel|drei viertel": "DREIV",
    **{name: f"TEIL{part}" for name, part in _PARTS.items() if name != "morgen"},
    **{f"{name}s": f"TEILS{part}" for name, part in _PARTS.items() if name != "früh"},
    "in der früh|in der frühe|frühmorgens": "TEILSmorning",
    "spätabends": "TEILSevening",
    "mitternacht": "midnight",
    "gegen|so gegen|so um|punkt|um punkt|pünktlich um|um": "UM",
    "mez|mesz|deutscher zeit|mitteleuropäischer zeit": "cet",
    "ortszeit": "local time",
    # Small words.
    "am": "AM",
    "an": "AN",
    "im": "IM",
    "in": "IN",
    "zum|zur|zu|per": "ZUM",
    "ab": "AB",
    "der|die|das|dem|den|des": "DER",
    "von|vom": "VON",
    "nach": "NACH",
    "vor": "VOR",
    "bis|bis einschließlich|bis einschl|bis inkl": "BIS",
    "seit": "SEIT",
    "ohne": "OHNE",
    "spätestens|bis spätestens|fällig bis": "SPAETESTENS",
    "fällig": "FAELLIG",
    "lang": "LANG",
    "beginnend|startend|start|erstmals|erstmalig|beginnt": "AB",
    "endet|endend": "until",
    "und|sowie|u": "and",
    "oder|bzw": "or",
    "dann|danach|anschließend": "then",
    "für": "for",
    "außer|ausgenommen|mit ausnahme von": "except",
    "nicht|aber nicht|nie": "NICHT",
    "nur": "NUR",
    "zwischen": "between",
    "auf|über|wegen": "AUF",
    "insgesamt": "in total",
    "innerhalb|innerhalb von|binnen|innert": "BINNEN",
    "ab sofort": "from now on",
    "vorher|davor|zuvor": "VORHER",
    "früher|im voraus": "FRUEHER",
    "später": "later",
    "aus|frei|pause|pausieren": "AUS",
    "arbeit|arbeiten|dienst|schicht": "DIENST",
    "vorherigen|vorigen|vorhergehenden": "previous",
    "folgenden|darauffolgenden": "following",
    "bis auf weiteres|unbefristet": "until further notice",
    # After it is done, after another one, and on request.
    "nach erledigung|nach der erledigung|nach abschluss|nach dem erledigen|nach erledigt|"
    "nach der letzten erledigung|nach dem letzten mal|nach dem abhaken|ab erledigung": "after done",
    "zuletzt|zuletzt erledigt|zuletzt gemacht|das letzte mal": "ZULETZT",
    "nachdem|sobald|wenn|falls|immer wenn": "WENN",
    "erledigt ist|erledigt wurde|erledigt sind|fertig ist|abgeschlossen ist|erledigt": "ISTis done",
    "fehlschlägt|fehlgeschlagen ist|scheitert": "ISTfails",
    "erfolgreich ist|erfolgreich war|gelingt|erfolgreich lief": "ISTsucceeds",
    "nur bei bedarf|nur auf abruf|nur manuell|nur wenn ich es brauche|nur wenn ich sie brauche|"
    "nur wenn ich es starte|nur wenn ich sie starte": "only when i need it",
    # A line's other clauses.
    "erinnere mich|erinner mich|erinnere uns|erinnert mich|erinnern sie mich|"
    "erinnere mich bitte|bitte erinnere mich|kannst du mich erinnern": "remind me",
    "erinnerung|mit erinnerung|erinnern|erinnerungen": "ERINNERN",
    "nicht vergessen|vergiss nicht|denk daran|denk dran|denke daran|dran denken": "don't forget",
    "nerv mich|nerve mich|nerven|nachhaken|hak nach|erneut erinnern|wieder erinnern": "NERVEN",
    "am vortag": "1 day VORHER",
    "daran|dran": "DARAN",
    "pünktlich": "PUENKTLICH",
    "abwechselnd|im wechsel|reihum|wechseln sich ab": "in turns",
    "wochenweise|im wöchentlichen wechsel|im wochenwechsel|wöchentlich abwechselnd": "week by week",
    # Words that show a figure or a day to be the title's, and those that the English doubts know.
    "euro|eur|cent|franken|chf|prozent|grad|kg|kilo|gramm|g|liter|ml|cm|mm|meter|km|stück|seiten|"
    "personen|leute|punkte|stock|etage|og|klasse|geburtstag|hochzeitstag|advent|platz|teil": "MENGE",
    "kapitel|seite|raum|zimmer|nr|nummer|version|gleis|abschnitt|folge|linie|band|lektion": "NR",
    "erhöhen|senken|kürzen|verlängern|reduzieren|bitten|wetten": "DIFFERENZ",
    "herr|herrn|frau|familie|dr|mr|mrs|tante|onkel|oma|opa|mein|meine|meinen|meinem|meiner": "NAME",
    "guten morgen|guten abend|gute nacht|guten tag|auf jeden fall|bild am sonntag|welt am sonntag|"
    "black friday|heute show|heute journal|von heute auf morgen|montage": "title",
    "abendessen|abendbrot|znacht|party|kino|bett|feierabend|kneipe": "WORTdinner",
    "tablette|tabletten|antibiotikum|antibiotika|medikament|medikamente|tropfen|ibuprofen|nehmen|"
    "einnehmen|paracetamol": "WORTpills",
    "zahlen|bezahlen|überweisen|zurückzahlen": "WORTpay",
    "frühling|frühjahr|sommer|herbst|winter|ferien|schulferien|sommerferien|schulzeit": "summer",
}

_NTH = r"\d\d?th"
_CLOCK = r"\d\d?:\d\d"
_SHORT = rf"KURZ{DAY}\.?"
_DAYS_OF_WEEK = rf"(?:{DAY}s?|weekends?|weekdays?|workdays?)"
_AMOUNT = rf"\d+(?:\.\d+)? ?{UNIT}"
_NEAR = r"(?:today|tomorrow|day after tomorrow)"
# What a phrase that names a day begins with.
_DATE = (
    rf"(?:{_NEAR}|{_DAYS_OF_WEEK}|{MONTH}|{_NTH}|\d+[-/]\d\S*|FEST\w+|week \d+|\w+ end|"
    rf"(?:end|start|middle) of|(?:next|this|last|previous|following) (?:\d+ )?"
    rf"(?:coming|{UNIT}|{_DAYS_OF_WEEK}|{MONTH}|of)|(?:public )?holidays?|even|odd|the|summer)\b"
)
_WHEN = rf"(?:{_DATE}|{_CLOCK}|noon|midnight)"
_REPEATS = rf"every|{DAY}s|weekdays|weekends|workdays|a (?:day|week|month|year)|of the month|done"
_BY_THE_CLOCK = r"every (?:\d+ ?)?(?:hour|minute)s?"
_NO_COUNT = rf"(?! ?(?:MENGE|MAL|[%€$°]|{UNIT}\b|[.,:]?\d))"
_HOUR = r"([01]?\d|2[0-4])"


def _before(hour: str, minutes: int) -> str:
    """Returns a time in the hour before this one: "halb vier" is 3:30."""
    return f"{int(hour) - 1 or 12}:{minutes}"


_PATTERNS: list[tuple[str, Replacement]] = [
    # Figures and names that are the title's, and the dots of short forms.
    (rf"NR\.? \d+(?:\.\d+)*\.?(?![\d.:]| UHR)|NAME\.? (?:{MONTH}|{DAY}(?! ?(?:UM|\d)))", "_"),
    (r"(ETWA|minutes|hours|at least|OFT \w+|KURZ\w+|and|or|BIS)\.(?=[ ,-]|$)", r"\1"),
    (r"(\d+),(\d+)(?= ?(?:hours|H)\b)", r"\1.\2"),
    (r"(\d+)(UHR|MAL|H|minutes|hours)", r"\1 \2"),
    (rf"EIN(?= (?:{UNIT}|UHR|MAL)\b)|(?<=HALB )EIN", "1"),
    (r"(\d[\d:.]* ?)AM(?![ .] ?\S)", r"\1am"),
    # Times.
    (r"(?<=ALLE )(\S+) H|(?<=\bIN )(\S+) H|(\S+) H(?= VORHER| NACH| WENN)", r"\1\2\3 hours"),
    (r"UM ETWA|ETWA UM|KURZsunday UM", "UM"),
    (rf"{_HOUR}\.([0-5]\d)(?= (?:UHR|H)\b|(?: BIS | ?[-–] ?| and )[\d.:]+ UHR)", r"\1:\2"),
    (rf"(?<=\bUM ){_HOUR}[.,]([0-5]\d){_NO_COUNT}", r"\1:\2"),
    (r"(\d\d?) (?:minutes )?VOR HALB (\d\d?)", lambda at: _before(at[2], 30 - int(at[1]))),
    (r"(\d\d?) (?:minutes )?NACH HALB (\d\d?)", lambda at: _before(at[2], 30 + int(at[1]))),
    (rf"HALB {_HOUR}{_NO_COUNT}", lambda at: _before(at[1], 30)),
    (rf"(?:DREIV|VIERTEL VOR) {_HOUR}{_NO_COUNT}", lambda at: _before(at[1], 45)),
    (rf"VIERTEL (?:NACH|AB|AUF) {_HOUR}{_NO_COUNT}", r"\1:15"),
    (rf"VIERTEL {_HOUR}{_NO_COUNT}", lambda at: _before(at[1], 15)),
    (rf"([12]?[05]) (?:minutes )?VOR {_HOUR}(?!\.)", lambda at: _before(at[2], 60 - int(at[1]))),
    (rf"([12]?[05]) (?:minutes )?NACH {_HOUR}(?!\.)", lambda at: f"{at[2]}:{at[1]:0>2}"),
    (rf"(\d\d?) UHR ([0-5]\d)(?![.:]| _| WORT){_NO_COUNT}", r"\1:\2"),
    (r"(?<=UHR )[1-5][05](?= _| WORT)", "DOUBT"),
    (rf"({_CLOCK}) (?:UHR|H)", r"\1"),
    (r"(\d\d?) UHR|(?:(?<=\bUM )|(?<=BIS )|(?<=AB )|(?<=day )|(?<=MORGEN ))(\d\d?) H", r"\1\2:00"),
    (rf"(?<=\bUM ){_HOUR}{_NO_COUNT}(?!\. )", if_line_has("DIFFERENZ", r"\1", r"\1:00")),
    (rf"(?<!:){_HOUR}(?=(?: and | BIS | ?[-–] ?){_CLOCK}| TEILS)", r"\1:00"),
    (rf"(?<=VON )(\d\d?) BIS {_HOUR}(?![.:]| _){_NO_COUNT}", r"\1:00 BIS \2:00"),
    ("24:00", "23:59"),
    # Dates. A figure with a dot counts something else in "im 3. Stock".
    (
        rf"(?:(?<=\. )|(?<=\.)|(?<=\d )(?<!:\d\d ))KURZ({MONTH})|KURZ({MONTH})(?=(?: BIS | ?[-–] ?)KURZ)",
        r"\1\2",
    ),
    (rf"({MONTH}(?: BIS | ?[-–] ?))KURZ({MONTH})", r"\1\2"),
    (r"(?:(?<=AM )|(?<=AB )|(?<=ZUM )|(?<=DER ))([0-3]?\d\.(?:1[0-2]|0?[1-9]))(?![.\d])", r"\1."),
    (r"(\d\d?\. ?\d\d?\.)(\d\d)(?!:)", r"\g<1>20\2"),
    (
        r"(?<![.\d])([0-3]?\d)\. ?(1[0-2]|0?[1-9])\.(?: ?(\d{4}))?",
        lambda on: f"{int(on[1])}th {MONTHS[int(on[2]) - 1]} {on[3] or ''}".strip(),
    ),
    (rf"(\d\d?)\. ?({MONTH})|(?<=AM )(\d\d?) ({MONTH})", r"\1\3th \2\4"),
    (r"(\d\d?)\. KW", r"KW \1"),
    (
        rf"(?<![:.])(\d\d?)\.(?=(?:, | and | or | BIS | ?[-–] ?)(?:\w+ )?(?:\d+\.|{_NTH}|LETZT))",
        r"\1th",
    ),
    (
        rf"(?<![:.])(\d\d?)\.(?= (?:LETZT|KURZ\w+|{UNIT}|{_DAYS_OF_WEEK}|MORGEN|TEIL\w+|"
        rf"(?:DER|IM|EIN|every|DIES|next|DER next) (?:month|quarter|{MONTH}))\b)",
        r"\1th",
    ),
    (r"(AM|ZUM|every|BIS|AB|VON|and|except|th ?[-–]) ?(\d\d?)\.(?! MENGE| MAL|\d)", r"\1 \2th"),
    (r"(?<=DER )(\d\d?)\.(?! MENGE| MAL| _| NR|\d)", r"\1th"),
    (r"(AB|BIS|VOR|NACH|SEIT|day,?) DER (\d\d?)\.(?! MENGE| MAL|\d)", r"\1 DER \2th"),
    (
        rf"{_SHORT}(?:(?:, ?|/| ?[-–+&] ?| and | BIS | ){_SHORT})+",
        lambda days: days[0].replace("KURZ", ""),
    ),
    (rf"(?:(every|AM|AB|BIS|next|DIES|IMMER|except|th|LETZT|weeks?) )KURZ({DAY})", r"\1 \2"),
    (rf"KURZ({DAY})(?=,? (?:UM|{_CLOCK}|{_NTH}|DER {_NTH}|TEIL\w+)\b)", r"\1"),
    (rf"KURZ(?!sun)({DAY})$", r"\1"),
    (rf"({_NTH}) LETZT", r"\1 last"),
    (
        rf"LETZT(?= (?:\d+ )?(?:{UNIT}|{_DAYS_OF_WEEK})\b| (?:DER|IM|every) (?:month|quarter))",
        "last",
    ),
    (r"(?<=AM )LETZT(?! _)|(?<=and )LETZT(?! _)", "last"),
    (rf"KOMMEND(?= (?:{DAY}|weekend)\b)", "this coming"),
    (rf"KOMMEND(?= (?:\d+ )?{UNIT}\b)", "next"),
    (rf"DIES(?= (?:{UNIT}|{DAY}|weekend|{MONTH}|TEIL\w+|MORGEN)\b)", "this"),
    (rf"UEBER (week|month|year|weekend|{DAY})", r"the \1 after next"),
    (
        rf"(?:(?:AM|ZUM|UM) )?ENDE(\w+)(?: DER| EIN| VON)?(?= (?:{UNIT}|{MONTH}|every|next|this)\b)",
        r"\1 of",
    ),
    (r"(?<=of )(?=(?:week|month|quarter|year)\b)(\w+)", r"the \1"),
    (r"(?<![A-Za-z] )KW ?(\d\d?)|(?<=every year )KW ?(\d\d?)", r"in week \1\2"),
    (r"KW ?(\d\d?)", r"week \1"),
    (r"GERADE(\w+) (?:KW|weeks?)", r"\1 weeks"),
    (r"GERADE(\w+)(?= days?\b)", r"\1"),
    # "Morgen" is the morning after a word that names a day, and otherwise tomorrow.
    (
        r"(?:(?<=every )|(?<=AM )|(?<=today )|(?<=day )|(?<=th )|(?<=this )|(?<=MORGEN ))MORGEN",
        "TEILmorning",
    ),
    (r"(?<=DER )MORGEN", "_"),
    ("MORGEN", "tomorrow"),
    (r"(?:AM|IN DER|ZUM) TEIL(?!S)(\w+)", r"TEILS\1"),
    (r"TEILS?noon (?:UM )?([1-3]:\d\d)|(?:UM )?([1-3]:\d\d) TEILS?noon", r"at \1\2pm"),
    (rf"TEILS?noon (?:UM )?({_CLOCK})|(?:UM )?({_CLOCK}) TEILS?noon", r"at \1\2"),
    (
        r"TEILS?night (?:UM )?([1-5]:\d\d)|(?:UM )?([1-5]:\d\d) TEILS?night",
        if_line_has(rf"{_NEAR}|{DAY}s?|{_NTH}", r"at \1\2 at night", r"at \1\2am"),
    ),
    (r"every TEIL(?:S?)noon", "every day at noon"),
    (rf"(?:(?<=every )|(?<=this ))TEIL({PART})", r"\1"),
    (rf"(every {_NTH}) TEIL({PART})", r"\1 \2"),
    (rf"({_NEAR}|{_DAYS_OF_WEEK}|{MONTH}|{_CLOCK}|morning and|day) TEIL(?!S)(\w+)", r"\1 TEILS\2"),
    (rf"TEIL(?!S)(\w+)(?= (?:UM )?{_CLOCK})", r"TEILS\1"),
    (r"(?<=day )noon|(?<=days )noon", "at noon"),
    (r"TEILSnoon", if_line_has(rf"{_WHEN}|TEILS{PART}|OFT|ALLE|every", "at noon", "DOUBT")),
    (
        rf"TEILS({PART})",
        if_line_has(rf"{_WHEN}|TEILS\w+(?:,| and) \w+|OFT|ALLE|every", r"in the \1", "DOUBT"),
    ),
    (r"UM(?= (?:\d\d?:\d\d|noon|midnight)\b)", "at"),
    # How often.
    (r"(\d+) ?-?MAL", r"\1 times"),
    (
        rf"(times|days|{_NTH} day) (?:PRO|IM|IN DER|DER|AM|every|/) ?(day|week|month|quarter|year)",
        r"\1 PRO \2",
    ),
    (r"(times) OFT (\w+)", r"\1 PRO \2"),
    (r"(last \d+ days|th \d+ days) PRO", r"\1 of the"),
    (r"(?:(?<=times )|(?<=days ))PRO", "a"),
    (r"(?<=th day )PRO", "of the"),
    (r"in total (\d+ times)", r"for \1"),
    (rf"ALLE _ {UNIT}", "DOUBT"),
    (rf"({_NEAR}) IN ({_AMOUNT})", r"\2 from \1"),
    (r"1 times(?= (?:a|ALLE)\b)", "once"),
    (
        r"(\d+)[- ]?OFT (\w+)",
        if_line_has(r"\d+-OFT \w+|14 ?OFT day", r"every \1 \2s", r"\1 every \2"),
    ),
    ("OFT", "every"),
    (
        rf"ALLE(?= (?:ETWA )?(?:[\d.]+(?: ?[-–] ?\d+| BIS \d+| or \d+)? ?(?:{UNIT}|seconds)|{DAY}s)\b)",
        "every",
    ),
    (r"IM (\d+)[- ](\w+)[- ]RHYTHMUS", r"every \1 \2"),
    (r"every 14 days", if_line_has(rf"{DAY}s?|weekends?", "every 2 weeks", "every 14 days")),
    (r"(?:ETWA|KURZsunday)(?= (?:every|once a|\d+ times)\b)|(?<=every )ETWA(?= \d)", "about"),
    (
        rf"IMMER (?:AM |AN )?({DAY}|weekend)(?= (?!BIS)|$|,)",
        if_line_has("every", r"on \1", r"every \1"),
    ),
    (r"IMMER (?:AM|ZUM)(?= \w+ end)", "every"),
    (rf"IMMER (?:AM|ZUM|AN)(?= {_NTH}(?! {DAY}))", if_line_has("every|month", "AM", "every")),
    (rf"IMMER(?= (?:at {_CLOCK}|in the {PART}))", if_line_has(_REPEATS, "always", "every day")),
    (rf"IMMER (AM|AN|ZUM|IM|IN|VON|every|{_WHEN})", r"\1"),
    (
        rf"({_AMOUNT})(?: (?:AN|EIN|DIENST|WORTpills))?(?:,| and|, then| then)? ({_AMOUNT}) AUS",
        r"\1 on \2 off",
    ),
    (rf"(?:for )?({_AMOUNT}) LANG", r"for \1"),
    (rf"ZULETZT VOR ({_AMOUNT})", r"last done \1 ago"),
    (rf"ZULETZT(?= (?:AM |{_DATE}|yesterday))", "last done"),
    (r"after done VON(?= [\"„“»«])", "after"),
    (r"WENN(?= .*IST\w)", "after"),
    (r"IST(is done|fails|succeeds)", if_line_has("after", r"\1", "_")),
    (r"NACH(?= [\"„“»«])", "after"),
    # Reminders, and a line's other clauses.
    (r"NERVEN (every (?:\d+ )?\w+)|(every (?:\d+ )?\w+) NERVEN", r"nag \1\2"),
    (rf"({_AMOUNT} (?:VORHER|FRUEHER)) ERINNERN", r"remind me \1"),
    (rf"ERINNERN:?(?= {_AMOUNT}\b| PUENKTLICH)", "remind me"),
    (rf"({_AMOUNT}) VORHER", if_line_has("remind me", r"\1 before", r"\1 early")),
    (rf"({_AMOUNT}) FRUEHER", r"\1 early"),
    (r"(?:(?<=and )|(?<=me ))PUENKTLICH", "on time"),
    (r"workday VORHER", "workday before"),
    (r"workday then", "workday after"),
    (rf"FAELLIG BINNEN ({_AMOUNT})|BINNEN ({_AMOUNT}) FAELLIG", r"due within \1\2"),
    (rf"BINNEN(?= {_AMOUNT}\b)", if_line_has(_REPEATS, "due within", "within")),
    (
        r"NACH (?:EIN )?holidays?,? 1 day later|1 day later NACH (?:EIN )?holidays?",
        "a day later after a holiday",
    ),
    # Prepositions, and the articles that go with them.
    (
        rf"(AM|AN|IN|ZUM|AB|BIS|VON|VOR|NACH|SEIT|BINNEN|AUF|between|and|or|except|for) DER(?= {_DATE})",
        r"\1",
    ),
    (rf"({DAY}),? DER(?= {_NTH})", r"\1 the"),
    (
        rf"({_NTH}|last|days?|{_DAYS_OF_WEEK}|week) (?:DER|IM|EIN|IN DER) (month|quarter|year|week)",
        r"\1 of the \2",
    ),
    (rf"({_NTH}|last|day|{DAY}|workday|weekend) (?:IN )?every (month|quarter)", r"\1 of every \2"),
    (rf"({_NTH}|day|{DAY}) DER(?= next month| {MONTH})", r"\1 of"),
    (rf"(?:AM|AN) (?=(?:{_NEAR}|{_DAYS_OF_WEEK}) (?:NACH|VOR) )(\w+)", r"on the \1"),
    (
        rf"({_CLOCK}|{_NTH}|{DAY}s?|{MONTH}|\d) BIS(?: ZUM)?(?= (?:{_CLOCK}|\d+|{_NTH}|{DAY}s?|{MONTH})\b)",
        r"\1 BISZU",
    ),
    (
        rf"(?<![\d:]){_CLOCK} BISZU(?= {_CLOCK})|{DAY}s? BISZU(?= {DAY})|(?:{_NTH}|{MONTH}|\d{{4}}) BISZU(?= {_NTH}| {MONTH})|(?<!:)\d+ BISZU(?= \d+\b(?!:))",
        lambda span: span[0].replace("BISZU", "to"),
    ),
    (r"BISZU|BIS ZUM", "BIS"),
    (rf"VON(?= {_WHEN}.* (?:to|BIS|AN)\b| {_WHEN}\S* ?[-–])", "from"),
    (rf"BIS(?= {_CLOCK}| noon| midnight| at noon)", if_line_has(_BY_THE_CLOCK, "until", "by")),
    (rf"BIS(?= {_NTH}(?! {MONTH}))", if_line_has("month|quarter", "by", "BIS")),
    (rf"BIS(?= {DAY})", if_line_has("every week", "by", "BIS")),
    (rf"BIS(?= (?:{_NTH}|end of) {MONTH}(?! \d{{4}}))", if_line_has("every year", "by", "BIS")),
    (rf"BIS(?= {_DATE}| 20\d\d)", if_line_has(_REPEATS, "until", "by")),
    (rf"(?:SPAETESTENS|FAELLIG)(?: AM| ZUM| BIS| at| by)?(?= {_WHEN})", "by"),
    (rf"AB(?= {_CLOCK})", if_line_has(_BY_THE_CLOCK, "from", "at")),
    (r"AB JETZT", "starting now"),
    (rf"AB(?: AM| IM)?(?= {_DATE}| IN \d)", "starting"),
    (rf"SEIT(?= {_DATE}| yesterday)", "since"),
    (rf"NACH(?= {_WHEN}| every| {_AMOUNT})", "after"),
    (rf"VOR(?= {_WHEN}| every)", "before"),
    (rf"(?:AM|AN|ZUM)(?= {_NTH}| last)", "on the"),
    (r"(?<!of )AM weekend", if_line_has(f"{_REPEATS}|except", "on weekends", "this weekend")),
    (rf"(?:AM|AN)(?= {_DATE}| every)|ZUM(?= FEST| \w+ end)", "on"),
    (rf"(?:IM|IN)(?= {_DATE}| every| {_AMOUNT}\b)", "in"),
    (rf"IN ETWA(?= {_AMOUNT})", "in"),
    (rf"(?:NICHT|OHNE)(?= (?:on |in |from )?{_DATE})", "except"),
    (rf"NUR(?= (?:on |in |from )?{_DATE})", "only"),
    (r"(on|every|except|before|after|until|starting|by|and|year) FEST(\w+)", r"\1 \2"),
    (r"FEST[\w']+(?: (?:year's|day|eve|december|november|\w+day))*", "_"),
    (rf"(?:VON|ZUM|AUF)(?= {_WHEN})", "re"),
    (rf"(?:DER|EIN)(?= (?:{DAY}|{MONTH}|{UNIT}|weekend)\b)", "my"),
    (r"DARAN|AN", if_line_has("remind me", "that", "_")),
    # German joins a noun to what describes it, so a word of time describes none that follows.
    (
        rf"({_NEAR}|{_DAYS_OF_WEEK}|{UNIT}|{MONTH}|{PART}|{_NTH}|{_CLOCK}|20\d\d|week \d+|noon|"
        r"midnight|end|next|times|done|before|after|off|early)(?= [_A-Z])(?!.*(?:is done|fails|succeeds))",
        r"\1,",
    ),
    (r"WORT(\w+)", r"\1"),
    (r"KURZ\w+|TEIL\w+|ENDE\w+|GERADE\w+", "_"),
]

_A_DAY = "|".join(_DAYS)
TABLE = Table(
    words={
        spelling: english
        for words, english in _WORDS.items()
        for spelling in (words, words.replace("ä", "ae").replace("ö", "oe").replace("ü", "ue"))
    },
    patterns=_PATTERNS,
    questions={
        r"werktags|werktäglich|an werktagen|jeden werktag": [
            "Montag bis Freitag",
            "Montag bis Samstag",
        ],
        **{
            rf"jeden (?:{nth}en|{n}\.) ?({_A_DAY})(?!.*\b(?:monat|quartal|im \w))": [
                rf"alle {n} Wochen am \1",
                rf"jeden {n}. \1 im Monat",
            ]
            for n, nth in enumerate(_NTHS[1:4], 2)
        },
        "alle acht tage": ["jede Woche", "alle 8 Tage"],
        "in acht tagen": ["in einer Woche", "in 8 Tagen"],
    },
    offers={},
    doubted=r"\w+tags|\w*(?:t[a]e?glich|wo?e?chentlich|monatlich|ja?e?hrlich|stu?e?ndlich)",
    spelled=" ".join(_DAYS),
    real="montage",
)
