"""Walks the API's schemas and the forms with values that are huge, or at the edge of their type."""

import gc
import io
import json
import re
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.dav import Dav
from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home
from tests.support.timing import timed
from tests.web.test_every_form import Savepoint, pages, trials, valid_values  # noqa: F401

DAYS = ("0001-01-01", "1900-01-01", "2199-12-31", "2999-12-31", "9999-12-31")
INSTANTS = ("0001-01-01T00:00+23:59", "2199-12-31T23:59-23:59", "9999-12-31T23:59:59-23:59")
NUMBERS = (0, -(2**63) - 1, 2**31, 2**62, 2**63, 10**400)
LONG_TEXT = "x" * 200_000
MANY_KEYS = {f"k{number}": 0 for number in range(20_000)}
SHORT = 5000

# What a body needs besides the field under trial, for the trial to get past its other checks.
USUAL = {
    "title": "Bins",
    "schedule": "every day at 9am",
    "name": "Mia's",
    "text": "One",
    "code": "a code",
    "owner": True,
    "type": "webhook",
    "url": "https://example.com/hook",
    "day": "2026-03-09",
    "scheduled_for": "2026-03-09T04:00Z",
    "away_from": "2026-03-09",
    "away_until": "2026-03-12",
    "due": "2026-03-09T07:30",
    "remind_before": [365 * 1440],
}
READS = ("/", "/upcoming", "/done", "/tasks/1", "/todos/1", "/export.ics")
READS += ("/settings", "/settings/dates", "/settings/reminders", "/vacations")


class Document:
    """The API's own description of what it takes."""

    def __init__(self, site):
        self.raw = site.app.test_client().get("/api/v1/openapi.json").json

    def operations(self):
        for path, methods in self.raw["paths"].items():
            for method, operation in methods.items():
                if method != "parameters":
                    yield method.upper(), path, operation

    def body_of(self, operation):
        content = operation.get("requestBody", {}).get("content", {})
        return content.get("application/json", {}).get("schema")

    def resolved(self, schema):
        schema = schema.get("anyOf", [schema])[0]
        if "$ref" in schema:
            return self.raw["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
        return schema

    def trials(self, schema):
        """Yields each value to try where this schema stands."""
        schema = self.resolved(schema)
        kind = schema.get("type", ())
        if "object" in kind:
            yield from self._object_trials(schema)
        elif "array" in kind:
            yield [""] * 200_000
            yield [1] * 200_000
            yield from ([each] for each in self.trials(schema["items"]))
        elif "integer" in kind or "number" in kind:
            yield from NUMBERS
        elif schema.get("format") == "date":
            yield from DAYS
        elif schema.get("format") == "date-time":
            yield from INSTANTS
        elif "string" in kind:
            yield LONG_TEXT
            if "examples" in schema:
                yield from (*DAYS, *INSTANTS, "23:59", "24:00", f"{2**63} days")

    def _object_trials(self, schema):
        yield MANY_KEYS
        yield {LONG_TEXT: LONG_TEXT}
        fields = schema.get("properties", {})
        writable = {name: each for name, each in fields.items() if not each.get("readOnly")}
        for name, field in writable.items():
            usual = self._usual(schema, name)
            yield from (usual | {name: each} for each in self.trials(field))

    def _usual(self, schema, name):
        if name in ("timeout", "method", "body", "headers"):
            return {"type": "http", "url": USUAL["url"]}
        if name == "grace":
            return {"type": "monitor"}
        if name == "closed_on":
            return {"title": "Bins", "state": "done"}
        wanted = {*schema.get("required", ()), "schedule", "url", "due", "remind_before"}
        if name.startswith("away"):
            wanted |= {"away_from", "away_until"}
        if name == "text":
            wanted -= {"schedule"}
        return {each: USUAL[each] for each in wanted & schema["properties"].keys() & USUAL.keys()}


@pytest.fixture(autouse=True)
def _with_a_small_heap():
    """A large import collects garbage, and must not be charged for what earlier tests left."""
    gc.collect()
    gc.freeze()


def is_a_moment(value):
    return any(each in json.dumps(value) for each in (*DAYS, *INSTANTS))


@pytest.mark.long
@pytest.mark.thorough
def test_the_api_refuses_briefly_and_can_show_what_it_accepts(site, receiver):
    ada = site.account(zone="Pacific/Kiritimati")
    Home(ada, names=["Leo"])
    ada.task(list_id=1)
    ada.todo(checklist=[{"text": "One"}], due="2026-03-09")
    ada.post("/channels", type="webhook", url=f"{receiver.url}/ok")
    visitor = site.visitor(ada)
    savepoint = Savepoint(site, visitor)
    document = Document(site)
    faults = []
    statuses = set()

    def check(method, path, **sent):
        label = f"{method} {path} {str(sent)[:200]}"
        answer, was_slow = timed(
            visitor.client.open, path, method=method, headers=ada.headers, **sent
        )
        statuses.add(answer.status_code)
        if answer.status_code >= 400:
            if answer.status_code >= 500 or len(answer.data) > SHORT or was_slow():
                faults.append((label, answer.status_code, len(answer.data)))
        elif method != "GET" and "preview" not in path:
            if is_a_moment(sent):
                site.tick()
                reads = [*map(visitor.get, READS), Dav(ada).send("PROPFIND", Dav(ada).inbox)]
                faults.extend((label, n.request.path) for n in reads if n.status_code >= 500)
            savepoint.restore()

    site.app.config["PROPAGATE_EXCEPTIONS"] = False
    for method, template, operation in document.operations():
        path = re.sub(r"{\w+}", "1", template)
        if path != template:
            check(method, re.sub(r"{\w+}", "9" * 18, template))
        if body := document.body_of(operation):
            for value in document.trials(body):
                check(method, path, json=value)
        for parameter in operation.get("parameters", ()):
            for value in document.trials(parameter["schema"]):
                if not isinstance(value, list):
                    check(method, path, query_string={parameter["name"]: value})
    assert not faults, "\n".join(map(str, faults))
    assert {200, 201, 404, 422} <= statuses


def edges_for(field):
    """Returns the values to try in a form's field. `test_every_form` tries short junk."""
    kind = field.get("type")
    if kind == "date":
        return ("0001-01-02", "2999-12-31", LONG_TEXT)
    if kind == "time":
        return ("24:00", LONG_TEXT)
    if kind == "number" or field.tag == "select":
        return (str(2**63), "²", "9" * 200_000)
    if field.tag == "textarea":
        return (LONG_TEXT, "1\n" * 50_000)
    return (LONG_TEXT,)


@pytest.mark.long
@pytest.mark.thorough
@on_sqlite
def test_a_refused_form_is_quick_and_adds_only_what_was_typed(site, receiver, pages):  # noqa: F811
    visitor, answers = pages
    savepoint = Savepoint(site, visitor)
    faults = []
    tried = set()
    site.app.config["PROPAGATE_EXCEPTIONS"] = False
    for page in answers:
        for form in visitor.forms(page):
            route = re.sub(r"/\d+", "/1", form.action)
            valid = valid_values(form, receiver)
            if "file" in valid:
                continue
            for _, names in trials(form, route):
                field = next((each for each in form.fields if {each.get("name")} == names), None)
                if field is None:
                    continue
                # The forms of one topic share the code that reads a field.
                key = (route.split("/")[1], field.get("name"))
                if key in tried:
                    continue
                tried.add(key)
                for value in edges_for(field):
                    answer, was_slow = timed(form.send, **valid | {field.get("name"): value})
                    label = (form.action, field.get("name"), value[:20], answer.status_code)
                    # What was typed is never lost, so the field may show it again, once.
                    room = 150_000 + 1.5 * len(value)
                    is_refused = answer.status_code >= 400
                    is_too_long = len(answer.data) > room
                    if answer.status_code >= 500 or (is_refused and (is_too_long or was_slow())):
                        faults.append((*label, len(answer.data)))
                    if answer.status_code == 429:
                        site.at(datetime.now(UTC) + timedelta(minutes=61))
                    if answer.history or not is_refused:
                        savepoint.restore()
    assert not faults, "\n".join(map(str, faults))
    assert len(tried) > 100


def test_no_number_or_date_in_an_address_is_a_500(site):
    ada = site.account(zone="Pacific/Kiritimati", admin=True)
    Home(ada, names=["Leo"]).task()
    ada.todo()
    visitor = site.visitor(ada)
    form = {"csrf_token": visitor.csrf_token(), "do": "done"}
    names = ("page", "day", "days", "before", "in", "list", "list_id", "task", "copy", "account")
    faults = []
    site.app.config["PROPAGATE_EXCEPTIONS"] = False
    for rule in site.app.url_map.iter_rules():
        # With no clock running, the health check rightly answers 503.
        if rule.rule.startswith(("/api/", "/healthz")):
            continue
        own = re.sub(r"<any\((\w+).*?>", r"\1", rule.rule.replace("<int:id>", "1"))
        requests = []
        if "<int:" in own:
            # The last second of 9999, and the longest number that an address can have.
            for number in ("0", "253402300799", "9" * 18):
                path = re.sub("<[^>]+>", number, own)
                requests += [(method, path, None) for method in rule.methods & {"GET", "POST"}]
        elif "GET" in rule.methods and "<" not in own:
            for value in (DAYS[0], DAYS[-1], 2**62, 2**63, -(2**63) - 1, 10**6):
                requests.append(("GET", own, dict.fromkeys(names, value)))
        for method, path, query in requests:
            answer = visitor.client.open(path, method=method, query_string=query, data=form)
            if answer.status_code >= 500:
                faults.append((method, path, query))
    assert not faults, "\n".join(map(str, faults))


@on_sqlite
@pytest.mark.parametrize(
    "content",
    [
        "title,due\n" + f"Milk,{LONG_TEXT[:100_000]}\n",
        f"BEGIN:VCALENDAR\n{LONG_TEXT}\nEND:VCALENDAR\n",
        json.dumps({"format": "recurring", "version": 1, "todos": [MANY_KEYS] * 3}),
    ],
    ids=["csv", "ics", "json"],
)
def test_the_answer_to_a_bad_file_is_short(ada, visitor, content):
    assert len(ada.upload(content, dry_run=True).data) < SHORT
    assert len(visitor.post("/import", file=(io.BytesIO(content.encode()), "a")).data) < 150_000


@on_sqlite
def test_an_export_with_a_huge_bad_list_is_refused_quickly(site, ada, bob):
    home = Home(ada, names=["Mia"])
    home.task(turns="Mia", remind_before=[5])
    home.todo(due="2026-03-09", remind_before=[5])
    export = json.loads(ada.export())
    parts = (export["account"], export["lists"][0], export["tasks"][0], export["todos"][0])
    lists = [(part, name) for part in parts for name in part if isinstance(part[name], list)]
    for part, name in lists:
        good = part[name]
        part[name] = [""] * 330_000
        answer, was_slow = timed(bob.upload, json.dumps(export))
        assert answer.status_code == 422, name
        assert len(answer.data) < SHORT and not was_slow(), name
        part[name] = good
    assert len(lists) >= 8
