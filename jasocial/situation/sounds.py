"""Whether a surname in kanji can be one that a prompt gives in kana or in Roman letters."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import SequenceMatcher

from jasocial.morphology import name_readings

# Unicode names the kana in Kunrei spelling, and people write Hepburn.
KUNREI = {"sh": "s", "ch": "t", "ts": "t", "f": "h", "j": "z"}
HEPBURN = re.compile("|".join(KUNREI))
# Satou is Sato and Yamasaki is Yamazaki, but Yamada is not Yamamoto.
ALIKE = 0.7


def may_read_as(surname: str, spellings: Iterable[str]) -> bool:
    """True also where the dictionary does not know how the surname is read."""
    readings = [_letters(reading) for reading in name_readings(surname)]
    return not readings or any(
        SequenceMatcher(None, reading, letters).ratio() >= ALIKE
        for letters in map(_letters, spellings)
        for reading in readings
    )


def _letters(name: str) -> str:
    """In Roman letters, with long vowels short."""
    spelt = "".join(
        letter if letter.isascii() else unicodedata.name(letter, "?").split()[-1]
        for letter in unicodedata.normalize("NFC", name.replace("ー", ""))
    ).lower()
    return re.sub("o[ouh](?![aiueo])", "o", HEPBURN.sub(lambda found: KUNREI[found[0]], spelt))
