"""Lapses that turn on who is at fault. The heads see no names, and can't tell 私 from 部長."""

from collections.abc import Sequence

from jasocial.layers.acts.party import Party
from jasocial.layers.acts.scene import Line
from jasocial.layers.honorific.pattern import Slot, Table
from jasocial.morphology import Token

# Whether the words put the fault on somebody by themselves, or only name a cause.
CAUSES = Table(
    (
        ("所為|せい|責任|落ち度 です|'だ|'だっ|'で !は|も|か", True),
        ("が 原因 です|'だ|'だっ|'で !は|も|か", False),
        ("に 責任|落ち度|非 が 有る|御座る !ず|ない", True),
    )
)
FAULT = Slot("曖昧|不足|不十分|不明確|不備|悪い|遅い|足りる|ミス|不注意|いい加減|勘違い|見落とし")
OWNS = Slot("'の|'が|'に")
# After one of these, the clause is about something else, or about what was done to the reader.
TURNS = Slot("#読点|を|指摘|通り|様")
# "If you were hurt", said of a hurt that has happened. ご迷惑でしたら, before asking, is a cushion.
HURT = Slot("不快|不愉快|障る|害する|傷付く|傷付ける|誤解|気分")
IF_IT_WAS = Table(
    (notation, None)
    for notation in ("た の|ん|様? 'なら|'でし|'だっ", "た の|様 'で 'あれ", "た と 為る 'たら|ば")
)
# "Had you only done it": a wish about a favour that is past.
HAD_YOU = Table(
    (f"て|で|#名詞|#連用形 頂く|下さる|呉れる|貰う {rest}", None)
    for rest in ("ば|'たら", "て 居る ば|'たら")
)
WOULD_HAVE = Table(
    [("助かる|良い|有り難い|済む|間に合う|防ぐ|嬉しい た の|ん|筈 です|だ|に", None)]
)
SORRY = Slot("訳|申し訳|謝る|詫びる|詫び|済む|御免")


def evasion_in(line: Line) -> str | None:
    """The lapse's name, for blame, an apology on a condition, or a favour found wanting."""
    if any(_blames(line, match.first, match.entry) for match in line.matches(CAUSES)):
        return "blame"
    for match in line.matches(IF_IT_WAS):
        if _has(line.words[: match.first], HURT) and _has(line.words[match.stop :], SORRY):
            return "hollow_apology"
    wished = line.matches(HAD_YOU)
    if wished and any(match.first >= wished[0].stop for match in line.matches(WOULD_HAVE)):
        return "backhanded_thanks"
    return None


def _blames(line: Line, cause: int, accuses: bool) -> bool:
    """Whether the last person named in the cause's own clause is the reader."""
    for place in range(cause, 0, -1):
        if line.words[place] in OWNS and (party := line.who(place)) is not Party.THING:
            return party is Party.READER and (accuses or _has(line.words[place:cause], FAULT))
        if line.words[place] in TURNS:
            break
    return False


def _has(words: Sequence[Token], slot: Slot) -> bool:
    return any(word in slot for word in words)
