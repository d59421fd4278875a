"""Importing when each member in our JSON export is here."""

from recurring.accounts.patterns import clean_stored_pattern
from recurring.accounts.sitters import days_of_stay
from recurring.accounts.vacations import clean_days_away
from recurring.transfer.formats.account.entries import Entry
from recurring.transfer.importing.new_lists import NewMember


def take_presence(member: NewMember, entry: Entry, members: list[Entry], own_id: int) -> None:
    """Gives a new member their pattern and their days away, even if those are over."""
    member.here = clean_stored_pattern(entry["here"])
    member.work_goes_on = entry["work_goes_on"]
    first = entry["away_from"]
    last = entry["away_until"]
    if first and last:
        member.away_from, member.away_until = clean_days_away(first, last, today=min(first, last))
    # Every other account arrives as a name, which has no vacations for a sitter to follow.
    is_own_sitter = any(each["me"] and each["id"] == entry["sits_for_id"] for each in members)
    if is_own_sitter and not entry["me"] and member.here and days_of_stay(member.here):
        member.sits_for_id = own_id
