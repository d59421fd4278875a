"""Each test builds its own application. What would come out the same each time is done once.

Otherwise that is half of a typical test. Commands that tests start get none of this.
"""

import flask_smorest
import jinja2
import sqlalchemy as sa
from werkzeug.routing import Rule

from recurring.storage.db import db


class _CompiledTemplates(jinja2.BytecodeCache):
    def __init__(self):
        self.code = {}

    def load_bytecode(self, bucket):
        bucket.code = self.code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self.code[bucket.key, bucket.checksum] = bucket.code


_templates = _CompiledTemplates()
_statements = sa.util.LRUCache(5000)
_rules = {}
_compile_rule = Rule.compile
_register_responses = flask_smorest.Api._register_responses
_register_views_in_doc = flask_smorest.Blueprint.register_views_in_doc


def share_compiled_code(app):
    app.jinja_env.bytecode_cache = _templates
    with app.app_context():
        db.engine.update_execution_options(compiled_cache=_statements)
        if db.engine.dialect.name == "sqlite":
            sa.event.listen(db.engine, "connect", _never_wait_for_the_disk)


def _never_wait_for_the_disk(connection, _record):
    """Only a power cut could tell. A commit still outlasts a kill, and fails on a full disk."""
    connection.execute("PRAGMA synchronous = OFF")


def _compile_once(rule):
    """Every application has the same routes, and nothing changes what a route is compiled into."""
    converters = tuple(rule.map.converters.values())
    key = rule.rule, rule.subdomain, rule.merge_slashes, repr(rule.defaults), converters
    first = _rules.get(key)
    if first is None:
        _compile_rule(rule)
        _rules[key] = rule
        return
    rule.arguments = first.arguments
    rule._parts = first._parts
    rule._trace = first._trace
    rule._converters = first._converters
    rule._build = first._build.__func__.__get__(rule)
    rule._build_unknown = first._build_unknown.__func__.__get__(rule)


def _when_asked(spec, add_to_it):
    """Few tests read the OpenAPI document."""
    if not hasattr(spec, "pending"):
        spec.pending = []

        def to_dict():
            while spec.pending:
                spec.pending.pop(0)()
            return type(spec).to_dict(spec)

        spec.to_dict = to_dict
    spec.pending.append(add_to_it)


def _describe_responses_when_asked(api):
    _when_asked(api.spec, lambda: _register_responses(api))


def _document_when_asked(blueprint, api, app, spec, **options):
    _when_asked(spec, lambda: _register_views_in_doc(blueprint, api, app, spec, **options))


Rule.compile = _compile_once
flask_smorest.Api._register_responses = _describe_responses_when_asked
flask_smorest.Blueprint.register_views_in_doc = _document_when_asked
# The key of a compiled statement includes the dialect, and each engine makes its own.
sa.Dialect.__eq__ = lambda dialect, other: type(dialect) is type(other)
sa.Dialect.__hash__ = lambda dialect: hash(type(dialect))
