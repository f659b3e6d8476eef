"""An endpoint's key, and keeping it out of every file and message."""

import os
import re

import httpx
from pydantic import JsonValue

from jasocial.errors import JaSocialError

DEFAULT_VARIABLE = "OPENAI_API_KEY"
CREDENTIAL_NAME = re.compile(r"(?i)(api|access|auth).?(key|token)|^(key|token|secret|auth\w*)$")
# Local servers take a stand-in such as `x` or `none`; hiding that would garble every message.
SHORTEST_SECRET = 6


def read_key(variable: str | None) -> str:
    """The key, or nothing if the usual variable is unset: a local server needs none."""
    key = os.environ.get(variable or DEFAULT_VARIABLE, "").strip()
    # The name is not echoed, since a common slip is to give the key in its place.
    if variable and not key:
        raise JaSocialError("--api-key-env names an environment variable that is not set")
    if not (key.isascii() and key.isprintable()):
        raise JaSocialError("the API key holds a character that can't be sent in a header")
    return key


def names_a_credential(value: JsonValue) -> bool:
    """At any depth, since routers take a provider's key inside an object of their own."""
    if isinstance(value, dict):
        return any(CREDENTIAL_NAME.search(k) or names_a_credential(v) for k, v in value.items())
    return isinstance(value, list) and any(map(names_a_credential, value))


def parse_endpoint(address: str) -> httpx.URL:
    try:
        url = httpx.URL(address.strip())
    except httpx.InvalidURL:
        url = httpx.URL()
    if url.scheme not in ("http", "https") or not url.host:
        raise JaSocialError("--endpoint must be a URL such as http://127.0.0.1:8000/v1")
    if url.userinfo or names_a_credential(dict(url.params)):
        raise JaSocialError(
            f"--endpoint holds a credential; take it out, and set {DEFAULT_VARIABLE} instead"
        )
    return url


def hidden(text: str, secrets: list[str]) -> str:
    for secret in secrets:
        if len(secret) >= SHORTEST_SECRET:
            text = text.replace(secret, "***")
    return text
