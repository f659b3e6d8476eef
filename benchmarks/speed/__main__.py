"""Prints every figure of docs/performance.md."""

import argparse
import os
from importlib import import_module
from pathlib import Path

from benchmarks.speed.machine import CORES, describe_machine
from benchmarks.speed.workload import Workload
from jasocial.card import judge_id

# Each is a module with a `measure`, imported only if asked for: some need torch, or the platform.
PARTS = (
    "release",
    "start",
    "share",
    "cores",
    "baselines",
    "platform",
    "sizing",
    "leaderboard",
    "scale",
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(PARTS)}; by default all")
    parser.add_argument("--judge", type=Path, help="a judge folder; by default the shipped one")
    parser.add_argument("--quick", action="store_true", help="tiny sizes, to see that it runs")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f'part "{min(unknown)}" is not one of {", ".join(PARTS)}')
    if len(cores := sorted(os.sched_getaffinity(0))) < CORES:
        parser.error(f"it needs {CORES} cores, and has {len(cores)}")
    # Every process started from here inherits them, Kafka and MongoDB too.
    os.sched_setaffinity(0, cores[:CORES])
    parts = {name: import_module(f"benchmarks.speed.{name}") for name in options.parts or PARTS}
    workload = Workload(options.judge, options.quick)
    print(f"machine: {describe_machine()}\njudge: {judge_id(options.judge)}")
    for part, module in parts.items():
        print(f"\n{part}", flush=True)
        for name, figure in module.measure(workload):
            print(f"  {name}: {figure}", flush=True)


if __name__ == "__main__":
    main()
