"""Runs real processes through faults, and checks what they wrote against an independent count."""

import argparse
import json
import sys

from benchmarks.chaos.run import chaos

parser = argparse.ArgumentParser(prog="make chaos", description=__doc__)
parser.add_argument("--on", choices=["postgresql", "sqlite"], help="default: one, then the other")
parser.add_argument("--rounds", type=int, default=100, help="each has one fault of every kind")
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--broken", action="store_true", help="break the engine, to see the check fail")
args = parser.parse_args()

failed = False
for database in [args.on] if args.on else ["postgresql", "sqlite"]:
    result = chaos(database, args.rounds, args.seed, args.broken)
    print(json.dumps(result), flush=True)
    failed |= any(result["violations"].values())
sys.exit(failed)
