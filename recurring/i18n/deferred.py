"""Marks a plural message in a table, as `N_` marks a plain one."""


def ngettext(singular: str, plural: str) -> tuple[str, str]:
    """Returns the two forms untranslated. It has gettext's name so that `pybabel` extracts them."""
    return singular, plural
