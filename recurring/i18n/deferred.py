"""Marks a message with a plural or a context in a table, as `N_` marks a plain one."""


def ngettext(singular: str, plural: str) -> tuple[str, str]:
    """Returns the two forms untranslated. It has gettext's name so that `pybabel` extracts them."""
    return singular, plural


def pgettext(context: str, message: str) -> tuple[str, str]:
    """Returns the arguments for the real `pgettext`, untranslated."""
    return context, message
