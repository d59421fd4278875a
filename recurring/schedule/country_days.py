"""Days that have the same name in many countries, and different dates."""

from recurring.i18n import _, reader, reading_as
from recurring.i18n.languages import ENGLISH
from recurring.i18n.messages import one_or_another, quoted
from recurring.i18n.places import country_name
from recurring.schedule.describing.month_days import on_days
from recurring.schedule.errors import ScheduleError
from recurring.schedule.month_day import MOVING, MonthDay
from recurring.schedule.place import Place

# For each name, its dates and the countries that use each. The first three dates are suggested when
# the user's country is unknown.
COUNTRY_DAYS = {
    "Thanksgiving": {
        MonthDay(4, "Thursday", month=11): "US AS GU MP PR VI",
        MonthDay(2, "Monday", month=10): "CA",
    },
    "Mother’s Day": {
        MonthDay(2, "Sunday", month=5): "US AT AU BR CA CH DE DK FI IN IT JP NL NZ SG ZA",
        MonthDay(-21, "feast", month=MOVING): "GB IE",
        MonthDay(1, "Sunday", month=5): "ES HU LT PT",
        MonthDay(10, month=5): "MX",
        MonthDay(-1, "Sunday", month=5): "SE",
        MonthDay(2, "Sunday", month=2): "NO",
        MonthDay(26, month=5): "PL",
    },
    "Father’s Day": {
        MonthDay(3, "Sunday", month=6): "US CA FR GB IE IN JP MX NL SG ZA",
        MonthDay(1, "Sunday", month=9): "AU NZ",
        MonthDay(19, month=3): "ES IT PT",
        MonthDay(39, "feast", month=MOVING): "DE",
        MonthDay(2, "Sunday", month=11): "FI NO SE",
        MonthDay(2, "Sunday", month=8): "BR",
        MonthDay(23, month=6): "PL",
    },
}


def country_day(name: str, place: Place) -> MonthDay:
    """Returns the day's date in the place's country. Raises ScheduleError if that is unknown."""
    country = (place.holidays or "").partition("-")[0]
    for day, countries in COUNTRY_DAYS[name].items():
        if country in countries.split():
            return day
    dates = one_or_another(map(quoted, _commonest(name)))
    if country:
        raise ScheduleError(
            _(
                "The date of “{name}” is not known for {country}. Write {dates}.",
                name=name,
                country=country_name(country),
                dates=dates,
            )
        )
    raise ScheduleError(
        _(
            "The date of “{name}” differs by country. Choose yours in Settings, or write {dates}.",
            name=name,
            dates=dates,
        )
    )


def likely_dates(name: str) -> list[str]:
    """Returns the day's commonest dates in English, to put in place of its English name."""
    with reading_as(reader()._replace(language=ENGLISH)):
        return _commonest(name)


def _commonest(name: str) -> list[str]:
    return [on_days([day]) for day in COUNTRY_DAYS[name]][:3]
