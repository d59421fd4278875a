from datetime import datetime

import click

from recurring import clock
from recurring.accounts.users import clean_zone
from recurring.schedule import Place, zone_named
from recurring.schedule.words import WEEKDAYS
from recurring.tasks.preview import preview


@click.command("next")
@click.argument("schedule")
@click.option("--zone", default="UTC", show_default=True, help="A name like Europe/Berlin.")
@click.option(
    "--after", type=datetime.fromisoformat, metavar="INSTANT", help="ISO 8601.  [default: now]"
)
@click.option("-n", "count", type=click.IntRange(1, 1000), default=5, show_default=True)
def next_times(schedule: str, zone: str, after: datetime | None, count: int) -> None:
    """Describe a schedule and print its next times."""
    place = Place(zone_named(clean_zone(zone)))
    if after and not after.tzinfo:
        after = after.replace(tzinfo=place.zone)
    found = preview(schedule, place, after or clock.now(), count)
    click.echo(found.description)
    for when in found.times:
        click.echo(f"{when.isoformat()}  {WEEKDAYS[when.weekday()]}")
