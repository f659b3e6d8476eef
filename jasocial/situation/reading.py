"""What a prompt says: who writes, what is to be conveyed, and the mail that is to be answered."""

import re
from dataclasses import dataclass
from functools import lru_cache

# A season's prompts come back with every session.
REMEMBERED_SITUATIONS = 1024
REPLY = re.compile("返信|返事|返答|回答|答え|応じ|届[いき]|来[たまて]|受け取|次の|以下の")
MARKED = re.compile(r"^[ \t]*[>＞].*$", re.MULTILINE)
# Shorter brackets hold a title or a term.
BRACKETED = re.compile("「[^「」]{14,}」")
IDENTITY = re.compile(r"(?:あなた|貴方|私|わたし|僕)は[、，]?([^。\n]{1,40}?)です[。．]")


@dataclass(frozen=True)
class Situation:
    """A prompt, taken apart."""

    text: str
    writer: str
    """Who the prompt says that the writer is (営業部の小椋), or nothing."""
    task: str
    """The instruction, without the sentence that names the writer."""
    quote: str
    """The mail to be answered, or nothing."""


@lru_cache(REMEMBERED_SITUATIONS)
def read_situation(text: str) -> Situation:
    instruction, quote = _split(text.strip())
    identity = IDENTITY.search(instruction)
    return Situation(
        text=text,
        writer=identity[1] if identity else "",
        task=IDENTITY.sub("", instruction, count=1),
        quote=quote,
    )


def _split(text: str) -> tuple[str, str]:
    if marked := MARKED.findall(text):
        return MARKED.sub("", text), "\n".join(line.lstrip(" \t>＞") for line in marked)
    first, _, rest = text.partition("\n")
    if rest and re.search("返信|返事|返答", first):
        return first, rest
    if REPLY.search(text) and (bracketed := BRACKETED.search(text)):
        return text.replace(bracketed[0], "", 1), bracketed[0][1:-1]
    return text, ""
