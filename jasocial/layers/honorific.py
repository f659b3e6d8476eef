"""Layer 3: a sentence's honorifics, from its morphology."""

from collections.abc import Sequence

from jasocial.morphology import Token
from jasocial.scoring.verdict import HonorificSpan
from jasocial.tags import Honorific

LEMMAS = {
    **dict.fromkeys(("です", "ます", "下さる"), Honorific.POLITE),
    **dict.fromkeys(
        ("致す", "申す", "申し上げる", "伺う", "参る", "頂く", "おる"), Honorific.HUMBLE
    ),
    **dict.fromkeys(("いらっしゃる", "仰る", "為さる", "御覧"), Honorific.RESPECTFUL),
}


def find_honorifics(text: str, tokens: Sequence[Token]) -> list[HonorificSpan]:
    """Each honorific with the words that show it."""
    found = [(LEMMAS[token.lemma], token) for token in tokens if token.lemma in LEMMAS]
    words = [token for token in tokens if token.pos[0] not in ("補助記号", "空白")]
    if words and words[-1].pos[0] != "名詞" and all(tag != Honorific.POLITE for tag, _ in found):
        found.append((Honorific.INFORMAL, words[-1]))
    return [
        HonorificSpan(honorific=tag, text=text[t.start : t.end], start=t.start, end=t.end)
        for tag, t in found
    ]
