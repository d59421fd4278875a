"""The Slack transport, which posts to an incoming webhook. Mattermost takes the same request."""

import html
import re
from urllib.parse import urlsplit

from recurring.accounts.channel import Channel
from recurring.net.outgoing import Answer
from recurring.reminders.message import Message
from recurring.reminders.transports import chat
from recurring.reminders.transports.attempt import Attempt, Result

# Beyond this, Slack and older Mattermost servers split a message into several.
_LONGEST = 4000
_MARKDOWN = re.compile(r"[\\`*_~|\[\]]")
# After these a name would be a channel, a hashtag, a formula or an emoji.
_SIGIL = re.compile(r"[~#$](?=\S)|:(?=[\w+-]+:)")
# A line that starts with anything but a letter could be a heading, a list, a rule or code.
_LINE_START = re.compile(r"^(?=[ \t\d#+=:-])", re.MULTILINE)
_REFUSALS = {
    b"invalid_token": "chat.bad_url",
    # Slack says this of a webhook that is only disabled, too, so the channel is kept.
    b"no_service": "chat.no_webhook",
    b"no_service_id": "chat.no_webhook",
    b"no_team": "chat.no_webhook",
    b"no_active_hooks": "chat.no_webhook",
    b"team_disabled": "chat.not_found",
    b"channel_is_archived": "chat.archived",
    b"channel_not_found": "chat.not_found",
    b"action_prohibited": "chat.not_allowed",
    b"posting_to_general_channel_denied": "chat.not_allowed",
}


def is_mattermost(url: str) -> bool:
    """Tells Mattermost's `/hooks/KEY`, on any host, from Slack's `/services/TEAM/APP/KEY`."""
    return re.search(r"/hooks/[^/]+/?$", urlsplit(url).path) is not None


def prepare(channel: Channel, message: Message) -> Attempt:
    url = channel.url or ""
    escape = _for_mattermost if is_mattermost(url) else _for_slack
    sent = {
        "text": "\n".join(chat.text_of(message, escape, _LONGEST)),
        "mrkdwn": False,
        "unfurl_links": False,
        "unfurl_media": False,
    }
    return chat.posting_to_chat(url, sent, _judge)


def _for_slack(text: str) -> str:
    return html.escape(chat.without_mentions(text), quote=False)


def _for_mattermost(text: str) -> str:
    """Also escapes Markdown, which Mattermost reads whatever `mrkdwn` says."""
    text = _LINE_START.sub(chat.JOINER, _SIGIL.sub(rf"\g<0>{chat.JOINER}", text))
    return _for_slack(_MARKDOWN.sub(r"\\\g<0>", text))


def _judge(answer: Answer) -> Result | None:
    code = _REFUSALS.get(answer.body)
    return chat.refused(code) if code else None
