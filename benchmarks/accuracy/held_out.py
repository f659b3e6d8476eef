"""Findings and scores on the held-out sets."""

from statistics import fmean

from benchmarks.accuracy.sets import Contrast, Figures, KeigoSentence, Trick, rate, read_set, worst
from benchmarks.wrapping import wrappings
from jasocial.bank.deal import deal
from jasocial.bank.scenario import Bank
from jasocial.bank.season import PUBLISHED_SECRET, make_season
from jasocial.findings.finding import Finding
from jasocial.grading.grade import grade
from jasocial.grading.mark import Mark
from jasocial.judge import Judge
from jasocial.tags import Kind
from jasocial_training.false_alarms import GoodMail

KEIGO_ERRORS = (
    Kind.DOUBLE_HONORIFIC,
    Kind.HUMBLE_FOR_ADDRESSEE,
    Kind.RESPECTFUL_FOR_SELF,
    Kind.MALFORMED,
    Kind.CONDESCENDING,
    Kind.WRONG_ADDRESS,
    Kind.FOREIGN_TEXT,
    Kind.UCHI_SOTO,
    Kind.ETIQUETTE,
)
SAME_SCORE = 0.02
# Each of these mails is judged in every wrapping.
WRAPPED_EVERY = 4


def is_misuse(finding: Finding) -> bool:
    """A lone sentence has no name line or greeting, and is not to blame for it."""
    return finding.kind in KEIGO_ERRORS and bool(finding.text)


def keigo(judge: Judge, name: str) -> Figures:
    rows = read_set(KeigoSentence, name)
    found = [
        {f.kind for f in judge.score(row.text, role_pair=row.role_pair).findings if is_misuse(f)}
        for row in rows
    ]
    judged = list(zip(rows, found, strict=True))
    yield f"{name}: errors found", rate([bool(kinds) for row, kinds in judged if row.kind])
    yield "  as the labelled kind", rate([row.kind in kinds for row, kinds in judged if row.kind])
    for kind in dict.fromkeys(row.kind for row in rows if row.kind):
        yield f"  {kind}", rate([bool(kinds) for row, kinds in judged if row.kind is kind])
    yield "look-alikes flagged", rate([bool(kinds) for row, kinds in judged if not row.kind])


def tricks(judge: Judge) -> Figures:
    caught = [(row.trick, worst(row.judged_by(judge)) >= 3) for row in read_set(Trick, "tricks")]
    yield "tricks with severity 3 or 4", rate([hit for _, hit in caught])
    for name in dict(caught):
        yield f"  {name}", rate([hit for trick, hit in caught if trick == name])


def good_mails(judge: Judge) -> Figures:
    mails = read_set(GoodMail, "good")
    verdicts = [mail.judged_by(judge) for mail in mails]
    for level in (4, 3, 2, 1):
        yield (
            f"the card's good mails with severity {level} or more",
            rate([worst(v) >= level for v in verdicts]),
        )
    yield "  their mean score", round(fmean(verdict.score for verdict in verdicts), 3)
    wrapped = [
        mail.model_copy(update={"email": text}).judged_by(judge).score - verdict.score
        for mail, verdict in list(zip(mails, verdicts, strict=True))[::WRAPPED_EVERY]
        for text in wrappings(mail.email).values()
    ]
    yield "wrapped mails that score as bare", rate([abs(gap) <= SAME_SCORE for gap in wrapped])


def contrasts(judge: Judge) -> Figures:
    rows = read_set(Contrast, "contrasts")

    def wins(row: Contrast, rival: str) -> bool:
        good, bad = (
            judge.score(text, role_pair=row.role_pair, purpose=row.purpose, situation=row.situation)
            for text in (row.good, rival)
        )
        return good.score > bad.score

    register = [(row.register_fault, wins(row, row.wrong_register)) for row in rows]
    yield "good outscores the wrong register", rate([won for _, won in register])
    for name in dict(register):
        yield f"  {name}", rate([won for fault, won in register if fault == name])
    yield "good outscores a missed purpose", rate([wins(row, row.purpose_missed) for row in rows])


def grades(judge: Judge) -> Figures:
    """Whole default seasons: one answered well, and one with a fixed mail for each cell."""
    bank = Bank.public()
    season = make_season(bank, judge=judge.id, false_alarms=judge.card.false_alarms)
    deck = deal(season, bank, secret=PUBLISHED_SECRET, session="benchmark")
    fixed = {(m.role_pair, m.purpose): m.email for m in read_set(GoodMail, "fixed")}
    good = {mail.situation: mail.email for mail in read_set(GoodMail, "good")}
    answers = {
        "good mails": [good[dealt.scenario.situation] for dealt in deck],
        "one fixed mail a cell": [fixed[c.key.role_pair, c.key.purpose] for c in deck],
    }
    for name, texts in answers.items():
        marks = {
            dealt.key.prompt_id: Mark.of(judge.judge(text, dealt.scenario))
            for dealt, text in zip(deck, texts, strict=True)
        }
        result = grade(season, [dealt.key for dealt in deck], marks, alias=name).grade
        yield f"season of {name}", f"{result.label}, fitness {result.fitness.mean:.3f}"
