"""`wrong_fact` for two of the situation's values that have changed places, or one in another's."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, permutations, product, takewhile

from jasocial.findings.facts.fault import Check, Fault
from jasocial.findings.facts.given import Given, is_figure
from jasocial.findings.facts.letter import Letter
from jasocial.situation.compounds import compounds
from jasocial.situation.context import Placed
from jasocial.situation.passage import Passage
from jasocial.situation.reading import Situation, once_a_situation

# By so much the crossed reading must fit better, for each of the two values.
MARGIN = 0.4
# One value has no partner to bear it out, and must fit the other place by a whole word.
LONE_MARGIN = 1.0
# A mail with more values is a table, whose cells have no words around them.
MOST_VALUES = 30
STANDS = re.compile(
    "(?:(?:変更後|訂正後|新しい|新たな|正しい)[^。、]{0,8}|正しくは|^\\W?[正新])[は:】、 ]*$"
)
# A deadline is one by either wording: 5日までに, 締切は5日.
DUE = "期限"
DUE_AFTER = re.compile(r"(?:\(.\))?(?:の?[^、。ぁ-ん]{0,4})(?:までに|中に)")
DUE_BEFORE = re.compile("(?:期限|締め?切り?)[はが:】 ]+$")
# A refusal names the value that was asked for, and need not name the one that stands.
DECLINED = re.compile("かね|でき(?:ませ|ない)|難し")
DIRECTED = frozenset(("から", "ではなく", "より"))
FROM_A_THING = re.compile(f"[^ぁ-ん](?:{'|'.join(sorted(DIRECTED))})")
PARTICLE = re.compile(r"(?:\([^()]{1,3}\))?(から|ではなく|より|まで|[にへをで])")
ROLE = re.compile("から|まで|のところ|では?なく")


def swaps(letter: Letter, given: Given) -> Iterator[Fault]:
    # Long notes change their mind, and say the same of many values.
    if given.is_long and not given.required:
        return
    said = [(Placed(value, line), line) for line in letter.body for value in line.values]
    if max(len(said), len(given.values)) > MOST_VALUES:
        return
    said = [pair for pair in said if pair[0].value.unit in given.twice]
    if not said:
        return
    sources = {
        placed: [other for other in given.values if _same(placed, other)] for placed, _ in said
    }
    absent = [
        one
        for one in given.values
        if not letter.states(one.value) and not given.is_outdated(one, letter)
    ]
    for here, line in said:
        required = given.is_a_sum_to_do or any(map(here.value.agrees, given.required))
        doubtful = (
            sources[here] and not required and not DECLINED.search(line.plain, here.value.end)
        )
        if doubtful and (rival := _misplaced(here, sources[here], absent)):
            yield Fault(Check.MISPLACED, rival.value.text, line, *_span(here))
    for (one, line), (two, other_line) in combinations(said, 2):
        if not (sources[one] and sources[two] and one.value.is_like(two.value)) or _same(one, two):
            continue
        # The words around AからBに belong to both, and `exchanges` compares its particles.
        if any(_leads_to(old, new) for old, new in product(sources[one], sources[two])):
            continue
        gains = [
            _fit(placed, sources[rival]) - _fit(placed, sources[placed])
            for placed, rival in ((one, two), (two, one))
        ]
        if min(gains) > 0 and sum(gains) >= 2 * MARGIN:
            yield Fault(Check.SWAP, sources[two][0].value.text, line, *_span(one))
            yield Fault(Check.SWAP, sources[one][0].value.text, other_line, *_span(two))


def relabelled(letter: Letter, given: Given) -> Iterator[Fault]:
    """The value that the situation takes back, under the label 変更後 or 正しくは."""
    for old, new in given.corrected.items():
        for line in letter.body:
            for value in line.values:
                stands = STANDS.search(line.plain, 0, value.start)
                if value.states(old.value) and stands and not ROLE.match(line.plain, value.end):
                    yield Fault(Check.CORRECTED, new.value.text, line, value.start, value.end)


def exchanges(letter: Letter, situation: Situation) -> Iterator[Fault]:
    """AからBに as BからAに, whatever A and B are."""
    for line in letter.body:
        roles = dict(_roles(line))
        for source, told in _directions(situation) if len(roles) > 1 else ():
            for one, two in permutations([name for name in roles if name in told], 2):
                (role, start, end), other = roles[one], roles[two][0]
                crossed = role != other and (told[one][0], told[two][0]) == (other, role)
                if crossed and DIRECTED & {role, other}:
                    yield Fault(
                        Check.SWAP, source.text[told[two][1] : told[two][2]], line, start, end
                    )


@once_a_situation
def _directions(situation: Situation) -> list[tuple[Passage, dict[str, tuple[str, int, int]]]]:
    found = ((source, dict(_roles(source))) for source in situation.passages)
    return [(source, told) for source, told in found if len(told) > 1]


def _roles(passage: Passage) -> list[tuple[str, tuple[str, int, int]]]:
    """Each noun or value that a particle of direction follows, with that particle and its span."""
    if not FROM_A_THING.search(passage.plain):
        return []
    things = [(run.text, run.start, run.end) for run in compounds(passage)]
    things += [(value.key, value.start, value.end) for value in passage.values]
    return [
        (name, (found[1].replace("へ", "に"), start, end))
        for name, start, end in things[:MOST_VALUES]
        if (found := PARTICLE.match(passage.plain, end))
    ]


def _misplaced(here: Placed, sources: list[Placed], absent: list[Placed]) -> Placed | None:
    """The absent value in whose place another of the situation's stands."""
    rivals = [
        rival
        for rival in absent
        if rival.value.is_like(here.value)
        and is_figure(rival.value)
        and not any(_leads_to(rival, source) for source in sources)
    ]
    best = max(rivals, key=lambda rival: _fit(here, [rival]), default=None)
    return best if best and _fit(here, [best]) - _fit(here, sources) >= LONE_MARGIN else None


def _leads_to(old: Placed, new: Placed) -> bool:
    """In 単価を500円から450円に, the words before the first value are the second's too."""
    return old.passage is new.passage and old.following.startswith("から" + new.value.text)


def _span(placed: Placed) -> tuple[int, int]:
    return placed.value.start, placed.value.end


def _same(one: Placed, other: Placed) -> bool:
    return one.value.is_like(other.value) and one.value.agrees(other.value)


def _fit(placed: Placed, sources: list[Placed]) -> float:
    own = _own_words(placed)
    return max(
        sum(min(weight, own.get(word, 0)) for word, weight in _own_words(source).items())
        for source in sources
    )


@lru_cache(2 * MOST_VALUES)
def _own_words(placed: Placed) -> dict[tuple[int, str], float]:
    """The words on each side as far as the next like value, and the particle after it."""
    unit = placed.value.unit.name
    words = {
        (side, word): 1 / distance
        for side, items in enumerate((placed.before, placed.after))
        for distance, word in enumerate(takewhile(lambda item: not item.startswith(unit), items), 1)
    }
    if role := ROLE.match(placed.following):
        words[1, role[0]] = 0.5
    if DUE_AFTER.match(placed.following) or DUE_BEFORE.search(placed.preceding):
        words[0, DUE] = 1
    return words
