"""Mends a verb with a kana too many or too few, which Sudachi reads in several ways."""

from jasocial.findings.keigo.fix import Fix, as_verb, as_words
from jasocial.layers.acts.act import Act
from jasocial.layers.honorific.conjugation import verb_of
from jasocial.morphology import Token, tokenize

# Verbs in their own right, whose させる is sound: 済まさせていただく.
ENDS_IN_SU = (
    "動かす|済ます|乾かす|沸かす|減らす|鳴らす|散らす|飛ばす|照らす|励ます|驚かす|悩ます|"
    "交わす|澄ます|凝らす|漏らす|暮らす|浮かす|ずらす|回す|生かす|活かす|伸ばす|延ばす|果たす|"
    "満たす|晴らす|慣らす|明かす|冷ます|覚ます|任す|増やす|冷やす|燃やす|話す|離す|渡す|正す|"
    "出す|貸す|探す|表わす|現わす|表す|現す|壊す|成す|こなす|もたらす|費やす|促す|致す|目指す|"
    "差す|指す|負かす|溶かす"
)
A_ROW = tuple(kana + "さ" for kana in "かがたなばまらわ")


def extra_sa(act: Act, _: str) -> Fix | None:
    stem = act.words[act.first]
    # Sudachi splits it as 読ま|させ or as 読まさ|せ.
    written = stem.surface + ("さ" if act.words[act.first + 1].lemma == "させる" else "")
    own_su = not {stem.lemma, written[:-1] + "す"}.isdisjoint(ENDS_IN_SU.split("|"))
    if not written.endswith("ささ") and (own_su or not written.endswith(A_ROW)):
        return None
    return as_verb(act, written[:-1] + "せる")


def _consonant_stem(word: Token) -> bool:
    return tokenize(word.lemma)[-1].pos[4].startswith("五段")


def no_ra(act: Act, _: str) -> Fix | None:
    """Sudachi gives 見れる the lemma 見る, and takes 信じれ for a conditional."""
    word = act.words[act.first]
    if word.pos[5].startswith("仮定形") and act.ending[:1] in (["ます"], ["ない"], ["ず"]):
        if not word.surface.endswith("れ") or _consonant_stem(word) or word.lemma == "為る":
            return None
        return as_words(act, word.surface[:-1] + ("" if word.lemma == "出来る" else "られ"))
    if not word.base.endswith("れる") or word.lemma[-1] != "る":
        return None
    if word.lemma.endswith("れる") and not word.base.endswith("れれる"):
        return None
    stem = word.base.removesuffix("れる")
    vowel_stem = verb_of(stem) == stem + "る" or word.lemma == "来る"
    return as_verb(act, stem + "られる") if vowel_stem and not _consonant_stem(word) else None


def extra_re(act: Act, _: str) -> Fix | None:
    """Sudachi takes 行けれ for the conditional of the potential 行ける."""
    word = act.words[act.first]
    extra = word.surface.endswith("れ") and len(word.surface) > len(word.lemma)
    return as_words(act, word.surface[:-1]) if extra and _consonant_stem(word) else None
