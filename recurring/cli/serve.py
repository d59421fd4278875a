"""`recurring serve`: the site and the clock in one process."""

from typing import Any

import click
from waitress.server import create_server

from recurring.accounts.credentials.first_admin import is_unclaimed, setup_notice
from recurring.admission import THREADS
from recurring.backups.making import back_up_before_migration
from recurring.cli.keep_alive import keep_alive
from recurring.config import load_settings
from recurring.drivers.embedded import EmbeddedClock
from recurring.drivers.shutdown import shutdown_on_signal
from recurring.site import UPLOAD_LIMIT, create_site
from recurring.storage import migrations


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True)
@click.option("--port", type=click.IntRange(0, 65535), help="[default: PORT, or 8000]")
def serve(host: str, port: int | None) -> None:
    settings = load_settings()
    app = create_site(settings)
    if port is None:
        port = settings.port
    dispatchers: dict[int, Any] = {}
    try:
        server = create_server(
            app,
            map=dispatchers,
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
    keep_alive(dispatchers.values())
    # With port 0 the system chooses one.
    address = _address_to_open(host, getattr(server, "effective_port", port))
    notice = None
    with app.app_context():
        migrations.migrate(back_up_before_migration)
        if is_unclaimed():
            notice = setup_notice(address)

    clock = EmbeddedClock(app, shutdown_on_signal(interrupt=True))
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


def _address_to_open(host: str, port: int) -> str:
    """Returns the URL at which a browser on this machine reaches the server."""
    if host == "0.0.0.0":
        host = "127.0.0.1"
    elif host == "::":
        host = "::1"
    if ":" in host:
        host = f"[{host}]"
    return f"http://{host}:{port}"
