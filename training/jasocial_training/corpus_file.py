"""Reads a labelled corpus: our JSONL, a folder of such files, or the authors' JSON."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from jasocial.errors import JaSocialError
from jasocial.files.authors import BODY, AuthorsMail
from jasocial.files.formats import Format, format_of
from jasocial.files.rows import read_rows, refuse_bad_rows, validated
from jasocial.files.source import BadRow
from jasocial.tags import Function, Purpose
from jasocial_training.corpus import LabelledMail, LabelledSentence, Split

# In turn, for the situations that have no split: a fifth for test and a tenth for dev.
SPLITS: tuple[Split, ...] = (
    "train", "test", "train", "train", "dev", "train", "test", "train", "train", "train",
)  # fmt: skip


def read_corpus(path: Path, *, encoding: str = "utf-8") -> list[LabelledMail]:
    """Every mail, with a split. One bad row refuses the whole."""
    files = sorted(path.glob("*.json*")) if path.is_dir() else [path]
    mails = [mail for file in files for mail in _read_file(file, encoding)]
    if not mails:
        raise JaSocialError(f"{path} holds no labelled mail")
    return _with_splits(mails)


def _read_file(path: Path, encoding: str) -> Iterator[LabelledMail]:
    form = format_of(path) or Format.JSONL
    if form not in (Format.JSON, Format.JSONL):
        raise JaSocialError(f"{path}: a labelled corpus is a .jsonl or .json file")
    bad = []
    for row in read_rows(path, form, encoding=encoding, required=()):
        if isinstance(row, BadRow):
            bad.append(row)
            continue
        mail = validated(AuthorsMail if BODY in row.values else LabelledMail, row)
        name = f"{path.name}, {row.place}"
        if isinstance(mail, BadRow):
            bad.append(mail)
        elif isinstance(mail, LabelledMail):
            yield mail if mail.id else mail.model_copy(update={"id": name})
        elif isinstance(mail, AuthorsMail):
            try:
                yield _from_authors(mail, name)
            except JaSocialError as error:
                bad.append(BadRow(row.place, str(error), None))
    refuse_bad_rows(path, bad)


def _from_authors(mail: AuthorsMail, name: str) -> LabelledMail:
    sentences = [LabelledSentence(**sentence._asdict()) for sentence in mail.sentences()]
    if not sentences:
        raise JaSocialError(f"the body ({BODY}) has no sentence")
    return LabelledMail(
        id=name,
        role_pair=mail.role_pair,
        purpose=_purpose(sentences),
        situation=mail.situation,
        subject=mail.subject.strip(),
        addressee=mail.addressee.strip(),
        sentences=sentences,
        signature=mail.signature.strip(),
    )


def _purpose(sentences: Sequence[LabelledSentence]) -> Purpose | None:
    """The authors' format has none, so take a function that clearly leads; every mail greets."""
    aims = {Function(purpose.value) for purpose in set(Purpose) - {Purpose.GREETING, Purpose.OTHER}}
    counts = Counter(tag for sentence in sentences for tag in sentence.functions if tag in aims)
    leaders = [tag for tag, count in counts.items() if count == max(counts.values())]
    return Purpose(leaders[0].value) if len(leaders) == 1 else None


def _with_splits(mails: Sequence[LabelledMail]) -> list[LabelledMail]:
    """Mails of one situation share a split, or a test would reward remembering it."""

    def situation(mail: LabelledMail) -> str:
        return hashlib.sha256((mail.situation or mail.text).encode()).hexdigest()

    splits = {situation(mail): mail.split for mail in mails if mail.split}
    unplaced = sorted({situation(mail) for mail in mails} - set(splits))
    splits |= {key: SPLITS[index % len(SPLITS)] for index, key in enumerate(unplaced)}
    return [m if m.split else m.model_copy(update={"split": splits[situation(m)]}) for m in mails]
