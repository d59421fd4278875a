"""The starter packs that there are, and reading one as the importer reads any file."""

from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from recurring.i18n import N_, reader
from recurring.invalid import Missing
from recurring.schedule import Place
from recurring.transfer.importing.recognising import read_file
from recurring.transfer.items import Source

_FOLDER = Path(__file__).parent


class Pack(NamedTuple):
    key: str
    """Its name in addresses, and that of its file."""
    icon: str
    name: str
    summary: str
    is_for_a_family: bool = False
    is_for_each_child: bool = False
    """Whether each person gets all of it. Otherwise they take turns."""

    @property
    def file(self) -> Path:
        """The file in the reader's language or, if it has not been translated, in English."""
        translated = _FOLDER / reader().language / f"{self.key}.csv"
        if translated.exists():
            return translated
        return _FOLDER / "en" / translated.name

    def read(self, place: Place, now: datetime) -> Source:
        source = Source(self.file.name, place, now, self.file.read_bytes())
        read_file(source)
        return source


PACKS = (
    Pack(
        "cleaning",
        "sparkle",
        N_("Cleaning"),
        N_("Floors, bathroom, sheets and fridge"),
        is_for_a_family=True,
    ),
    Pack(
        "child",
        "person",
        N_("A child’s routine"),
        N_("Mornings, homework and bedtime"),
        is_for_a_family=True,
        is_for_each_child=True,
    ),
    Pack(
        "home-upkeep",
        "house",
        N_("Home upkeep"),
        N_("Alarms, filters, leaks and gutters"),
        is_for_a_family=True,
    ),
    Pack("car", "car", N_("A car"), N_("Checks, servicing and insurance")),
    Pack("month-end", "calendar", N_("Month-end"), N_("Invoices, receipts and bills")),
    Pack("home-server", "server", N_("A home server"), N_("Backups, updates and disks")),
)


def pack_named(key: str) -> Pack:
    for pack in PACKS:
        if pack.key == key:
            return pack
    raise Missing
