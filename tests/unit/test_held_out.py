import json
import re
from pathlib import Path

from jasocial_training.corpus import read_counterexamples, read_pairs
from jasocial_training.corpus_file import read_corpus

ROOT = Path(__file__).parents[2]
TEXTS = ("email", "text", "good", "wrong_register", "purpose_missed")
# The faults that are learnt from single sentences.
LEARNT = ("tactless", "unnatural", "broken_japanese")


def letters(text):
    return re.sub(r"\W", "", text)


def rows(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def test_no_benchmark_row_is_in_the_training_data():
    trained = [mail.text for mail in read_corpus(ROOT / "training" / "corpus")]
    trained += [row.text for row in read_counterexamples()]
    trained += [text for pair in read_pairs() for text in (pair.wrong, pair.right)]
    trained += [row["text"] for row in rows(ROOT / "training" / "sentences.jsonl")]
    held_out = {}
    for path in (ROOT / "benchmarks" / "sets").glob("*.jsonl"):
        for line, row in enumerate(rows(path), 1):
            texts = [row[field] for field in TEXTS if field in row]
            texts += [edit["new"] for edit in row.get("edits", ()) if edit["kind"] in LEARNT]
            held_out |= {letters(text): f"{path.name}, line {line}" for text in texts}
    assert len(held_out) > 2000
    assert [held_out[text] for text in map(letters, trained) if text in held_out] == []
