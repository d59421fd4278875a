"""How much disk a household takes in a year, if it gets ten to-dos a day."""

from contextlib import closing
from pathlib import Path

from benchmarks.speed.everyday.building import EMAIL, Size, build
from benchmarks.speed.everyday.clients import Phone
from recurring import clock
from recurring.accounts.credentials.tokens import make_token
from recurring.accounts.users import with_email
from tests.support.clients import Account
from tests.support.site import Site

_BY_TABLE = "SELECT tbl_name, sum(pgsize) FROM dbstat JOIN sqlite_master USING (name) GROUP BY 1"


def growth(bench):
    """On SQLite, with two phones that sync every evening.

    It measures from day 120, by when the log of runs and what phones have read are full.
    """
    first_day, last_day = bench.scaled(120), bench.scaled(240) + 1
    phones, sizes = [], []

    def each_evening(day):
        while len(phones) < 2:
            phones.append(_phone(site))
        for phone in phones:
            phone.sync()
        if day in (first_day, last_day):
            site.upkeep(clock.now())
            sizes.append(dict(site.sql(_BY_TABLE)))

    with closing(Site(Path(bench.folder))) as site:
        site.migrate()
        build(site, Size(tasks=40, closed=10 * last_day, days=last_day), each_evening)
    before, after = sizes
    years = (last_day - first_day) / 365
    yearly = {table: (after[table] - before[table]) / years for table in after}
    return {
        "kb_a_year": {table: round(size / 1000) for table, size in yearly.items() if size},
        "kb_at_the_end": {table: size // 1000 for table, size in after.items() if size > 50_000},
    }


def _phone(site):
    with site.database():
        user = with_email(EMAIL)
        token = make_token(user, "Phone", clock.now(), full=False)
    return Phone(Account(site, user.id, EMAIL, token))
