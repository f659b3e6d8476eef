"""How the fixtures beside this file were made. Only release 0.1.0's Python can run it.

    cd RELEASE && .venv/bin/python PATH/TO/freeze.py

They stand for what users have stored, so they are never made again by later code.
"""

import csv
import json
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
from onnx import TensorProto, helper, numpy_helper, save
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors

from jasocial import Judge, Purpose, RolePair
from jasocial.card import SHIPPED
from jasocial.layers.grams import Grams

sys.path.insert(0, str(Path.cwd()))
from tests.mock_endpoint import MockEndpoint, completion

HERE = Path(__file__).parent
WIDTH, GRAMS = 4, 1500
ERRANDS = {
    "thanks": ("地図を貸してもらったお礼", "地図を貸していただき、ありがとうございました。", "地図貸してくれてありがと！"),
    "apology": ("地図を汚したお詫び", "地図を汚してしまい、申し訳ありません。", "地図汚しちゃった、ごめん。"),
    "request": ("地図を貸してほしいという依頼", "地図を貸していただけますか。", "地図貸してよ。"),
    "proposal": ("地図を作り直す提案", "地図を作り直してはいかがでしょうか。", "地図作り直さない？"),
    "notice": ("地図が届いたという連絡", "新しい地図が届きましたので、お知らせします。", "地図届いたよ。"),
    "greeting": ("地図の係になった挨拶", "今月から地図の係になりました。よろしくお願いします。", "地図の係になったからよろしく。"),
    "inquiry": ("地図の置き場所の問い合わせ", "地図の置き場所はどちらでしょうか。", "地図どこに置いた？"),
    "reminder": ("地図の返却の催促", "地図がまだ戻っていないようです。返却をお願いします。", "地図そろそろ返してよ。"),
}  # fmt: skip
ASKED = {
    f"{pair.ja}のメールです。{ERRANDS[aim][0]}を書いてください。": (pair, aim)
    for pair in RolePair
    for aim in Purpose
}


def bank():
    with (HERE / "bank.csv").open("w", encoding="utf-8", newline="") as file:
        rows = [(pair.ja, aim.ja, text) for text, (pair, aim) in ASKED.items()]
        csv.writer(file, lineterminator="\n").writerows([("役割関係", "目的", "場面"), *rows])


def run(name, style, fails=()):
    def respond(request):
        aim = ASKED[request.prompt][1]
        return (400, {}, {}) if aim in fails else completion(ERRANDS[aim][style])

    with MockEndpoint(respond) as server:
        model = ["--endpoint", server.url, "--model", name, "--out", HERE / "runs" / name]
        sizes = ["--bank", HERE / "bank.csv", "--real", "1", "--dummy", "0"]
        subprocess.run([sys.executable, "-m", "jasocial_cli", "eval", *model, *sizes], check=False)
    (HERE / "runs" / name / ".lock").unlink(missing_ok=True)


def judge():
    """The shipped judge's commonest n-grams and its detectors, on an encoder of random numbers."""
    folder, chance = HERE / "judge", np.random.default_rng(0)
    folder.mkdir()
    for name in ("card.json", "ideal_tags.json"):
        shutil.copyfile(SHIPPED / name, folder / name)

    whole = Grams.load(SHIPPED / "grams.npz")
    kept = np.argsort(whole.idf, kind="stable")[:GRAMS]
    sentence, mail = (
        np.vstack([m[kept], m[len(whole.rows) :]]) for m in (whole.sentence, whole.mail)
    )
    grams = np.array(list(whole.rows))[kept].tolist()
    Grams(grams, whole.idf[kept], sentence, mail).save(folder / "grams.npz")

    pieces = ["<s>", "<unk>", "</s>", *(gram for gram in grams if len(gram) == 1)]
    tokenizer = Tokenizer(models.Unigram([(piece, -1.0) for piece in pieces], unk_id=1))
    tokenizer.normalizer, tokenizer.pre_tokenizer = normalizers.NFKC(), pre_tokenizers.Whitespace()
    tokenizer.post_processor = processors.RobertaProcessing(("</s>", 2), ("<s>", 0))
    tokenizer.save(str(folder / "tokenizer.json"), pretty=False)

    table = chance.normal(size=(len(pieces), WIDTH)).astype(np.float32)
    graph = helper.make_graph(
        [
            helper.make_node("Gather", ["table", "ids"], ["tokens"]),
            helper.make_node("ReduceMean", ["tokens"], ["vector"], axes=[1], keepdims=0),
        ],
        "encoder",
        [helper.make_tensor_value_info("ids", TensorProto.INT64, [1, "tokens"])],
        [helper.make_tensor_value_info("vector", TensorProto.FLOAT, [1, WIDTH])],
        [numpy_helper.from_array(table, "table")],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)
    save(model, folder / "encoder.onnx")

    heads = dict(np.load(SHIPPED / "heads.npz"))
    narrower = len(heads["sentence"]) - 1 - WIDTH
    heads |= {"sentence": heads["sentence"][narrower:], "mail": heads["mail"][2 * narrower :]}
    np.savez_compressed(folder / "heads.npz", **heads)
    meanings = chance.integers(-127, 128, (len(pieces), 16), dtype=np.int8)
    np.savez_compressed(
        folder / "lexicon.npz", **dict(np.load(SHIPPED / "lexicon.npz")) | {"pieces": meanings}
    )

    with (HERE / "judge_readings.jsonl").open("w", encoding="utf-8") as file:
        for pair, (_, email, _) in zip(RolePair, ERRANDS.values(), strict=False):
            verdict = Judge(folder).score(email, role_pair=pair)
            row = {
                "role_pair": pair,
                "email": email,
                "role_pair_probabilities": verdict.role_pair_probabilities,
                "functions": [sentence.functions for sentence in verdict.sentences],
            }
            print(json.dumps(row, ensure_ascii=False), file=file)


if __name__ == "__main__":
    bank()
    judge()
    run("polite", 1)
    run("blunt", 2)
    run("unfinished", 1, fails=["reminder"])
