import json

import pytest

from jasocial import Judge
from tests.golden.record import FOLDER, verdicts

# Scores agree across CPUs to about 0.0001.
SAME = 0.001


def test_a_judges_verdicts_never_change_under_its_id():
    judge = Judge()
    path = FOLDER / f"{judge.id}.jsonl"
    assert path.exists(), f"judge {judge.id} is new: run `python -m tests.golden.record`"
    golden = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    for line, (then, now) in enumerate(zip(golden, verdicts(judge), strict=True), 1):
        advice = f"line {line} changed under one id: raise RULES_VERSION, and record the new id"
        assert now["findings"] == then["findings"], advice
        assert now["scores"] == pytest.approx(then["scores"], abs=SAME), advice
