"""Take Markdown's emphasis, links, code marks and escapes out of one line."""

import re

from markdown_it import MarkdownIt

from jasocial.mail.aside import Aside
from jasocial.mail.characters import visible_text

MARKUP = re.compile(r"[*_`]|\]\(|\\[#.>\-\[\]]|&#?\w{1,10};|<(?:https?:|[\w.]{1,40}@)")
# CommonMark leaves **「件名」**を alone, because Japanese puts no space beside the marks.
# After a digit, stars mask a number (20**年).
PAIRED = re.compile(r"(?<![\d*])(\*\*\*?|~~)(?![*~])([^*~]{1,500})\1")
IDENTIFIER = re.compile("[a-z][a-z0-9_]*|[A-Z][A-Z0-9_]*")
WORD_START = re.compile(r"[^\W_a-z]|[a-z]{2}|[「『（【\[〇○◯※・■]")


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        # [氏名](内線) is a placeholder with a remark.
        return url.startswith(("http", "mailto:", "tel:", "www.", "#", "/"))

    def normalizeLink(self, url: str) -> str:
        return url

    def normalizeLinkText(self, link: str) -> str:
        return link


PARSER = _Parser("zero", {"maxNesting": 5}).enable(
    ["emphasis", "link", "image", "autolink", "backticks", "escape", "entity"]
)
# The parser compiles its rules on first use, which is not safe to do from two threads.
PARSER.parseInline("*a*")


def without_bold(line: str) -> str:
    """The line without paired bold and strike-through marks. Struck words are still read."""
    return PAIRED.sub(r"\2", line) if "**" in line or "~~" in line else line


def without_inline_markup(line: str, aside: Aside) -> str:
    """The words of a line. A link's target and title are notes."""
    tokens = PARSER.parseInline(line)[0].children or []
    pieces: list[str] = []
    kept_marks: list[str] = []
    for at, token in enumerate(tokens):
        if token.type in ("link_open", "image"):
            shown = tokens[at + 1].content if token.type == "link_open" else ""
            for hidden in (token.content, *map(str, token.attrs.values())):
                if hidden.removeprefix("mailto:") != shown:
                    aside.add("notes", visible_text(hidden))
        elif token.type in ("em_open", "strong_open"):
            emphasis = _emphasises(token.markup, "".join(pieces[-1:]), tokens[at + 1].content)
            kept_marks.append("" if emphasis else token.markup)
            pieces.append(kept_marks[-1])
        elif token.type in ("em_close", "strong_close"):
            pieces.append(kept_marks.pop())
        else:
            pieces.append(token.content)
    return visible_text("".join(pieces)).replace("\n", " ")


def _emphasises(marks: str, before: str, inside: str) -> bool:
    """The marks of __init__.py, (*^^*) and 3*4*5 emphasise nothing."""
    if marks[0] == "_" and IDENTIFIER.fullmatch(inside):
        return False
    product = inside[:1].isdigit() and before[-1:].isdigit()
    return len(marks) > 1 or not inside or bool(WORD_START.match(inside) and not product)
