"""Choosing public holidays in two steps: a country, and then one of its regions if it has any."""

from datetime import date
from typing import NamedTuple

from flask import request

from recurring.i18n import reader
from recurring.i18n.places import by_name, country_name, country_of
from recurring.schedule.public_holidays import countries, holidays_from, regions_of
from recurring.web.htmx.form_values import Form
from recurring.web.templating.wording import today
from recurring.web.visitor import me

_HOLIDAYS_SHOWN = 5


class HolidayPicker(NamedTuple):
    """A choice of holidays, and what its controls offer. Both codes are empty for no holidays."""

    country: str
    region: str
    """The code as it is stored, such as "US" or "US-NY"."""

    @property
    def country_name(self) -> str:
        return country_name(self.country)

    @property
    def regions(self) -> dict[str, str]:
        """The names of the country's regions, by code."""
        return by_name(regions_of(self.country)) if self.country else {}

    @property
    def coming(self) -> list[tuple[date, str]]:
        if not self.region:
            return []
        return holidays_from(self.region, today(), reader().locale)[:_HOLIDAYS_SHOWN]

    @property
    def countries(self) -> dict[str, str]:
        return by_name({code: country_name(code) for code in countries()})

    @property
    def likely(self) -> dict[str, str]:
        """The countries of the person's time zone and of their browser's language."""
        language = request.accept_languages.best or ""
        codes = (country_of(me().zone), language.rpartition("-")[2])
        return {code: country_name(code) for code in codes if code in countries()}


def holiday_picker(region: str | None) -> HolidayPicker:
    country = (region or "").partition("-")[0]
    if not region or country not in countries():
        return HolidayPicker("", "")
    return HolidayPicker(country, region)


def region_in(form: Form) -> str:
    """Returns the code that the picker's controls chose, or "" for no holidays."""
    country = form.get("country", "")
    region = form.get("region", "")
    # The region may be left over from the country that was chosen before.
    if region in regions_of(country):
        return region
    return country


def was_offered_regions(form: Form) -> bool:
    """Returns whether the form showed the regions of the chosen country, or it has none."""
    country = form.get("country", "")
    return not regions_of(country) or form.get("region", "").partition("-")[0] == country
