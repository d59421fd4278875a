"""German words, with their English.

Most small words are of time only beside one that is. They are given in capitals, and a pattern
turns them into English where their neighbours allow it. Some carry their English with them, as
"KURZmonday" does for "Mo".
"""

from recurring.schedule.languages.shared import DAYS, MONTHS, listed, paired

DAY_NAMES = paired("montag dienstag mittwoch donnerstag freitag samstag sonntag", DAYS)
DAY_NAMES["sonnabend"] = "saturday"
MONTH_NAMES = (
    "januar|jänner februar|feber märz april mai juni juli august september oktober".split()
)
MONTH_NAMES += ["november", "dezember"]
_PARTS = paired("früh morgen vormittag", ["morning"] * 3)
_PARTS |= paired("mittag nachmittag abend nacht", ["noon", "afternoon", "evening", "night"])
_ONES = "ein zwei drei vier fünf sechs sieben acht neun".split()
_TEENS = "zehn elf zwölf dreizehn vierzehn fünfzehn sechzehn siebzehn achtzehn neunzehn".split()
_TENS = "zwanzig dreißig vierzig fünfzig sechzig siebzig achtzig neunzig".split()
NUMBERS = _ONES + _TEENS + [a + b for b in _TENS for a in ("", *(f"{n}und" for n in _ONES))]
NTHS = "erst zweit dritt viert fünft sechst siebt acht".split()
NTHS += [name + ("t" if name in _ONES + _TEENS else "st") for name in NUMBERS[8:31]]
# Each of these can follow a number, as in "zweiwöchentlich" and "14-tägig".
_OFTEN = paired("täglich tägig tägl tgl", ["day"] * 4)
_OFTEN |= paired("wöchentlich wöchig wöchentl wtl", ["week"] * 4)
_OFTEN |= paired("monatlich monatl mtl", ["month"] * 3)
_OFTEN |= paired("minütlich stündlich jährlich jährl", ["minute", "hour", "year", "year"])

# Each entry is `words = English`. A star stands for an adjective's endings.
_LISTED = """
    # Numbers and units. With an ending, "wöchentliche" describes a noun of the title.
    ein|ein*|ne|nen|nem|ner = EIN; eins = 1; zwo = 2; mal|x = MAL; te|ter|ste|sten = TE; ten = ten
    letzt* = LETZT; vorletzt* = 2. LETZT; drittletzt* = 3. LETZT; viertletzt* = 4. LETZT
    fünftletzt* = 5. LETZT; gerad* = GERADEeven; ungerad* = GERADEodd; sekunde|sekunden = seconds
    minute = minute; minuten|min = minutes; stunde = hour; stunden|std = hours; h = H
    tag|tages|kalendertag = day; tage|tagen|tg|kalendertage|kalendertagen = days; woche = week
    wo = WO; t|tg = TG; termine|terminen|einheiten|sitzungen = TERMINE; ander* = ANDERE
    wochen = weeks; kw|kalenderwoche|kalenderwochen = KW; monat|monats|monates = month
    monate|monaten = months; quartal|quartals|quartale|vierteljahr = quarter; jahr|jahres = year
    jahre|jahren = years; arbeitstag|werktag|bankarbeitstag|geschäftstag = workday
    arbeitstage|arbeitstagen|werktage|werktagen|bankarbeitstage|bankarbeitstagen = workdays
    wochentag = weekday; wochentage|wochentagen|wochentags|unter der woche = weekdays
    wochenende = weekend; wochenenden|wochenends = weekends; am we|übers wochenende = AM weekend
    feiertag = holiday; feiertage|feiertagen|feiertags|gesetzlichen feiertagen = holidays
    viertelstunde|viertel stunde = BRUCH 15 minutes
    halb* stunde = BRUCH 30 minutes
    dreiviertelstunde = BRUCH 45 minutes; zweieinhalb stunden = 150 minutes
    anderthalb stunden|eineinhalb stunden = 90 minutes
    anderthalb jahre|anderthalb jahren|eineinhalb jahre|eineinhalb jahren = 18 months
    halbjahr|halb* jahr|halbe jahre = BRUCH 6 months
    täglich* = _ daily; wöchentlich*|vierzehntägig*|zweiwöchentlich* = _ weekly
    monatlich* = _ monthly; jährlich*|halbjährlich*|vierteljährlich* = _ yearly
    # How often.
    jed*|an jedem|an jeder|zu jedem|eines jeden = every; jd|jed = JD; jedes we = every weekend
    schultag|schultage|semester|trimester|saison|bürotag|trainingstag|zahltag = SPANNE
    das nächste mal|nächstes mal|nächster termin = DEMNAECHST; für den rest = REST
    nur nicht|bis auf = NICHT; all* = ALLE; immer|jeweils|stets|regelmäßig = IMMER
    tagtäglich|tag für tag = OFT day; alljährlich|jahr für jahr = OFT year
    woche für woche = OFT week; monat für monat = OFT month; viertelstündlich = 15-OFT minute
    halbstündlich = 30-OFT minute; halbjährlich|halbjährl = 6-OFT month; pro|je = PRO
    vierteljährlich|vierteljährl|quartalsweise|quartalsmäßig = OFT quarter
    arbeitstäglich|arbeitstags = every workday
    jede volle stunde|zur vollen stunde|zu jeder vollen stunde = every hour on the hour
    rhythmus|takt|turnus = TAKT; im abstand von = ALLE; mindestens|mind|wenigstens = at least
    etwa|ungefähr|ca|circa|zirka|rund|so etwa|so ungefähr|so circa = ETWA
    höchstens|maximal = at most; insgesamt = INSGESAMT; einmalig = EINMALIG
    aktiv|arbeit|arbeiten|dienst|schicht = AKTIV; aus|frei|pause|pausieren = AUS
    # Near days, and the edges of periods.
    heute|heut|heute noch = today; morgen = MORGEN; übermorgen = day after tomorrow
    gestern = yesterday; jetzt = JETZT; nächst*|nä = next; übernächst* = UEBER; kommend* = KOMMEND
    dies* = DIES; vorherigen|vorigen|vorhergehenden = previous; folgenden|darauffolgenden = next
    ende = RANDend; anfang|beginn = RANDstart; mitte = RANDmiddle; jahresende = year end
    monatsende|monatsletzt*|ultimo = month end; quartalsende = quarter end
    monatserst* = 1. DER month; monatsanfang|monatsbeginn = JE 1. DER month
    monatsmitte = JE 15. DER month
    quartalsanfang|quartalsbeginn = 1. DER quarter; jahresanfang|jahresbeginn = 1. january
    # Feasts. Those that the grammar has no name for are counted from one that it has.
    neujahr|neujahrstag = FEASTnew year's day; silvester = FEASTnew year's eve
    heiligabend|heilig* abend = FEASTchristmas eve; halloween = FEASThalloween
    weihnachten|ersten weihnachtstag|ersten weihnachtsfeiertag = FEASTchristmas
    stephanstag|stefanitag|zweiten weihnachtstag|zweiten weihnachtsfeiertag = FEASTboxing day
    valentinstag = FEASTvalentine's day; nikolaus|nikolaustag = FEAST6th december
    allerheiligen = FEAST1th november; tag der deutschen einheit = FEAST3th october
    tag der arbeit = FEAST1th may; dreikönigstag|heilige drei könige = FEAST6th january
    faschingsdienstag|fastnachtsdienstag = FEASTshrove tuesday; palmsonntag = FEASTpalm sunday
    aschermittwoch = FEASTash wednesday; sonntag laetare = FEASTmothering sunday
    karfreitag = FEASTgood friday; ostern|ostersonntag = FEASTeaster
    ostermontag = FEASTeaster monday
    christi himmelfahrt|himmelfahrt = FEASTascension day; pfingsten|pfingstsonntag = FEASTpentecost
    muttertag = FEASTmother's day; vatertag = FEASTfather's day
    rosenmontag = FEAST48 days before easter; gründonnerstag = FEAST3 days before easter
    karsamstag = FEAST1 days before easter; pfingstmontag = FEAST1 days after pentecost
    fronleichnam = FEAST60 days after easter
    fastnachtssonntag|faschingssonntag|karnevalssonntag = FEAST49 days before easter
    weiberfastnacht|altweiber = FEAST52 days before easter; advent|adventssonntag = ADVENT
    totensonntag|ewigkeitssonntag = FEAST4 days before ANKER; buß = BUSS; bettag = BETTAG
    karneval|fasching|fastnacht|fasnacht|erntedank|erntedankfest = FEASTDOUBT
    # Times of day. With an s, a part of the day may be a habit.
    uhr = UHR; halb|½ = HALB; viertel|¼ = VIERTEL; dreiviertel|drei viertel|¾ = DREIVIERTEL
    pm = pm; um|gegen|so gegen|punkt|um punkt|pünktlich um|genau um = UM; mitternacht = midnight
    in der früh|in der frühe|frühmorgens = AM TEILmorning; spätabends = TEILSevening
    mez|mesz|cet|deutscher zeit|mitteleuropäischer zeit = cet; ortszeit = ORTSZEIT
    zur minute|zu den minuten|zu minute = MINUTE; EST|EDT = est; PST|PDT = pst
    # Small words.
    am = AM; an = AN; bei = BEI; im = IM; in = IN; zum|zur|zu|per = ZUM
    der|die|das|dem|den|des = DER
    ab = AB; von|vom = VON; nach = NACH; vor = VOR; seit = SEIT; so = SO
    auf|über|wegen|straße des|platz des = AUF
    bis|bis einschließlich|bis einschl|bis inkl = BIS
    spätestens|allerspätestens|fällig bis = SPAETESTENS
    beginnend|startend|start|startet|erstmals|erstmalig|beginnt = BEGINN; endet|endend = ENDET
    und|sowie|u|und außerdem = and; oder|bzw = or; dann|danach|anschließend = then; für = for
    außer|ausgenommen|mit ausnahme von = except; nicht|aber nicht|nie|ohne = NICHT; lang = LANG
    nur|aber nur = NUR; zwischen = between; während|solange = during; später = later
    innerhalb|innerhalb von|binnen|innert = BINNEN; fällig = FAELLIG; frist = FRIST
    vorher|davor|zuvor = VORHER; früher|im voraus|vorher anzeigen|früher anzeigen = FRUEHER
    ab sofort|von nun an = from now on; bis auf weiteres|unbefristet = until further notice
    irgendwann|erst|schon|bereits|gleich|direkt|wieder|frühestens = FUELL; noch = NOCH; fast = FAST
    nach dem nächsten|im laufe = DOUBT; gezählt ab = counting from; gezählt ab dem letzten ping = ,
    # After it is done, after another one, and on request.
    nach erledigung|nach der erledigung|nach der letzten erledigung|ab erledigung = after done
    nach abschluss|nach dem erledigen|nach erledigt|nach dem letzten mal = after done
    nachdem ich es erledigt habe|nachdem es erledigt wurde = after done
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
    stock|etage|og|klasse|geburtstag|hochzeitstag|platz|teil|versuch|jubiläum = STUFE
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
    **DAY_NAMES,
    **{f"{name}s|{name}e|{name}en": f"{day}s" for name, day in DAY_NAMES.items()},
    **{a + b: f"{day} TEIL{part}" for a, day in DAY_NAMES.items() for b, part in _PARTS.items()},
    **{
        f"{a}{b}s": f"{day}s TEIL{part}"
        for a, day in DAY_NAMES.items()
        for b, part in _PARTS.items()
    },
    **{name: f"TEIL{part}" for name, part in _PARTS.items()},
    **{f"{name}s": f"TEILS{part}" for name, part in _PARTS.items()},
    **paired("mo di mi do fr sa So", (f"KURZ{day}" for day in DAYS)),
    **dict(zip(MONTH_NAMES, MONTHS, strict=True)),
    **paired("jan feb|febr mär|mrz apr", (f"KURZ{month}" for month in MONTHS[:4])),
    **paired("jun jul aug sep|sept okt nov dez", (f"KURZ{month}" for month in MONTHS[5:])),
    **{name: str(n) for n, name in enumerate(NUMBERS[1:], 2)},
    **{f"{name}mal": f"{n} MAL" for n, name in enumerate(NUMBERS[:20], 1)},
    **{f"{name}*": f"NTER {n}." for n, name in enumerate(NTHS, 1)},
    **{name: f"OFT {unit}" for name, unit in _OFTEN.items()},
    **{a + b: f"{n}-OFT {_OFTEN[b]}" for b in _OFTEN for n, a in enumerate(NUMBERS[:14], 1)},
    **listed(_LISTED),
}


def _spellings(words: str) -> str:
    """Returns the words with each ending for a star, and also with "ae" for "ä" and so on."""
    forms = dict.fromkeys(words.replace("*", f"e{end}") for end in ("", *"mnrs"))
    typed = "|".join(forms)
    return f"{typed}|{typed.replace('ä', 'ae').replace('ö', 'oe').replace('ü', 'ue')}"


WORDS = {_spellings(words): english for words, english in _WORDS.items()}
