"""An OpenAI-compatible server on loopback that does what a test tells it."""

import json
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

MAIL = "お疲れ様です。\n来週の打ち合わせの資料をお送りします。\nご確認をお願いいたします。"


class Request(NamedTuple):
    path: str
    key: str | None
    body: dict
    at: float

    @property
    def prompt(self):
        return self.body["messages"][-1]["content"]


def completion(content=MAIL, finish_reason="stop", *, top=(), choice=(), **message):
    choice = {
        "index": 0,
        "message": {"role": "assistant", "content": content, **message},
        "finish_reason": finish_reason,
        **dict(choice),
    }
    body = {"id": "1", "object": "chat.completion", "created": 0, "model": "m", "choices": [choice]}
    return 200, body | dict(top), {}


def reasoning_model(request):
    """It refuses the two usual fields, one at a time."""
    for name, code in ("max_tokens", "unsupported_parameter"), ("temperature", "unsupported_value"):
        if name in request.body:
            return (
                400,
                {"error": {"message": "Not for this model.", "param": name, "code": code}},
                {},
            )
    details = {"completion_tokens_details": {"reasoning_tokens": 200}}
    return completion(top={"usage": {"prompt_tokens": 10, "completion_tokens": 230, **details}})


class MockEndpoint(ThreadingHTTPServer):
    """`respond(request)` gives the status, the body and the headers."""

    request_queue_size = 64

    def __init__(self, respond=lambda request: completion()):
        super().__init__(("127.0.0.1", 0), Handler)
        self.respond = respond
        self.requests = []
        self.url = f"http://127.0.0.1:{self.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        # A client that a test kills leaves half a request, or reads no reply.
        with suppress(ConnectionError, json.JSONDecodeError):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            request = Request(self.path, self.headers["Authorization"], body, time.monotonic())
            self.server.requests.append(request)
            status, reply, headers = self.server.respond(request)
            data = reply if isinstance(reply, bytes) else json.dumps(reply).encode()
            self.send_response(status)
            for name, value in {"Content-Type": "application/json", **headers}.items():
                self.send_header(name, value)
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            self.wfile.write(data)

    def log_message(self, *_):
        pass
