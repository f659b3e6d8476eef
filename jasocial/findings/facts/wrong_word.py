"""`wrong_fact` for a place, or one of a set of alternatives, that is not the situation's."""

import re
from collections.abc import Iterator
from itertools import product

from jasocial.findings.facts.fault import Check, Fault, unchecked
from jasocial.findings.facts.given import Given
from jasocial.findings.facts.letter import MOST_SUSPECTS, Letter
from jasocial.findings.facts.stance import is_settled
from jasocial.situation.cast import RANK_FIRST
from jasocial.situation.listed import Span
from jasocial.situation.numerals import narrow
from jasocial.situation.passage import Passage
from jasocial.situation.reading import Situation, once_a_situation
from jasocial.situation.spots import COUNTRY, TOWN, Spot, spots

# Each row is a set of alternatives, and | parts the wordings of one.
ALTERNATIVES = (
    "早番 遅番",
    "夜勤 日勤",
    "北口 南口 東口 西口 中央口",
    "正門 裏門 北門 南門 東門 西門",
    "無料|無償|(?:[当弊会][店社方]|研究室|こちら|大学|店)(?:[がで]|にて)?(?:負担|出[しす]"
    "|持[ちつ]) "
    "有料|有償|自己負担|自費|(?:お客様|各自|[貴御]社)[のにで]?ご?負担",
    "税込|(?<=[料賃代費食])込み 税抜|税別|別途",
    "毎日 毎週|週に?[1-9一二三]回 隔週 毎月|月に?[1-9一二三]回",
    "最終面接|最終選考 [1一]次(?:面接|選考) [2二]次(?:面接|選考)",
    "左[側前後手上下足] 右[側前後手上下足]",
    "前輪 後輪",
    "午前 午後",
    "上旬|初旬 中旬 下旬",
    "前期 後期",
    "上期|上半期 下期|下半期",
    "値上|引き上げ 値下|引き下げ|値引",
    "延期|順延 中止 前倒し",
    "オンライン|リモート|Zoom|ウェブ|Web 対面",
    "現金 振込|振り込 カード",
    "元払 着払",
    "必須|強制(?!では) 任意|強制ではな|強制ではあ|自由参加",
    "匿名|無記名 (?<!無)記名|実名",
    "片道 往復",
    "増額 減額",
    "本館 別館 新館",
    "平日 土日|週末",
    "英語|英文 日本語|和文",
)
CHOICES = [
    (re.compile("|".join(row)), [*map(re.compile, row)]) for row in map(str.split, ALTERNATIVES)
]
# Words further off than this say nothing of which thing is meant.
REACH = 4
SAME_ROLE = frozenset((("で", "で"), *product("にへ", repeat=2)))
DENIED = re.compile(
    "(?:の[^。、]{1,3})?[はも]?(?:(?:あり|ござい|かかり|でき|いり|要り)ません|不要|な[いしく])|では"
)


def wrong_words(letter: Letter, given: Given) -> Iterator[Fault]:
    if not given.situation.foreign:
        yield from _wrong_choices(letter, given.situation, given.detailed)
        yield from _wrong_places(letter, given.situation, given.detailed)


def _needed(line: Passage, detailed: bool) -> int:
    """How many words the two must share. A proposal may differ, and a sparse prompt leaves room."""
    return 1 + (not is_settled(line)) + (not detailed)


def _wrong_choices(letter: Letter, situation: Situation, detailed: bool) -> Iterator[Fault]:
    body = "\n".join(line.plain for line in letter.body)
    for others, choice, source in _given_choices(situation):
        if choice.re.search(body):
            continue
        for other, line in product(others, letter.message):
            for found in other.finditer(line.plain):
                if not DENIED.match(line.plain, found.end()) and _shared(
                    line, found.span(), source, choice.span()
                ) >= _needed(line, detailed):
                    yield Fault(Check.WORD, choice[0], line, *found.span())


@once_a_situation
def _given_choices(
    situation: Situation,
) -> list[tuple[list[re.Pattern[str]], re.Match[str], Passage]]:
    """For each set of which the prompt names just one: the others, that one, and its sentence."""
    given = []
    text = "\n".join(passage.plain for passage in situation.passages)
    for row in (row for any_of_row, row in CHOICES if any_of_row.search(text)):
        named = {
            words: (found, passage)
            for words in row
            for passage in situation.passages
            if (found := words.search(passage.plain))
            and not DENIED.match(passage.plain, found.end())
        }
        if len(named) == 1:
            others = [words for words in row if words not in named]
            given.append((others, *named.popitem()[1]))
    return given


def _wrong_places(letter: Letter, situation: Situation, detailed: bool) -> Iterator[Fault]:
    body = "\n".join(line.plain for line in letter.body)
    absent = [(spot, source) for spot, source in situation.spots if not spot.is_in(body)]
    if not absent:
        return
    text = narrow(situation.text)
    found = [(line, spot) for line in letter.lines for spot in spots(line) if not spot.is_in(text)]
    yield from unchecked(found)
    for line, spot in found[:MOST_SUSPECTS]:
        for rival, source in absent[:MOST_SUSPECTS]:
            if _abbreviates(rival.name, spot.name) or rival.company != spot.company:
                continue
            if spot.company:
                unused = rival.sort == spot.sort and rival.name not in letter.text
                if unused and _is_named(rival, source):
                    yield Fault(Check.NAME, rival.text, line, spot.start, spot.end)
            elif line in letter.message and _replaces(spot, line, rival, source, detailed):
                yield Fault(Check.WORD, rival.text, line, spot.start, spot.end)
                break


def _replaces(spot: Spot, line: Passage, rival: Spot, source: Passage, detailed: bool) -> bool:
    shared = _shared(line, (spot.start, spot.end), source, (rival.start, rival.end))
    # A mail about going abroad also speaks of leaving Japan.
    if spot.text == "日本":
        return False
    if spot.sort == rival.sort == TOWN and detailed:
        return not _is_in_a_name(spot, line) and not _is_in_a_name(rival, source)
    # コールセンター and お客様センター say what a place is for, and name none.
    if spot.sort == rival.sort == "センター" and not (
        _is_named(spot, line) or _is_named(rival, source)
    ):
        return False
    if spot.sort == rival.sort:
        return (
            detailed or (_is_named(rival, source) and rival.sort != COUNTRY)
        ) and shared >= _needed(line, detailed)
    # A place of another sort may lie within the given one, or be another word for it.
    particles = line.plain[spot.end : spot.end + 1], source.plain[rival.end : rival.end + 1]
    unlike = set(spot.text).isdisjoint(rival.text) and COUNTRY not in (spot.sort, rival.sort)
    return (
        detailed
        and unlike
        and (particles in SAME_ROLE or particles[1] in "。、")
        and shared >= _needed(line, detailed)
    )


def _is_in_a_name(town: Spot, passage: Passage) -> bool:
    """Whether the town is only the start of a company's name, or a person's."""
    firm = any(spot.company and spot.start <= town.start < spot.end for spot in spots(passage))
    return firm or bool(RANK_FIRST.search(passage.plain, 0, town.start))


def _is_named(company: Spot, source: Passage) -> bool:
    """青葉工業 is one company, and 自動車工業 is a trade."""
    words = (token for token in source.tokens if company.start <= token.start < company.end)
    return any(token.pos[1] == "固有名詞" for token in words)


def _shared(line: Passage, span: Span, source: Passage, source_span: Span) -> int:
    """How many of the same words the two stand among. One that is next to both counts twice."""
    one, other = _around(line, span), _around(source, source_span)
    adjacent = any(a[:1] == b[:1] != [] for a, b in zip(one, other, strict=True))
    return len({*one[0], *one[1]} & {*other[0], *other[1]}) + adjacent


def _around(passage: Passage, span: Span) -> tuple[list[str], list[str]]:
    before = [name for at, name in passage.items if at < span[0]]
    after = [name for at, name in passage.items if at >= span[1]]
    return before[::-1][:REACH], after[:REACH]


def _abbreviates(one: str, other: str) -> bool:
    """情シス for 情報システム."""
    short, long = sorted((one, other), key=len)
    letters = iter(long)
    return all(letter in letters for letter in short)
