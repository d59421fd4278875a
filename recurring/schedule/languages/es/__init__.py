"""Spanish, as it is written in Spain and in Latin America."""

from recurring.schedule.languages.es.patterns import PATTERNS
from recurring.schedule.languages.es.words import DAY_NAMES, WORDS
from recurring.schedule.languages.table import Table
from recurring.schedule.languages.zones import zone_words

_DAY = "(?:lunes|martes|mi[eé]rcoles|jueves|viernes|s[aá]bado|domingo)"
_NO_NOUN = rf"(?!(?:{_DAY}|horas|todas|las|mientras|tras|antes|despues)\b)"
_OF_NO_MONTH = rf"({_DAY})(?! del? )"
_QUESTIONS = {
    r"cada quincena|quincenalmente": ["cada dos semanas", "el 1 y el 15 de cada mes"],
    r"bimensual(?:mente)?": ["cada dos meses", "el 1 y el 15 de cada mes"],
    r"a (principios|primeros|mediados) de mes": [r"a \1 de cada mes", r"a \1 del mes que viene"],
    r"cada ocho d[ií]as": ["cada semana", "cada 8 días"],
    r"(en|dentro de) ocho d[ií]as": [r"\1 una semana", r"\1 8 días"],
    r"cada tercer d[ií]a(?! h| lab| de)": ["cada 2 días", "cada 3 días"],
    rf"cada (?:segundo|2\.?(?:º|do)) {_OF_NO_MONTH}": [
        r"cada dos \1",
        r"el segundo \1 de cada mes",
    ],
    rf"cada (?:tercer|3\.?er) {_OF_NO_MONTH}": [r"cada tres \1", r"el tercer \1 de cada mes"],
    r"a las (\d|1[0-4]) y (15|20)(?![:.]\d| min| de la)": [r"a las \1:\2", r"a las \1 y a las \2"],
    rf"a las (\d\d?) ({_NO_NOUN}\w\w+[ae]s)": [r"a las \1:00 \2", r"a \1 \2"],
}
_OFFERS = {
    r"(a las? (?:[1-9]|1[01]|una|dos|tres|cuatro|cinco|seis|siete|ocho|nueve|diez)"
    r"(?:[:.]\d\d| y media| y cuarto| menos cuarto)?)(?! y \d|[:.]\d)": [
        r"\1 de la tarde",
        r"\1 de la mañana",
        r"\1 de la noche",
    ],
    r"de [1-6](?::\d\d)? a \d(?::\d\d)?": [r"\g<0> de la tarde"],
    r"(?:dos|2) veces (?:al|por) d[ií]a": ["todos los días a las 8:00 y a las 20:00"],
    r"(?:tres|3) veces (?:al|por) d[ií]a": ["todos los días a las 8:00, 14:00 y 20:00"],
    r"(?:dos|2) veces (?:al|por) año": ["cada 6 meses"],
    r"(\w+) [oa] (\w+) veces": [r"\1 veces", r"\2 veces"],
    r"(cada \w+ (?:horas|h))": [r"\1 a partir de ahora"],
    rf"(?:el )?(?:pr[oó]ximo ({_DAY})|({_DAY}) (?:pr[oó]ximo|que viene))": [
        r"este \1\2",
        r"el \1\2 de la semana que viene",
    ],
    r"el (?:pr[oó]ximo (finde|fin de semana)|(finde|fin de semana) que viene)": [
        r"este \1\2",
        "el sábado de la semana que viene",
    ],
    rf"(?:el )?({_DAY}) y (?:el )?({_DAY})": [r"cada \1 y \2", r"\1 y \2, 2 veces"],
    rf"del? {_DAY} al? {_DAY}": [r"\g<0> esta semana", r"\g<0> la semana que viene"],
    rf"(?:para el|del|el) ({_DAY})": [r"el \1", r"cada \1"],
    r"para (hoy|mañana|el \d+)": [r"\1"],
    r"(?-i:Hoy)": ["hoy"],
    r"(?-i:Mañana)": ["mañana"],
    rf"(?<!el )(?=(?-i:[A-Z]))({_DAY})": [r"el \1"],
    r"(semanal|mensual|trimestral|semestral|anual)": [r"\1mente", r"\1 \1mente"],
    r"(diari[oa])": ["a diario", r"\1 a diario"],
    r"quincenal": ["cada dos semanas", "el 1 y el 15 de cada mes"],
}
TABLE = Table(
    words=zone_words("es", "hora de {}|hora {}") | WORDS,
    patterns=PATTERNS,
    questions=_QUESTIONS,
    offers=_OFFERS,
    doubted=r"\w*(?:semanal|mensual|anual|diaria|estral)mente|(?:quin|cator)cen\w*"
    r"|bi(?:anual|enal|semanal)\w*|altern[oa]s|habiles|anoche|amanecer|atardecer|anochecer"
    r"|vispera|dais|periodicamente|regularmente|mediodias"
    r"|(?:ratit|semanit|diit|mesesit|tardecit|nochecit|mananit)[oa]s?",
    spelled=f"{DAY_NAMES} mañana semana febrero septiembre octubre noviembre diciembre",
    real="marte mates martas marta martel mares marques lunas luces lunch lunares juegues jueces "
    "manada manzana manaba mariana marana semanas sabada dominio domino sabido salado sanado "
    "sacado",
    zone=r"(?:(?:horario|huso|tiempo|hora) del?(?: l[ao]s?)?|horario|huso) [\w.]+"
    r"|hora (?:(?-i:[A-Z])\w+|\w+(?:[aei]na|esa))",
    verb=r"es|son|era|fue|será|no (?:me |te |se |nos )?(?!olvid|hay)\w*[^r\W]",
    afternoon="lateafternoon",
)
