"""`recurring tick`: one tick, with the runs and messages that follow from it."""

import json

import click

from recurring.backups.automatic import back_up_if_due
from recurring.cli.common import database
from recurring.drivers.runner import Runners
from recurring.drivers.sender import Sender
from recurring.drivers.shutdown import shutdown_on_signal
from recurring.drivers.steps import try_step
from recurring.engine.tick import tick
from recurring.engine.upkeep import tidy_if_due
from recurring.logs import log_to_stdout


@click.command()
def tick_once() -> None:
    log_to_stdout()
    shutdown = shutdown_on_signal(interrupt=False)
    with database() as app:
        added = tick(shutdown.requested)
    sender = Sender(app, shutdown)
    sender.start()
    Runners(app, shutdown).drain()

    def upkeep() -> None:
        tidy_if_due(shutdown.requested)

    # A site that runs `recurring tick` from cron has no other process to do these.
    try_step(app, upkeep)
    try_step(app, back_up_if_due)
    sender.finish()
    click.echo(json.dumps({"added": added}))
