import json
import re

import pytest

from tests.support.assistant import OLDER, Assistant, answer_in, message
from tests.support.fixtures import on_sqlite
from tests.support.processes import ROOT

pytestmark = on_sqlite
VERSION = "io.modelcontextprotocol/protocolVersion"
META = {VERSION: "2026-07-28", "io.modelcontextprotocol/clientCapabilities": {}}
READING = {"today", "upcoming", "search", "preview", "why"}
CHANGING = {"add", "complete", "skip", "move", "edit_task", "undo"}


def newer(ask, method, headers=(), meta=META, **params):
    usual = {"MCP-Protocol-Version": meta.get(VERSION, "2026-07-28"), "Mcp-Method": method}
    usual["Mcp-Name"] = params.get("name")
    sent = {name: value for name, value in (usual | dict(headers)).items() if value}
    return ask.post(message(method, _meta=meta, **params), sent)


def fault(response):
    return response.status_code, response.json["error"]["code"]


def test_the_newer_generation_marks_its_results_and_says_what_may_be_kept(ask):
    for method in ("server/discover", "tools/list"):
        result = newer(ask, method).json["result"]
        assert (result["resultType"], result["cacheScope"]) == ("complete", "private")
        assert result["ttlMs"] > 0
    for arguments in ({}, {"page": "one"}):
        result = newer(ask, "tools/call", name="today", arguments=arguments).json["result"]
        assert result["resultType"] == "complete" and "ttlMs" not in result
    encoded = {"Mcp-Name": "=?base64?dG9kYXk=?="}
    assert newer(ask, "tools/call", encoded, name="today").status_code == 200


def test_the_newer_generation_checks_headers_and_versions(ask):
    for headers in (
        *({"Mcp-Method": each} for each in ("tools/list", None)),
        *({"Mcp-Name": each} for each in ("add", "=?base64?é?=", None)),
        *({"MCP-Protocol-Version": each} for each in ("2025-11-25", None)),
    ):
        assert fault(newer(ask, "tools/call", headers, name="today")) == (400, -32020), headers
    for meta in ({}, {VERSION: "2026-07-28"}):
        assert fault(newer(ask, "tools/list", meta=meta)) == (400, -32602)
    unknown = newer(ask, "tools/list", meta=META | {VERSION: "2099-01-01"})
    assert fault(unknown) == (400, -32022)
    assert {"2026-07-28", "2025-11-25"} < set(unknown.json["error"]["data"]["supported"])
    assert fault(newer(ask, "prompts/list")) == (404, -32601)


def test_the_older_generation_agrees_a_version_and_keeps_no_session(ask):
    for asked, agreed in (("2025-03-26",) * 2, ("2025-06-18",) * 2, ("1999", "2025-11-25")):
        answer = ask.post(message("initialize", protocolVersion=asked), {})
        assert answer.json["result"]["protocolVersion"] == agreed
        assert not {"Mcp-Session-Id", "Set-Cookie"} & set(answer.headers.keys())
    noted = ask.post({"jsonrpc": "2.0", "method": "notifications/initialized"})
    assert (noted.status_code, noted.data) == (202, b"")
    assert ask.post(message("ping") | {"id": 0}).json == {"jsonrpc": "2.0", "id": 0, "result": {}}
    # A 404 would tell an older client that its session had ended.
    assert fault(ask.post(message("prompts/list"))) == (200, -32601)
    assert fault(ask.post(message("tools/call", name=["add"]))) == (200, -32602)


def test_what_is_no_request_changes_nothing(site, ada, ask):
    add = message("tools/call", name="add", arguments={"text": "Milk"})
    for body in ([add], "add", add | {"jsonrpc": "1"}, add | {"id": None}, add | {"id": True}):
        assert fault(ask.post(body)) == (400, -32600)
    assert fault(ask.post(add | {"params": [1]})) == (400, -32602)
    assert ask.post({name: add[name] for name in add if name != "id"}).status_code == 202
    client = site.app.test_client()
    for data, kind in (("{", "application/json"), (json.dumps(add), "text/plain")):
        answer = client.post("/mcp", data=data, content_type=kind, headers=ada.headers)
        assert fault(answer) == (400, -32700)
    assert ask.send("add", text="x" * 2_000_000).status_code == 413
    for method in ("GET", "DELETE"):
        answer = client.open("/mcp", method=method, headers=ada.headers)
        assert fault(answer) == (405, -32600) and "POST" in answer.allow
    assert ada.titles() == []


def test_only_a_token_gets_in(site, ada, visitor):
    def status(**options):
        return visitor.client.post("/mcp", json=message("ping"), **options).status_code

    answer = visitor.client.post("/mcp", json=message("ping"))
    assert (answer.status_code, answer.headers["WWW-Authenticate"]) == (401, "Bearer")
    assert status(auth=(ada.email, "correct horse battery")) == 401
    assert status(query_string={"token": ada.token}) == 401
    assert status(auth=("anything", ada.token)) == 200


def test_a_page_on_another_site_is_refused(site, ask):
    def status(origin, served_as="http://localhost"):
        return ask.post(message("ping"), {"Origin": origin}, base_url=served_as).status_code

    assert status("http://localhost") == status(*["http://127.0.0.1:8000"] * 2) == 200
    for origin in ("https://example.org", "http://localhost:8001", "null", ""):
        assert status(origin) == 403
    assert status(*["http://rebound.example.org"] * 2) == 403
    site.configure(RECURRING_BASE_URL="https://todo.example.com")
    assert (status("https://todo.example.com"), status("http://localhost")) == (200, 403)


def test_a_fixed_idempotency_key_replays_nothing(ada, ask):
    """A client's own headers go with every request."""
    for text in ("Milk", "Eggs"):
        body = message("tools/call", name="add", arguments={"text": text})
        ask.post(body, OLDER | {"Idempotency-Key": "1"})
    assert ada.titles() == ["Milk", "Eggs"]


def test_a_token_is_offered_what_it_may_use(ada, ask):
    for access, expected in (
        ("read", READING),
        ("tick", READING | {"complete", "undo"}),
        ("write", READING | CHANGING),
    ):
        limited = Assistant(ada.with_token(access=access))
        assert set(limited.tools) == expected
        for name in CHANGING - expected:
            assert "Your access here is only to" in limited.error(name)
        assert "Only a full token" in limited.error("status")
    assert set(ask.tools) == READING | CHANGING | {"status"}
    assert {name for name in ask.tools if not ask.tools[name]["annotations"]["readOnlyHint"]} == (
        CHANGING
    )


def test_the_tools_are_brief_and_their_schemas_are_of_the_plainest_kind(ask):
    listed = json.dumps(ask.tools, ensure_ascii=False)
    assert len(listed) < 10_000
    assert not any(each in listed for each in ('"null"', "$ref", "anyOf"))
    for tool in ask.tools.values():
        for each in tool["inputSchema"]["properties"].values():
            assert each["type"] in ("string", "integer", "boolean", "array")


def test_a_bad_argument_is_named_and_a_null_is_left_out(ask):
    assert ask.error("skip", id="todo:1") == (
        "ids: Missing data for required field. id: Unknown field. Its arguments are: ids."
    )
    assert "from: Not a valid date." in ask.error("upcoming", **{"from": "friday"})
    assert ask("today", list=None, page=None)["todos"] == []


JUNK = [None, True, -1, 2**70, 1.5, "", "\0", "\ud800", "x" * 30_000, [], [None], ["\0"], {"a": 1}]
JUNK += ["0001-01-01", "9999-12-31", "task:1@0", "task:1@7000000000", ["task:1@7000000000"]]


@pytest.mark.thorough
def test_no_junk_in_any_argument_breaks_a_tool(ada, ask):
    ada.task("Bins", "every day", list_id=ada.post("/lists", name="Home")["id"], checklist=["A"])
    usual = {"text": "Milk", "ids": ["todo:1"], "id": "task:1", "day": "2026-03-09"}
    for name, tool in ask.tools.items():
        schema = tool["inputSchema"]
        needed = {each: usual[each] for each in schema.get("required", ())}
        for argument in [*schema["properties"], "\ud800"]:
            for junk in JUNK:
                response = ask.send(name, **needed | {argument: junk})
                assert "now" in answer_in(response)
                # A client cannot pass half of a surrogate pair on to its model.
                response.json["result"]["content"][0]["text"].encode()
        assert ask.post(message("tools/call", name=name, arguments=[1])).json["result"]["isError"]


def test_settings_gives_an_assistant_its_address_and_a_token(site, ada, visitor):
    assert "app=assistant" in visitor.get("/settings/apps").text
    page = visitor.form("/settings/apps/new?app=assistant", "/settings/apps").send().text
    assert 'value="http://localhost/mcp"' in page and "/dav" not in page
    ada.token = "rec_" + page.partition('value="rec_')[2].partition('"')[0]
    assert set(Assistant(ada).tools) == READING | CHANGING


def test_the_manual_has_each_tool_with_its_arguments(ask):
    manual = (ROOT / "docs/assistants.md").read_text()
    rows = re.findall(r"^\| `(\w+)` \|.*\|.*\|(.*)\|$", manual, re.MULTILINE)
    assert {name: set(re.findall(r"`(\w+)`", takes)) for name, takes in rows} == {
        name: set(tool["inputSchema"]["properties"]) for name, tool in ask.tools.items()
    }
