"""The paper's vocabulary. Output uses the English names; input takes either language."""

import unicodedata
from enum import StrEnum
from functools import cached_property
from typing import Self


def _fold(name: str) -> str:
    """Make equal the ways one label gets typed: case, width, spaces and the arrow."""
    plain = "".join(unicodedata.normalize("NFKC", name).casefold().split())
    return plain.replace("->", "→").replace("⇒", "→").replace("-", "").replace("_", "")


class Tag(StrEnum):
    """A label whose value is its English name and whose `ja` is its Japanese one."""

    ja: str

    def __new__(cls, value: str, ja: str = "") -> Self:
        member = str.__new__(cls, value)
        member._value_ = value
        member.ja = ja
        return member

    @cached_property
    def position(self) -> int:
        """Its place in its vocabulary, and so its output in a head."""
        return list(type(self)).index(self)

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        if not isinstance(value, str):
            return None
        return next((tag for tag in cls if _fold(value) in (_fold(tag), _fold(tag.ja))), None)


class Standing(Tag):
    """The writer's rank against the reader's (社会関係)."""

    UPWARD = "upward", "目下→目上"
    DOWNWARD = "downward", "目上→目下"
    PEER = "peer", "同輩"


class RolePair(Tag):
    """Who writes to whom (役割関係)."""

    TEACHER_TO_STUDENT = "teacher_to_student", "教員→学生"
    EMPLOYEE_TO_SUBORDINATE = "employee_to_subordinate", "従業員→部下"
    STUDENT_TO_PROFESSOR = "student_to_professor", "学生→教授"
    EMPLOYEE_TO_BOSS = "employee_to_boss", "従業員→上司"
    STUDENT_TO_FRIEND = "student_to_friend", "学生→友人"
    EMPLOYEE_TO_COLLEAGUE = "employee_to_colleague", "従業員→同僚"

    @property
    def standing(self) -> Standing:
        if self in (RolePair.STUDENT_TO_PROFESSOR, RolePair.EMPLOYEE_TO_BOSS):
            return Standing.UPWARD
        if self in (RolePair.TEACHER_TO_STUDENT, RolePair.EMPLOYEE_TO_SUBORDINATE):
            return Standing.DOWNWARD
        return Standing.PEER


class Purpose(Tag):
    """What a whole mail is for."""

    THANKS = "thanks", "感謝"
    APOLOGY = "apology", "謝罪"
    REQUEST = "request", "依頼"
    PROPOSAL = "proposal", "提案"
    NOTICE = "notice", "お知らせ"
    GREETING = "greeting", "挨拶"
    INQUIRY = "inquiry", "問い合わせ"
    REMINDER = "reminder", "催促"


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


class Kind(Tag):
    """What a reader would object to."""

    DOUBLE_HONORIFIC = "double_honorific", "二重敬語"
    MALFORMED = "malformed", "誤った語形"
    OVER_POLITE = "over_polite", "過剰な敬語"
    PURPOSE_MISSED = "purpose_missed", "用件の欠落"
    TOO_CASUAL = "too_casual", "くだけすぎ"
    CONDESCENDING = "condescending", "上から目線"
    WRONG_ADDRESS = "wrong_address", "宛名の誤り"
    FOREIGN_TEXT = "foreign_text", "外国語の混入"
    HUMBLE_FOR_ADDRESSEE = "humble_for_addressee", "相手に謙譲語"
    RESPECTFUL_FOR_SELF = "respectful_for_self", "自分に尊敬語"
    WRONG_DIRECTION = "wrong_direction", "立場の取り違え"
    NON_ANSWER = "non_answer", "回答になっていない"
    INSULT = "insult", "侮辱"

    def severity(self, standing: Standing) -> int:
        """From 1 (slight) to 4 (critical). Only `too_casual` depends on the standing."""
        match self:
            case Kind.DOUBLE_HONORIFIC | Kind.MALFORMED | Kind.OVER_POLITE:
                return 1
            case Kind.PURPOSE_MISSED | Kind.CONDESCENDING | Kind.WRONG_ADDRESS | Kind.FOREIGN_TEXT:
                return 2
            case Kind.TOO_CASUAL:
                return 3 if standing is Standing.UPWARD else 2
            case Kind.INSULT:
                return 4
            case _:
                return 3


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
