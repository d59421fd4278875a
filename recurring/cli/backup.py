"""`recurring backup`: copies the SQLite database."""

from pathlib import Path

import click

from recurring.backups.copies import draft_of, is_ours, is_sound, put_in_place
from recurring.cli.database_files import database_file, require_other_than
from recurring.config import load_settings


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    live = database_file(load_settings())
    if not live.exists():
        raise click.ClickException(f"There is no database at {live}. Check RECURRING_DATA_DIR.")
    require_other_than(live, file)
    if not file.parent.is_dir():
        raise click.ClickException(f"There is no folder {file.parent}.")
    if file.exists() and file.stat().st_size and not is_ours(file):
        raise click.ClickException(f"{file} exists, and is not an earlier backup.")
    with draft_of(live, file.parent) as draft:
        if not is_sound(draft):
            raise click.ClickException(
                f"{live} is damaged or has no accounts, so nothing was written. "
                "Check RECURRING_DATA_DIR."
            )
        put_in_place(draft, file)
    click.echo(f"Backed up to {file}.")
