"""Values that a prompt gives and then takes back."""

import re
from collections.abc import Iterator, Sequence

from jasocial.situation.context import Placed

_ASIDE = r"(?:\([^()]{1,6}\)|[^。、]{0,8}?)"
# After the old value, with the new one next in the sentence.
REPLACED = re.compile(
    rf"{_ASIDE}(?:では?なく|じゃなく|改め|[→⇒]|->|(?:から|を)[^。]{{1,24}}[にへ](?:変[更わえ]"
    rf"|延[期びば]|前倒|繰り|訂正|修正|ずら|遅れ|早[まめ]))"
)
# After the old value, with the new one anywhere later.
MISTAKEN = re.compile(
    rf"{_ASIDE}(?:は(?:誤り|間違|ミス|古い|取り消|キャンセル)|と(?:書[いき]|伝え[たま]|お伝え"
    rf"|言[いっ][たま]|申し上げ|ご案内|記載し)[^。]{{0,10}}(?:が|けど))"
)
CORRECTS = re.compile(
    "訂正|正しくは|変更(?:に|で|と|し)|変わ[りっ]|やっぱり|やはり|延期|前倒し|間違え|誤り"
)
# A later value corrects an earlier one only if they share a near word.
SAME_SUBJECT = 0.7
# And only within so many values, which is more than a long thread has.
REACH = 40


def corrections(values: Sequence[Placed]) -> Iterator[tuple[Placed, Placed]]:
    """Each old value with the one that replaces it. The values are in the prompt's order."""
    for at, old in enumerate(values):
        later = [
            new
            for new in values[at + 1 : at + REACH]
            if new.value.is_like(old.value) and not new.value.agrees(old.value)
        ]
        if not later:
            continue
        replaced = REPLACED.match(old.following) and later[0].passage is old.passage
        if replaced or MISTAKEN.match(old.following):
            yield old, later[0]
            continue
        for new in later:
            announced = new.passage is not old.passage and CORRECTS.search(new.passage.plain)
            if announced and new.affinity(old) >= SAME_SUBJECT:
                yield old, new
