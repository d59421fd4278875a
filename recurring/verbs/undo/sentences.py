"""What Undo says of a to-do or a task that it could not restore."""

from recurring.i18n import _


def not_put_back(title: str, label: str) -> str:
    """Says that a field was changed again. `label` is the field's, as it is declared."""
    return _(
        "“{title}” has been changed since, so “{field}” was not put back.",
        title=title,
        field=_(label),
    )
