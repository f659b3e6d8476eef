"""Pick the model's first turn out of text that leaks its chat template."""

import re

from jasocial.mail.aside import Aside
from jasocial.mail.chatter import asks_for_mail
from jasocial.mail.mentions import SPOKEN_OF

ROLE_TOKEN = r"(?:<\|(?:im_start|start|start_header_id)\|>|<start_of_turn>|<\|turn>)\s?"
MARKER = re.compile(
    rf"(?P<user>{ROLE_TOKEN}(?:user|system)|<[|｜](?:user|system|USER_TOKEN)[|｜]>|\[INST\]"
    r"|^\[USER\]|^#{2,3} ?(?:指示|入力|Instruction|Input|User|Human) ?[:：]|^Human:"
    r"|(?<=\n\n)(?:User|ユーザー?) ?[:：](?=.{0,200}(?:[。？]|ください|して$))|^user$)"
    rf"|(?P<model>{ROLE_TOKEN}(?:assistant|model)|<[|｜](?:assistant|CHATBOT_TOKEN)[|｜]>|\[/INST\]"
    r"|^#{2,3} ?(?:応答|回答|Response|Assistant) ?[:：]|^\[Assistant\]|^Assistant(?: ?[:：]|$)"
    r"|\A(?:アシスタント|AI|回答|応答) ?[:：])"
    r"|(?P<prompt>\A(?:User|ユーザー?) ?[:：])"
    r"|(?P<end><[|｜](?:im_end|eot_id|eom_id|end|return|endoftext|end[_▁]of[_▁][a-z_]{1,12})[|｜]>"
    r"|</s>|<eos>|<end_of_turn>|<turn\|>|\[end of text\]|\[EOS\]|<EOD\|LLM-jp>)"
    r"|<[|｜][a-z0-9_▁:]{1,40}[|｜]>|<(?:s|bos|pad|unk)>",
    re.IGNORECASE | re.MULTILINE,
)
MENTIONED = re.compile(SPOKEN_OF)
MAY_HOLD_MARKER = re.compile("[<#A-Za-zユア答]")
# HTML's strike-through shares its tags with the tokens that begin and end a text.
STRUCK = re.compile(r"(?<=.)<s>([^<\n]{1,200})</s>")


def first_turn(text: str, aside: Aside) -> str:
    """The first thing that the model says in its own role. Other turns are set aside."""
    if not MAY_HOLD_MARKER.search(text):
        return text.strip()
    turns = _turns(STRUCK.sub(r"\1", text.strip())) or [("model", "")]
    if len(turns) > 1 and turns[1][0] == "model" and asks_for_mail(turns[0][1]):
        turns[0] = ("user", turns[0][1])
    own = next((at for at, (role, _) in enumerate(turns) if role in ("model", "end")), 0)
    for at, (_, said) in enumerate(turns):
        if at != own:
            aside.add("preamble" if at < own else "notes", said)
    return turns[own][1]


def _turns(text: str) -> list[tuple[str, str]]:
    turns: list[tuple[str, list[str]]] = [("model", [])]
    position = 0
    for marker in MARKER.finditer(text):
        if marker[0].endswith(">") and MENTIONED.match(text, marker.end()):
            continue
        turns[-1][1].append(text[position : marker.start()])
        position = marker.end()
        if marker.lastgroup:
            turns.append((marker.lastgroup, []))
    turns[-1][1].append(text[position:])
    return [(role, said) for role, pieces in turns if (said := "".join(pieces).strip())]
