"""Works out the name that passkeys are tied to, and whether this site can have any."""

from contextlib import suppress
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

from recurring.config import settings
from recurring.i18n import _
from recurring.invalid import Invalid
from recurring.net.addresses import ascii_host, default_port

_LOCAL = "localhost"


class RelyingParty(NamedTuple):
    """This site, as an authenticator knows it."""

    id: str
    """The host name. A passkey that was made for another does not work."""
    origin: str
    """The only address at which a passkey is accepted, spelt as a browser spells it."""


def relying_party(opened_at: str) -> RelyingParty:
    """Returns the site's relying party. Raises Invalid with the reason if it can have none.

    `opened_at` is the request's own address, which its sender chooses. So it is used only with no
    base URL, and only if it is `localhost`, a name that no other site can have.
    """
    if base_url := settings().base_url:
        return _party_at(base_url)
    with suppress(Invalid):
        party = _party_at(opened_at)
        if party.id == _LOCAL:
            return party
    said = _("Passkeys work only at localhost until this site’s admin sets RECURRING_BASE_URL.")
    raise Invalid("passkey", said)


def relying_party_id() -> str | None:
    """Returns the name that a passkey must have been made for, or None if none can work."""
    with suppress(Invalid):
        return relying_party(f"http://{_LOCAL}").id
    return None


def _party_at(address: str) -> RelyingParty:
    try:
        url = urlsplit(address)
        host = ascii_host(url.hostname or "")
        port = "" if url.port in (None, default_port(url.scheme)) else f":{url.port}"
    except ValueError:
        said = _("Passkeys do not work here, because this site’s address is not valid.")
        raise Invalid("passkey", said) from None
    if _is_an_ip_address(host):
        said = _("Passkeys need a host name, and this site has only an IP address.")
        raise Invalid("passkey", said)
    if url.scheme != "https" and host.rpartition(".")[2] != _LOCAL:
        raise Invalid("passkey", _("Passkeys need HTTPS, which this site does not have."))
    return RelyingParty(host, f"{url.scheme}://{host}{port}")


def _is_an_ip_address(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True
