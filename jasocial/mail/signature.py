"""Split off the signature (署名)."""

import re
from itertools import chain, islice

from jasocial.mail.cues import ITEM, POSTSCRIPT, is_prose
from jasocial.mail.markup import Line
from jasocial.mail.names import CONTACT, is_affiliation, is_signature_line, is_signer

# Company, department, name, address, telephone, fax, e-mail and site, with room to spare.
MAX_LINES = 12
# Each is tried as the end of a signature, and no mail has more.
MAX_POSTSCRIPTS = 20
CAPTION = re.compile(r"[■□◆◇▼【].{0,20}$|.{0,60}[:：]$|記$")
ENCLOSURE = re.compile(r"[（(【\[［■📎]?\s?添付(?:ファイル|資料|書類)?\s?(?:[:：】\]］]|$)")
# In plain speech a last line with no full stop is as likely a sentence as a name.
POLITE = re.compile("(?:ます|です|ました|ません|ください)か?[。．？]")
ANNOUNCES_LIST = re.compile("(?:以下|下記|次)の(?:とおり|通り)です")
LAST_SENTENCE_END = re.compile(r".*(?:[。．！？!?]|敬具[、,]?|草々)\s*", re.DOTALL)


def split_signature(lines: list[Line]) -> tuple[list[Line], str]:
    """The body and the signature. A postscript or a list of attachments under it is body."""
    postscripts = (
        at
        for at, line in enumerate(lines)
        if POSTSCRIPT.match(line.text) or ENCLOSURE.match(line.text)
    )
    for end in chain([len(lines)], islice(postscripts, MAX_POSTSCRIPTS)):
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
    start = min(start, _business_block_start(lines, end))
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


def _business_block_start(lines: list[Line], end: int) -> int:
    """Where a last paragraph that is headed by a firm's name begins, or `end`."""
    last = end - 1 if end and lines[end - 1].text else end - 2
    top = next((at for at in range(last, max(0, end - MAX_LINES), -1) if lines[at].gap), None)
    if top is None or CAPTION.match(lines[top - 1].text):
        return end
    block = [line.text for line in lines[top : last + 1]]
    ruled = not lines[top - 1].text
    if not (is_signer(block[0]) or is_affiliation(block[0])):
        return end
    # Under a rule, a contact line vouches for the slogans and opening hours around it.
    vouched = ruled and any(map(CONTACT.match, block)) and not any("。" in text for text in block)
    named = all(is_signature_line(text) or is_affiliation(text) for text in block)
    polite = any(POLITE.search(line.text) for line in lines[:top])
    listed = ANNOUNCES_LIST.search(lines[top - 1].text)
    return top - ruled if vouched or (named and polite and not listed) else end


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
