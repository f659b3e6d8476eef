"""Signs that a titled person is the writer's own, where no 弊社 says so."""

import re
from collections.abc import Iterator, Sequence

from jasocial.layers.acts.party import RANK, written
from jasocial.morphology import Token

# Whoever sends regards or apologies through the writer stands with the writer.
SENDS_WORD = re.compile(
    r"(?:も|が|は|からも?)[^。]{0,80}?(?:よろしく|申し訳|お詫び)[^。]{0,15}?と、?(?:おっしゃ|仰|のこと|言わ)"
)
# A name, a title and such a message fit in this many words. It keeps the search linear.
REACH = 60
# 町内会長 and 校長 are more likely the customer's acquaintances.
SHOP_POST = re.compile("(?:[^会校園班組学市町村区議社]長|オーナー|店主|チーフ|シェフ|女将)$")


def spoken_for(words: Sequence[Token], prompt: str) -> Iterator[str]:
    """Surnames with a rank, of people whom the situation names and ties to no other firm."""
    for at, word in enumerate(words if prompt else ()):
        if word.pos[3] != "姓" or (at and words[at - 1].surface == "の"):
            continue
        name, after = word.surface, written(words[at + 1 : at + REACH])
        if not (rank := RANK.match(after)) or name + rank[0] not in prompt:
            continue
        if re.search(f"[の・一-龥ァ-ー][ 　]?{re.escape(name)}|{re.escape(name)}様", prompt):
            continue
        ours = re.search(f"(?:うち|弊社|当社|自社)の{rank[0]}(?!の)", prompt)
        alone = len(set(re.findall(f"([一-龥]{{1,4}}){rank[0]}", prompt))) == 1
        toward = re.search(f"{re.escape(name)}{rank[0]}[にへをと宛]", prompt)
        if (ours and alone and not toward) or SENDS_WORD.match(after, rank.end()):
            yield name


def runs_a_shop(post: str) -> bool:
    """To a customer, 副店長の and 料理長の introduce the writer's own people."""
    return bool(SHOP_POST.search(post)) and "の" not in post and "社" not in post
