"""Tell the name of a firm or shop, which may hold any hiragana, from a clause."""

import re

from jasocial.morphology import Token, tokenize

PUNCTUATED = re.compile(r"[。、，！？!?…〜～♪]|[（(][笑泣汗涙]|[笑wｗ]$")
# A particle between two words, as in 資料は明日提出. の joins the nouns of a name too.
PARTICLE = re.compile(
    r"を|[一-鿿ァ-ヶー](?:[はがにでもへ]|[にでと][はも]|から|まで)[おご]?(?![ぁ-ん])"
)
# What a shop's own name follows: 工房みやび.
TRADE = re.compile(
    r"(?:[屋店房舗処館荘堂亭・ァ-ヶー]|会社|団体|\s.)[ぁ-んー]{3,6}(?<![すたてねよいろれけなだ])$"
)
POINTING = ("この", "その", "あの")
LEADS_A_CLAUSE = {"接続詞", "代名詞", "連体詞", "感動詞"}
ENDS_A_CLAUSE = {"動詞", "形容詞", "形状詞", "助動詞", "助詞", "補助記号"}
# Nouns of a mail's own business, which end a last word in brief: 取り急ぎご報告.
IN_BRIEF = re.compile(
    "(?:報告|連絡|礼|詫び|願い|挨拶|返事|返信|案内|知らせ|感謝|失礼|不要|無用|ほど|程|こと|件)$"
)


def is_trade_name(text: str) -> bool:
    """Whether the text is a noun phrase that could be one. Its place in the mail must agree."""
    if text.isascii() or PUNCTUATED.search(text) or PARTICLE.search(text) or IN_BRIEF.search(text):
        return False
    tokens = tokenize(text.rstrip("）)」』"))
    if not tokens or text.startswith(POINTING) or _leads_clause(tokens[0]):
        return False
    if any(token.lemma in ("ます", "です") for token in tokens):
        return False
    return tokens[-1].pos[0] not in ENDS_A_CLAUSE or bool(TRADE.search(text))


def _leads_clause(token: Token) -> bool:
    """A shorter word may be just how the analyser cut a name that it doesn't know."""
    return token.pos[0] in LEADS_A_CLAUSE and len(token.surface) > 2
