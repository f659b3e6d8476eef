"""`placeholder`: 〇〇 or [名前] where the situation gave the value."""

import re
from collections.abc import Iterator

from jasocial.findings.facts.blank import Blank, Slot, blanks
from jasocial.findings.facts.fault import Check, Fault, unchecked
from jasocial.findings.facts.given import is_figure
from jasocial.findings.facts.letter import MOST_SUSPECTS, Letter, Line, Part
from jasocial.findings.facts.rival import SAME_PLACE
from jasocial.findings.facts.signing import INTRODUCES
from jasocial.findings.facts.stance import is_settled
from jasocial.findings.facts.wrong_name import reader_of
from jasocial.situation.compounds import Compound, compounds
from jasocial.situation.context import Placed
from jasocial.situation.names import ORGANISATION, TITLE, pieces_of
from jasocial.situation.passage import Passage
from jasocial.situation.points import FRAME
from jasocial.situation.reading import Situation
from jasocial.situation.spots import COUNTRY, OUR_OR_YOUR, TOWN
from jasocial.situation.value import Unit, Value
from jasocial.situation.value_set import ValueSet

FIRM = re.compile("(?:株式|有限)?会社|社名|企業|大学名|company|university", re.IGNORECASE)
NAMED = re.compile("名.$|名称|タイトル")
OWN_POST = re.compile("部署|所属|役職|会社|社名|大学|学[部科]")
# Room for a department and a post between a company and a name.
FIRM_REACH = 12
# Of a company or a thing. Shorter nouns are common ones, towns and people.
SHORTEST_NAME = 4
# Two sentences with so many words or values in common tell the same thing.
SAME_STATEMENT = 2
TOWN_ENDS = re.compile("[市県町区]|[にでへ](?![すご])|の(?:新居|会場|お?店|実家)")
SUFFIX = re.compile("(学[部科]|大学|研究[室科]|[教議]室|[一-鿿]{1,4}(?![一-鿿]))")
SORT_LABEL = re.compile(r"\W+([一-鿿]{2,4})名\W+")
SPELLING = re.compile(r"[一-鿿々ァ-ーA-Za-z\d]+")
# A particle and the start of the next word.
SAME_WORDING = 3
UNDERTAKES = re.compile("までに|予定|頃|ごろ")
CASE = re.compile("[をがでにへ]|から")
KATAKANA = re.compile("[ァ-ー]+")
WHERE = re.compile("場所|会場|行き?先|地名|[室店]名?\\W?$|place|venue", re.IGNORECASE)


def placeholders(letter: Letter, situation: Situation) -> Iterator[Fault]:
    found = [(line, blank) for line in letter.lines for blank in blanks(line)]
    yield from unchecked(found)
    for line, blank in found[:MOST_SUSPECTS]:
        # A prompt may have blanks of its own, for the mail to copy.
        copied = line.text[blank.start : blank.end] in situation.text
        if not copied and (given := _given(blank, line, letter, situation)):
            yield Fault(Check.BLANK, given, line, blank.start, blank.end)


def _given(blank: Blank, line: Line, letter: Letter, situation: Situation) -> str:
    """What the situation has for the blank. What the mail says elsewhere is not what it lacks."""
    cast = situation.cast
    part = [other for other in letter.lines if other.part is line.part]
    match blank.slot:
        case Slot.READER:
            return _absent_name([reader_of(letter, situation)], part)
        case Slot.WRITER:
            return _absent_name([cast.writer], [line] if line.part is Part.BODY else part)
        case Slot.PERSON:
            others = sorted(cast.everyone - {cast.writer})
            return _absent_name(others, letter.lines)
        case Slot.VALUE:
            return (
                _absent_value(blank, line, part, situation)
                or _absent_spot(blank, line, letter, situation)
                or _absent_figure(blank, line, letter, situation)
            )
        case Slot.WORDS:
            return (
                _absent_spot(blank, line, letter, situation)
                or _of_its_sort(blank, line, letter, situation)
                or _absent_words(blank, line, letter, situation)
                or _absent_figure(blank, line, letter, situation)
            )


def _absent_name(names: list[str], lines: list[Line]) -> str:
    text = "\n".join(line.plain for line in lines)
    return next((name for name in names if not any(p in text for p in pieces_of(name))), "")


def _absent_value(blank: Blank, line: Line, part: list[Line], situation: Situation) -> str:
    if line.part is Part.SIGNATURE and Unit.CONTACT not in blank.units:
        return ""
    stated = ValueSet(
        value for other in part for value in other.values if value.unit in blank.units
    )
    here = Placed(Value(blank.units[0], 0, "", blank.start, blank.end), line)
    for unit in blank.units:
        absent = [
            placed
            for placed in situation.values
            if placed.value.unit is unit
            and not placed.value.figurative
            and not stated.states(placed.value)
            # A quoted mail is full of values that the reply has no need of.
            and (
                placed.passage in situation.told
                or here.affinity(placed)
                or _is_the_day(placed, line)
            )
        ]
        if absent:
            return max(absent[:MOST_SUSPECTS], key=here.affinity).value.text
    return ""


def _absent_figure(blank: Blank, line: Line, letter: Letter, situation: Situation) -> str:
    """A value of whatever unit, which the prompt has between the blank's own neighbours."""
    here = Placed(Value(Unit.NUMBER, 0, "", blank.start, blank.end), line)
    for placed in situation.values[-MOST_SUSPECTS:] if line.part is Part.BODY else ():
        lacking = is_figure(placed.value) and not letter.states(placed.value)
        if lacking and here.affinity(placed) >= SAME_PLACE:
            return placed.value.text
    return ""


def _is_the_day(quoted: Placed, line: Line) -> bool:
    """A reply that proposes no day of its own speaks of the one that it was given."""
    undertakes = UNDERTAKES.search(line.plain)
    return quoted.value.unit in (Unit.DATE, Unit.TIME) and is_settled(line) and not undertakes


def _absent_spot(blank: Blank, line: Line, letter: Letter, situation: Situation) -> str:
    """A place or company of the sort that the label or the next word names."""
    label, rest = line.plain[blank.start : blank.end], line.plain[blank.end :].lstrip()
    firm = FIRM.search(label) or FIRM.match(rest) or line.plain.endswith("会社", 0, blank.start)
    writer = situation.cast.writer
    # 〇〇の北原です wants the writer's company, whatever the signature says.
    if (
        writer
        and rest.startswith(f"の{writer[0]}")
        and INTRODUCES.search(rest)
        and not OWN_POST.search(label)
    ):
        return _absent_firm(line, line.plain, situation)
    for spot, source in situation.spots:
        town = (
            spot.sort == TOWN
            and line.part is Part.BODY
            and TOWN_ENDS.match(rest)
            and source in situation.told
        )
        fits = (
            firm
            if spot.company
            else (WHERE.search(label) and spot.sort != COUNTRY)
            or (town and blank.slot is Slot.WORDS)
        )
        if (
            (fits or rest.startswith(spot.sort))
            and not spot.is_in(letter.text)
            and _is_of(spot.end, source, line, situation)
        ):
            return spot.text
    return _absent_firm(line, letter.text, situation) if firm and situation.cast.everyone else ""


def _of_its_sort(blank: Blank, line: Line, letter: Letter, situation: Situation) -> str:
    """教育学部 for 〇〇学部, and 302教室 for [教室名]: the prompt's word with the same ending."""
    suffix = SUFFIX.match(line.plain, blank.end)
    label = SORT_LABEL.fullmatch(line.plain, blank.start, blank.end)
    if not (found := suffix or label):
        return ""
    sort = found[1]
    for passage in situation.passages:
        for word in SPELLING.findall(passage.plain) if sort in passage.plain else ():
            name, has, number = word.partition(sort)
            if not has or not (len(name) > 1 or number.isdigit()) or OUR_OR_YOUR.match(name):
                continue
            # Followed by the same words, it is meant even if the mail has it elsewhere.
            follows = line.plain[blank.end :][: len(sort) + SAME_WORDING]
            same = suffix and len(follows) > len(sort) + 1 and name + follows in passage.plain
            if same or (name or number) not in letter.text:
                return str(word if number.isdigit() else name + sort)
    return ""


def _absent_firm(line: Line, written: str, situation: Situation) -> str:
    """Any other company is known by a proper noun in it. The writer's stands before their name."""
    writer = situation.cast.writer
    own = line.part is Part.SIGNATURE or bool(writer and writer in line.plain)
    for passage in situation.told:
        name = passage.plain.find(writer) if writer else -1
        for run in compounds(passage):
            first = run.tokens[0]
            proper = (
                KATAKANA.fullmatch(first.surface)
                or any(word.pos[1] == "固有名詞" for word in run.tokens)
                or (ORGANISATION.search(run.text, 2) and "会社" not in run.text)
            )
            person = run.text.startswith(tuple(situation.cast.everyone)) and TITLE.search(run.text)
            absent = len(run.text) >= SHORTEST_NAME and first.surface not in written
            if proper and absent and not person and own == (0 < name - run.end <= FIRM_REACH):
                return run.text
    return ""


def _is_of(end: int, source: Passage, line: Line, situation: Situation) -> bool:
    """The reader's company does not belong in the signature, nor the writer's in the name line."""
    other = {Part.SIGNATURE: situation.cast.reader, Part.ADDRESSEE: situation.cast.writer}
    name = other.get(line.part)
    return not (name and name in source.plain[end:].partition("、")[0])


def _absent_words(blank: Blank, line: Line, letter: Letter, situation: Situation) -> str:
    """Nouns that the mail lacks, and that the situation has beside the blank's own neighbour."""
    neighbours = _neighbours(line, blank.start, blank.end)
    label = line.plain[blank.start : blank.end]
    # [科目名] wants a name, wherever the prompt has it. One that names nobody has no such name.
    wants_name = situation.cast.everyone and NAMED.search(label) and not OWN_POST.search(label)
    # The subject may name a thing, and the sentence that needs it still be blank.
    written = "\n".join(one.plain for one in letter.lines if one.part is not Part.SUBJECT)
    for passage in situation.passages:
        for run in compounds(passage, unless=lambda token: token.surface in written):
            if len(run.text) < 2 or run.text in FRAME:
                continue
            named = wants_name and line in letter.message and _may_be_a_name(run, passage)
            beside = _neighbours(passage, run.start, run.end)
            if named or neighbours & beside:
                return run.text
            if line.part is Part.BODY and _fits(run, passage, beside, blank, line, situation):
                return run.text
    return ""


def _fits(
    run: Compound,
    passage: Passage,
    beside: set[tuple[int, str, str]],
    blank: Blank,
    line: Line,
    situation: Situation,
) -> bool:
    """The prompt gives it under the label's own word, or as a name in the same statement."""
    cast, label = situation.cast, line.plain[blank.start : blank.end]
    if any(name in run.text or name in line.plain for name in cast.everyone):
        return False
    if any(len(word) > 1 and word in label and not joint for _, word, joint in beside):
        return not any(token.lemma in FRAME for token in run.tokens)
    shared = {name for _, name in passage.items} & {name for _, name in line.items}
    if any(word.pos[1] == "固有名詞" for word in run.tokens):
        return len(shared) >= SAME_STATEMENT
    # Any other noun must take the blank's particle, and share a neighbour or that statement.
    case = CASE.match(line.plain, blank.end)
    if (
        not case
        or not passage.plain.startswith(case[0], run.end)
        or not _may_be_a_name(run, passage)
    ):
        return False
    near = {word for _, word, _ in _neighbours(line, blank.start, blank.end)}
    return len(shared) >= SAME_STATEMENT or any(word in near for _, word, _ in beside)


def _may_be_a_name(run: Compound, passage: Passage) -> bool:
    quoted = passage.plain.endswith(("「", "『"), 0, run.start)
    plain = any(token.lemma in FRAME for token in run.tokens) or TITLE.search(run.text)
    return quoted or (len(run.text) >= SHORTEST_NAME and not plain)


def _neighbours(passage: Passage, start: int, end: int) -> set[tuple[int, str, str]]:
    """The word on each side, with the particle that joins it."""
    before = [word for word in passage.words if word.end <= start][-1:]
    after = [word for word in passage.words if word.start >= end][:1]
    return {
        *((-1, word.lemma, passage.plain[word.end : start].strip(" :はが「")) for word in before),
        *((1, word.lemma, passage.plain[end : word.start].strip(" 」おご")) for word in after),
    }
