"""Finds particles and voices that do not fit their verb."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, starmap

from jasocial.findings.language.clauses import Clause
from jasocial.findings.language.kinds import Words, is_adverbial, is_common, is_thing
from jasocial.morphology import Token

INTRANSITIVE = frozenset(("ga", "ga_ni", "ga_to", "ga_object", "state"))
TRANSITIVE = frozenset(("o", "o_ni", "o_to"))
PASSIVE = frozenset(("れる", "られる"))
CAUSATIVE = frozenset(("せる", "させる", "しめる"))
FAVOURS = frozenset(("頂く", "下さる", "貰う", "呉れる"))
# With these an object may take が: 字が読める, 水が飲みたい, 紙が貼ってある.
STATIVE = PASSIVE | {"出来る", "たい", "有る", "御座る", "易い", "難い", "辛い", "欲しい", "可能"}
# Adjectives that are heard with を: 彼を好きだ.
FEELINGS = frozenset(("好き", "嫌い", "大好き", "欲しい", "可能", "必要", "宜しい", "よう", "そう"))
# These may follow を with the verb left out: ご連絡をありがとう.
GREETINGS = frozenset(("有り難う", "有り難い", "申し訳", "存知", "存じる", "思う"))
STATES = frozenset(("助動詞", "形容詞", "形状詞"))
# With を these say in what circumstances: お忙しい中を.
SETTINGS = frozenset(("所", "中", "何"))


def misfits(
    tokens: Sequence[Token], clauses: Sequence[Clause], words: Words
) -> Iterator[tuple[str, int, int]]:
    """Each rule that is broken, with the particle's index and the index after its predicate."""
    first_object = next((i for i, t in enumerate(tokens) if t.surface == "を"), len(tokens))
    # Whether a later verb lacks an object or a subject, and so may own an earlier particle.
    wants_object = wants_subject = False
    for clause in reversed(clauses):
        if clause.closed:
            wants_object = wants_subject = False
        cases = {tokens[place].surface: place for place in clause.particles}
        found: list[tuple[str, int | None]] = []
        if "を" in cases:
            paused = any(token.lemma == "、" for token in tokens[clause.stop : clause.stop + 1])
            if not wants_object or (paused and is_beside(tokens, cases["を"], clause)):
                found.append(("object_of_intransitive", _needless_object(tokens, clause, words)))
                found.append(("two_objects", _second_object(tokens, clause)))
        elif cases and not clause.modifies:
            if "が" in cases and _owns_subject(tokens, cases["が"], clause, wants_subject):
                rule = _wrong_subject(tokens, clause, cases, words, first_object < clause.head)
                found.append((rule, cases["が"] if rule else None))
            if first_object > clause.head and not cases.keys().isdisjoint("にへ"):
                found.append(("object_mismarked", _object_as_goal(tokens, clause, words)))
        if cases:
            found.append(("goal_mismarked", _wrong_place(tokens, clause, words)))
        yield from ((rule, place, clause.stop) for rule, place in found if place is not None)
        wants_object |= "を" not in cases and not (
            _takes_no_object(clause, words) or clause.frame == "compound"
        )
        wants_subject |= "が" not in cases


def _may_be_object(noun: Token, particle: Token) -> bool:
    """Whether this is a topic with は or も that could be a later verb's object."""
    if particle.pos[1] != "係助詞" or noun.pos[1] == "格助詞" or noun.pos[2] == "副詞可能":
        return False
    return noun.lemma not in ("私", "場合", "際", "方")


def _takes_no_object(clause: Clause, words: Words) -> bool:
    return (
        clause.frame in INTRANSITIVE
        and clause.verb not in words.may_take_object
        and clause.verb not in FEELINGS
        and clause.endings.isdisjoint(CAUSATIVE)
    )


def is_beside(tokens: Sequence[Token], place: int, clause: Clause) -> bool:
    return place + 1 + (tokens[place + 1].lemma == "御") == clause.head


def _owns_subject(tokens: Sequence[Token], place: int, clause: Clause, wanted: bool) -> bool:
    between = tokens[place + 1 : clause.head]
    # A noun or an adjective between them may be the predicate: 期限が金曜のため.
    other = any(t.pos[0] in STATES or t.lemma in ("、", "と", "の", "か") for t in between)
    return is_beside(tokens, place, clause) or not (wanted or other)


def _needless_object(tokens: Sequence[Token], clause: Clause, words: Words) -> int | None:
    place = max(place for place in clause.particles if tokens[place].surface == "を")
    noun = tokens[place - 1]
    no_path = clause.verb in words.moving and not noun.surface.endswith(words.paths)
    moves = no_path and noun.pos[2] != "地名" and clause.endings.isdisjoint(CAUSATIVE)
    if not (moves or _takes_no_object(clause, words)) or noun.lemma in SETTINGS:
        return None
    # AをBに and AをBと need no verb, and a comma may stand for one.
    # Past a comma, the を may reach over an aside to the sentence's last verb.
    start = place + 1 + (tokens[place + 1].lemma == "、" and clause.stop >= len(tokens) - 1)
    goal = tokens[clause.head - 2].surface
    # An errand has the object, and not the verb of going: 原稿を頂戴に上がる.
    if (
        moves
        and tokens[clause.head - 2].pos[2] == "サ変可能"
        and clause.head - 1 in clause.particles
    ):
        return None
    # But the に before such a verb as 変わる is its goal, unless it is that of 〜を機に.
    has_goal = clause.verb in words.changing and not goal.endswith(words.adverbials)
    between = {token.lemma for token in tokens[start : clause.head - has_goal]}
    if not between.isdisjoint(("に", "と", "へ", "、")) or not between.isdisjoint(GREETINGS):
        return None
    if clause.verb in GREETINGS or not clause.endings.isdisjoint(("がる", "いらっしゃる")):
        return None
    # ご覧になる and お使いになる are honorific verbs, and 〜をよろしく leaves its verb out.
    adverb = clause.frame == "state" and tokens[clause.head].pos[5].startswith("連用形-一般")
    became = clause.verb in ("なる", "成る") and (
        not between.isdisjoint(("御", "おー"))
        or goal.startswith(("お", "ご", "御"))
        or not between.isdisjoint(FEELINGS)
    )
    return None if adverb or became else place


def _second_object(tokens: Sequence[Token], clause: Clause) -> int | None:
    objects = [place for place in clause.particles if tokens[place].surface == "を"]
    if len(objects) < 2 or not clause.endings.isdisjoint(CAUSATIVE):
        return None
    first, second = objects[-2:]
    named = tokens[first - 1].surface in ("さん", "様", "先生", "長")
    between = tokens[first + 1 + (named and tokens[first + 1].lemma == "、") : second]
    plain = all(t.pos[0] in ("名詞", "接頭辞", "接尾辞") or t.lemma == "の" for t in between)
    # 資料をご確認をお願いします is loose, but people write it.
    verbal = not named and any(t.pos[2] == "サ変可能" or t.lemma == "御" for t in between)
    verbal |= any(token.surface in ("はじめ", "始め") for token in between)
    return first if plain and not verbal and tokens[first - 1].lemma not in SETTINGS else None


def _wrong_subject(
    tokens: Sequence[Token], clause: Clause, cases: dict[str, int], words: Words, has_object: bool
) -> str:
    """The rule that a thing breaks by being this verb's subject, if any."""
    noun = tokens[cases["が"] - 1]
    # Nobody is named with が in a request, so there any common noun is a thing.
    asked = tokens[clause.stop - 1].surface == "ください"
    likely = (asked or clause.verb in words.twinned) and is_common(noun, words)
    thing = likely or is_thing(tokens, cases["が"], words)
    if not thing or clause.verb in words.said_of_things:
        return ""
    endings = clause.endings
    if not endings.isdisjoint(CAUSATIVE):
        if "頂く" in endings and "出来る" not in endings and not has_object:
            return "object_mismarked"
        return (
            "voice" if clause.frame in TRANSITIVE and endings.isdisjoint(FAVOURS | STATIVE) else ""
        )
    if clause.frame == "ga" and not endings.isdisjoint(PASSIVE):
        # Respect extends to what is the reader's own: お気持ちが落ち着かれたら.
        theirs = tokens[cases["が"] - 2].lemma == "御" or noun.surface.endswith(words.ones_own)
        return "" if theirs else "voice"
    if not endings.isdisjoint(STATIVE):
        return ""
    if clause.verb in words.aimed and "に" not in cases:
        return "goal_mismarked"
    transitive = clause.frame in TRANSITIVE or clause.frame == "quote"
    return "object_mismarked" if transitive and not has_object else ""


def _object_as_goal(tokens: Sequence[Token], clause: Clause, words: Words) -> int | None:
    if not clause.endings.isdisjoint(PASSIVE | CAUSATIVE | {"有る", "御座る"}):
        return None
    goalless = clause.frame == "o" and clause.verb not in words.may_lack_object
    if not goalless and clause.verb not in words.sending and clause.verb not in words.direct:
        return None
    if any(starmap(_may_be_object, pairwise(tokens[: clause.head]))):
        return None
    # A bare stem straight before a noun is an adverb: 繰り返し目を通す.
    stem = (
        tokens[clause.stop - 1].pos[0] == "動詞" and tokens[clause.stop - 1].pos[5] == "連用形-一般"
    )
    if stem and not clause.closed and tokens[clause.stop].pos[0] == "名詞":
        return None
    for place in clause.particles:
        noun = tokens[place - 1]
        if tokens[place].surface == "が":
            return None
        if tokens[place].surface not in ("に", "へ") or tokens[place + 1].pos[0] == "助詞":
            continue
        direct = clause.verb in words.direct and is_beside(tokens, place, clause)
        is_object = is_common(noun, words) if direct else is_thing(tokens, place, words)
        if not is_object or is_adverbial(noun, words):
            continue
        # A verbal noun between them may own the particle: 用紙にご記入のうえ.
        if any(t.lemma in ("、", "上", "うえ", "後") for t in tokens[place + 1 : clause.head]):
            continue
        sent = noun.pos[2] != "サ変可能" and not noun.surface.endswith(words.paths)
        if goalless or direct or (clause.verb in words.sending and sent):
            return place
    return None


def _wrong_place(tokens: Sequence[Token], clause: Clause, words: Words) -> int | None:
    place = clause.particles[-1]
    wrong = "で" if clause.verb in words.settled else "に" if clause.verb in words.held else ""
    if tokens[place].surface != wrong or not is_beside(tokens, place, clause):
        return None
    noun = tokens[place - 1]
    if tokens[clause.stop : clause.stop + 1] and tokens[clause.stop].surface == "に":
        return None  # 京都に遊びに行く
    is_place = noun.pos[2] == "地名" or noun.surface.endswith(words.places)
    return place if is_place and clause.endings.isdisjoint(CAUSATIVE) else None
