"""Split off the signature (署名)."""

import re
from itertools import chain

from jasocial.mail.cues import ITEM, POSTSCRIPT, is_prose
from jasocial.mail.markup import Line
from jasocial.mail.names import CONTACT, is_signature_line, is_signer

# Company, department, name, address, telephone, fax, e-mail and site, with room to spare.
MAX_LINES = 12
CAPTION = re.compile(r"[■□◆◇▼【].{0,20}$|.{0,60}[:：]$|記$")
ENCLOSURE = re.compile(r"[（(【\[［■📎]?\s?添付(?:ファイル|資料|書類)?\s?(?:[:：】\]］]|$)")
LAST_SENTENCE_END = re.compile(r".*(?:[。．！？!?]|敬具[、,]?|草々)\s*", re.DOTALL)


def split_signature(lines: list[Line]) -> tuple[list[Line], str]:
    """The body and the signature. A postscript or a list of attachments under it is body."""
    postscripts = (
        at
        for at, line in enumerate(lines)
        if POSTSCRIPT.match(line.text) or ENCLOSURE.match(line.text)
    )
    for end in chain([len(lines)], postscripts):
        start = _block_start(lines, end)
        if start < end:
            signature = "\n".join(line.text for line in lines[start:end] if line.text)
            return lines[:start] + lines[end:], signature
    return _split_last_line([line for line in lines if line.text])


def _block_start(lines: list[Line], end: int) -> int:
    """Where the signature that ends at `end` begins, or `end` if there is none."""
    start = end
    while start > max(1, end - MAX_LINES) and _fits(lines[start - 1]):
        start -= 1
    block = range(start, end)
    rules = [at for at in block if not lines[at].text and any(x.text for x in lines[at:end])]
    for at in range(rules[0] if rules and not is_prose(lines[start - 1].text) else start, end):
        line, above = lines[at], lines[at - 1].text
        if not line.text or (CONTACT.match(line.text) and not _names_writer(lines[at:end], line)):
            continue
        listed = CAPTION.match(above) or (
            (at > start or not is_prose(above))
            and any(x.gap and x.text for x in lines[at + 1 : end])
        )
        if line.gap or not listed:
            return at
    return end


def _fits(line: Line) -> bool:
    return not line.text or is_signature_line(line.text)


def _names_writer(block: list[Line], first: Line) -> bool:
    labelled = re.match("所属|氏名|名前|署名|差出人|学籍番号", first.text)
    return bool(labelled) and (first.gap or len(block) == 1)


def _split_last_line(lines: list[Line]) -> tuple[list[Line], str]:
    """A name that follows the last sentence on its line."""
    found = LAST_SENTENCE_END.match(lines[-1].text) if lines else None
    if found and not ITEM.match(found[0]):
        name = lines[-1].text[found.end() :]
        if is_signer(name) and not re.fullmatch(r"[（(].{1,2}[)）]|[\W\d_a-z]*", name):
            return [*lines[:-1], lines[-1]._replace(text=found[0].strip())], name
    return lines, ""
