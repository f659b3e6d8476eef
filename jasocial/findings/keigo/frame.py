"""A mail's frame: its name line and greeting, and a letter's opening and closing words."""

import re
from collections.abc import Iterator

from jasocial.findings.keigo.fix import Objection
from jasocial.findings.keigo.season import seasonal_greetings
from jasocial.layers.acts.party import Party
from jasocial.layers.acts.scene import Scene

FORMAL = ("敬具", "敬白", "謹白", "謹言", "拝具")
# Each opening word (頭語) with the closing words (結語) that answer it, the usual one first.
CLOSINGS = {
    "拝啓": FORMAL,
    "拝復": FORMAL,
    "謹啓": ("謹白", *FORMAL),
    "前略": ("草々", "早々", "不一"),
}
OPENING = re.compile(rf"(?:^|(?<=\s))(?:{'|'.join(CLOSINGS)})(?![」』とのをは])")
CLOSING = re.compile(rf"(?:^|(?<=[\s。]))(?:{'|'.join(FORMAL)}|草々|早々|不一|かしこ)(?=[。\s]|$)")
# 前略 says that these are left out.
PLEASANTRY = re.compile("時下|ご?(?:清栄|清祥|健勝|隆盛|繁栄|発展)の(?:こと|段|由)")
GREETS = re.compile(
    "世話にな|[お御]疲れ|おつかれ|こんにちは|こんばんは|おはよう|[は初始]じ?めまして|[は初]じ?めて|失礼|無沙汰|"
    "久しぶり|いつも|平素|日頃|突然|おめでとう|お悔やみ|お見舞い|の候|時下|いかがお過ごし|恐れ入|恐縮"
)
# Thanks, an apology or an acknowledgement opens a reply as well as a greeting does.
REPLIES = re.compile(
    "ありがと|有り?難|感謝|[お御]礼|申し?訳|[すず][みい]ません|済みません|ごめん|[お御]詫び|おわび|陳謝|"
    "迷惑をお|承知|かしこまり|承り|了解|拝受|ごちそう|ご馳走"
)
# A name line that was not told from the body.
CALLS = re.compile("(?:様|さま|各位|御中|先生)へ?[、,]?$")
# A line or two is a reply in a running thread, which needs no frame. With neither a situation nor
# a signature, a few more may still be an extract.
FEWEST_SENTENCES, FEWEST_IN_EXTRACT = 3, 5
# The greeting may follow the writer's name, and the pleasantry may follow 前略 on its own line.
OPENING_SENTENCES = 3


def _first(scene: Scene, word: re.Pattern[str], rule: str) -> Objection | None:
    for line in scene.lines:
        if found := word.search(line.tags.text):
            return Objection(rule, found[0], "", line.index, found.start())
    for part in (scene.people.addressee, scene.mail.signature):
        if found := word.search(part):
            return Objection(rule, found[0], "")
    return None


def in_frame(scene: Scene) -> Iterator[Objection]:
    opening = _first(scene, OPENING, "opening-and-closing")
    closing = _first(scene, CLOSING, "opening-and-closing")
    if opening and not closing:
        yield opening._replace(suggestion=f"{opening.text}（末尾に{CLOSINGS[opening.text][0]}）")
    elif closing and not opening and closing.text != "かしこ":
        pair = next(word for word, closings in CLOSINGS.items() if closing.text in closings)
        yield closing._replace(suggestion=f"{closing.text}（冒頭に{pair}）")
    elif opening and closing and closing.text not in (*CLOSINGS[opening.text], "かしこ"):
        yield closing._replace(suggestion=CLOSINGS[opening.text][0])
    if opening and opening.text == "前略" and _has_pleasantry(scene, opening.sentence or 0):
        yield opening._replace(rule="zenryaku-with-greeting", suggestion="拝啓")
    if scene.upward and not opening and _starts_abruptly(scene):
        yield Objection(
            "no-salutation", "", "宛名と、「お世話になっております」などの挨拶から始める"
        )


def is_letter(scene: Scene) -> bool:
    """Whether it opens as a formal letter does, with 拝啓 or a season's greeting."""
    return _opens_with(OPENING, scene, 0)


def _has_pleasantry(scene: Scene, start: int) -> bool:
    return _opens_with(PLEASANTRY, scene, start)


def _opens_with(words: re.Pattern[str], scene: Scene, start: int) -> bool:
    """A season's greeting does as well as the words."""
    texts = scene.mail.sentences[start : start + OPENING_SENTENCES]
    return any(words.search(text) or any(seasonal_greetings(text)) for text in texts)


def _starts_abruptly(scene: Scene) -> bool:
    texts = scene.mail.sentences
    fewest = FEWEST_SENTENCES if scene.prompt or scene.mail.signature else FEWEST_IN_EXTRACT
    if scene.people.addressee or len(texts) < fewest:
        return False
    if any(map(CALLS.search, texts[:OPENING_SENTENCES])):
        return False
    opening = "".join(texts[:2])
    greets = GREETS.search(opening) or REPLIES.search(opening)
    words = scene.lines[0].words
    called = any(
        w.surface == "、" and scene.lines[0].who(at) is Party.READER for at, w in enumerate(words)
    )
    return not (greets or called or any(seasonal_greetings(texts[0])))
