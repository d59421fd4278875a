"""`recurring serve`: the site and the clock, from one command."""

import click

from recurring.accounts.credentials.first_admin import is_unclaimed, setup_notice
from recurring.backups.making import back_up_before_migration
from recurring.cli.web_server import ExtraProcess, WebServer
from recurring.config import load_settings
from recurring.drivers.embedded import EmbeddedClock
from recurring.drivers.shutdown import shutdown_on_signal
from recurring.site import create_site
from recurring.storage import migrations


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True)
@click.option("--port", type=click.IntRange(0, 65535), help="[default: PORT, or 8000]")
def serve(host: str, port: int | None) -> None:
    settings = load_settings()
    app = create_site(settings)
    if port is None:
        port = settings.port
    try:
        server = WebServer(app, host=host, port=port)
    except (OSError, ValueError) as error:
        raise click.ClickException(f"Cannot listen on {host}:{port}: {error}") from None
    # With port 0 the system chooses one.
    address = _address_to_open(host, server.sockets[0].getsockname()[1])
    notice = None
    with app.app_context():
        migrations.migrate(back_up_before_migration)
        if is_unclaimed():
            notice = setup_notice(address)

    shutdown = shutdown_on_signal(interrupt=True)
    clock = EmbeddedClock(app, shutdown)
    clock.start()
    extras = [ExtraProcess(server, shutdown) for _ in range(settings.web_processes - 1)]
    try:
        click.echo(f"Recurring is running at {settings.base_url or address}")
        if notice:
            click.echo(notice)
        server.run()
    except KeyboardInterrupt:
        pass
    finally:
        click.echo("Stopping. Running automations get 20 seconds to finish.")
        for each in extras:
            each.stop()
        clock.stop()


def _address_to_open(host: str, port: int) -> str:
    """Returns the URL at which a browser on this machine reaches the server."""
    if host == "0.0.0.0":
        host = "127.0.0.1"
    elif host == "::":
        host = "::1"
    if ":" in host:
        host = f"[{host}]"
    return f"http://{host}:{port}"
