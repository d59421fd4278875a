"""`recurring worker`: rq-scheduler and the RQ workers."""

import click

from recurring.cli.common import announce_setup, database
from recurring.config import SettingError, load_settings
from recurring.drivers.dyno.supervisor import run_dyno
from recurring.logs import log_to_stdout


@click.command()
def worker() -> None:
    if not load_settings().redis_url:
        raise SettingError("REDIS_URL: the worker needs Redis. `recurring serve` does not.")
    log_to_stdout()
    with database() as app:
        announce_setup()
    run_dyno(app)
