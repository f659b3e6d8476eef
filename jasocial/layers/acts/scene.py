"""A mail with the people in it, sentence by sentence."""

from collections import Counter
from functools import cached_property

from jasocial.layers.acts.party import NOMINAL, Party
from jasocial.layers.acts.people import People
from jasocial.layers.honorific.pattern import Entry, Match, Slot, Table, Traits, traits_of
from jasocial.layers.honorific.quotation import own_words
from jasocial.layers.reading import Reading
from jasocial.situation.reading import Situation
from jasocial.tags import RolePair, Standing

# が before one of these belongs to it: 部長がご担当の案件.
NOUN_PREDICATES = Table(
    (notation, None)
    for notation in (
        "御 #名詞|#動詞|#形状詞 #名詞|#接尾辞? 'の|'で",
        "(が) #サ変可能|#形状詞可能 'の",
        "済み|者|役|係|休み|当番|窓口|幹事|リーダー|学生|新人|病気|好き|得意 'の",
        "担当|不在|留守|主催|専門|出席|希望|監修|執筆|著者|座長|主査|同席|参加|予定|中心 'の|'で",
    )
)


class Scene:
    """One mail."""

    def __init__(self, reading: Reading, role_pair: RolePair, situation: Situation | None) -> None:
        self.mail, self.role_pair, self.situation = reading.mail, role_pair, situation
        self.prompt = situation.text if situation else ""
        self.upward = role_pair.standing is Standing.UPWARD
        self.people = People(reading, role_pair, situation)
        self.lines = [Line(self, index, reading) for index in range(len(reading.sentences))]

    @cached_property
    def named(self) -> Counter[Party]:
        """How often each party is mentioned."""
        return Counter(party for line in self.lines for party in line.named.elements())


class Line:
    """One sentence, without its quotations."""

    def __init__(self, scene: Scene, index: int, reading: Reading) -> None:
        self.scene, self.index = scene, index
        self.tags = reading.sentences[index]
        self.words = own_words(reading.tokens[index])
        self._parties: dict[int, Party] = {}
        self._slots: dict[Slot, bool] = {}

    def who(self, stop: int) -> Party:
        """Whom the noun phrase that ends before `stop` names."""
        if stop not in self._parties:
            self._parties[stop] = self.scene.people.who(self.words, stop)
        return self._parties[stop]

    @cached_property
    def named(self) -> Counter[Party]:
        """How often each party is mentioned, things aside."""
        nominal = [*(word in NOMINAL for word in self.words), False]
        stops = (at + 1 for at in range(len(self.words)) if nominal[at] and not nominal[at + 1])
        return Counter(party for party in map(self.who, stops) if party is not Party.THING)

    @cached_property
    def noun_predicates(self) -> set[int]:
        """Where a noun stands for a verb."""
        return {match.first for match in self.matches(NOUN_PREDICATES)}

    @cached_property
    def traits(self) -> Traits:
        return traits_of(self.words)

    def matches(self, table: Table[Entry]) -> list[Match[Entry]]:
        return table.candidates(self.words, self.traits)

    def names(self, parties: frozenset[Party]) -> bool:
        return not parties.isdisjoint(self.named)

    def has(self, slot: Slot) -> bool:
        """Whether any word fits. The answer is kept, so that asking stays linear."""
        if slot not in self._slots:
            likely = not slot.keys.isdisjoint(self.traits.every)
            self._slots[slot] = likely and any(word in slot for word in self.words)
        return self._slots[slot]

    def written(self, first: int, stop: int) -> str:
        return self.tags.text[self.words[first].start : self.words[stop - 1].end]
