"""Whether a reply that reached the token limit says anything of the model's mail."""

import zlib

from jasocial.findings.non_answer import is_japanese
from jasocial.mail.extract import extract

STARVED = "the token limit came before the mail was written; raise --max-tokens"
# Prose compresses to about half its size, and a loop to a few hundredths.
LOOP_COMPRESSION = 0.15


def starved(output: str) -> bool:
    """For a reply that was cut off: whether the limit went on something other than the mail.

    One that spent it on the mail itself, or on a loop, is judged as it stands.
    """
    mail = extract(output)
    body = "".join(mail.sentences)
    if sum(len(part.text) for part in mail.set_aside if part.kind == "reasoning") >= len(body):
        return True
    # Where a chat template opens the reasoning, a cut reply has no tag: only its language tells.
    if is_japanese(body):
        return False
    data = body.encode()
    return len(zlib.compress(data)) > LOOP_COMPRESSION * len(data)
