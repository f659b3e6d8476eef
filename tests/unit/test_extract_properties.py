from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.fuzz import PIECES, extractor_fault, splitter_fault
from jasocial.files.rows import read_records
from jasocial.mail.extract import extract
from jasocial.mail.markup import RULE
from jasocial.mail.parts import Mail
from jasocial_training.corpus import LabelledMail

CORPUS = Path(__file__).parents[2] / "training" / "corpus"

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=300)
texts = st.lists(st.sampled_from(PIECES) | st.characters(), max_size=40).map("".join)


@seeded
@given(texts)
def test_any_text_gives_an_encodable_mail_and_loses_nothing(text):
    assert extractor_fault(text) is None


@seeded
@given(texts)
def test_splitting_drops_only_white_space(text):
    assert splitter_fault(text) is None


@seeded
@given(
    st.lists(
        st.sampled_from(
            [p for p in PIECES if not any(m in p for m in ("think", "analysis", "final"))]
        )
    ).map("".join)
)
def test_nothing_is_reasoning_without_a_marker(text):
    assert all(part.kind != "reasoning" for part in extract(text).set_aside)


@pytest.mark.parametrize("unit", ["「", "[", "> ", "<p>", '{"body":', "*a", "鯨", "鯨\ud800\x00"])
def test_a_heap_of_one_thing_is_read_to_the_end(unit):
    assert extractor_fault(unit * 20_000 + "鯖") is None


def test_corpus_mails_come_apart_into_their_own_parts():
    rows = [row for file in CORPUS.glob("*.jsonl") for row in read_records(LabelledMail, file)]
    mails = [row for row in rows if row.split != "test"]
    assert mails
    wrong = [row.id for row in mails if not comes_apart(row)]
    # A few shops' names read as clauses, and a date under 敬具 as part of the signature.
    assert len(wrong) <= 3, wrong
    assert all("_to_cl" in name or "_to_cu" in name or "_to_re" in name for name in wrong)


def comes_apart(row):
    mail = extract(row.text)
    sentences = [sentence.text for sentence in row.sentences]
    if mail.addressee and not row.addressee:
        sentences[0] = sentences[0].removeprefix(f"{mail.addressee}、")
    signature = "\n".join(line for line in row.signature.split("\n") if not RULE.fullmatch(line))
    return mail == Mail(
        subject=row.subject,
        addressee=row.addressee or mail.addressee,
        sentences=sentences,
        signature=signature,
    )
