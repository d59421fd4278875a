"""`recurring next`: tries out a schedule."""

from datetime import datetime

import click

from recurring import clock
from recurring.accounts.calendar import Calendar
from recurring.accounts.users import clean_holidays, clean_zone
from recurring.forecast.preview import clean_after, preview_schedule
from recurring.schedule.words import WEEKDAYS
from recurring.tasks.schedule_field import schedule_of_any_kind


@click.command()
@click.argument("schedule")
@click.option("--zone", default="UTC", show_default=True, help="A name like Europe/Berlin.")
@click.option(
    "--after", type=datetime.fromisoformat, metavar="INSTANT", help="ISO 8601.  [default: now]"
)
@click.option("--holidays", metavar="REGION", help="Public holidays, as in US or DE-BY.")
@click.option("-n", "count", type=click.IntRange(1, 1000), default=5, show_default=True)
def next_times(
    schedule: str, zone: str, after: datetime | None, holidays: str | None, count: int
) -> None:
    calendar = Calendar(clean_zone(zone), clean_holidays(holidays))
    place = calendar.place()
    if after and not after.tzinfo:
        after = after.replace(tzinfo=place.zone)
    now = clean_after(after or clock.now())
    found = preview_schedule(schedule_of_any_kind(schedule, place, now), calendar, now, count)
    click.echo(found.description)
    for when in found.times:
        click.echo(f"{when.isoformat()}  {WEEKDAYS[when.weekday()]}")
