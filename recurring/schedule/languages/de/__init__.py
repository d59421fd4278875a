"""German, as it is written in Germany, Austria and Switzerland."""

from recurring.schedule.languages.de.patterns import PATTERNS
from recurring.schedule.languages.de.words import DAY_NAMES, MONTH_NAMES, NTHS, NUMBERS, WORDS
from recurring.schedule.languages.table import Table
from recurring.schedule.languages.zones import zone_words

_A_DAY = "|".join(DAY_NAMES)
_AT = r"(?:um|gegen|halb|\w*viertel(?: nach| vor)?) "
_EARLY = rf"{_AT}(?:[1-6](?:[:.]\d\d)?|eins|{'|'.join(NUMBERS[:6])})|[1-6](?::\d\d|(?= uhr))"
_LATE = rf"{_AT}(?:(?:[7-9]|1[01])(?:[:.]\d\d)?|{'|'.join(NUMBERS[6:11])})"
# "Jeden zweiten Montag" is every other one, or the month's second.
_EVERY_FEW = {
    rf"(?:{_A_DAY})\w*|mo|di|mi|do|fr|sa|so": r"alle {} Wochen am \1",
    "arbeitstag|werktag": "alle {} Arbeitstage",
}
_NOT_OF_A_MONTH = rf"(?!.*\b(?:monats?|monatlich|quartals?|im (?:{'|'.join(MONTH_NAMES)}))\b)"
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
        for n, nth in enumerate(NTHS[1:4], 2)
        for days, interval in _EVERY_FEW.items()
    },
    rf"(?:am )?übernächste[nr] ({_A_DAY})": [r"\1 übernächster Woche", r"\1 nächster Woche"],
    "alle acht tage": ["jede Woche", "alle 8 Tage"],
    "in acht tagen": ["in einer Woche", "in 8 Tagen"],
}
_OFFERS = {
    rf"nächste[nmr] ((?:{_A_DAY})\w*)": [r"diesen \1", r"nächste Woche \1"],
    "(?:am )?nächste[ns] wochenende": ["dieses Wochenende", "nächste Woche Samstag"],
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
    rf"(?:{_A_DAY}) und (?:am )?(?:{_A_DAY})": [r"\g<0>, insgesamt 2 Mal"],
    rf"von (?:{_A_DAY}) bis (?:{_A_DAY})": [r"\g<0> diese Woche", r"\g<0> nächste Woche"],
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
    | (?!geburts|urlaubs)\w+tagen | folge(?:tag|woche|monat|jahr)e?s?
    | (?:\w+uar|\w+ber|mae?rz|april|mai|ju[nl]i|august|oster|advents)(?:woche|wochenende|hae?lfte)
"""
# A verb after it makes "Zeit" the title's, as in "mit Oma Zeit verbringen".
_ZONE = (
    r"(?:[\w.'’]+[ -]){1,4}(?:orts)?zeit(?! für| [a-zäöüß]+en\b)|(?:zeit in|ortszeit|zeitzone) \w+"
    r"|\w*(?:küsten|pazifik|atlantik|sommer|winter|standard|normal|welt|lokal|orts)zeit"
)
# These end as a verb does.
_NO_VERB = r"mit|erst|zuerst|seit|laut|\w*statt|samt|\w*cht|\w*[kstz]t|\w*(?:ingt|fort|eut|mmt|fft)"
_VERB = rf"ist|sind|war|wird|hat|(?!(?:{_NO_VERB}) )[a-zäöüß]+t (?:der|das|ein)"

TABLE = Table(
    words=zone_words("de", "{} zeit|{}er zeit|ortszeit {}") | WORDS,
    patterns=PATTERNS,
    questions=_QUESTIONS,
    offers=_OFFERS,
    doubted=_DOUBTED,
    spelled=f"{' '.join(DAY_NAMES)} morgen übermorgen jeden täglich wöchentlich monatlich jährlich "
    "wochenende nächsten januar februar september oktober november dezember",
    real="montage montan mögen morden morgan margen moren jenen juden jeder jedem jedes tätlich "
    "tauglich nächten nächste nächster nächstes",
    zone=_ZONE,
    verb=_VERB,
)
