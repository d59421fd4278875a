"""An assistant that calls the MCP server's tools with an account's token."""

import json

OLDER = {"MCP-Protocol-Version": "2025-11-25"}


def message(method, **params):
    return {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}


def answer_in(response):
    """Returns what a tool said, whether or not that is a refusal."""
    assert response.status_code == 200, response.text
    [content] = response.json["result"]["content"]
    return json.loads(content["text"])


class Assistant:
    def __init__(self, account):
        self.account = account

    def post(self, body, headers=OLDER, **options):
        client = self.account.site.app.test_client()
        return client.post("/mcp", json=body, headers=self.account.headers | headers, **options)

    def send(self, tool, /, **arguments):
        return self.post(message("tools/call", name=tool, arguments=arguments))

    def __call__(self, tool, /, **arguments):
        response = self.send(tool, **arguments)
        answer = answer_in(response)
        assert not response.json["result"]["isError"], answer
        return answer

    def refusal(self, tool, /, **arguments):
        response = self.send(tool, **arguments)
        answer = answer_in(response)
        assert response.json["result"]["isError"], answer
        return answer

    def error(self, tool, /, **arguments):
        return self.refusal(tool, **arguments)["error"]

    @property
    def tools(self):
        listed = self.post(message("tools/list")).json["result"]["tools"]
        return {tool["name"]: tool for tool in listed}


def id_of(path):
    """Returns an assistant's id for a path of the API, such as /todos/3."""
    _, kind, number = path.split("/")
    return f"{kind.removesuffix('s')}:{number}"


def titles(rows):
    return [row["title"] for row in rows]
