"""A model behind an OpenAI-compatible chat endpoint."""

import json
import logging
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from multiprocessing.pool import ThreadPool

import httpx
import tenacity
from pydantic import JsonValue

from jasocial.errors import JaSocialError
from jasocial.sampling import Sampling
from jasocial_client.models.completion import Completion
from jasocial_client.models.credentials import hidden, names_a_credential, parse_endpoint, read_key
from jasocial_client.models.model import Failure, Reply

# Many times the longest reply, reasoning included.
MAX_BODY_BYTES = 8 * 1024 * 1024
# A longer Retry-After is a spent quota. The run can be resumed when it is back.
LONGEST_WAIT_SECONDS = 600
# Being told to slow down is no fault, so it has a budget of its own.
RATE_LIMIT_RETRIES = 10
# This many prompts failing in a row is an outage, and the rest would fail as well.
OUTAGE = 16
# A longer silence would look like a hang.
ANNOUNCED_WAIT_SECONDS = 5
CONNECT_SECONDS = 10
SHOWN_CHARACTERS = 300
HINTS = {
    401: "set OPENAI_API_KEY, or the variable that --api-key-env names, to a valid key",
    402: "check the account's credit",
    404: "check --model, and that --endpoint is the base URL, which usually ends in /v1",
    405: "check that --endpoint is the base URL, which usually ends in /v1",
}

log = logging.getLogger(__name__)


class RequestFailed(Exception):
    def __init__(self, cause: str, status: int | None = None, wait: float | None = None) -> None:
        super().__init__(cause)
        self.status = status
        self.wait = wait


class Unreachable(RequestFailed):
    """No connection was made, whatever the prompt."""


class Endpoint:
    def __init__(
        self,
        address: str,
        name: str,
        sampling: Sampling,
        *,
        extra_body: Mapping[str, JsonValue],
        key_variable: str | None,
        concurrency: int,
        timeout: float,
        retries: int,
    ) -> None:
        if names_a_credential(dict(extra_body)):
            raise JaSocialError("--extra-body is recorded with the run, so it must hold no key")
        url = parse_endpoint(address)
        base = url.path.rstrip("/").removesuffix("/chat/completions")
        self._url = url.copy_with(path=f"{base}/chat/completions")
        self._key = read_key(key_variable)
        # A query may sign the request under any name, so none is shown or recorded.
        self._secrets = [self._key, *url.params.values()]
        self._shown = self._hidden(str(url.copy_with(path=base, query=None, fragment=None)))
        self._sampling = sampling
        self._fields = {
            "temperature": sampling.temperature,
            "max_tokens": sampling.max_tokens,
            **extra_body,
        }
        self._concurrency, self._timeout, self._retries = concurrency, timeout, retries
        self._quiet_until = 0.0
        self.name = name
        self.settings: dict[str, JsonValue] = {
            "backend": "endpoint",
            "endpoint": self._shown,
            **sampling._asdict(),
            "extra_body": json.loads(hidden(json.dumps(extra_body), [self._key])),
        }

    def answer(self, prompts: Mapping[str, str]) -> Iterator[Reply | Failure]:
        client = httpx.Client(
            headers={"Authorization": f"Bearer {self._key}"} if self._key else {},
            timeout=httpx.Timeout(self._timeout, connect=CONNECT_SECONDS),
            limits=httpx.Limits(max_connections=None),
        )
        # Unlike an executor's, this pool's threads don't hold up Ctrl-C until their replies come.
        with client, ThreadPool(self._concurrency) as pool:
            in_a_row = 0
            for outcome in pool.imap_unordered(lambda p: self._ask(client, *p), prompts.items()):
                yield outcome
                in_a_row = in_a_row + 1 if isinstance(outcome, Failure) else 0
                if isinstance(outcome, Failure) and in_a_row == OUTAGE < len(prompts):
                    raise JaSocialError(
                        f"{self._shown} failed on {OUTAGE} prompts in a row: {outcome.cause}"
                    )

    def _ask(self, client: httpx.Client, prompt_id: str, prompt: str) -> Reply | Failure:
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception(_passing),
            stop=self._given_up,
            wait=_pause,
            reraise=True,
        )
        try:
            return retrying(self._request, client, prompt_id, prompt)
        except RequestFailed as failed:
            cause = " ".join(self._hidden(str(failed)).split())[:SHOWN_CHARACTERS]
            if isinstance(failed, Unreachable):
                raise JaSocialError(f"{self._shown}: {cause}") from None
            if failed.status in HINTS:
                raise JaSocialError(f"{self._shown}: {cause}\n{HINTS[failed.status]}") from None
            return Failure(prompt_id, cause)

    def _request(self, client: httpx.Client, prompt_id: str, prompt: str) -> Reply:
        time.sleep(max(0.0, self._quiet_until - time.monotonic()))
        fields = {"model": self.name, "messages": self._sampling.messages(prompt), **self._fields}
        response, body = self._post(client, {k: v for k, v in fields.items() if v is not None})
        text = body.decode(errors="replace")
        if not response.is_success:
            wait = _retry_after(response.headers.get("Retry-After", ""))
            if wait is not None and wait <= LONGEST_WAIT_SECONDS:
                self._keep_quiet(wait)
            asked = f" (retry after {wait:.0f} s)" if wait else ""
            status = response.status_code
            raise RequestFailed(f"HTTP {status}{asked}: {text}", status, wait)
        try:
            choice = Completion.model_validate(json.loads(text)).choices[0]
        except (ValueError, RecursionError):
            raise RequestFailed(f"the reply is not a chat completion: {text}") from None
        if choice.interrupted:
            raise RequestFailed(f"the server ended the reply: finish_reason {choice.finish_reason}")
        return Reply(prompt_id, hidden(choice.message.text, [self._key]), choice.truncated)

    def _post(self, client: httpx.Client, fields: object) -> tuple[httpx.Response, bytearray]:
        body = bytearray()
        # httpx times each read, so a server that drips would never time out.
        deadline = time.monotonic() + self._timeout
        try:
            with client.stream("POST", self._url, json=fields) as response:
                for piece in response.iter_bytes():
                    body += piece
                    if len(body) > MAX_BODY_BYTES:
                        raise RequestFailed(f"the reply is over {MAX_BODY_BYTES:,} bytes")
                    if time.monotonic() > deadline:
                        raise RequestFailed(f"the reply took over {self._timeout:g} s")
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            raise Unreachable(f"can't connect: {error}") from None
        except httpx.HTTPError as error:
            raise RequestFailed(f"{type(error).__name__}: {error}") from None
        return response, body

    def _keep_quiet(self, seconds: float) -> None:
        """The limit is the key's, so every thread waits."""
        until = time.monotonic() + seconds
        if seconds >= ANNOUNCED_WAIT_SECONDS and self._quiet_until < time.monotonic():
            log.warning("Waiting %.0f s, as the endpoint asks", seconds)
        self._quiet_until = max(self._quiet_until, until)

    def _given_up(self, state: tenacity.RetryCallState) -> bool:
        limited = self._retries and _failure(state).status == httpx.codes.TOO_MANY_REQUESTS
        return state.attempt_number > self._retries + (RATE_LIMIT_RETRIES if limited else 0)

    def _hidden(self, text: str) -> str:
        # An error body is JSON, where a key's slashes may be escaped.
        return hidden(text.replace("\\/", "/"), self._secrets)


def _failure(state: tenacity.RetryCallState) -> RequestFailed:
    failed = state.outcome and state.outcome.exception()
    assert isinstance(failed, RequestFailed)
    return failed


def _passing(error: BaseException) -> bool:
    """Whether the same request may yet succeed."""
    if not isinstance(error, RequestFailed) or (error.wait or 0) > LONGEST_WAIT_SECONDS:
        return False
    return error.status is None or error.status in (408, 409, 425, 429) or error.status >= 500


def _pause(state: tenacity.RetryCallState) -> float:
    asked = _failure(state).wait
    return tenacity.wait_random_exponential(min=0.5, max=30)(state) if asked is None else asked


def _retry_after(header: str) -> float | None:
    """Seconds to wait, from a number or a date."""
    with suppress(ValueError):
        return max(0.0, float(header))
    with suppress(ValueError):
        return max(0.0, parsedate_to_datetime(header).timestamp() - time.time())
    return None
