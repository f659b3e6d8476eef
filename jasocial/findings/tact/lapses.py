"""The ways of being tactless."""

from typing import NamedTuple


class Lapse(NamedTuple):
    """One way, with its objection and its remedy."""

    why_en: str
    why_ja: str
    suggestion: str
    only_upward: bool = False
    """Whether a senior, or a peer, may write so."""


LAPSES = {
    "blame": Lapse(
        "It blames or reproaches the reader.",
        "相手を責めたり、責任を押し付けたりしています。",
        "相手の落ち度には触れず、起きたことと今後の対応を書く",
    ),
    "hollow_apology": Lapse(
        "The apology is conditional or grudging.",
        "条件付き、または形だけの謝罪です。",
        "条件や言い訳を付けずに、「申し訳ございません」と詫びる",
    ),
    "backhanded_thanks": Lapse(
        "The thanks or praise carries a complaint.",
        "感謝や称賛に、不満や皮肉が混じっています。",
        "不満は書かず、助かったことだけを伝える",
    ),
    "presumes": Lapse(
        "It takes the reader's consent for granted.",
        "相手の承諾を得ないまま、決めてかかっています。",
        "「〜していただけますでしょうか」と相手の意向を尋ねる",
        only_upward=True,
    ),
    "presses": Lapse(
        "It presses or orders a reader who should be asked.",
        "目上や社外の相手を急かしたり、命じたりしています。",
        "事情を添えて、「恐れ入りますが、〜いただけますと幸いです」と頼む",
        only_upward=True,
    ),
    "curt_refusal": Lapse(
        "The refusal is curt.",
        "断り方が素っ気なく、突き放しています。",
        "お礼やお詫びの一言と理由を添えて断る",
    ),
    "boast": Lapse(
        "The writer boasts.",
        "自慢に聞こえます。",
        "成果は事実だけを述べ、周囲への感謝を添える",
    ),
    "makes_light": Lapse(
        "It makes light of something grave.",
        "重大なことを軽く扱っています。",
        "事の重さを受け止めた言葉にする",
    ),
}
