"""The protocol's own Python client, against a server in another process."""

import asyncio
import json

import pytest

from tests.support.fixtures import on_sqlite


async def use_it(client, title):
    """Adds a chore, ticks it and takes that back. Returns the version that was spoken."""
    from mcp import MCPError

    async def call(tool, /, **arguments):
        result = await client.call_tool(tool, arguments)
        return json.loads(result.content[0].text) | {"is_error": result.is_error}

    async with client:
        tools = {each.name: each for each in (await client.list_tools()).tools}
        assert tools["today"].annotations.read_only_hint
        assert not tools["add"].annotations.read_only_hint
        assert "to-do list" in client.instructions

        added = await call("add", text=f"{title} every monday")
        assert added["said"] == f"Added “{title}”: Every Monday."
        [id] = [each["id"] for each in (await call("today"))["todos"] if each["title"] == title]
        done = await call("complete", ids=[id])
        assert done["said"] == f"Done: “{title}”"
        assert (await call("undo", change_id=done["change_id"]))["said"] == "Undone."
        assert (await call("skip", ids=["todo:999"]))["is_error"]
        with pytest.raises(MCPError, match="no tool called"):
            await call("delete_everything")
        return client.protocol_version


@on_sqlite
def test_both_generations_and_a_token_in_the_address(ada, processes):
    # It takes most of a second to import, which no other test should wait for.
    from mcp import Client
    from mcp.client.oauth import BearerAuth

    processes.serve()
    url = f"{processes.url}/mcp"
    newer = Client(url, auth=BearerAuth(ada.token))
    assert asyncio.run(use_it(newer, "Bins")) == "2026-07-28"
    older = Client(url, auth=BearerAuth(ada.token), mode="legacy")
    assert asyncio.run(use_it(older, "Mop")) == "2025-11-25"
    # Home Assistant gives this client nothing but a URL.
    by_address = Client(url.replace("://", f"://token:{ada.token}@"), mode="legacy")
    assert asyncio.run(use_it(by_address, "Dust")) == "2025-11-25"
    assert ada.titles() == ["Bins", "Mop", "Dust"]
