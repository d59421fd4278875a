"""Spanish, as it is written in Spain and in Latin America."""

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

_DAYS = "lunes martes miércoles jueves viernes sábado domingo"
_MONTHS = "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre"
_NUMBERS = """dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince
    dieciséis diecisiete dieciocho diecinueve veinte veintiuno|veintiún|veintiuna veintidós
    veintitrés veinticuatro veinticinco veintiséis veintisiete veintiocho veintinueve treinta
    treinta-y-uno|treinta-y-un"""
_ORDINALS = """primero|primer|primera|primeros|primeras segundo|segunda tercero|tercer|tercera
    cuarta quinto|quinta sexto séptimo octavo noveno décimo"""
_ZONES = {
    "hora de Madrid|hora de España|hora española|hora peninsular": "madrid",
    "hora de Canarias|hora canaria": "canary",
    "hora de México|hora de Ciudad de México|hora de CDMX": "mexico city",
    "hora de Argentina|hora argentina|hora de Buenos Aires": "buenos aires",
    "hora de Colombia|hora de Bogotá": "bogota",
    "hora de Chile|hora de Santiago": "santiago",
    "hora de Perú|hora de Lima": "lima",
    "hora de Nueva York|hora del este": "new york",
    "hora de Londres": "london",
    "hora local": "local",
}
_WORDS = {
    **paired(_DAYS, DAYS),
    **paired("lun MAR mié|miérc jue|juev vie|vier sáb dom", DAYS),
    **paired("sábados domingos", ["saturdays", "sundays"]),
    **paired(_MONTHS, MONTHS),
    **paired("ene feb mzo abr may jun jul ago sep|sept|setiembre oct nov dic", MONTHS),
    **paired(_NUMBERS, range(2, 32)),
    **paired("treinta-y-cinco cuarenta cuarenta-y-cinco cincuenta", range(35, 55, 5)),
    **paired("cincuenta-y-cinco sesenta noventa un-par-de", [55, 60, 90, 2]),
    **paired(_ORDINALS, (f"{number}NTH" for number in range(1, 11))),
    **{names: f"{city} time" for names, city in _ZONES.items()},
    # Small words. They get English only beside words of time.
    **paired("el la los las a de en por para con", "EL LA LOS LAS A DE EN POR PARA CON".split()),
    **paired("del al un|una|uno y|e o|u sí no", ["DE EL", "A EL", "UN", "and", "OR", "SI", "NO"]),
    **paired("º|ª|er|ero|ro|ra|do|da|to|vo|mo mar|MAR cuarto", ["NTH", "MAR", "CUARTO"]),
    **paired("medio|media menos otro|otra que", ["HALF", "MENOS", "OTRO", "QUE"]),
    **paired("m p am pm h|hs|hr|hrs x", ["M", "P", "am", "pm", "hours", "x"]),
    # Units.
    **paired("segundos|seg minuto minutos|min|mins", ["seconds", "minute", "minutes"]),
    **paired("hora horas día días semana|sem semanas", "hour hours day days week weeks".split()),
    **paired("mes meses trimestre trimestres", "month months quarter quarters".split()),
    **paired("año años vez veces", "year years VEZ times".split()),
    **paired("bimestre cuatrimestre semestre", ["2 months", "4 months", "6 months"]),
    "quince días|una quincena": "2 weeks",
    "día laborable|día hábil|día laboral|día de trabajo|día útil": "workday",
    "días laborables|días hábiles|días laborales|días de trabajo|laborables": "workdays",
    "día entre semana|día de semana": "weekday",
    "días entre semana|días de entre semana|días de semana|días de diario": "weekdays",
    "entre semana|entresemana": "on weekdays",
    "fin de semana|finde": "weekend",
    "fines de semana|findes": "weekends",
    "festivo|festivos|feriado|feriados|día festivo|días festivos|días feriados": "holidays",
    **paired("par|pares impar|impares|nones", ["EVEN", "ODD"]),
    # Days, and parts of them.
    "hoy|hoy mismo|el día de hoy|hoy día": "today",
    "mañana|mñn|mañana mismo|el día de mañana": "tomorrow",
    **paired("pasado-mañana ayer anteayer|antier", ["day after tomorrow", "yesterday", "DOUBT"]),
    **paired("mañanas tarde tardes", "mornings afternoon afternoons".split()),
    **paired("noche noches madrugada", "night nights MADRUGADA".split()),
    **paired("mediodía|medio-día medianoche|media-noche ahora", ["noon", "midnight", "now"]),
    **paired("en-punto a-primera-hora más-tarde", ["SHARP", "first thing", "LATER"]),
    "este|esta": "THIS",
    "próximo|próxima|próximos|próximas|próx|siguiente|siguientes": "NEXT",
    "que viene|que entra|entrante": "COMING",
    "último|última|últimos|últimas": "LAST",
    **paired("penúltimo|penúltima antepenúltimo", ["2NTH LAST", "3NTH LAST"]),
    **paired("fin|final|finales|fines mediados|mitad", ["END", "MIDDLE"]),
    "principio|principios|inicio|inicios|comienzo|comienzos": "START",
    # Feasts. One is a day only with a word such as "en" or "cada" before it.
    "Navidad|día de Navidad": "FEAST christmas",
    "Nochebuena|Noche Buena": "FEAST christmas eve",
    "Nochevieja|Noche Vieja": "FEAST new year's eve",
    "Año Nuevo|día de Año Nuevo": "FEAST new year's day",
    "Reyes|día de Reyes": "FEAST 6 january",
    "San Valentín|día de San Valentín": "FEAST valentine's day",
    "Martes de Carnaval": "FEAST shrove tuesday",
    "Miércoles de Ceniza": "FEAST ash wednesday",
    "Domingo de Laetare": "FEAST mothering sunday",
    "Domingo de Ramos": "FEAST palm sunday",
    "Viernes Santo": "FEAST good friday",
    "Pascua|Domingo de Pascua|Domingo de Resurrección": "FEAST easter",
    "Lunes de Pascua": "FEAST easter monday",
    "día de la Ascensión": "FEAST ascension day",
    "Pentecostés|Domingo de Pentecostés": "FEAST pentecost",
    "día de la madre|día de las madres": "FEAST mother's day",
    "día del padre": "FEAST father's day",
    "Jueves Santo|Sábado Santo|Semana Santa|Todos los Santos": "DOUBT",
    # How often.
    "cada|todos los|todas las": "every",
    "diariamente|a diario|todos los días de la semana": "every day",
    **paired("semanalmente mensualmente anualmente", ["every week", "every month", "every year"]),
    **paired("bimestralmente trimestralmente", ["every 2 months", "every quarter"]),
    "semestralmente": "every 6 months",
    **paired("diario|diaria semanal mensual", ["ADJ day", "ADJ week", "ADJ month"]),
    **paired("trimestral anual", ["ADJ quarter", "ADJ year"]),
    **paired("bimestral semestral", ["ADJ 2 months", "ADJ 6 months"]),
    "día por medio|día de por medio|interdiario": "every 2 days",
    "alternos|alternas|alternados|por medio|de por medio": "ALTERNATE",
    "aproximadamente|aprox|más o menos": "roughly",
    "unos|unas": "SOME",
    "al menos|por lo menos|como mínimo|mínimo": "at least",
    "como máximo|máximo|como mucho": "at most",
    "repetir|se repite|repite|que se repita": "REPEAT",
    "de descanso|libres|de pausa": "NO",
    # After it is done, or after something else.
    "hacerla|hacerlo|hecha|hecho|completarla|completarlo|completada|completado|completarse": "DONE",
    "terminarla|terminarlo|terminada|terminado|acabarla|acabarlo|haberla hecho|finalizada": "DONE",
    "haberlo hecho|la última vez|última vez|por última vez": "LASTTIME",
    **paired("hacer|completar|finalizar terminar|acabar hace", ["FINISH", "FINISH", "AGO"]),
    "esté hecha|esté hecho|se haga|termine|se termine|se complete|acabe|finalice": "is done",
    **paired("tenga-éxito|salga-bien falle cuando", ["succeeds", "fails", "when"]),
    "solo cuando lo necesite|solo cuando la necesite|solo cuando haga falta": "only when i need it",
    "solo a mano|solo manualmente|bajo demanda|a demanda": "only on demand",
    "contando desde el último ping": "PING",
    # Starts, ends and exceptions.
    "a partir|empezando|comenzando|empieza|comienza|iniciando": "STARTING",
    **paired("desde hasta entre durante", ["from", "until", "between", "DURING"]),
    **paired("contando-desde en-adelante dentro-de", ["counting from", "onwards", "EN"]),
    **paired("antes después|tras luego", ["before", "after", "then"]),
    **paired("anterior|previo posterior solo|solamente", ["PREVIOUS", "NEXT", "only"]),
    "excepto|salvo|exceptuando|pero no|a excepción de|sin contar": "except",
    "a más tardar|como muy tarde|como tarde|no más tarde de": "by",
    "sobre|hacia|a eso de|alrededor de|como a|tipo": "AROUND",
    **paired("en-total siempre pero", ["in total", "always", "BUT"]),
    "una sola vez|solo una vez": "just once",
    # The other clauses of a line.
    "recuérdame|recuérdamelo|recordarme|recordame|avísame|avisarme|recuérdanos": "remind me",
    "acuérdate de|acordarme de|acordarse de|no olvidar|no olvides|no te olvides de": "remind me",
    **paired("recordar|avisar recordatorio|aviso por-favor", ["REMIND", "REMINDER", "please"]),
    "insiste|insistir|insísteme|insistiendo": "nag",
    "de antelación|de anticipación|de adelanto|por adelantado": "early",
    "con plazo de|con un plazo de|plazo de|plazo": "due within",
    **paired("por-turnos|se-turnan|turnándose una-semana-cada-uno", ["in turns", "a week each"]),
    # A title's words that the second check knows in English.
    "cena|cenar|dormir|acostar|acostarse|acostarme|fiesta|cine|película|copas": "dinner",
    "pastilla|pastillas|antibiótico|medicina|medicamento|jarabe|ibuprofeno|gotas|tomar": "pills",
    "pagar|entregar|enviar|presentar|mandar|devolver": "pay",
}


def _after(words: str) -> str:
    """Returns a pattern that takes nothing, and needs one of the words to come just before."""
    return "(?:" + "|".join(rf"(?<=\b{each} )" for each in words.split("|")) + ")"


_DATE = r"(?:3[01]|[12]\d|0?[1-9])"
_CLOCK = r"(?:[01]?\d|2[0-4])(?:[:.][0-5]\d)?"
_NO_AMOUNT = rf"(?![:.,/]\d| ?(?:%|€|\$|[ap]m\b|{UNIT}\b|times\b))"
_NTH = r"(?:\d+th|last)"
_KIND = rf"(?:{DAY}s?|(?:work|week)?days?|weekend|week)"
_A_DAY = (
    rf"(?:{DAY}|{MONTH}|today|tomorrow|day after|next|this|the|on|every|\d+ {MONTH}|\d+[-/]\d+)"
)
_PATTERNS: list[tuple[str, Replacement]] = [
    # Short forms and numbers.
    (rf"(?<=\d )(DE )?MAR(?![ ,]+(?:and )?{DAY})", r"\1march"),
    (
        rf"{_after('EL|LOS|every')}MAR(?= A LAS| and {DAY})|MAR(?=\.?,? ?(?:and |-)?{DAY}| \d)",
        "tuesday",
    ),
    (r"(\d+)\.?(?:NTH|°)", r"\1NTH"),
    (r"(\d*) ?A\.? ?M\.?", lambda found: f"{found[1]} am"),
    (r"(\d*) ?P\.? ?M\.?", lambda found: f"{found[1]} pm"),
    (r"(\d+)hours(\d\d)", r"\1:\2"),
    (r"(\d+)(hours|minutes|am|pm)", r"\1 \2"),
    (r"(?:UN )?CUARTO DE hour", "15 minutes"),
    (r"HALF hour", "30 minutes"),
    (r"HALF year", "6 months"),
    (r"(?:UN |(\d+) )?(hour|year)s? and HALF", lambda it: f"{it[1] or 1} {it[2]} and a half"),
    (rf"UN(?= {UNIT}| DE {MONTH})|{_after('LA|EL|day')}UN", "1"),
    (r"UN VEZ|1 VEZ", "1 times"),
    (r"(every )?SOME (?=\d)(\d+)", lambda it: f"roughly every {it[2]}" if it[1] else it[2]),
    # Parts of the day. "Mañana" is the morning only after an article or beside another part.
    (rf"{_after('LA|THIS|every')}tomorrow|tomorrow(?=(?:,| and) (?:afternoon|night))", "morning"),
    (r"THIS night", "tonight"),
    (rf"THIS ({PART})", r"this \1"),
    # Times.
    (r"(?:A |AROUND )?(?:CUARTO|15 minutes) PARA LAS? (\d\d?)", r"A LAS \1 MENOS 15"),
    (r"(?:A LAS |A )?(5|10|20|25) PARA LAS? (\d\d?)", r"A LAS \2 MENOS \1"),
    (r"(\d\d?) and HALF", r"\1:30"),
    (r"(\d\d?) and CUARTO", r"\1:15"),
    (
        rf"{_after('LAS|LA')}(\d\d?) (?:and |CON )?([0-5][05]|5)(?: minutes)?{_NO_AMOUNT}(?! _)",
        lambda it: f"{it[1]}:{it[2]:0>2}",
    ),
    (rf"(LAS? {_CLOCK}|\d\d?:\d\d) (?:hours?|SHARP)", r"\1"),
    (r"(12(?::\d\d)?) DE (?:LA morning|EL day)", r"\1 pm"),
    (rf"({_CLOCK}) DE EL noon", r"\1 pm"),
    (rf"({_CLOCK}) (?:DE|EN|POR) LA MADRUGADA", r"\1 am"),
    (rf"({_CLOCK}) DE LA ({PART})", r"\1 in the \2"),
    (rf"(?:POR|EN|A) LA ({PART})", r"in the \1"),
    (rf"(?:POR|EN|A) LAS ({PART})s", r"\1s"),
    (r"(?:A|AROUND) (?:EL |LA )?(noon|midnight)", r"at \1"),
    (
        rf"DE (?:LAS? )?({_CLOCK}(?: [ap]m| in the {PART}| hours)?) A (?:LAS? )?({_CLOCK})"
        rf"(?! DE| _)",
        r"from \1 to \2",
    ),
    (rf"(from LAS? {_CLOCK}(?: [ap]m| in the {PART})?) A LAS? ({_CLOCK})", r"\1 to \2"),
    (
        r"(?:A|AROUND) LAS? (\d\d?) MENOS (?:CUARTO|(\d\d?))",
        lambda it: f"at {it[2] or 15} minutes to {it[1]}",
    ),
    (rf"(?:A|AROUND) LAS? ({_CLOCK})", r"at \1"),
    (rf"STARTING DE LAS? ({_CLOCK})", r"starting at \1"),
    (rf"(before|after) DE LAS? (\d\d?){_NO_AMOUNT}", r"\1 \2 o'clock"),
    (r"(before|after) DE (?:LAS? |EL )?(\d\d?[:.]\d\d|\d\d? [ap]m|noon|midnight)", r"\1 \2"),
    (
        rf"(?:{_after('from|until|between|and|by|PARA')}|(?<=, ))(?:LAS? ({_CLOCK})|"
        rf"(?:EL|LA) (noon|midnight))",
        r"\1\2",
    ),
    (
        r"(?<!every )(?<!EN )(?<!POR )(?<!DURING )(?<!DE )(1[3-9]|2[0-3]) hours(?! before| after)",
        r"\1:00",
    ),
    # Days that alternate, and cycles.
    (
        rf"(?:1 |UN )?({UNIT}|{DAY}|weekend|night) SI,? (?:and )?(?:OTRO|UN|1|(?:1 |UN )?\1) NO",
        r"every other \1",
    ),
    (rf"(?:EN |LOS |LAS )?({DAY}|day|week|month|weekend)s? ALTERNATE", r"every other \1"),
    (rf"(\d+(?: {UNIT})?) SI,? (?:and )?(\d+(?: {UNIT})?) NO", r"\1 on \2 off"),
    (r"(?:EN )?(?:LAS )?weeks (EVEN|ODD)", lambda it: f"in {it[1].lower()} weeks"),
    (r"(?:EN |every )?(?:LOS )?days (EVEN|ODD)", lambda it: f"on {it[1].lower()} days"),
    (r"(?:EN |DE )?LAS? (weeks? \d+)", r"in \1"),
    # This one and the next.
    (r"(?:DURING |POR |EN )?L[OA]S NEXT (\d+)", r"for the next \1"),
    (r"(?:DURING |POR |EN )?L[OA]S (\d+) NEXT", r"for the next \1"),
    (
        r"OR (?:EL )?(?:workday (PREVIOUS|NEXT)|(PREVIOUS|NEXT) workday)",
        lambda it: f"or the {(it[1] or it[2]).lower()} workday",
    ),
    (
        rf"(?:EL |LA |THIS )?"
        rf"(?:NEXT ({_KIND}|month|quarter|year)"
        rf"|({_KIND}|month|quarter|year) (?:COMING|NEXT)(?! A ))",
        r"next \1\2",
    ),
    (rf"THIS ({DAY}|weekend|week|month|quarter|year)", r"this \1"),
    (rf"({DAY}) DE (?=(?:next|this) week)(\w+)", r"\1 \2"),
    # Counted days: "el último viernes".
    (r"CUARTO(?= LAST| " + _KIND + r"(?: DE| and|,| every)| and (?:EL )?LAST)", "4NTH"),
    (
        rf"(\d+)NTH(?=(?:(?:,| and| A) (?:EL )?(?:\d+NTH|LAST|\d+))*(?: LAST)? (?:{_KIND}|DE "
        rf"(?:EL |every )?(?:{MONTH}|month)))",
        r"\1th",
    ),
    (rf"LAST(?=(?: \d+)? {_KIND}| DE (?:every )?month|(?:,| and) EL)", "last"),
    (r"(?:EN )?(?:EL|LA|LOS) (\d+)th (\d+) (days|workdays)", r"in the \1th \2 \3"),
    (
        r"(?:EN )?LOS (\d+) (?:1th|last) (days|workdays)",
        lambda it: f"in the {'last' if 'last' in it[0] else 'first'} {it[1]} {it[2]}",
    ),
    (rf"(?:EN )?(?:EL|LA|LOS) ({_NTH})", r"on the \1"),
    # Dates.
    (rf"({_DATE}|\d+th) DE ({MONTH})", r"\1 \2"),
    (rf"({MONTH}) DE (?:EL )?(\d{{4}})", r"\1 \2"),
    (
        rf"(?:LOS|every) (?:days? )?({_DATE}(?:(?:,| and) {_DATE})*){_NO_AMOUNT}(?=$|[,.]| "
        rf"(?:at|DE|§|from|until|STARTING|except|OR EL|in the))",
        r"EVERY \1",
    ),
    (rf"(?:EL|LOS) (?:days? )?({_DATE}){_NO_AMOUNT}(?! _)", r"on the \1th"),
    (rf"^EL (?:day )?({_DATE}){_NO_AMOUNT}", r"on the \1th"),
    (
        rf"(?:EL )?({DAY}),? ({_DATE}){_NO_AMOUNT}(?=$|,| at| in the| {MONTH}| DE)",
        r"on \1 the \2th",
    ),
    (rf"(?<=th and )({_DATE}){_NO_AMOUNT}(?! _)|(?<=th, )({_DATE})(?=,| and| DE)", r"\1\2th"),
    (rf"(?:day )?({_DATE}(?:(?:,| and) {_DATE})*)(?= DE every month)", r"on \1"),
    (r"EVERY ([\d, and]*\d)(?= DE (?:every |EL )?month)", r"on \1"),
    (r"EVERY (\d+)", r"every \1th"),
    (r"EL (\d\d?[-/.]\d\d?(?:[-/.]\d+)?|\d{4}-\d\d-\d\d)(?! _)", r"on \1"),
    (rf"EL (?:day )?({DAY})", r"on \1"),
    (r"EL weekend", "on the weekend"),
    (rf"LOS (?:days )?({DAY}|weekend|weekday|workday)s?", r"on \1s"),
    (rf"every days ({DAY})", r"every \1"),
    (rf"every (\d+) ({DAY})", r"every \1 \2s"),
    (r"(?:EN|LOS|EN LOS) (holidays|workdays|weekdays|weekends)", r"on \1"),
    (r"(?:EL|EN) FEAST", "on"),
    (rf"{_after('every|until|from|except|before DE|after DE')}FEAST (\w+)", r"\1"),
    (r"FEAST (?:\d+ )?[a-z']+(?: (?:eve|day|year's \w+|" + DAY + "))?", "_ _"),
    # The ends and middles of months.
    (r"every END DE (month|quarter|year)", r"every \1 end"),
    (
        r"(?:A )?(?:EL )?(END|START|MIDDLE) DE (?:EL )?(?=every |next |this |month|quarter|year|"
        + MONTH
        + r")(\w+)",
        lambda it: f"at the {it[1].lower()} of {it[2]}",
    ),
    (
        r"DE (?:EL |every )?(month|quarter|year)(?<!DE year)",
        lambda it: f"of {'every' if 'every' in it[0] else 'the'} {it[1]}",
    ),
    # Ranges.
    (rf"DE ({DAY}|{MONTH}) (?:A|until) ({DAY}|{MONTH})", r"from \1 to \2"),
    (rf"({DAY}|{MONTH}) A ({DAY}|{MONTH})", r"\1 to \2"),
    (
        rf"DE on ((?:the \d+th|{DAY}|[\d/-]+)(?: the \d+th)?(?: {MONTH})?(?: \d{{4}})?) "
        rf"(?:A|until) on",
        r"from \1 to",
    ),
    (rf"(\d+th|\d+|{UNIT}) A (?:on )?(the \d+th|\d+(?= {UNIT}| times|,| and| of|$))", r"\1 to \2"),
    (rf"(\d+) OR (\d+)(?= {UNIT}| times)", r"\1 or \2"),
    (r"OR on the last", "or the last"),
    # How often.
    (r"(times|days|x) (?:A LA|A EL|POR|EN LA|EN EL) (day|week|month|year)", r"\1 a \2"),
    (r"ADJ ((?:\d )?\w+)", if_line_has(r"^ADJ|(?<=, )ADJ", r"every \1", r"ADJ \1")),
    (
        r"ADJ (?:\d )?\w+",
        if_line_has(rf"every|{DAY}s|times a|of the month|(?<=EL )ADJ day", "_ _", "DOUBT"),
    ),
    (r"REPEAT(?= every)", "repeat"),
    # After it is done.
    (r"(?:after|from) (?:DE )?(?:DONE|LASTTIME|FINISH(?=$|,| at))", "after done"),
    (r"(?:DONE )?LASTTIME:?", "last done"),
    (rf"AGO (\d+ {UNIT})", r"\1 ago"),
    (r"after DE (?:QUE(?: is done(?= .§))?|FINISH(?= .§))|after DE(?= .§)", "after"),
    (r"(\w+), PING", r"\1"),
    # Starts, ends, offsets and exceptions.
    (r"STARTING(?: DE| from| EN)?(?= " + _A_DAY + r"| now| at)", "starting"),
    (rf"(before|after) DE(?= {_A_DAY})", r"\1"),
    (r"EL (day|workday) (?:PREVIOUS A|before)", r"the \1 before"),
    (rf"LA ({PART}|week) (?:PREVIOUS A|before)", r"the \1 before"),
    (rf"(?:EN|POR)(?= \d+ {UNIT})", lambda it: "in" if it[0] == "EN" else "for"),
    (rf"(?:EN|DURING)(?= {MONTH})", "in"),
    (r"DURING(?= \d)", "for"),
    (rf"MENOS(?= on| in| {DAY}| holidays| {MONTH})", "except"),
    (r"BUT only", "only"),
    (rf"PARA(?= {_A_DAY})", if_line_has(r"^PARA|pay|FINISH", "by", "for")),
    (r"(?:A|CON|DE|PARA) (?:sunday|july|april)(?<!DE july)(?<!DE april)", "_ _"),
    (rf"DE(?= {_A_DAY}| LA {PART})", "of"),
    (
        rf"{_after('of|from|until|between|before|after|by|for|and|to|except|starting')}on (\w+)",
        r"\1",
    ),
    # Reminders.
    (r"remind me (?:QUE|DE)", "remind me"),
    (
        r"(?:CON )?(?:UN )?(?:REMIND|REMINDER)(?= (?:CON )?(?:\d+|the) \w+ (?:before|early))",
        "remind me",
    ),
    (r"CON (\d+ \w+ early)", r"\1"),
    (r"A LA hour(?! DE)", "on time"),
    # What is left is the title's. After one of these small words, no noun is being counted.
    (r"\d+NTH", "_"),
    (r"A|EN|CON|POR|PARA|EL|LA|LOS|LAS|UN|QUE", "via"),
]

_DAY = "(?:lunes|martes|mi[eé]rcoles|jueves|viernes|s[aá]bado|domingo)"
TABLE = Table(
    words=_WORDS,
    patterns=_PATTERNS,
    questions={
        r"cada quincena|quincenalmente": ["cada dos semanas", "el 1 y el 15 de cada mes"],
        r"bimensual(?:mente)?": ["cada dos meses", "el 1 y el 15 de cada mes"],
        r"cada ocho d[ií]as": ["cada semana", "cada 8 días"],
        r"cada tercer d[ií]a(?! h| lab| de)": ["cada 2 días", "cada 3 días"],
        rf"cada segundo ({_DAY})(?! del? )": [r"cada dos \1", r"el segundo \1 de cada mes"],
    },
    offers={
        r"(a las? (?:[1-9]|1[01])(?::\d\d| y media| y cuarto)?)": [
            r"\1 de la tarde",
            r"\1 de la mañana",
        ],
    },
    doubted=r"\w*(?:semanal|mensual|quincen|trimestr|semestr)\w*"
    r"|madrugadas?|verano|invierno|otono|primavera",
    spelled=f"{_DAYS} mañana semana febrero septiembre octubre noviembre diciembre",
    real="marte mates artes partes mares martas marta martel lunas luces lunch "
    "nueves juegues juees jueces manada manzana",
)
