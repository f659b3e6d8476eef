"""The owner's report: the grade, and the few dummies that come back as worked examples."""

from jasocial.scoring.verdict import Verdict
from jasocial_common.api import Example, Report
from jasocial_common.mongo import Database
from jasocial_common.results import Result
from jasocial_gateway.store import StoredSession, load_answers


async def load_report(db: Database, session: StoredSession) -> Report:
    documents = await db.grades.find({"session": session.id}).sort("_id").to_list(None)
    results = {result.grade.season: result for result in map(Result.model_validate, documents)}
    own = results.pop(session.season)
    verdicts = (await db.reports.find_one({"_id": session.id}) or {}).get("verdicts", {})
    return Report(
        session=session.id,
        model=session.model,
        alias=own.grade.alias,
        grade=own.grade,
        withdrawn=own.withdrawn,
        examples=[
            Example(
                prompt_id=question.prompt,
                prompt=question.situation,
                output=text,
                verdict=Verdict.model_validate_json(verdicts[question.prompt]),
            )
            for question, text in await load_answers(db, session, list(verdicts))
        ],
        regrades=[result.grade for result in results.values()],
    )
