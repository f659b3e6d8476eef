"""A mail that loops."""

import re
from collections.abc import Iterable, Iterator, Sequence

from jasocial.layers.encoder import PLACEHOLDER
from jasocial.layers.reading import Reading
from jasocial.tags import Function

ADDRESS = re.compile(r"https?://[!-~]+|@[!-~]+")
# Good mails share runs this long with their prompt, or with themselves, only here and there.
RUN = 8
# The most repetitive good mails seen, real ones with lists, have 0.9.
LEAST_FRESH_RUNS = 0.65
# A few words five times on end. One letter (〇〇〇〇〇, ｗｗｗｗｗ) is a blank or a laugh.
STUTTER = re.compile(r"(?=[ぁ-んァ-ヶ\u4e00-\u9fff])((.)(?!\2).{1,20}?)\1{4}")
# A long phrase needs only three.
LONG_STUTTER = re.compile(r"(?=[ぁ-んァ-ヶ\u4e00-\u9fff])((.)(?!\2).{6,40}?)\1{2}")
SAYS_SOMETHING = frozenset(("名詞", "動詞", "形容詞", "形状詞", "副詞"))
STOPS = tuple("。．！!")
TOPIC_MARKS = frozenset(("は", "：", ":"))
# Over this many sentences on end, good mails take up to two thirds of their words from before.
STRETCH, MOST_STALE = 4, 0.75
# A set phrase of one word, such as またね, is all stale or all fresh by chance.
LEAST_WORDS = 2
# So many sentences on end that do one thing (thank, take leave) need be only half stale.
HARPING, MOST_STALE_HARPING = 6, 0.45
# A letter is closed once, and an afterthought may close it again.
SIGN_OFFS, MOST_SIGN_OFFS = frozenset(("敬具", "敬白", "草々")), 2
# A number that only counts items or postscripts is no news.
ITEM_LABEL = re.compile(r"(?:追伸|追記|補足|(?i:(?:p\.?)+s\.?))\s*\d*[:：.]?|\w{1,2}[.．)）](?!\d)")
# A closing may come twice, and a report may end each part alike. But not one after the other.
COPIES_IN_A_ROW = 2
# Drafts that differ are variants, of which the first is judged. So many that don't are a loop.
COPIES_OF_THE_MAIL = 2


def runs_of(text: str) -> list[str]:
    letters = re.sub(r"\W", "", text)
    return [letters[start : start + RUN] for start in range(len(letters) - RUN + 1)]


def loops(reading: Reading) -> bool:
    texts, staleness = reading.mail.sentences, list(_staleness(reading))
    body = _letters(texts)
    runs = runs_of(body)
    # Most mails repeat no run at all, and are spared the slower searches.
    again, most = len(runs) - len(set(runs)), (1 - LEAST_FRESH_RUNS) * len(runs)
    copies = [_is_prose(text) and text in texts[:index] for index, text in enumerate(texts)]
    variants = "".join(part.text for part in reading.mail.set_aside if part.kind == "variant")
    return (
        (again > most and _repeated_runs(texts, staleness) > most)
        or bool(again and (STUTTER.search(body) or LONG_STUTTER.search(body)))
        or _worst_mean(copies, COPIES_IN_A_ROW) == 1
        or _worst_mean([stale for stale in staleness if stale is not None], STRETCH) > MOST_STALE
        or _harps(reading, staleness)
        or sum(text.rstrip("。") in SIGN_OFFS for text in texts) > MOST_SIGN_OFFS
        or (variants.count(texts[0]) >= COPIES_OF_THE_MAIL and all(t in variants for t in texts))
    )


def _harps(reading: Reading, staleness: Sequence[float | None]) -> bool:
    """Whether it says one thing over and over in other words. A list or an account is of a kind."""
    run: list[float] = []
    shared: set[Function] = set()
    for sentence, stale in zip(reading.sentences, staleness, strict=True):
        shared.intersection_update(sentence.functions)
        if shared and sentence.text.endswith(STOPS):
            run.append(MOST_STALE if stale is None else stale)
        else:
            run, shared = [], set(sentence.functions) - {Function.EXPLANATION}
        if _worst_mean(run[1 - HARPING :], HARPING - 1) > MOST_STALE_HARPING:
            return True
    return False


def _repeated_runs(texts: Sequence[str], staleness: Sequence[float | None]) -> int:
    """An entry with a topic or number of its own may be worded like the others, and a line may
    come back in each part of a report."""
    seen: set[str] = set()
    repeated = 0
    for text in dict.fromkeys(texts):
        stale = staleness[texts.index(text)]
        runs = runs_of(_letters([text]))
        repeated += len(runs) - len(set(runs) - seen if stale else set(runs))
        seen.update(runs)
    return repeated


def _staleness(reading: Reading) -> Iterator[float | None]:
    """The share of each sentence's words that the mail has used before; None if it has few."""
    used: set[str] = set()
    for text, labelled in zip(reading.mail.sentences, reading.tokens, strict=True):
        label = ITEM_LABEL.match(text)
        tokens = [token for token in labelled if token.start >= label.end()] if label else labelled
        words = {t.lemma for t in tokens if t.pos[0] in SAYS_SOMETHING and t.pos[1] != "非自立可能"}
        new = words - used
        used |= words
        topic = next((n for n, token in enumerate(tokens) if token.surface in TOPIC_MARKS), 0)
        news = [*tokens[:topic], *(t for t in tokens if t.pos[1] in ("数詞", "固有名詞"))]
        if len(words) < LEAST_WORDS:
            yield None
        elif any(token.lemma in new and token.pos[0] == "名詞" for token in news):
            yield 0.0
        else:
            yield 1 - len(new) / len(words)


def _letters(texts: Iterable[str]) -> str:
    return PLACEHOLDER.sub("", ADDRESS.sub("", "".join(texts)))


def _is_prose(text: str) -> bool:
    return len(text) > RUN and text.endswith(STOPS)


def _worst_mean(values: Sequence[float], stretch: int) -> float:
    starts = range(len(values) - stretch + 1)
    return max((sum(values[start : start + stretch]) / stretch for start in starts), default=0)
