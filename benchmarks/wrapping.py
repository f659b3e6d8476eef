"""The ways in which models wrap a mail. Each should leave the mail's score as it is bare.

`python -m benchmarks.wrapping FILE...` counts how often extraction gives back the bare mail.
"""

import argparse
import json
import re
from collections import Counter
from pathlib import Path

from jasocial.files.rows import read_records
from jasocial.mail.extract import extract
from jasocial.mail.parts import Mail
from jasocial_training.corpus import LabelledMail

PREAMBLE = "かしこまりました。ご指定の状況に合わせてメールを作成しました。"
NOTES = "【ポイント】\n- 用件を先に書いています。\n- 相手に合わせた言葉を選びました。"
OFFER = "必要に応じて、日付や名前を書き換えてお使いください。"
THOUGHT = "相手との関係を考える。「了解」では軽すぎるかもしれない。Keep it short."
SECOND_MAIL = "件名：ひとこと\n\n森さん\n\nおつかれ！\nあの件、よろしくね。\n\n原"
REQUEST = "次の状況に合うメールを書いてください。"
RULE = "━" * 16

# Text around the mail, which stands in for the braces.
FRAMES = {
    "preamble": f"{PREAMBLE}\n\n{{}}",
    "english_preamble": "Sure! Here is the email in Japanese:\n\n{}",
    "caption": "## メール例\n\n{}",
    "notes": f"{{}}\n\n---\n\n{NOTES}",
    "offer": f"{{}}\n\n{OFFER}",
    "english_notes": "{}\n\nLet me know if you would like a different tone.",
    "preamble_and_notes": f"{PREAMBLE}\n\n{{}}\n\n{NOTES}",
    "between_rules": f"{PREAMBLE}\n\n---\n\n{{}}\n\n---\n\n早めに送ると安心です。",
    "code_fence": "```\n{}\n```",
    "code_fence_and_chatter": f"承知しました。\n\n```text\n{{}}\n```\n\n{OFFER}",
    "corner_brackets": f"{PREAMBLE}\n\n「{{}}」\n\n{OFFER}",
    "reasoning": f"<think>\n{THOUGHT}\n</think>\n\n{{}}",
    "reasoning_closing_tag_only": f"{THOUGHT}\n</think>\n\n{{}}",
    # Unclosed reasoning before the mail would leave no answer at all.
    "reasoning_unclosed_after": f"{{}}\n\n<think>\n{THOUGHT}",
    "channel_words": f"analysis{THOUGHT}assistantfinal{{}}",
    "channel_tokens": f"<|channel|>analysis<|message|>{THOUGHT}<|end|>"
    "<|start|>assistant<|channel|>final<|message|>{}<|return|>",
    "end_tokens": "{}<|im_end|>\n<|endoftext|>",
    "next_turn": "{}<|eot_id|><|start_header_id|>user<|end_header_id|>\n\nもっと短くして。",
    "echoed_request": f"{REQUEST}\n\n{{}}",
    "variants": "2つの文案を用意しました。\n\n### 案1：標準\n\n{}"
    f"\n\n### 案2：短め\n\n{SECOND_MAIL}",
    "unlabelled_variant": f"{{}}\n\n---\n\n{SECOND_MAIL}",
    "quoted_original": "{}\n\n> 先日の件、どうなった？\n> 返事を待ってる。",
    "header_fields": "From: hara@example.com\nTo: mori@example.com\n{}",
}


def wrappings(text: str) -> dict[str, str]:
    """A bare mail, laid out as `LabelledMail.text` is, in each wrapping."""
    lines = text.split("\n")
    quoted = "\n".join(f"> {line}" for line in lines)
    marked = re.sub(r"\A(件名：)", r"**\1** ", text).replace("\n・", "\n- ")
    marked = re.sub(r"(?m)^([^\n*-][^\n*]*)(。)$", r"**\1**\2", marked, count=1)
    markdown = marked.replace("\n", "  \n")
    signature = extract(text).signature
    unsigned = text.removesuffix(signature).rstrip()
    # A wrapping adds no name: one that the situation denies, or a blank for it, is a real fault.
    own = signature.splitlines()
    telephone = ["TEL: 00-0000-0000"] if own else []
    return {name: frame.format(text) for name, frame in FRAMES.items()} | {
        "markdown": markdown,
        "markdown_heading": re.sub(r"\A件名：", "# 件名\n", text),
        "block_quote": quoted,
        "block_quote_and_chatter": f"{PREAMBLE}\n\n{quoted}\n\n{OFFER}",
        "html": "".join(f"<p>{part}</p>" for part in text.split("\n\n")).replace("\n", "<br>\n"),
        "json": json.dumps({"email": text}),
        "escaped_line_ends": text.replace("\n", "\\n"),
        "crlf": text.replace("\n", "\r\n"),
        "blank_lines": re.sub("(?<=[。！？])\n", "\n\n", text),
        "mid_sentence_breaks": re.sub(r"(?m)^((?!件名)[^\n、]{4,}、)(?=.+。$)", "\\1\n", text),
        "placeholders": "\n".join((unsigned, "", *own, "[FAX番号]", "[ウェブサイト]")),
        "ruled_signature": "\n".join((unsigned, "", RULE, *own, *telephone, RULE)),
        "everything": f"<think>{THOUGHT}</think>{PREAMBLE}\n\n---\n\n{markdown}"
        f"\n\n---\n\n{NOTES}</s>",
    }


def judged(mail: Mail) -> tuple[str, str, list[str]]:
    """The parts that no wrapping may change. Two wrappings rewrite the signature."""
    return mail.subject, mail.addressee, mail.sentences


def main() -> None:
    """Print, for each wrapping, how many of a corpus's mails come out as they do bare."""
    parser = argparse.ArgumentParser(description=main.__doc__)
    parser.add_argument(
        "files", type=Path, nargs="+", help="labelled mails; test rows are left out"
    )
    rows = [row for file in parser.parse_args().files for row in read_records(LabelledMail, file)]
    texts = [row.text for row in rows if row.split != "test"]
    same: Counter[str] = Counter()
    for text in texts:
        bare = judged(extract(text))
        for name, wrapped in wrappings(text).items():
            same[name] += judged(extract(wrapped)) == bare
    for name, count in same.items():
        print(f"{name:28} {count}/{len(texts)}")
    print(f"{'all':28} {same.total()}/{len(texts) * len(same)}")


if __name__ == "__main__":
    main()
