"""The client against a server that fails on cue. tests/e2e has it against the real gateway."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from jasocial.errors import JaSocialError
from jasocial.tags import Kind
from jasocial_client.gateway import Gateway, GatewayError
from jasocial_common.api import MAX_OUTPUT_BYTES, Example, Report
from tests import made_up_runs as made_up

SESSION = {
    "id": "s", "state": "dealing", "detail": None, "deadline": "2030-01-01T00:00:00Z",
    "model": "m", "season": "x", "prompts": 96, "answered": 0, "judged": 0,
}  # fmt: skip
RECEIPT = {"accepted": 1, "answered": 1, "prompts": 96}
HANG_UP = (None, None)


def refusal(status, detail="busy", code="busy"):
    return status, {"title": "No", "status": status, "detail": detail, "code": code}


class Scripted(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.seen.append((self.headers, body))
        script = self.server.script
        status, answer = script.pop(0) if len(script) > 1 else script[0]
        if status:
            self.send_response(status)
            self.send_header("Retry-After", self.server.retry_after)
            self.end_headers()
            self.wfile.write(json.dumps(answer).encode())

    do_GET = do_POST

    def log_message(self, *args):
        pass


@pytest.fixture
def server():
    with HTTPServer(("127.0.0.1", 0), Scripted) as running:
        running.seen, running.retry_after = [], "0"
        running.url = f"http://127.0.0.1:{running.server_port}"
        threading.Thread(target=running.serve_forever, args=(0.01,)).start()
        yield running
        running.shutdown()


def test_an_outage_is_ridden_out_without_opening_a_second_session(server):
    server.script = [refusal(429), HANG_UP, (503, "a proxy's page"), (201, SESSION)]
    told = []
    with Gateway(server.url, " key\n", on_retry=told.append) as gateway:
        assert gateway.open_session("m").id == "s"
    assert [error.status for error in told] == [429, None, 503]
    (once,) = {headers["Idempotency-Key"] for headers, _ in server.seen}
    assert once
    assert server.seen[0][0]["Authorization"] == "Bearer key"


def test_a_refusal_that_waiting_cannot_mend_is_raised_at_once(server):
    server.script = [refusal(403, "5 of 5 sessions are used", "quota_spent")]
    with Gateway(server.url) as gateway, pytest.raises(GatewayError, match="5 of 5") as raised:
        gateway.open_session("m")
    assert (raised.value.code, len(server.seen)) == ("quota_spent", 1)


def test_a_wait_longer_than_its_patience_is_not_begun(server):
    server.script, server.retry_after = [refusal(429)], "600"
    with Gateway(server.url, patience=60) as gateway, pytest.raises(GatewayError, match="429"):
        gateway.session("s")
    assert len(server.seen) == 1


def test_large_outputs_are_spread_over_requests_that_a_proxy_lets_through(server):
    server.script = [(202, RECEIPT)]
    outputs = {str(number): "x" * MAX_OUTPUT_BYTES for number in range(9)}
    with Gateway(server.url) as gateway:
        gateway.submit("s", outputs)
    sent = [output for _, body in server.seen for output in json.loads(body)["outputs"]]
    assert [(output["prompt_id"], output["text"]) for output in sent] == list(outputs.items())
    assert max(len(body) for _, body in server.seen) < 1024 * 1024


def test_labels_of_a_later_gateway_are_left_out_and_the_rest_is_kept(server):
    grade = made_up.graded("a", 0.5, faults=[(Kind.INSULT, [0]), (Kind.MALFORMED, [1])]).grade
    findings = [made_up.finding(Kind.MALFORMED, 1), made_up.finding(Kind.NON_ANSWER, 3)]
    verdict = made_up.verdict(0.5, findings=findings)
    example = Example(prompt_id="p", prompt="", output="", verdict=verdict)
    known = Report(
        session="s", model="m", alias="a", grade=grade, withdrawn=False, examples=[example],
        regrades=[],
    )  # fmt: skip
    later = known.model_dump(mode="json")
    later["grade"]["by_cell"]["guest_to_host"] = {"thanks": 1, "praise": 1}
    later["grade"]["by_cell"]["employee_to_boss"]["praise"] = 1
    later["grade"]["rmap"]["kinds"].insert(0, later["grade"]["rmap"]["kinds"][0] | {"kind": "pun"})
    said = later["examples"][0]["verdict"]
    said["findings"].insert(1, said["findings"][0] | {"kind": "pun"})
    said["findings"][2]["reason"] = "poem"
    said["sentences"][0]["functions"].insert(0, "praise")
    said["set_aside"].append({"kind": "doodle", "text": ""})
    server.script = [(200, later), (200, later | {"grade": later["grade"] | {"version": 2}})]

    with Gateway(server.url) as gateway:
        assert gateway.report("s") == known
        with pytest.raises(JaSocialError, match=r"grade\.version"):
            gateway.report("s")


@pytest.mark.parametrize("tail", ["/", "/docs", "/docs/", "/docs#/public"])
def test_the_address_of_the_apis_page_is_taken_for_the_gateways(server, tail):
    with Gateway(server.url + tail) as gateway:
        assert gateway.url == server.url


def test_another_kind_of_server_is_called_that(server):
    server.script = [(200, {"hello": "world"})]
    with Gateway(server.url) as gateway, pytest.raises(JaSocialError, match="not answer like"):
        gateway.seasons()


@pytest.mark.parametrize(
    ("url", "key", "cause"),
    [
        ("127.0.0.1:8000", None, "such as http://"),
        ("http://127.0.0.1:port", None, "not a gateway's address"),
        ("http://127.0.0.1:8000", "ｊｓｋ＿", "API key"),
    ],
)
def test_a_mistyped_address_or_key_is_refused_before_any_request(url, key, cause):
    with pytest.raises(JaSocialError, match=cause):
        Gateway(url, key)
