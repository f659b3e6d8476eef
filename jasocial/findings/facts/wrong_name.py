"""`wrong_name`: the reader, the writer or another person is called what nobody in the prompt is."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from jasocial.findings.facts.fault import Check, Fault
from jasocial.findings.facts.letter import Letter, Line, Part
from jasocial.situation.cast import RANK_FIRST
from jasocial.situation.names import Mention, mentions, name_parts
from jasocial.situation.reading import Situation

INTRODUCES = re.compile("です|でございます|と申します|と[い言]います|だよ")
KANA = re.compile("[ぁ-んァ-ー]+")
# A writer gives a name within the greeting, and later ones are other people's.
GREETING_SENTENCES = 4
OTHER_TOPIC = re.compile("[はが]、?[^、。]*$")


def wrong_names(letter: Letter, situation: Situation) -> Iterator[Fault]:
    cast = situation.cast
    if not cast.everyone:
        return
    named = [(line, mention) for line in letter.lines for mention in mentions(line)]
    strangers = [(line, one) for line, one in named if not _is_known(one.name, situation)]
    absent = sorted(name for name in cast.everyone if not _is_used(name, letter))
    wrong: dict[str, tuple[Check, str]] = {}
    for line, mention in strangers:
        name = mention.name
        if line.part is Part.ADDRESSEE and cast.reader:
            if not _addresses(letter, cast.reader) and _differs(name, cast.reader):
                wrong[name] = Check.READER, cast.reader
        elif _is_writers(line, mention) and cast.writer:
            if _parts(cast.writer)[0] not in line.plain and _differs(name, cast.writer):
                wrong[name] = Check.WRITER, cast.writer
        elif meant := _resembled(
            name, absent if mention.title or _is_colleague(line, mention) else []
        ):
            wrong.setdefault(name, (Check.READER if meant == cast.reader else Check.NAME, meant))
    for line, mention in named:
        if mention.name in wrong:
            yield Fault(*wrong[mention.name], line, mention.start, mention.end)
    yield from _misaddressed(letter, named, situation)


def _misaddressed(
    letter: Letter, named: list[tuple[Line, Mention]], situation: Situation
) -> Iterator[Fault]:
    """The mail goes to, or comes from, somebody else of the prompt."""
    cast = situation.cast
    others = cast.everyone - {cast.writer}
    for line, mention in named:
        if mention.name not in others:
            continue
        if line.part is Part.ADDRESSEE:
            if cast.reader_is_sure and not _addresses(letter, cast.reader):
                yield Fault(Check.READER, cast.reader, line, mention.start, mention.end)
        elif cast.writer and _is_writers(line, mention) and not _is_used(cast.writer, letter):
            yield Fault(Check.WRITER, cast.writer, line, mention.start, mention.end)


def _parts(name: str) -> list[str]:
    return [part.surface for part in name_parts(name)] or [name]


def _is_used(name: str, letter: Letter) -> bool:
    return any(part in letter.text for part in _parts(name))


def _addresses(letter: Letter, reader: str) -> bool:
    names = (
        one.name for line in letter.lines if line.part is Part.ADDRESSEE for one in mentions(line)
    )
    return any(
        name == reader or {name, reader} & {*_parts(reader)} & {*_parts(name)} for name in names
    )


def _is_known(name: str, situation: Situation) -> bool:
    """Whether the prompt has the name, or has only the surname or given name of it."""
    written = name.replace(" ", "")
    for passage in situation.passages:
        text = passage.plain
        if written in text.replace(" ", "") and (
            written not in text
            or any(
                text.startswith(written, token.start)
                and (len(written) > 1 or token.surface == written)
                for token in passage.tokens
            )
        ):
            return True
    everyone = situation.cast.everyone
    return any(part in everyone for part in _parts(name)) or any(
        name in _parts(one) for one in everyone
    )


def _differs(name: str, expected: str) -> bool:
    """Kana may spell or shorten any name, and a surname may go with any given name."""
    if bool(KANA.fullmatch(name)) != bool(KANA.fullmatch(expected)):
        return False
    if KANA.fullmatch(name):
        return _hiragana(name)[:2] != _hiragana(expected)[:2]
    kinds = [{part.pos[3] for part in name_parts(one)} for one in (name, expected)]
    return kinds not in ([{"姓"}, {"名"}], [{"名"}, {"姓"}]) or not set(name).isdisjoint(expected)


def _hiragana(kana: str) -> str:
    return "".join(chr(ord(letter) - 0x60) if "ァ" <= letter <= "ヶ" else letter for letter in kana)


def _is_writers(line: Line, mention: Mention) -> bool:
    if mention.title:
        return False
    if line.part is Part.SIGNATURE:
        return line.plain[mention.end :].strip() in ("", "より", "拝") or line.plain[
            mention.end :
        ].lstrip().startswith("(")
    early = line.sentence is not None and line.sentence < GREETING_SENTENCES
    introduces = INTRODUCES.match(line.plain, mention.end)
    return bool(
        early
        and introduces
        and not OTHER_TOPIC.search(line.plain[: mention.start].replace("私は", ""))
    )


def _is_colleague(line: Line, mention: Mention) -> bool:
    """One's own people go without a title: 部長の木村."""
    return bool(RANK_FIRST.search(line.plain, 0, mention.start))


def _resembled(name: str, people: list[str]) -> str:
    """The person whose name this one half is: 竹内 for 竹下."""
    if KANA.fullmatch(name):
        return ""
    likeness = {person: SequenceMatcher(None, name, person).ratio() for person in people}
    best = max(likeness, key=likeness.__getitem__, default="")
    return best if best and likeness[best] >= 0.4 else ""
