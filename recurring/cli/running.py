"""The commands that run the site and its clock."""

import json
import signal

import click

from recurring.accounts.credentials.first_admin import is_unclaimed, setup_notice
from recurring.backups.automatic import back_up_before_migration, back_up_if_due
from recurring.cli.common import database
from recurring.config import SettingError, load_settings
from recurring.drivers.shutdown import Shutdown
from recurring.engine.tick import tick
from recurring.logs import log_to_stdout
from recurring.storage import migrations
from recurring.storage.db import create_app


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True)
@click.option("--port", type=click.IntRange(0, 65535), help="[default: PORT, or 8000]")
def serve(host: str, port: int | None) -> None:
    """Run the site and the clock in one process."""
    # Imported here, so that the other commands start without loading the pages or the drivers.
    from waitress.server import create_server

    from recurring.admission import THREADS
    from recurring.drivers.embedded import EmbeddedClock
    from recurring.site import UPLOAD_LIMIT, create_site

    settings = load_settings()
    app = create_site(settings)
    if port is None:
        port = settings.port
    try:
        server = create_server(
            app,
            host=host,
            port=port,
            threads=THREADS,
            # Each open tab keeps a connection, and by default the 101st would not be answered.
            connection_limit=800,
            asyncore_use_poll=True,
            # ProxyFix decides which forwarding headers to believe, as it does under gunicorn.
            clear_untrusted_proxy_headers=False,
            max_request_body_size=4 * UPLOAD_LIMIT,
        )
    except (OSError, ValueError) as error:
        raise click.ClickException(f"Cannot listen on {host}:{port}: {error}") from None
    # With port 0 the system chooses one.
    address = _address_to_open(host, getattr(server, "effective_port", port))
    notice = None
    with app.app_context():
        migrations.migrate(back_up_before_migration)
        if is_unclaimed():
            notice = setup_notice(address)

    clock = EmbeddedClock(app, _shutdown_on_signal(interrupt=True))
    clock.start()
    try:
        click.echo(f"Recurring is running at {settings.base_url or address}")
        if notice:
            click.echo(notice)
        server.run()
    except KeyboardInterrupt:
        pass
    finally:
        click.echo("Stopping. Running automations get 20 seconds to finish.")
        clock.stop()


@click.command()
def worker() -> None:
    """Run rq-scheduler and the RQ workers."""
    from recurring.drivers.dyno.supervisor import run_dyno

    if not load_settings().redis_url:
        raise SettingError("REDIS_URL: the worker needs Redis. `recurring serve` does not.")
    log_to_stdout()
    with database() as app:
        _announce_setup()
    run_dyno(app)


@click.command("tick")
def tick_once() -> None:
    """Handle what is due, once, wait for the automations that it starts, and send messages."""
    from recurring.drivers.runner import Runners
    from recurring.drivers.sender import Sender
    from recurring.drivers.steps import try_step

    log_to_stdout()
    shutdown = _shutdown_on_signal(interrupt=False)
    with database() as app:
        added = tick(shutdown.requested)
    sender = Sender(app, shutdown)
    sender.start()
    Runners(app, shutdown).drain()
    # A site that runs `recurring tick` from cron has no other process to make the daily backup.
    try_step(app, back_up_if_due)
    sender.finish()
    click.echo(json.dumps({"added": added}))


@click.command()
def migrate() -> None:
    """Create or upgrade the database."""
    with create_app(load_settings()).app_context():
        migrations.migrate(back_up_before_migration)
        click.echo("The database is up to date.")
        _announce_setup()


def _address_to_open(host: str, port: int) -> str:
    """Returns the URL at which a browser on this machine reaches the server."""
    if host == "0.0.0.0":
        host = "127.0.0.1"
    elif host == "::":
        host = "::1"
    if ":" in host:
        host = f"[{host}]"
    return f"http://{host}:{port}"


def _announce_setup() -> None:
    if is_unclaimed():
        click.echo(setup_notice())


def _shutdown_on_signal(interrupt: bool) -> Shutdown:
    """Returns a `Shutdown` that SIGTERM or SIGINT requests. A second signal ends the 20 s wait.

    With `interrupt`, the first signal also raises KeyboardInterrupt, which stops the web server.
    """
    shutdown = Shutdown()

    def handle(*_: object) -> None:
        if shutdown.requested():
            shutdown.request(patience=0)
            return
        shutdown.request()
        if interrupt:
            raise KeyboardInterrupt

    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, handle)
    return shutdown
