"""Rewords a plain ending in です/ます."""

from collections.abc import Sequence

from jasocial.findings.keigo.fix import Fix
from jasocial.layers.acts.scene import Line
from jasocial.layers.honorific.conjugation import masu_stem, te_form
from jasocial.layers.honorific.pattern import Slot
from jasocial.morphology import Token

PARTICLE = Slot("#終助詞|#準体助詞|'かも|'か|'も|'って|'っけ")
REASON = Slot("#接続助詞&から|けれど|し&#接続助詞|が&#接続助詞")
# What the verb before them carries into its polite form.
INFLECTION = Slot("た|ない|ず|だ|です")
CONTRACTED = {"てる": "いる", "とく": "おく", "ちゃう": "しまう"}
NEGATIVE = frozenset(("ない", "ず", "無い"))
# The sentence trails off, so no change of ending mends it: 行ったら？
UNFINISHED = ("仮定形", "命令形")
# やっ|とか|なかっ|た|ん|だ|よ|ね
LONGEST = 8


def in_polite_form(line: Line, last: int) -> Fix:
    """`last` is the word that ends the sentence."""
    words, stop, floor = line.words, last + 1, max(0, last - LONGEST)
    head = last
    while head > floor and (words[head] in PARTICLE or words[head] in REASON):
        head -= 1
    tail = [word.lemma for word in words[head + 1 : stop]]
    while head > floor and (words[head] in INFLECTION or words[head].pos[1] == "準体助詞"):
        head -= 1
    if words[head].pos[0] in ("助詞", "副詞") or words[last].pos[5].startswith(UNFINISHED):
        return Fix(head, stop, "（です・ます調で言い切る）")
    lemmas = {word.lemma for word in words[head + 1 : stop]}
    asks = not {"か", "かしら"}.isdisjoint(tail) or any(
        word.lemma == "?" for word in words[stop : stop + 2]
    )
    first, text = _polite(words, head, past="た" in lemmas, denied=bool(lemmas & NEGATIVE))
    guesses = (
        at for at in range(head + 1, stop) if words[at].surface.startswith(("だろ", "でしょ"))
    )
    if guess := next(guesses, None):
        first, text = head, line.written(head, guess) + "でしょう"
    after = "か" if asks else "ので" if {"から", "し"} & set(tail) else ""
    return Fix(first, stop, text + ("が" if {"けれど", "が"} & set(tail) else after))


def _polite(words: Sequence[Token], head: int, *, past: bool, denied: bool) -> tuple[int, str]:
    word, first, before = words[head], head, ""
    verb = word.base
    if word.lemma in CONTRACTED and head:
        first, verb = head - 1, CONTRACTED[word.lemma]
        before = te_form(words[first].base)
    if word.lemma == "無い":
        return first, "ありませんでした" if past else "ありません"
    if word.pos[0] == "形容詞" or word.pos[4] in ("形容詞", "助動詞-タイ"):
        ending = ("くなかった" if past else "くない") if denied else ("かった" if past else "い")
        return first, f"{verb[:-1]}{ending}です"
    if word.pos[0] == "動詞" or before or word.lemma in ("れる", "られる", "せる", "させる"):
        ending = (
            ("ませんでした" if past else "ません") if denied else ("ました" if past else "ます")
        )
        willing = word.pos[5] == "意志推量形"
        return first, before + masu_stem(verb) + ("ましょう" if willing else ending)
    return first, word.surface + ("でした" if past else "です")
