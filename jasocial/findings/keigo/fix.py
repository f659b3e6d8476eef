"""Fits a corrected wording into the place of the wrong one."""

from collections.abc import Callable
from string import Formatter
from typing import NamedTuple, Self

from jasocial.layers.acts.party import PREFIX
from jasocial.layers.acts.predicate import LONGEST_ENDING, SURU_NOUN, Predicate
from jasocial.layers.acts.scene import Line
from jasocial.layers.honorific.conjugation import inflect, te_form, verb_of
from jasocial.layers.honorific.pattern import Slot

AUXILIARY = Slot("#助動詞")
AFTER_STEM = Slot("#助詞|#助動詞&'に|です|為る|出来る|致す|為さる|申す|易い|難い")


class Fix(NamedTuple):
    """A corrected wording for the words from `first` to before `stop`."""

    first: int
    stop: int
    text: str


class Objection(NamedTuple):
    """A rule's id with the words that break it: all that a finding needs besides the rule."""

    rule: str
    text: str
    suggestion: str
    sentence: int | None = None
    start: int | None = None

    @classmethod
    def at(cls, rule: str, line: Line, fix: Fix) -> Self:
        text = line.written(fix.first, fix.stop)
        return cls(rule, text, fix.text, line.index, line.words[fix.first].start)


def as_words(site: Predicate, text: str) -> Fix:
    return Fix(site.first, site.stop, text)


def as_verb(site: Predicate, verb: str, stop: int | None = None) -> Fix:
    """Put `verb` in place of the match, conjugated alike and with the same auxiliaries."""
    text, end = inflect(verb, site.words, stop or site.stop)
    limit = end + LONGEST_ENDING
    while end < limit and AUXILIARY.at(site.words, end):
        text, end = text + site.words[end].surface, end + 1
    return Fix(site.first, end, text)


def _noun(site: Predicate) -> str:
    """The お/ご X of a match that is shaped お/ご X に なる or お/ご X する."""
    stop = site.first + 1 + (site.words[site.first] in PREFIX)
    while stop < site.stop and site.words[stop] not in AFTER_STEM:
        stop += 1
    return site.line.written(site.first, min(stop, site.stop))


def _stem(site: Predicate) -> str:
    return _noun(site)[1:]


def native_verb(site: Predicate) -> str | None:
    """The verb behind お X; none for a noun such as 確認."""
    return verb_of(_stem(site)) if site.words[site.first].surface != "ご" else None


def _plain(site: Predicate) -> str:
    suru = SURU_NOUN.at(site.words, site.stem)
    return native_verb(site) or (f"{_stem(site)}いたす" if suru else "")


FIELDS: dict[str, Callable[[Predicate], str]] = {
    "noun": _noun,
    "stem": _stem,
    "plain": _plain,
    "raised": lambda site: _noun(site) + ("になる" if native_verb(site) else "なさる"),
    "unprefixed": lambda site: site.line.written(site.first, site.stop)[1:],
    "verb": lambda site: site.words[site.first].base,
    "order": lambda site: te_form(site.words[site.first].lemma.replace("遣", "や")),
    "te": lambda site: te_form(site.words[site.first].base),
}


def checked_template(template: str) -> str:
    for _, field, _, _ in Formatter().parse(template):
        if field is not None and not field.isdigit() and field not in FIELDS:
            raise ValueError(f"{{{field}}} is not a word's number or one of {', '.join(FIELDS)}")
    return template


def filled(template: str, site: Predicate) -> str:
    """{0} is the first word of the match as written, and a name is one of `FIELDS`."""
    if "{" not in template:
        return template
    named = {name: read(site) for name, read in FIELDS.items() if f"{{{name}}}" in template}
    return template.format(*(word.surface for word in site.words[site.first : site.stop]), **named)
