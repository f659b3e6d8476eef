"""Layer 3: a sentence's honorifics (敬語表現), from its morphology."""

from collections.abc import Sequence

from jasocial.layers.honorific.ending import plain_ending
from jasocial.layers.honorific.forms import FORMS
from jasocial.layers.honorific.passive import honours
from jasocial.layers.honorific.pattern import Table, traits_of
from jasocial.layers.honorific.quotation import own_words
from jasocial.layers.sentence import HonorificSpan
from jasocial.morphology import Token
from jasocial.tags import Honorific

# One table a class, since one word can show two: くださいました is respectful and polite.
TABLES = [Table((pattern, tag) for pattern in forms) for tag, forms in FORMS.items()]


def find_honorifics(
    text: str, tokens: Sequence[Token], *, punctuated: bool = False
) -> list[HonorificSpan]:
    """Each honorific with the words that show it, in the order of the text.

    `punctuated`: the mail around it ends its sentences with full stops.
    """
    words = own_words(tokens)
    traits = traits_of(words)
    found = [
        (words[first].start, words[stop - 1].end, tag)
        for table in TABLES
        for tag, first, stop in table.find(words, traits)
    ]
    found += [
        (words[index - 1].start, word.end, Honorific.RESPECTFUL)
        for index, word in enumerate(words)
        if word.lemma in ("れる", "られる") and honours(words, index)
    ]
    if ending := plain_ending(text, words, punctuated=punctuated):
        found.append((ending.start, ending.end, Honorific.INFORMAL))
    return [
        HonorificSpan(honorific=tag, text=text[start:end], start=start, end=end)
        for start, end, tag in sorted(found)
    ]
