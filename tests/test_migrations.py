import re

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

import recurring.restoring.ids  # noqa: F401 (with the site, it loads every model)
from recurring.storage.migrations import migrate
from recurring.storage.model import Base, is_modelled
from recurring.storage.schema_version import OWN, WrongVersion
from tests.support.fixtures import on_sqlite


# On SQLite, the next test compares those.
@pytest.mark.filterwarnings("ignore:.*expression-based index")
def test_migrations_equal_the_models(site):
    assert site.sql("SELECT version_num FROM alembic_version") == [(OWN,)]
    with site.database() as session:
        options = {"compare_type": True, "include_name": is_modelled}
        context = MigrationContext.configure(session.connection(), opts=options)
        assert compare_metadata(context, Base.metadata) == []


@on_sqlite
def test_partial_indexes_equal_the_models(site):
    """Alembic does not compare their conditions."""
    stored = dict(site.sql("SELECT name, sql FROM sqlite_master WHERE sql LIKE '%INDEX%'"))
    modelled = {
        index.name: str(sa.schema.CreateIndex(index).compile(dialect=sa.dialects.sqlite.dialect()))
        for table in Base.metadata.tables.values()
        for index in table.indexes
    }
    assert stored == modelled
    assert any(re.search("WHERE", sql) for sql in stored.values())


def test_migrating_again_keeps_the_data_and_its_constraints(site, ada):
    ada.todo("Still here")
    with site.app.app_context():
        migrate()
    assert ada.titles() == ["Still here"]
    site.sql("DELETE FROM users")
    assert site.sql("SELECT count(*) FROM todos") == [(0,)]


def test_a_database_from_a_newer_release_is_left_alone(site):
    site.sql("UPDATE alembic_version SET version_num = '9999'")
    with site.app.app_context(), pytest.raises(WrongVersion, match="newer"):
        migrate()
