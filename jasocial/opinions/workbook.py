"""The workbook that a rater fills in, out and back."""

from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import BinaryIO

from jasocial.errors import JaSocialError
from jasocial.files import headers
from jasocial.files.formats import format_of
from jasocial.files.rows import read_rows, refuse_bad_rows, validated
from jasocial.files.source import BadRow, Fields
from jasocial.files.workbook import Sheet, write_workbook
from jasocial.opinions import rubric
from jasocial.opinions.opinion import Opinion
from jasocial.opinions.ratings import JAPANESE, NO, YES, rating_in
from jasocial.opinions.sample import BlindMail

NAMES = {field: names[0] for field, names in headers.JAPANESE.items()} | JAPANESE
WIDTHS = {
    "id": 15, "role_pair": 16, "purpose": 10, "situation": 45, "email": 70,
    "rating": 7, "sendable": 10, "comment": 35, "rater": 12,
}  # fmt: skip


def write_sample(target: BinaryIO, mails: Iterable[BlindMail], *, rater: str | None) -> None:
    rows = (
        [m.id, m.role_pair.ja, m.purpose and m.purpose.ja, m.situation, m.text, *[None] * 3, rater]
        for m in mails
    )
    choices = {NAMES["rating"]: list(map(str, rubric.RATINGS)), NAMES["sendable"]: [YES, NO]}
    widths = {NAMES[field]: width for field, width in WIDTHS.items()}
    guide: list[Sequence[str | None]] = [
        [None, rubric.TASK["ja"], rubric.TASK["en"]],
        *([f"{NAMES['rating']} {n}", say["ja"], say["en"]] for n, say in rubric.RATINGS.items()),
        [NAMES["sendable"], rubric.SENDABLE["ja"], f"{rubric.SENDABLE['en']} {YES} is yes."],
        [NAMES["comment"], "理由（任意）", "Why, if you wish"],
        [NAMES["rater"], "お名前", "Your name"],
    ]
    write_workbook(
        target,
        Sheet(
            "評価基準 Rubric", ["項目", "日本語", "English"], guide, {"日本語": 70, "English": 70}
        ),
        Sheet("メール Mails", list(widths), rows, widths, choices),
    )


def read_filled(
    paths: Iterable[Path], mails: Collection[str], *, rater: str | None, encoding: str
) -> list[Opinion]:
    """The opinions on `mails`, given by id. One bad row refuses them all."""
    opinions: dict[object, Opinion] = {}
    for path in paths:
        bad, rated = [], False
        for row in read_rows(path, format_of(path), encoding=encoding, required=["id"]):
            read = row if isinstance(row, BadRow) else _opinion(row, mails, rater)
            rated |= read is not None
            if isinstance(read, BadRow):
                bad.append(read)
            elif read and not read.says_the_same(opinions.setdefault(read.key, read)):
                bad.append(BadRow(row.place, f"{read.rater} already rated {read.mail} otherwise"))
        refuse_bad_rows(path, bad)
        if not rated:
            raise JaSocialError(f"{path} has no row with a rating ({NAMES['rating']})")
    return list(opinions.values())


def _opinion(row: Fields, mails: Collection[str], rater: str | None) -> Opinion | BadRow | None:
    rating = rating_in(row.place, row.typed)
    if rating is None or isinstance(rating, BadRow):
        return rating
    if (mail := str(row.values.get("id")).strip().lower()) not in mails:
        cause = "name the runs that it was drawn from"
        return BadRow(row.place, f'none of these runs has the mail "{mail:.20}": {cause}')
    if not (name := rating.rater or rater):
        return BadRow(row.place, f"no rater ({NAMES['rater']}): fill it in, or give --rater NAME")
    return validated(Opinion, Fields(row.place, dict(rating) | {"mail": mail, "rater": name}))
