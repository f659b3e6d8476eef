"""Every refusal, as an RFC 9457 problem document."""

from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pymongo.errors import PyMongoError
from starlette.exceptions import HTTPException

from jasocial_common.api import Problem
from jasocial_common.logs import log
from jasocial_common.seasons import UnknownSeasonError

MEDIA_TYPE = "application/problem+json"
# About as long as MongoDB takes to restart.
OUTAGE_RETRY_SECONDS = 2

DOCUMENTED: dict[int | str, dict[str, Any]] = {
    status: {
        "description": description,
        "content": {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}},
    }
    for status, description in {
        "4XX": "A refusal that names its cause. Only 429 is worth retrying, after `Retry-After`.",
        "503": "Not now: try again after `Retry-After`.",
    }.items()
}


class RefusalError(Exception):
    """A request that gets a problem document."""

    def __init__(
        self, status: int, code: str, detail: str, headers: dict[str, str] | None = None
    ) -> None:
        super().__init__(detail)
        self.problem = Problem(
            title=HTTPStatus(status).phrase, status=status, code=code, detail=detail
        )
        self.headers = headers or {}


def _as_refusal(error: Exception) -> RefusalError:
    match error:
        case RefusalError():
            return error
        case UnknownSeasonError():
            return RefusalError(404, "unknown_season", str(error))
        case RequestValidationError():
            causes = (f"{problem['loc'][-1]}: {problem['msg']}" for problem in error.errors())
            return RefusalError(422, "invalid_request", "; ".join(causes))
        case HTTPException():
            code = HTTPStatus(error.status_code).name.lower()
            return RefusalError(error.status_code, code, error.detail, dict(error.headers or {}))
        case PyMongoError():
            log.warning("MongoDB failed a request: %.300s", error)
            detail = "the database can't be reached; sending the same request again is safe"
            return RefusalError(
                503, "database_down", detail, {"Retry-After": str(OUTAGE_RETRY_SECONDS)}
            )
    return RefusalError(500, "internal_error", "the gateway failed, and has logged why")


async def _answer(request: Request, error: Exception) -> Response:
    refusal = _as_refusal(error)
    path = getattr(request.scope.get("route"), "path", None)
    if "Allow" in refusal.headers and (methods := request.app.openapi()["paths"].get(path)):
        # Starlette names the methods of the path's first route alone.
        refusal.headers["Allow"] = ", ".join(sorted(methods)).upper()
    return Response(
        refusal.problem.model_dump_json(), refusal.problem.status, refusal.headers, MEDIA_TYPE
    )


def answer_with_problems(app: FastAPI) -> None:
    expected = RefusalError, UnknownSeasonError, RequestValidationError, HTTPException, PyMongoError
    for kind in (*expected, Exception):
        app.add_exception_handler(kind, _answer)
