import re
import shutil
from contextlib import suppress
from itertools import count
from unittest import SkipTest

import pytest
import schemathesis
from hypothesis import Phase, given, settings
from hypothesis.errors import Unsatisfiable
from schemathesis import checks

from tests.support.examples import is_a_long_run
from tests.support.fixtures import on_postgresql, on_sqlite
from tests.support.processes import ROOT

# Not the check that valid data is accepted: no schema can say which strings are schedules.
CHECKS = (
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_schema_conformance",
)


@on_sqlite
def test_the_document_is_valid_and_lists_every_route(site):
    schema = schemathesis.openapi.from_wsgi("/api/v1/openapi.json", site.app)
    schema.validate()
    routes = {
        re.sub(r"<(?:int:)?(\w+)>", r"{\1}", str(rule)) for rule in site.app.url_map.iter_rules()
    }
    ours = {path for path in routes if path.startswith("/api/") and "openapi" not in path}
    assert set(schema.raw_schema["paths"]) == ours


@on_sqlite
def test_every_operation_has_an_id_of_its_own(site):
    paths = site.app.test_client().get("/api/v1/openapi.json").json["paths"]
    ids = {
        (method, path): operation["operationId"]
        for path, operations in paths.items()
        for method, operation in operations.items()
        if method != "parameters"
    }
    assert len(set(ids.values())) == len(ids) > 50
    assert all(re.fullmatch("[a-z]+(_[a-z]+)+", each) for each in ids.values())
    assert ids["post", "/api/v1/tasks/{id}/pause"] == "tasks_pause"
    assert ids["post", "/api/v1/quick-add"] == "quick_add_create"


@pytest.mark.long
@pytest.mark.thorough
@on_postgresql
def test_every_operation_answers_as_documented(site, ada):
    schema = schemathesis.openapi.from_wsgi("/api/v1/openapi.json", site.app)
    checks.load_all_checks()
    chosen, answered = checks.CHECKS.get_by_names(CHECKS), set()

    def fresh_id(path):
        if "/lists" in path:
            id = ada.post("/lists", name=f"List {next(numbers)}")["id"]
            made.append(f"/lists/{id}")
        elif "/tasks" in path:
            made.append(ada.task())
        else:
            return int(ada.todo().rpartition("/")[2])
        return int(made[-1].rpartition("/")[2])

    numbers, made = count(), []
    for operation in (result.ok() for result in schema.get_all_operations()):
        for mode in schemathesis.GenerationMode:

            @settings(max_examples=50 if is_a_long_run() else 4, phases=[Phase.generate])
            @given(operation.as_strategy(generation_mode=mode))
            def check(case):
                if "{id}" in case.path:
                    case.path_parameters["id"] = fresh_id(case.path)
                # Schemathesis asks a WSGI application for gzip, and then does not unpack it.
                answer = case.call(headers=ada.headers | {"Accept-Encoding": "identity"})
                case.validate_response(answer, checks=chosen)
                answered.add(answer.status_code)

            # An operation that takes nothing has no bad input to be given.
            with suppress(Unsatisfiable, SkipTest):
                check()
            # One of each round stays. Hundreds would be slow to forecast, and over the limit.
            for path in made[:-1]:
                ada.send("DELETE", path)
            made.clear()
    assert {200, 201, 204, 422} <= answered


@on_sqlite
def test_the_manuals_curl_examples_work(site, ada, processes):
    if not shutil.which("curl"):
        pytest.skip("install curl to run this test")
    processes.serve()
    (site.folder / "chores.csv").write_text("title\nImported\n")
    site.environ |= {"API": f"{processes.url}/api/v1", "TOKEN": ada.token, "no_proxy": "*"}
    examples = "\n".join(re.findall(r"(?s)```sh\n(.*?)```", (ROOT / "docs/api.md").read_text()))
    processes.start(["sh", "-ec", examples], cwd=site.folder).finish()
    assert len(ada.every("/tasks")) == 2 and "Imported" in ada.titles()
