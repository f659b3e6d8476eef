"""Sessions on the real platform through a storm of faults, and an audit of every promise."""

import asyncio
import sys
import time
from collections import Counter
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path

from benchmarks.chaos.answers import Reference
from benchmarks.chaos.audit import audit, count_records
from benchmarks.chaos.faults import Faults
from benchmarks.chaos.slips import Operator
from benchmarks.chaos.teams import Team, Weather
from jasocial_common.events import EVENTS, LongOutputSubmitted, VerdictIssued
from jasocial_infra.kafka import Kafka
from jasocial_infra.mongodb import MongoDB
from jasocial_infra.platform import Platform
from jasocial_operator.run import run

# One more than there are ever judges. Each further one is a log for Kafka to recover after a kill.
PARTITIONS = {"JASOCIAL_KAFKA_PARTITIONS": "4"}


@contextmanager
def two_of_each(
    folder: Path, settings: Mapping[str, str], servers: tuple[Kafka, MongoDB] | None = None
) -> Iterator[Platform]:
    settings = {**PARTITIONS, **settings}
    with Platform(folder, gateways=2, judges=2, settings=settings, servers=servers) as platform:
        for kind in ("dispenser", "aggregator"):
            platform.add(kind, wait=False)
        platform.start()
        yield platform


def broken_promises(
    platform: Platform, *, sessions: int, rounds: int, seed: int, overlapping: int
) -> dict[str, int]:
    """Prints what happened, and gives the checks that failed, with their counts."""
    season = platform.demo_season()
    operator = Operator(platform, seasons=rounds)
    weather = Weather()
    witness, *teams = (Team(platform, f"team-{n}", weather, seed) for n in range(sessions + 1))
    with ExitStack() as connections:
        for team in (witness, *teams):
            connections.enter_context(team.connections)
        faults = Faults(platform, witness, operator, seed)
        _storm(witness, teams, faults, weather, rounds)
    ledgers = [ledger for team in (witness, *teams) for ledger in team.ledgers]
    found = run(
        platform.settings, audit, ledgers, Reference(), season=season, garbage=faults.garbage
    )
    verdicts, long = (
        asyncio.run(count_records(platform.settings, event)) - faults.garbage // len(EVENTS)
        for event in (VerdictIssued, LongOutputSubmitted)
    )
    refusals = sum((team.refusals for team in (witness, *teams)), Counter[str]())
    outputs = sum(len(ledger.acknowledged) for ledger in ledgers)

    print(f"{faults.done.total()} faults: {dict(sorted(faults.done.items()))}")
    print(f"{faults.overlapping} struck while an earlier one's victim was not yet ready again")
    print(f"{faults.in_mid_work} kills came just after the replica had logged work")
    print(f"{len(ledgers)} sessions, {sessions} at a time, and {outputs} acknowledged outputs")
    print(f"{verdicts - found.verdicts} verdicts were issued again; {long} outputs took long")
    print(f"the client retried after: {dict(Counter(weather.retries))}")
    print(f"{faults.garbage} garbage records, {found.dead_letters} dead letters")
    checks = {
        **found.faults,
        "requests that failed for good": refusals.total(),
        "wrong answers in an outage, or crashes": len(faults.broken_promises),
        "dead letters too many or too few": abs(found.dead_letters - faults.garbage),
        f"overlapping faults short of {overlapping}": max(0, overlapping - faults.overlapping),
    }
    for name, number in checks.items():
        print(f"{'FAIL' if number else 'ok':4} {number:5} {name}")
    for cause in (*refusals, *faults.broken_promises):
        print(cause)
    return {name: number for name, number in checks.items() if number}


def _storm(witness: Team, teams: list[Team], faults: Faults, weather: Weather, rounds: int) -> None:
    start = time.monotonic()
    with ThreadPoolExecutor(len(teams)) as pool:
        working = [pool.submit(team.work) for team in teams]
        try:
            for _ in range(rounds):
                for name in faults.round():
                    counts = f"{faults.done.total():3} faults, {faults.overlapping:3} overlapping"
                    print(f"{time.monotonic() - start:4.0f} s  {counts}  {name}", file=sys.stderr)
            faults.end()
        except BaseException:
            weather.abandon()
            raise
        stormy = time.monotonic() - start
        weather.clear_up()
        working += [pool.submit(witness.finish, ledger) for ledger in witness.ledgers]
        for team in working:
            team.result()
    print(f"{stormy:.0f} s of faults, and {time.monotonic() - start - stormy:.0f} s to finish")
