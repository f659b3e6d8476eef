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
    r"\s*(?:[・･\-－*＊•●○■□◆◇▼▶★☆※①-⑳→⇒➡▪✓✔✅☑📌📍📅📝👉🔹🔸【]|[＜〈《〔].*[＞〉》〕]\s*$"
    r"|[(（]?(?:\d{1,2}|[A-Ea-eⅠ-Ⅹ])[.．)）](?!\d)|[一二三四五六七八九]、|[^、。：:]{1,12}(?:：|:(?!\d)))"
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
# Said to the reader, with a full stop or without.
NO_HEADING = Slot("#感動詞|#命令形|#助動詞&'だ|宜しく|御免|了解|有り難う|頂戴|'といて|とく")
EXCLAIMED = re.compile("[!！?？♪〜～…☀-➿🌀-🫿]")
# The 〜 of 10時〜 means "from", and is no lilt.
OPEN_RANGE = re.compile(r"\d(?:[時分日月]|時半)?\s?[〜～]\s*$")
FULL_STOPS = ("。", "．")
# One or two full stops show no habit.
LEAST_STOPPED = 3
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
        "体|身体 を 大切|大事 'に",
        "を 込める て",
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


def is_punctuated(sentences: Sequence[str]) -> bool:
    """Whether the writer uses full stops, so that a line without one is a heading."""
    return sum(text.endswith(FULL_STOPS) for text in sentences) >= LEAST_STOPPED


def plain_ending(text: str, tokens: Sequence[Token], *, punctuated: bool) -> Token | None:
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
    if not JAPANESE.search(text) or OPEN_RANGE.search(text):
        return None
    tail = text[word.end :]
    chatty = bool(EXCLAIMED.search(ASIDE.sub("", tail)) or LAUGH.search(tail))
    stopped = chatty or any(stop in tail for stop in FULL_STOPS)
    heading = punctuated and not stopped and word not in NO_HEADING
    # An item that ends in か names a question: 何部必要か.
    spoken = word.surface != "か" and (word.pos[1] == "終助詞" or (chatty and word in PREDICATE))
    if (heading or LISTED.match(text)) and not spoken:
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
