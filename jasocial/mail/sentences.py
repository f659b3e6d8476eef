"""Split Japanese text into sentences."""

import re
from collections.abc import Iterator

from jasocial.mail.line_breaks import logical_lines

# Several times the longest sentence of a real mail. Past it, text is cut so that all of it is read.
MAX_SENTENCE = 500
# Brackets further apart are two strays, or a way to pass many sentences off as one.
MAX_QUOTATION = 200

PARTNERS = dict(zip("」』）)】]］”", "「『（(【[［“", strict=True))
BRACKET = re.compile("[" + re.escape("".join([*PARTNERS, *PARTNERS.values()])) + "]")
EMOJI = "\u2600-\u27bf\u2b50\u2b55\u203c\u2049\U0001f000-\U0001faff"
TRAILING = (
    rf"(?:[。．！？!?｡…〜～」』）)”{EMOJI}\ufe0f\u200d]|\s[{EMOJI}]+(?=\s|$)"
    r"|[（(][笑泣汗涙][)）]|(?:笑|[wｗ]+)(?=\s|$)|m?[（(][^（()）ぁ-ヿ一-鿿\d]{0,3}[\^_＾´><][^（()）ぁ-ヿ一-鿿]{0,8}[)）]m?)"
    # Bounded, like the URL below, because a match inside brackets is read again after them.
    r"{0,100}"
)
END = re.compile(
    r"(?P<url>https?://[!-~]{1,500})"
    r"|(?:[。｡]|(?P<soft>[！？?]|(?<!<)!)|(?<![\d０-９A-ZＡ-Ｚ．])．(?!．)|(?<=[ぁ-ん])\.(?![.a-z])"
    r"|(?<=[a-z]{3})\.(?=\s[A-Z])"
    rf"|(?<=[^\W\dをにがはのと])(?P<picture>[{EMOJI}]|[（(][笑泣汗涙][)）])"
    r"|(?<=[ねよす])[〜～]+(?![ぁ-ん、])|(?<=[ぁ-ん])(?:笑|[wｗ]+)(?=\s))" + TRAILING
)
PLAIN_SENTENCE = re.compile(r"[ぁ-ヿ一-鿿々、\d]*[。！？]?")
# 行ける？って聞かれた, ケーキ🍰を買った
GOES_ON = {
    "soft": re.compile(r"って|と[、思言聞いの]|など|なんて|[、，]"),
    "picture": re.compile(r"[をがにのはでと](?![ぁ-ん])|を|って|です|[、，]"),
}


def split_sentences(text: str) -> list[str]:
    """The sentences of a text. Nothing is dropped but the white space between them.

    A sentence ends at 。, ．, a run of ！ and ？, an emoji, or a line end that does not fall in
    mid-sentence, but never inside a pair of brackets or a URL.
    """
    return [
        piece
        for line in logical_lines(text)
        for sentence in _split_line(line)
        for at in range(0, len(sentence), MAX_SENTENCE)
        if (piece := sentence[at : at + MAX_SENTENCE].strip())
    ]


def _split_line(line: str) -> Iterator[str]:
    if PLAIN_SENTENCE.fullmatch(line):
        yield line
        return
    pairs = _outer_pairs(line)
    start = position = 0
    while end := END.search(line, position):
        position = end.end()
        while pairs and pairs[-1][1] <= end.start():
            pairs.pop()
        if pairs and pairs[-1][0] < end.start():
            opening, closing = pairs[-1]
            # A remark in parentheses can be a sentence of its own.
            if not (opening == start and line[opening] in "（(" and position == closing):
                position = min(position, closing)
                continue
        if end["url"] or any(end[k] and rest.match(line, position) for k, rest in GOES_ON.items()):
            continue
        yield line[start:position].strip()
        start = position
    yield line[start:].strip()


def _outer_pairs(line: str) -> list[tuple[int, int]]:
    """The spans of the outermost matched brackets, last first."""
    unclosed: dict[str, list[int]] = {opening: [] for opening in PARTNERS.values()}
    pairs: list[tuple[int, int]] = []
    for bracket in BRACKET.finditer(line):
        if bracket[0] in unclosed:
            unclosed[bracket[0]].append(bracket.start())
        elif waiting := unclosed[PARTNERS[bracket[0]]]:
            start = waiting.pop()
            if bracket.start() - start <= MAX_QUOTATION:
                while pairs and pairs[-1][0] > start:
                    pairs.pop()
                pairs.append((start, bracket.end()))
    return pairs[::-1]
