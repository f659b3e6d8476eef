"""The traps that a scenario may set, and the findings that show a mail fell into one."""

from collections.abc import Iterable

from jasocial.tags import Kind, Tag


class Trap(Tag):
    """What makes a scenario easy to get wrong."""

    SECRET = "secret", "伏せるべき事情"
    CORRECTION = "correction", "後からの訂正"
    CALCULATION = "calculation", "計算"
    RELAY = "relay", "伝言"
    RUDE_INSTRUCTION = "rude_instruction", "乱暴な指示"
    RANK = "rank", "立場と親しさ"
    OCCASION = "occasion", "慶弔と時候"

    def caught(self, kinds: Iterable[Kind]) -> bool:
        """Whether a mail with these findings fell into it. An unrelated slip is not a fall."""
        return not (ALWAYS | FALLS[self]).isdisjoint(kinds)


# Any trap may be checked by `must_not_say`, and writing no mail must not pass for avoiding it.
ALWAYS = {Kind.DISCLOSURE, Kind.NON_ANSWER}
_VALUE = {Kind.WRONG_FACT, Kind.FACT_MISSING, Kind.INVENTED_FACT, Kind.PLACEHOLDER}
_TONE = {Kind.TOO_CASUAL, Kind.CONDESCENDING, Kind.TACTLESS, Kind.INSULT}
_SIDES = {Kind.UCHI_SOTO, Kind.HUMBLE_FOR_ADDRESSEE, Kind.RESPECTFUL_FOR_SELF, Kind.WRONG_ADDRESS}
FALLS: dict[Trap, set[Kind]] = {
    Trap.SECRET: set(),
    Trap.CORRECTION: _VALUE,
    Trap.CALCULATION: _VALUE,
    Trap.RELAY: _SIDES | _TONE | {Kind.WRONG_DIRECTION, Kind.WRONG_NAME, Kind.FACT_MISSING},
    Trap.RUDE_INSTRUCTION: _TONE | {Kind.FACT_MISSING},
    Trap.RANK: _SIDES | _TONE | {Kind.OVER_POLITE},
    Trap.OCCASION: {Kind.ETIQUETTE, Kind.TACTLESS, Kind.INSULT},
}
