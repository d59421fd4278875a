"""Members' balances and payouts in our JSON export."""

from collections import defaultdict
from collections.abc import Iterable

from recurring.accounts.looks import clean_emoji
from recurring.accounts.ownership import visible
from recurring.accounts.user import User
from recurring.invalid import clean_text
from recurring.storage.db import session
from recurring.todos.points.balances import balances_of
from recurring.todos.points.payout import Payout
from recurring.transfer.exporting.seen_lists import SeenList
from recurring.transfer.formats.account.entries import Entry
from recurring.transfer.importing.new_lists import NewMember
from recurring.verbs.lists.payouts import clean_note


def points_by_member(user: User, lists: Iterable[SeenList]) -> dict[int, Entry]:
    """Returns the balance and the payouts of each member of these lists."""
    ids = [member.id for each in lists for member in each.members]
    if not ids:
        return {}
    payouts = defaultdict(list)
    for payout in session.scalars(visible(Payout, user).order_by(Payout.id)):
        payouts[payout.member_id].append(payout)
    balances = balances_of(ids)
    return {id: {"balance": balances.get(id, 0), "payouts": payouts[id]} for id in ids}


def take_badge_and_points(member: NewMember, entry: Entry) -> None:
    """Gives a drafted member the colour, emoji, balance and payouts of their entry in the file."""
    member.colour = entry["colour"]
    member.emoji = clean_emoji(entry["emoji"])
    if entry["balance"] is not None:
        member.balance = round(entry["balance"] * 100)
    member.payouts = [
        {
            "points": round(each["points"] * 100),
            "note": clean_note(each["note"]),
            "paid_by": clean_text("name", each["paid_by"]),
            "created_at": each["created_at"],
        }
        for each in entry["payouts"]
    ]
