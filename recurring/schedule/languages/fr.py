# ruff: noqa: E501
"""French, as it is written in France, Belgium, Switzerland and Canada."""

import re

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
from recurring.schedule.languages.table import Table

_DAYS = "lundi mardi mercredi jeudi vendredi samedi dimanche"
_MONTHS = "janvier février mars avril mai juin juillet août septembre octobre novembre décembre"
_ONES = "un|une deux trois quatre cinq six sept huit neuf"
_TEENS = "dix onze douze treize quatorze quinze seize dix-sept dix-huit dix-neuf"
_TENS = "vingt trente quarante cinquante soixante"
_NTHS = (
    "premier|première deuxième|second troisième quatrième cinquième sixième septième huitième "
    "neuvième dixième onzième douzième treizième quatorzième quinzième"
)

_NUMBERS = {
    **paired(f"{_ONES} {_TEENS}", range(1, 20)),
    **paired(_TENS, range(20, 70, 10)),
    **{
        f"{ten} {'et ' * (n == 1)}{one}": str(10 * tens + n)
        for tens, ten in enumerate(_TENS.split(), 2)
        for ones in _ONES.split()
        for n in [_ONES.split().index(ones) + 1]
        for one in ones.split("|")
    },
    **paired(_NTHS, ["1st", "2nd", "3rd", *(f"{n}th" for n in range(4, 16))]),
    # These three are also "a", "new" and September.
    "un|une": "UN",
    "neuf": "NEUF",
    "sept": "SEPT",
    "quatre vingt dix": "90",
    "er|re|ère|e|è|ème|ième|nd|nde|ᵉ|ᵉʳ": "TH",
    "dernier|dernière|derniers|dernières": "last",
    "premiers|premières": "first",
    "avant dernier|avant dernière": "2nd to last",
}
_SMALL_WORDS = {
    "le": "LE",
    "la|l": "LA",
    "les": "LES",
    "de|d": "DE",
    "du": "DU",
    "des": "DES",
    "à|a": "A",
    "au": "AU",
    "aux": "AUX",
    "en": "EN",
    "dans": "DANS",
    "sur": "SUR",
    "par": "PAR",
    "pour": "POUR",
    "ce|cet|cette": "CE",
    "vers|aux alentours de": "VERS",
    "et|ainsi que": "and",
    "ou": "or",
    "puis|et ensuite|ensuite": "then",
    "pas": "PAS",
    "mon|ma|mes|ton|ta|tes|son|sa|ses|notre|nos|votre|vos|leur|leurs": "MON",
    "avec|chez|sans": "AVEC",
    # Sam is a person. The rest have words of time in them, and say nothing of when.
    "Sam|là|où|à jour|au jour le jour|du jour|de tous les jours|après rasage|après shampoing": "_",
    "après shampooing|après vente|après ski|avant propos|service de nuit|table de nuit": "_",
}
_DAYS_AND_DATES = {
    **paired(_DAYS, DAYS),
    **paired(_DAYS.replace(" ", "s ") + "s", (f"{day}s" for day in DAYS)),
    **paired("lun mar mer jeu ven sam dim", (f"SHORT {day}" for day in DAYS)),
    **paired(_MONTHS, MONTHS),
    "janv|jan": "january DOT",
    "févr|fév": "february DOT",
    "avr": "april DOT",
    "juil|juill": "july DOT",
    "oct": "october DOT",
    "nov": "november DOT",
    "déc": "december DOT",
    "aujourd'hui|aujourdhui|auj|ajd|aujd|dans la journée": "today",
    "demain|dem1|2main|dmn": "tomorrow",
    "après demain|surlendemain": "the day after tomorrow",
    "hier": "yesterday",
    "maintenant": "now",
    "prochain|prochaine|prochains|prochaines|proch": "NEXT",
    "suivant|suivante|d'après|qui suit": "SUIVANT",
    "précédent|précédente|d'avant|qui précède": "PRECEDENT",
    "qui vient": "VIENT",
    "fin": "FIN",
    "début": "DEBUT",
    "mi|milieu": "MI",
    "week end|weekend|WE": "weekend",
    "week ends|weekends": "weekends",
    "en semaine|jours de semaine": "WEEKDAYS",
    "jour de semaine": "weekday",
    "jour ouvré|jour travaillé|jour de travail": "workday",
    "jours ouvrés|jours travaillés|jours de travail": "workdays",
    "jour férié|férié": "holiday",
    "jours fériés|fériés": "holidays",
    "pair|pairs|paire|paires": "EVEN",
    "impair|impairs|impaire|impaires": "ODD",
}
_FEASTS = {
    "jour de l'an|nouvel an|premier de l'an": "FEAST new year's day",
    "saint valentin|st valentin": "FEAST valentine's day",
    "saint patrick|st patrick": "FEAST st patrick's day",
    "halloween": "FEAST halloween",
    "veille de noël|réveillon de noël": "FEAST christmas eve",
    "noël|jour de noël": "FEAST christmas",
    "lendemain de noël|saint étienne": "FEAST boxing day",
    "saint sylvestre|st sylvestre|réveillon du nouvel an": "FEAST new year's eve",
    "mardi gras": "FEAST shrove tuesday",
    "mercredi des cendres": "FEAST ash wednesday",
    "dimanche des rameaux": "FEAST palm sunday",
    "vendredi saint": "FEAST good friday",
    "pâques|dimanche de pâques|jour de pâques": "FEAST easter",
    "lundi de pâques": "FEAST easter monday",
    "ascension|jeudi de l'ascension": "FEAST ascension day",
    "pentecôte|dimanche de pentecôte|dimanche de la pentecôte": "FEAST pentecost",
    "lundi de pentecôte|lundi de la pentecôte": "FEAST 1 day after pentecost",
    "toussaint": "FEAST 1 november",
    "assomption": "FEAST 15 august",
    "fête des mères": "FEAST mother's day",
    "fête des pères": "FEAST father's day",
    "action de grâce|action de grâces": "FEAST thanksgiving",
}
_UNITS_AND_TIMES = {
    "minute": "minute",
    "minutes|min|mins|mn": "minutes",
    "secondes|sec": "seconds",
    "h": "H",
    "heure|heures|hr|hrs": "HEURES",
    "j|jr|jrs": "J",
    "jour|journée": "day",
    "jours|journées": "days",
    "mois": "month",
    "semaine|sem": "week",
    "semaines": "weeks",
    "trimestre": "quarter",
    "trimestres": "quarters",
    "an|année": "year",
    "ans|années": "years",
    "semestre|semestres": "SEMESTRE",
    "quinze jours|quinzaine|quinzaines|une quinzaine|une quinzaine de jours": "2 weeks",
    "demi heure|demi heures|demie heure|une demi heure|une demie heure": "30 minutes",
    "quart d'heure|quarts d'heure|un quart d'heure": "15 minutes",
    "trois quarts d'heure": "45 minutes",
    "et demi|et demie": "DEMI",
    "et quart|un quart": "QUART",
    "moins": "MOINS",
    "moins le quart|moins quart|moins un quart": "MOINS 15",
    "midi": "MIDI",
    "midis": "MIDIS",
    "minuit": "midnight",
    "am": "am",
    "pm": "pm",
    "matin|matinée|mat|avant midi": "morning",
    "matins": "mornings",
    "après midi|aprem|aprèm": "afternoon",
    "après midis": "afternoons",
    "soir|soirée": "evening",
    "soirs": "evenings",
    "nuit": "night",
    "nuits": "nights",
    "cette nuit": "tonight",
    "pile|précises|précise|pétantes|tapantes": "PILE",
    "heure locale": "local time",
    "heure de paris|heure française": "in europe/paris",
    "heure de bruxelles|heure belge": "in europe/brussels",
    "heure de genève|heure de zurich|heure suisse": "in europe/zurich",
    "heure de montréal|heure du québec|heure de toronto|heure de l'est": "in america/toronto",
    "heure de londres": "in europe/london",
    "heure de new york": "in new york time",
    "heure du pacifique": "in pacific time",
    "heure de tokyo": "in asia/tokyo",
}
_HOW_OFTEN = {
    "tous les|toutes les|tout les|toute les|ts les|tte les|ttes les|à tous les|à toutes les": "TOUS",
    "chaque|à chaque|chq": "TOUS",
    "tlj": "every day",
    "quotidiennement": "daily",
    "hebdomadairement": "weekly",
    "mensuellement": "monthly",
    "trimestriellement": "quarterly",
    "semestriellement": "semiannually",
    "annuellement": "yearly",
    "quotidien|quotidienne|quotidiens|quotidiennes|journalier|journalière": "ADJECTIVE daily",
    "hebdomadaire|hebdomadaires|hebdo": "ADJECTIVE weekly",
    "mensuel|mensuelle|mensuels|mensuelles": "ADJECTIVE monthly",
    "trimestriel|trimestrielle|trimestriels|trimestrielles": "ADJECTIVE quarterly",
    "semestriel|semestrielle|semestriels|semestrielles": "ADJECTIVE semiannually",
    "annuel|annuelle|annuels|annuelles": "ADJECTIVE yearly",
    "fois": "times",
    "x": "x",
    "au moins|au minimum": "at least",
    "au plus|au maximum|maximum": "at most",
    "environ|à peu près|approximativement|grosso modo|plus ou moins": "roughly",
    "de pause|d'arrêt|de repos|off": "off",
}
_LIMITS = {
    "à partir|à compter|à dater": "STARTING",
    "dès|en commençant|commençant|débutant le": "starting",
    "depuis": "since",
    "jusqu|jusque|jusqua": "UNTIL",
    "entre": "between",
    "pendant|durant": "PENDANT",
    "avant": "before",
    "après": "after",
    "d'ici|d'ici à": "DICI",
    "sous": "SOUS",
    "au plus tard": "LATEST",
    "sauf|excepté|hormis|hors|mais pas|à part|à l'exception|en dehors": "except",
    "seulement|uniquement": "only",
    "inclus|incluse|compris": "INCLUS",
    "au total|en tout": "in total",
    "la veille": "the day before",
    "le lendemain": "the day after",
    "il y a": "ILYA",
}
_DONE = "fait faite faits faites terminé terminée terminés terminées fini finie effectué effectuée"
_OTHER_CLAUSES = {
    _DONE.replace(" ", "|"): "FAIT",
    "après la dernière fois|après l'avoir fait|après l'avoir faite|après l'avoir terminé"
    "|après l'avoir terminée|après réalisation|après la réalisation|après achèvement"
    "|après l'achèvement|après exécution|après la précédente|après le précédent"
    "|après avoir terminé|après avoir fini|après complétion": "after done",
    "fait pour la dernière fois|faite pour la dernière fois|dernière fois|la dernière fois"
    "|fait la dernière fois|faite la dernière fois": "last done",
    "après que|après qu|quand|lorsque|lorsqu|dès que|une fois que": "QUAND",
    "est|sont|soit|sera|a été": "EST",
    "réussit|a réussi": "succeeds",
    "échoue|a échoué": "fails",
    "seulement quand j'en ai besoin|uniquement quand j'en ai besoin|seulement quand je la lance"
    "|uniquement quand je la lance|seulement quand je le lance|uniquement quand je le lance"
    "|seulement à la demande|uniquement à la demande|seulement sur demande"
    "|uniquement sur demande": "only when i need it",
    "rappelle moi|rappelez moi|rappeler moi|me rappeler|rappelle nous|préviens moi|prévenez moi"
    "|me prévenir|fais moi penser|faites moi penser|me le rappeler": "remind me",
    "n'oublie pas|n'oubliez pas|ne pas oublier|pas oublier": "don't forget",
    "rappel|rappels|avec un rappel|avec rappel": "RAPPEL",
    "relance moi|relancez moi|me relancer|insiste|insister": "nag me",
    "relance|relancer|relances": "RELANCE",
    "à l'avance|en avance|d'avance|plus tôt": "early",
    "à l'heure|à l'heure prévue|à l'échéance": "ONTIME",
    "à faire sous|à faire en|à faire dans les|à faire dans un délai de|dans un délai de"
    "|délai de": "due within",
    "à tour de rôle|chacun son tour|chacune son tour|en alternance": "in turns",
    "une semaine chacun|une semaine chacune": "a week each",
    "stp|svp|s'il te plaît|s'il vous plaît": "please",
}


def _after(words: str) -> str:
    """Returns a pattern that looks back for one of some words, and a space."""
    return "(?:" + "|".join(rf"(?<=\b{word} )" for word in words.split("|")) + ")"


def _nth(found: re.Match[str]) -> str:
    """Returns a number with the English ordinal's ending."""
    return found[1] + {"1": "st", "2": "nd", "3": "rd"}.get(found[1], "th")


def _minutes_to(found: re.Match[str]) -> str:
    """Returns "huit heures moins dix" as the grammar has it, which does the subtraction."""
    return f"{found[2]} minutes to {found[1]}"


_NTH = r"\d+(?:st|nd|rd|th)"
_WHICH = rf"(?:{_NTH}|last|first)"
_CLOCK = r"(?:\d\d?:\d\d|noon|midnight|\d+ minutes to|\d\d? ?[ap]m)"
_PERIOD = r"(?:week|weekend|month|quarter|year)"
_AMOUNT = rf"\d+(?:\.\d+)? {UNIT}"
_FIGURES = r"(?:\d\d?/\d\d?|\d\d?[.-]\d\d?[.-]\d|\d{4}-\d\d)"
_DATE = rf"(?:{DAY}|{_WHICH}|\d\d? {MONTH}|{_FIGURES}|next|end|start|middle|FEAST)"
_OF_TIME = rf"(?:{DAY}s?|{MONTH}|{UNIT}|{PART}s?|weekends?|today|tomorrow|yesterday|{_DATE})\b"
_BOUND = "starting|until|since|before|after|by|between|from"
_REPEATS = rf"every|{DAY}s|times|once|(?:dai|week|month|year)ly|after done"
_LENGTH = r"(\d\d?) ?(?:H|HEURES)"

_COUNTS = [
    (r"(\d+) ?TH", _nth),
    (r"(?:(?<=\d )|(?<=1st ))SEPT(?:\.(?= ))?(?! H)", "september"),
    (rf"UN(?= (?:{UNIT}|H|HEURES|SEMESTRE|times)\b| (?:{DAY}|weekend|{PART}) SUR)", "1"),
    (rf"SEPT(?= (?:{UNIT}|H|HEURES|{MONTH}|times|A \d|DU month)\b)|{_after('LE|A')}SEPT", "7"),
    (rf"NEUF(?= (?:{UNIT}|H|HEURES|{MONTH}|times|A \d|DU month)\b)|{_after('LE')}NEUF", "9"),
    (rf"({MONTH}) DOT(?:\.(?=[ ,]|$))?", r"\1"),
    (r"(\d+) ?J", r"\1 days"),
    (rf"(\d+)({UNIT}|times)", r"\1 \2"),
    (r"(\d+),(\d+)(?= ?(?:H|HEURES|years?)\b)", r"\1.\2"),
    (r"(?:1 )?SEMESTRE", "6 month"),
    (r"1 years? DEMI", "18 months"),
    # A short day is also a word, such as "mer" or "jeu", unless more of a date is beside it.
    (rf"(?<=\d )SHORT tuesday\.?(?! \d\d? {MONTH})", "march"),
    (rf"SHORT ({DAY})\.?(?= ?(?:[-/,]|and|AU) ?(?:SHORT )?{DAY})", r"\1"),
    (rf"(?:{_after('TOUS|except|day and|day AU|day,|CE')}|(?<=day[-/]))SHORT ({DAY})\.?", r"\1"),
    (rf"(?<!LA )(?<!DE )(?<!UN )(?<!EN )SHORT ({DAY})(?:\.(?= )|(?= \d\d? {MONTH}))", r"\1"),
    (r"SHORT (monday|tuesday|friday|sunday)", r"\1"),
    (rf"(?<!LA )(?<!DE )(?<!LE )(?<!DU )SHORT {DAY}(?= (?:A )?\d| {PART}| NEXT)", "DOUBT"),
    (rf"SHORT {DAY}", "_"),
]
_IS_A_LENGTH = _after("TOUS|AUX|DANS|PENDANT|SOUS|DICI|EN|ILYA|RAPPEL")
_TIMES = [
    # "2h" is a length of time or a time of day, by the words around it.
    (rf"{_IS_A_LENGTH}{_LENGTH} ?(\d\d)(?: ?minutes)?", r"\1 hours \2 minutes"),
    (
        rf"{_LENGTH} ?(\d\d)(?: ?minutes)?(?= (?:before|after|early|QUAND)(?! \w+day))",
        r"\1 hours \2 minutes",
    ),
    (rf"{_IS_A_LENGTH}{_LENGTH} DEMI", r"\1 hours 30 minutes"),
    (rf"{_IS_A_LENGTH}([\d.]+) ?(?:H|HEURES)", r"\1 hours"),
    (rf"(?<!\bA ){_LENGTH}(?= (?:before|after|early|QUAND|PAR))", r"\1 hours"),
    (rf"{_after('TOUS|PAR|AUX')}HEURES", "hour"),
    (r"MIDI (?:DEMI|30)", "12:30"),
    (r"MIDI QUART", "12:15"),
    (r"midnight (?:DEMI|30)", "00:30"),
    (r"midnight QUART", "00:15"),
    (rf"{_LENGTH} DEMI", r"\1:30"),
    (rf"{_LENGTH} QUART", r"\1:15"),
    (r"(\d\d?|MIDI|midnight)(?: ?(?:H|HEURES))? MOINS (\d\d?)(?: minutes)?", _minutes_to),
    (rf"{_LENGTH} ?([0-5]\d)(?: ?minutes)?(?! (?:{MONTH}|times|{UNIT})\b| ?H|/)", r"\1:\2"),
    (rf"{_LENGTH} 5", r"\1:05"),
    (
        rf"(?:{_after('A|VERS|DE|between|and|before|after|starting|tomorrow|today|morning|evening|afternoon')}|(?<=day ))(\d\d?) ?HEURES",
        r"\1H",
    ),
    (r"(\d\d?) ?HEURES(?= (?:DU|DE LA) (?:morning|afternoon|evening))", r"\1H"),
    (r"(\d+) ?HEURES", r"\1 hours"),
    (r"(?<=_ )([1-6]) ?H(?! ?- ?\d| D[UE] (?:LA )?(?:morning|afternoon|evening))", r"\1 hours"),
    (r"(?<!\bA )(\d+) ?H(?= DE _)", r"\1 hours"),
    (r"24 ?H ?(?:/|SUR) ?24", "_"),
    (r"([01]?\d|2\d) ?H", r"\1:00"),
    (r"(\d\d?:\d\d) ?H", r"\1"),
    (r"(?:DE|between) (\d\d?)(?= (?:A|and) \d\d?:)", lambda found: f"{found[0]}:00"),
    (r"CE MIDI", "today at noon"),
    (r"TOUS MIDIS?|LES MIDIS", "every day at noon"),
    (rf"(?<!D[UE] )(?:LE )?MIDIS?|MIDI(?= A {_CLOCK})", "noon"),
    (r"(?:(?<=\d )|(?<=noon ))(?:DU|DE LA) (morning|afternoon|evening|night)", r"in the \1"),
    (rf"DE(?= {_CLOCK}(?: in the {PART})? (?:A|UNTIL))", "from"),
    (rf"(?<=from )({_CLOCK}(?: in the {PART})?) A(?= {_CLOCK})", r"\1 to"),
    (rf"UNTIL A(?= {_CLOCK})", "until"),
    (rf"STARTING DE(?= {_CLOCK})", "starting at"),
    (rf"(?:A|VERS|A roughly)(?= {_CLOCK}| \d\d? in the)", "at"),
    (r"(?:(?<=day )|(?<=days )|(?<=tomorrow ))A(?= \d\d?(?:,|$))", "at"),
    (r"(?<!at )(?<!and )(?=\d+ minutes to)(\d+)", r"at \1"),
    (r"(?:(?<=:\d\d )|(?<=noon ))PILE", "sharp"),
    (rf"CE(?= (?:{PART}|{DAY}|{_PERIOD})\b)", "this"),
    (rf"(?:(?:DANS )?L[EA]|EN|AU)(?= {PART}\b)", "in the"),
    (rf"(?<!day )LES(?= {PART}s)", "every"),
]
_DATES = [
    (rf"(?:L[EA] )?({_PERIOD}|{DAY}|workday) NEXT", r"next \1"),
    (rf"(?:L[EA] )?NEXT ({_PERIOD}|{DAY}|workday)", r"next \1"),
    (rf"(?:L[EA] )?({DAY}) VIENT", r"this \1"),
    (r"LES (\d+) NEXT", r"the next \1"),
    (rf"(?:LE )?({DAY}) last", r"last \1"),
    (
        rf"(?<={DAY[-4:-1]} )EN (8|15)(?! \w)",
        lambda found: "week" if found[1] == "8" else "fortnight",
    ),
    (r"(?:L[EA] )?workday (?:SUIVANT)", "the next workday"),
    (r"(?:L[EA] )?workday (?:PRECEDENT)", "the previous workday"),
    (rf"(?:LE )?({DAY}) (?:SUIVANT|after)(?= LE {_WHICH} {DAY})", r"the \1 after"),
    (rf"(?:LE )?({DAY}) (?:PRECEDENT|before)(?= LE {_WHICH} {DAY})", r"the \1 before"),
    # The start, the middle and the end of a month or a year.
    (r"TOUS FIN DE (month|quarter|year)", r"every \1 end"),
    (
        rf"(?:A LA |EN |LA )?FIN(?: D[EU])?(?: LA)?(?= (?:{MONTH}|(?:this |next |TOUS )?{_PERIOD})\b)",
        "end of",
    ),
    (
        rf"(?:AU |EN |LE )?DEBUT(?: D[EU])?(?: LA)?(?= (?:{MONTH}|(?:next |TOUS )?{_PERIOD})\b)",
        "start of",
    ),
    (rf"(?:A LA |AU |EN |LA )?MI(?: D[EU])?[- ]({MONTH}|next month|TOUS month)", r"middle of \1"),
    # A number is a day of the month where nothing follows that it could count.
    (
        rf"(?:{_after('LE|LES|DU|AU|TOUS|th and|st and|th,|st,')}|(?<=day ))(\d\d?)(?=$|,(?!\d)| (?:at|DU month|DE TOUS|DU next|DE this|TOUS|AU|UNTIL|or (?!\d)\w+|except|STARTING|LATEST|LA|LES|LE|in the)\b| and (?:LE )?(?:\d|last)| ?[§!])(?! (?:AU|UNTIL AU|and) _)",
        _nth,
    ),
    (r"(?<=^LE )(\d\d?)(?= _)", _nth),
    (
        r"(?:(?<=th and )|(?<=st and )|(?<=th, )|(?<=st, ))(\d\d?)(?=$|,| (?:at|DU month|DE TOUS|and)\b)",
        _nth,
    ),
    (rf"(?<=\d )({MONTH}) NEXT", r"\1"),
    (rf"(?:DU|DE LA|DE)(?= (?:next |this |TOUS ){_PERIOD})", "of"),
    (
        rf"(?:(?<=day )|(?<=days )|(?<=\d\w\w )|(?<=week )|(?<=weekend )|(?<=last ))(?:DU|DE LA)(?= {_PERIOD}\b)",
        "of the",
    ),
    (rf"(?:AU|DU) month DE(?= {MONTH})|of the month DE(?= {MONTH})", "in"),
    (rf"EN(?= {MONTH}| weeks? (?:\d|EVEN|ODD))", "in"),
    (r"WEEKDAYS(?= \d\d?(?![\d:])| EVEN| ODD)", "in week"),
    (
        r"(?:LES |DES |TOUS |in )?(?:weeks?) (EVEN|ODD)",
        lambda found: f"in {found[1].lower()} weeks",
    ),
    (r"(?:LES|TOUS) days (EVEN|ODD)", lambda found: f"every {found[1].lower()} day"),
    (r"(?:LA|LES)(?= weeks? \d)", "in"),
]
_REPEATING = [
    (rf"1 ({UNIT}|{DAY}|{PART}|weekend) SUR 2", r"every other \1"),
    (
        rf"1 ({UNIT}|{DAY}|weekend) SUR (\d)",
        lambda found: f"every {found[2]} {found[1].removesuffix('s')}s",
    ),
    (r"7 days ?(?:SUR|/) ?7", "every day"),
    (r"(?:TOUS|LES) WEEKDAYS", "every weekday"),
    (r"WEEKDAYS", "on weekdays"),
    (rf"(?:TOUS|AUX) (\d+) (?:A|or)(?= {_AMOUNT})", r"every \1 to"),
    (rf"AUX(?= {_AMOUNT})", "every"),
    (rf"TOUS(?= (?:roughly |! )?(?:\d|{_OF_TIME}|_ {UNIT}|noon))", "every"),
    (rf"PAR(?= {UNIT}\b)", "per"),
    (r"1 times(?= (?:per|every))", "once"),
    (r"(?:(?<=^)|(?<=, ))ADJECTIVE (\w+)(?=$|,| (?:LE|at)\b)", r"\1"),
    (r"ADJECTIVE (\w+)", r"the \1 _"),
    (
        r"(\d+ (?:days?|weeks?))(?: AVEC)?(?=(?:,| then|, then| and)? \d+ (?:days?|weeks?) (?:off|AVEC$))",
        r"\1 on",
    ),
]
_BOUNDS = [
    (
        rf"(?:DU|DE)(?= (?:{DAY}|{MONTH}|{_NTH}|{_FIGURES}|\d\d? {MONTH}|tomorrow|today)[^_§]{{0,24}} (?:AU?|UNTIL AU?) (?:\d|{DAY}|{MONTH}|last))",
        "from",
    ),
    (
        rf"(?<![_§] )(?<!UNTIL )AU?(?= (?:{DAY}|{MONTH}|{_NTH}|{_FIGURES}|\d\d? {MONTH}|last)\b)",
        if_line_has("from|except", "to", r"\g<0>"),
    ),
    (rf"STARTING (?:DU|DE LA|DE)(?= {_OF_TIME}| now| this| the| in)", "starting"),
    (
        rf"UNTIL (?:AU|A LA|A|EN)(?= {_OF_TIME}| this| the| \d{{4}})|UNTIL(?= (?:in|end|start|middle|next|tomorrow)\b)",
        "until",
    ),
    (r"STARTING(?= (?:of|in|from)\b)(?: of| from)?", "starting"),
    (r"DES(?= tomorrow| today| now)", "starting"),
    (
        r"(?:(?<=\d )|(?<=\d\w\w )|(?<=day )|" + "|".join(f"(?<={m} )" for m in MONTHS) + ")INCLUS",
        "inclusive",
    ),
    (rf"(?:DANS|DICI)(?= (?:roughly )?{_AMOUNT})", "in"),
    (rf"(?:SOUS|DANS LES)(?= {_AMOUNT})", if_line_has(_REPEATS, "due within", "within")),
    (rf"(?:DICI|LATEST)(?: L[EA])?(?= {_OF_TIME}| this| {_CLOCK})", "by"),
    (r"LATEST", "at the latest"),
    (rf"PENDANT(?= {_AMOUNT}| \d+ times| the next)", "for"),
    (rf"POUR(?= {_AMOUNT}| \d+ times)", "for"),
    (rf"ILYA ({_AMOUNT})", r"\1 ago"),
    (r"(?:LES|DANS LES|PENDANT LES) (\d+) (first|last)(?= (?:work)?days)", r"in the \2 \1"),
    (rf"(?:(?<=day )|(?<=end ))DE(?= {MONTH})", "of"),
]
_ARTICLES = [
    (rf"{_after(_BOUND)}L[EA](?= {DAY}\b| {_FIGURES})", ""),
    (rf"{_after(_BOUND)}L[EA]S?(?= {_DATE})", "the"),
    (rf"(?<=and )LE(?= {_NTH}| \d\d? {MONTH})", "the"),
    # "Le lundi" is every Monday, unless a date or a week goes with it.
    (
        rf"LE(?= {DAY} (?:\d\d? {MONTH}|{_NTH}|{_FIGURES}|of (?:next|this)|next|SUIVANT|PRECEDENT))",
        "on",
    ),
    (rf"(?<!week )LE ({DAY}|weekend)", r"on \1s"),
    (rf"LES?(?= (?:{DAY}s?|weekends|workdays|holidays?|{_FIGURES}\d*)\b)", "on"),
    (
        rf"L[EA]S?(?= (?:\d\d? {MONTH}|{_NTH}(?! _)|last (?:{DAY}|{UNIT}|weekend)|\d\d?(?:,| and) \d))",
        "on the",
    ),
    (r"(?:A LA|A|LE|TOUS LA) FEAST", "on"),
    (rf"{_after(_BOUND + '|every|except|the|and')}(?:LA )?FEAST", ""),
    (
        r"FEAST [\w' ]+?(?= [A-Z_§]|$|,| (?:every|at|on|tomorrow|today|this|next|in|before|until|for)\b| \w+day\b)",
        "_",
    ),
    # A French day never describes the noun after it, as an English one may.
    (rf"(?:^|(?<=_ ))({DAY})(?= _| [A-Z])", r"on \1"),
]
_CLAUSES = [
    (r"(?:after|1 times) FAIT", "after done"),
    (r"EST FAIT", "is done"),
    (r"QUAND(?=.* (?:is done|succeeds|fails))", "after"),
    (rf"RAPPEL(?= (?:{_AMOUNT}|the day before|ONTIME))", "remind me"),
    (rf"{_after('remind me|before and')}ONTIME", "on time"),
    (r"(?:(?<=, )|(?<=\d )|(?<=and ))RELANCE(?= every)", "nag me"),
    (rf"(?:{_after('remind me|forget')})(?:DE|A)(?= _)", "to"),
    # What is left tells the grammar that a day is a noun's own, as in "le journal du dimanche".
    (rf"(?:DE LA|D[EU]|DES)(?= {_OF_TIME}| this| {_CLOCK})", "of"),
    (rf"(?:POUR(?: L[EA])?)(?= {_OF_TIME}| this| on| {_CLOCK})", "for"),
    (rf"(?:L[EA]S?|UN|MON)(?= {_OF_TIME}| _)", "the"),
    (r"DE(?= _)", "to"),
    (r"(?:AVEC|POUR|AUX?|A|DANS|SUR)(?= (?:_|the))", "with"),
]

TABLE = Table(
    words=_NUMBERS
    | _SMALL_WORDS
    | _DAYS_AND_DATES
    | _FEASTS
    | _UNITS_AND_TIMES
    | _HOW_OFTEN
    | _LIMITS
    | _OTHER_CLAUSES,
    patterns=_COUNTS + _TIMES + _DATES + _REPEATING + _BOUNDS + _ARTICLES + _CLAUSES,
    questions={
        r"(?:tous )?les jours ouvrables|chaque jour ouvrable": [
            "tous les jours ouvrés",
            "du lundi au samedi",
        ],
        r"jour(s?) ouvrables?": [r"jour\1 ouvré\1"],
    },
    offers={},
    doubted=r"(?:bi|tri)?(?:hebdo|mensuel|quotidien|annuel|trimestri|semestri)\w*|\w*zaines?"
    r"|prochaine?s?|lendemain|veille|printemps|automne|hiver|ouvrables?|jusqu\w*",
    spelled=f"{_DAYS} demain semaine semaines janvier février juillet septembre octobre novembre "
    "décembre prochain prochaine",
    real="marli maudi mardis samedis demains domain dédain semaient marri jeudis marais",
)
