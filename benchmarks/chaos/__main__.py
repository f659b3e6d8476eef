"""python -m benchmarks.chaos --sessions 20 --rounds 15 --seed 1"""

import argparse
import math
import shutil
import sys
import tempfile
from pathlib import Path

from benchmarks.chaos.faults import FAULTS_A_ROUND
from benchmarks.chaos.storm import broken_promises, two_of_each


def main() -> None:
    """Exit with 1, and keep the platform's logs and data, if a promise was broken."""
    parser = argparse.ArgumentParser(description=main.__doc__)
    parser.add_argument("--sessions", type=int, default=20, help="how many run at a time")
    parser.add_argument("--rounds", type=int, default=15, help=f"of {FAULTS_A_ROUND} faults each")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--ack-first", action="store_true", help="show that the audit can fail")
    options = parser.parse_args()
    folder = Path(tempfile.mkdtemp(prefix="jasocial-chaos-"))
    settings = {"JASOCIAL_ACK_POLICY": "ack_first"} if options.ack_first else {}
    print(f"seed {options.seed}; logs in {folder / 'logs'}", file=sys.stderr)
    third = math.ceil(options.rounds * FAULTS_A_ROUND / 3)
    with two_of_each(folder, settings) as platform:
        if broken_promises(
            platform,
            sessions=options.sessions,
            rounds=options.rounds,
            seed=options.seed,
            overlapping=third,
        ):
            sys.exit(f"a promise was broken: see {folder}")
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
