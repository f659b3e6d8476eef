"""Whether a sentence ends in plain or chatty speech."""

import re
from collections.abc import Sequence

from jasocial.layers.honorific.pattern import Pattern, Slot
from jasocial.morphology import Token

MARK = Slot("#補助記号|#空白|#記号")
JAPANESE = re.compile("[ぁ-んァ-ヶ一-龥]")
LAUGH = re.compile("[wｗ]+|笑|爆笑|泣|汗|涙|草")
# A bullet, a number, a heading's mark or a `label:` opens a line that is data, not speech.
LISTED = re.compile(
    r"\s*(?:[・･\-－*＊•●○■□◆◇▼▶★☆※①-⑳]|[(（]?\d{1,2}[.．)）](?!\d)|【[^】]*】\s*$|[^、。：:]{1,12}(?:：|:(?!\d)))"
)
POLITE = Slot("です|ます|'ください|'下さい")
# Clipped forms of です that only friends use.
CLIPPED = ("っす", "ッス", "でしょ", "っしょ")
# What may follow です or ます without making it plain: でし|た, ませ|ん, です|よ|ね, ます|よう|に.
TRAILING = Slot("#助詞|た|ず|よう|'に|'な")
PREDICATE = Slot(
    "#動詞|#形容詞|#助動詞|#終助詞|#接続助詞|#準体助詞|#感動詞|#形容詞的|#動詞的|#助動詞語幹"
)
CHATTY_WORDS = Slot(
    "宜しく|御免|了解|疲れ|お疲れ様|大丈夫|サンキュー|オッケー|オーケー|ファイト|ドンマイ|有り難う|"
    "楽しみ|どう|まじ|感謝|最高|無理|本当|頂戴|願い|苦労"
)
EXCLAIMED = re.compile("[!！?？♪〜～…☀-➿🌀-🫿]")
ASIDE = re.compile("[(（][^()（）]*[)）]")
ORDER = Slot("こと|事")
# Set greetings and closings that suit any register, with their length in words.
FORMULAS = [
    (len(notation.split()), Pattern(notation))
    for notation in (
        "まで|にて|以上|敬具|草々|拝啓|前略|記|謹啓|謹白|今日は|今晩は|初めまして|おやすみなさい",
        "御免 為さる",
        "年|週末|休み|夏休み|冬休み|休日|休暇|連休|日|旅 を",
        "御 #名詞|#形状詞 'に|'で",
        "御 気 を つける|付ける て",
    )
]


def _last_word(tokens: Sequence[Token]) -> int:
    """The last Japanese word, before any marks, laughter and closing aside in brackets."""
    aside = False
    fallback = -1
    for index in range(len(tokens) - 1, -1, -1):
        token = tokens[index]
        if token.lemma in ("(", ")") and token in MARK:
            aside = token.lemma == ")"
        elif EXCLAIMED.match(token.surface):
            continue
        elif token not in MARK and JAPANESE.search(token.surface):
            if not aside and not LAUGH.fullmatch(token.surface):
                return index
            fallback = max(fallback, index)
        elif not aside and token.pos[0] == "名詞" and not LAUGH.fullmatch(token.surface):
            return index
    return fallback


def plain_ending(text: str, tokens: Sequence[Token]) -> Token | None:
    """The word that ends the sentence in plain speech, if one does."""
    last = _last_word(tokens)
    if last < 0:
        return None
    word, index = tokens[last], last
    while TRAILING.at(tokens, index):
        index -= 1
    if POLITE.at(tokens, index):
        return word if tokens[index].surface.endswith(CLIPPED) else None
    if any(last + 1 >= size and f.match(tokens, last + 1 - size) for size, f in FORMULAS):
        return None
    if not JAPANESE.search(text):
        return None
    tail = text[word.end :]
    chatty = bool(EXCLAIMED.search(ASIDE.sub("", tail)) or LAUGH.search(tail))
    stopped = chatty or "。" in tail or "．" in tail
    if LISTED.match(text) and not (word.pos[1] == "終助詞" or (chatty and word in PREDICATE)):
        return None
    if word in PREDICATE or word in CHATTY_WORDS or chatty:
        return word
    if word.lemma == "様" and CHATTY_WORDS.at(tokens, last - 1):
        return word
    if word in ORDER and PREDICATE.at(tokens, last - 1):
        return word
    if stopped and not any(token in POLITE for token in tokens):
        return word
    return None
