"""Spanish words and phrases, each with its English or with a word in capitals for the patterns."""

from recurring.schedule.languages.shared import DAYS, MONTHS, listed, paired

DAY_NAMES = "lunes martes miércoles jueves viernes sábado domingo"
_MONTHS = "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre"
_NUMBERS = """dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince
    dieciséis diecisiete dieciocho diecinueve veinte veintiuno|veintiún|veintiuna veintidós
    veintitrés veinticuatro veinticinco veintiséis veintisiete veintiocho veintinueve treinta
    treinta-y-uno|treinta-y-un"""
_ORDINALS = """primero|primer|primera|primeros|primeras segundo|segunda tercero|tercer|tercera
    cuarta quinto|quinta sexto séptimo octavo noveno décimo"""
_ZONES = {
    "hora de españa|hora española|hora peninsular": "madrid",
    **paired("hora-canaria hora-de-alemania hora-de-ecuador", ["canary", "berlin", "guayaquil"]),
    "hora de méxico|hora méxico|hora de cdmx|hora cdmx": "mexico city",
    "hora de argentina|hora argentina": "buenos aires",
    "hora de chile|hora chile|hora chilena|hora de santiago": "santiago",
    **paired("hora-del-este hora-del-pacífico hora-local", ["eastern", "pacific", "local"]),
}
_NAMED = [*DAYS, "today", "tomorrow", "day after tomorrow"]
WORDS = {
    **paired(DAY_NAMES, DAYS),
    **paired("lun mar mié|mier|miérc jue|juev vie|vier sáb dom", DAYS),
    **paired("l-v|l-a-v|lu-vi|lu-a-vi l-j|l-a-j", ["monday to friday", "monday to thursday"]),
    **paired("sábados domingos", ["saturdays", "sundays"]),
    **paired(_MONTHS, MONTHS),
    **paired("ene feb mzo abr may jun jul ago sep|sept|setiembre oct nov dic", MONTHS),
    **paired(_NUMBERS, range(2, 32)),
    **paired("treinta-y-cinco cuarenta cuarenta-y-cinco cincuenta", range(35, 55, 5)),
    **paired("cincuenta-y-cinco sesenta noventa un-par-de", [55, 60, 90, 2]),
    **paired(_ORDINALS, (f"{number}NTH" for number in range(1, 11))),
    **{names: f"{city} time" for names, city in _ZONES.items()},
    # With a capital, a day may be part of a name.
    **paired(f"{DAY_NAMES} hoy mañana pasado-mañana".title(), (f"NAME {each}" for each in _NAMED)),
    **paired("el-lu el-ma el-mi el-ju el-vi el-sa", (f"SHORT {each}" for each in DAYS[:6])),
    # Small words. They get English only beside words of time.
    **paired("el la los las a de en por para con", "EL LA LOS LAS A DE EN POR PARA CON".split()),
    **paired("del al un|una|uno y|e o|u sí no", ["DE EL", "A EL", "UN", "and", "OR", "SI", "NO"]),
    **paired("º|ª|er|ero|ro|ra|do|da|to|vo|mo mar cuarto alas", "NTH MAR CUARTO ALAS".split()),
    **paired("medio|media menos otro|otra que", ["HALF", "MENOS", "OTRO", "QUE"]),
    **paired("m p am|de-la-am pm|de-la-pm h|hs|hr|hrs x c l|j|v", "M P am pm H x C LETTER".split()),
    **paired("es sin incluido|inclusive", ["is", "SIN", "inclusive"]),
    **paired("cero|zero mil|vigésimo|trigésimo casi mientras", [0, "FIGURE", "ALMOST", "SI"]),
}
WORDS |= listed("""
    # Units.
    segundos|seg = seconds; minuto|minutito = minute; minutos|minutitos|min|mins = minutes
    d = D; D = DD; aplazar|posponer|retrasar|adelantar|reprogramar = MOVE
    hora|horita = hour; horas|horitas = hours; día = day; días = days; semana|sem = week; año = year
    semanas = weeks; mes = month; meses = months; trimestre = quarter; trimestres = quarters
    años = years; vez = VEZ; veces = times; al finalizar = A EL END DE; bimestre = 2 months
    cuatrimestre = 4 months; semestre = 6 months; quince días|una quincena = 2 weeks
    día laborable|día hábil|día laboral|día útil = workday; día entre semana|día de semana = weekday
    días laborables|días hábiles|días laborales|días útiles|laborables = workdays
    días entre semana|días de entre semana|días de semana|días de diario = weekdays
    entre semana|entresemana = on weekdays; fin de semana|finde = weekend; par|pares = EVEN
    fines de semana|findes = weekends; impar|impares|nones = ODD; tres cuartos de hora = 45 minutes
    festivo|festivos|feriado|feriados|día festivo|días festivos|días feriados = holidays
    # Days, and parts of them.
    hoy|oy|hoy mismo|el día de hoy|hoy día = today; ayer = yesterday; anteayer|antier = 2 days ago
    mañana|mñn|mañana mismo|el día de mañana = tomorrow; pasado|pasada|pasadas = PAST; noche = night
    pasado mañana|pasadomañana|pasao mañana|el día después de mañana = day after tomorrow
    mañanas = mornings; tarde = afternoon; tardes = afternoons; noches = nights; ahora = now
    madrugada|madrugadas = MADRUGADA; mediodía|medio día = noon; medianoche|media noche = midnight
    en punto = SHARP; temprano|tempranito = EARLY; más tarde = LATER
    primavera|verano|otoño|invierno = TERM
    a primera hora|a primera hora de la mañana = in the morning
    curso|temporada|vacaciones|cuaresma|semana santa|navidades|carnaval = TERM
    este|esta|este próximo = THIS; que viene|que entra|entrante = COMING; antepenúltimo = 3NTH LAST
    próximo|próxima|próximos|próximas|próx|siguiente|siguientes = NEXT; mediados|mitad = MIDDLE
    último|última|últimos|últimas = LAST; penúltimo|penúltima = 2NTH LAST
    fin|final|finales|fines = END; principio|principios|inicio|inicios|comienzo|comienzos = START
    # Feasts. One is a day only with a word such as "en" or "cada" before it.
    navidad|día de navidad = FEAST christmas; nochebuena|noche buena = FEAST christmas eve
    nochevieja|noche vieja = FEAST new year's eve; año nuevo|día de año nuevo = FEAST new year's day
    reyes|día de reyes = FEAST 6 january; san valentín|día de san valentín = FEAST valentine's day
    martes de carnaval = FEAST shrove tuesday; miércoles de ceniza = FEAST ash wednesday
    domingo de laetare = FEAST mothering sunday; domingo de ramos = FEAST palm sunday
    viernes santo = FEAST good friday; lunes de pascua = FEAST easter monday
    pascua|pascuas|domingo de pascua|domingo de resurrección = FEAST easter
    día de la ascensión = FEAST ascension day; pentecostés|domingo de pentecostés = FEAST pentecost
    día de la madre|día de las madres = FEAST mother's day; día del padre = FEAST father's day
    día de todos los santos|todos los santos = FEAST 1 november
    acción de gracias|día de acción de gracias = FEAST thanksgiving
    jueves santo|sábado santo|lunes santo|martes santo|miércoles santo = TERM
    # How often.
    cada|todos los|todas las|todo los|todos lo|tds los|tdos los|to los|tos los = every
    diariamente|a diario|todos los días de la semana|todos los días del año = every day
    semanalmente = every week; mensualmente = every month; anualmente = every year
    bimestralmente = every 2 months; trimestralmente = every quarter; semanal|semanales = ADJ week
    semestralmente = every 6 months; diario|diaria|diarios|diarias = ADJ day; anual = ADJ year
    mensual|mensuales = ADJ month; trimestral = ADJ quarter; bimestral = ADJ 2 months
    semestral = ADJ 6 months; día por medio|día de por medio|interdiario = every 2 days
    alternos|alternas|alternados|por medio|de por medio = ALTERNATE
    de vez en cuando|cada tanto|cada poco|a menudo|a veces|a última hora|a media mañana = DOUBT
    a media tarde|días lectivos|día lectivo|días escolares|todas las horas|y pico|al rato = DOUBT
    cada vez que|cada dos por tres|horario laboral|horario de oficina|horas de oficina = DOUBT
    a lo largo de la semana|a lo largo del mes|durante la semana|en el transcurso de = DOUBT
    aproximadamente|aprox|más o menos|o así = roughly; como cada|alrededor de cada = roughly every
    unos|unas = SOME; al menos|por lo menos|como mínimo|mínimo = at least
    como máximo|máximo|como mucho = at most; de descanso|libres|de pausa = NO
    repetir cada|se repite cada|que se repita cada|repetir todos los = repeat every
    de trabajo|de guardia|seguidos|seguidas = RUNNING
    # After it is done, or after something else.
    hacerla|hacerlo|hecha|hecho|completarla|completarlo|completada|completado|completarse = DONE
    terminarla|terminarlo|terminada|terminado|acabarla|acabarlo|haberla hecho|finalizada = DONE
    haberlo hecho|la última vez|última vez|por última vez = LASTTIME
    desde que lo hago|desde que la hago|desde que se hace|desde que lo haga = after done; hacer = DO
    la víspera de|la víspera del = the day before; hace = AGO; tenga éxito|salga bien = succeeds
    completar|finalizar|terminar|acabar|entregar = FINISH; falle = fails; cuando = when
    esté hecha|esté hecho|se haga|termine|se termine|se complete|acabe|finalice = is done
    solo cuando lo necesite|solo cuando la necesite|solo cuando haga falta = only when i need it
    solo a mano|solo manualmente|bajo demanda|a demanda = only on demand
    contando desde el último ping = PING
    # Starts, ends and exceptions.
    a partir|empezando|comenzando|empieza|comienza|iniciando = STARTING; desde = from; hasta = until
    entre = between; durante = DURING; contando desde = counting from; en adelante = onwards
    de aquí al = by EL; dentro de|de dentro de|de aquí a|de acá a|de aquí en|ahorita en = EN
    antes = before; después|tras = after; luego = then; anterior|previo = PREVIOUS; posterior = NEXT
    solo|solamente = only; a más tardar|como muy tarde|como tarde|no más tarde de = by
    excepto|salvo|exceptuando|pero no|a excepción de|sin contar|que no sean|que no sea = except
    sobre|hacia|a eso de|cerca de|alrededor de|como a|tipo = AROUND; en total = in total; pero = BUT
    siempre = always; sin falta = without fail; una sola vez|solo una vez = just once
    # The other clauses of a line.
    recuérdame|recuérdamelo|recordarme|recordame|avísame|avisarme|recuérdanos = remind me
    acuérdate de|acordarme de|acordarse de|no olvidar|no olvides|no te olvides de = remind me
    recordar|avisar|recordatorio|aviso = REMIND; por favor|porfa|porfis|oye = please
    ponme un recordatorio|pon un recordatorio|crea un recordatorio = remind me
    insiste|insistir|insísteme|insistiendo = nag
    hasta que la haga|hasta que lo haga|hasta hacerla|hasta hacerlo = until done
    de antelación|de anticipación|de adelanto|por adelantado = early
    con plazo de|con un plazo de|plazo de|plazo = due within; si hay|si cae en|si es|si cae = IF
    por turnos|se turnan|turnándose = in turns; una semana cada uno = a week each
    # A title's words that the second check knows in English.
    cena|cenar|dormir|acostar|acostarse|acostarme|fiesta|cine|película|copas = dinner _
    pastilla|pastillas|antibiótico|medicina|medicamento|jarabe|ibuprofeno|gotas|tomar = pills _
    calle|avenida|av|avda|plaza|paseo|colonia|hospital|metro = PLACE
    pagar|cobrar|transferir|devolver = pay
    santo domingo|horas extra|horas extras|todas las horas extra = _ _
""")
