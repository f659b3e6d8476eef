"""Find the mail in a model's output."""

import re

from jasocial.mail.parts import Mail

NAME_LINE = re.compile(r"[^。！？、]{0,14}(様|さま|さん|先生|教授|君|くん|ちゃん|長|主任|殿|へ)")


def split_sentences(text: str) -> list[str]:
    return [part.strip() for part in re.findall(r"[^。！？\n]+[。！？]*", text) if part.strip()]


def extract(output: str) -> Mail:
    lines = [line.strip() for line in output.splitlines() if line.strip()]
    subject = lines.pop(0)[3:] if lines and lines[0].startswith("件名") else ""
    addressee = lines.pop(0) if len(lines) > 1 and NAME_LINE.fullmatch(lines[0]) else ""
    signed = len(lines) > 1 and len(lines[-1]) < 16 and not re.search("[。！？ぁ-ん]", lines[-1])
    signature = lines.pop() if signed else ""
    sentences = split_sentences("\n".join(lines))
    return Mail(subject=subject, addressee=addressee, sentences=sentences, signature=signature)
