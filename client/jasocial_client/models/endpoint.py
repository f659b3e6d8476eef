"""A model behind an OpenAI-compatible chat endpoint."""

import json
import logging
import re
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from multiprocessing.pool import ThreadPool

import httpx
import tenacity
from pydantic import JsonValue

from jasocial.embedded.cut_off import STARVED
from jasocial.errors import JaSocialError
from jasocial.sampling import Sampling
from jasocial.usage import Call
from jasocial_client.models.completion import Completion
from jasocial_client.models.credentials import hidden, names_a_credential, parse_endpoint, read_key
from jasocial_client.models.dialect import Dialect
from jasocial_client.models.hearing import heard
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
# These come as a 429 or a 400, though waiting never helps and every prompt would fail.
NO_CREDIT = re.compile("insufficient_quota|billing_hard_limit|billing_not_active|credit balance")

log = logging.getLogger(__name__)


class RequestFailed(Exception):
    def __init__(self, cause: str, status: int | None = None, wait: float | None = None) -> None:
        super().__init__(cause)
        self.status = status
        self.wait = wait

    @property
    def limited(self) -> bool:
        """Whether it says to slow down. OpenRouter's 402 does, if it says for how long."""
        return self.status == 429 or (self.status == 402 and self.wait is not None)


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
        self._dialect = Dialect(sampling, extra_body)
        self._concurrency, self._timeout, self._retries = concurrency, timeout, retries
        self._quiet_until = 0.0
        self.name = name
        self.calls: dict[str, Call] = {}
        self.settings: dict[str, JsonValue] = {
            "backend": "endpoint",
            "endpoint": self._shown,
            **sampling._asdict(),
            "extra_body": self._recorded(extra_body),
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

    def _request(self, client: httpx.Client, prompt_id: str, prompt: str) -> Reply | Failure:
        time.sleep(max(0.0, self._quiet_until - time.monotonic()))
        asked = {"model": self.name, "messages": self._sampling.messages(prompt)}
        while True:
            sent, started = self._dialect.fields(), time.monotonic()
            response, body = self._post(client, asked | sent)
            text = body.decode(errors="replace")
            if response.status_code not in (400, 422) or not self._dialect.adapt(sent, text):
                break
        seconds = round(time.monotonic() - started, 3)
        if not response.is_success:
            raise self._refusal(response, text)
        completion = _read(body)
        choice = completion.choices[0]
        if choice.truncated and completion.mostly_reasoning:
            return Failure(prompt_id, STARVED)
        call = Call(**dict(completion.tokens), seconds=seconds, sent=self._recorded(sent))
        self.calls[prompt_id] = call
        return heard(prompt_id, hidden(choice.message.text, [self._key]), choice.truncated)

    def _refusal(self, response: httpx.Response, text: str) -> RequestFailed:
        status = response.status_code
        if NO_CREDIT.search(text):
            return RequestFailed(f"HTTP {status}: {text}", httpx.codes.PAYMENT_REQUIRED)
        wait = _retry_after(response.headers.get("Retry-After", ""))
        if wait is not None and wait <= LONGEST_WAIT_SECONDS:
            self._keep_quiet(wait)
        asked = f" (retry after {wait:.0f} s)" if wait else ""
        return RequestFailed(f"HTTP {status}{asked}: {text}", status, wait)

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
        limited = self._retries and _failure(state).limited
        return state.attempt_number > self._retries + (RATE_LIMIT_RETRIES if limited else 0)

    def _recorded(self, fields: Mapping[str, JsonValue]) -> dict[str, JsonValue]:
        return dict(json.loads(hidden(json.dumps(fields), [self._key])))

    def _hidden(self, text: str) -> str:
        # An error body is JSON, where a key's slashes may be escaped.
        return hidden(text.replace("\\/", "/"), self._secrets)


def _read(body: bytearray) -> Completion:
    """The completion in a 200, unless that reports a failure in another way."""
    try:
        text = body.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise RequestFailed("the reply is not UTF-8") from None
    try:
        completion = Completion.model_validate(json.loads(text))
    except (ValueError, RecursionError):
        raise RequestFailed(f"the reply is not a chat completion: {text}") from None
    choice = completion.choices[0]
    if error := completion.error or choice.error:
        raise RequestFailed(f"the reply holds an error: {json.dumps(error, ensure_ascii=False)}")
    if choice.message.unreadable:
        raise RequestFailed(f"no part of the reply holds text: {text}")
    if choice.interrupted:
        native = f" ({choice.native_finish_reason})" if choice.native_finish_reason else ""
        reason = f"finish_reason {choice.finish_reason}{native}"
        raise RequestFailed(f"the server ended the reply: {reason}")
    return completion


def _failure(state: tenacity.RetryCallState) -> RequestFailed:
    failed = state.outcome and state.outcome.exception()
    assert isinstance(failed, RequestFailed)
    return failed


def _passing(error: BaseException) -> bool:
    """Whether the same request may yet succeed."""
    if not isinstance(error, RequestFailed) or (error.wait or 0) > LONGEST_WAIT_SECONDS:
        return False
    status = error.status
    return status is None or error.limited or status in (408, 409, 425) or status >= 500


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
