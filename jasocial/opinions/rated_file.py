"""An audit of a file of mails with ratings."""

from collections import defaultdict
from pathlib import Path
from typing import get_args

from jasocial.errors import JaSocialError
from jasocial.files.authors import BODY
from jasocial.files.formats import Format, format_of
from jasocial.files.mails import MailRow, read_mails
from jasocial.files.rows import read_rows, refuse_bad_rows
from jasocial.files.source import BadRow
from jasocial.judge import Judge
from jasocial.opinions.opinion import RaterKind
from jasocial.opinions.panel import Audit, RatedMail, panel
from jasocial.opinions.ratings import JAPANESE, Rating, field_of, rating_in
from jasocial.opinions.rubric import RATINGS, SENDABLE_FROM
from jasocial.opinions.sample import BlindMail


def holds_ratings(path: Path, *, encoding: str) -> bool:
    """Whether a file is of rated mails, and not a corpus with labelled sentences."""
    form = format_of(path)
    if not path.is_file() or form is Format.EML:
        return False
    if form in (Format.CSV, Format.XLSX):
        return True
    objects = False
    for row in read_rows(path, form or Format.JSONL, encoding=encoding, required=()):
        if not isinstance(row, BadRow):
            objects = True
            if "sentences" in row.values or isinstance(row.values.get(BODY), list):
                return False
            if "rating" in map(field_of, row.typed):
                return True
    # Excel's Unicode Text.
    return not objects and path.suffix.lower() == ".txt"


def audit_file(
    path: Path, judge: Judge, *, encoding: str, role_pair: str | None, sendable_from: float | None
) -> Audit:
    """Rows with the same situation and text are one mail, whatever their ids."""
    rows, unrated = _read(path, encoding, role_pair)
    if sendable_from is None and _on_our_scale([rating.rating for _, _, rating in rows]):
        sendable_from = SENDABLE_FROM
    firsts: dict[BlindMail, tuple[str, MailRow]] = {}
    ratings = defaultdict(list)
    for place, row, rating in rows:
        mail = BlindMail(row.role_pair, row.purpose, row.situation or "", (row.email or "").strip())
        firsts.setdefault(mail, (place, row))
        ratings[mail, rating.rater_kind].append(rating)
    rated = defaultdict(list)
    for mail, (place, row) in firsts.items():
        try:
            verdict = judge.score(**row.model_dump(exclude={"id"}))
        except JaSocialError as error:
            raise JaSocialError(f"{path}, {place}: {error}") from error
        for kind in get_args(RaterKind):
            if own := ratings[mail, kind]:
                rated[kind].append(RatedMail(str(row.id), mail, verdict, own, sendable_from))
    return Audit(
        judge=judge.id,
        panels=[panel(kind, rated[kind], []) for kind in get_args(RaterKind) if rated[kind]],
        notes=[f"Rows without a rating are left out: {unrated}"] if unrated else [],
    )


def _on_our_scale(ratings: list[float]) -> bool:
    """Ratings that never reach the upper part may be out of 3, or shares of 1."""
    return min(ratings) >= min(RATINGS) and SENDABLE_FROM <= max(ratings) <= max(RATINGS)


def _read(
    path: Path, encoding: str, role_pair: str | None
) -> tuple[list[tuple[str, MailRow, Rating]], int]:
    rows, bad, unrated = [], [], 0
    form = format_of(path) or (Format.CSV if path.suffix.lower() == ".txt" else Format.JSONL)
    for place, mail, typed in read_mails(path, form, encoding=encoding, role_pair=role_pair):
        if isinstance(mail, BadRow):
            bad.append(mail)
        elif isinstance(rating := rating_in(place, typed), BadRow):
            bad.append(rating)
        elif rating:
            rows.append((place, mail, rating))
        else:
            unrated += 1
    refuse_bad_rows(path, bad)
    if not rows:
        raise JaSocialError(f"{path} has no row with a rating ({JAPANESE['rating']})")
    return rows, unrated
