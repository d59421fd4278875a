"""German, as it is written in Germany, Austria and Switzerland.

Most small words are of time only beside one that is. They are given in capitals, and a pattern
turns them into English where their neighbours allow it. Some carry their English with them, as
"KURZmonday" does for "Mo".
"""

import re

from recurring.schedule.languages.shared import DAY, DAYS, MONTH, MONTHS, PART, UNIT, paired
from recurring.schedule.languages.shared import if_line_has as if_has
from recurring.schedule.languages.table import Replacement, Table

_DAYS = paired("montag dienstag mittwoch donnerstag freitag samstag sonntag", DAYS)
_DAYS["sonnabend"] = "saturday"
_MONTHS = "januar|jänner februar|feber märz april mai juni juli august september oktober".split()
_MONTHS += ["november", "dezember"]
_PARTS = paired("früh morgen vormittag", ["morning"] * 3)
_PARTS |= paired("mittag nachmittag abend nacht", ["noon", "afternoon", "evening", "night"])
_ONES = "ein zwei drei vier fünf sechs sieben acht neun".split()
_TEENS = "zehn elf zwölf dreizehn vierzehn fünfzehn sechzehn siebzehn achtzehn neunzehn".split()
_TENS = "zwanzig dreißig vierzig fünfzig sechzig siebzig achtzig neunzig".split()
_NUMBERS = _ONES + _TEENS + [a + b for b in _TENS for a in ("", *(f"{n}und" for n in _ONES))]
_NTHS = "erst zweit dritt viert fünft sechst siebt acht".split()
_NTHS += [name + ("t" if name in _ONES + _TEENS else "st") for name in _NUMBERS[8:31]]
# Each of these can follow a number, as in "zweiwöchentlich" and "14-tägig".
_OFTEN = paired("täglich tägig tägl tgl", ["day"] * 4)
_OFTEN |= paired("wöchentlich wöchig wöchentl wtl", ["week"] * 4)
_OFTEN |= paired("monatlich monatl mtl", ["month"] * 3)
_OFTEN |= paired("minütlich stündlich jährlich jährl", ["minute", "hour", "year", "year"])

# Each entry is `words = English`. A star stands for an adjective's endings.
_LISTED = """
    # Numbers and units. With an ending, "wöchentliche" describes a noun of the title.
    ein|ein*|ne = EIN; eins = 1; zwo = 2; mal|x = MAL; te|ter|ste|sten = TE; ten = ten
    letzt* = LETZT; vorletzt* = 2. LETZT; drittletzt* = 3. LETZT; viertletzt* = 4. LETZT
    fünftletzt* = 5. LETZT; gerad* = GERADEeven; ungerad* = GERADEodd; sekunde|sekunden = seconds
    minute = minute; minuten|min = minutes; stunde = hour; stunden|std = hours; h = H
    tag|tages|kalendertag = day; tage|tagen|tg|kalendertage|kalendertagen = days; woche = week
    wo = WO; termine|einheiten|sitzungen = TERMINE; ander* = ANDERE
    wochen = weeks; kw|kalenderwoche|kalenderwochen = KW; monat|monats|monates = month
    monate|monaten = months; quartal|quartals|quartale|vierteljahr = quarter; jahr|jahres = year
    jahre|jahren = years; arbeitstag|werktag|bankarbeitstag|geschäftstag = workday
    arbeitstage|arbeitstagen|werktage|werktagen|bankarbeitstage|bankarbeitstagen = workdays
    wochentag = weekday; wochentage|wochentagen|wochentags|unter der woche = weekdays
    wochenende = weekend; wochenenden|wochenends = weekends; am we|übers wochenende = AM weekend
    feiertag = holiday; feiertage|feiertagen|feiertags|gesetzlichen feiertagen = holidays
    viertelstunde|viertel stunde|ein* viertelstunde|ein* viertel stunde = 15 minutes
    halbe stunde|eine halbe stunde|einer halben stunde = 30 minutes
    dreiviertelstunde|ein* dreiviertelstunde = 45 minutes; zweieinhalb stunden = 150 minutes
    anderthalb stunden|eineinhalb stunden = 90 minutes
    anderthalb jahre|anderthalb jahren|eineinhalb jahre|eineinhalb jahren = 18 months
    halbjahr|halb* jahr|ein halbes jahr|einem halben jahr = 6 months
    täglich* = _ daily; wöchentlich*|vierzehntägig*|zweiwöchentlich* = _ weekly
    monatlich* = _ monthly; jährlich*|halbjährlich*|vierteljährlich* = _ yearly
    # How often.
    jed*|an jedem|an jeder = every; jedes we = every weekend
    nur nicht|bis auf = NICHT; all* = ALLE; immer|jeweils|stets|regelmäßig = IMMER
    tagtäglich = OFT day; alljährlich = OFT year; viertelstündlich = 15-OFT minute
    halbstündlich = 30-OFT minute; vierteljährlich|quartalsweise|quartalsmäßig = OFT quarter
    halbjährlich = 6-OFT month; arbeitstäglich|arbeitstags = every workday; pro|je = PRO
    jede volle stunde|zur vollen stunde|zu jeder vollen stunde = every hour on the hour
    rhythmus|takt|turnus = TAKT; im abstand von = ALLE; mindestens|mind|wenigstens = at least
    etwa|ungefähr|ca|circa|zirka|rund|in etwa|so etwa|so ungefähr|so circa = ETWA
    höchstens|maximal = at most; insgesamt = INSGESAMT; einmalig = EINMALIG
    aktiv|arbeit|arbeiten|dienst|schicht = AKTIV; aus|frei|pause|pausieren = AUS
    # Near days, and the edges of periods.
    heute|heut|heute noch|noch heute = today; morgen = MORGEN; übermorgen = day after tomorrow
    gestern = yesterday; jetzt = JETZT; nächst* = next; übernächst* = UEBER; kommend* = KOMMEND
    dies* = DIES; vorherigen|vorigen|vorhergehenden = previous; folgenden|darauffolgenden = next
    ende = RANDend; anfang|beginn = RANDstart; mitte = RANDmiddle; jahresende = year end
    monatsende|monatsletzt*|ultimo = month end; quartalsende = quarter end
    monatsanfang|monatsbeginn|monatserst* = 1. DER month; monatsmitte = 15. DER month
    quartalsanfang|quartalsbeginn = 1. DER quarter; jahresanfang|jahresbeginn = 1. january
    # Feasts. Those that the grammar has no name for are counted from one that it has.
    neujahr|neujahrstag = FESTnew year's day; silvester = FESTnew year's eve
    heiligabend|heilig* abend = FESTchristmas eve; halloween = FESThalloween
    weihnachten|ersten weihnachtstag|ersten weihnachtsfeiertag = FESTchristmas
    stephanstag|stefanitag|zweiten weihnachtstag|zweiten weihnachtsfeiertag = FESTboxing day
    valentinstag = FESTvalentine's day; nikolaus|nikolaustag = FEST6th december
    allerheiligen = FEST1th november; tag der deutschen einheit = FEST3th october
    tag der arbeit = FEST1th may; dreikönigstag|heilige drei könige = FEST6th january
    faschingsdienstag|fastnachtsdienstag = FESTshrove tuesday; palmsonntag = FESTpalm sunday
    aschermittwoch = FESTash wednesday; sonntag laetare = FESTmothering sunday
    karfreitag = FESTgood friday; ostern|ostersonntag = FESTeaster; ostermontag = FESTeaster monday
    christi himmelfahrt|himmelfahrt = FESTascension day; pfingsten|pfingstsonntag = FESTpentecost
    muttertag = FESTmother's day; vatertag = FESTfather's day
    rosenmontag = FEST48 days before easter; gründonnerstag = FEST3 days before easter
    karsamstag = FEST1 days before easter; pfingstmontag = FEST1 days after pentecost
    fronleichnam = FEST60 days after easter
    karneval|fasching|fastnacht|fasnacht|weiberfastnacht|erntedank|totensonntag = FESTDOUBT
    # Times of day. With an s, a part of the day may be a habit.
    uhr = UHR; halb = HALB; viertel = VIERTEL; dreiviertel|drei viertel = DREIVIERTEL; pm = pm
    um|gegen|so gegen|punkt|um punkt|pünktlich um|genau um = UM; mitternacht = midnight
    in der früh|in der frühe|frühmorgens = AM TEILmorning; spätabends = TEILSevening
    mez|mesz|cet|deutscher zeit|mitteleuropäischer zeit = cet; ortszeit = ORTSZEIT
    zur minute|zu den minuten|zu minute = MINUTE
    # Small words.
    am = AM; an = AN; im = IM; in = IN; zum|zur|zu|per = ZUM; der|die|das|dem|den|des = DER
    ab = AB; von|vom = VON; nach = NACH; vor = VOR; seit = SEIT; auf|über|wegen = AUF; so = SO
    bis|bis einschließlich|bis einschl|bis inkl = BIS; spätestens|fällig bis = SPAETESTENS
    beginnend|startend|start|startet|erstmals|erstmalig|beginnt = BEGINN; endet|endend = ENDET
    und|sowie|u|und außerdem = and; oder|bzw = or; dann|danach|anschließend = then; für = for
    außer|ausgenommen|mit ausnahme von = except; nicht|aber nicht|nie|ohne = NICHT; lang = LANG
    nur = NUR; aber nur = ABER NUR; zwischen = between; während|solange = during; später = later
    innerhalb|innerhalb von|binnen|innert = BINNEN; fällig = FAELLIG; frist = FRIST
    vorher|davor|zuvor = VORHER; früher|im voraus|vorher anzeigen|früher anzeigen = FRUEHER
    ab sofort|von nun an = from now on; bis auf weiteres|unbefristet = until further notice
    nach dem nächsten = DOUBT; gezählt ab = counting from; gezählt ab dem letzten ping = ,
    # After it is done, after another one, and on request.
    nach erledigung|nach der erledigung|nach der letzten erledigung|ab erledigung = after done
    nach abschluss|nach dem erledigen|nach erledigt|nach dem letzten mal = after done
    nach dem abhaken|nach fertigstellung|nach letzter erledigung = after done
    zuletzt|zuletzt erledigt|zuletzt gemacht|das letzte mal = ZULETZT
    nachdem|sobald|wenn|falls|immer wenn = WENN; fehlschlägt|fehlgeschlagen ist = ISTfails
    erledigt|erledigt ist|erledigt wurde|erledigt sind|fertig ist|abgeschlossen ist = ISTis done
    erfolgreich ist|erfolgreich war|gelingt|erfolgreich lief = ISTsucceeds
    nur bei bedarf|nur auf abruf|nur manuell|nur wenn ich es brauche = only when i need it
    nur wenn ich sie brauche|nur wenn ich es starte|nur wenn ich sie starte = only when i need it
    # A line's other clauses.
    erinnere mich|erinner mich|erinnere uns|erinnert mich|erinnern sie mich = remind me
    erinnere mich bitte|erinner mich bitte|bitte erinnere mich|bitte erinner mich = remind me
    erinnerung|mit erinnerung|erinnern|erinnerungen = ERINNERN; daran|dran = DARAN
    nicht vergessen|vergiss nicht|denk daran|denk dran|denke daran|dran denken = don't forget
    nerv mich|nerve mich|nerven|nachhaken|hak nach|erneut erinnern|wieder erinnern = NERVEN
    am vortag|am tag vorher|am tag davor = 1 day VORHER; am vorabend = VORABEND
    pünktlich = PUENKTLICH; abwechselnd|im wechsel|reihum|wechseln sich ab = in turns
    wochenweise|im wöchentlichen wechsel|im wochenwechsel|wöchentlich abwechselnd = week by week
    # Words that show a figure or a day to be the title's, and some that the second check knows.
    euro|eur|cent|franken|chf|prozent|grad|kg|kilo|gramm|g|liter|ml|cm|mm|meter|km = MENGE
    stück|seiten|personen|leute|punkte = MENGE; herr|herrn|frau|familie|dr|mr|mrs = NAME
    stock|etage|og|klasse|geburtstag|hochzeitstag|advent|platz|teil|versuch|jubiläum = STUFE
    kapitel|seite|raum|zimmer|nr|nummer|version|gleis|abschnitt|folge|linie|band|lektion = NR
    erhöhen|senken|kürzen|verlängern|reduzieren|bitten|wetten = DIFFERENZ
    guten morgen|guten abend|gute nacht|guten tag|der morgen|den morgen|dem morgen = title
    auf jeden fall|bild am sonntag|welt am sonntag|black friday|heute show|heute journal = title
    von heute auf morgen|meine frau|meiner frau|zu ende|so früh wie|über nacht = title
    zu abend essen|zu mittag essen|mittag essen|mittag kochen|erste hilfe = title; montage = MONTAGE
    abendessen|abendbrot|znacht|party|kino|bett|feierabend|kneipe = WORTdinner
    tablette|tabletten|antibiotikum|antibiotika|medikament|medikamente|tropfen = WORTpills
    ibuprofen|paracetamol|nehmen|einnehmen = WORTpills; zahlen|bezahlen|überweisen = WORTpay
    frühling|frühjahr|sommer|herbst|winter|ferien|schulferien|sommerferien|schulzeit = summer
"""
_WORDS = {
    **_DAYS,
    **{f"{name}s|{name}e|{name}en": f"{day}s" for name, day in _DAYS.items()},
    **{a + b: f"{day} TEIL{part}" for a, day in _DAYS.items() for b, part in _PARTS.items()},
    **{f"{a}{b}s": f"{day}s TEIL{part}" for a, day in _DAYS.items() for b, part in _PARTS.items()},
    **{name: f"TEIL{part}" for name, part in _PARTS.items()},
    **{f"{name}s": f"TEILS{part}" for name, part in _PARTS.items()},
    **paired("mo di mi do fr sa So", (f"KURZ{day}" for day in DAYS)),
    **dict(zip(_MONTHS, MONTHS, strict=True)),
    **paired("jan feb|febr mär|mrz apr", (f"KURZ{month}" for month in MONTHS[:4])),
    **paired("jun jul aug sep|sept okt nov dez", (f"KURZ{month}" for month in MONTHS[5:])),
    **{name: str(n) for n, name in enumerate(_NUMBERS[1:], 2)},
    **{f"{name}mal": f"{n} MAL" for n, name in enumerate(_NUMBERS[:20], 1)},
    **{f"{name}*": f"{n}." for n, name in enumerate(_NTHS, 1)},
    **{name: f"OFT {unit}" for name, unit in _OFTEN.items()},
    **{a + b: f"{n}-OFT {_OFTEN[b]}" for b in _OFTEN for n, a in enumerate(_NUMBERS[:14], 1)},
    **dict(re.findall(r"(\w[^=;\n]*) = ([^;\n]+)", _LISTED)),
}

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
    rf"(?:{_NEAR}|{_WEEKLY}|{MONTH}|{_NTH}|\d+[-/]\d+[-/]\d+|FEST\w+|week \d+|\w+ end|holidays?|"
    rf"(?:end|start|middle) of|(?:next|this|last|previous) (?:\d+ )?"
    rf"(?:coming|{UNIT}|{_WEEKLY}|{MONTH}|of)|even|odd|the|summer)\b"
)
_WHEN = rf"(?:{_DATE}|{_CLOCK}|noon|midnight)"
_REPEATS = rf"every|OFT|ALLE|{DAY}s|week(?:day|end)s|times a|once a|of the month|done|off"
_HOURLY = r"every (?:\d+ ?)?(?:hour|minute)s?"
_NO_COUNT = rf"(?! ?(?:MENGE|MAL|[%€$°]|{UNIT}\b)|[.,:]?\d)"
_ANY_DAY = rf"{_NEAR}|MORGEN|{_WEEKLY}|{_NTH}|{_PERIOD}s?|days?|{_REPEATS}"


def _after(words: str) -> str:
    """Returns a pattern that looks back for one of the words, and a space."""
    return "(?:" + "|".join(rf"(?<=\b{word} )" for word in words.split("|")) + ")"


def _to(hour: str, minutes: int) -> str:
    """Returns a time in the hour before this one: "halb vier" is 3:30."""
    return f"{int(hour) - 1 or 12}:{minutes:02}"


def _in_words(date: re.Match[str]) -> str:
    """Returns a date in figures with its month's name, so that it can also repeat."""
    year = f" 20{date[3]}" if date[3] else ""
    return f"{int(date[1])}th {MONTHS[int(date[2]) - 1]}{year}"


def _as_days(short: re.Match[str]) -> str:
    return short[0].replace("KURZ", "").replace("SO", "sunday")


_PATTERNS: list[tuple[str, Replacement]] = [
    # Short forms, and the figures and names that are the title's.
    (r"(ETWA|minutes|hours|at least|OFT \w+|KURZ\w+|SO|and|or|BIS)\.(?=[ ,/–-]|$)", r"\1"),
    (r"(\d+)(?:TE|ten)", r"\1."),
    (r"(?<=\d )WO\.?", "weeks"),
    (r"(\d\d?) ?H ?([0-5]\d)(?! ?minutes)", r"\1:\2"),
    (r"(?:(?<=\d )|(?<=ALLE ))MONTAGE", "mondays"),
    (r"(\d+)(UHR|MAL|H|minutes|hours)", r"\1 \2"),
    (r"(\d+),(\d+)(?= (?:hours|H)\b)", r"\1.\2"),
    (rf"NR\.? \d+(?:\.\d+|{_TO}\d+)*\.?(?![\d.:]|[ -](?:UHR|H|MAL|OFT|{UNIT}|{MONTH})\b)", "_"),
    (rf"NAME\.? {DAY}", if_has(rf"{DAY} (?:UM|\d+)", "DOUBT", "_")),
    (rf"EIN(?=[ -](?:{UNIT}|UHR|MAL)\b)|(?<=HALB )EIN", "1"),
    (r"([\d:.]+ ?)AM(?=$|[,;)]| \(| (?:and|or|BIS|VON|except|then|NACH|every)\b)", r"\1am"),
    (rf"{_SHORT}(?:(?:, ?| ?[/+&] ?| and |{_TO}| (?!SO)){_SHORT})+", _as_days),
    (rf"{_after('every|AM|AB|BIS|next|DIES|IMMER|except|LETZT|weeks|week')}KURZ({DAY})", r"\1"),
    # Times.
    (rf"{_after('ALLE|IN')}(\S+) H|(\S+) H(?= VORHER| NACH| WENN)", r"\1\2 hours"),
    (r"UM ETWA|ETWA UM|ETWA(?= [\d:.]+ (?:UHR|H)\b| HALB)", "UM"),
    (rf"{_HOUR}\.([0-5]\d)(?= (?:UHR|H)\b|(?:{_TO}| and )[\d.:]+ UHR)", r"\1:\2"),
    (rf"{_after('UM')}{_HOUR}[.,]([0-5]\d){_NO_COUNT}", r"\1:\2"),
    (r"([12]?\d) (?:minutes )?VOR HALB (\d\d?)", lambda at: _to(at[2], 30 - int(at[1]))),
    (r"([12]?\d) (?:minutes )?NACH HALB (\d\d?)", lambda at: _to(at[2], 30 + int(at[1]))),
    (rf"HALB {_HOUR}{_NO_COUNT}", lambda at: _to(at[1], 30)),
    (rf"(?:DREIVIERTEL|VIERTEL VOR) {_HOUR}{_NO_COUNT}", lambda at: _to(at[1], 45)),
    (rf"VIERTEL (?:NACH|AB|AUF) {_HOUR}{_NO_COUNT}", r"\1:15"),
    (rf"VIERTEL {_HOUR}{_NO_COUNT}", lambda at: _to(at[1], 15)),
    (rf"(5|[12][05]) (?:minutes )?VOR {_HOUR}(?![.:])", lambda at: _to(at[2], 60 - int(at[1]))),
    (rf"(5|[12][05]) (?:minutes )?NACH {_HOUR}(?![.:])", lambda at: f"{at[2]}:{at[1]:0>2}"),
    (r"(?<=UHR )[1-5][05](?= _| WORT)", "DOUBT"),
    (rf"(\d\d?) UHR ([0-5]\d)(?![.:]| _| WORT){_NO_COUNT}", r"\1:\2"),
    (rf"({_CLOCK}(?: ?[ap]m)?) (?:UHR|H)", r"\1"),
    (rf"(\d\d?) UHR|(?:{_after('UM|BIS|AB|MORGEN')}|(?<=day )|(?<=\. ))(\d\d?) H", r"\1\2:00"),
    # "Um 10" is an amount in "um 10 erhöhen".
    (rf"{_after('UM')}{_HOUR}{_NO_COUNT}(?!\. \w| ?[ap]m)", if_has("DIFFERENZ", "DOUBT", r"\1:00")),
    (rf"(?<![:.]){_HOUR}(?=(?: and |{_TO}){_CLOCK}| TEILS)", r"\1:00"),
    (rf"(?<=VON )(\d\d?) BIS {_HOUR}(?![.:]| _){_NO_COUNT}", r"\1:00 BIS \2:00"),
    (rf"(?<=:00 and ){_HOUR}(?= _| WORT)", "DOUBT"),
    ("24:00", "23:59"),
    # Dates. A figure with a dot counts something else in "im 3. Stock".
    (rf"(?:(?<=\. )|(?<=\.)|(?<=\d )(?<!:\d\d ))KURZ({MONTH})", r"\1"),
    (rf"(?:KURZ)?({MONTH}{_TO})(?:KURZ)?({MONTH})|KURZ(?!jan)({MONTH})(?= \d)", r"\1\2\3"),
    (rf"{_after('AM|AB|ZUM|DER|VON')}([0-3]?\d\.(?:1[0-2]|0?[1-9])){_NO_COUNT}(?!\.)", r"\1."),
    (r"(?<![.:])([0-3]?\d)\. ?(1[0-2]|0?[1-9])\.(?:(?: ?20)?(\d\d)(?![:.]\d))?", _in_words),
    (rf"(\d\d?)\. ?({MONTH})|(?<=AM )(\d\d?) ({MONTH})", r"\1\3th \2\4"),
    (r"(\d\d?)\. KW", r"KW \1"),
    (
        rf"(?<![:.])(\d\d?)\.(?=(?:, | and | or |{_TO})(?:\w+ ){{0,2}}(?:\d+\.|{_NTH}|LETZT))",
        r"\1th",
    ),
    (r"(\d\d?)\.-LETZT", r"\1th LETZT"),
    (rf"(?<![:.])(\d\d?)\.(?= (?:LETZT|UM|KURZ\w+|{UNIT}|{_WEEKLY}|MORGEN|TEIL\w+)\b)", r"\1th"),
    (
        r"(?<![:.])(\d\d?)\.(?= (?:DER |IM )?(?:EIN |every |DIES |next )?(?:month|quarter)\b)",
        r"\1th",
    ),
    (r"(?<=AM )\d\d?\.(?= STUFE)", "DOUBT"),
    (r"(?<=ZUM )(?<!BIS ZUM )(\d\d?)\.(?= _)", if_has("month|quarter|IMMER", r"\1th", "DOUBT")),
    (rf"(?:{_after('AM|ZUM|every|BIS|AB|VON|and')}|(?<=th[-–]))(\d\d?)\.(?! STUFE| MAL)", r"\1th"),
    (rf"(?:{_after('AM|BIS ZUM')}|(?<=day, DER ))(\d\d?)(?![.:/-]| STUFE| _){_NO_COUNT}", r"\1th"),
    (r"(?<=DER )(\d\d?)\.(?! STUFE| MAL| _| NR| WORT)|(?<=th, )(\d\d?)\.(?! [_S])", r"\1\2th"),
    (rf"(AB|BIS|VOR|NACH|SEIT|{DAY},?) DER (\d\d?)\.(?! STUFE| MAL)", r"\1 DER \2th"),
    (
        rf"KURZ({DAY})(?=,? (?:UM|{_CLOCK}|{_NTH}|DER {_NTH}|TEIL\w+)\b)|(?<=th )KURZ({DAY})",
        r"\1\2",
    ),
    (rf"KURZ({DAY})$", r"\1"),
    (rf"SO(?=,? (?:{_CLOCK}|{_NTH}))|(?<=every )SO", "sunday"),
    ("SO UM", if_has(_ANY_DAY, "UM", "DOUBT UM")),
    (rf"^KURZ{DAY}(?=.* {_CLOCK})", if_has(_ANY_DAY, "_", "DOUBT")),
    (rf"LETZT(?= (?:\d+ )?(?:{UNIT}|{_WEEKLY})\b| (?:DER|IM|every) (?:month|quarter))", "last"),
    (rf"(?:{_after('AM|and|or|every')}|(?<=th ))LETZT(?! [_S])", "last"),
    (rf"KOMMEND(?= (?:{DAY}|weekend)\b)", "this coming"),
    (rf"KOMMEND(?= (?:\d+ )?{UNIT}\b)", "next"),
    (rf"DIES(?= (?:{UNIT}|{DAY}|weekend|{MONTH}|TEIL\w+|MORGEN)\b)", "this"),
    (rf"UEBER ({_PERIOD}|weekend|{DAY})", r"the \1 after next"),
    (rf"(?:AM |ZUM )?RAND(\w+) (?:DER )?(?={MONTH}|every|next|this)(\w+)", r"\1 of \2"),
    (rf"(?:AM |ZUM )?RAND(\w+) (?:DER |EIN )?({_PERIOD})", r"\1 of the \2"),
    (r"(?<![A-Za-z] )KW ?(\d\d?)|(?<=every year )KW ?(\d\d?)", r"in week \1\2"),
    (r"KW ?(\d\d?)", r"week \1"),
    (r"GERADE(\w+) (?:KW|weeks?)", r"\1 weeks"),
    (r"GERADE(\w+)(?= days?\b)", r"\1"),
    # Parts of the day. "Morgen" is one after a word that names a day, and is otherwise tomorrow.
    (
        rf"(?:{_after('every|AM|today|this|MORGEN|' + '|'.join(DAYS))}|(?<=\dth ))MORGEN",
        "TEILmorning",
    ),
    ("MORGEN", "tomorrow"),
    (
        rf"TEILS(\w+)(?= (?:UM )?{_CLOCK})",
        if_has(rf"{_ANY_DAY}|IMMER|and", r"\g<0>", r"DOUBT \g<0>"),
    ),
    (r"(?:AM|IN DER|ZUM|UM) TEILS?(\w+)", r"TEILS\1"),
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
    (rf"UM(?= (?:{_CLOCK}|\d\d? ?[ap]m|noon|midnight))", "at"),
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
    (r"(?<![:\d])\d+ OFT (?!day)\w+", "DOUBT"),
    (rf"OFT|PRO(?= {_PERIOD} (?:at|AM)\b)", "every"),
    (rf"ALLE(?= (?:ETWA )?(?:[\d.]+(?:(?:{_TO}| or )\d+)? ?(?:{UNIT}|seconds)|{DAY}s)\b)", "every"),
    (rf"ALLE(?= \d+ {DAY}s)", "every"),
    (rf"(?:ALLE(?: _| \d+)?|IN EIN _) (?:{UNIT}|{_WEEKLY})|ALLE \d+ _\.", "DOUBT"),
    (rf"(?<=every )ANDERE(?= (?:{UNIT}|{_WEEKLY})\b)", "other"),
    (rf"(every {_PERIOD}) (?=end of)(end)", r"\1 at the \2"),
    (r"(\d+) (?:times|TERMINE$)", if_has(_REPEATS, r"\1 times", "_")),
    (
        rf"(?<!AB )(?<!BIS )(?<!for )next {_PERIOD}(?= _)",
        if_has(rf"{DAY}s|every {DAY}", "DOUBT", r"\g<0>"),
    ),
    (r"IM (\d+)[- ](\w+)[- ]TAKT", r"every \1 \2"),
    (rf"{_after('every|IN')}14 days?", if_has(rf"{DAY}s?|weekends?", "2 weeks", "14 days")),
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
    (rf"(?:AN )?DER next (\d+ {DAY}s)", r"for the next \1"),
    (rf"({_NEAR}) IN ({_AMOUNT})", r"\2 from \1"),
    # After it is done, and after another one.
    (rf"ZULETZT VOR ({_AMOUNT})", r"last done \1 ago"),
    (rf"ZULETZT(?= (?:AM |{_DATE}|yesterday))", "last done"),
    (r"(?:after done(?: VON)?|NACH)(?= [\"„“»«])|WENN(?= .*IST[a-z])", "after"),
    ("IST(is done|fails|succeeds)", if_has("after", r"\1", "_")),
    # Reminders, and a line's other clauses.
    (r"NERVEN (every (?:\d+ )?\w+)|(every (?:\d+ )?\w+) NERVEN", r"nag \1\2"),
    (rf"({_AMOUNT} (?:VORHER|FRUEHER)|VORABEND) ERINNERN", r"remind me \1"),
    (rf"ERINNERN:?(?= (?:{_AMOUNT}|PUENKTLICH|VORABEND)\b)", "remind me"),
    ("VORABEND", if_has("remind me", "1 day before at 19:00", "DOUBT")),
    (r"(?:(?<=and )|(?<=me )|(?<=VORHER, ))PUENKTLICH", "on time"),
    (rf"({_AMOUNT}|workday) VORHER", r"\1 before"),
    (rf"({_AMOUNT}|workday) then(?=$|[,;]| \(| [A-Z]| at| or)", r"\1 after"),
    (rf"({_AMOUNT}) FRUEHER", r"\1 early"),
    (rf"(?:FAELLIG BINNEN|FRIST:?) ({_AMOUNT})|BINNEN ({_AMOUNT}) FAELLIG", r"due within \1\2"),
    (rf"BINNEN(?= {_AMOUNT}\b)", if_has(_REPEATS, "due within", "within")),
    (r"(?:NACH|AN) (?:EIN )?holidays?,? 1 day later", "1 day later after a holiday"),
    (r"(?<=later )NACH (?:EIN )?holidays?", "after a holiday"),
    # Prepositions, with the articles that go with them.
    (
        rf"(AM|AN|IN|ZUM|AB|BIS|VON|VOR|NACH|SEIT|AUF|between|and|except|for|from) DER(?= {_DATE})",
        r"\1",
    ),
    (rf"(?:IN|IM) (next|this)(?= {_PERIOD})", r"\1"),
    (rf"(?:(?<=day )|(?<=day, ))DER(?= {_NTH})|DER(?= {_NTH} {MONTH})", "the"),
    (
        rf"(?<=[a-z] )(?:DER|IM|EIN|IN DER|PRO) ({_PERIOD})",
        if_has(rf"{_NTH}|last", r"of the \1", r"\g<0>"),
    ),
    (rf"(?:(?<=\dth )|(?<=last )|(?<=day )|(?<=days ))DER(?= next {_PERIOD}| {MONTH})", "of"),
    (rf"AM ({_WEEKLY}|day)(?= (?:NACH|VOR) (?:{_NTH}|last|every|FEST\w+)\b)", r"on the \1"),
    (rf"({_CLOCK}|[ap]m) BIS(?= {_CLOCK}| \d\d? ?[ap]m)|({DAY}s?) BIS(?= {DAY})", r"\1\2 to"),
    (rf"(?<!AB )({_NTH}(?: {MONTH}(?: \d+)?)?) BIS(?: ZUM)?(?= {_NTH}\b(?! {MONTH}))", r"\1 to"),
    (
        rf"(?<!AB )(?<!AM )(?<!every )({_NTH}(?: {MONTH}(?: \d+)?)?) BIS(?: ZUM)?(?= {_NTH})",
        r"\1 to",
    ),
    (rf"(?<!AB )(?<!th )({MONTH}) BIS(?= {MONTH})", r"\1 to"),
    (rf"ABER NUR(?= AM {_NTH})", "DOUBT"),
    ("ABER NUR", "NUR"),
    (rf"NUR VON(?= {DAY})", "only on"),
    (rf"({MONTH}(?:,| and)) (?:AM(?= {_NTH}| last)|(?:IM|VON)(?= {MONTH}))", r"\1"),
    (r"([a-z]+(?:,| and)) A[MN](?= FEST)", r"\1"),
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
    (r"BIS(?= FEST)", if_has(_REPEATS, "until", "on")),
    (r"BIS week \d+", if_has(_REPEATS, r"\g<0>", "DOUBT")),
    (rf"BIS(?= {_DATE})", if_has(_REPEATS, "until", "by")),
    ("BIS|ENDET(?: AM)?(?! NACH)", if_has(_REPEATS, "until", "_")),
    (r"ENDET NACH(?= \d)", "ending after"),
    (rf"(?:SPAETESTENS|FAELLIG)(?: AM| ZUM| at)?(?= {_WHEN})", "by"),
    (rf"AB(?= {_CLOCK})", if_has(_HOURLY, "from", "at")),
    (r"BEGINN:?(?: AB| AM| IM)?", if_has(_REPEATS, "AB", r"\g<0>")),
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
    (rf"NICHT(?= (?:on |in |from )?{_DATE})", "except"),
    (rf"(?<=, )((?:on )?{_WEEKLY}) NICHT(?=$|[,.)])", if_has(_REPEATS, r"except \1", "DOUBT")),
    ("(?:on|and|or|before|after) holidays?", if_has("except|later", r"\g<0>", "DOUBT")),
    (rf"NUR(?= (?:on |in |from )?{_DATE})", "only"),
    (r"(?:on |(every ))FEST(\d+ days \w+ )(\w+)", r"\2\1\3"),
    (rf"{_after('on|every|except|before|after|until|starting|by|year')}FEST(\w+)", r"\1"),
    (r"(?:(?<=and )|(?<=[a-z], ))FEST(\w+)", if_has(_REPEATS, r"\1", r"\g<0>")),
    (r"FEST[\w']+(?: (?:year's|eve|\w*days?|\w+ber|may|january|before easter|after \w+))*", "_"),
    # After these, a day is what the title is about, as it is after the English "re" and "my".
    (rf"(?:VON|ZUM|AUF)(?= {_WHEN})", "re"),
    (rf"(?:DER|EIN)(?= (?:{DAY}|{MONTH}|{UNIT}|weekend)\b)", "my"),
    ("DARAN|AN", if_has("remind me", "that", "_")),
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

_A_DAY = "|".join(_DAYS)
_AT = r"(?:um|gegen|halb|\w*viertel(?: nach| vor)?) "
_EARLY = rf"{_AT}(?:[1-6](?:[:.]\d\d)?|eins|{'|'.join(_ONES[:6])})|[1-6](?::\d\d|(?= uhr))"
_LATE = rf"{_AT}(?:(?:[7-9]|1[01])(?:[:.]\d\d)?|{'|'.join(_NUMBERS[6:11])})"
# "Jeden zweiten Montag" is every other one, or the month's second.
_EVERY_FEW = {
    rf"(?:{_A_DAY})\w*|mo|di|mi|do|fr|sa|so": r"alle {} Wochen am \1",
    "arbeitstag|werktag": "alle {} Arbeitstage",
}
_NOT_OF_A_MONTH = rf"(?!.*\b(?:monats?|monatlich|quartals?|im (?:{'|'.join(_MONTHS)}))\b)"
_QUESTIONS = {
    "(?:immer )?(?:werktags|werktäglich|an werktagen|an jedem werktag|jeden werktag)": [
        "Montag bis Freitag",
        "Montag bis Samstag",
    ],
    **{
        rf"(?:an )?jede[nm] (?:{nth}en|{n}\.?|{n}ten) ?({days}){_NOT_OF_A_MONTH}": [
            interval.format(n),
            rf"jeden {n}. \1 im Monat",
        ]
        for n, nth in enumerate(_NTHS[1:4], 2)
        for days, interval in _EVERY_FEW.items()
    },
    "alle acht tage": ["jede Woche", "alle 8 Tage"],
    "in acht tagen": ["in einer Woche", "in 8 Tagen"],
}
_OFFERS = {
    r"(morgen|vormittag|mittag|nachmittag|abend)s": [r"täglich \g<0>", r"heute \g<0>"],
    rf"(?:{_EARLY})(?: uhr)?(?![:.]\d)": [r"\g<0> nachmittags", r"\g<0> morgens"],
    rf"{_LATE}(?: uhr)?(?![:.]\d)": [r"\g<0> abends", r"\g<0> morgens"],
    r"jeden (\d\d?)\. tag": [r"alle \1 Tage", r"jeden \1."],
    r"(\d)(?: ?[-–] ?| bis | oder )(\d)[ -]?(?:mal|x)": [r"\1-mal", r"\2-mal"],
    r"(?:zwei|2)[ -]?(?:mal|x) (?:täglich|am tag|pro tag)": ["täglich um 8 und 20 Uhr"],
    r"(?:drei|3)[ -]?(?:mal|x) (?:täglich|am tag|pro tag)": ["täglich um 8, 14 und 20 Uhr"],
    r"alle \w+ (?:stunden|std\.?)": [r"\g<0> ab jetzt"],
    r"(\d+) (wöchentlich|monatlich|stündlich|jährlich)": [r"\1-\2"],
    rf"(?:(?:für|am) )?({_A_DAY})": [r"am \1", r"jeden \1"],
    r"für (heute|morgen|übermorgen|nächste\w* \w+)": [r"\1"],
    r"(?:für den|zum) (\d\d?\.)": [r"am \1"],
}
_DOUBTED = rf"""(?x)
      (?!geburtstags)\w+(?:tags|wochs) | \w*(?:abends|morgens|nachts) | mo|di|mi|sa
    | (?:(?:{_A_DAY})s?|mitter)?(?:frue?h|spae?t)?(?:frue?h|(?:vor|nach)?mittag|abend|nacht)
    | \w*(?:tae?g|woe?chent|monat|jae?hr|stue?nd|minue?t|abend|nae?cht|morgend)lich
    | \w*(?:tae?g|woe?ch|monat|jae?hr|stue?nd)ig | mehrmals | \w+(?:ig|hundert)mal
    | (?:\w*(?:tages?|wochen|monats|jahres|quartals|semester|stunden))
      (?:anfang|beginn|start|mitte|ende|wechsel|weise|rhythmus|turnus|takt)
    | (?:ue?ber|vor)+(?:morgen|gestern|nae?chste.?) | mittagszeit | spae?testens | jeweils
    | regelmae?ssig | ortszeit | kw | kalenderwochen? | (?:un)?geraden | heuer | nachher
"""


def _spellings(words: str) -> str:
    """Returns the words with each ending for a star, and also with "ae" for "ä" and so on."""
    forms = dict.fromkeys(words.replace("*", f"e{end}") for end in ("", *"mnrs"))
    typed = "|".join(forms)
    return f"{typed}|{typed.replace('ä', 'ae').replace('ö', 'oe').replace('ü', 'ue')}"


TABLE = Table(
    words={_spellings(words): english for words, english in _WORDS.items()},
    patterns=_PATTERNS,
    questions=_QUESTIONS,
    offers=_OFFERS,
    doubted=_DOUBTED,
    spelled=f"{' '.join(_DAYS)} morgen übermorgen jeden täglich wöchentlich monatlich jährlich "
    "wochenende nächsten januar februar september oktober november dezember",
    real="montage montan mögen morden morgan margen moren jenen juden jeder jedem jedes tätlich "
    "tauglich nächten nächste nächster nächstes",
)
