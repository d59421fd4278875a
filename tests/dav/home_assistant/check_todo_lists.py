"""Home Assistant's own CalDAV integration against a real server: `make check-home-assistant`.

It runs in another Python than the tests do, so its name keeps it out of their collection.
"""

import json
import os
from http.client import HTTPConnection
from urllib.parse import urlsplit

from homeassistant.config_entries import SOURCE_USER

URL, EMAIL, TOKEN = (os.environ[f"CHECK_{name}"] for name in ("URL", "EMAIL", "TOKEN"))
LIST = {"entity_id": "todo.garden"}


def api(method, path, **body):
    connection = HTTPConnection(urlsplit(URL).netloc, timeout=20)
    headers = {"Authorization": f"Bearer {TOKEN}", "Content-Type": "application/json"}
    connection.request(method, f"/api/v1{path}", json.dumps(body) if body else None, headers)
    answer = connection.getresponse()
    content = json.load(answer)
    connection.close()
    assert answer.status < 300, content
    return content


async def test_it_sets_up_lists_ticks_adds_and_deletes(hass, socket_enabled):
    def call(*args, **body):
        # Home Assistant refuses a blocking request on its event loop.
        return hass.async_add_executor_job(lambda: api(*args, **body))

    async def here(state):
        found = await call("GET", f"/todos?state={state}")
        return {each["title"]: each for each in found["items"]}

    async def act(action, **data):
        await hass.services.async_call("todo", action, LIST | data, blocking=True)
        await hass.async_block_till_done(wait_background_tasks=True)

    garden = await call("POST", "/lists", name="Garden")
    await call("POST", "/tasks", title="Water", schedule="every day", list_id=garden["id"])
    await call("POST", "/todos", title="Buy seeds", list_id=garden["id"])

    form = await hass.config_entries.flow.async_init("caldav", context={"source": SOURCE_USER})
    login = {"url": f"{URL}/dav/", "username": EMAIL, "password": TOKEN}
    entry = await hass.config_entries.flow.async_configure(form["flow_id"], login)
    assert entry["type"] == "create_entry", entry
    await hass.async_block_till_done(wait_background_tasks=True)

    listed = await hass.services.async_call(
        "todo", "get_items", LIST, blocking=True, return_response=True
    )
    items = listed["todo.garden"]["items"]
    assert {each["summary"] for each in items} == {"Water", "Buy seeds"}

    today = min((each for each in items if each["summary"] == "Water"), key=lambda it: it["due"])
    await act("update_item", item=today["uid"], status="completed")
    assert list(await here("done")) == ["Water"]

    await act("add_item", item="Prune the roses", due_date="2026-03-20")
    added = (await here("open"))["Prune the roses"]
    assert (added["due"], added["list_id"]) == ("2026-03-20", garden["id"])

    await act("remove_item", item="Buy seeds")
    assert list(await here("open")) == ["Prune the roses"]
