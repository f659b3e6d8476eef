"""Tell a line break in mid-sentence from one that ends a sentence or an item."""

import re
from collections.abc import Iterator

from jasocial.mail.cues import ITEM

# No editor wraps narrower, so shorter lines of one length are a coincidence.
MIN_WRAP_WIDTH = 10
# Enough of a line's end to see its last word.
TAIL = 12

STOPPED = re.compile(r"[。．！？!?][」』）)]?$")
CANNOT_BEGIN = re.compile(
    r"[、。，．！？」』）ぁぃぅぇぉっゃゅょんーッャュョを]|(?:が|ので|のが|のは|から|けど|し|と|は|に|で|て|も)[、，]"
    r"|(?:ま?す|ま?した|ま?せん|で?しょうか|う?です|でした|ございま(?:す|した|せん)|さい|か|ね|よ|[いたる])[。．？！]"
)
FINAL_FORM = re.compile(
    r"(?:です|ます|ません|でした|ました|ください|下さい|ませ|ましょう|でしょう|ありがとう|おめでとう|おはよう"
    r"|こんにちは|こんばんは|よろしく|ごめん|なさい|すみ|お大事に|お疲れさま|[すんうの]か|かな|かも|じゃん|っけ|[ねよわぞぜ]|(?<![たま])だ|[ぁ-ん]ー)$"
)
LEADS_ON = re.compile(
    r"(?:[をにがはのへともやば]|[たま]だ|ので|から|まで|より|けど|たら|なら|よう|ため|つつ|ながら|ところ)$"
)
HEADING = re.compile("[■□◆◇▼●][^。：:]{1,15}|【[^】]{1,15}】")
NOUN_END = re.compile("[一-鿿][りみれちけえ]$")
# An item whose label is set off by a space: 会場　本館.
TABBED = re.compile("[一-鿿]{2,4}　")
AMOUNT = re.compile(r"\d[万千]?[円日個名件]$")
HIRAGANA = re.compile("[ぁ-ん]")


def logical_lines(text: str) -> Iterator[str]:
    """The lines of a text, with each broken sentence put together again."""
    lines = [line.strip() for line in text.split("\n")]
    width = _wrap_width(lines)
    pieces: list[str] = []
    for above, line, following in zip(["", *lines], lines, [*lines[1:], ""], strict=False):
        pieces.append(line)
        if line and following and not _is_entry(line, above) and _runs_on(line, following, width):
            spaced = (
                line[-1].isascii()
                and following[0].isascii()
                and not following[0].isdigit()
                and len(line) != width
            )
            pieces.append(" " * spaced)
        else:
            yield "".join(pieces)
            pieces = []


def _is_entry(line: str, above: str) -> bool:
    """Whether the line is a noun phrase under its heading: ■原因, and then 設定の誤り."""
    return bool(HEADING.fullmatch(above) and NOUN_END.search(line[-TAIL:])) and "、" not in line


def _wrap_width(lines: list[str]) -> int | None:
    """The column at which an editor cut the lines, if one did."""
    width = max(map(len, lines))
    cut = sum(len(line) == width and not STOPPED.search(line[-TAIL:]) for line in lines)
    several = cut > 1 and width >= MIN_WRAP_WIDTH
    return width if several and any(STOPPED.search(line[-TAIL:]) for line in lines) else None


def _runs_on(line: str, following: str, width: int | None) -> bool:
    tail = line[-TAIL:]
    if tail[-1] == "。" and "」" not in following and "）" not in following:
        return False
    if CANNOT_BEGIN.match(following) and not STOPPED.search(tail):
        return True
    if any(line.rfind(a) > line.rfind(b) and b in following for a, b in ("「」", "（）", "『』")):
        return True
    if STOPPED.search(tail):
        return following[0] in "」』）"
    if ITEM.match(following) or (TABBED.match(line) and TABBED.match(following)):
        return False
    if tail[-1] in "、，,":
        return True
    if len(line) == width:
        return True
    if FINAL_FORM.search(tail) or ITEM.match(line):
        return False
    # A writer who ends the next sentence with a full stop would have ended this one too.
    punctuated = bool(
        re.search("[。．、，]|か？", following) or ("、" in line and STOPPED.search(following))
    )
    if LEADS_ON.search(tail):
        return punctuated or not tail.endswith(("から", "けど", "の", "も", "に", "や"))
    if HIRAGANA.match(tail[-1]) and not tail.endswith(("さん", "くん", "ちゃん")):
        return punctuated
    particle = re.match("[がをにのはと](?![ぁ-ん])|です|でし|でござ|につ|など", following)
    mid_clause = tail[-1].isalnum() and tail[-1] not in "笑w" and re.search("[、，。！？]", line)
    return bool(particle or (mid_clause and punctuated and not AMOUNT.search(tail)))
