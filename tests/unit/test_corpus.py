import json
import unicodedata
from collections import Counter
from pathlib import Path

import pytest

from jasocial.bank.scenario import Bank
from jasocial.errors import JaSocialError
from jasocial.tags import Purpose, RolePair
from jasocial_training.agreement import Item, figures
from jasocial_training.corpus import read_counterexamples
from jasocial_training.corpus_file import read_corpus

CORPUS = Path(__file__).parents[2] / "training" / "corpus"


def write(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def ours(situation, function="感謝"):
    sentence = {"text": "助かりました。", "functions": [function], "honorifics": ["polite"]}
    return {"role_pair": "student_to_friend", "situation": situation, "sentences": [sentence]}


def test_the_corpus_has_25_mails_or_more_in_every_cell():
    held = Counter((m.role_pair, m.purpose) for m in read_corpus(CORPUS))
    assert min(held[pair, aim] for pair in RolePair for aim in Purpose if aim != "other") >= 25


def test_no_situation_is_in_two_splits_or_in_the_bank():
    rows = [row for row in (*read_corpus(CORPUS), *read_counterexamples()) if row.situation]
    situations = {row.situation for row in rows}
    assert len({(row.situation, row.split) for row in rows}) == len(situations)
    assert not situations & {scenario.situation for scenario in Bank.public().scenarios}


def test_mails_without_a_split_get_one_by_their_situation(tmp_path):
    mails = read_corpus(write(tmp_path / "m.jsonl", [ours(f"場面{n % 10}") for n in range(30)]))
    assert Counter(mail.split for mail in mails) == {"train": 21, "test": 6, "dev": 3}
    assert len({(mail.situation, mail.split) for mail in mails}) == 10


def test_the_authors_format_is_read_with_its_tags(tmp_path):
    tags = [
        ["第二層:送信者の動き:陳述:挨拶", "第三層:丁寧語"],
        ["第二層:送信者の動き:要求:依頼", "第三層:謙譲語+丁寧語"],
    ]
    row = {
        "role_pair": "学生→教授",
        "本文": [{"文": ["森です。\n", "鍵を貸していただけますか。"], "タグ": tags}],
    }
    (tmp_path / "m.json").write_text(json.dumps([row]), encoding="utf-8")
    (mail,) = read_corpus(tmp_path / "m.json")
    assert (mail.role_pair, mail.purpose) == ("student_to_professor", "request")
    assert mail.sentences[1].honorifics == ["humble", "polite"]


def test_kana_with_separate_voicing_marks_read_the_same(tmp_path):
    whole, split = (unicodedata.normalize(form, "ゼミのお礼です。") for form in ("NFC", "NFD"))
    first, second = read_corpus(write(tmp_path / "m.jsonl", [ours(whole), ours(split)]))
    assert (second.situation, second.split) == (whole, first.split)


def test_a_bad_label_is_named_with_its_line(tmp_path):
    with pytest.raises(JaSocialError, match=r'line 2.*"gossip" is not one of'):
        read_corpus(write(tmp_path / "m.jsonl", [ours("甲"), ours("乙", "gossip")]))


def test_macro_f1_weighs_each_used_tag_alike():
    pairs = [("thanks", "thanks"), ("thanks", "thanks"), ("apology", "thanks")]
    items = [Item(mail="", text="", labelled=[a], predicted=[b]) for a, b in pairs]
    assert figures({"functions": items}) == {"functions_exact": 0.6667, "functions_macro_f1": 0.4}
