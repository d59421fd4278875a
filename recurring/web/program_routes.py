"""Tells the routes that programs call from the pages.

A program's route checks a secret itself and ignores cookies, so it needs no login or CSRF token.
"""


def is_for_programs(name: str | None) -> bool:
    """Says whether a blueprint's or an endpoint's name is that of the API, CalDAV, MCP or pings."""
    return (name or "").startswith("api")
