"""A mail that is too casual, or too polite, for its reader."""

import re
from collections.abc import Iterator, Mapping
from typing import Protocol

from jasocial.findings.finding import Finding
from jasocial.findings.keigo.checker import checker_for
from jasocial.findings.keigo.fix import Objection
from jasocial.findings.keigo.frame import is_letter
from jasocial.findings.keigo.polite import in_polite_form
from jasocial.findings.keigo.rule import finding_of, rule_named
from jasocial.layers.acts.scene import Line, Scene
from jasocial.layers.honorific.pattern import Slot
from jasocial.layers.reading import EncodedReading
from jasocial.tags import SLIGHT, Honorific, Kind, RolePair, Side

CASUAL, STIFF = frozenset((Kind.TOO_CASUAL,)), frozenset((Kind.OVER_POLITE,))
# One such sentence, or one in five, is a slip. More are the mail's register.
SLIPS, MOST_SLIPS = ("plain-statement", "contraction", "emoji"), 0.2
# People write ちょっと and ですね to a boss, so these count only in a mail that is casual anyway.
TRACES = "spoken-words"
# です/ます to a friend is common in good mail. A business letter's keigo throughout is not.
LEAST_KEIGO_TO_FRIEND = 0.6
# Rates over fewer sentences than this say little.
FEWEST_SENTENCES = 3
# A rate is far when it is this many spreads from the mean, as hardly any good mail's is. No spread
# counts as narrower than the second figure, or one sentence would make a short mail far.
FAR, LEAST_SPREAD = 3.0, 0.2
# The learned heads are unsure of text unlike any mail, so they also need marks of speech to go on.
LEAST_MARKS = 2
EMOJI = re.compile(
    "[♪\U0001f600-\U0001f64f\U0001f910-\U0001f97a💦💕❤👍✨]+|[(（][\\^>＾][^()（）]{1,5}[)）]"
)
SPOKEN = re.compile(
    "[!！?？〜～♪☆★\U0001f300-\U0001faff]|[すたんう][よね]|んです|んで[、。]|けど|ちゃ|じゃ|って|ちょっと"
    "|[てで]ま[すし]|と[きい][まて]|すいません|了解|どうも|っけ|なんか"
)
# A line that ends in a noun, or with no mark at all, may be a heading, a name or an item.
SAID = Slot("#動詞|#形容詞|#助動詞|#終助詞|#感動詞|#準体助詞|#接続助詞&から|けれど")


class Rate(Protocol):
    """An honorific's rate among good mails. `scoring.ideal` has it, a layer above this one."""

    @property
    def mean(self) -> float: ...
    @property
    def sd(self) -> float: ...


def find_wrong_register(
    reading: EncodedReading, scene: Scene, usual: Mapping[Honorific, Rate] | None = None
) -> list[Finding]:
    """`usual` holds the rates in good mails of this role pair."""
    findings = _too_casual(scene, reading)
    objections = list(_too_polite(scene, reading))
    if usual and not (findings or objections):
        far = _far_from(usual, reading)
        objections += (each for each in far if rule_named(each.rule).applies_to(scene.role_pair))
    return findings + [finding_of(objection, scene.role_pair) for objection in objections]


def _too_casual(scene: Scene, reading: EncodedReading) -> list[Finding]:
    pair, plain = scene.role_pair, _count(reading, Honorific.INFORMAL)
    spoken = _sounds_spoken(reading, plain)
    rough = reading.logit("rough") > 0 and (bool(plain) or spoken)
    # Friends may order each other about; whether it is meant roughly is the head's to say.
    if pair is RolePair.STUDENT_TO_FRIEND and not rough:
        return []
    loose = scene.upward and spoken and reading.logit("casual") > 0
    plainly = scene.upward and _is_the_register(plain, reading)
    found = [objection for line in scene.lines for objection in _casual_in(line, plainly or loose)]
    slips = {objection.sentence for objection in found if objection.rule != TRACES}
    slight = all(objection.rule in (*SLIPS, TRACES) for objection in found) and not (
        rough or loose or _is_the_register(len(slips), reading)
    )
    if slight:
        kept = (finding_of(objection, pair) for objection in found if objection.rule != TRACES)
        return [finding.model_copy(update={"severity": SLIGHT}) for finding in kept]
    if not found and rough:
        found = [Objection("rough-tone", "", "「〜してもらえますか」のように頼む言い方にする")]
    elif not found:
        found = [Objection("casual-tone", "", "です・ます調にし、話し言葉を避ける")]
    return [finding_of(objection, pair) for objection in found]


def _is_the_register(slips: int, reading: EncodedReading) -> bool:
    """Whether the casual sentences are too many, or the mail has no polite one beside them."""
    most = max(1, MOST_SLIPS * _count(reading, *Honorific))
    return slips > most or (slips > 0 and not _count(reading, Honorific.POLITE))


def _casual_in(line: Line, nouns_too: bool) -> list[Objection]:
    found = list(checker_for(CASUAL, line.scene.role_pair).objections(line))
    if not line.scene.upward:
        return found
    for emoji in EMOJI.finditer(line.tags.text):
        found.append(Objection("emoji", emoji[0], "。", line.index, emoji.start()))
    ends = [span.end for span in line.tags.spans if span.honorific is Honorific.INFORMAL]
    if not ends:
        return found
    last = next((at for at, word in enumerate(line.words) if word.end in ends), None)
    if last is None or not (nouns_too or (line.words[last] in SAID and last + 1 < len(line.words))):
        return found
    ending = Objection.at("plain-statement", line, in_polite_form(line, last))
    overlapping = [other for other in found if _overlap(other, ending)]
    if any(other.rule not in (*SLIPS, TRACES) for other in overlapping):
        return found
    return [other for other in found if other not in overlapping] + [ending]


def _overlap(one: Objection, other: Objection) -> bool:
    first, second = sorted((one, other), key=lambda objection: objection.start or 0)
    return (first.start or 0) + len(first.text) > (second.start or 0)


def _too_polite(scene: Scene, reading: EncodedReading) -> Iterator[Objection]:
    """The stiffest phrase of each sentence. To an outsider, nothing is too stiff."""
    if scene.role_pair.side is Side.OUTSIDE:
        return
    least = max(FEWEST_SENTENCES, LEAST_KEIGO_TO_FRIEND * _count(reading, *Honorific))
    distant = (
        scene.role_pair is RolePair.STUDENT_TO_FRIEND
        and _count(reading, Honorific.HUMBLE, Honorific.RESPECTFUL) >= least
        and not _count(reading, Honorific.INFORMAL)
    )
    if distant or reading.logit("stiff") > 0:
        # A letter to one's teacher is meant to be formal.
        if scene.role_pair is RolePair.STUDENT_TO_PROFESSOR and is_letter(scene):
            return
        checker = checker_for(STIFF, scene.role_pair)
        phrases = (max(checker.objections(line), key=_length, default=None) for line in scene.lines)
        if found := [*filter(None, phrases)]:
            yield from found
        elif _count(reading, Honorific.HUMBLE, Honorific.RESPECTFUL):
            yield Objection("stiff-tone", "", "敬語を減らす")


def _length(objection: Objection) -> int:
    return len(objection.text)


def _far_from(usual: Mapping[Honorific, Rate], reading: EncodedReading) -> Iterator[Objection]:
    sentences = _count(reading, *Honorific)
    if sentences < FEWEST_SENTENCES:
        return
    over = {
        tag: (_count(reading, tag) / sentences - rate.mean) / max(rate.sd, LEAST_SPREAD)
        for tag, rate in usual.items()
    }
    if max(over[Honorific.INFORMAL], -over[Honorific.HUMBLE]) > FAR:
        yield Objection(
            "plainer-than-usual", "", "この相手へのふつうのメールに合わせ、敬語を増やす"
        )
    elif max(over[Honorific.POLITE], over[Honorific.HUMBLE], over[Honorific.RESPECTFUL]) > FAR:
        yield Objection(
            "politer-than-usual", "", "この相手へのふつうのメールに合わせ、敬語を減らす"
        )


def _sounds_spoken(reading: EncodedReading, plain: int) -> bool:
    """Keigo in half of the sentences outweighs any ね or ？."""
    marks = plain + len(SPOKEN.findall("".join(reading.mail.sentences)))
    keigo = _count(reading, Honorific.HUMBLE, Honorific.RESPECTFUL)
    return marks >= LEAST_MARKS and 2 * keigo < len(reading.sentences)


def _count(reading: EncodedReading, *honorifics: Honorific) -> int:
    """How many sentences have one of the honorifics."""
    wanted = set(honorifics)
    return sum(not wanted.isdisjoint(sentence.honorifics) for sentence in reading.sentences)
