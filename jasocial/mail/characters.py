"""Undo what transport does to text: line ends, escapes and characters that nobody can see."""

import re
import unicodedata

LINE_END = re.compile("\r\n?|[\v\f\x85\u2028\u2029]")
SURROGATE = re.compile("[\ud800-\udfff]")
# An invisible character inside a word would hide it from the analyser. The joiner stays between
# emoji, where it makes one picture of several.
INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u180e\u200b\u200c\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
    "|\u200d(?![\u2600-\u2bff\U0001f000-\U0001faff])"
)
# Text from macOS may hold が as か and a mark. NFC of a whole text is quadratic in a run of marks.
SPLIT_KANA = re.compile("[ぁ-ヾ][\u3099\u309a]")
ESCAPED_LINE_END = re.compile(r"(?:\\r)?\\n")
# In C:\new the backslash belongs to a path.
SURELY_ESCAPED = re.compile(r"\\n(?![a-z])")


def visible_text(output: str) -> str:
    """The text with `\\n` line ends, nothing invisible, and nothing that UTF-8 cannot hold."""
    text = SPLIT_KANA.sub(lambda kana: unicodedata.normalize("NFC", kana[0]), output)
    if text.replace("\n", "").isprintable():
        return text
    text = INVISIBLE.sub("", LINE_END.sub("\n", text))
    return SURROGATE.sub("\ufffd", text)


def unescape_line_ends(text: str) -> str:
    """Read a backslash and an n as a line end, where they outnumber the real ones."""
    if len(SURELY_ESCAPED.findall(text)) > text.strip().count("\n"):
        return ESCAPED_LINE_END.sub("\n", text)
    return text
