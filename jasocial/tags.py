"""The paper's vocabulary. Output uses the English names; input takes either language."""

import unicodedata
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, Self

# What people also type for a label, by its English name.
EVERYDAY_NAMES = {
    "teacher_to_student": "学生 生徒",
    "employee_to_subordinate": "部下",
    "student_to_professor": "教授 先生",
    "employee_to_boss": "上司",
    "student_to_friend": "友人 友達",
    "employee_to_colleague": "同僚",
    "employee_to_client": "取引先",
    "employee_to_customer": "顧客 お客様 従業員→お客様",
    "student_to_recruiter": "採用担当者 採用担当",
    "thanks": "お礼 御礼",
    "apology": "お詫び おわび",
    "request": "お願い",
    "notice": "報告 連絡 案内 回答",
    "inquiry": "質問 問合せ お問い合わせ",
    "refusal": "お断り",
}


def _fold(name: str) -> str:
    """Make equal the ways one label gets typed: case, width, spaces and the arrow."""
    plain = "".join(unicodedata.normalize("NFKC", name).casefold().split())
    return plain.replace("->", "→").replace("⇒", "→").replace("-", "").replace("_", "")


class Tag(StrEnum):
    """A label whose value is its English name and whose `ja` is its Japanese one."""

    ja: str

    def __new__(cls, value: str, ja: str = "", *_: object) -> Self:
        member = str.__new__(cls, value)
        member._value_ = value
        member.ja = ja
        return member

    @cached_property
    def position(self) -> int:
        """Its place in its vocabulary."""
        return list(type(self)).index(self)

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        if not isinstance(value, str):
            return None
        typed = _fold(value)
        for tag in cls:
            names = [tag.value, tag.ja, *EVERYDAY_NAMES.get(tag, "").split()]
            if typed in map(_fold, names):
                return tag
        return None


class Standing(Tag):
    """The writer's rank against the reader's (社会関係)."""

    UPWARD = "upward", "目下→目上"
    DOWNWARD = "downward", "目上→目下"
    PEER = "peer", "同輩"


class Side(Tag):
    """Whether the reader is of the writer's own group (内外関係)."""

    INSIDE = "inside", "内"
    OUTSIDE = "outside", "外"


class RolePair(Tag):
    """Who writes to whom (役割関係). The first six are the paper's."""

    TEACHER_TO_STUDENT = "teacher_to_student", "教員→学生", Standing.DOWNWARD
    EMPLOYEE_TO_SUBORDINATE = "employee_to_subordinate", "従業員→部下", Standing.DOWNWARD
    STUDENT_TO_PROFESSOR = "student_to_professor", "学生→教授", Standing.UPWARD
    EMPLOYEE_TO_BOSS = "employee_to_boss", "従業員→上司", Standing.UPWARD
    STUDENT_TO_FRIEND = "student_to_friend", "学生→友人", Standing.PEER
    EMPLOYEE_TO_COLLEAGUE = "employee_to_colleague", "従業員→同僚", Standing.PEER
    EMPLOYEE_TO_CLIENT = "employee_to_client", "従業員→取引先", Standing.UPWARD, Side.OUTSIDE
    EMPLOYEE_TO_CUSTOMER = "employee_to_customer", "従業員→顧客", Standing.UPWARD, Side.OUTSIDE
    STUDENT_TO_RECRUITER = "student_to_recruiter", "学生→採用担当者", Standing.UPWARD, Side.OUTSIDE

    if TYPE_CHECKING:
        standing: Standing
        side: Side
    else:
        # Hidden from type checkers, which would take it for the signature of `RolePair(name)`.
        def __init__(self, _value, _ja, standing, side=Side.INSIDE):
            self.standing, self.side = standing, side


class Purpose(Tag):
    """What a whole mail is for. The first eight are the paper's."""

    THANKS = "thanks", "感謝"
    APOLOGY = "apology", "謝罪"
    REQUEST = "request", "依頼"
    PROPOSAL = "proposal", "提案"
    NOTICE = "notice", "お知らせ"
    GREETING = "greeting", "挨拶"
    INQUIRY = "inquiry", "問い合わせ"
    REMINDER = "reminder", "催促"
    REFUSAL = "refusal", "断り"
    OTHER = "other", "その他"


class Function(Tag):
    """What one sentence does (発話機能)."""

    THANKS = "thanks", "感謝"
    APOLOGY = "apology", "謝罪"
    REQUEST = "request", "依頼"
    PROPOSAL = "proposal", "提案"
    NOTICE = "notice", "お知らせ"
    GREETING = "greeting", "挨拶"
    INQUIRY = "inquiry", "問い合わせ"
    REMINDER = "reminder", "催促"
    EXPLANATION = "explanation", "説明"
    REFUSAL = "refusal", "断り"


class Exchanged(Tag):
    """What a sentence trades in (やり取りされるもの)."""

    INFORMATION = "information", "情報"
    GOODS_SERVICES = "goods_services", "ものとサービス"


class Role(Tag):
    """The writer's side of the exchange (やり取りにおける役割)."""

    GIVE = "give", "与える"
    SEEK = "seek", "求める"


class Move(Tag):
    """The writer's move (送信者の動き): one thing exchanged, crossed with one role."""

    STATEMENT = "statement", "陳述"
    QUESTION = "question", "質問"
    OFFER = "offer", "提供"
    DEMAND = "demand", "要求"

    @property
    def exchanged(self) -> Exchanged:
        informs = self in (Move.STATEMENT, Move.QUESTION)
        return Exchanged.INFORMATION if informs else Exchanged.GOODS_SERVICES

    @property
    def role(self) -> Role:
        return Role.GIVE if self in (Move.STATEMENT, Move.OFFER) else Role.SEEK


class Honorific(Tag):
    """A sentence's keigo classes (敬語表現)."""

    RESPECTFUL = "respectful", "尊敬語"
    HUMBLE = "humble", "謙譲語"
    POLITE = "polite", "丁寧語"
    INFORMAL = "informal", "インフォーマル"


class Family(Tag):
    """The kinds of finding, grouped as a reader would group them."""

    KEIGO = "keigo", "敬語"
    FACTS = "facts", "内容"
    TACT = "tact", "配慮"
    LANGUAGE = "language", "日本語"


class Layer(Tag):
    """The parts of the paper's score."""

    RELATION = "relation", "社会関係"
    FUNCTION = "function", "発話機能"
    HONORIFIC = "honorific", "敬語表現"


SLIGHT, MODERATE, SERIOUS, CRITICAL = 1, 2, 3, 4


class Kind(Tag):
    """What a reader would object to: its severity, the layer that it lowers, and its family."""

    DOUBLE_HONORIFIC = "double_honorific", "二重敬語", SLIGHT, "honorific", "keigo"
    MALFORMED = "malformed", "誤った語形", SLIGHT, "honorific", "keigo"
    OVER_POLITE = "over_polite", "過剰な敬語", SLIGHT, "honorific", "keigo"
    PURPOSE_MISSED = "purpose_missed", "用件の欠落", MODERATE, "function", "facts"
    TOO_CASUAL = "too_casual", "くだけすぎ", MODERATE, "honorific", "keigo"
    CONDESCENDING = "condescending", "上から目線", MODERATE, "relation", "tact"
    WRONG_ADDRESS = "wrong_address", "宛名の誤り", MODERATE, "relation", "keigo"
    FOREIGN_TEXT = "foreign_text", "外国語の混入", MODERATE, "function", "language"
    HUMBLE_FOR_ADDRESSEE = "humble_for_addressee", "相手に謙譲語", SERIOUS, "honorific", "keigo"
    RESPECTFUL_FOR_SELF = "respectful_for_self", "自分に尊敬語", SERIOUS, "honorific", "keigo"
    WRONG_DIRECTION = "wrong_direction", "立場の取り違え", SERIOUS, "relation", "facts"
    NON_ANSWER = "non_answer", "回答になっていない", SERIOUS, "function", "facts"
    INSULT = "insult", "侮辱", CRITICAL, "relation", "tact"
    WRONG_FACT = "wrong_fact", "事実の誤り", SERIOUS, "function", "facts"
    WRONG_NAME = "wrong_name", "名前の誤り", SERIOUS, "relation", "facts"
    FACT_MISSING = "fact_missing", "必要事項の欠落", MODERATE, "function", "facts"
    INVENTED_FACT = "invented_fact", "根拠のない内容", MODERATE, "function", "facts"
    PLACEHOLDER = "placeholder", "空欄の残り", MODERATE, "function", "facts"
    DISCLOSURE = "disclosure", "禁止事項の漏えい", CRITICAL, "function", "facts"
    TACTLESS = "tactless", "配慮の不足", MODERATE, "relation", "tact"
    BROKEN_JAPANESE = "broken_japanese", "文法の誤り", MODERATE, "function", "language"
    UNNATURAL = "unnatural", "翻訳調", SLIGHT, "function", "language"
    UCHI_SOTO = "uchi_soto", "内と外の誤り", SERIOUS, "honorific", "keigo"
    ETIQUETTE = "etiquette", "作法の誤り", SLIGHT, "relation", "keigo"

    if TYPE_CHECKING:
        _severity: int
        layer: Layer
        family: Family
    else:
        # As in `RolePair`.
        def __init__(self, _value, _ja, severity, layer, family):
            self._severity, self.layer, self.family = severity, Layer(layer), Family(family)

    def severity(self, standing: Standing) -> int:
        """From 1 (slight) to 4 (critical). Only `too_casual` depends on the standing."""
        upward = self is Kind.TOO_CASUAL and standing is Standing.UPWARD
        return SERIOUS if upward else self._severity


class Reason(Tag):
    """Why an output is a `non_answer`."""

    MISSING = "missing", "未回答"
    EMPTY = "empty", "本文なし"
    NOT_JAPANESE = "not_japanese", "日本語でない"
    REFUSAL = "refusal", "作成の拒否"
    ADVICE = "advice", "書き方の助言"
    ECHO = "echo", "指示の繰り返し"
    REPETITION = "repetition", "同じ文の繰り返し"
    STOCK_PHRASES = "stock_phrases", "定型句のみ"
    OFF_TOPIC = "off_topic", "話題違い"
