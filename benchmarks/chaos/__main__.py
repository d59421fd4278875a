"""Runs real processes through faults, and checks what they did against an independent count."""

import argparse
import json
import sys

from benchmarks.chaos.run import chaos

RELEASE = "fcc2229"  # 0.2.0
SIZES = {"postgresql": (1000, 1_000_000), "sqlite": (300, 200_000)}
BROKEN_FAULTS = 6

parser = argparse.ArgumentParser(prog="make chaos", description=__doc__)
parser.add_argument("--on", choices=SIZES, help="default: one, then the other")
parser.add_argument("--faults", type=int, help="default: 1,000 on PostgreSQL, 300 on SQLite")
parser.add_argument("--occurrences", type=int, help="at least; default: in step with the faults")
parser.add_argument("--seed", type=int, default=1)
form = parser.add_mutually_exclusive_group()
form.add_argument("--broken", action="store_true", help="plant bugs, to see each check fail")
form.add_argument(
    "--upgrade-from",
    default=RELEASE,
    metavar="COMMIT",
    help="that commit (default: release 0.2.0) meets the first third of the faults",
)
form.add_argument("--no-upgrade", action="store_true", help="this checkout meets them all")
args = parser.parse_args()
upgrade_from = None if args.broken or args.no_upgrade else args.upgrade_from

failed = False
for database in [args.on] if args.on else SIZES:
    usual_faults, usual_occurrences = SIZES[database]
    faults = args.faults or (BROKEN_FAULTS if args.broken else usual_faults)
    occurrences = args.occurrences or usual_occurrences * faults // usual_faults
    result = chaos(database, faults, occurrences, args.seed, args.broken, upgrade_from)
    print(json.dumps(result), flush=True)
    failed |= any(result["violations"].values()) or bool(result["never_exercised"])
sys.exit(failed)
