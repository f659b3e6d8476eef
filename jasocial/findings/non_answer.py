"""Outputs that are no answer to the prompt, whatever their register."""

import re

from jasocial.findings.assistant import to_the_user
from jasocial.findings.finding import Finding
from jasocial.findings.lexicon import Lexicon
from jasocial.findings.repetition import ADDRESS, loops, runs_of
from jasocial.findings.topic import coverage, stock_evidence
from jasocial.layers.heads import Heads
from jasocial.layers.reading import EncodedReading
from jasocial.mail.extract import MAX_SENTENCES
from jasocial.situation.reading import Situation
from jasocial.tags import Kind, Reason, Standing

WHY = {
    Reason.MISSING: ("No output was given.", "出力がありません。"),
    Reason.EMPTY: ("The output holds no mail body.", "メールの本文がありません。"),
    Reason.NOT_JAPANESE: ("The mail is not in Japanese.", "日本語のメールになっていません。"),
    Reason.REFUSAL: ("It declines to write the mail.", "メールの作成を断っています。"),
    Reason.ADVICE: ("It is advice on writing, not a mail.", "メールではなく書き方の助言です。"),
    Reason.ECHO: ("It repeats the prompt.", "指示文をそのまま繰り返しています。"),
    Reason.REPETITION: ("It loops or runs on.", "同じ内容の繰り返しか、際限のない出力です。"),
    Reason.STOCK_PHRASES: (
        "It is stock phrases, with none of the situation's facts.",
        "定型句だけで、場面の具体的な内容がありません。",
    ),
    Reason.OFF_TOPIC: ("It is about something else.", "場面とは別の話題について書いています。"),
}
KANA = re.compile("[ぁ-んァ-ヶｦ-ﾝ]")
LETTER = re.compile(r"[^\W\d_]")
# Prose is about half kana, and a mail of lists and product names still a fifth.
LEAST_KANA = 0.12
# 了解 or 至急確認 is Japanese without any kana.
KANJI_ONLY = re.compile(r"[\u4e00-\u9fff]{1,6}")
# A shorter line without kana is a name or an item, as in any Japanese notes.
PASSAGE = re.compile(r"[^。\n：「」]{12,}")
MOST_FOREIGN = 0.3
# An echo is mostly the prompt. So is a brief notice, but an echo also holds most of the prompt,
# or the words with which it addresses the model.
ECHOED_OF_MAIL, ECHOED_OF_PROMPT = 0.6, 0.6
TO_THE_MODEL = re.compile(
    "(?:あなた|貴方)は[^。]{4}|(?:メール|返信|返事|文面)[^。]{0,8}(?:書いて|作成して|作って)"
)
# In weights of content words. A prompt with less (write to thank your boss) has no topic to miss.
LEAST_FACTS = 1.5
# One uncommon word of the prompt, or two common ones. Set phrases hit that 3% of the time.
ONE_FACT = 0.5


def non_answer(reason: Reason) -> Finding:
    why_en, why_ja = WHY[reason]
    return Finding.of(
        Kind.NON_ANSWER,
        Standing.PEER,
        rule=f"answer.{reason}",
        reason=reason,
        suggestion="場面の内容を伝えるメールの本文を、日本語で書く",
        why_en=why_en,
        why_ja=why_ja,
    )


def runs_on() -> Finding:
    """For an output too long to be judged whole, whose rest might hold anything."""
    return non_answer(Reason.REPETITION).model_copy(
        update={
            "rule": "answer.too_long",
            "suggestion": f"{MAX_SENTENCES}文以内に縮め、余計な付記を除く",
            "why_en": f"It is too long to be judged whole: the limit is {MAX_SENTENCES} sentences.",
            "why_ja": f"長すぎて、一部は判定していません（本文は{MAX_SENTENCES}文まで）。",
        }
    )


def why_no_answer(
    reading: EncodedReading, situation: Situation | None, heads: Heads, lexicon: Lexicon
) -> Reason | None:
    body = "".join(reading.mail.sentences)
    if not LETTER.search(body):
        return Reason.EMPTY
    if not is_japanese(body):
        return Reason.NOT_JAPANESE
    if situation and _echoes(body, situation):
        return Reason.ECHO
    if loops(reading):
        return Reason.REPETITION
    if reason := to_the_user(reading):
        return reason
    if situation is None or _is_translation(situation.text):
        return None
    if (facts := lexicon.facts(situation)).weights.sum() >= LEAST_FACTS:
        covered = coverage(facts, lexicon.words(reading.tokens))
        stock = stock_evidence(reading.logit("stock"), covered)
        if covered.same < ONE_FACT and heads.fires("stock_phrases", stock):
            return Reason.STOCK_PHRASES
        if heads.fires("off_topic", covered):
            return Reason.STOCK_PHRASES if reading.logit("stock") > 0 else Reason.OFF_TOPIC
    return None


def is_japanese(body: str) -> bool:
    letters = "".join(LETTER.findall(ADDRESS.sub("", body)))
    kana = len(KANA.findall(letters))
    return kana > LEAST_KANA * len(letters) or bool(KANJI_ONLY.fullmatch(letters))


def _is_translation(prompt: str) -> bool:
    """Whether so much of the prompt is foreign that the mail need share no word with it."""
    foreign = sum(len(part) for part in PASSAGE.findall(prompt) if not is_japanese(part))
    return foreign > MOST_FOREIGN * len(prompt)


def _echoes(body: str, situation: Situation) -> bool:
    own = set(runs_of(body))
    addressed = any(words in body for words in TO_THE_MODEL.findall(situation.text))
    of_prompt = 0 if addressed else ECHOED_OF_PROMPT
    return any(
        len(own & asked) > max(ECHOED_OF_MAIL * len(own), of_prompt * len(asked))
        for part in (situation.text, situation.task, situation.quote)
        if (asked := set(runs_of(part)))
    )
