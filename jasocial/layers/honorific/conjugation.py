"""Conjugates a corrected verb to fit where the wrong one stood."""

from collections.abc import Sequence
from functools import lru_cache

from jasocial.layers.honorific.pattern import Slot
from jasocial.morphology import Token, tokenize

# A consonant-stem verb's last kana, and what it becomes before ない, ます, ば, う and て.
ROWS = {
    "う": "わいえおっ",
    "く": "かきけこい",
    "ぐ": "がぎげごい",
    "す": "さしせそし",
    "つ": "たちてとっ",
    "ぬ": "なにねのん",
    "ぶ": "ばびべぼん",
    "む": "まみめもん",
    "る": "らりれろっ",
}
NEGATIVE, STEM, CONDITIONAL, VOLITIONAL, TE = range(5)
# These drop the r before ます: おっしゃいます.
DROP_R = ("いらっしゃる", "おっしゃる", "なさる", "くださる")
VOICED = ("ぐ", "ぬ", "ぶ", "む")
TAKES_TE = Slot("て|た|たり|てる|で&#接続助詞")
FORMS = {"未然形": NEGATIVE, "連用形": STEM, "仮定形": CONDITIONAL, "意志推量形": VOLITIONAL}
REMEMBERED_STEMS = 1024


@lru_cache(REMEMBERED_STEMS)
def _last_word(verb: str) -> Token:
    """Only the dictionary knows that 帰る and 変える conjugate differently."""
    return tokenize(verb + "。")[-2]


def conjugate(verb: str, form: int) -> str:
    if verb.endswith("する"):
        return verb[:-2] + ("し", "し", "すれ", "しよ", "し")[form]
    if verb.endswith("くる") and _last_word(verb).lemma == "来る":
        return verb[:-2] + ("こ", "き", "くれ", "こよ", "き")[form]
    if verb[-1] not in ROWS:
        return verb
    if verb[-1] == "る" and not _last_word(verb).pos[4].startswith(("五段", "文語四段")):
        return verb[:-1] + ("", "", "れ", "よ", "")[form]
    if form == TE and verb.endswith("行く"):
        return verb[:-1] + "っ"
    return verb[:-1] + ROWS[verb[-1]][form]


def masu_stem(verb: str) -> str:
    return verb[:-1] + "い" if verb.endswith(DROP_R) else conjugate(verb, STEM)


def te_form(verb: str) -> str:
    return conjugate(verb, TE) + ("で" if verb.endswith(VOICED) else "て")


def inflect(verb: str, words: Sequence[Token], stop: int) -> tuple[str, int]:
    """`verb` in the form of `words[stop - 1]`, and the index after the words it replaces."""
    following = words[stop] if stop < len(words) else None
    if following and following in TAKES_TE:
        voiced = verb.endswith(VOICED)
        kana = str.maketrans("てた", "でだ") if voiced else str.maketrans("でだ", "てた")
        return conjugate(verb, TE) + following.surface.translate(kana), stop + 1
    if following and following.lemma == "ます":
        return masu_stem(verb), stop
    if following and following.lemma == "ず" and verb.endswith("する"):
        return verb[:-2] + "せ", stop
    name = words[stop - 1].pos[5].partition("-")[0]
    # Sudachi takes a vowel stem before a comma for an imperative or a negative stem.
    if name == "命令形" or (name == "未然形" and not (following and following.pos[0] == "助動詞")):
        name = "連用形"
    if name not in FORMS:
        return verb, stop
    return conjugate(verb, FORMS[name]) + ("う" if FORMS[name] == VOLITIONAL else ""), stop


@lru_cache(REMEMBERED_STEMS)
def verb_of(stem: str) -> str | None:
    """The verb whose ます stem this is. After お, Sudachi takes many such stems for nouns."""
    words = tokenize(stem + "ます")
    if len(words) < 2 or words[-2].pos[0] != "動詞" or words[-2].base[-1] not in ROWS:
        return None
    return stem[: words[-2].start] + words[-2].base
