"""The owner's report: the grade, and the few dummies that come back as worked examples."""

from jasocial.findings.finding import Finding
from jasocial.scoring.verdict import Verdict
from jasocial_common.api import Example, Report
from jasocial_common.mongo import Database
from jasocial_common.seasons import list_seasons
from jasocial_gateway.blindness import GRADE_FIELDS, blind_seasons, shown_grade
from jasocial_gateway.store import StoredSession, load_answers

UNSAID_EN = "The mail fails a check that the scenario lists, and the list is not shown."
UNSAID_JA = "場面に定められた事項を満たしていません。事項の内容は非公開です。"


async def load_report(db: Database, session: StoredSession) -> Report:
    seasons = await list_seasons(db)
    blind = await blind_seasons(db, seasons)
    # A regrade under way has grades, and no season yet.
    own = {"session": session.id, "grade.season": {"$in": [each.season.id for each in seasons]}}
    documents = db.grades.find(own, [*GRADE_FIELDS, "withdrawn"]).sort("_id")
    results = {document["grade"]["season"]: document async for document in documents}
    result = results.pop(session.season)
    verdicts = (await db.reports.find_one({"_id": session.id}) or {}).get("verdicts", {})
    return Report(
        session=session.id,
        model=session.model,
        alias=result["grade"]["alias"],
        grade=shown_grade(result, blind),
        withdrawn=result["withdrawn"],
        examples=[
            Example(
                prompt_id=question.prompt,
                prompt=question.situation,
                output=text,
                verdict=_without_lists(Verdict.model_validate_json(verdicts[question.prompt])),
            )
            for question, text in await load_answers(db, session, list(verdicts))
        ],
        regrades=[shown_grade(regrade, blind) for regrade in results.values()],
    )


def _without_lists(verdict: Verdict) -> Verdict:
    """After the season too, since its bank may serve another."""
    findings = [
        Finding(kind=f.kind, severity=f.severity, why_en=UNSAID_EN, why_ja=UNSAID_JA, listed=True)
        if f.listed
        else f
        for f in verdict.findings
    ]
    return verdict.model_copy(update={"findings": findings})
