"""Tell a prompt's instruction from the mail or thread that it quotes."""

import re

REPLY = re.compile(
    "返信|返事|返答|回答|答え|応じ|届[いき]|来[たまて]|受け取|次の|以下の|からの(?:メール|連絡)"
)
MARKED = re.compile(r"^[ \t]*[>＞].*$", re.MULTILINE)
# A line of a chat, pasted with its time and its speaker.
LOGGED = re.compile(
    r"^(?:\[\d\d?:\d\d\] ?[^\s:：]{1,8}|\d\d?:\d\d [^\s:：]{1,8}[:：]).*$", re.MULTILINE
)
# Shorter brackets hold a title or a term.
BRACKETED = re.compile("「[^「」]{14,}」")
TURN = re.compile("^([^\n。、「」:：]{1,14})「([^「」]+)」$", re.MULTILINE)
# What stands before words that the mail is to convey, and before those that it is to answer.
DRAFT = re.compile(
    r"(?:下書き|草稿|走り書き|伝言|メモ|[次下]の文|直して|整えて|伝えて)(?:[^「]{0,24}[。:：\n])?\s*$"
)
POLISH = re.compile("整えて|直して|書き直|添削|清書")
RECEIVED = re.compile(r"(?:から|メール|受信|留守電)[:：]?\s*$")
ANSWERS = re.compile("返[信事答](?:を|して|文|メール|したい)|から(?:次|以下)の")
DICTATED = re.compile("(?:と|って)(?:伝え|書いて|添え|返[信事]?し|答え|いう(?:内容|趣旨)で)")
RULE = re.compile(r"\s*[-=_─━―ー＝*＊]{3,}")
# The line with which a mail program, or a person, announces somebody else's mail.
BANNER = re.compile(
    r"\W*(?:original message|forwarded message|begin forwarded|転送(?:された)?(?:メッセージ|メール)"
    r"|元のメッセージ|受信した?メール|受信メール|以下、?転送|以下、?引用"
    r"|これまでのやり取り)[^。]{0,12}$",
    re.IGNORECASE,
)
SENDER = re.compile(r"\s*(?:from|差出人|送信者)\s?[:：]", re.IGNORECASE)
# Notes name a sender too, but not when the mail was sent.
SENT = re.compile(r"\s*(?:date|sent|送信日時?|受信日時?)\s?[:：]", re.IGNORECASE)
GREETING = re.compile(
    "お世話になって|お疲れ[様さ]|おつかれさま|お願い(?:いた|致)?します|申し上げます"
)
INSTRUCTION = re.compile(
    r"(?:メール|返信|返事|文面|文案|下書き|連絡文).{0,12}(?:書いて|書き|作って|作成|考えて"
    r"|お願い[。！]?$|頼む)"
    r"|返信(?:して|を。)|^\s*[↑※→]|(?:上記|上の|以上を|これを).{0,10}(?:踏まえ|ふまえ|もとに"
    r"|受けて)"
    r"|^\s*(?:あなた|私|わたし|自分)は[^。]{1,30}(?:です)?。|\b(?:write|draft)\b",
    re.IGNORECASE | re.MULTILINE,
)


def split_quote(text: str) -> tuple[str, str]:
    """The instruction and the quote, which is empty if there is none."""
    lines = text.split("\n")
    if (start := _thread_start(lines)) is not None:
        end = _thread_end(lines, start)
        quoted = (line.lstrip(" \t>＞") for line in lines[start:end])
        return "\n".join(lines[:start] + lines[end:]), "\n".join(quoted)
    if marked := MARKED.findall(text):
        return MARKED.sub("", text), "\n".join(line.lstrip(" \t>＞") for line in marked)
    if len(logged := LOGGED.findall(text)) > 1:
        return LOGGED.sub("", text), "\n".join(logged)
    first, _, rest = text.partition("\n")
    enclosed = BRACKETED.match(rest.lstrip())
    if rest and re.search("返信|返事|返答", first) and not (enclosed or _are_notes(lines[1:])):
        return first, rest
    return _split_brackets(text)


def _split_brackets(text: str) -> tuple[str, str]:
    """Brackets hold the turns of a talk, the writer's own draft, or a mail that has come."""
    if len(turns := TURN.findall(text)) > 1:
        return TURN.sub("", text), "\n".join(f"{speaker}:\n{said}" for speaker, said in turns)
    bracketed = BRACKETED.search(text)
    if not bracketed or DICTATED.match(text, bracketed.end()):
        return text, ""
    before, inside, after = text[: bracketed.start()], bracketed[0][1:-1], text[bracketed.end() :]
    if (DRAFT.search(before) or POLISH.search(after)) and not ANSWERS.search(before + after):
        return f"{before}\n{inside}\n{after}", ""
    if REPLY.search(text) or (RECEIVED.search(before) and not after.startswith(("と", "って"))):
        return before + after, inside
    return text, ""


def _thread_start(lines: list[str]) -> int | None:
    """The first line of a thread that is not marked line by line."""
    for at, line in enumerate(lines):
        if MARKED.match(line):
            return None
        below = lines[at + 1 :]
        if BANNER.match(line) or (SENDER.match(line) and any(map(SENT.match, below[:3]))):
            return at
        if (RULE.match(line) or SENDER.match(line)) and any(map(GREETING.search, below[:8])):
            return at
        if RULE.match(line) and REPLY.search("".join(lines[:at])) and not _are_notes(below):
            return at
    return None


def _thread_end(lines: list[str], start: int) -> int:
    """An instruction may follow the thread, after a blank line or a rule."""
    end = len(lines)
    for at in range(len(lines) - 1, start, -1):
        line = lines[at]
        if SENDER.match(line) or MARKED.match(line) or GREETING.search(line):
            break
        if (not line.strip() or RULE.match(line)) and INSTRUCTION.search("\n".join(lines[at:end])):
            end = at
        if RULE.match(line):
            break
    return end


def _are_notes(lines: list[str]) -> bool:
    items = sum(bool(re.match(r"\s*(?:[・\-*●■]|[^。、]{1,8}[:：])", line)) for line in lines)
    return 2 * items >= len(lines) and not any(map(GREETING.search, lines))
