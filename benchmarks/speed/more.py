"""The measurements behind `--more`. Each takes a fresh installation and gives its figures."""

from benchmarks.speed.at_size import (
    admin,
    automations,
    during_catch_up,
    million,
    sqlite,
    two_workers,
)
from benchmarks.speed.crowded import crowded
from benchmarks.speed.fairness import fairness
from benchmarks.speed.growth import growth
from benchmarks.speed.household import household
from benchmarks.speed.load import load
from benchmarks.speed.reaching import caldav, messages
from benchmarks.speed.record import record
from benchmarks.speed.schedules import schedules
from benchmarks.speed.status import status
from benchmarks.speed.transfer import transfer

MORE = {
    each.__name__: each
    for each in (
        million,
        two_workers,
        during_catch_up,
        crowded,
        admin,
        sqlite,
        automations,
        messages,
        caldav,
        transfer,
        household,
        growth,
        record,
        status,
        schedules,
        fairness,
        load,
    )
}
