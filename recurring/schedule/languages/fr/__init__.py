"""French, as it is written in France, Belgium, Switzerland and Canada."""

from recurring.schedule.languages.fr.patterns import PATTERNS
from recurring.schedule.languages.fr.words import DAY_NAMES, WORDS
from recurring.schedule.languages.table import Table
from recurring.schedule.languages.zones import zone_words

_DAY = f"({DAY_NAMES.replace(' ', '|')})s?"
_EVERY = r"(?:(?:[àa] )?t(?:ous|oute?s?|s|ts?) les|chaque)"
_NOT_OF_A_MONTH = r"(?!s?\b(?: \S+){0,5} (?:mois|trimestre|ann[ée]e))(?! d[eu'’])(?! et\b)"
_NOT_A_FORTNIGHT = r"(?! (?:exact|pile|environ|ouvr|de sem|[àa] \d+ (?:jour|sem|mois|an)))"
_BARE_HOUR = (
    r"(?<![\d:])(?:[1-6]|une|deux|trois|quatre|cinq|six)(?: ?h(?:eures?)?(?: ?\d\d)?|:\d\d)"
    r"(?: et (?:demie?|quart)| moins (?:le )?\w+)?(?!\w| d[ue] | ?\d| et [dq]| moins)"
)
_VAGUE = r"(?:en|au|[àa] la) {} d(?:e la |e l['’]|e |['’]){}"

# Each has two meanings, or one in France and another in Canada or Belgium.
_QUESTIONS = {
    rf"(?:{_EVERY}|les) jours? ouvrables?": ["tous les jours ouvrés", "du lundi au samedi"],
    r"jour(s?) ouvrables?": [r"jour\1 ouvré\1"],
    rf"{_EVERY} jours? de la semaine(?! (?:proch|\d))": ["en semaine", "tous les jours"],
    rf"{_EVERY} (?:deuxi[èe]mes?|seconds?|2 ?(?:e|[èe]me)s?) {_DAY}{_NOT_OF_A_MONTH}": [
        r"un \1 sur deux",
        r"le deuxième \1 de chaque mois",
    ],
    rf"(?<!environ )(?<!moins ){_EVERY} 15 jours{_NOT_A_FORTNIGHT}": [
        "toutes les 2 semaines",
        "tous les 15 jours exactement",
    ],
    rf"{_EVERY} huit jours": ["toutes les semaines", "tous les 8 jours"],
    r"dans huit jours": ["dans une semaine", "dans 8 jours"],
    r"(?:en|cette) fin de semaine(?! proch)": ["vendredi", "ce week-end"],
    r"la fin de semaine(?! proch)": ["vendredi", "tous les week-ends"],
    r"(?<!mois )(?:au|en) d[ée]but d[eu] mois(?! proch| d['’e]|,? (?:tou|chaque))": [
        "le 1er du mois prochain",
        "le 1er de chaque mois",
    ],
    r"bimensuellement": ["le 1er et le 15 de chaque mois", "tous les 2 mois"],
}
_OFFERS = {
    _BARE_HOUR: [r"\g<0> de l’après-midi", r"\g<0> du matin"],
    r"(?<=[àa] )(?:[7-9]|1[01]) ?h(?:eures)?(?: ?\d\d)?(?! d[ue] )": [r"\g<0> du soir"],
    r"(?<=[àa] )\d\d?(?=,? (?:demain|\w+di\b|dimanche))|\d\d?(?=,? ce )": [r"\g<0>h"],
    rf"(?:le )?{_DAY} prochain": [r"ce \1", r"\1 de la semaine prochaine"],
    r"(?:le )?week-?end prochain": ["ce week-end", "samedi de la semaine prochaine"],
    rf"(?:ces? )?{_DAY} et {_DAY}": [r"les \1s et \2s", r"\1 et \2, 2 fois"],
    rf"d[eu] {_DAY} (?:[àa]|au) {_DAY}": [r"\g<0> cette semaine", r"\g<0> la semaine prochaine"],
    rf"(?:pour|du|de) (?:le )?{_DAY}": [r"\1", r"tous les \1s"],
    r"pour (demain|aujourd['’]?hui|ce soir|le \d+\w*|la semaine \w+)": [r"\1"],
    r"le (matin|soir)": [r"tous les \1s", r"demain \1"],
    r"(?:2|deux) fois par jour": ["tous les jours à 8h et 20h"],
    r"(?:3|trois) fois par jour": ["tous les jours à 8h, 14h et 20h"],
    r"(?:4|quatre) fois par jour": ["tous les jours à 8h, 12h, 16h et 20h"],
    r"(?:2|deux) fois par an": ["tous les 6 mois"],
    r"(\d) (?:ou|[àa]) (\d) fois": [r"\1 fois", r"\2 fois"],
    r"toutes les \w+ ?h(?:eures)?": [r"\g<0> à partir de maintenant"],
    r"quotidien(?:ne)?": [r"\g<0> tous les jours"],
    r"hebdo(?:madaire)?": [r"\g<0> toutes les semaines"],
    r"mensuel(?:le)?": [r"\g<0> tous les mois"],
    r"annuel(?:le)?": [r"\g<0> tous les ans"],
    r"bimensuel(?:le)?": [r"\g<0> le 1er et le 15 de chaque mois", r"\g<0> tous les 2 mois"],
    _VAGUE.format("d[ée]but", "(?:matin|journ)[ée]e"): ["à 8h"],
    _VAGUE.format("fin", "matin[ée]e"): ["à 11h"],
    _VAGUE.format("d[ée]but", "apr[èe]s[- ]midi"): ["à 14h"],
    _VAGUE.format("fin", "apr[èe]s[- ]midi"): ["à 17h"],
    _VAGUE.format("d[ée]but", "soir[ée]e"): ["à 19h"],
    _VAGUE.format("fin", "soir[ée]e"): ["à 22h"],
}

TABLE = Table(
    words=zone_words("fr", "heure de {}|heure d'{}|heure du {}") | WORDS,
    patterns=PATTERNS,
    questions=_QUESTIONS,
    offers=_OFFERS,
    doubted=r"(?:bi|tri|pluri)\w*(?:hebdo|mensuel|mestriel|quotidien|annuel|ennal)\w*"
    r"|(?:hebdo|mensuel|quotidien|annuel|trimestriel|semestriel)\w*ment|(?:quin|hui)[zt]aines?"
    r"|(?:sur)?lendemain|ouvrables?|tantot|tot|tard|aube|(?:lun|mar|mercre|jeu|vendre|same)di\w+",
    spelled=f"{DAY_NAMES} demain semaine semaines janvier février juillet septembre octobre "
    "novembre décembre prochain prochaine chaque",
    real="maudi maudis marri marie mario maris mari marin marai marli madri demande dédain domain "
    "semaient semais sereine lundy landi jedi samedy chèque claque chaume chaude chaire charque "
    "casque calque caque chacun jeudy juliet janvion",
    zone=r"(?:[àa] l['’])?(?:heure|fuseau)(?: de la | de l['’]| des? | du | d['’]| )[\w.]+",
    verb=r"est|sont|était|sera|c['’]est|ne|n['’]\w+|nous \w+[^s\W]",
    bare_days_repeat=False,
)
