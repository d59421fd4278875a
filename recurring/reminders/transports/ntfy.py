"""The ntfy transport, which POSTs each message as JSON to the server's root URL."""

import re
from typing import Any

from recurring.accounts.channel import Channel
from recurring.i18n import _
from recurring.invalid import Invalid
from recurring.reminders.message import Message, shortened
from recurring.reminders.transports.attempt import Attempt, fitted, for_a_header, posting

# The most bytes of JSON that older ntfy servers read.
_LONGEST = 4096
_TOPIC_URL = re.compile(r"(https?://[^/?#]+/(?:[^?#]*/)?)([-_A-Za-z0-9]{1,64})/?")


def root_and_topic(url: str) -> tuple[str, str]:
    """Splits a topic's URL, or raises Invalid if it is not one."""
    found = _TOPIC_URL.fullmatch(url)
    if found is None:
        raise Invalid(
            "url",
            _(
                "Give the topic’s URL, like https://ntfy.sh/my-topic. A topic has up to 64 "
                "letters, digits, hyphens and underscores."
            ),
        )
    return found[1], found[2]


def prepare(channel: Channel, message: Message) -> Attempt:
    root, topic = root_and_topic(channel.url or "")
    sent: dict[str, Any] = {
        "topic": topic,
        "click": message.url,
        "priority": 4 if message.is_urgent else 3,
    }
    if item := message.answerable:
        sent["actions"] = [
            {"action": "http", "label": label, "url": url, "method": "POST", "clear": True}
            for _action, label, url in item.buttons
        ]

    def write(room: int) -> object:
        # ntfy turns the title into a header, and decodes it as one.
        title = shortened(for_a_header(message.title), room // 4)
        return sent | {"title": title, "message": shortened(message.body, room)}

    headers = {"Content-Type": "application/json"}
    if token := channel.secrets.get("token"):
        headers["Authorization"] = f"Bearer {token}"
    return posting(root, headers, fitted(write, _LONGEST))
