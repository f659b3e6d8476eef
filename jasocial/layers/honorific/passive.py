"""Tells the honorific れる/られる from the passive and the potential, which look the same."""

from collections.abc import Sequence

from jasocial.layers.honorific.pattern import Pattern, Slot
from jasocial.morphology import Token

# Verbs that are hardly ever passive in a mail.
INTRANSITIVE = Slot(
    "おる|居る&'おら|行く|戻る|帰る|成る|着く|移る|過ごす|休む|亡くなる|働く|務める|勤める|辞める|"
    "頑張る|住む|座る|会う|立つ|赴く|励む|驚く|困る|疲れる|終える|仰る|為さる|"
    "いらっしゃる|召し上がる|見える|申す|参る|崩す|向かう|入る|通う|上る"
)
OWN_ACTS = Slot(
    "出席|欠席|参加|出張|退職|退官|退任|着任|就任|昇進|昇格|栄転|異動|転勤|赴任|結婚|出産|入院|退院|"
    "復帰|回復|受賞|帰国|到着|出発|出社|退社|帰社|活躍|登壇|講演|卒業|入学|入社|合格|外出|在室|無理|"
    "苦労|尽力|来日|来社|来校|滞在|同席|転職|復職|休養|静養|勤務|希望|専門"
)
SUPERIOR = Slot("先生|教授|部長|課長|係長|社長|専務|常務|主任|所長|室長|先輩|長|氏|方")
# These are honorific unless they deny or wish for an ability.
ACHIEVED = Pattern("迎える|来る&'こ られる !ない|ず|ます&#未然形|よう|筈")
ASKED = Pattern("れる|られる て? 居る? ます た? です? か")
AGENT = Slot("'に&#格助詞|'から&#格助詞|因る")
PREFIX, DO, CASE = Slot("御"), Slot("為る"), Slot("が&#格助詞|の&#格助詞|は|も")
OBJECT, ENDS_CLAUSE = Slot("を"), Slot("#接続助詞|が&#格助詞")
# A subject further from its verb than this is likely another verb's.
REACH = 8


def honours(tokens: Sequence[Token], index: int) -> bool:
    """Whether the れる or られる at `index` raises its subject."""
    if INTRANSITIVE.at(tokens, index - 1) or ACHIEVED.match(tokens, index - 1):
        return True
    if DO.at(tokens, index - 1) and (
        OWN_ACTS.at(tokens, index - 2)
        or PREFIX.at(tokens, index - 3)
        or OBJECT.at(tokens, index - 2)
    ):
        return True
    for place in range(index - 2, max(-1, index - 2 - REACH), -1):
        if CASE.at(tokens, place) and SUPERIOR.at(tokens, place - 1):
            return True
        if AGENT.at(tokens, place) and SUPERIOR.at(tokens, place - 1):
            return False
        if ENDS_CLAUSE.at(tokens, place):
            return False
        if (
            OBJECT.at(tokens, place)
            and tokens[index].lemma == "れる"
            and ASKED.match(tokens, index)
        ):
            return True
    return False
