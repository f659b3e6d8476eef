"""A judge folder: its files, its model card and its id."""

from importlib.metadata import version
from pathlib import Path
from typing import Literal

from jasocial.digest import files_digest
from jasocial.errors import JaSocialError
from jasocial.false_alarms import FalseAlarms
from jasocial.record import Record, parse
from jasocial.tags import Purpose, RolePair, Tag

LIBRARY = Path(__file__).parent
SHIPPED = LIBRARY / "data" / "judge"
CARD = "card.json"
ENCODER = "encoder.onnx"
TOKENIZER = "tokenizer.json"
GRAMS = "grams.npz"
HEADS = "heads.npz"
IDEAL_TAGS = "ideal_tags.json"
LEXICON = "lexicon.npz"
GRAMMAR = "grammar.onnx"
FILES = (CARD, ENCODER, TOKENIZER, HEADS, GRAMS, IDEAL_TAGS, LEXICON)

# Raise this with any change to the code that can change a verdict: tests/golden holds you to it.
# The tables of rules and words are part of the id by themselves.
RULES_VERSION = 3


class Labels(Record):
    """What a judge's heads tell apart, in the order of their outputs.

    The defaults are those of a card of version 1, which lists none.
    """

    role_pairs: tuple[RolePair, ...] = tuple(RolePair)[:6]
    """The role pairs that it can judge."""
    purposes: tuple[Purpose, ...] = tuple(Purpose)[:8]
    """The purposes that it can judge. `other` needs no output, and is never listed."""
    lapses: tuple[str, ...] = ()
    """The ways of being tactless that it names. With none, it judges neither tact nor language."""

    def position(self, tag: Tag) -> int:
        """A label's output in its head."""
        if isinstance(tag, RolePair):
            return self.role_pairs.index(tag)
        return self.purposes.index(tag) if isinstance(tag, Purpose) else tag.position

    def require(self, role_pair: RolePair, purpose: Purpose | None) -> None:
        """Refuse a scenario that the judge was not trained for."""
        if role_pair not in self.role_pairs:
            raise _unknown("role_pair", role_pair, self.role_pairs)
        if purpose and purpose not in (*self.purposes, Purpose.OTHER):
            raise _unknown("purpose", purpose, self.purposes)


def _unknown(field: str, tag: Tag, known: tuple[Tag, ...]) -> JaSocialError:
    return JaSocialError(
        f'this judge was not trained for {field} "{tag}": it knows {", ".join(known)}'
    )


class ModelCard(Record):
    """What a judge was made from, and how well it did."""

    version: Literal[1, 2] = 2
    """The judge folder's format version."""
    labels: Labels = Labels()
    """What it can judge."""
    base: str
    """The pretrained encoder."""
    encoder_layers: int
    """How many of its layers were kept."""
    corpus: str
    """Where the mails and their labels came from."""
    mails: dict[str, int]
    """How many mails each split held."""
    figures: dict[str, float]
    """Agreement with the labels of the test split."""
    false_alarms: FalseAlarms
    """Findings on good mails that training never saw. The R-Map allows for them."""


def judge_folder(folder: Path | str | None) -> Path:
    """The folder, or the shipped one, once it is known to be whole."""
    path = SHIPPED if folder is None else Path(folder)
    if missing := [name for name in files_of(path) if not (path / name).is_file()]:
        raise JaSocialError(f"{path} is not a judge folder: it has no {', '.join(missing)}")
    return path


def files_of(folder: Path) -> tuple[str, ...]:
    """A judge of tact and language has one more than a folder of version 1."""
    learnt_wording = (folder / CARD).is_file() and _card_in(folder).labels.lapses
    return (*FILES, GRAMMAR) if learnt_wording else FILES


def read_card(folder: Path | str | None = None) -> ModelCard:
    return _card_in(judge_folder(folder))


def _card_in(folder: Path) -> ModelCard:
    return parse(ModelCard, (folder / CARD).read_bytes(), str(folder / CARD))


def judge_id(folder: Path | str | None = None) -> str:
    """A digest of all that can change a verdict: the files, the dictionary and the rules."""
    path = judge_folder(folder)
    rules = f"{RULES_VERSION} {version('sudachipy')} {version('sudachidict-core')}"
    found = (table for kind in ("toml", "txt") for table in LIBRARY.rglob(f"*.{kind}"))
    # The rubric is for second opinions, and changes no verdict.
    tables = sorted(table for table in found if table.parent != LIBRARY / "opinions")
    return files_digest([*(path / name for name in files_of(path)), *tables], rules)
