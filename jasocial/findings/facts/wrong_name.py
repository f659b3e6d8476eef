"""`wrong_name`: the reader, the writer or another person is not called as in the situation."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import filterfalse

from jasocial.findings.facts.fault import Check, Fault, unchecked
from jasocial.findings.facts.letter import MOST_SUSPECTS, Letter, Line, Part
from jasocial.findings.facts.signing import GREETING_SENTENCES, INTRODUCES, is_writers_name
from jasocial.morphology import name_readings
from jasocial.situation.cast import RANK_FIRST
from jasocial.situation.foreign import is_chinese
from jasocial.situation.names import AS_KATAKANA, ROLE, Mention, name_parts, pieces_of, same_person
from jasocial.situation.reading import Situation
from jasocial.situation.sounds import may_read_as
from jasocial.titles import TITLES, any_of

# お疲れ様 and お客様 name nobody, and are in most mails.
ANY_TITLE = re.compile(f"(?<!疲れ|お客){any_of(TITLES)}")
LONE_KANJI = re.compile("(?<![一-鿿])[一-鿿](?![一-鿿])")
KANA = re.compile("[ぁ-んァ-ー]+")
KANA_ALONE = re.compile("([ぁ-ー]{2,4}?)(?:へ|より)?")
SPELT = re.compile("[A-Z][A-Za-z]+|[ァ-ー]+")
# One kanji of two or three in common: 竹内 for 竹下, 宇野 for 宇佐美.
RESEMBLANCE = 0.4
STANDS_ALONE = re.compile(
    r"(?:^|[ のは(、。・:])([一-鿿々ヶ]{2,4})(?:\([ぁ-ん]+\))?(?:[。:)」]*$|です|より|として)"
)
# A name in kana is so short that all but one letter must agree: ちはる for こはる.
SHORTEST_KANA_NAME = 3

Named = list[tuple[Line, Mention]]


def wrong_names(letter: Letter, situation: Situation) -> Iterator[Fault]:
    named = [
        (line, one) for line in letter.lines if _may_name(line) for one in _names(line, situation)
    ]
    strangers = [pair for pair in named if pair[1].name not in situation.cast.everyone]
    if not strangers and len(situation.cast.everyone) < 2:
        return
    yield from unchecked(strangers if situation.cast.everyone else ())
    wrong = {
        **dict(_others(strangers, letter, situation)),
        **dict(_writers(named, letter, situation)),
        **dict(_readers(named, letter, situation)),
    }
    for line, mention in named:
        if mention.name not in wrong:
            continue
        # Another person of the prompt is wrong only where the reader or the writer belongs.
        misplaced = line.part is Part.ADDRESSEE or is_writers_name(line, mention.start, mention.end)
        if misplaced or mention.name not in situation.cast.everyone:
            yield Fault(*wrong[mention.name], line, mention.start, mention.end)


def reader_of(letter: Letter, situation: Situation) -> str:
    """Whom the prompt addresses, or else its one other person, if the mail never speaks of them."""
    cast = situation.cast
    others = [name for name in cast.everyone if not same_person(name, cast.writer)]
    if cast.reader or len(others) != 1 or not cast.writer or len(others[0]) == 1:
        return cast.reader
    return "" if _is_used(others[0], letter.text) or others[0] in cast.own_side else others[0]


def _may_name(line: Line) -> bool:
    """In the body, a name that matters introduces the writer, or has a title beside it."""
    if line.sentence is None:
        return True
    greets = line.sentence < GREETING_SENTENCES and INTRODUCES.search(line.plain)
    return bool(greets or ANY_TITLE.search(line.plain))


def _names(line: Line, situation: Situation) -> list[Mention]:
    """Where a name belongs, any proper noun that looks like the reader's or writer's is one."""
    cast = situation.cast
    due = cast.reader if line.part is Part.ADDRESSEE else cast.writer
    if line.mentions:
        return line.mentions
    if line.sentence is None and (kana := KANA_ALONE.fullmatch(line.plain)):
        alike = due and _likeness(kana[1], due) >= RESEMBLANCE
        named = alike or name_readings(kana[1].translate(AS_KATAKANA))
        return [Mention(kana[1], "", *kana.span(1))] if named else []
    if not due:
        return []
    return [
        Mention(word.surface, "", word.start, word.end)
        for word in line.tokens
        if (word.pos[1] == "固有名詞" or word.surface == line.text)
        and word.surface[0] == due[0]
        and len(word.surface) == len(due)
        and (word.surface == line.text or is_writers_name(line, word.start, word.end))
    ]


def _readers(
    named: Named, letter: Letter, situation: Situation
) -> Iterator[tuple[str, tuple[Check, str]]]:
    cast = situation.cast._replace(reader=reader_of(letter, situation))
    names = [mention.name for line, mention in named if line.part is Part.ADDRESSEE]
    top = "\n".join(line.plain for line, _ in named if line.part is Part.ADDRESSEE)
    if not cast.reader or any(same_person(name, cast.reader) for name in names):
        return
    for name in names:
        if _stands_in(cast.reader, top, name):
            continue
        # A mail to its own writer is a `wrong_direction`.
        somebody_else = cast.reader_is_sure and name in cast.everyone - {cast.writer}
        if _differs(name, cast.reader, situation) and (
            somebody_else or not _is_known(name, situation)
        ):
            yield name, (Check.READER, cast.reader)


def _writers(
    named: Named, letter: Letter, situation: Situation
) -> Iterator[tuple[str, tuple[Check, str]]]:
    signed = [
        (line, name)
        for line, (name, title, start, end) in named
        if not title and is_writers_name(line, start, end)
    ]
    # Where the prompt does not say who writes, the mail may: by a name of the prompt's.
    known = (name for _, name in signed if len(name) > 1 and _is_known(name, situation))
    writer = situation.cast.writer or next(known, "")
    for line, name in signed if writer else ():
        part = "\n".join(other.plain for other in letter.lines if other.part is line.part)
        if (
            same_person(name, writer)
            or _extends(name, writer)
            or _stands_in(writer, part, name)
            or not _differs(name, writer, situation)
        ):
            continue
        somebody_else = name in situation.cast.everyone and not _is_used(writer, letter.text)
        if somebody_else or not _is_known(name, situation):
            yield name, (Check.WRITER, writer)


def _others(
    named: Named, letter: Letter, situation: Situation
) -> Iterator[tuple[str, tuple[Check, str]]]:
    """Anybody is misnamed by a name that is half that of a person whom the mail leaves out."""
    for line, mention in named[:MOST_SUSPECTS]:
        name, title, start, end = mention
        placed = line.part is Part.ADDRESSEE or is_writers_name(line, start, end)
        person = title or placed or RANK_FIRST.search(line.plain, 0, start)
        if not person or (KANA.fullmatch(name) and not placed) or _is_known(name, situation):
            continue
        # Sudachi may find only the end of a rare name that is written rightly.
        longer = tuple(one for one in situation.cast.everyone if len(one) > len(name))
        if line.plain.endswith(longer, 0, end):
            continue
        meant = _meant(mention, placed, letter, situation)
        if meant and _differs(name, meant, situation):
            yield name, (Check.NAME, meant)


def _meant(stranger: Mention, placed: bool, letter: Letter, situation: Situation) -> str:
    """The prompt's name for which this one stands, if any."""
    possible = _possible_names(stranger.name, situation) if placed else ()
    names = {*situation.cast.everyone, *(one for one in possible if one not in letter.text)}
    for likeness, name in sorted(
        ((_likeness(stranger.name, one), one) for one in names), reverse=True
    ):
        if _extends(stranger.name, name):
            return ""
        # A name that the mail also has right is misspelt only by one that begins alike.
        if likeness >= RESEMBLANCE and (
            name[0] == stranger.name[0] or not _is_used(name, letter.text)
        ):
            return name
    # Or the one other person whom the prompt calls by the same title, and the mail leaves out.
    alike = {
        one.name
        for passage in situation.told
        for one in passage.mentions
        if stranger.title == one.title != "" and not _is_used(one.name, letter.text)
    } - {situation.cast.reader, situation.cast.writer}
    return alike.pop() if len(alike) == 1 and not placed else ""


def _possible_names(written: str, situation: Situation) -> Iterator[str]:
    """A rare name passes for a town or a noun, but stands where a signature or a speaker would."""
    for passage in situation.passages:
        yield from filterfalse(ROLE.search, STANDS_ALONE.findall(passage.plain))
    if KANA.fullmatch(written) and len(written) >= SHORTEST_KANA_NAME:
        near = "|".join(f"{written[:at]}[ぁ-ー]{written[at + 1 :]}" for at in range(len(written)))
        yield from re.findall(rf"(?:^|[のは、。\s])({near})(?:[にへ。」]|より|$)", situation.text)


def _extends(written: str, given: str) -> bool:
    """A surname that the prompt gives may gain a given name, but 梶原 is not 梶."""
    return given in written and (len(name_parts(written)) != 1 or bool(KANA.fullmatch(written)))


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one, other).ratio()


def _stands_in(right: str, text: str, written: str) -> bool:
    """Whether the text has the right name after all, or a part of it beside this other part."""
    both_whole = len(name_parts(right)) == len(name_parts(written)) == 2
    return right in text if both_whole else _is_used(right, text)


def _is_used(name: str, text: str) -> bool:
    # One kanji turns up inside other words and names: 森 in 森川.
    return any(
        piece in text and (len(piece) > 1 or piece in LONE_KANJI.findall(text))
        for piece in pieces_of(name)
    )


def _is_known(name: str, situation: Situation) -> bool:
    """Whether the prompt has the name, or the surname or given name of it."""
    if any(same_person(name, person) for person in situation.cast.everyone):
        return True
    # 八木 is not 八木沼.
    if any(len(name_parts(one)) == 1 and name in one for one in situation.cast.everyone):
        return False
    return any(
        passage.plain.startswith(name, token.start) and (len(name) > 1 or token.surface == name)
        for passage in situation.passages
        if name in passage.plain
        for token in passage.tokens
    )


def _differs(name: str, expected: str, situation: Situation) -> bool:
    """Kana and letters may spell or shorten any name, and Chinese has its own forms of kanji."""
    if expected.isascii() or bool(KANA.fullmatch(name)) != bool(KANA.fullmatch(expected)):
        surname = len(name) > 1 and [part.pos[3] for part in name_parts(name)] == ["姓"]
        spellings = [expected, *SPELT.findall(situation.text)]
        return surname and not KANA.fullmatch(name) and not may_read_as(name, spellings)
    if KANA.fullmatch(name):
        one, other = name.translate(AS_KATAKANA), expected.translate(AS_KATAKANA)
        # A nickname keeps the head of the name: ゆうくん for ゆうた, さっちゃん for さくら.
        short, long = sorted((one.rstrip("ッーン"), other), key=len)
        return not long.startswith(short)
    return not is_chinese(situation.text) or set(name).isdisjoint(expected)
