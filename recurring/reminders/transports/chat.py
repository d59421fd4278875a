"""What the chat transports share: a message as one plain text, cut to a service's limit."""

import json
import re
from collections.abc import Callable
from typing import Any

from recurring.i18n import _
from recurring.net.outgoing import Answer
from recurring.reminders.message import Message
from recurring.reminders.transports.attempt import Attempt, Result, as_json, posting, waiting_time
from recurring.wording import Phrase

JOINER = "\N{WORD JOINER}"
"""An invisible character, which keeps a service from reading what is around it as one word."""


def text_of(
    message: Message, escape: Callable[[str], str], most: int, is_private: bool = False
) -> tuple[str, str]:
    """Returns the escaped title and the rest, which with a line between are `most` units or fewer.

    A unit is one of UTF-16, so the text also fits a limit that counts characters. The Done and
    Snooze links need no login, so they go only to a place that `is_private`.
    """
    links = "\n".join(_links(message, is_private))
    room = most - units(links) - 2
    title = _fitted(" ".join(message.title.split()), escape, room // 2)
    body = _fitted(message.body, escape, room - units(title))
    return title, f"{body}\n{links}"


def units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def without_mentions(text: str) -> str:
    return re.sub(r"@(?=\S)", f"@{JOINER}", text)


def posting_to_chat(url: str, sent: object, judge: Callable[[Answer], Result | None]) -> Attempt:
    """Returns an attempt to POST JSON. `judge` reads the refusals that are the service's own."""

    def judge_any(answer: Answer) -> Result | None:
        return _busy(answer) if answer.status == 429 else judge(answer)

    return posting(url, {"Content-Type": "application/json"}, as_json(sent), judge=judge_any)


def refused(code: str) -> Result:
    """Returns a failure for good, in our words, since a service's own may quote the secret."""
    return Result("refused", Phrase(code))


def said_in(answer: Answer, *path: str) -> Any:
    """Returns the value at that path in an answer's JSON, or None if there is none."""
    try:
        value = json.loads(answer.body)
        for name in path:
            value = value[name]
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
    return value


def _busy(answer: Answer) -> Result:
    """Returns the result of a rate limit, with the longest wait that the answer asks for."""
    asked = (
        answer.headers.get("Retry-After"),
        said_in(answer, "retry_after"),
        said_in(answer, "parameters", "retry_after"),
    )
    result = Result("busy", Phrase("http.status", status=answer.status), may_pass=True)
    waits = [wait for each in asked if (wait := waiting_time(str(each)))]
    return result._replace(wait=max(waits, default=result.wait))


def _links(message: Message, is_private: bool) -> list[str]:
    item = message.answerable
    lines = []
    if is_private and item and item.done_url:
        lines.append(_("Done: {url}", url=item.done_url))
    if is_private and item and item.snooze_url:
        lines.append(_("Snooze an hour: {url}", url=item.snooze_url))
    return [*lines, message.url]


def _fitted(text: str, escape: Callable[[str], str], room: int) -> str:
    """Returns the text escaped, in `room` units. It is cut first, so that no escape is split."""
    escaped = escape(text)
    length = len(text)
    while units(escaped) > room and length > 0:
        length = min(length - 1, length * room // units(escaped))
        escaped = escape(text[: max(length, 0)]) + "…"
    return escaped
