"""Four model-written example answer sets for the demo season. None is in the corpus."""

from pathlib import Path

ANSWER_SETS = {
    f"{style} (example)": Path(__file__).with_name(f"{style}.jsonl")
    for style in ("careful", "casual", "overblown", "careless")
}
