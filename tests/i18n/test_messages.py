import ast

from flask import render_template_string

from recurring.i18n import _, ngettext
from tests.support import marking
from tests.support.fixtures import on_sqlite


def test_a_value_is_not_read_as_a_placeholder():
    assert _("Added {title}.", title="{count} %s") == "Added {count} %s."


def test_a_count_chooses_the_form_and_is_written_in_groups():
    said = [ngettext("{count} day", "{count} days", count) for count in (0, 1, 12000)]
    assert said == ["0 days", "1 day", "12,000 days"]


@on_sqlite
def test_a_template_escapes_the_values_of_a_message_but_not_its_markup(site):
    source = """{{ _("Added <b>{title}</b>.", title=title) }}"""
    with site.app.test_request_context():
        assert render_template_string(source, title='<i>"') == "Added <b>&lt;i&gt;&#34;</b>."


def test_every_message_is_given_just_the_values_that_it_names():
    calls = [call for path in marking.templates() for call in marking.calls_in_template(path)]
    for path, tree in marking.python_modules().items():
        calls += marking.calls_in_python(path, tree)
    assert [call for call in calls if call.needed != call.given] == []


def test_no_module_that_translates_uses_the_underscore_for_anything_else():
    found = []
    for path, tree in marking.python_modules().items():
        nodes = list(ast.walk(tree))
        if not any(isinstance(node, ast.alias) and node.name == "_" for node in nodes):
            continue
        for node in nodes:
            is_assigned = isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
            if (is_assigned and node.id == "_") or (isinstance(node, ast.arg) and node.arg == "_"):
                found.append(f"{path.name}:{node.lineno}")
    assert found == []


def test_every_word_in_a_template_is_marked_for_translation():
    found = {path.name: marking.unmarked_in(path) for path in marking.templates()}
    assert {name: texts for name, texts in found.items() if texts} == {}


def test_the_check_for_marks_finds_text_attributes_and_strings(tmp_path):
    template = tmp_path / "page.html"
    template.write_text('<p title="Why">{{ _("Fine") }} Not fine {{ label("Also not") }}</p>')
    assert marking.unmarked_in(template) == ["Why", "0 Not fine 0", "Also not"]


def test_a_count_of_any_size_can_be_said():
    said = [ngettext("{count} day", "{count} days", count) for count in (1, 1000, 10**30)]
    assert said == ["1 day", "1,000 days", f"{10**30} days"]
