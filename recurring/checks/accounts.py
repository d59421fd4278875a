"""Checks that the settings leave each account a way to sign in."""

from recurring.accounts.credentials.ways_in import emails_with_no_way_in
from recurring.checks.finding import Findings, ok, warning
from recurring.config import settings
from recurring.i18n import _, ngettext

_MOST_NAMED = 10


def locked_out() -> Findings:
    # The proxy may know any email, and only that person's own visit would show it.
    if settings().auth_header:
        return
    emails = emails_with_no_way_in()
    if not emails:
        yield ok(_("Each has a way to sign in."))
        return
    said = ngettext(
        "{count} account has no way to sign in with these settings: {emails}. Give its owner a "
        "link from `recurring user link EMAIL`, with which they can add one.",
        "{count} accounts have no way to sign in with these settings: {emails}. Give each owner "
        "a link from `recurring user link EMAIL`, with which they can add one.",
        len(emails),
        emails=", ".join(emails[:_MOST_NAMED]) + (", …" if len(emails) > _MOST_NAMED else ""),
    )
    yield warning(said)
