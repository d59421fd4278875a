"""The named days that a form offers. Each is sent in English, and shown translated."""

from recurring.i18n import N_

FEASTS = (
    N_("Shrove Tuesday"),
    N_("Ash Wednesday"),
    N_("Mothering Sunday"),
    N_("Palm Sunday"),
    N_("Good Friday"),
    N_("Easter"),
    N_("Easter Monday"),
    N_("Ascension Day"),
    N_("Pentecost"),
    N_("New Year’s Day"),
    N_("Valentine’s Day"),
    N_("St Patrick’s Day"),
    N_("Halloween"),
    N_("Christmas Eve"),
    N_("Christmas"),
    N_("Boxing Day"),
    N_("New Year’s Eve"),
)
