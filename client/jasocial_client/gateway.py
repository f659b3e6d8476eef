"""The gateway's client. Every call is safe to repeat, so it rides out limits and restarts."""

import json
import time
import uuid
from collections.abc import Callable, Iterator, Mapping
from typing import Self, TypeVar
from urllib.parse import quote

import httpx
from pydantic import ValidationError
from tenacity import RetryCallState, Retrying, retry_if_exception, stop_before_delay
from tenacity.wait import wait_random_exponential

from jasocial.errors import JaSocialError, describe
from jasocial.grading.comparison import Comparison
from jasocial.record import Record, parse
from jasocial_common import api
from jasocial_common.labels import leave_out

LOCAL_HOSTS = ("127.0.0.1", "localhost", "::1")
# Too many requests, and what a gateway or its proxy says during an outage.
PASSING = (429, 502, 503, 504)
# Short enough to notice soon that a gateway is back.
BACK_OFF = wait_random_exponential(multiplier=0.25, min=0.1, max=5)
POLL_SECONDS = 1.0
# With one more output of the largest size, still under the 1 MiB that proxies allow by default.
BATCH_BYTES = 512 * 1024

Answer = TypeVar("Answer", bound=Record)
Page = TypeVar("Page", bound=api.Page)


class GatewayError(JaSocialError):
    """A refusal, with its HTTP `status` and `code`; or no answer, when both are None."""

    def __init__(
        self,
        message: str,
        *,
        status: int | None = None,
        code: str | None = None,
        retry_after: float = 0,
    ) -> None:
        super().__init__(message)
        self.status = status
        self.code = code
        self.retry_after = retry_after

    @property
    def passing(self) -> bool:
        """Whether waiting can mend it."""
        return self.status is None or self.status in PASSING


class Gateway:
    """A connection to one gateway. The public routes need no key.

    A passing failure is retried for `patience` seconds, and shown to `on_retry` each time.
    """

    def __init__(
        self,
        url: str,
        key: str | None = None,
        *,
        patience: float = 300,
        timeout: float = 30,
        on_retry: Callable[[GatewayError], None] = lambda error: None,
    ) -> None:
        self.url = url = base_address(url)
        self.patience = patience
        self._on_retry = on_retry
        self._http = httpx.Client(
            base_url=_address(url),
            headers={api.LABELS_HEADER: "all", **_credentials(key)},
            timeout=timeout,
            # A proxy named in the environment can't reach this machine's loopback.
            trust_env=_address(url).host not in LOCAL_HOSTS,
        )

    def seasons(self) -> list[api.SeasonInfo]:
        return [s for page in self._pages(api.Seasons, "/v1/seasons") for s in page.seasons]

    def leaderboard(self, season: str | None = None) -> api.Leaderboard:
        """All of a season's entries."""
        pages = list(self._pages(api.Leaderboard, "/v1/leaderboard", season=season))
        return pages[0].model_copy(update={"entries": [e for p in pages for e in p.entries]})

    def compare(self, first: str, second: str, season: str | None = None) -> Comparison:
        """The paired test of two aliases."""
        query = {"first": first, "second": second, "season": season}
        return self._call(Comparison, "GET", "/v1/compare", query=query)

    def open_session(self, model: str, season: str | None = None) -> api.Session:
        body = _checked(api.NewSession, model=model, season=season)
        # One key for all retries: an answer that gets lost must not spend the quota twice.
        once = {"Idempotency-Key": uuid.uuid4().hex}
        return self._call(api.Session, "POST", "/v1/sessions", body=body, headers=once)

    def sessions(self) -> list[api.Session]:
        """The key's own, newest first."""
        return [s for page in self._pages(api.Sessions, "/v1/sessions") for s in page.sessions]

    def quotas(self) -> list[api.Quota]:
        """The sessions that the key has left in each open season."""
        return self._call(api.Quotas, "GET", "/v1/quota").quotas

    def session(self, session: str) -> api.Session:
        return self._call(api.Session, "GET", _route(session))

    def prompts(self, session: str) -> list[api.Prompt]:
        return self._call(api.Prompts, "GET", _route(session, "/prompts")).prompts

    def submit(self, session: str, outputs: Mapping[str, str]) -> api.Receipt:
        """Send texts by prompt id, in as many requests as the gateway's limits need."""
        checked = [_checked(api.Output, prompt_id=id, text=text) for id, text in outputs.items()]
        receipts = [
            self._call(api.Receipt, "POST", _route(session, "/outputs"), body=batch)
            for batch in _batches(checked)
        ]
        return receipts[-1].model_copy(update={"accepted": sum(r.accepted for r in receipts)})

    def close_session(self, session: str) -> api.Session:
        return self._call(api.Session, "POST", _route(session, "/close"))

    def wait(
        self, session: str, watch: Callable[[api.Session], None] = lambda session: None
    ) -> api.Session:
        """Poll until it is graded, incomplete, or stalled, which only an operator can mend."""
        while True:
            watch(now := self.session(session))
            if now.state in (api.State.GRADED, api.State.INCOMPLETE, api.State.STALLED):
                return now
            time.sleep(POLL_SECONDS)

    def report(self, session: str) -> api.Report:
        return self._call(api.Report, "GET", _route(session, "/report"))

    def close(self) -> None:
        self._http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _pages(self, page: type[Page], route: str, **query: str | None) -> Iterator[Page]:
        offset, total = 0, 1
        while offset < total:
            window = {"limit": str(api.MAX_PAGE), "offset": str(offset)}
            yield (found := self._call(page, "GET", route, query=query | window))
            offset, total = offset + api.MAX_PAGE, found.total

    def _call(
        self,
        answer: type[Answer],
        method: str,
        route: str,
        *,
        query: Mapping[str, str | None] | None = None,
        body: Record | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> Answer:
        request = self._http.build_request(
            method,
            route,
            params={name: value for name, value in (query or {}).items() if value is not None},
            content=body.model_dump_json() if body else None,
            headers={"Content-Type": "application/json", **(headers or {})},
        )
        retrying = Retrying(
            retry=retry_if_exception(lambda e: isinstance(e, GatewayError) and e.passing),
            wait=lambda attempt: _failure(attempt).retry_after + BACK_OFF(attempt),
            stop=stop_before_delay(self.patience),
            before_sleep=lambda attempt: self._on_retry(_failure(attempt)),
            reraise=True,
        )
        content = retrying(self._send, request)
        return _read(answer, content, f"{self.url} does not answer like a JaSocial gateway")

    def _send(self, request: httpx.Request) -> bytes:
        try:
            response = self._http.send(request)
        except httpx.RequestError as error:
            cause = str(error) or type(error).__name__
            raise GatewayError(f"no answer from the gateway at {self.url}: {cause}") from error
        if response.is_success:
            return response.content
        try:
            problem = api.Problem.model_validate_json(response.content)
            detail, code = problem.detail, problem.code
        except ValidationError:  # a proxy's page, or no gateway at all
            detail, code = f"{request.url.path} gave {response.reason_phrase}", None
        delay = response.headers.get("Retry-After", "")
        raise GatewayError(
            f"the gateway at {self.url} answered {response.status_code}: {detail}",
            status=response.status_code,
            code=code,
            retry_after=int(delay) if delay.isdecimal() else 0,
        )


def base_address(url: str) -> str:
    """The API's page is what people have open, so its address is taken too."""
    return url.partition("#")[0].rstrip("/").removesuffix("/docs")


def _read(answer: type[Answer], content: bytes, fault: str) -> Answer:
    """A later gateway may use labels that this client doesn't know. They are left out."""
    try:
        return answer.model_validate_json(content)
    except ValidationError as error:
        paths = [e["loc"] for e in error.errors() if e["type"] in ("enum", "literal_error")]
    if paths:
        leave_out(data := json.loads(content), paths)
        content = json.dumps(data).encode()
    return parse(answer, content, fault)


def _failure(attempt: RetryCallState) -> GatewayError:
    error = attempt.outcome and attempt.outcome.exception()
    assert isinstance(error, GatewayError)
    return error


def _address(url: str) -> httpx.URL:
    try:
        address = httpx.URL(url)
    except httpx.InvalidURL as error:
        raise JaSocialError(f'"{url}" is not a gateway\'s address: {error}') from error
    if address.scheme not in ("http", "https") or not address.host:
        raise JaSocialError(f'"{url}" is not a gateway\'s address, such as http://127.0.0.1:8000')
    return address


def _credentials(key: str | None) -> dict[str, str]:
    if not (key := (key or "").strip()):
        return {}
    if not (key.isascii() and key.isprintable()):
        raise JaSocialError("the API key holds characters that no key has: copy it again")
    return {"Authorization": f"Bearer {key}"}


def _route(session: str, rest: str = "") -> str:
    return f"/v1/sessions/{quote(session, safe='')}{rest}"


def _checked(record: type[Answer], **fields: object) -> Answer:
    try:
        return record.model_validate(fields)
    except ValidationError as error:
        raise JaSocialError(describe(error)) from error


def _batches(outputs: list[api.Output]) -> Iterator[api.Outputs]:
    batch: list[api.Output] = []
    size = 0
    for output in outputs:
        if len(batch) == api.MAX_OUTPUTS or size > BATCH_BYTES:
            yield api.Outputs(outputs=batch)
            batch, size = [], 0
        batch.append(output)
        size += api.json_size(output.text)
    yield _checked(api.Outputs, outputs=batch)
