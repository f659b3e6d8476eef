import json
import threading
import time
from email.utils import formatdate

import pytest

from jasocial.embedded.cut_off import STARVED
from jasocial.errors import JaSocialError
from jasocial.sampling import MAX_TOKENS
from jasocial_cli.model_options import ModelOptions
from jasocial_client.models.endpoint import MAX_BODY_BYTES, OUTAGE
from jasocial_client.models.model import Failure, Reply
from tests.mock_endpoint import MAIL, MockEndpoint, completion, reasoning_model

KEY = "sk-test/0123456789"
THOUGHT = {"completion_tokens": 900, "completion_tokens_details": {"reasoning_tokens": 896}}
THOUGHT_IN_TOTAL = {"prompt_tokens": 50, "completion_tokens": 4, "total_tokens": 950}


def ask(server, prompts=1, **options):
    model = ModelOptions(**{"name": "m", "endpoint": server.url, "retries": 0} | options).build()
    return list(model.answer({str(number): f"問{number}" for number in range(prompts)}))


def in_turn(*replies):
    waiting = list(replies)
    return lambda request: waiting.pop(0)


@pytest.mark.parametrize(
    ("reply", "text", "truncated"),
    [
        (completion("はい"), "はい", False),
        (completion("途中\ud83d", "length"), "途中\ufffd", True),
        (completion("", "stop"), "", False),
        (completion("Sorry. " * 300, "length"), "Sorry. " * 300, True),
        (completion([{"type": "output_text", "text": "はい"}]), "はい", False),
        (
            completion([{"type": "reasoning_text", "text": "ええと"}, {"text": "はい"}]),
            "はい",
            False,
        ),
        (completion([{"type": "refusal", "refusal": "書けません"}]), "書けません", False),
        (completion(top={"error": None, "usage": {"prompt_tokens": "?"}}), MAIL, False),
        (completion(MAIL + "\n" * 140_000), MAIL, False),
        (completion("途中", "MAX_TOKENS"), "途中", True),
        (completion(None, refusal="書けません"), "書けません", False),
        (completion([{"type": "thinking"}, {"type": "text", "text": "はい"}]), "はい", False),
    ],
)
def test_each_shape_of_reply_gives_what_the_model_wrote(reply, text, truncated):
    with MockEndpoint(lambda request: reply) as server:
        assert ask(server) == [Reply("0", text, truncated)]


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ((500, {"error": "down"}, {}), "HTTP 500"),
        ((400, {"error": "too long"}, {}), "too long"),
        ((200, {"error": "overloaded"}, {}), "overloaded"),
        ((200, b"<html>log in</html>", {}), "not a chat completion"),
        ((200, {"choices": []}, {}), "not a chat completion"),
        ((200, b" " * (MAX_BODY_BYTES + 1), {}), "is over"),
        (completion("途中", "error"), "finish_reason error"),
        (completion(None, "content_filter"), "content_filter"),
        (completion(MAIL, "content_filter: RECITATION"), "recitation"),
        (completion(MAIL, "SAFETY"), "safety"),
        (completion(None, "something_new"), "something_new"),
        (completion(MAIL, choice={"native_finish_reason": "PROHIBITED_CONTENT"}), "prohibited"),
        (completion("途中", top={"error": {"code": 502, "message": "upstream"}}), "upstream"),
        (completion("途中", None, choice={"error": {"message": "upstream"}}), "upstream"),
        (completion([{"type": "output_audio"}]), "no part of the reply holds text"),
        ((200, json.dumps(completion()[1], ensure_ascii=False).encode("cp932"), {}), "not UTF-8"),
        ((400, {"error": {"code": "content_filter"}}, {}), "content_filter"),
        (completion("\n" * 140_000 + MAIL), "measured as JSON"),
        (completion(None, "length", reasoning_content="考え中"), STARVED),
        (completion("", "length"), STARVED),
        ((200, {"choices": [{"finish_reason": "length"}]}, {}), STARVED),
        (completion("<think>宛先は部長なので、まず", "length"), STARVED),
        (completion("analysisThe reader is a manager, so", "length"), STARVED),
        (completion("Okay, the user wants a mail to a manager. First I", "length"), STARVED),
        (completion(f"<think>{'どう書こうか。' * 9}</think>お疲れ様で", "length"), STARVED),
        (completion("お疲れ様で", "length", reasoning="どう書こうか。" * 9), STARVED),
        (completion("お疲れ様で", "length", top={"usage": THOUGHT}), STARVED),
        (completion("お疲れ様で", "length", top={"usage": THOUGHT_IN_TOTAL}), STARVED),
    ],
)
def test_a_fault_of_the_server_is_never_taken_for_an_answer(reply, cause):
    with MockEndpoint(lambda request: reply) as server:
        (outcome,) = ask(server)
    assert isinstance(outcome, Failure)
    assert cause in outcome.cause


@pytest.mark.parametrize("header", [lambda: "1", lambda: formatdate(time.time() + 2, usegmt=True)])
def test_retry_after_is_honoured_in_seconds_and_as_a_date(header):
    def respond(request):
        # Made now: a date made before the client has started may have passed.
        return (429, {}, {"Retry-After": header()}) if len(server.requests) == 1 else completion()

    with MockEndpoint(respond) as server:
        assert ask(server, retries=1) == [Reply("0", MAIL)]
    first, second = server.requests
    assert second.at - first.at >= 0.9


def test_a_passing_fault_is_tried_again_and_a_bad_request_is_not():
    with MockEndpoint(in_turn((503, {}, {}), completion(), (400, {}, {}))) as server:
        assert [type(one) for one in ask(server, 2, retries=3, concurrency=1)] == [Reply, Failure]


def test_a_quota_that_returns_tomorrow_is_not_waited_for():
    with MockEndpoint(lambda request: (429, {}, {"Retry-After": "86400"})) as server:
        assert "retry after 86400 s" in ask(server, retries=3)[0].cause
    assert len(server.requests) == 1


def test_a_spent_quota_stops_the_run_at_the_first_request():
    spent = 429, {"error": {"code": "insufficient_quota"}}, {"Retry-After": "1"}
    with MockEndpoint(lambda request: spent) as server:
        with pytest.raises(JaSocialError, match=r"(?s)insufficient_quota.*credit"):
            ask(server, retries=5)
        assert len(server.requests) == 1


def test_a_402_is_waited_out_only_if_it_says_for_how_long():
    wait = 402, {}, {"Retry-After": "0"}
    with MockEndpoint(in_turn(wait, wait, completion(), (402, {}, {}))) as server:
        assert ask(server, retries=1) == [Reply("0", MAIL)]
        with pytest.raises(JaSocialError, match="credit"):
            ask(server, retries=1)


def test_refused_fields_are_changed_once_for_all_threads_and_the_owner_is_told(caplog):
    with MockEndpoint(reasoning_model) as server:
        assert [type(one) for one in ask(server, 20)] == [Reply] * 20
    assert server.requests[-1].body.keys() == {"model", "messages", "max_completion_tokens"}
    renamed, dropped = caplog.messages
    assert "max_completion_tokens is sent instead" in renamed
    assert "temperature 0.0, so none is sent" in dropped


@pytest.mark.parametrize(
    "refusal",
    [
        {"error": {"type": "invalid_request_error", "message": "`temperature` is deprecated."}},
        {"detail": [{"loc": ["body", "temperature"], "msg": "must be above 0"}]},
        b"temperature is fixed for this model",
    ],
)
def test_a_refusal_that_names_the_temperature_drops_it_alone(refusal):
    with MockEndpoint(in_turn((400, refusal, {}), completion())) as server:
        assert ask(server) == [Reply("0", MAIL)]
    assert server.requests[1].body.keys() == {"model", "messages", "max_tokens"}


def test_a_refusal_that_only_repeats_the_request_changes_nothing():
    with MockEndpoint(lambda r: (400, {"message": "bad role", "input": r.body}, {})) as server:
        assert "bad role" in ask(server)[0].cause
    assert len(server.requests) == 1


def test_a_field_of_extra_body_is_never_changed():
    with MockEndpoint(reasoning_model) as server:
        assert "temperature" in ask(server, extra_body='{"temperature": 0.2}')[0].cause


@pytest.mark.parametrize(
    "message",
    ["The maximum context length is 4096 tokens.", "max_tokens must be <= 4000, got more instead"],
)
def test_the_default_limit_is_halved_to_fit_a_small_server_and_a_chosen_one_is_not(message):
    def respond(request):
        fits = request.body["max_tokens"] <= 4000
        return completion() if fits else (400, {"message": message}, {})

    with MockEndpoint(respond) as server:
        assert ask(server) == [Reply("0", MAIL)]
        assert [r.body["max_tokens"] for r in server.requests] == [MAX_TOKENS, 8192, 4096, 2048]
        assert message in ask(server, max_tokens=9000)[0].cause


def test_an_outage_stops_the_run_early():
    with MockEndpoint(lambda request: (502, {}, {})) as server:
        with pytest.raises(JaSocialError, match=f"{OUTAGE} prompts in a row: HTTP 502"):
            ask(server, 5000, concurrency=1)
        assert len(server.requests) < 5000


def test_a_server_that_has_stopped_is_an_error():
    with MockEndpoint() as server:
        pass
    with pytest.raises(JaSocialError, match="can't connect"):
        ask(server)


def test_requests_are_in_flight_together():
    together = threading.Barrier(4, timeout=30)

    def respond(request):
        together.wait()
        return completion()

    with MockEndpoint(respond) as server:
        assert [type(one) for one in ask(server, 8, concurrency=4)] == [Reply] * 8


def test_the_request_holds_the_settings_and_null_removes_a_field(monkeypatch):
    monkeypatch.setenv("MY_KEY", f"{KEY}\n")
    with MockEndpoint() as server:
        ask(
            server,
            endpoint=f"{server.url}/chat/completions/?api-version=2",
            system="短く",
            extra_body='{"max_tokens": null, "seed": 1}',
            api_key_env="MY_KEY",
        )
    (request,) = server.requests
    assert (request.path, request.key) == ("/v1/chat/completions?api-version=2", f"Bearer {KEY}")
    messages = [{"role": "system", "content": "短く"}, {"role": "user", "content": "問0"}]
    assert request.body == {"model": "m", "messages": messages, "temperature": 0, "seed": 1}


def test_a_rejected_key_stops_the_run_and_is_not_repeated(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    with (
        MockEndpoint(lambda request: (401, {"error": f"bad {request.key}"}, {})) as server,
        pytest.raises(JaSocialError, match=r"HTTP 401.*bad Bearer \*\*\*") as raised,
    ):
        ask(server)
    assert KEY not in str(raised.value)


@pytest.mark.parametrize(
    "options",
    [
        lambda url: {"endpoint": url.replace("//", f"//me:{KEY.replace('/', '')}@")},
        lambda url: {"endpoint": f"{url}?api_key={KEY}"},
        lambda url: {"extra_body": f'{{"api_key": "{KEY}"}}'},
        lambda url: {"extra_body": f'{{"headers": {{"Authorization": "{KEY}"}}}}'},
        lambda url: {"api_key_env": KEY},
    ],
)
def test_a_key_is_taken_from_the_environment_alone(options):
    with MockEndpoint() as server, pytest.raises(JaSocialError) as raised:
        ask(server, **options(server.url))
    assert "0123456789" not in str(raised.value)
    assert not server.requests


def test_a_key_that_comes_back_in_a_reply_is_blanked(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    with MockEndpoint(lambda request: completion(f"no credit on {KEY}")) as server:
        assert ask(server) == [Reply("0", "no credit on ***")]
