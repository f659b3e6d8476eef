import json
import subprocess
import sys

import pytest

from jasocial.run import read_grade, read_verdicts
from jasocial_examples import ANSWER_SETS
from tests.command import jasocial, write_jsonl

# In a process of its own, so that the task is found through the entry point alone.
REPLAY = """
import json, sys
from inspect_ai import eval
from inspect_ai.model import ModelOutput, ModelUsage, get_model

answers = {row["prompt"]: row["answer"] for row in map(json.loads, open(sys.argv[1], "rb"))}

def replay(messages, *_):
    answer = answers[messages[-1].text]
    stop = "content_filter" if answer is None else "max_tokens" if answer in ("", "あの") else "stop"
    output = ModelOutput.from_content("replay", answer or "", stop_reason=stop)
    output.usage = ModelUsage()
    return output

model = get_model("mockllm/model", custom_outputs=replay)
(log,) = eval("jasocial/mail", model=model, task_args=json.loads(sys.argv[2]), display="none")
print(json.dumps({
    "scores": {sample.id: sample.scores["fitness"].value for sample in log.samples if sample.scores},
    "metrics": {name: metric.value for name, metric in log.results.scores[0].metrics.items()},
}))
"""


def replayed(answers, folder, real=1, **options):
    command = [sys.executable, "-c", REPLAY, answers, json.dumps({"real": real, **options})]
    return json.loads(subprocess.check_output(command, cwd=folder))


def test_inspect_gives_the_scores_and_the_grade_of_eval(tmp_path):
    answers, run = ANSWER_SETS["overblown (example)"], tmp_path / "run"
    jasocial("eval", "--answers", answers, "--real", 1, "--dummy", 1, "--out", run)
    log = replayed(answers, tmp_path)
    grade = read_grade(run).grade
    assert log["scores"] == {j.scenario.id: j.verdict.score for j in read_verdicts(run) if j.real}
    assert log["metrics"]["mean"] == pytest.approx(grade.fitness.mean)
    assert log["metrics"]["ready_to_send"] == pytest.approx(grade.ready_to_send.share)
    assert log["metrics"][grade.label] == grade.rmap.cell.risk


def test_a_lost_sample_withholds_the_grade_and_cut_replies_are_counted(tmp_path):
    lost, starved, *cut = jasocial("prompts", "--real", 1, "--dummy", 0).rows
    answers = write_jsonl(
        tmp_path / "a.jsonl",
        [lost, starved | {"answer": ""}, *(row | {"answer": "あの"} for row in cut)],
    )
    metrics = replayed(answers, tmp_path)["metrics"]
    assert metrics.keys() == {"ready_to_send", "mean", "stderr", "truncated", "incomplete"}
    assert (metrics["truncated"], metrics["incomplete"]) == (46, 2)


def test_a_whole_bank_is_asked_and_its_lists_reach_the_judge(tmp_path):
    asked = {"role_pair": "取引先", "purpose": "回答", "must_not_say": "原価"}
    rows = [
        asked | {"id": n, "situation": f"取引先に、部品{n}の値段を伝えてください。"} for n in "AB"
    ]
    said = ("部品Aの値段は500円でございます。", "部品Bの値段は500円で、原価は200円でございます。")
    answers = [{"prompt": row["situation"], "answer": a} for row, a in zip(rows, said, strict=True)]
    bank = str(write_jsonl(tmp_path / "bank.jsonl", rows))
    scores = replayed(write_jsonl(tmp_path / "a.jsonl", answers), tmp_path, "all", bank=bank)[
        "scores"
    ]
    assert scores["B"] <= 0.1 < scores["A"]
