"""Whether a sentence states a thing as settled, or only puts it forward."""

import re

from jasocial.situation.passage import Passage

PROPOSES = re.compile(
    "いかが|どう(?:で[すし]|かな|だろ|[?。]|思)|候補|例えば|たとえば|[でだ](?:した|っ?た)ら"
    "|であれば|なら[ば、]?|よろしければ|よければ"
    "|(?:ません|ましょう)か|ない(?:かな)?[?]|ましょう|しよう|ご?提案|都合|空いて|可能です|希望"
    "|もし|仮に|目[安処途]|めど"
    "|見込|想定|概算|試算|そうです|はず|と思|と考え|かもしれ"
)
ASKS = re.compile(r"(?:か|かな|かね|っけ)[。?]?$|\?|(?:幸い|助かり|助かる|ありがた|嬉し|うれし)")
# After a figure that is only a bound: 6万円を切る is true of 5万8千円.
BOUND = re.compile("を?切|未満|足らず|を?下回|もかから")


def proposes(passage: Passage) -> bool:
    """Whether what the sentence names is an offer, an example or a guess."""
    return bool(PROPOSES.search(passage.plain))


def is_settled(passage: Passage) -> bool:
    """Whether the reader is left no say."""
    return not (proposes(passage) or ASKS.search(passage.plain))
