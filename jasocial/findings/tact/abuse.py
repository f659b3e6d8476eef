"""Words of plain abuse. Each also has harmless uses, so alone it only raises suspicion."""

from collections.abc import Sequence

from jasocial.layers.honorific.pattern import Table
from jasocial.layers.honorific.quotation import own_words
from jasocial.morphology import Token

# Sudachi unifies some spellings and not others, and splits a few of these words in two ways.
ABUSE = {
    "!時差 馬鹿|バカ|ばか|阿呆|ぼけ|間抜け|のろま|愚図": "部長はバカですか。",
    "愚か|愚鈍|低能|浅はか|幼稚|無知 !園": "愚かな方ですね。",
    "無能|ぽんこつ|穀潰し|木偶|雑魚|老害": "無能な上司ですね。",
    "屑|くず|滓|糞": "人間のクズです。",
    "!御 目障り": "あなたは目障りです。",
    "軽蔑|うざい|きもい|無様|惨め|ぶす": "心より軽蔑いたします。",
    "役立つ ず": "役立たずの課長へ。",
    "役 立つ ず": "この役立たず。",
    "能 無し": "能無しの課長へ。",
    "給料|月給|税金 泥棒": "給料泥棒ですね。",
    "足手 纏い": "君は足手まといだ。",
    "恥 知る ず": "恥知らずな方ですね。",
    "出来|出来る 損ない|損なう": "出来損ないの学生だ。",
    "不 細工": "不細工な顔ですね。",
    "頭 が|の 悪い|可笑しい": "先生は頭がおかしいのですか。",
    "'死ね|'くたばれ|'消えろ|'失せろ (#句点|'よ|'ば)": "お前なんか死ね！",
    "!#名詞|#接頭辞 '死 'ね": "死ね。",
}
_ABUSE = Table(ABUSE.items())


def is_abusive(tokens: Sequence[Token]) -> bool:
    return any(_ABUSE.find(own_words(tokens)))
