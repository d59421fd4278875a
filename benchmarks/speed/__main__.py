"""Times the tick and Today beside their peers and floors, and all that a household does.

The last line is JSON.
"""

import argparse
import json
import logging
import os
import statistics
import tempfile
import time
from contextlib import closing
from functools import partial
from pathlib import Path

from benchmarks.speed import contenders, pages
from benchmarks.speed.bench import Bench
from benchmarks.speed.everyday.building import SIZES
from benchmarks.speed.everyday.table import everyday
from benchmarks.speed.more import MORE
from tests.support.servers import Postgres, Redis

parser = argparse.ArgumentParser(prog="make bench", description=__doc__)
parser.add_argument("--more", nargs="*", choices=MORE, help="also these, or with no names all")
parser.add_argument("--only-more", action="store_true", help="leave out the ratios and the table")
parser.add_argument("--only-table", action="store_true", help="time only the household")
parser.add_argument(
    "--rows", default="", help="a regular expression for the table's rows or groups"
)
parser.add_argument("--sizes", nargs="+", choices=SIZES, default=list(SIZES))
parser.add_argument(
    "--on", choices=("sqlite", "postgresql"), default="sqlite", help="for the table"
)
parser.add_argument(
    "--households", type=Path, default=Path(".households"), help="where they are kept once built"
)
parser.add_argument("--repeat", type=int, default=3)
parser.add_argument("--scale", type=float, default=1, help="multiplies every size")
args = parser.parse_args()


def race(bench, size, **runners):
    """Medians. The runners take turns, each on freshly stored tasks of its own kind."""
    taken = {name: [] for name in runners}
    for _ in range(args.repeat):
        for name, (run, kind) in runners.items():
            taken[name].append(bench.on_fresh_tasks(size, run, **kind))
    seconds = {name: round(statistics.median(each), 3) for name, each in taken.items()}
    print(json.dumps({"due": bench.scaled(size), "seconds": seconds}), flush=True)
    return seconds


def ratios(bench, redis):
    ours, apscheduler = (contenders.recurring, {}), (contenders.apscheduler, {})
    rq_scheduler = partial(contenders.rq_scheduler, redis=redis.client), {}
    few = race(bench, 10_000, recurring=ours, apscheduler=apscheduler, rq_scheduler=rq_scheduler)
    many = race(bench, 100_000, recurring=ours, sql_floor=(contenders.sql_floor, {}))
    # Daily, since a reminder that is over a day late is not sent. The tick calls no URL.
    told = race(
        bench,
        10_000,
        no_channel=(contenders.recurring, {"daily": True}),
        a_channel=(contenders.recurring, {"daily": True, "webhook": "http://127.0.0.1"}),
    )
    user, client = pages.signed_in(bench.app, "today")
    _, member = pages.signed_in(bench.app, "member", shared_lists=bench.scaled(20))
    clients = {"today": client, "bare_page": pages.bare_page(bench.app, user), "shared": member}
    medians = partial(pages.medians, times=bench.scaled(300))
    ms = dict(zip(clients, medians([(each, "/") for each in clients.values()]), strict=True))
    _, german = pages.signed_in(bench.app, "german", language="de")
    in_english, in_german = medians([(client, "/"), (german, "/")], timer=time.process_time)
    print(json.dumps({"ms": ms, "cpu_ms": {"en": in_english, "de": in_german}}), flush=True)
    return {
        "times_apscheduler": round(few["apscheduler"] / few["recurring"], 1),
        "times_rq_scheduler": round(few["rq_scheduler"] / few["recurring"], 1),
        "over_sql_floor": round(many["recurring"] / many["sql_floor"], 2),
        "page_over_floor": round(ms["today"] / ms["bare_page"], 2),
        "with_reminders": round(told["a_channel"] / told["no_channel"], 2),
        "with_shared_lists": round(ms["shared"] / ms["today"], 2),
        "in_german": round(in_german / in_english, 2),
    }


def table(scratch, postgres):
    # A household of another scale must not be taken for a kept one.
    kept_in = args.households if args.scale == 1 else Path(scratch)
    on = postgres if args.on == "postgresql" else None
    return everyday(kept_in, args.sizes, args.scale, on, args.repeat**2, args.rows)


# rq-scheduler reads cron in the process's zone.
os.environ["TZ"] = "UTC"
time.tzset()
logging.disable(logging.INFO)
with (
    tempfile.TemporaryDirectory() as folder,
    closing(Postgres(durable=True)) as postgres,
    closing(Redis()) as redis,
):
    for name in MORE if args.more == [] else args.more or ():
        print(json.dumps({name: MORE[name](Bench(folder, postgres, args.scale))}), flush=True)
    if not args.only_more:
        found = {} if args.only_table else ratios(Bench(folder, postgres, args.scale), redis)
        print(json.dumps(found | table(folder, postgres)))
