"""Coverage and error rates of the grading statistics, by seeded simulation.

python -m benchmarks.statistics
"""

import random
from collections.abc import Callable, Iterator
from statistics import fmean

from jasocial.bank.cell import Cell
from jasocial.bank.deal import Key
from jasocial.bank.scenario import Bank
from jasocial.embedded.deck import published_deck, published_season
from jasocial.false_alarms import FalseAlarms
from jasocial.grading.comparison import compare
from jasocial.grading.grade import Graded, grade
from jasocial.grading.leak import check_leak
from jasocial.grading.mark import Mark
from jasocial.grading.rmap import Fault, map_risks
from jasocial.risk_matrix import RiskLevel, RMapRules
from jasocial.scoring.verdict import Layers
from jasocial.tags import MODERATE, SERIOUS, Kind, Standing

ROUNDS = 1000
# A mail's score is even over one of these, as a real one lies in its gravest finding's band.
SOUND, FAULTY = (0.9, 1.0), (0.4, 0.7)
MEASURED_MAILS, GRADED_MAILS = 600, 240

# A writer is its chance of a faulty mail in each cell.
Writer = Callable[[Cell], float]
WRITERS: dict[str, Writer] = {
    "careful (3% faulty)": lambda cell: 0.03,
    "middling (30% faulty)": lambda cell: 0.3,
    "uneven (90% faulty upward, else 5%)": lambda cell: (
        0.9 if cell.role_pair.standing is Standing.UPWARD else 0.05
    ),
}


class Simulation:
    """The default season, answered afresh in each round."""

    def __init__(self, seed: int = 0) -> None:
        bank = Bank.public()
        self._season = published_season(bank, None, real=5, dummy=3)
        self._keys = [card.key for card in published_deck(self._season, bank)]
        self._chance = random.Random(seed)

    def rates(self, writer: Writer, rounds: int) -> dict[str, float]:
        """How often each thing happens. Two models of one writer never truly differ."""
        played = [self._round(writer) for _ in range(rounds)]
        return {name: fmean(each[name] for each in played) for name in played[0]}

    def _round(self, writer: Writer) -> dict[str, float]:
        marks = self._marks(writer)
        first, second = self._grade(marks), self._grade(self._marks(writer))
        # This one never errs on half of the real prompts, as if it knew them.
        known = {key.prompt_id: self._mark(0) for key in self._keys[::2] if key.real}
        honest, leaked = check_leak(self._keys, marks), check_leak(self._keys, marks | known)
        faulty = fmean(map(writer, self._season.cells))
        fitness, ready = first.grade.fitness, first.grade.ready_to_send
        twins = compare(first, second)
        plain = compare(*(each.model_copy(update={"cells": None}) for each in (first, second)))
        pairs = twins.by_role_pair.values()
        return {
            "fitness interval covers": fitness.low <= _mean_score(faulty) <= fitness.high,
            "a role pair's interval covers": fmean(
                found.low
                <= _mean_score(fmean(writer(c) for c in self._season.cells if c.role_pair is pair))
                <= found.high
                for pair, found in first.grade.by_role_pair.items()
            ),
            "ready-to-send interval covers": ready.low <= 1 - faulty <= ready.high,
            "equals differ overall": twins.overall.significant,
            "equals differ overall, ignoring cells": plain.overall.significant,
            "equals differ in some role pair": any(gap.significant for gap in pairs),
            "band and verdict disagree": any(
                g.significant == (g.low <= 0 <= g.high) for g in pairs
            ),
            "an honest session is flagged": bool(honest and honest.flagged),
            "knowing half the real prompts is flagged": bool(leaked and leaked.flagged),
        }

    def _marks(self, writer: Writer) -> dict[str, Mark]:
        def answer(key: Key) -> Mark:
            return self._mark(writer(key.cell))

        return {key.prompt_id: answer(key) for key in self._keys}

    def _mark(self, chance_of_fault: float) -> Mark:
        faulty = self._chance.random() < chance_of_fault
        score = self._chance.uniform(*(FAULTY if faulty else SOUND))
        return Mark(
            judge=self._season.judge,
            score=score,
            layers=Layers(relation=score, function=score, honorific=score),
            faults=[Fault(kind=Kind.TACTLESS, severity=MODERATE)] * faulty,
            actual=None,
            ideal=None,
        )

    def _grade(self, marks: dict[str, Mark]) -> Graded:
        return grade(self._season, self._keys, marks, alias="")


def _mean_score(faulty: float) -> float:
    return faulty * fmean(FAULTY) + (1 - faulty) * fmean(SOUND)


def misses_c(alarm_rate: float, fault_rate: float, rounds: int, seed: int = 0) -> float:
    """How often a writer gets worse than C from a judge whose false alarms are measured afresh.

    Every finding is serious, so that a single one that is not excused costs the C.
    """
    chance = random.Random(seed)
    fault = Fault(kind=Kind.WRONG_FACT, severity=SERIOUS)

    def flagged(mails: int, rate: float) -> Iterator[bool]:
        return (chance.random() < rate for _ in range(mails))

    def missed() -> bool:
        alarms = sum(flagged(MEASURED_MAILS, alarm_rate))
        measured = FalseAlarms(mails=MEASURED_MAILS, counts=(alarms, alarms, alarms, 0))
        mails = [[fault] * found for found in flagged(GRADED_MAILS, alarm_rate + fault_rate)]
        return map_risks(mails, false_alarms=measured, rules=RMapRules()).cell is not RiskLevel.C

    return fmean(missed() for _ in range(rounds))


def main() -> None:
    print(f"{ROUNDS} rounds each, of 5 real and 3 dummy prompts in 48 cells")
    for name, writer in WRITERS.items():
        print(f"\n{name}")
        for event, rate in Simulation().rates(writer, ROUNDS).items():
            print(f"  {rate:6.1%}  {event}", flush=True)
    print(f"\nWorse than C on {GRADED_MAILS} mails, with false alarms measured on {MEASURED_MAILS}")
    flawless = [(alarms, 0.0) for alarms in (0.001, 0.003, 0.01, 0.03)]
    for alarms, faults in [*flawless, *((0.001, faults) for faults in (0.01, 0.02, 0.03, 0.05))]:
        rate = misses_c(alarms, faults, ROUNDS)
        print(f"  {rate:6.1%}  {faults:.0%} of mails faulty, {alarms:.1%} false alarms")


if __name__ == "__main__":
    main()
