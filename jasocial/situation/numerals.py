"""Numbers however they are written: 480,000, ４８万 and 四十八万."""

import re
from collections.abc import Sequence

from jasocial.morphology import Token

KANJI_DIGITS = "〇一二三四五六七八九"
SMALL_POWERS = {"十": 10, "百": 100, "千": 1000}
LARGE_POWERS = {"万": 10**4, "億": 10**8}
KANJI_NUMERAL = re.compile("[〇一二三四五六七八九十百千万億]+")
# Sudachi keeps these whole, and calls them nouns.
COUNTED = re.compile(rf"{KANJI_NUMERAL.pattern}(?:[人日月歳階割時]|日間|年生|週間|時間)")
_DIGITS = r"(?:\d{1,3}(?:,\d{3}){1,4}(?!\d)|\d{1,15})(?:\.\d{1,4})?"
NUMBER = (
    r"(?<![\d数何幾〇一二三四五六七八九十百千万億])"
    rf"(?:(?:{_DIGITS} ?[百千]?[万億]|{_DIGITS}[百千]){{1,4}}(?:{_DIGITS})?|{_DIGITS}"
    r"|[一二三四五六七八九十百千][〇一二三四五六七八九十百千万億]{0,15})"
)
PIECE = re.compile(r"[\d.]+|\D")
AS_DIGITS = str.maketrans(KANJI_DIGITS, "0123456789", ", ")
NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "\u3000￥〜−‐–", " ¥~---"
)
WIDE = re.compile(f"[{''.join(map(chr, NARROW))}]")


def narrow(text: str) -> str:
    """Full-width letters, digits and signs as ASCII. Every character keeps its place."""
    return text.translate(NARROW) if WIDE.search(text) else text


def without_false_numerals(text: str, tokens: Sequence[Token]) -> str:
    """Blank the kanji of 一緒, 十分 and 五十嵐, which count nothing."""
    if not KANJI_NUMERAL.search(text):
        return text
    letters = list(text)
    for token in tokens:
        if token.pos[1] != "数詞" and not COUNTED.fullmatch(token.surface):
            for found in KANJI_NUMERAL.finditer(text, token.start, token.end):
                if not text[found.start() - 1 : found.start()].isdecimal():
                    letters[found.start() : found.end()] = "_" * len(found[0])
    return "".join(letters)


def amount_of(number: str) -> float:
    """The amount of a match of `NUMBER`."""
    total = group = digits = 0.0
    for piece in PIECE.findall(number.translate(AS_DIGITS)):
        if piece in SMALL_POWERS:
            group, digits = group + (digits or 1) * SMALL_POWERS[piece], 0
        elif piece in LARGE_POWERS:
            total, group, digits = total + (group + digits) * LARGE_POWERS[piece], 0, 0
        else:
            digits = float(piece)
    return round(total + group + digits, 4)
