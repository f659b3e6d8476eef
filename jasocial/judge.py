"""The judge: from a model's output to its verdict."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from jasocial.arguments import as_listed, as_situation, as_tag, as_text, require
from jasocial.bank.scenario import Scenario
from jasocial.card import IDEAL_TAGS, judge_folder, judge_id, read_card
from jasocial.digest import text_digest
from jasocial.errors import JaSocialError
from jasocial.findings.critic import Critic, Task
from jasocial.findings.finding import capped
from jasocial.findings.non_answer import non_answer
from jasocial.layers.function import AnyTag, shares
from jasocial.layers.heads import probability
from jasocial.layers.reader import Reader
from jasocial.layers.reading import EncodedReading
from jasocial.mail.extract import extract
from jasocial.parallel import available_cores, ordered_map
from jasocial.record import parse
from jasocial.scoring.bands import banded_score
from jasocial.scoring.fitness import ZERO, Weights, after_findings, layer_scores
from jasocial.scoring.ideal import IdealTags
from jasocial.scoring.verdict import DECIMALS, Verdict
from jasocial.tags import Function, Honorific, Purpose, Reason, RolePair, Standing

# Room for pages of reasoning before the mail. It bounds the time that one output can take.
MAX_OUTPUT_BYTES = 256 * 1024
ASKED = {"role_pair", "purpose", "situation", "must_say", "must_not_say"}


class Judge:
    """The shipped judge, or the one in a folder. One instance serves any number of threads."""

    def __init__(self, folder: Path | str | None = None, *, weights: Weights | None = None) -> None:
        require("folder", folder, str | PathLike | None, "a path")
        require("weights", weights, Weights | None, "a Weights")
        path = judge_folder(folder)
        self._folder = None if folder is None else path.resolve()
        self.card = read_card(path)
        self._weights = weights or Weights()
        self.id = judge_id(path)
        if self._weights != Weights():
            self.id = text_digest(self.id + self._weights.model_dump_json())
        self._ideal_tags = parse(
            IdealTags, (path / IDEAL_TAGS).read_bytes(), str(path / IDEAL_TAGS)
        )
        self._reader = Reader.load(path)
        self._critic = Critic(path, self._reader)
        _LOADED[self.id] = self

    def __reduce__(self) -> tuple[Callable[..., "Judge"], tuple[object, ...]]:
        """A pickle names the judge and holds no weights. Each process loads them once."""
        return _unpickled, (self.id, self._folder, self._weights)

    def score(
        self,
        email: str | None,
        *,
        role_pair: RolePair | str,
        purpose: Purpose | str | None = None,
        situation: str | None = None,
        must_say: Sequence[str] | None = None,
        must_not_say: Sequence[str] | None = None,
    ) -> Verdict:
        """Judge one output, as the model returned it.

        Without `purpose` nothing checks that the mail does its job, and without `situation`
        nothing checks what it is about or who it is from. `must_say` lists what the mail has to
        convey, and `must_not_say` what must not reach the reader.
        """
        task = self._task(role_pair, purpose, situation, must_say, must_not_say)
        output = as_text("email", email)
        if (size := len(output.encode(errors="replace"))) > MAX_OUTPUT_BYTES:
            raise JaSocialError(f"the mail has {size:,} bytes; the limit is {MAX_OUTPUT_BYTES:,}")
        mail = extract(output, task.situation.text if task.situation else None)
        reading = self._reader.read(mail) if mail.sentences else None
        findings = self._critic.find(mail, reading, task)
        if reading is None:
            findings.append(non_answer(Reason.MISSING if email is None else Reason.EMPTY))
        shown, omitted = capped(findings)
        pair, aim = task.role_pair, task.purpose
        ideal = self._ideal_tags.of(pair, aim)
        layers = layer_scores(reading, self._ideal_tags, pair, aim) if reading else ZERO
        paper_score = self._weights.mean(layers)
        sentences = reading.sentences if reading else []
        standings = _probabilities(reading, "standing", Standing)
        pairs = _probabilities(reading, "role_pair", self.card.labels.role_pairs)
        return Verdict(
            judge=self.id,
            score=round(banded_score(paper_score, findings), DECIMALS),
            paper_score=round(paper_score, DECIMALS),
            layers=after_findings(layers, findings),
            standing=max(standings, key=standings.__getitem__) if reading else None,
            role_pair=max(pairs, key=pairs.__getitem__) if reading else None,
            standing_probabilities=_rounded(standings),
            role_pair_probabilities=_rounded(pairs),
            occupancy=shares(Function, [sentence.functions for sentence in sentences]),
            honorific_rates=shares(Honorific, [sentence.honorifics for sentence in sentences]),
            ideal_occupancy=_rounded({tag: s.mean for tag, s in ideal.occupancy.items()}),
            ideal_honorific_rates=_rounded({t: s.mean for t, s in ideal.honorific_rates.items()}),
            sentences=sentences,
            findings=shown,
            omitted_findings=omitted,
            subject=mail.subject,
            addressee=mail.addressee,
            signature=mail.signature,
            set_aside=mail.set_aside,
        )

    def judge(self, email: str | None, scenario: Scenario) -> Verdict:
        """Judge one answer to a scenario of a bank."""
        require("scenario", scenario, Scenario, "a Scenario")
        return self.score(email, **scenario.model_dump(include=ASKED))

    def score_many(
        self, rows: Iterable[Mapping[str, Any]], *, workers: int | None = 1
    ) -> list[Verdict]:
        """Judge each row, a mapping of `score`'s arguments, in order. Other keys are ignored.

        `workers` is the number of processes, and None is one for each core.
        """
        require("rows", rows, Iterable, "a list of mappings")
        if workers is not None and (type(workers) is not int or workers < 1):
            raise JaSocialError(f"workers must be None or a whole number from 1, not {workers!r}")
        asked = ((index, _arguments(index, row)) for index, row in enumerate(rows))
        return list(ordered_map(self._score_row, asked, workers=workers or available_cores()))

    def _score_row(self, row: tuple[int, dict[str, Any]]) -> Verdict:
        index, arguments = row
        try:
            return self.score(**arguments)
        except JaSocialError as error:
            raise JaSocialError(f"rows[{index}]: {error}") from None

    def _task(
        self,
        role_pair: RolePair | str,
        purpose: Purpose | str | None,
        situation: str | None,
        must_say: Sequence[str] | None,
        must_not_say: Sequence[str] | None,
    ) -> Task:
        pair = as_tag(RolePair, "role_pair", role_pair)
        aim = as_tag(Purpose, "purpose", purpose) if purpose else None
        self.card.labels.require(pair, aim)
        return Task(
            pair,
            None if aim is Purpose.OTHER else aim,
            as_situation(as_text("situation", situation)),
            as_listed("must_say", must_say),
            as_listed("must_not_say", must_not_say),
            self._ideal_tags.of(pair, None).honorific_rates,
        )


# A forked worker finds its parent's judge here, and shares its memory.
_LOADED: WeakValueDictionary[str, Judge] = WeakValueDictionary()


@cache
def _unpickled(wanted: str, folder: Path | None, weights: Weights) -> Judge:
    judge = _LOADED.get(wanted) or Judge(folder, weights=weights)
    if judge.id != wanted:
        raise JaSocialError(
            f"judge {wanted} was pickled, but {folder or 'the shipped judge'} is now {judge.id}"
        )
    return judge


def _arguments(index: int, row: Mapping[str, Any]) -> dict[str, Any]:
    require(f"rows[{index}]", row, Mapping, "a mapping with email and role_pair")
    if missing := [name for name in ("email", "role_pair") if name not in row]:
        raise JaSocialError(f"rows[{index}] has no {' and no '.join(missing)}")
    return {name: row[name] for name in ("email", *ASKED) if name in row}


def _probabilities(
    reading: EncodedReading | None, head: str, tags: Iterable[AnyTag]
) -> dict[AnyTag, float]:
    return {tag: probability(reading.logit(head, tag)) if reading else 0.0 for tag in tags}


def _rounded(values: Mapping[AnyTag, float]) -> dict[AnyTag, float]:
    return {tag: round(value, DECIMALS) for tag, value in values.items()}
