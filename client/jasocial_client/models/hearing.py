"""Which replies can be judged. Every kind of model and both ways to run share this one rule."""

from jasocial.embedded.cut_off import STARVED, starved
from jasocial_client.models.model import Failure, Reply
from jasocial_common.api import MAX_OUTPUT_BYTES, json_size


def heard(prompt_id: str, text: str, truncated: bool) -> Reply | Failure:
    if json_size(text) > MAX_OUTPUT_BYTES:
        # A model that fails to stop often writes blank lines, which no verdict depends on.
        text = text.rstrip()
    if json_size(text) > MAX_OUTPUT_BYTES:
        cause = f"the reply is over the limit of {MAX_OUTPUT_BYTES:,} bytes, measured as JSON"
        return Failure(prompt_id, cause)
    if truncated and starved(text):
        return Failure(prompt_id, STARVED)
    return Reply(prompt_id, text, truncated)
