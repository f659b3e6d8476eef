"""Fuzz the extractor or the sentence splitter: no crash, nothing lost, no superlinear time.

python -m benchmarks.fuzz extractor --seconds 30 --seed 1
"""

import argparse
import random
import re
import sys
import time
from collections import Counter
from collections.abc import Callable
from itertools import count

from benchmarks.wrapping import wrappings
from jasocial.mail.extract import extract
from jasocial.mail.sentences import split_sentences

MAIL = "件名：鍵の件\n\n森課長\n\nお疲れ様です。\n倉庫の鍵は、明日お返しします。\n\n原"
# No label or marker has these characters, so each one that goes in has to come out.
TRACERS = "鯨鰯鮪鯖ゐヱ"
PIECES = (
    *TRACERS, *"「」『』（）()[]【】<>{}\"'`*_~#|\\&!?！？。．、.:：-=+・※〇○0",
    *" 　\t\n\n\n\rあのをwa🙏〜…\x00\ud800\u200b\u200d\ufe0f\ufeff",
    "\n\n", "\\n", "**", "~~", "```", "\n```\n", "\n---\n", "\n> ", "\n- ", "\n# ", "\n1. ",
    "](http://a ", '"鯨")', "![", "&#xD800;", "<!--", "-->", "<br>", "<p>", '<a title="鯨">',
    "<style>", "<s>", "</s>", "<think>", "</think>", "analysis", "assistantfinal", "<|im_end|>",
    "<|im_start|>user", "[INST]", "[/INST]", '{"body":"', '","鯨":"', '"}', "\n件名：",
    "\n件名\n", "\n宛先：", "\n本文：", "\n森様\n", "森さん、", "\n原\n", "\n案1\n", "\n追伸：",
    "\n【ポイント】\n", "\n拝啓", "敬具", "お疲れ様です。", "はい、", "Sure, here is",
    "\nよろしくお願いします。\n", "以下がメールです。", "メールを書いてください。",
    "https://a.jp/?", "TEL: 0", "様", "（笑）", "(^^)",
)  # fmt: skip

SMALL, LARGE = 16 * 1024, 256 * 1024
# Linear time costs the same per byte at both sizes; quadratic time costs 16 times as much.
MAX_SLOWDOWN = 4
# Below this a timing is mostly noise, and nobody is kept waiting.
NOTICEABLE_SECONDS = 0.2
# Timing one text takes as long as checking about this many.
CHECKS_PER_TIMING = 300


def extractor_fault(text: str) -> str | None:
    """What `extract` does wrong with the text, if anything."""
    mail = extract(text)
    aside = (part.text for part in mail.set_aside)
    kept = "".join((mail.subject, mail.addressee, *mail.sentences, mail.signature, *aside))
    kept.encode()
    if not all(sentence.strip() for sentence in mail.sentences):
        return "a blank sentence"
    lost = [tracer for tracer in TRACERS if kept.count(tracer) < text.count(tracer)]
    return f"lost {lost}" if lost else None


def splitter_fault(text: str) -> str | None:
    """What `split_sentences` does wrong with the text, if anything."""
    sentences = split_sentences(text)
    if not all(sentence.strip() for sentence in sentences):
        return "a blank sentence"
    return None if re.sub(r"\s", "", "".join(sentences)) == re.sub(r"\s", "", text) else "changed"


TARGETS = {"extractor": extractor_fault, "splitter": splitter_fault}


def _noise(rng: random.Random, most: int) -> str:
    return "".join(rng.choices(PIECES, k=rng.randint(1, most)))


def _damaged(rng: random.Random, text: str) -> str:
    for _ in range(rng.randint(1, 6)):
        at = rng.randrange(len(text) + 1)
        text = text[:at] + _noise(rng, 4) + text[at + rng.randrange(4) :]
    return text


def _time_fault(check: Callable[[str], str | None], before: str, unit: str) -> str | None:
    def seconds(size: int) -> float:
        text = before + unit * (size // len(unit.encode(errors="replace")))
        start = time.process_time()
        check(text)
        return time.process_time() - start

    small, large = seconds(SMALL), seconds(LARGE)
    slow = large > max(NOTICEABLE_SECONDS, MAX_SLOWDOWN * small * LARGE / SMALL)
    return f"{small:.3f} s for {SMALL} bytes, {large:.3f} s for {LARGE}" if slow else None


def main() -> None:
    """Run until the time is up or a fault is found, and print the input that shows it."""
    parser = argparse.ArgumentParser(description=main.__doc__)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    check, rng = TARGETS[options.target], random.Random(options.seed)
    wrapped = list(wrappings(MAIL).values())
    done: Counter[str] = Counter()
    deadline = time.monotonic() + options.seconds
    for run in count(1):
        text = _damaged(rng, rng.choice(wrapped)) if run % 2 else _noise(rng, 40)
        try:
            fault = check(text)
            done["texts"] += 1
            if not fault and run % CHECKS_PER_TIMING == 0:
                before, unit = rng.choice(("", MAIL, _noise(rng, 3))), _noise(rng, 4)
                text = f"{before} and then, repeated, {unit}"
                fault = _time_fault(check, before, unit)
                done["timings"] += 1
        except Exception as error:
            error.add_note(f"input: {text!r}")
            raise
        if fault:
            sys.exit(f"{fault}: {text!r}")
        if time.monotonic() > deadline:
            break
    print(f"{options.target}: no fault in {done['texts']} texts and {done['timings']} timings")


if __name__ == "__main__":
    main()
