"""Stand-ins for Discord, Slack, Mattermost, Telegram and Gotify, on one server on loopback.

Each refuses what its service documents that it refuses, and notes what a reader would be shown.
"""

import html
import json
import re
from typing import NamedTuple
from urllib.parse import parse_qs, urlsplit

from markdown_it import MarkdownIt

from tests.support.receiver import Call, Handler, Receiver

SECRET = "s3cr3tS3CR3T"
TOKEN = f"123456:{SECRET}"
PATHS = {
    "discord": f"/api/webhooks/42/{SECRET}",
    "slack": f"/services/T1/B2/{SECRET}",
    "mattermost": f"/hooks/{SECRET}",
    "gotify": f"/message?token={SECRET}",
}
SERVICES = (*PATHS, "telegram")
_MARKDOWN = MarkdownIt("js-default")


class Post(NamedTuple):
    text: str
    """As it is shown, with no invisible characters."""
    effects: list[str]
    """What in it became a mention, markup or a preview."""


class Refusal(Exception):
    """Has a status and a body, and perhaps headers."""


def _utf16(text):
    return len(text.encode("utf-16-le")) // 2


def _discord(sent, query):
    content = sent.get("content", "")
    if not content or len(content) > 2000:
        raise Refusal(400, {"code": 50035, "message": "Invalid Form Body"})
    title, _, rest = content.partition("\n")
    text = f"{title.removeprefix('**').removesuffix('**')}\n{rest}"
    unescaped = re.sub(r"\\[^\w\s]|\\_", "e", text)
    marks = r"[*_~`|\[<]|:[a-z]+:|@everyone|@here|^ *(?:[-#>]|\d+\.) "
    effects = re.findall(marks, unescaped, re.MULTILINE)
    if sent.get("allowed_mentions") != {"parse": []}:
        effects.append("mentions")
    if not sent.get("flags", 0) & 4:
        effects.append("preview")
    if query.get("wait") != ["true"]:
        effects.append("unconfirmed")
    return re.sub(r"\\([^\w\s]|_)", r"\1", text), effects


def _slack(sent, query):
    text = sent.get("text")
    if not text:
        raise Refusal(400, "no_text")
    effects = re.findall(r"<.*?>|@(?:here|channel|everyone)", text)
    effects += [name for name in ("mrkdwn", "unfurl_links", "unfurl_media") if sent.get(name, True)]
    if len(text) > 4000:
        effects.append("split")
    return html.unescape(text), effects


def _mattermost(sent, query):
    source = sent["text"]
    effects = re.findall(r"<.*?>", source) + ["split"] * (len(source) > 4000)
    paragraphs = []
    for block in _MARKDOWN.parse(source):
        if not block.type.startswith(("paragraph", "inline")):
            effects.append(block.type)
        if block.children:
            effects += [n.type for n in block.children if n.type not in ("text", "softbreak")]
            paragraphs.append("".join(n.content or "\n" for n in block.children))
    text = "\n\n".join(paragraphs)
    return text, effects + re.findall(r"[@~#][a-z]+|:[a-z]+:", text)


def _telegram(sent, query):
    text = sent.get("text", "")
    ends = [each["offset"] + each["length"] for each in sent.get("entities", [])]
    if not text or _utf16(text) > 4096 or max(ends, default=0) > _utf16(text):
        raise Refusal(400, {"ok": False, "description": "Bad Request: message is too long"})
    effects = re.findall(r"(?<!\w)[@#]\w\w+|(?<![\w/<>])/\w+\b(?![/<>])", text)
    if "parse_mode" in sent:
        effects.append("markup")
    if not sent.get("link_preview_options", {}).get("is_disabled"):
        effects.append("preview")
    if ends != [_utf16(text.partition("\n")[0])]:
        effects.append("bold in the wrong place")
    return text, effects


def _gotify(sent, query):
    if query.get("token") != [SECRET]:
        raise Refusal(401, {"error": "Unauthorized", "errorCode": 401})
    if not sent.get("message") or type(sent["priority"]) is not int:
        raise Refusal(400, {"error": "Bad Request", "errorCode": 400})
    if len(sent["message"].encode()) > 65_535:
        raise Refusal(500, {"error": "Internal Server Error", "errorCode": 500})
    is_plain = sent["extras"]["client::display"]["contentType"] == "text/plain"
    return f"{sent['title']}\n{sent['message']}", [] if is_plain else ["markup"]


_BY_PATH = {
    PATHS["discord"]: _discord,
    PATHS["slack"]: _slack,
    PATHS["mattermost"]: _mattermost,
    "/message": _gotify,
    f"/bot{TOKEN}/sendMessage": _telegram,
}


class _Handler(Handler):
    def do_POST(self):
        chats = self.server.receiver
        body = self.rfile.read(int(self.headers["Content-Length"]))
        chats.calls.append(Call("POST", self.path, self.headers, body))
        url = urlsplit(self.path)
        try:
            if chats.refusal:
                raise chats.refusal
            if url.path not in _BY_PATH or self.headers["Content-Type"] != "application/json":
                raise Refusal(404, "")
            text, effects = _BY_PATH[url.path](json.loads(body), parse_qs(url.query))
        except Refusal as refusal:
            self._reply(*refusal.args)
        else:
            chats.posts.append(Post(text.replace("\N{WORD JOINER}", ""), effects))
            self._reply(200, "ok")

    def _reply(self, status, said, headers=None):
        body = (said if isinstance(said, str) else json.dumps(said)).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)


class Chats(Receiver):
    """Set `refusal` to have every request refused."""

    def __init__(self):
        self.posts = []
        self.refusal = None
        super().__init__(handler=_Handler)

    def fields(self, service):
        """What the API takes to add a channel for the service."""
        if service == "telegram":
            return {"type": "telegram", "token": TOKEN, "chat_id": "777"}
        return {"type": service.replace("mattermost", "slack"), "url": self.url + PATHS[service]}
