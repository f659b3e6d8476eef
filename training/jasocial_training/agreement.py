"""How far one set of labels agrees with another."""

from collections.abc import Collection, Iterable, Sequence
from statistics import fmean

from jasocial.layers.reader import Reader
from jasocial.mail.parts import Mail
from jasocial.record import Record
from jasocial.tags import Function, Honorific, Move, RolePair, Standing, Tag
from jasocial_training.corpus import LabelledMail

FIELDS: dict[str, type[Tag]] = {
    "functions": Function,
    "moves": Move,
    "honorifics": Honorific,
    "standing": Standing,
    "role_pair": RolePair,
}


class Item(Record):
    """One sentence or mail, labelled twice."""

    mail: str
    """The mail's id."""
    text: str
    """The sentence, or the mail's first."""
    labelled: list[str]
    """The reference labels."""
    predicted: list[str]
    """The labels under test."""

    @property
    def agrees(self) -> bool:
        return set(self.labelled) == set(self.predicted)


class TagAgreement(Record):
    """One tag's counts."""

    labelled: int
    """Items with the tag in the reference."""
    predicted: int
    """Items given the tag."""
    both: int
    """Items with it on both sides."""

    @property
    def f1(self) -> float:
        return 2 * self.both / (self.labelled + self.predicted)


def by_tag(items: Sequence[Item], tags: Iterable[str]) -> dict[str, TagAgreement]:
    """The tags that either side used."""
    counts = {
        tag: TagAgreement(
            labelled=sum(tag in item.labelled for item in items),
            predicted=sum(tag in item.predicted for item in items),
            both=sum(tag in item.labelled and tag in item.predicted for item in items),
        )
        for tag in tags
    }
    return {tag: count for tag, count in counts.items() if count.labelled or count.predicted}


def figures(fields: dict[str, list[Item]]) -> dict[str, float]:
    """Each field's exact match and macro-F1."""
    result = {}
    for name, items in fields.items():
        if counts := by_tag(items, FIELDS[name]):
            result[f"{name}_exact"] = round(fmean(item.agrees for item in items), 4)
            result[f"{name}_macro_f1"] = round(fmean(count.f1 for count in counts.values()), 4)
    return result


def audit(reader: Reader, mails: Iterable[LabelledMail]) -> dict[str, list[Item]]:
    """Set a judge's tags beside the labels, sentence by sentence as the labeller split them."""
    fields: dict[str, list[Item]] = {name: [] for name in FIELDS}

    def add(name: str, text: str, labelled: Collection[Tag], predicted: Collection[Tag]) -> None:
        # Only an honorific can rightly be absent; elsewhere that is a missing label.
        if labelled or name == "honorifics":
            item = Item(mail=mail.id, text=text, labelled=[*labelled], predicted=[*predicted])
            fields[name].append(item)

    for mail in mails:
        texts = [sentence.text for sentence in mail.sentences]
        reading = reader.read(Mail(addressee=mail.addressee, sentences=texts))
        for labelled, tagged in zip(mail.sentences, reading.sentences, strict=True):
            for name in ("functions", "moves", "honorifics"):
                add(name, labelled.text, getattr(labelled, name), getattr(tagged, name))
        pair, known = mail.role_pair, reader.labels.role_pairs
        reader.labels.require(pair, None)
        standing = list(Standing)[reading.logits["standing"].argmax()]
        add("standing", texts[0], [pair.standing], [standing])
        add("role_pair", texts[0], [pair], [known[reading.logits["role_pair"].argmax()]])
    return fields
