"""The routes for paying out a member's points."""

from typing import Any

from marshmallow import fields

from recurring import clock
from recurring.accounts.ownership import find, visible
from recurring.api.blueprint import caller, oldest_first, topic
from recurring.api.shapes import After, Shape, list_of
from recurring.todos.lists import TodoList
from recurring.todos.points.amounts import Amount
from recurring.todos.points.payout import Payout
from recurring.verbs.lists import payouts as verbs
from recurring.verbs.lists.members import member_ever_of

routes = topic("payouts", "Paying out the points that members have earned.")


class PayoutSchema(Shape):
    id = fields.Integer(dump_only=True)
    member_id = fields.Integer(dump_only=True)
    points = Amount(required=True, metadata={"examples": [5, 0.5]})
    note = fields.String(allow_none=True)
    paid_by = fields.String(dump_only=True)
    created_at = fields.DateTime(dump_only=True)


@routes.get("/lists/<int:id>/members/<int:member_id>/payouts")
@routes.arguments(After, location="query")
@routes.response(200, list_of(PayoutSchema))
def index(query: dict[str, Any], id: int, member_id: int) -> dict[str, Any]:
    """List a member's payouts, oldest first"""
    member = member_ever_of(find(TodoList, caller(), id), member_id)
    theirs = visible(Payout, caller()).where(Payout.member_id == member.id)
    return oldest_first(Payout, theirs, query["after"])


@routes.post("/lists/<int:id>/members/<int:member_id>/payouts")
@routes.arguments(PayoutSchema)
@routes.response(201, PayoutSchema)
def pay(given: dict[str, Any], id: int, member_id: int) -> Payout:
    """Take points off a member's balance"""
    todo_list = find(TodoList, caller(), id)
    note = given.get("note")
    return verbs.pay(caller(), todo_list, member_id, given["points"], note, clock.now())


@routes.delete("/lists/<int:id>/members/<int:member_id>/payouts/<int:payout_id>")
@routes.response(204)
def take_back(id: int, member_id: int, payout_id: int) -> None:
    """Take back a payout"""
    todo_list = find(TodoList, caller(), id)
    member = member_ever_of(todo_list, member_id)
    verbs.take_back(caller(), todo_list, member, payout_id, clock.now())
