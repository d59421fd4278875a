"""German."""

from recurring.schedule.languages.table import Table

_DAYS = "montag dienstag mittwoch donnerstag freitag samstag sonntag".split()
_ENGLISH_DAYS = "monday tuesday wednesday thursday friday saturday sunday".split()

TABLE = Table(
    words={
        **dict(zip(_DAYS, _ENGLISH_DAYS, strict=True)),
        "jeden|jede|jedes|alle": "every",
        "monat|monats": "month",
        "stunden": "hours",
        "morgen": "tomorrow",
        "um": "at",
        "am": "on",
        "und": "and",
        "dann": "then",
        "vier": "4",
        "neun": "9",
        "nachdem": "after",
        "erledigt ist": "is done",
        "uhr": "UHR",
        "halb": "HALB",
    },
    patterns=[
        (r"HALB (\d\d?)", lambda found: f"{int(found[1]) - 1 or 12}:30"),
        (r"(\d\d?) ?UHR", r"\1 o'clock"),
        (r"on (\d\d?)\.", r"on the \1th"),
    ],
    questions={"werktags": ["Montag bis Freitag", "Montag bis Samstag"]},
    offers={},
    doubted=r"\w+tags|\w*wochentlich",
    spelled=" ".join(_DAYS),
    real="montage",
)
