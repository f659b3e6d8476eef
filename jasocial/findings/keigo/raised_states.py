"""`respectful_for_self`: a respectful word for what the writer is, knows or has."""

from collections.abc import Callable
from functools import partial

from jasocial.findings.keigo.conjugation import te_form
from jasocial.findings.keigo.people import I, Who
from jasocial.findings.keigo.raised import FULL_STOP, RAISES, someone_else_acts
from jasocial.findings.keigo.rule import Fix, Rule, Site
from jasocial.layers.honorific.pattern import Pattern

# ご存じの通り, お忙しいと思う, お元気で何より: said of someone else.
NOT_THE_PREDICATE = Pattern(
    "'の&#格助詞|'か|'と|'そう|'な|'でしょう|'だ|'で&#助動詞 !は|有る|御座る"
)
COPULAS = [
    Pattern("です|だ|'で は? 有る|無い|御座る? ます? ず? です? た?"),
    Pattern("有る|無い|御座る ます? ず? です? た?"),
]


def _own_state(replacement: Callable[[Site], str], site: Site) -> Fix | None:
    """私はご存じです, 私はお忙しいです."""
    subject = site.subject
    if (
        not subject
        or subject.who is not Who.WRITER
        or not subject.direct
        or site.modifies
        or site.asks
    ):
        return None
    if site.before(NOT_THE_PREDICATE) or site.line.mentions("ほど"):
        return None
    return site.as_text(replacement(site))


def _knows(site: Site) -> Fix | None:
    stop = site.before(COPULAS[0]) or site.before(COPULAS[1])
    if not stop:
        return None
    # No one tells the reader flatly what the reader knows.
    flatly = FULL_STOP.match(site.words, stop) and site.words[stop - 1].lemma != "無い"
    alone = site.line.people <= {Who.WRITER, Who.THING} and not someone_else_acts(site)
    if not (_own_state(lambda _: "", site) or (alone and flatly)):
        return None
    ending = _polite_ending(site, stop)
    return Fix(site.first, stop, ("存じ" if ending.startswith("ません") else "存じており") + ending)


def _holds(site: Site) -> Fix | None:
    verb = site.plain_verb()
    if not verb or not _own_state(lambda _: "", site):
        return None
    stop = site.before(COPULAS[0]) or site.stop
    verb = {"済む": "済ませる", "住まう": "住む"}.get(verb, verb)
    return Fix(site.first, stop, te_form(verb) + "おり" + _polite_ending(site, stop))


def _polite_ending(site: Site, stop: int) -> str:
    """The form of ます that says what the copula before `stop` says."""
    lemmas = {word.lemma for word in site.words[site.stop : stop]}
    if lemmas.isdisjoint(("ず", "無い")):
        return "ました" if "た" in lemmas else "ます"
    return "ませんでした" if "た" in lemmas else "ません"


def _unprefixed(site: Site) -> str:
    return site.line.written(site.first + 1, site.stop)


def _own_thing(site: Site) -> Fix | None:
    if not I.at(site.words, site.first - 2):
        return None
    noun = site.line.written(site.first, site.stop)[1:]
    return site.as_text(noun[:-1] if noun.endswith("様") else noun.removesuffix("さん"))


RULES = [
    Rule(
        "(の) 奥様",
        RAISES,
        lambda site: site.as_text("妻") if _own_thing(site) else None,
        "私の奥様が入院しました。",
        "私の妻が入院しました。",
    ),
    Rule("御 存知", RAISES, _knows, "私はご存じありません。", "私は存じません。"),
    Rule(
        "御 持つ|持ち|考える|考え|探す|探し|使う|使い|困る|困り|急ぐ|急ぎ|住まい|勤め|勤める|"
        "待つ|済む|済み|望み|悩み|求め|帰る|戻る|戻り (です|'で)",
        RAISES,
        _holds,
        "私は鍵をお持ちです。",
        "私は鍵を持っております。",
    ),
    Rule(
        "御 #サ変可能|#サ変形状詞可能 中 (です|だ)",
        RAISES,
        partial(_own_state, _unprefixed),
        "私は今、ご出張中です。",
        "私は今、出張中です。",
    ),
    Rule(
        "御 忙しい|元気|多忙|詳しい|好き|賛成|不在|在宅",
        RAISES,
        partial(_own_state, _unprefixed),
        "私はお元気です。",
        "私は元気です。",
    ),
    Rule(
        "(の) 御 考え|考える|意見|名前|都合|希望|予定|住所|自宅|家族|両親|専門|研究|論文|著書|意向|"
        "父様|母様|父|母|体|体調 様|さん?",
        RAISES,
        _own_thing,
        "私のご意見を述べます。",
        "私の意見を述べます。",
    ),
]
