"""French words, with their English. One in capitals is of time only if a pattern finds it so."""

from recurring.schedule.languages.shared import DAYS, MONTHS, listed, paired

DAY_NAMES = "lundi mardi mercredi jeudi vendredi samedi dimanche"
_MONTHS = "janvier février mars avril mai juin juillet août septembre octobre novembre décembre"
_ONES = paired("un deux trois quatre cinq six sept huit neuf", range(1, 10)) | {"une": "1"}
_TEENS = "dix onze douze treize quatorze quinze seize dix-sept dix-huit dix-neuf"
_TENS = paired("vingt trente quarante cinquante soixante septante", range(2, 8))
_NTHS = "deuxième|second|seconde troisième quatrième cinquième sixième septième huitième neuvième"
_TENTHS = "dixième onzième douzième treizième quatorzième quinzième"

FEASTS = listed("""
    jour de l'an|nouvel an|premier de l'an = new year's day; halloween = halloween
    saint valentin|st valentin = valentine's day; saint patrick|st patrick = st patrick's day
    veille de noël|réveillon de noël = christmas eve; noël|jour de noël = christmas
    lendemain de noël = boxing day; mardi gras = shrove tuesday; dimanche des rameaux = palm sunday
    saint sylvestre|st sylvestre|réveillon du nouvel an = new year's eve
    mercredi des cendres = ash wednesday; dimanche de laetare = mothering sunday
    vendredi saint = good friday; pâques|dimanche de pâques|jour de pâques = easter
    lundi de pâques = easter monday; ascension|jeudi de l'ascension = ascension day
    pentecôte|dimanche de pentecôte|dimanche de la pentecôte = pentecost; assomption = 15 august
    lundi de pentecôte|lundi de la pentecôte = the day after pentecost; épiphanie = 6 january
    toussaint|jour de la toussaint = 1 november; chandeleur = 2 february
    fête des mères = mother's day; fête des pères = father's day
    action de grâce|action de grâces = thanksgiving
""")
_LISTED = """
    # Numbers. "Un", "neuf" and "sept" are also "a", "new" and September.
    un|une = UN; neuf = NEUF; sept = SEPT; quatre vingts|huitante = 80; deuxièmes = 2nd
    quatre vingt dix|nonante = 90; troisièmes = 3rd; quatrièmes = 4th; premier|première = 1st
    premiers|premières = first; er|ers|re|ère|e|è|ème|èmes|ième|nd|nde|ᵉ|ᵉʳ = TH
    dernier|dernière|derniers|dernières = last; antépénultième = 3rd to last
    avant dernier|avant dernière|avant derniers = 2nd to last

    # Small words
    à|a = A; A = CAPITAL A; le|vers le|autour du|aux alentours du = LE; ce|cet|cette = CE; ou = or
    avec = AVEC; et|ainsi que = and; puis|ensuite = then; chez = CHEZ; sans = SANS
    vers|vers les|plutôt vers|aux alentours de|autour de|aux environs de|sur les coups de = VERS
    mon|ma|mes|ton|ta|tes|son|sa|ses|notre|nos|votre|vos|leur|leurs = MON

    # Sam is a person. The rest have words of time in them, and say nothing of when.
    Sam|là|où|dû|dé|à jour|au jour le jour|du jour|de tous les jours|au quotidien = _
    après rasage|après shampoing|après shampooing|après vente|après ski|après soleil = _
    avant propos|quatre quarts|trois pièces|cocotte minute|champ de mars|barre de mars = _
    journal du dimanche|Le Matin|le Matin|Le Soir|le Soir|Midi Libre|le Midi|du Midi = _

    # Days and dates
    aujourd'hui|aujourdhui|auj|ajd|aujd|ojd|ce jour = today; demain|dmn|dem = tomorrow
    Demain = CAPITAL tomorrow; après demain = the day after tomorrow; hier = yesterday
    maintenant = now; il y a = ILYA; prochain|prochaine|prochains|prochaines|proch = NEXT; pro = PRO
    suivant|suivante|suivants|suivantes|d'après|qui suit = FOLLOWING; qui vient|à venir = COMING
    précédent|précédente|d'avant|qui précède|passé|passée = PREVIOUS; fin|fins = FIN; mi|milieu = MI
    ds = DANS
    début|débuts = DEBUT; courant|dans le courant = COURANT; week end|weekend|we = weekend
    week ends|weekends|fins de semaine = weekends; chaque fin de semaine = every weekend
    printemps|été|automne|hiver|étés|automnes|hivers|vacances|congés = SEASON; en semaine = INWEEK
    chaque saison|chaque changement de saison|toute la semaine|tout le mois|toute l'année = DOUBT
    jour de semaine = weekday; jours de semaine = weekdays; jour férié|férié = holiday
    jour ouvré|jour travaillé|jour de travail = workday; jours fériés|fériés = holidays
    jours ouvrés|jours travaillés|jours de travail = workdays; pair|pairs|paire|paires = EVEN
    impair|impairs|impaire|impaires = ODD

    # Units and times
    minute = minute; minutes|min|mins|mn = minutes; secondes|sec = seconds; h = H; j|jr|jrs = J
    heure|heures|hr|hrs = HEURES; mois = month; jour|journée = day; jours|journées = days
    an|année = year; ans|années = years; semaine = week; sem = week DOT; semaines = weeks
    semestre|semestres = SEMESTRE; trimestre = quarter; trimestres = quarters
    quinze jours|une quinzaine de jours = 2 weeks
    chaque quinzaine|toutes les quinzaines|par quinzaine = every 2 weeks; et demi|et demie = PLUS 30
    demi heure|demi heures|demie heure|une demi heure|une demie heure = 30 minutes; moins = MOINS
    quart d'heure|quarts d'heure|un quart d'heure = 15 minutes; trois quarts d'heure = 45 minutes
    et quart = PLUS 15; trois quarts = PLUS 45; moins le quart|moins quart|moins un quart = MOINS 15
    midi = MIDI; midis = MIDIS; minuit = midnight; am = am; pm = pm; matin = morning
    matin midi soir|matin midi et soir = morning, MIDI and evening; du mat = DU morning
    matins = mornings; après midi|aprem|aprèm = afternoon; après midis = afternoons; nuit = night
    soir|soire = evening; soirs = evenings; nuits = nights; cette nuit = tonight
    tout à l'heure|à l'heure du déjeuner|à l'heure du dîner = DOUBT; matinée = LONG morning
    dans la journée|en fin de journée|avant la fin de la journée|à la fin de la journée = EOD
    pile|précise|précises|pétantes|tapantes|exactement = EXACT; soirée = LONG evening
    à matin|se matin = CE morning; à soir|se soir = CE evening

    # These tell the second check that 8 o'clock is likely the evening's.
    dîner|souper|apéro|apéritif = dinner _

    # Zones, beside those that Babel names
    heure locale = local time; fuseau|fuseau horaire = ZONE; CET = cet; EST|HNE|HAE = est
    heure française = paris time; heure belge = brussels time; heure du pacifique|PST = pacific time
    heure de genève|heure suisse = zurich time
    heure de montréal|heure du québec|heure de l'est = toronto time

    # How often
    quotidiennement = daily; hebdomadairement = weekly; mensuellement = monthly
    trimestriellement = quarterly; semestriellement = semiannually; annuellement = yearly
    tous les|toutes les|tout les|touts les|toute les|tous le|ts les|tt les|tts les|tte les = TOUS
    ttes les|chaque|chaques|chq = TOUS; tlj|journellement = every day
    quotidien|quotidienne|quotidiens|quotidiennes|journalier|journalière = ADJECTIVE daily
    hebdomadaire|hebdomadaires|hebdo = ADJECTIVE weekly
    mensuel|mensuelle|mensuels|mensuelles = ADJECTIVE monthly
    trimestriel|trimestrielle|trimestriels|trimestrielles = ADJECTIVE quarterly; fois = times; x = x
    semestriel|semestrielle|semestriels|semestrielles = ADJECTIVE semiannually
    annuel|annuelle|annuels|annuelles = ADJECTIVE yearly; une seule fois = just once
    au moins|au minimum = at least; au plus|au maximum = at most
    environ|à peu près|approximativement|grosso modo|plus ou moins = roughly
    presque|quasiment|pratiquement = ALMOST; de pause|d'arrêt|de repos|de congé|off = OFF

    # Start, end and exceptions
    à partir|à compter|à dater = STARTING; dès|en commençant|commençant = DESLORS; depuis = since
    en comptant depuis|en comptant à partir du = counting from; jusqu|jusque|jusqua = UNTIL
    entre = between; pendant|durant = PENDANT; avant = before; après = after; d'ici|d'ici à = DICI
    sous = SOUS; au plus tard|dernier délai = LATEST; sauf|excepté|hormis|mais pas|à part = except
    décaler|reporter|repousser|avancer|reprogrammer = MOVE
    S = S; hors|à l'exception|en dehors = HORS; seulement|uniquement|mais seulement = only
    inclus|incluse|compris = INCLUS; au total|en tout = in total; la veille = the day before
    le lendemain = the day after; décalé d'un jour après un jour férié = a day later after a holiday
    un jour plus tard après un jour férié = a day later after a holiday
    décalé d'un jour en cas de jour férié = a day later after a holiday

    # A line's other clauses
    fait|faite|faits|faites|terminé|terminée|terminés|terminées|fini|finie = FAIT
    effectué|effectuée|coché|cochée = FAIT
    après la dernière fois|après l'avoir fait|après l'avoir faite|après l'avoir terminé = WHENDONE
    après l'avoir terminée|après réalisation|après la réalisation|après achèvement = WHENDONE
    après l'achèvement|après exécution|après la précédente|après le précédent = WHENDONE
    après la dernière exécution|après la dernière réalisation|depuis la dernière fois = WHENDONE
    à partir de la dernière fois|à compter de la dernière fois|après l'avoir cochée = WHENDONE
    après avoir terminé|après avoir fini|après complétion|une fois fait|une fois faite = WHENDONE
    une fois terminé|une fois terminée|après que c'est fait = WHENDONE
    fait pour la dernière fois|faite pour la dernière fois|dernière fois|la dernière fois = LASTDONE
    fait la dernière fois|faite la dernière fois = LASTDONE; est|sont|soit|sera|a été = EST
    après que|quand|lorsque|lorsqu|dès que|une fois que = QUAND; réussit|a réussi = succeeds
    échoue|a échoué = fails; au besoin|manuellement = ONREQUEST; à compter du dernier ping = PING
    quand j'en ai besoin|quand je la lance|quand je le lance|à la demande|sur demande = ONREQUEST
    rappelle moi|rappelez moi|rappel moi|me rappeler|rappelle nous|préviens moi = remind me
    prévenez moi|me prévenir|fais moi penser|faites moi penser|me le rappeler = remind me
    n'oublie pas|n'oubliez pas|ne pas oublier|pas oublier = don't forget
    penser|pense|pensez = PENSER; rappel|rappels|avec un rappel|avec rappel = RAPPEL
    à faire|à finir|à rendre|à remettre|à payer|à envoyer|à préparer|devoir|devoirs = DUE
    à apprendre|à déposer = DUE
    relance moi|relancez moi|me relancer|insiste|insister = nag me
    relance|relancer|relances = RELANCE; à l'avance|en avance|d'avance|plus tôt = EARLY
    à l'heure|à l'heure prévue|à l'échéance = ONTIME; dans un délai de = SOUS
    endéans|endéans les|à faire sous|à faire dans les|à faire dans un délai de = SOUS
    à tour de rôle|chacun son tour|chacune son tour|en alternance = in turns
    une semaine chacun|une semaine chacune = a week each; sans faute = without fail
    peux tu|tu peux|pourrais tu|pouvez vous = can you
    mets un rappel|mettre un rappel|ajoute un rappel|crée un rappel = set a reminder
    stp|svp|s'il te plaît|s'il vous plaît = please
"""
WORDS = {
    **_ONES,
    **paired(_TEENS, range(10, 20)),
    **{ten: f"{tens}0" for ten, tens in _TENS.items()},
    **{f"{a} {b}|{a} et {b}": _TENS[a] + _ONES[b] for a in _TENS for b in _ONES},
    **paired(f"{_NTHS} {_TENTHS}", ["2nd", "3rd", *(f"{n}th" for n in range(4, 16))]),
    **{
        word: word.upper()
        for word in "la l les de d du des au aux en dans sur par pour que".split()
    },
    **paired(DAY_NAMES, DAYS),
    **paired(DAY_NAMES.title(), (f"CAPITAL {day}" for day in DAYS)),
    **{f"{name}s": f"{day}s" for name, day in paired(DAY_NAMES, DAYS).items()},
    **paired("lun mar mer jeu ven|vend sam dim", (f"SHORT {day}" for day in DAYS)),
    **paired(_MONTHS, MONTHS),
    **paired("jan|janv fév|févr avr", ["january DOT", "february DOT", "april DOT"]),
    **paired("juil|juill oct nov déc", (f"{MONTHS[n]} DOT" for n in (6, 9, 10, 11))),
    **{names: f"FEAST {english}" for names, english in FEASTS.items()},
    **listed(_LISTED),
}
